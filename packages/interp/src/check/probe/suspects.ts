// Tells from the text of two shaders where they may differ. It only says where to look, so it need not be right.
import { type AluInstr, type Block, blockInstrs, type Instr, isVecOp, loopNesting } from "@nir/core";
import { decode, kindOf } from "../../memory/kinds.js";
import type { Flow } from "../coverage/flow.js";

/** What an instruction does, and with which constants. With `looksBack`, also what its other operands are. */
function signatureOf(instr: Instr, looksBack: boolean): string {
  const srcs = instr.srcs.map(({ def, swizzle }) =>
    def.kind === "load_const"
      ? (swizzle?.map((c) => def.values[c]) ?? def.values)
      : looksBack && `${def.op}.${swizzle}`,
  );
  const data = instr.kind === "intrinsic" ? instr.indices : instr.kind === "tex" ? instr.params : {};
  const details = Object.values(data).filter((value) => typeof value !== "object");
  return [instr.op, instr.bitSize, ...details, ...srcs.sort()].join(" ");
}

function instrsOf({ blocks }: Flow): Instr[] {
  return blocks.flatMap(blockInstrs).filter(({ kind }) => kind !== "load_const" && kind !== "undef");
}

/** These give the same at any count if they do at small ones. */
const LINEAR = /^(mov|iadd|isub|ineg|inot|bcsel|b2[if]\d+)$/;

export class Suspects {
  /** The instructions of a kind of which their version has more than the other. */
  readonly instrs: readonly Instr[];
  private readonly sides: readonly (readonly Instr[])[];

  /** One flow for each version of a stage. */
  constructor(private readonly flows: readonly Flow[]) {
    this.sides = flows.map(instrsOf);
    const surplus = new Map<string, number>();
    const signatures = this.sides.map((instrs) => instrs.map((instr) => signatureOf(instr, true)));
    for (const [side, own] of signatures.entries())
      for (const signature of own) surplus.set(signature, (surplus.get(signature) ?? 0) + (side ? -1 : 1));
    this.instrs = this.sides.flatMap((instrs, side) =>
      instrs.filter((_, i) => surplus.get(signatures[side][i])! * (side ? -1 : 1) > 0),
    );
  }

  /** The blocks that hold any, those with the most first. Moving values about counts for little. */
  blocks(): Block[] {
    const weights = new Map<Block, number>();
    for (const { block, kind, op } of this.instrs) {
      const weight = kind === "deref" || kind === "phi" || /^(load|store)_deref$|^mov$|^vec/.test(op) ? 1 / 64 : 1;
      weights.set(block, (weights.get(block) ?? 0) + weight);
    }
    return [...weights.keys()].sort((a, b) => weights.get(b)! - weights.get(a)!);
  }

  /** The first version's barriers. An access can move across one and leave no suspect. */
  barriers(): Instr[] {
    return this.sides[0].filter(({ op }) => op === "barrier");
  }

  /** Whether they include a barrier, or are in a shader that can tell how large its subgroups are. */
  mindSubgroupSize(): boolean {
    const tells = (instr: Instr): boolean =>
      instr.op === "deref_var"
        ? /SUBGROUP/.test(instr.variable.location ?? "")
        : /subgroup|ballot|reduce|_scan$|shuffle|vote|elect|read_(first_)?invocation|rotate/.test(
            instr.kind === "intrinsic" ? instr.op : "",
          );
    return this.instrs.some(({ op }) => op === "barrier") || (this.instrs.length > 0 && this.sides[0].some(tells));
  }

  /** Integer arithmetic that may be right for small values only. */
  ofIntegers(): AluInstr[] {
    return this.instrs.filter(
      (instr): instr is AluInstr =>
        instr.kind === "alu" &&
        instr.info.inputs[0].type !== "float" &&
        instr.srcs[0].def.bitSize > 1 &&
        !LINEAR.test(instr.op) &&
        !isVecOp(instr.op),
    );
  }

  /** Of that, what only one version does, on values that a loop makes. */
  ofCounts(): AluInstr[] {
    const candidates = this.ofIntegers();
    if (!candidates.length) return [];
    return this.flows.flatMap((flow, side) => {
      const counted = fromLoops(flow);
      const own = candidates.filter((alu) => counted.has(alu));
      const theirs = new Set(own.length ? this.sides[1 - side].map((instr) => signatureOf(instr, false)) : []);
      return own.filter((alu) => !theirs.has(signatureOf(alu, false)));
    });
  }
}

/** The values that may change with the number of a loop's iterations. */
function fromLoops(flow: Flow): Set<Instr> {
  const found = new Set<Instr>();
  const isInLoop = ({ block }: Instr): boolean => loopNesting(block.fn).depth(block) > 0;
  const isWrittenInLoop = (instr: Instr): boolean =>
    flow.read(instr).some((variable) => flow.writersOf(variable).some((it) => isInLoop(it) || found.has(it)));
  for (const instr of instrsOf(flow)) {
    const isPassed = instr.op === "load_param" && flow.argumentsOf(instr).some(({ def }) => found.has(def));
    const isFed = instr.srcs.some(({ def }) => def.kind !== "deref" && found.has(def));
    if (isFed || isPassed || (instr.kind === "phi" && isInLoop(instr)) || isWrittenInLoop(instr)) found.add(instr);
  }
  return found;
}

/** The count from which an instruction may behave in a new way: that of its largest constant, or of a size that it narrows to. */
export function criticalCount(alu: AluInstr): number {
  const sizes = [alu.bitSize, ...alu.srcs.map(({ def }) => def.bitSize)].filter((size) => size === 8 || size === 16);
  const constants = alu.srcs.flatMap(({ def }) =>
    def.kind === "load_const"
      ? def.values.map((bits) => Math.abs(Number(decode(kindOf("int", def.bitSize), bits))))
      : [],
  );
  const isBitCount = /sh[lr]$|bitfield/.test(alu.op);
  const powers = isBitCount ? constants.map((count) => 2 ** Math.min(count, 32 - count)) : [];
  return Math.max(0, ...sizes.map((size) => 2 ** size), ...constants, ...powers);
}
