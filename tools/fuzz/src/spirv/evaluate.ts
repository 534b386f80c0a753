// Runs what branches.ts generates straight from its text, following the branches, with no use of the IR.
import { LANES } from "./branches.js";

type Value = number | readonly number[];

function runLane(lines: readonly string[][], labels: ReadonlyMap<string, number>, lane: number): number {
  const values = new Map<string, Value>([["%lane", lane]]);
  const get = (id: string): Value => values.get(id) ?? Number(id.slice(1));
  const int = (id: string): number => get(id) as number;
  let local: readonly number[] = [];
  let block = "%start";
  let at = labels.get(block)!;
  const go = (label: string): void => {
    const phis: [string, Value][] = [];
    for (at = labels.get(label)!; lines[at + 1][2] === "OpPhi"; at++) {
      const phi = lines[at + 1];
      phis.push([phi[0], get(phi[phi.indexOf(block) - 1])]);
    }
    for (const [id, value] of phis) values.set(id, value);
    block = label;
  };
  for (;;) {
    const line = lines[++at];
    const [first, second, third, , x, y, z] = line;
    if (first === "OpStore" && second.startsWith("%v")) return int(third);
    if (first === "OpUnreachable") throw new Error("the generator made a reachable OpUnreachable");
    if (first === "OpBranch") go(second);
    else if (first === "OpBranchConditional") go(int(second) ? third : line[3]);
    else if (first === "OpSwitch") go(line[4 + 2 * int(second)] ?? third);
    else if (first === "OpStore")
      local = second === "%local" ? (get(third) as number[]) : local.with(Number(second.at(-1)), int(third));
    else if (third === "OpLoad" && x !== "%index") values.set(first, x === "%local" ? local : local[Number(x.at(-1))]);
    else if (third === "OpIAdd") values.set(first, (int(x) + int(y)) >>> 0);
    else if (third === "OpIMul") values.set(first, Math.imul(int(x), int(y)) >>> 0);
    else if (third === "OpUMod") values.set(first, int(x) % int(y));
    else if (third === "OpULessThan") values.set(first, Number(int(x) < int(y)));
    else if (third === "OpCompositeConstruct") values.set(first, [int(x), int(y)]);
    else if (third === "OpCompositeExtract") values.set(first, (get(x) as number[])[Number(y)]);
    else if (third === "OpCompositeInsert") values.set(first, (get(y) as number[]).with(Number(z), int(x)));
  }
}

/** The word that each lane writes. */
export function evaluateBranches(assembly: string): number[] {
  const lines = assembly.split("\n").map((line) => line.trim().split(" "));
  const labels = new Map(lines.flatMap((line, at) => (line[2] === "OpLabel" ? [[line[0], at] as const] : [])));
  return Array.from({ length: LANES }, (_, lane) => runLane(lines, labels, lane));
}
