// Statements that only compute.
import {
  type AluOp,
  aluFamilyOp,
  aluInfo,
  aluOps,
  type BitSize,
  type Def,
  Flag,
  type Scalar,
  vectorType,
} from "@nir/core";
import { guarded } from "./control-flow.js";
import { times } from "./dice.js";
import type { Emitter, Form, Register, ValueType } from "./emitter.js";
import { anyType, condition, expression } from "./expressions.js";
import { BOOL } from "./resources.js";
import { observe, produce } from "./results.js";

export function compute(e: Emitter): void {
  const type = anyType(e);
  if (e.dice.percent(12)) e.b.flags = Flag.exact | Flag.noContraction;
  produce(e, expression(e, type, e.dice.between(1, 3)), type);
}

/** Assigns to a register, or swaps two, which gives phis that read each other. */
export function assign(e: Emitter): void {
  const { dice, registers, held } = e;
  const i = dice.below(registers.length);
  const j = registers.findIndex(
    (other, j) => j !== i && other.type === registers[i].type && other.form === registers[i].form,
  );
  if (j >= 0 && dice.percent(30)) [held[i], held[j]] = [held[j], held[i]];
  else held[i] = registerValue(e, registers[i]);
}

export function registerValue(e: Emitter, { type, form }: Register): Def {
  return form ? wideBoolean(e, type, form, 2) : expression(e, type);
}

/** Assigns to a register that holds a wide boolean, now and then something that only looks like one. */
export function flag(e: Emitter): void {
  const { b, dice, registers, held } = e;
  const i = dice.pick(registers.flatMap(({ form }, i) => (form ? [i] : [])));
  const { type, form } = registers[i];
  held[i] = registerValue(e, registers[i]);
  if (!dice.percent(35)) return;
  held[i] =
    form === "float"
      ? dice.oneOf(
          () => b.fneg(held[i]),
          () => b.fmul(held[i], 2),
          () => b.fmax(held[i], 0.5),
        )
      : dice.oneOf<Def>(
          () => b.inot(held[i]),
          () => b.ineg(held[i]),
          () => b.ior(held[i], 2),
          () => b.iand(held[i], expression(e, type, 0)),
        );
}

function wideBoolean(e: Emitter, type: ValueType, form: Form, depth: number): Def {
  const { b, dice } = e;
  const { bitSize, components } = type;
  const bool = (): Def => expression(e, vectorType("bool", 1, components), 1);
  const next = (other = form): Def => wideBoolean(e, type, other, depth - 1);
  if (!depth || dice.percent(30)) {
    const held = e.held.filter((_, i) => e.registers[i]?.type === type && e.registers[i].form === form);
    if (held.length && dice.percent(50)) return dice.pick(held);
    const bits = times(components, () => dice.below(2) * (form === "mask" ? -1 : 1) + 0);
    if (dice.percent(45)) return form === "float" ? b.float(bits, bitSize) : b.int(bits, bitSize);
    const converted = b.alu(aluFamilyOp(form === "float" ? "b2f" : "b2i", bitSize)!, [bool()]);
    return form === "mask" ? b.ineg(converted) : converted;
  }
  if (dice.percent(25)) return b.bcsel(bool(), next(), next());
  if (form === "float") return b.alu(dice.pick(["fmin", "fmax", "fmul"]), [next(), next()]);
  return dice.oneOf(
    () => b.alu(dice.pick(["imin", "imax", "umin", "umax", "ior", "ixor", "iand"]), [next(), next()]),
    () => b.alu("iand", dice.shuffled([next("mask"), next()])),
    () => b.ineg(next(form === "one" ? "mask" : "one")),
    () => (form === "mask" ? b.inot(next()) : b.ixor(next(), 1)),
  );
}

/** Does one operation on each component apart, as scalarised code does. */
export function componentwise(e: Emitter): void {
  const { b, dice } = e;
  const type = anyType(e, dice.pick(["uint", "float"]), dice.between(2, 4));
  const op = dice.pick(type.base === "float" ? ["fadd", "fmul", "fsub", "fmin"] : ["iadd", "isub", "ixor", "umax"]);
  const [x, y] = times(2, () => expression(e, type, 1));
  const part = (def: Def, i: number): Scalar => ({
    def,
    component: dice.percent(85) ? i : dice.below(type.components),
  });
  produce(e, b.vec(times(type.components, (i) => b.alu(op, [part(x, i), part(y, i)]))), type);
}

/** Gives a result that is undefined in some lanes or components, and must stay right in the others. */
export function partlyDefined(e: Emitter): void {
  const { b, dice } = e;
  const type = anyType(e, dice.pick(["uint", "float"]), 1);
  const [first, second] = dice
    .shuffled([() => expression(e, type, 0), () => b.undef(1, type.bitSize)])
    .map((make) => make());
  const def = dice.oneOf<Def>(
    () => b.bcsel(condition(e), first, second),
    () =>
      b.if(
        condition(e),
        () => first,
        () => second,
      ),
    () => b.vec2(first, second),
    () => b.undef(1, type.bitSize),
  );
  observe(e, def, type);
}

/** Tests one condition twice, in a row or nested, and reads it inside. */
export function twoIfs(e: Emitter): void {
  const { b, dice } = e;
  const test = condition(e);
  const body = (): void => {
    e.keep(test, BOOL);
    dice.pick([assign, assign, compute])(e);
  };
  const again = (): void => guarded(e, dice.pick([test, test, b.inot(test), condition(e)]), body);
  guarded(e, test, dice.percent(50) ? body : again);
  again();
}

/** Multiplies matrices and vectors. */
export function matrix(e: Emitter): void {
  const { b, dice } = e;
  const vector = (width: number): Def => expression(e, vectorType("float", 32, width), 1);
  const apply = (family: string, shape: number[], ...srcs: Def[]): Def => b.alu(aluFamilyOp(family, ...shape)!, srcs);
  const square = (): Def =>
    dice.oneOf<Def>(
      () => b.loadDeref(e.path(e.resources.uniforms, 2)),
      () => b.vec(times(3, () => vector(3)).flatMap((def) => times(3, (component) => ({ def, component })))),
      () => apply("fouter_product", [3, 3], vector(3), vector(3)),
    );
  const product = (): Def =>
    dice.oneOf(
      square,
      () => apply("ftranspose", [3, 3], square()),
      () => apply("fmat_mul", [3, 3, 3], square(), square()),
      () => apply("fmat_scale", [3, 3], square(), vector(1)),
    );
  const result = dice.oneOf(
    () => apply("fmat_mul_vec", [3, 3], product(), vector(3)),
    () => apply("fvec_mul_mat", [3, 3], vector(3), product()),
    () => apply("fmat_mul_vec", [4, 2], b.loadDeref(e.path(e.resources.uniforms, 3)), vector(4)),
    () => b.loadDeref(e.path(e.resources.uniforms, 2, dice.below(3))),
  );
  produce(e, result, vectorType("float", 32, result.numComponents));
}

/** The opcodes whose operands are all scalars or vectors that `expression` can make. */
function plainOpcodes(): AluOp[] {
  return aluOps().filter((op) => {
    const { inputs, output } = aluInfo(op);
    return [...inputs, output].every(
      ({ type, bitSize, components }) => components <= 4 && (type !== "bool" || bitSize === 1),
    );
  });
}

const OPCODES = plainOpcodes();

/** Applies any opcode of the table. The result may be undefined, so nothing else uses it. */
export function anyOpcode(e: Emitter): void {
  const { b, dice, shared } = e;
  const { name, inputs, output, bitSizes } = aluInfo(dice.pick(OPCODES));
  const unsized = inputs.find((input) => !input.bitSize);
  const sizes = (unsized?.type === "float" ? shared.floatSizes : shared.intSizes).filter((size) =>
    bitSizes.includes(size),
  );
  const width = dice.between(1, 3);
  const size: BitSize = dice.pick(sizes);
  const srcs = inputs.map(({ type, bitSize, components }) =>
    expression(
      e,
      vectorType(type === "float" || type === "bool" ? type : "uint", bitSize || size, components || width),
      1,
    ),
  );
  // What reads the bits of a float would see the sign of a zero, which inexact arithmetic may change.
  if (output.type !== "float" && output.type !== "bool" && name.startsWith("pack_half")) return;
  const def = b.alu(name, srcs);
  observe(e, def, vectorType(output.type === "float" ? "float" : "uint", def.bitSize, def.numComponents));
}
