// Reference cases: a dump from Mesa before a pass, and one after Mesa's version of it with its known faults corrected.
// A `.wrong.nir` file is what the uncorrected version makes.
import { deepStrictEqual, strictEqual } from "node:assert";
import { existsSync, readFileSync } from "node:fs";
import {
  canEliminate,
  forEachBlock,
  type Instr,
  instrs,
  nextNode,
  type PassDescriptor,
  parse,
  print,
  type Shader,
} from "@nir/core";
import { check } from "@nir/interp";
import { applyLinked, applyPass } from "./apply.js";

/** An entry of a folder's `cases.json`. */
export interface ReferenceCase {
  readonly folder: URL;
  readonly name: string;
  /** The pass and its options, as `--pass` takes them. */
  readonly pass: string;
  /** Whether there are a producer and a consumer. */
  readonly pair: boolean;
  readonly changes: boolean;
  readonly shows: string;
}

export function referenceCases(folder: URL): ReferenceCase[] {
  const cases: ReferenceCase[] = JSON.parse(readFileSync(new URL("cases.json", folder), "utf8"));
  return cases.map((entry) => ({ ...entry, folder }));
}

function liveInstrs(shader: Shader): Instr[] {
  const live = new Set(instrs(shader).filter((instr) => !canEliminate(instr)));
  forEachBlock(shader, (block) => {
    const next = nextNode(block);
    if (next?.kind === "if") live.add(next.condition.def);
  });
  for (const instr of live) for (const { def } of instr.srcs) live.add(def);
  return instrs(shader).filter((instr) => live.has(instr));
}

function decision(instr: Instr): string | undefined {
  const place = instr.block.list.owner?.kind;
  if (instr.kind === "phi") return `phi ${instr.bitSize}x${instr.numComponents}`;
  if (instr.kind === "tex") {
    const { skipHelpers, loweredCube } = instr.params;
    return `${instr.op} ${instr.srcs.map(({ kind }) => kind).sort()} skips: ${skipHelpers}, lowered: ${loweredCube}`;
  }
  if (instr.kind === "alu") return /^(cube_amd|fround_even|fmax)$/.test(instr.op) ? instr.op : undefined;
  if (instr.kind !== "intrinsic") return undefined;
  if (instr.info.readsOtherLanes) return `${instr.op} x${instr.numComponents} ${instr.indices.base} in ${place}`;
  return instr.info.canEliminate && !instr.op.startsWith("interp_") ? undefined : instr.op;
}

/** What a pass decided, without value numbers, dead code or the details of arithmetic. */
function decisions(shader: Shader): object {
  const live = liveInstrs(shader);
  const declarations = print(shader).match(/^decl_var .*shader_(in|out) .*/gm) ?? [];
  return {
    io: declarations.map((line) => line.replace(/[#@]\d+ /, " ")).sort(),
    systemValues: new Set(
      live.filter((instr) => instr.kind === "intrinsic" && instr.info.systemValue).map(({ op }) => op),
    ),
    instrs: live.flatMap((instr) => decision(instr) ?? []),
  };
}

/** The shader of a case, or its two, as they are `before` or `after` the pass. */
export function readCase({ folder, name, pair }: ReferenceCase, suffix: string): Shader[] {
  const stems = pair ? [`${name}.producer`, `${name}.consumer`] : [name];
  return stems.map((stem) => parse(readFileSync(new URL(`${stem}.${suffix}.nir`, folder), "utf8")));
}

/** Runs a pass with the options of a case, and returns whether it changed anything. */
export function applyCase(pass: PassDescriptor, entry: ReferenceCase, shaders: readonly Shader[]): boolean {
  const settings = entry.pass.split(":")[1]?.split(",") ?? [];
  const options = Object.fromEntries(
    settings.map((text) => text.split("=")).map(([key, value]) => [key, value ? Number(value) : true]),
  );
  return entry.pair ? applyLinked(pass, shaders[0], shaders[1]) : applyPass(pass, shaders[0], options);
}

/** Asserts that a pass decides as the reference does and keeps the meaning, which the uncorrected pass does not. */
export function checkReferenceCase(pass: PassDescriptor, entry: ReferenceCase): void {
  const { folder, name, pair, changes } = entry;
  const read = (suffix: string): Shader[] => readCase(entry, suffix);
  const ours = read("before");
  strictEqual(applyCase(pass, entry, ours), changes);
  deepStrictEqual(ours.map(decisions), read("after").map(decisions));

  const subject = ([first, second]: Shader[]): Shader | [Shader, Shader] => (pair ? [first, second] : first);
  const verdict = (after: Shader[]): string =>
    check(subject(read("before")), subject(after), { coverage: false }).verdict;
  strictEqual(verdict(ours), "same");
  if (existsSync(new URL(`${name}.wrong.nir`, folder))) strictEqual(verdict(read("wrong")), "different");
}
