// Random arithmetic whose result is always defined, and for floats mostly finite and well conditioned.
import { type AluOp, aluFamilyOp, type BitSize, type Def, vectorType } from "@nir/core";
import { times } from "./dice.js";
import type { Emitter, Value, ValueType } from "./emitter.js";
import { laneInput, uniformInput } from "./inputs.js";
import { BOOL, UINT } from "./resources.js";

const FLOATS = [0, 1, -1, 2, 0.5, 0, 1, -2, 0.25, 3, 0.3, -1.7, 4];
const INTEGERS = [0, 1, -1, 2, 0, 1, 3, 4, 5, 7, 8, 16, 31, 32, 255, -2, 0xffff, 0x7fffffff, 0x80000000];

const INT_UNARY: readonly AluOp[] = ["ineg", "inot", "iabs", "isign"];
const INT_BINARY: readonly AluOp[] = [
  "iadd",
  "iadd",
  "isub",
  "imul",
  "iand",
  "ior",
  "ixor",
  "imin",
  "imax",
  "umin",
  "umax",
];
const INT_COMPARE: readonly AluOp[] = ["ieq", "ine", "ilt", "ige", "ult", "uge"];
const FLOAT_UNARY: readonly AluOp[] = ["fneg", "fneg", "fneg", "fabs", "fabs", "fsat", "fsat", "fatan", "ftanh"];
const FLOAT_BINARY: readonly AluOp[] = ["fadd", "fadd", "fsub", "fmul", "fmul", "fmin", "fmax"];
const FLOAT_COMPARE: readonly AluOp[] = ["flt", "fge", "flt", "fge", "feq", "fneu"];

/** A scalar or vector type, of a size that the shader uses. */
export function anyType(
  e: Emitter,
  base = e.dice.pick(["uint", "uint", "float", "float", "bool"]),
  width: number = e.dice.pick([1, 1, 1, 2, 3, 4]),
): ValueType {
  const sizes = base === "float" ? e.shared.floatSizes : e.shared.intSizes;
  return vectorType(base, base === "bool" ? 1 : e.dice.pick(sizes), width);
}

function constant({ b, dice }: Emitter, { base, bitSize, components }: ValueType): Def {
  const choices = base === "float" ? FLOATS : base === "bool" ? [0, 1] : INTEGERS;
  const splat = dice.percent(60) ? dice.pick(choices) : undefined;
  const values = times(components, () => splat ?? dice.pick(choices));
  return base === "float" ? b.float(values, bitSize) : b.int(values, bitSize);
}

function resize(e: Emitter, def: Def, family: string, bitSize: BitSize): Def {
  return e.b.alu(aluFamilyOp(family, bitSize)!, [def]);
}

/** A value with the base of `type`, brought to its width and size. */
export function fit(e: Emitter, { def }: Value, { base, bitSize, components }: ValueType): Def {
  const { b, dice } = e;
  const whole = def.numComponents === components && dice.percent(80);
  const chosen = whole
    ? def
    : b.swizzle(
        def,
        times(components, () => dice.below(def.numComponents)),
      );
  return def.bitSize === bitSize
    ? chosen
    : resize(e, chosen, base === "float" ? "f2f" : dice.pick(["u2u", "i2i"]), bitSize);
}

function leaf(e: Emitter, type: ValueType): Def {
  const { dice } = e;
  if (dice.percent(type.base === "bool" ? 8 : 28)) return constant(e, type);
  const held = e.registers.map(({ type }, i): Value => ({ def: e.held[i], type }));
  const known = [...held, ...e.pool].filter((value) => value.type.base === type.base);
  // Recent values come up most, so that one value often stands twice in an expression.
  if (known.length && dice.percent(80)) return fit(e, dice.pick(dice.percent(50) ? known.slice(-2) : known), type);
  if (type.base === "bool") return comparison(e, type.components, 0);
  const input = (dice.percent(70) ? laneInput : uniformInput)(e, type.base === "float");
  e.pool.push(input);
  return fit(e, input, type);
}

function comparison(e: Emitter, width: number, depth: number): Def {
  const isFloat = e.dice.percent(25);
  const type = anyType(e, isFloat ? "float" : "uint", width);
  return e.b.alu(
    e.dice.pick(isFloat ? FLOAT_COMPARE : INT_COMPARE),
    times(2, () => expression(e, type, isFloat ? 0 : depth)),
  );
}

function integer(e: Emitter, type: ValueType, depth: number): Def {
  const { b, dice } = e;
  const { bitSize, components } = type;
  const next = (): Def => expression(e, type, depth);
  const other = (base: "uint" | "float" | "bool"): Def => expression(e, anyType(e, base, components), depth);
  const words = (): Def => expression(e, vectorType("uint", 32, components), depth);
  if (dice.percent(55)) return b.alu(dice.pick(INT_BINARY), [next(), next()]);
  return dice.oneOf<Def>(
    () => b.alu(dice.pick(INT_UNARY), [next()]),
    () => b.alu(dice.pick(INT_UNARY), [next()]),
    () =>
      b.alu(dice.pick(["ishl", "ishr", "ushr"]), [
        next(),
        dice.percent(70) ? dice.below(bitSize) : b.iand(words(), bitSize - 1),
      ]),
    () =>
      b.alu(dice.pick(["udiv", "umod", "idiv", "irem", "imod"]), [
        next(),
        dice.percent(70) ? dice.pick([1, 2, 3, 4, 8, -4, 7]) : b.ior(b.iand(next(), 15), 1),
      ]),
    () => resize(e, other("bool"), "b2i", bitSize),
    () => fit(e, { def: other("uint"), type }, type),
    () =>
      fit(
        e,
        { def: b.alu(dice.pick(["bit_count", "find_lsb", "ufind_msb", "bitfield_reverse"]), [words()]), type },
        type,
      ),
    () => (dice.percent(30) ? resize(e, b.fclamp(other("float"), -99.5, 99.5), "f2i", bitSize) : next()),
  );
}

function float(e: Emitter, type: ValueType, depth: number): Def {
  const { b, dice } = e;
  const { bitSize, components } = type;
  const next = (): Def => expression(e, type, depth);
  const positive = (): Def => b.fadd(b.fabs(next()), 0.5);
  // Vulkan has no transcendental functions of doubles.
  const unary = (ops: readonly AluOp[], arg: Def): Def => b.alu(bitSize === 64 ? "fabs" : dice.pick(ops), [arg]);
  if (dice.percent(50)) return b.alu(dice.pick(FLOAT_BINARY), [next(), next()]);
  return dice.oneOf<Def>(
    () => b.fneg(next()),
    () => unary(FLOAT_UNARY, next()),
    () => unary(["fsqrt", "frsq", "frcp", "flog2"], positive()),
    () => unary(["fsin", "fcos", "fexp2"], b.fclamp(next(), -1, 1)),
    () => b.fdiv(next(), dice.percent(50) ? dice.pick([1, 2, -4, 3]) : positive()),
    () => b.alu(dice.pick(["ffma", "flrp"]), times(3, next)),
    () => resize(e, expression(e, vectorType("bool", 1, components), depth), "b2f", bitSize),
    () =>
      resize(
        e,
        b.iand(expression(e, vectorType("uint", 32, components), depth), 15),
        dice.pick(["i2f", "u2f"]),
        bitSize,
      ),
    () =>
      b.alu(dice.pick(["ffloor", "fceil", "ftrunc", "fround_even", "ffract", "fsign"]), [
        fit(e, laneInput(e, true), type),
      ]),
    () => {
      const width = dice.between(2, 4);
      const vector = (): Def => expression(e, vectorType("float", bitSize, width), depth);
      const def = dice.percent(70)
        ? b.alu(aluFamilyOp("fdot", width)!, times(2, vector))
        : b.alu(aluFamilyOp("flength", width)!, [vector()]);
      return fit(e, { def, type }, type);
    },
  );
}

function boolean(e: Emitter, type: ValueType, depth: number): Def {
  const { b, dice } = e;
  const next = (): Def => expression(e, type, depth);
  if (dice.percent(50)) return comparison(e, type.components, depth);
  if (dice.percent(25)) return b.inot(next());
  if (type.components > 1 || dice.percent(85))
    return b.alu(dice.pick(["iand", "ior", "iand", "ior", "ixor", "ieq", "ine"]), [next(), next()]);
  const width = dice.between(2, 4);
  return b.alu(aluFamilyOp(dice.pick(["ball", "bany"]), width)!, [comparison(e, width, depth)]);
}

/** A value of a type, made of operations up to `depth` deep. */
export function expression(e: Emitter, type: ValueType, depth = 2): Def {
  const { b, dice } = e;
  if (!depth || dice.percent(15)) return leaf(e, type);
  const { base, bitSize, components } = type;
  let def: Def;
  if (dice.percent(12)) {
    const choice = expression(e, vectorType("bool", 1, dice.pick([1, components])), depth - 1);
    def = b.bcsel(choice, expression(e, type, depth - 1), expression(e, type, depth - 1));
  } else if (components > 1 && dice.percent(20)) {
    def = b.vec(times(components, () => expression(e, vectorType(base, bitSize, 1), depth - 1)));
  } else def = (base === "float" ? float : base === "bool" ? boolean : integer)(e, type, depth - 1);
  return dice.percent(40) ? e.keep(def, type) : def;
}

/** A condition that holds in about half of the lanes. */
export function divergentCondition(e: Emitter): Def {
  const { b, dice } = e;
  return b.ine(b.iand(fit(e, laneInput(e, false), UINT), dice.pick([1, 2])), 0);
}

/** A condition that is the same in all lanes. */
export function uniformCondition(e: Emitter): Def {
  return e.b.ine(e.b.iand(fit(e, uniformInput(e, false), UINT), 1), 0);
}

export function condition(e: Emitter): Def {
  return e.dice.percent(45) ? divergentCondition(e) : expression(e, BOOL);
}

/** An index below `length`, which is constant `constantShare` times in a hundred. */
export function index(e: Emitter, length: number, constantShare = 65): Def {
  return e.dice.percent(constantShare) ? e.b.int(e.dice.below(length)) : e.b.umod(expression(e, UINT, 1), length);
}
