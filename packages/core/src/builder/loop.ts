// `Builder.loop`. A class ships whole, so this joins the builder with the general intrinsics, which a lean shader lacks too.
import { usageError } from "../errors.js";
import { blockJump } from "../ir/cursor.js";
import { addPhiSrc, phiSrc, removeInstr, setPhiSrc } from "../ir/edit.js";
import type { Def } from "../ir/instr.js";
import { type Block, prevNode } from "../ir/nodes.js";
import type { Builder, LoopExits } from "./builder.js";
import type { Operand } from "./values.js";

export function buildLoop(
  this: Builder,
  initial: readonly Operand[],
  body: (values: Def[], exits: LoopExits) => readonly Def[] | undefined,
): Def[] {
  const starts = initial.map((operand) => this.value(operand));
  const node = this.pushLoop();
  const phis = starts.map((def) => this.phi(def.numComponents, def.bitSize));
  const breaks: [Block, readonly Def[]][] = [];
  const carry = (from: Block, values: readonly Def[]): void => {
    if (values.length !== phis.length) throw usageError(`the loop carries ${phis.length} values, not ${values.length}`);
    for (let i = 0; i < phis.length; i++) {
      // A new edge comes with undefined values, which nothing else uses.
      const standIn = phiSrc(phis[i], from)?.def;
      setPhiSrc(phis[i], from, values[i]);
      if (standIn?.kind === "undef" && !standIn.firstUse) removeInstr(standIn);
    }
  };
  const exits: LoopExits = {
    break: (results: readonly Def[] = phis) => void breaks.push([this.jump("break").block, results]),
    breakIf: (condition, results) => this.if(condition, () => exits.break(results)),
    continue: (values: readonly Def[] = phis) => carry(this.jump("continue").block, values),
  };
  carry(prevNode(node), starts);
  const next = body(phis.slice(), exits);
  if (!blockJump(node.body.last)) carry(node.body.last, next ?? phis);
  this.pop(node);
  const first = breaks[0]?.[1] ?? [];
  if (breaks.some(([, results]) => results.length !== first.length)) {
    throw usageError("every break of a loop must give the same number of values");
  }
  return first.map((def, i) => {
    const phi = this.phi(def.numComponents, def.bitSize);
    for (const [from, results] of breaks) addPhiSrc(phi, from, results[i]);
    return phi;
  });
}
