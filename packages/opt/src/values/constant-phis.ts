import {
  type AluInstr,
  atStart,
  Builder,
  blockPhis,
  type ConstValue,
  type Def,
  forEachBlock,
  intToBits,
  type PhiInstr,
  phiSrc,
  prevNode,
  replaceInstr,
  type Shader,
  type Swizzled,
} from "@nir/core";
import { evaluateAlu } from "../algebra/fold.js";
import { untilStable } from "../repeat.js";
import { checkShader } from "../require-core.js";

type Values = readonly ConstValue[];

/** How many instructions one phi's proof may visit, which keeps the pass linear. */
const BUDGET = 48;

function equal(x: Values | undefined, y: Values): boolean {
  return x?.every((bits, i) => bits === y[i]) ?? false;
}

/** The result that one known source of an `iand`, an `ior` or an `imul` forces, whatever the other is. */
function absorbed({ op, bitSize }: AluInstr, srcs: readonly (Values | undefined)[]): Values | undefined {
  const absorbing = intToBits(op === "ior" ? -1 : 0, bitSize);
  return srcs.find((src) => src?.every((bits) => bits === absorbing));
}

/** Proves values constant by induction: a phi is taken to hold its constant source while its others are worked out. */
class Induction {
  private readonly assumed = new Map<Def, Values>();
  budget = 0;

  /** With `wanted`, any other value is as good as none, which spares following a chain of phis that start otherwise. */
  valueOf(def: Def, wanted?: Values): Values | undefined {
    if (def.kind === "load_const") return def.values;
    if (--this.budget < 0) return undefined;
    if (def.kind === "phi") return this.assumed.get(def) ?? this.valueOfPhi(def, wanted);
    if (def.kind !== "alu") return undefined;
    if (def.op === "bcsel") return this.valueOfSelect(def);
    const canAbsorb = def.op === "iand" || def.op === "ior" || def.op === "imul";
    const srcs: (Values | undefined)[] = [];
    for (const src of def.srcs) {
      const values = this.read(src);
      if (!values && !canAbsorb) return undefined;
      srcs.push(values);
    }
    return srcs.includes(undefined) ? absorbed(def, srcs) : evaluateAlu(def, srcs as Values[]);
  }

  private read({ def, swizzle }: Swizzled): Values | undefined {
    const values = this.valueOf(def);
    return values && swizzle.map((component) => values[component]);
  }

  private valueOfPhi(phi: PhiInstr, wanted: Values | undefined): Values | undefined {
    if (phi.srcs.length > this.budget) return undefined;
    const node = prevNode(phi.block);
    const condition = node?.kind === "if" && this.valueOf(node.condition.def);
    const taken = condition && phiSrc(phi, (condition[0] ? node.thenList : node.elseList).last);
    if (taken) return this.valueOf(taken.def, wanted);
    // Where paths merely join, any source will do; at the top of a loop, the others would lead back here.
    const first = phi.srcs.find(({ def }) => def.kind === "load_const") ?? (node && phi.srcs[0]);
    const guess = first && this.valueOf(first.def);
    if (!guess || (wanted && !equal(guess, wanted))) return undefined;
    this.assumed.set(phi, guess);
    const holds = phi.srcs.every((src) => src === first || equal(this.valueOf(src.def, guess), guess));
    this.assumed.delete(phi);
    return holds ? guess : undefined;
  }

  private valueOfSelect({ srcs }: AluInstr): Values | undefined {
    const condition = this.read(srcs[0]);
    if (condition?.every((bit) => bit === condition[0])) return this.read(srcs[condition[0] ? 1 : 2]);
    const whenTrue = this.read(srcs[1]);
    return whenTrue && equal(this.read(srcs[2]), whenTrue) ? whenTrue : undefined;
  }
}

function foldLoopPhis(shader: Shader): boolean {
  let changed = false;
  const induction = new Induction();
  forEachBlock(shader, (block) => {
    if (block.list.owner?.kind !== "loop" || prevNode(block)) return;
    for (const phi of blockPhis(block)) {
      induction.budget = BUDGET;
      const values = induction.valueOf(phi);
      if (!values) continue;
      replaceInstr(phi, new Builder(atStart(block.fn.body.first)).constant(values, phi.bitSize));
      changed = true;
    }
  });
  return changed;
}

/**
 * Replaces a value that a loop carries with the constant it starts as, where no iteration can change it.
 *
 *     %p = phi b0: false, b2: %q
 *     %q = iand %p, %c                →        %q = iand false, %c
 */
export function optConstantPhis(shader: Shader): boolean {
  checkShader(shader);
  return untilStable(() => foldLoopPhis(shader));
}
