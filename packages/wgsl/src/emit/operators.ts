// The ALU opcodes that WGSL has an operator or a function for.
import type { AluOp } from "@nir/core";

/** By opcode, or by family. */
const OPERATORS = `fadd:+ iadd:+ fsub:- isub:- fmul:* imul:* amul:* fdiv:/ idiv:/ udiv:/ frem:% irem:% umod:% iand:&
ior:| ixor:^ ishl:<< ishr:>> ushr:>> flt:< ilt:< ult:< fge:>= ige:>= uge:>= feq:== ieq:== fneu:!= ine:!= fmat_mul:*
fmat_mul_vec:* fvec_mul_mat:* fmat_scale:* fneg:- ineg:- inot:~`;

/** By opcode, or by family. What follows a dot is the member of the result to take. */
const FUNCTIONS = `fabs:abs iabs:abs fsign:sign isign:sign fsat:saturate ffma:fma fmin:min imin:min
umin:min fmax:max imax:max umax:max fclamp:clamp iclamp:clamp uclamp:clamp flrp:mix fstep:step fsmoothstep:smoothstep
ffloor:floor fceil:ceil ftrunc:trunc fround_even:round fround:round ffract:fract modf_fract:modf.fract
modf_whole:modf.whole frexp_sig:frexp.fract frexp_exp:frexp.exp ldexp:ldexp fsqrt:sqrt
frsq:inverseSqrt fexp2:exp2 fexp:exp flog2:log2 flog:log fpow:pow fradians:radians fdegrees:degrees fsin:sin fcos:cos
ftan:tan fasin:asin facos:acos fatan:atan fatan2:atan2 fsinh:sinh fcosh:cosh ftanh:tanh fasinh:asinh facosh:acosh
fatanh:atanh bit_count:countOneBits bitfield_reverse:reverseBits find_lsb:firstTrailingBit ufind_msb:firstLeadingBit
ifind_msb:firstLeadingBit uclz:countLeadingZeros bitfield_insert:insertBits ubitfield_extract:extractBits
ibitfield_extract:extractBits fdot:dot fcross:cross flength:length fdistance:distance fnormalize:normalize
ffaceforward:faceForward freflect:reflect frefract:refract ball:all bany:any ftranspose:transpose
fdeterminant:determinant pack_half_2x16:pack2x16float unpack_half_2x16:unpack2x16float pack_unorm_4x8:pack4x8unorm
pack_snorm_4x8:pack4x8snorm pack_unorm_2x16:pack2x16unorm pack_snorm_2x16:pack2x16snorm unpack_unorm_4x8:unpack4x8unorm
unpack_snorm_4x8:unpack4x8snorm unpack_unorm_2x16:unpack2x16unorm unpack_snorm_2x16:unpack2x16snorm`;

let spellings: Map<string, string> | undefined;

/** The operator or the function that stands for what `tableKey` gives, if one does. */
export function spellingOf(key: string): string | undefined {
  spellings ??= new Map(`${OPERATORS} ${FUNCTIONS}`.split(/\s/).map((entry) => entry.split(":") as [string, string]));
  return spellings.get(key);
}

export function functionNames(): string[] {
  return FUNCTIONS.match(/(?<=:)\w+/g)!;
}

/** The opcodes whose last two sources are the offset and the count of a bit field, which WGSL takes as scalars. */
export const BIT_FIELDS: readonly AluOp[] = ["bitfield_insert", "ibitfield_extract", "ubitfield_extract"];
