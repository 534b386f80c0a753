// The ALU opcodes that GLSL ES 3.00 has an operator or a function for, each by its opcode or its family.

/** Signed `%` is not among them, since it is undefined for a negative operand. */
const OPERATORS = `fadd:+ iadd:+ fsub:- isub:- fmul:* imul:* amul:* fdiv:/ idiv:/ udiv:/ umod:% iand:& ior:| ixor:^ ishl:<< ishr:>>
ushr:>> flt:< ilt:< ult:< fge:>= ige:>= uge:>= feq:== ieq:== fneu:!= ine:!= fmat_mul:* fmat_mul_vec:* fvec_mul_mat:* fmat_scale:*
fneg:- ineg:- inot:~`;

/** Their names are the opcode's without its first letter. */
const NAMESAKES = `fabs iabs fsign isign fmin imin umin fmax imax umax fclamp iclamp uclamp fstep fsmoothstep ffloor fceil ftrunc fround
ffract fmod fsqrt fexp2 fexp flog2 flog fpow fradians fdegrees fsin fcos ftan fasin facos fatan fsinh fcosh ftanh fasinh facosh fatanh fdot
fcross flength fdistance fnormalize ffaceforward freflect frefract ball bany ftranspose fdeterminant finverse`;

const FUNCTIONS = `flrp:mix fround_even:roundEven modf_whole:trunc frsq:inversesqrt fatan2:atan fouter_product:outerProduct
pack_half_2x16:packHalf2x16 pack_unorm_2x16:packUnorm2x16 pack_snorm_2x16:packSnorm2x16 unpack_half_2x16:unpackHalf2x16
unpack_unorm_2x16:unpackUnorm2x16 unpack_snorm_2x16:unpackSnorm2x16`;

let spellings: Map<string, string> | undefined;

/** The operator or the function that stands for what `tableKey` gives, if one does. */
export function spellingOf(key: string): string | undefined {
  spellings ??= new Map(
    `${OPERATORS} ${NAMESAKES} ${FUNCTIONS}`.split(/\s/).map((entry) => {
      const [op, spelling = op.slice(1)] = entry.split(":");
      return [op, spelling];
    }),
  );
  return spellings.get(key);
}

/** For each function that takes some arguments as scalars beside a vector, their positions. All of those must then be scalars. */
export const SCALAR_ARGUMENTS: Readonly<Record<string, readonly number[] | undefined>> = {
  min: [1],
  max: [1],
  mod: [1],
  clamp: [1, 2],
  mix: [2],
  step: [0],
  smoothstep: [0, 1],
};

/** What compares each component, where the operator would compare whole vectors or is not allowed. */
export const COMPARISONS: Readonly<Record<string, string | undefined>> = {
  "<": "lessThan",
  ">=": "greaterThanEqual",
  "==": "equal",
  "!=": "notEqual",
};
