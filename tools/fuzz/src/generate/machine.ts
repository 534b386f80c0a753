// Statements for the lowerings of a back end: integers of every size over their whole range, and every kind of memory.
import {
  aluInfo,
  aluOps,
  arrayType,
  type BitSize,
  type Constant,
  type Def,
  type DerefInstr,
  floatToBits,
  isNumericType,
  matrixType,
  pointerType,
  structType,
  type Type,
  vectorType,
} from "@nir/core";
import { type Dice, times } from "./dice.js";
import type { Emitter } from "./emitter.js";
import { condition, expression, fit, index } from "./expressions.js";
import { laneInput } from "./inputs.js";
import { element, loadFrom, storeTo } from "./memory.js";
import { BOOL, FLOAT, LANES, UINT } from "./resources.js";
import { observe } from "./results.js";

const SIZES: readonly BitSize[] = [8, 16, 32, 32, 64, 64];

/** Bits near a power of two, where carries and roundings change, or any bits. */
function edgy(dice: Dice, bitSize: BitSize): bigint {
  const any = (BigInt(dice.below(2 ** 32)) << 32n) | BigInt(dice.below(2 ** 32));
  const near = (1n << BigInt(dice.below(bitSize + 1))) + BigInt(dice.between(-2, 2));
  return BigInt.asUintN(bitSize, dice.pick([near, near, -near, any, any >> BigInt(dice.below(64))]));
}

/** Integers that differ between lanes. Inputs are small, so they are spread over the whole range. */
export function spread(e: Emitter, bitSize: BitSize, width = 1): Def {
  const { b, dice } = e;
  const seed = fit(e, laneInput(e, false), vectorType("uint", bitSize, width));
  const constants = (): Def =>
    b.int(
      times(width, () => edgy(dice, bitSize)),
      bitSize,
    );
  return dice.percent(40) ? b.iadd(b.iand(seed, 3), constants()) : b.ixor(b.imul(seed, constants()), constants());
}

/** Now and then sends a value through a phi. */
function show(e: Emitter, def: Def, base: "uint" | "float" = "uint"): void {
  const { b, dice } = e;
  const shown = dice.percent(30)
    ? b.if(
        condition(e),
        () => def,
        () => b.zero(def.numComponents, def.bitSize),
      )
    : def;
  observe(e, shown, vectorType(base, def.bitSize, def.numComponents));
}

export function divide(e: Emitter): void {
  const { b, dice } = e;
  const [bitSize, width] = [dice.pick(SIZES), dice.pick([1, 1, 2])];
  const divisor = dice.percent(55)
    ? b.int(
        times(width, () => edgy(dice, bitSize) || 7n),
        bitSize,
      )
    : spread(e, bitSize, width);
  show(e, b.alu(dice.pick(["udiv", "umod", "idiv", "irem", "imod"]), [spread(e, bitSize, width), divisor]));
}

const INTEGER_OPCODES = aluOps()
  .map(aluInfo)
  .filter(
    ({ inputs }) =>
      inputs.length <= 4 &&
      inputs.every(({ type, components }) => (type === "int" || type === "uint") && components <= 4),
  );

const PACKING = INTEGER_OPCODES.filter(({ name }) => /pack_\d+_\dx\d+$/.test(name));

export function integerOpcode(e: Emitter): void {
  const { b, dice } = e;
  const { name, inputs, output } = dice.pick(dice.percent(20) ? PACKING : INTEGER_OPCODES);
  const [size, width] = [dice.pick(SIZES), dice.pick([1, 1, 2])];
  const srcs = inputs.map(({ bitSize, components }, i) => {
    const def = spread(e, bitSize || size, components || width);
    if (i && /^(extract|insert)/.test(name)) return b.iand(def, 1);
    return i && bitSize && name.includes("bitfield") ? b.umod(def, size / 2 + 1) : def;
  });
  const def = b.alu(name, srcs);

  show(e, def, output.type === "float" ? "float" : "uint");
}

const PARTS = structType("Parts", [
  { name: "on", type: BOOL },
  { name: "small", type: vectorType("uint", 16, 3) },
  { name: "turn", type: matrixType(2, 3) },
  { name: "wide", type: arrayType(vectorType("uint", 64, 3), 2) },
  { name: "byte", type: vectorType("uint", 8, 1) },
]);

function anyConstant(dice: Dice, type: Type): Constant {
  if (type.kind === "struct")
    return { kind: "composite", elements: type.members.map((it) => anyConstant(dice, it.type)) };
  if (type.kind === "array")
    return { kind: "composite", elements: times(type.length as number, () => anyConstant(dice, type.element)) };
  if (!isNumericType(type) || dice.percent(10)) return { kind: "zero" };
  const { base, bitSize, components } = type;
  const bits = (): number | bigint => (bitSize === 64 ? edgy(dice, 64) : Number(edgy(dice, bitSize)));
  return {
    kind: "literal",
    type,
    values: times(components, () => (base === "float" ? floatToBits(dice.below(9) / 4, 32) : bits())),
  };
}

export function constantTable(e: Emitter): void {
  const type = arrayType(PARTS, 2);
  const mode = e.dice.pick(["constant", "shader_temp"]);
  const variable = e.resources.declare(`table_${mode}`, mode, type, { initializer: anyConstant(e.dice, type) });
  loadFrom(e, element(e, e.path(variable), 40));
}

/** Works on the lane's own part of workgroup memory that starts as zero. */
export function ownShared(e: Emitter): void {
  if (e.stage !== "compute") return;
  const { b, dice, resources } = e;
  const zeroed = { initializer: { kind: "zero" } } as const;
  const own = e.path(resources.declare("rows", "shared", arrayType(PARTS, LANES), zeroed), e.laneIndex());
  const counter = e.path(resources.declare("counters", "shared", arrayType(UINT, LANES), zeroed), e.laneIndex());
  times(dice.below(4), () => storeTo(e, element(e, own)));
  times(2, () => loadFrom(e, element(e, own)));
  if (dice.percent(50)) observe(e, b.derefAtomic(counter, expression(e, UINT, 1), { atomicOp: "iadd" }), UINT);
  else observe(e, b.derefAtomicSwap(counter, 0, expression(e, UINT, 1), { atomicOp: "cmpxchg" }), UINT);
}

const CELL = structType("Cell", [
  { name: "ids", type: arrayType(UINT, 2, 4), offset: 0 },
  { name: "wide", type: vectorType("uint", 64, 1), offset: 8 },
  { name: "turn", type: matrixType(2, 2, 32, 8, true), offset: 16 },
  { name: "weight", type: FLOAT, offset: 32 },
]);
const CELL_BYTES = 48;
const ADDRESSES = structType("Addresses", [{ name: "cells", type: pointerType(CELL, CELL_BYTES), offset: 0 }], true);

/** Works on the lane's own cell of an array behind a device address. */
export function deviceAddress(e: Emitter): void {
  if (e.stage !== "compute") return;
  const { b, dice } = e;
  const cast = (address: Def): DerefInstr => b.derefCast(address, "global", CELL, { stride: CELL_BYTES });
  const first = b.loadDeref(
    e.path(e.resources.declare("addresses", "ubo", ADDRESSES, { descriptorSet: 0, binding: 6 }), 0),
  );
  const next = b.derefPtrAsArray(cast(first), b.iadd(e.laneIndex(), 1));
  // Stepping back, by way of a number half of the time, shows an index that is not sign-extended.
  const own = b.derefPtrAsArray(
    dice.percent(50) ? next : cast(b.mov(next)),
    dice.percent(50) ? -1 : b.isub(index(e, 1, 0), 1),
  );
  times(dice.below(3), () => storeTo(e, element(e, own)));
  loadFrom(e, element(e, own));
  if (dice.percent(30))
    observe(e, b.derefAtomic(b.derefArray(b.derefStruct(own, 0), index(e, 2)), 5, { atomicOp: "umax" }), UINT);
}
