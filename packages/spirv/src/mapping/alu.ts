// Opcodes that are one ALU instruction, with the same sources in the same order.
import type { AluOp } from "@nir/core";
import { Glsl, Op } from "../grammar/enums.js";

/** Names, by SPIR-V opcode. */
export type ByOpcode<Name> = Readonly<Record<number, Name | undefined>>;

/** A table turned round. */
export function byName<Name>(table: ByOpcode<Name>): Map<Name, number> {
  return new Map(Object.entries(table).map(([opcode, name]) => [name as Name, Number(opcode)]));
}

export const CORE_OPS: ByOpcode<AluOp> = {
  [Op.QuantizeToF16]: "fquantize2f16",
  [Op.SNegate]: "ineg",
  [Op.FNegate]: "fneg",
  [Op.IAdd]: "iadd",
  [Op.FAdd]: "fadd",
  [Op.ISub]: "isub",
  [Op.FSub]: "fsub",
  [Op.IMul]: "imul",
  [Op.FMul]: "fmul",
  [Op.UDiv]: "udiv",
  [Op.SDiv]: "idiv",
  [Op.FDiv]: "fdiv",
  [Op.UMod]: "umod",
  [Op.SRem]: "irem",
  [Op.SMod]: "imod",
  [Op.FRem]: "frem",
  [Op.FMod]: "fmod",
  [Op.IsNan]: "fisnan",
  [Op.IsInf]: "fisinf",
  [Op.Select]: "bcsel",
  [Op.IEqual]: "ieq",
  [Op.INotEqual]: "ine",
  [Op.UGreaterThanEqual]: "uge",
  [Op.SGreaterThanEqual]: "ige",
  [Op.ULessThan]: "ult",
  [Op.SLessThan]: "ilt",
  [Op.FOrdEqual]: "feq",
  [Op.FUnordEqual]: "fequ",
  [Op.FOrdNotEqual]: "fneo",
  [Op.FUnordNotEqual]: "fneu",
  [Op.FOrdLessThan]: "flt",
  [Op.FUnordLessThan]: "fltu",
  [Op.FOrdGreaterThanEqual]: "fge",
  [Op.FUnordGreaterThanEqual]: "fgeu",
  [Op.ShiftRightLogical]: "ushr",
  [Op.ShiftRightArithmetic]: "ishr",
  [Op.ShiftLeftLogical]: "ishl",
  [Op.BitwiseOr]: "ior",
  [Op.BitwiseXor]: "ixor",
  [Op.BitwiseAnd]: "iand",
  [Op.Not]: "inot",
  [Op.BitFieldInsert]: "bitfield_insert",
  [Op.BitFieldSExtract]: "ibitfield_extract",
  [Op.BitFieldUExtract]: "ubitfield_extract",
  [Op.BitReverse]: "bitfield_reverse",
  [Op.BitCount]: "bit_count",
};

/** The same, on booleans. */
export const LOGICAL_OPS: ByOpcode<AluOp> = {
  [Op.LogicalEqual]: "ieq",
  [Op.LogicalNotEqual]: "ine",
  [Op.LogicalOr]: "ior",
  [Op.LogicalAnd]: "iand",
  [Op.LogicalNot]: "inot",
};

/** Comparisons whose sources change places. */
export const SWAPPED_OPS: ByOpcode<AluOp> = {
  [Op.UGreaterThan]: "ult",
  [Op.SGreaterThan]: "ilt",
  [Op.ULessThanEqual]: "uge",
  [Op.SLessThanEqual]: "ige",
  [Op.FOrdGreaterThan]: "flt",
  [Op.FUnordGreaterThan]: "fltu",
  [Op.FOrdLessThanEqual]: "fge",
  [Op.FUnordLessThanEqual]: "fgeu",
};

/** Families whose shape is the bit size of the result. */
export const CONVERSION_FAMILIES: ByOpcode<string> = {
  [Op.ConvertFToU]: "f2u",
  [Op.ConvertFToS]: "f2i",
  [Op.ConvertSToF]: "i2f",
  [Op.ConvertUToF]: "u2f",
  [Op.UConvert]: "u2u",
  [Op.SConvert]: "i2i",
  [Op.FConvert]: "f2f",
};

/** Families whose shape is that of a vector or a matrix. */
export const CORE_FAMILIES: ByOpcode<string> = {
  [Op.VectorExtractDynamic]: "vector_extract",
  [Op.VectorInsertDynamic]: "vector_insert",
  [Op.Transpose]: "ftranspose",
  [Op.MatrixTimesScalar]: "fmat_scale",
  [Op.VectorTimesMatrix]: "fvec_mul_mat",
  [Op.MatrixTimesVector]: "fmat_mul_vec",
  [Op.MatrixTimesMatrix]: "fmat_mul",
  [Op.OuterProduct]: "fouter_product",
  [Op.Dot]: "fdot",
  [Op.Any]: "bany",
  [Op.All]: "ball",
};

/** GLSL.std.450. `Modf` and `Frexp` are two instructions each, and the interpolation functions are intrinsics. */
export const GLSL_OPS: ByOpcode<AluOp> = {
  [Glsl.Round]: "fround",
  [Glsl.RoundEven]: "fround_even",
  [Glsl.Trunc]: "ftrunc",
  [Glsl.FAbs]: "fabs",
  [Glsl.SAbs]: "iabs",
  [Glsl.FSign]: "fsign",
  [Glsl.SSign]: "isign",
  [Glsl.Floor]: "ffloor",
  [Glsl.Ceil]: "fceil",
  [Glsl.Fract]: "ffract",
  [Glsl.Radians]: "fradians",
  [Glsl.Degrees]: "fdegrees",
  [Glsl.Sin]: "fsin",
  [Glsl.Cos]: "fcos",
  [Glsl.Tan]: "ftan",
  [Glsl.Asin]: "fasin",
  [Glsl.Acos]: "facos",
  [Glsl.Atan]: "fatan",
  [Glsl.Sinh]: "fsinh",
  [Glsl.Cosh]: "fcosh",
  [Glsl.Tanh]: "ftanh",
  [Glsl.Asinh]: "fasinh",
  [Glsl.Acosh]: "facosh",
  [Glsl.Atanh]: "fatanh",
  [Glsl.Atan2]: "fatan2",
  [Glsl.Pow]: "fpow",
  [Glsl.Exp]: "fexp",
  [Glsl.Log]: "flog",
  [Glsl.Exp2]: "fexp2",
  [Glsl.Log2]: "flog2",
  [Glsl.Sqrt]: "fsqrt",
  [Glsl.InverseSqrt]: "frsq",
  [Glsl.FMin]: "fmin",
  [Glsl.UMin]: "umin",
  [Glsl.SMin]: "imin",
  [Glsl.FMax]: "fmax",
  [Glsl.UMax]: "umax",
  [Glsl.SMax]: "imax",
  [Glsl.FClamp]: "fclamp",
  [Glsl.UClamp]: "uclamp",
  [Glsl.SClamp]: "iclamp",
  [Glsl.FMix]: "flrp",
  [Glsl.Step]: "fstep",
  [Glsl.SmoothStep]: "fsmoothstep",
  [Glsl.Fma]: "ffma",
  [Glsl.Ldexp]: "ldexp",
  [Glsl.PackSnorm4x8]: "pack_snorm_4x8",
  [Glsl.PackUnorm4x8]: "pack_unorm_4x8",
  [Glsl.PackSnorm2x16]: "pack_snorm_2x16",
  [Glsl.PackUnorm2x16]: "pack_unorm_2x16",
  [Glsl.PackHalf2x16]: "pack_half_2x16",
  [Glsl.PackDouble2x32]: "pack_64_2x32",
  [Glsl.UnpackSnorm2x16]: "unpack_snorm_2x16",
  [Glsl.UnpackUnorm2x16]: "unpack_unorm_2x16",
  [Glsl.UnpackHalf2x16]: "unpack_half_2x16",
  [Glsl.UnpackSnorm4x8]: "unpack_snorm_4x8",
  [Glsl.UnpackUnorm4x8]: "unpack_unorm_4x8",
  [Glsl.UnpackDouble2x32]: "unpack_64_2x32",
  [Glsl.Cross]: "fcross",
  [Glsl.FindILsb]: "find_lsb",
  [Glsl.FindSMsb]: "ifind_msb",
  [Glsl.FindUMsb]: "ufind_msb",
  [Glsl.NMin]: "nmin",
  [Glsl.NMax]: "nmax",
  [Glsl.NClamp]: "nclamp",
};

/** Families whose shape is the length of the first source: its components, or its columns. */
export const GLSL_FAMILIES: ByOpcode<string> = {
  [Glsl.Determinant]: "fdeterminant",
  [Glsl.MatrixInverse]: "finverse",
  [Glsl.Length]: "flength",
  [Glsl.Distance]: "fdistance",
  [Glsl.Normalize]: "fnormalize",
  [Glsl.FaceForward]: "ffaceforward",
  [Glsl.Reflect]: "freflect",
  [Glsl.Refract]: "frefract",
};
