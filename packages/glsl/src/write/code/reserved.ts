import type { NameRules } from "@nir/emit";

/** The keywords and reserved words of GLSL ES up to 3.20 and of ANGLE's extensions, but for the families of types. */
const KEYWORDS = `active asm atomic_uint attribute bool break buffer case cast centroid class coherent common const continue
default discard do double else enum extern external false filter fixed flat float for goto half highp if in inline inout input int
interface invariant layout long lowp mediump namespace noinline noperspective out output partition patch precise precision public
readonly resource restrict return sample shared short sizeof smooth static struct subroutine superp switch template this true typedef
uint uniform union unsigned using varying void volatile while writeonly yuvCscStandardEXT`;

/** A shader may not redefine these, and a variable of such a name would hide one. */
const FUNCTIONS = `main abs acos acosh all any asin asinh atan atanh bitCount bitfieldExtract bitfieldInsert bitfieldReverse ceil clamp
cos cosh cross dFdx dFdy degrees determinant distance dot equal exp exp2 faceforward findLSB findMSB floatBitsToInt floatBitsToUint
floor fma fract frexp fwidth greaterThan greaterThanEqual imulExtended intBitsToFloat interpolateAtCentroid interpolateAtOffset
interpolateAtSample inverse inversesqrt isinf isnan ldexp length lessThan lessThanEqual log log2 matrixCompMult max min mix mod modf
normalize not notEqual outerProduct pow radians reflect refract round roundEven sign sin sinh smoothstep sqrt step tan tanh transpose
trunc uaddCarry uintBitsToFloat umulExtended usubBorrow`;

const TYPE =
  /^([bdfhiu]?vec[2-4]|d?mat[2-4](x[2-4])?|[iu]?(sampler|image)([123]D|Cube|Buffer|External|Video)\w*|[iu]?pixelLocalANGLE)$/;
const FUNCTION = /^((texture(Proj)?(Lod|Grad|Gather|Size)?|texelFetch)(Offset)?|(un)?pack(Half|[SU]norm)(2x16|4x8))$/;

let keywords: Set<string> | undefined;
let functions: Set<string> | undefined;

function isKeyword(name: string): boolean {
  keywords ??= new Set(KEYWORDS.split(/\s/));
  return keywords.has(name);
}

/** For the members of structs, which hide no function. */
export const MEMBER_RULES: NameRules = {
  isReserved: isKeyword,
  isPredeclared: (name) => /^_?(web)?gl(_|$)|^GL(_|$)/.test(name) || TYPE.test(name),
  // Two underscores in a row are reserved.
  separators: /[\W_]+/g,
};

export const NAME_RULES: NameRules = {
  isReserved(name) {
    functions ??= new Set(FUNCTIONS.split(/\s/));
    return isKeyword(name) || functions.has(name) || FUNCTION.test(name);
  },
  isPredeclared: (name) => MEMBER_RULES.isPredeclared(name),
  separators: /[\W_]+/g,
};

/** Whether a name from the source can be written just as it is. */
export function isAllowed(rules: NameRules, name: string): boolean {
  return /^(?!\d|.*__)\w{1,256}$/.test(name) && !rules.isReserved(name) && !rules.isPredeclared(name);
}
