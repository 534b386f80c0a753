// Turns the loads and stores of promoted slots into those of an `SsaBuilder`.
import {
  aluFamilyOp,
  atStart,
  Builder,
  before,
  beforeJump,
  blockJump,
  chaseScalar,
  constIndex,
  type Def,
  type DerefInstr,
  Flag,
  hasUses,
  identitySwizzle,
  removeInstr,
  replaceUses,
  type ShaderFunction,
  SsaBuilder,
  type SsaVariable,
  setFlags,
  valueShape,
} from "@nir/core";
import { constantValue, derefChild } from "./initializers.js";
import { isInsideValue, type Slot, type SlotScan } from "./slots.js";

const ZERO = { kind: "zero" } as const;

/** The first of the slot's components that a deref points to; -1 if that is chosen at run time. */
function firstComponent(deref: DerefInstr): number {
  if (!isInsideValue(deref)) return 0;
  const index = constIndex(deref.srcs[1].def);
  const parent = deref.srcs[0].def as DerefInstr;
  if (index === undefined || (parent.type.kind === "vector" && index >= parent.type.length)) return -1;
  return firstComponent(parent) + index * (deref.type.kind === "vector" ? deref.type.length : 1);
}

function declare(ssa: SsaBuilder, fn: ShaderFunction, slot: Slot): SsaVariable {
  const { type, variable } = slot;
  const parent = slot.parent?.type;
  const isOutput = variable.mode === "shader_out";
  return ssa.declare(
    valueShape(type)!,
    isOutput ? "" : parent?.kind === "struct" ? parent.members[slot.index].name : variable.name,
    variable.precision === "mediump" ? Flag.relaxedPrecision : 0,
    () => {
      // What a shader leaves unwritten in an output is undefined, but zero is what most drivers give.
      slot.initial = constantValue(new Builder(atStart(fn.body.first)), type, isOutput ? ZERO : slot.initializer);
      return slot.initial;
    },
  );
}

function index(b: Builder, deref: DerefInstr): Def {
  const { def } = deref.srcs[1];
  return def.bitSize === 32 ? def : b.u2u32(def);
}

function derefOf(b: Builder, slot: Slot): DerefInstr {
  return slot.parent ? derefChild(b, derefOf(b, slot.parent), slot.index) : b.derefVar(slot.variable);
}

/** Replaces the accesses of the promoted slots. `outputs` are stored back wherever the function ends. */
export function rename(fn: ShaderFunction, scan: SlotScan, outputs: readonly Slot[]): void {
  const b = new Builder(fn);
  const ssa = new SsaBuilder(b);
  for (const access of scan.accesses) {
    const deref = access.srcs[0].def as DerefInstr;
    const slot = scan.slots.get(deref)!;
    if (!slot.promoted) continue;
    slot.held ??= declare(ssa, fn, slot);
    const { held } = slot;
    fn.shader.debug?.hold(held, deref);
    const first = firstComponent(deref);
    b.cursor = before(access);
    if (access.op === "store_deref") {
      const { def } = access.srcs[1];
      if (first >= 0) ssa.store(held, def, first, access.indices.writeMask);
      else
        ssa.store(
          held,
          b.alu(aluFamilyOp("vector_insert", held.numComponents)!, [ssa.load(held), def, index(b, deref)]),
        );
    } else {
      let value = ssa.load(held);
      if (first < 0) value = b.alu(aluFamilyOp("vector_extract", held.numComponents)!, [value, index(b, deref)]);
      else if (isInsideValue(deref))
        value = b.swizzle(
          value,
          identitySwizzle(access.numComponents).map((i) => first + i),
        );
      if (access.flags & Flag.nonUniform && value.kind !== "load_const" && value.kind !== "undef")
        setFlags(value, value.flags | Flag.nonUniform);
      replaceUses(access, value);
    }
    removeInstr(access);
  }
  const ends = blockJump(fn.body.last) ? scan.exits : [...scan.exits, fn.body.last];
  const finals = ends.map((block) => {
    b.cursor = beforeJump(block);
    return outputs.map((slot) => ssa.load(slot.held!));
  });
  ssa.finish();
  ends.forEach((block, end) => {
    b.cursor = beforeJump(block);
    outputs.forEach((slot, i) => {
      const value = ssa.resolve(finals[end][i]);
      // A component that is never written stays so, which spares the driver a move.
      let writeMask = 0;
      for (let c = 0; c < value.numComponents; c++) if (chaseScalar(value, c).def !== slot.initial) writeMask |= 1 << c;
      if (writeMask) b.storeDeref(derefOf(b, slot), value, { writeMask });
    });
  });
  for (const { initial } of outputs) if (initial && !hasUses(initial)) removeInstr(initial);
}
