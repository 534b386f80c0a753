// The built-in functions that only compute.
import { type AluOp, aluFamilyOp, type Builder, type Def, type NumericType } from "@nir/core";
import { type Numeric, scalars, swizzle } from "@nir/front";
import type * as tree from "@nir/wgsl-source";
import type { ExpressionReader } from "../expressions.js";
import type { Builtin, Builtins } from "./builtin.js";

/** Each function's opcode; where that differs, for floats, for signed and for unsigned integers. */
const OPCODES = `acos:facos acosh:facosh asin:fasin asinh:fasinh atan:fatan atanh:fatanh atan2:fatan2 ceil:fceil cos:fcos
cosh:fcosh cross:fcross degrees:fdegrees exp:fexp exp2:fexp2 floor:ffloor fma:ffma fract:ffract inverseSqrt:frsq ldexp:ldexp
log:flog log2:flog2 mix:flrp pow:fpow quantizeToF16:fquantize2f16 radians:fradians round:fround_even saturate:fsat sin:fsin
sinh:fsinh smoothstep:fsmoothstep sqrt:fsqrt step:fstep tan:ftan tanh:ftanh trunc:ftrunc abs:fabs:iabs:mov sign:fsign:isign
max:fmax:imax:umax min:fmin:imin:umin countLeadingZeros:uclz countOneBits:bit_count firstLeadingBit::ifind_msb:ufind_msb
firstTrailingBit:find_lsb reverseBits:bitfield_reverse pack4x8snorm:pack_snorm_4x8 pack4x8unorm:pack_unorm_4x8
pack2x16snorm:pack_snorm_2x16 pack2x16unorm:pack_unorm_2x16 pack2x16float:pack_half_2x16 unpack4x8snorm:unpack_snorm_4x8
unpack4x8unorm:unpack_unorm_4x8 unpack2x16snorm:unpack_snorm_2x16 unpack2x16unorm:unpack_unorm_2x16
unpack2x16float:unpack_half_2x16`;

/** The functions that have an opcode for each length of vector, or each shape of matrix. */
const FAMILIES = ["determinant", "distance", "faceForward", "length", "normalize", "reflect", "refract", "transpose"];

const BYTE_OFFSETS = [0, 8, 16, 24];

/** Gets the values of the arguments, and the type of the first. */
type Formula = (b: Builder, args: Numeric[], type: NumericType, call: tree.Call) => Numeric;

function formula(compute: Formula): Builtin {
  return (r, call) => {
    const args = call.args.map((arg) => r.numeric(arg));
    return compute(r.b, args, r.types.numeric(call.args[0].type), call);
  };
}

function opcodeFor({ base }: NumericType, [float, int = float, uint = int]: readonly string[]): AluOp {
  return (base === "float" ? float : base === "int" ? int : uint) as AluOp;
}

function family(name: string): Formula {
  return (b, args, type) => {
    const length = type.kind === "scalar" ? 1 : type.length;
    const shape = name === "transpose" ? [length, type.components / length] : [length];
    return b.alu(aluFamilyOp(`f${name.toLowerCase()}`, ...shape)!, args);
  };
}

function reduce(b: Builder, op: AluOp, vector: Def): Numeric {
  const parts = scalars(vector).map(({ component }): Numeric => swizzle(vector, [component]));
  return parts.reduce((total, part) => b.alu(op, [total, part]));
}

/** Bounds in the wrong order give the upper one, which the IR's own clamp leaves undefined. Constant ones are in order. */
const clamp: Formula = (b, [x, low, high], type, { args }) => {
  const prefix = type.base[0] as "f" | "i" | "u";
  const isInOrder = args[1].value !== undefined && args[2].value !== undefined;
  return isInOrder
    ? b.alu(`${prefix}clamp`, [x, low, high])
    : b.alu(`${prefix}min`, [b.alu(`${prefix}max`, [x, low]), high]);
};

/** A field is cut off at the top of its word. A constant one fits. */
function bitField(signed: AluOp, unsigned: AluOp): Formula {
  return (b, args, { base }, call) => {
    let [offset, count] = args.slice(-2);
    if (call.args.slice(-2).some((arg) => arg.value === undefined)) {
      offset = b.umin(offset, 32);
      count = b.umin(count, b.isub(32, offset));
    }
    return b.alu(base === "int" ? signed : unsigned, [...args.slice(0, -2), offset, count]);
  };
}

function packBytes(b: Builder, bytes: Numeric): Numeric {
  return reduce(b, "ior", b.ishl(b.iand(bytes, 255), b.int(BYTE_OFFSETS)));
}

/** Halves are the only components that are not words. */
const bitcast: Builtin = (r, { args: [arg], type }) => {
  const { b } = r;
  const value = r.numeric(arg);
  const { bitSize, components } = r.types.numeric(type);
  if (bitSize === r.types.numeric(arg.type).bitSize) return value;
  const words = (bitSize === 32 ? components : components / 2) > 1 ? [0, 1] : [0];
  const parts = words.map((i) =>
    bitSize === 32 ? b.pack32_2x16(swizzle(value, [2 * i, 2 * i + 1])) : b.unpack32_2x16(swizzle(value, [i])),
  );
  return b.vec(parts.flatMap(scalars));
};

function pair(...ops: AluOp[]): Builtin {
  return (r: ExpressionReader, { args, type }) => {
    const x = r.numeric(args[0]);
    return r.composite(
      r.types.of(type),
      ops.map((op) => r.b.alu(op, [x])),
    );
  };
}

export function arithmeticFunctions(): Builtins {
  const formulas: Record<string, Formula> = {
    all: (b, [x], { components }) => (components > 1 ? b.alu(`ball${components as 2}`, [x]) : x),
    any: (b, [x], { components }) => (components > 1 ? b.alu(`bany${components as 2}`, [x]) : x),
    select: (b, [onFalse, onTrue, condition]) => b.bcsel(condition, onTrue, onFalse),
    clamp,
    dot: (b, [x, y], { base, components }) =>
      base === "float" ? b.alu(`fdot${components as 2}`, [x, y]) : reduce(b, "iadd", b.imul(x, y)),
    countTrailingZeros: (b, [x]) => b.umin(b.findLsb(x), 32),
    extractBits: bitField("ibitfield_extract", "ubitfield_extract"),
    insertBits: bitField("bitfield_insert", "bitfield_insert"),
    dot4I8Packed: (b, [x, y]) => b.alu("sdot_4x8_iadd", [x, y, 0]),
    dot4U8Packed: (b, [x, y]) => b.alu("udot_4x8_uadd", [x, y, 0]),
    pack4xI8: (b, [x]) => packBytes(b, x),
    pack4xU8: (b, [x]) => packBytes(b, x),
    pack4xI8Clamp: (b, [x]) => packBytes(b, b.iclamp(x, -128, 127)),
    pack4xU8Clamp: (b, [x]) => packBytes(b, b.umin(x, 255)),
    unpack4xI8: (b, [x]) => b.ishr(b.ishl(x, b.int(BYTE_OFFSETS.toReversed())), 24),
    unpack4xU8: (b, [x]) => b.iand(b.ushr(x, b.int(BYTE_OFFSETS)), 255),
  };
  for (const name of FAMILIES) formulas[name] = family(name);
  for (const [name, ...ops] of OPCODES.split(/\s/).map((entry) => entry.split(":")))
    formulas[name] = (b, args, type) => b.alu(opcodeFor(type, ops), args);
  return {
    ...Object.fromEntries(Object.entries(formulas).map(([name, compute]) => [name, formula(compute)])),
    bitcast,
    frexp: pair("frexp_sig", "frexp_exp"),
    modf: pair("modf_fract", "modf_whole"),
  };
}
