import {
  type AluInstr,
  type AluOperand,
  type BitSize,
  bitsToFloat,
  type ConstValue,
  composeSwizzles,
  type Def,
  identitySwizzle,
  swizzlesEqual,
  type Target,
} from "@nir/core";
import type { Term } from "./terms.js";
import { hasOneUser } from "./uses.js";

/** What a pattern matched. One is reused for every attempt, so that a failure allocates nothing. */
export class Match {
  readonly defs: (Def | undefined)[] = new Array(16).fill(undefined);
  readonly swizzles: (readonly number[])[] = new Array(16).fill(identitySwizzle(1));
  /** A mask of the slots that are filled. */
  bound = 0;
  /** The flags that any, and that every, matched instruction has. */
  anyFlags = 0;
  allFlags = 0;
  /** The swaps that the attempt consulted. Orders that differ only in others would fail in the same way. */
  consulted = 0;
  order = 0;
  /** That of the shader, for planning the replacement. */
  target: Target | undefined = undefined;
}

/** Matches a pattern against an instruction, with commutative operands in the order that the bits of `order` give. */
export function matchRoot(match: Match, pattern: Term, alu: AluInstr, order: number): boolean {
  match.bound = 0;
  match.anyFlags = alu.flags;
  match.allFlags = alu.flags;
  match.order = order;
  return matchOperation(match, pattern, alu);
}

/** `swizzle` is how the operation's user reads it; the root has none. */
function matchOperation(match: Match, term: Term, alu: AluInstr, swizzle?: readonly number[]): boolean {
  const { info, srcs } = alu;
  if (term.op ? alu.op !== term.op : info.family !== term.name) return false;
  const width = info.output.components;
  // A swizzle passes through an operation on each component, and repeats a scalar, but cannot enter any other.
  if (width > 1 && swizzle && swizzle !== identitySwizzle(width)) return false;
  if (term.once && !hasOneUser(alu)) return false;
  match.consulted |= term.swap;
  const swapped = (match.order & term.swap) !== 0;
  for (let i = 0; i < srcs.length; i++) {
    const src = srcs[swapped && i < 2 ? 1 - i : i];
    const read = width || !swizzle ? src.swizzle : composeSwizzles(src.swizzle, swizzle);
    if (!matchOperand(match, term.operands[i], src.def, read, info.inputs[i])) return false;
  }
  match.anyFlags |= alu.flags;
  match.allFlags &= alu.flags;
  return true;
}

function matchOperand(match: Match, term: Term, def: Def, swizzle: readonly number[], as: AluOperand): boolean {
  const { kind, slot } = term;
  if (slot < 0) {
    if (def.kind !== "load_const") return false;
    const isFloat = kind === "float" || as.type === "float";
    for (let i = 0; i < swizzle.length; i++) {
      if (!isLiteral(def.values[swizzle[i]], def.bitSize, term.value, isFloat)) return false;
    }
    return true;
  }
  if (kind === "operation") {
    if (def.kind !== "alu" || !matchOperation(match, term, def, swizzle)) return false;
  } else if (kind === "constant" ? def.kind !== "load_const" : kind === "boolean" && def.bitSize !== 1) {
    return false;
  } else if (match.bound & (1 << slot)) {
    return sameValue(def, swizzle, match.defs[slot] as Def, match.swizzles[slot]);
  }
  match.bound |= 1 << slot;
  match.defs[slot] = def;
  match.swizzles[slot] = swizzle;
  return true;
}

function isLiteral(bits: ConstValue, bitSize: BitSize, value: number, isFloat: boolean): boolean {
  if (isFloat) return bitSize >= 16 && Object.is(bitsToFloat(bits, bitSize), value);
  if (typeof bits === "bigint") return BigInt.asIntN(64, bits) === BigInt(value);
  return (bits ^ value) << (32 - bitSize) === 0;
}

function sameValue(x: Def, xSwizzle: readonly number[], y: Def, ySwizzle: readonly number[]): boolean {
  if (x === y && swizzlesEqual(xSwizzle, ySwizzle)) return true;
  if (x.kind !== "load_const" || y.kind !== "load_const") return false;
  if (x.bitSize !== y.bitSize || xSwizzle.length !== ySwizzle.length) return false;
  for (let i = 0; i < xSwizzle.length; i++) if (x.values[xSwizzle[i]] !== y.values[ySwizzle[i]]) return false;
  return true;
}
