// Atomics and barriers.
import { Access, type AtomicOp, type Def, declaredIntrinsic, type Indices } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { ATOMICS, modesFromSpirv, semanticsFromSpirv } from "../../mapping/memory.js";
import { checkAlike, numericType } from "../module/types.js";
import { noteWrite } from "./aggregates.js";
import type { Body } from "./body.js";
import { imageIndices, texelSources } from "./images.js";
import { derefAccess, readScope } from "./memory.js";

type Ordering = Pick<Indices, "memoryScope" | "memorySemantics" | "memoryModes">;

/** Reads the scope at `from` and the semantics after it. */
function readOrdering(r: Body, from: number): Ordering {
  const mask = r.m.integer(r.words[from + 1]);
  const memoryScope = readScope(r, r.words[from]);
  r.clobber();
  return { memoryScope, memorySemantics: semanticsFromSpirv(mask), memoryModes: modesFromSpirv(mask) };
}

export function readBarrier(r: Body, op: Op, at: number): void {
  const waits = op === Op.ControlBarrier;
  const executionScope = waits ? readScope(r, r.words[at + 1]) : "none";
  r.b.intrinsic("barrier", [], { executionScope, ...readOrdering(r, at + (waits ? 2 : 1)) });
}

export function isAtomic(op: Op): boolean {
  return (op >= Op.AtomicLoad && op <= Op.AtomicXor) || Object.values(ATOMICS).includes(op);
}

/** The values that an atomic combines with memory, in the IR's order. */
function atomicData(r: Body, op: Op, pointerAt: number): Def[] {
  const { m, words, b } = r;
  const info = m.typeOf(words[pointerAt]).parts[0];
  const operand = (offset: number): Def => {
    checkAlike(m, m.typeOf(words[pointerAt + offset]), info);
    return r.def(words[pointerAt + offset]);
  };
  const isFloat = op > Op.AtomicXor;
  const takesAny = op <= Op.AtomicExchange;
  if (!(info.op === Op.TypeFloat ? isFloat || takesAny : info.op === Op.TypeInt && !isFloat)) {
    m.fail(`this atomic does not work on the type %${info.id}`);
  }
  if (op === Op.AtomicLoad) return [];
  if (op === Op.AtomicIIncrement || op === Op.AtomicIDecrement)
    return [b.int(op === Op.AtomicIIncrement ? 1 : -1, info.bitSize)];
  if (op === Op.AtomicISub) return [b.alu("ineg", [operand(3)])];
  return op === Op.AtomicCompareExchange ? [operand(5), operand(4)] : [operand(3)];
}

export function readAtomic(r: Body, op: Op, at: number): void {
  const { m, words, b } = r;
  const pointerAt = at + (op === Op.AtomicStore ? 1 : 3);
  const other = r.other(words[pointerAt]);
  const texel = other?.kind === "texel" ? other : undefined;
  const deref = texel ? r.reach(texel.image) : r.pointer(words[pointerAt]);
  const srcs = [
    ...(texel ? texelSources(r, deref, texel.coord, texel.sample) : [deref]),
    ...atomicData(r, op, pointerAt),
  ];
  const indices: { -readonly [Name in keyof Indices]?: Indices[Name] } = {
    ...(texel ? imageIndices(r, deref, 0) : { access: derefAccess(r, deref) }),
    ...readOrdering(r, pointerAt + 1),
  };
  const { base, bitSize } = numericType(m, m.typeOf(words[pointerAt]).parts[0]);
  if (op !== Op.AtomicLoad) noteWrite(r, deref);
  if (op === Op.AtomicLoad || op === Op.AtomicStore) {
    const verb = op === Op.AtomicLoad ? "load" : "store";
    indices.access! |= Access.atomic;
    if (texel) indices[verb === "load" ? "destType" : "srcType"] = `${base}${bitSize}`;
    const info = declaredIntrinsic(texel ? `image_deref_${verb}` : `${verb}_deref`);
    const instr = b.intrinsic(info, texel ? [...srcs, r.int(0)] : srcs, { ...indices, bitSize });
    if (op === Op.AtomicLoad) r.define(at, instr);
    return;
  }
  const swaps = op === Op.AtomicCompareExchange;
  indices.atomicOp = (Object.keys(ATOMICS) as AtomicOp[]).find((name) => ATOMICS[name] === op) ?? "iadd";
  if (swaps) indices.unequalSemantics = semanticsFromSpirv(m.integer(words[pointerAt + 3]));
  r.define(
    at,
    b.intrinsic(declaredIntrinsic(`${texel ? "image_" : ""}deref_atomic${swaps ? "_swap" : ""}`), srcs, indices),
  );
}
