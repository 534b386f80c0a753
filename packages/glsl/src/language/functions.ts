// The built-in functions: each with where it exists, its signatures (see `Row`) and, if it can be constant, its value.
import {
  clamp,
  cofactor,
  determinant,
  dot,
  greater,
  lesser,
  multiply,
  operate,
  reinterpret,
  roundEven,
  times,
} from "./arithmetic.js";
import {
  BUFFERS,
  COMPUTE,
  EXPLICIT_TYPES,
  GPU_SHADER_5,
  IMAGES,
  LACKING,
  LEGACY,
  MEMORY_SCOPES,
  MODERN,
  type Needs,
  SUBGROUP,
  VULKAN,
} from "./dialect.js";
import { type Builtin, expandRows, type Fold, type OpaqueSignatures, type Row } from "./signatures.js";
import { imageAccess, query, sampling } from "./textures.js";
import { type Type, typeNamed, UINT } from "./types.js";

const FLOATS = "float float16_t";
const REALS = `${FLOATS} double`;
const SIGNED = "int int8_t int16_t int64_t";
const INTEGERS = `${SIGNED} uint uint8_t uint16_t uint64_t`;
const NUMBERS = `${REALS} ${INTEGERS}`;
const ALL = `${NUMBERS} bool`;
const BIT_FUNCTIONS = "es310 400 ARB_gpu_shader5";
const PACKING = "ARB_shading_language_packing";
const INT64 = `${EXPLICIT_TYPES}_int64 ARB_gpu_shader_int64`;

/** Works on each component; a scalar argument goes with all of them. */
function each(compute: (...components: number[]) => number | boolean): Fold {
  return (args, result) =>
    times(result.components, (i) => {
      const value = compute(...args.map((arg) => arg[i] ?? arg[0]));
      return typeof value === "boolean" ? Number(value) : value;
    });
}

const length = (v: number[]): number => Math.sqrt(dot(v, v));
const sameBits: Fold = ([x], result, first) => reinterpret(x, first, result);
const binaryDigits = (x: number): string => (x >>> 0).toString(2).padStart(32, "0");
const fieldMask = (bits: number): number => (bits < 32 ? (1 << bits) - 1 : -1);

type Declare = (names: string, scalars: string, signatures: string | OpaqueSignatures, fold?: Fold) => void;
/** Gives the function that declares rows with these needs. */
type Where = (needs: Needs) => Declare;

function declareMathematics(where: Where): void {
  const [always, modern] = [where(""), where(MODERN)];
  for (const name of ["sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "log2"] as const)
    always(name, FLOATS, "T(T)", each(Math[name]));
  for (const name of ["sinh", "cosh", "tanh", "asinh", "acosh", "atanh"] as const)
    modern(name, FLOATS, "T(T)", each(Math[name]));
  for (const name of ["sqrt", "floor", "ceil"] as const) always(name, REALS, "T(T)", each(Math[name]));
  const ofFloats: Record<string, (x: number) => number> = {
    radians: (x) => (x * Math.PI) / 180,
    degrees: (x) => (x * 180) / Math.PI,
    exp2: (x) => 2 ** x,
  };
  for (const name in ofFloats) always(name, FLOATS, "T(T)", each(ofFloats[name]));
  always("atan", FLOATS, "T(T,T)", each(Math.atan2));
  always("pow", FLOATS, "T(T,T)", each(Math.pow));
  const ofReals: Record<string, [string, (...components: number[]) => number | boolean]> = {
    inversesqrt: ["T(T)", (x) => 1 / Math.sqrt(x)],
    fract: ["T(T)", (x) => x - Math.floor(x)],
    mod: ["T(T,T) V(V,S)", (x, y) => x - y * Math.floor(x / y)],
    mix: ["T(T,T,T) V(V,V,S)", (x, y, a) => x * (1 - a) + y * a],
    step: ["T(T,T) V(S,V)", (edge, x) => !(x < edge)],
    smoothstep: [
      "T(T,T,T) V(S,S,V)",
      (low, high, x) => {
        const t = clamp((x - low) / (high - low), 0, 1);
        return t * t * (3 - 2 * t);
      },
    ],
  };
  for (const name in ofReals) always(name, REALS, ofReals[name][0], each(ofReals[name][1]));
  const ofNumbers: Record<string, [string, string, (...components: number[]) => number]> = {
    abs: [SIGNED, "T(T)", (x) => (x < 0 || Object.is(x, -0) ? -x : x)],
    sign: [SIGNED, "T(T)", (x) => Number(x > 0) - Number(x < 0)],
    min: [INTEGERS, "T(T,T) V(V,S)", lesser],
    max: [INTEGERS, "T(T,T) V(V,S)", greater],
    clamp: [INTEGERS, "T(T,T,T) V(V,S,S)", clamp],
  };
  for (const [name, [integers, signatures, compute]] of Object.entries(ofNumbers)) {
    always(name, REALS, signatures, each(compute));
    modern(name, integers, signatures, each(compute));
  }
  const choose = each((x, y, takesY) => (takesY ? y : x));
  modern("mix", REALS, "T(T,T,B)", choose);
  where("es310 450")("mix", `${INTEGERS} bool`, "T(T,T,B)", choose);
  where("ARB_gpu_shader_int64")("mix", "int64_t uint64_t", "T(T,T,B)", choose);
  modern("trunc", REALS, "T(T)", each(Math.trunc));
  // A half may go either way. In a constant, browsers take it to the even number, and glslang takes it up.
  where("es300-300")("round", REALS, "T(T)", each(roundEven));
  modern("round", REALS, "T(T)", each(Math.round));
  modern("roundEven", REALS, "T(T)", each(roundEven));
  modern("modf", REALS, "T(T,out:T)");
  modern("isnan", REALS, "B(T)", each(Number.isNaN));
  const isInfinite = each((x) => Math.abs(x) === Infinity);
  modern("isinf", REALS, "B(T)", isInfinite);
  const fused = each((a, b, c) => a * b + c);
  where(GPU_SHADER_5)("fma", REALS, "T(T,T,T)", fused);
  where(BIT_FUNCTIONS)("frexp", REALS, "T(T,out:I)");
  const scaled = each((x, exponent) => x * 2 ** exponent);
  where(BIT_FUNCTIONS)("ldexp", REALS, "T(T,I)", scaled);

  const comparisons = { lessThan: "<", lessThanEqual: "<=", greaterThan: ">", greaterThanEqual: ">=" };
  for (const [name, op] of Object.entries({ ...comparisons, equal: "==", notEqual: "!=" })) {
    const compare = each((a, b) => Number(operate(op, a, b)));
    always(name, name in comparisons ? NUMBERS : ALL, "B(V,V)", compare);
  }
  always("any", "bool", "S(V)", ([v]) => [Math.max(...v)]);
  always("all", "bool", "S(V)", ([v]) => [Math.min(...v)]);
  always("not", "bool", "V(V)", ([v]) => v.map((x) => 1 - x));
}

function declareGeometry(where: Where): void {
  const [always, modern] = [where(""), where(MODERN)];
  always("length", REALS, "S(T)", ([v]) => [length(v)]);
  always("distance", REALS, "S(T,T)", ([a, b]) => [length(a.map((x, i) => x - b[i]))]);
  always("dot", REALS, "S(T,T)", ([a, b]) => [dot(a, b)]);
  always("cross", REALS, "T3(T3,T3)", ([a, b]) =>
    times(3, (i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]),
  );
  always("normalize", REALS, "T(T)", ([v]) => v.map((x) => x / length(v)));
  always("faceforward", REALS, "T(T,T,T)", ([n, v, reference]) => n.map((x) => (dot(reference, v) < 0 ? x : -x)));
  always("reflect", REALS, "T(T,T)", ([v, n]) => v.map((x, i) => x - 2 * dot(n, v) * n[i]));
  always("refract", REALS, "T(T,T,S)", ([v, n, [eta]]) => {
    const k = 1 - eta * eta * (1 - dot(n, v) ** 2);
    return v.map((x, i) => (k < 0 ? 0 : eta * x - (eta * dot(n, v) + Math.sqrt(k)) * n[i]));
  });
  always("matrixCompMult", REALS, "M(M,M)", ([a, b]) => a.map((x, i) => x * b[i]));
  modern("outerProduct", REALS, "M(C,R)", ([column, row]) => multiply(column, row, 1));
  modern("transpose", REALS, "N(M)", ([m], { length: rows }, { length: columns }) =>
    m.map((_, i) => m[(i % columns) * rows + Math.floor(i / columns)]),
  );
  modern("determinant", REALS, "S(Q)", ([m]) => [determinant(m)]);
  modern("inverse", REALS, "Q(Q)", ([m], { length: size }) =>
    m.map((_, i) => cofactor(m, i % size, Math.floor(i / size)) / determinant(m)),
  );
}

function declareBits(where: Where): void {
  const bits = where(BIT_FUNCTIONS);
  const ofWords: Record<string, [string, (...components: number[]) => number]> = {
    bitfieldInsert: [
      "T(T,T,int,int)",
      (x, insert, offset, count) => (x & ~(fieldMask(count) << offset)) | ((insert & fieldMask(count)) << offset),
    ],
    bitfieldReverse: ["T(T)", (x) => Number.parseInt([...binaryDigits(x)].reverse().join(""), 2)],
    bitCount: ["I(T)", (x) => binaryDigits(x).replaceAll("0", "").length],
    findLSB: ["I(T)", (x) => 31 - Math.clz32(x & -x)],
    findMSB: ["I(T)", (x) => 31 - Math.clz32(x < 0 ? ~x : x)],
  };
  for (const name in ofWords) bits(name, "int uint", ofWords[name][0], each(ofWords[name][1]));
  bits("bitfieldExtract", "int uint", "T(T,int,int)", ([v, [offset], [count]], { base }) =>
    v.map((x) => {
      const top = x << (32 - offset - count);
      return count && (base === "int" ? top >> (32 - count) : top >>> (32 - count));
    }),
  );
  bits("uaddCarry usubBorrow", "uint", "T(T,T,out:T)");
  bits("umulExtended", "uint", "void(T,T,out:T,out:T)");
  bits("imulExtended", "int", "void(T,T,out:T,out:T)");

  for (const [needs, float, prefix, size] of [
    [MODERN, "float", "", ""],
    [INT64, "double", "64", "64"],
    [`${EXPLICIT_TYPES}_int16`, "float16_t", "16", "16"],
  ]) {
    const noun = float.replace("_t", "");
    for (const integer of ["Int", "Uint"]) {
      const vector = `${integer[0].toLowerCase()}${prefix}vec#`;
      const from = `${integer.toLowerCase()}${size}BitsTo${noun[0].toUpperCase()}${noun.slice(1)}`;
      where(needs)(`${noun}BitsTo${integer}${size}`, float, `${vector}(T)`, sameBits);
      where(needs)(from, float, `T(${vector})`, sameBits);
    }
  }

  const pair = (needs: Needs, name: string, whole: string, parts: string, pack = sameBits, unpack = pack): void => {
    where(needs)(`pack${name}`, "uint", `${whole}(${parts})`, pack);
    where(needs)(`unpack${name}`, "uint", `${parts}(${whole})`, unpack);
  };
  const normalized = (needs: Needs, name: string, parts: string, field: string, scale: number): void => {
    const low = field[0] === "u" ? 0 : -1;
    const toField = (x: number): number => roundEven(Math.fround(clamp(Math.fround(x), low, 1) * scale));
    const pack: Fold = ([v]) => reinterpret(v.map(toField), typeNamed(field), UINT);
    const unpack: Fold = ([x]) => reinterpret(x, UINT, typeNamed(field)).map((n) => Math.max(Number(n) / scale, low));
    pair(needs, name, "uint", parts, pack, unpack);
  };
  normalized(`es300 400 ${PACKING}`, "Unorm2x16", "vec2", "uint16_t", 65535);
  normalized(`es300 420 ${PACKING}`, "Snorm2x16", "vec2", "int16_t", 32767);
  normalized(`${BIT_FUNCTIONS} ${PACKING}`, "Unorm4x8", "vec4", "uint8_t", 255);
  normalized(`${BIT_FUNCTIONS} ${PACKING}`, "Snorm4x8", "vec4", "int8_t", 127);
  const packHalves: Fold = ([v]) => reinterpret(v.map(Math.fround), typeNamed("float16_t"), UINT);
  const unpackHalves: Fold = ([x]) => reinterpret(x, UINT, typeNamed("float16_t"));
  pair(`es300 420 ${PACKING}`, "Half2x16", "uint", "vec2", packHalves, unpackHalves);
  pair("400 ARB_gpu_shader_fp64", "Double2x32", "double", "uvec2");
  pair(`${EXPLICIT_TYPES}_float16`, "Float2x16", "uint", "f16vec2");
  const sized = where(`${EXPLICIT_TYPES}_int8 ${EXPLICIT_TYPES}_int16 ${EXPLICIT_TYPES}_int32 ${INT64}`);
  for (const [name, base] of [
    ["Int", "int"],
    ["Uint", "uint"],
  ]) {
    pair(INT64, `${name}2x32`, `${base}64_t`, `${base[0]}vec2`);
    pair(`${EXPLICIT_TYPES}_int16`, `${name}2x16`, base, `${base[0]}16vec2`);
    pair(`${EXPLICIT_TYPES}_int16`, `${name}4x16`, `${base}64_t`, `${base[0]}16vec4`);
    for (const part of [8, 16, 32]) {
      for (let whole = 2 * part; whole <= Math.min(4 * part, 64); whole *= 2) {
        sized(`pack${whole}`, `${base}${part}_t`, `${base}${whole}_t(T${whole / part})`, sameBits);
        sized(`unpack${part}`, `${base}${part}_t`, `T${whole / part}(${base}${whole}_t)`, sameBits);
      }
    }
  }
}

function declareTextures(where: Where): void {
  const declare = (needs: Needs, names: string, signatures = sampling): void => where(needs)(names, "int", signatures);
  const explicitLod = "texture2DLod texture2DProjLod textureCubeLod";
  declare(LEGACY, "texture2D texture2DProj textureCube");
  declare(`${LEGACY} vertex`, explicitLod);
  declare("330-410", explicitLod);
  declare("EXT_shader_texture_lod fragment", "texture2DLodEXT texture2DProjLodEXT textureCubeLodEXT");
  declare("EXT_shader_texture_lod", "texture2DGradEXT texture2DProjGradEXT textureCubeGradEXT");
  for (const offset of ["", "Offset"]) {
    for (const level of ["", "Lod", "Grad"]) {
      declare(MODERN, `texture${level}${offset} textureProj${level}${offset}`);
      declare("ARB_sparse_texture2", `sparseTexture${level}${offset}ARB`);
      if (level !== "Lod")
        declare("ARB_sparse_texture_clamp", `texture${level}${offset}ClampARB sparseTexture${level}${offset}ClampARB`);
    }
    declare(MODERN, `texelFetch${offset}`);
    declare(`${BIT_FUNCTIONS} ARB_texture_gather`, `textureGather${offset}`);
    declare("ARB_sparse_texture2", `sparseTexelFetch${offset}ARB sparseTextureGather${offset}ARB`);
  }
  declare(GPU_SHADER_5, "textureGatherOffsets");
  declare("ARB_sparse_texture2", "sparseTextureGatherOffsetsARB");
  declare("ARB_sparse_texture2", "sparseImageLoadARB", imageAccess);
  where("ARB_sparse_texture2 ARB_sparse_texture_clamp")("sparseTexelsResidentARB", "int", "bool(S)");
  declare(MODERN, "textureSize", query);
  declare("400 fragment", "textureQueryLod", query);
  declare("430 ARB_texture_query_levels", "textureQueryLevels", query);
  declare("450 ARB_shader_texture_image_samples", "textureSamples imageSamples", query);
  declare("es310 420 ARB_shader_image_size", "imageSize", query);
  declare(IMAGES, "imageLoad imageStore", imageAccess);
  declare(`${VULKAN} fragment`, "subpassLoad", imageAccess);
}

function declareMemory(where: Where): void {
  const scope = ",constant:int,constant:int,constant:int";
  for (const operation of ["Add", "Min", "Max", "And", "Or", "Xor", "Exchange", "CompSwap", "Load", "Store"]) {
    const name = `atomic${operation}`;
    const onlyScoped = operation === "Load" || operation === "Store";
    const isSwap = operation === "CompSwap";
    const start = `${operation === "Store" ? "void" : "S"}(memory:S${isSwap ? ",S,S" : operation === "Load" ? "" : ",S"}`;
    const floats = /Add|Exchange|Load|Store/.test(operation) ? " float double" : "";
    if (!onlyScoped) {
      where(`${BUFFERS} ARB_compute_shader`)(name, "uint int", `${start})`);
      where("EXT_shader_atomic_int64")(name, "uint64_t int64_t", `${start})`);
      if (floats) where("EXT_shader_atomic_float")(name, "float double", `${start})`);
    }
    const scoped = `${start}${scope}${isSwap ? ",constant:int,constant:int" : ""})`;
    where(MEMORY_SCOPES)(name, `uint int uint64_t int64_t${floats}`, scoped);
    const needs = onlyScoped ? MEMORY_SCOPES : "es320 420 ARB_shader_image_load_store OES_shader_image_atomic";
    where(needs)(`imageAtomic${operation}`, "int", imageAccess);
  }
  where(`${COMPUTE} compute`)("barrier memoryBarrierShared groupMemoryBarrier", "int", "void()");
  where(IMAGES)("memoryBarrier memoryBarrierBuffer memoryBarrierImage", "int", "void()");
  where(MEMORY_SCOPES)("memoryBarrier", "int", `void(${scope})`);
  where(MEMORY_SCOPES)("controlBarrier", "int", `void(constant:int${scope})`);
}

function declareSubgroups(where: Where): void {
  const declare = (extension: string, names: string, scalars: string, signatures: string): void =>
    where(SUBGROUP + extension)(names.replace(/\w+/g, "subgroup$&"), scalars, signatures);
  declare("basic", "Barrier MemoryBarrier MemoryBarrierBuffer MemoryBarrierImage", "int", "void()");
  declare("basic compute", "MemoryBarrierShared", "int", "void()");
  declare("basic", "Elect", "bool", "S()");
  declare("vote", "All Any", "bool", "S(S)");
  declare("vote", "AllEqual", ALL, "bool(T)");
  declare("ballot", "Broadcast", ALL, "T(T,uint)");
  declare("ballot", "BroadcastFirst", ALL, "T(T)");
  declare("ballot", "Ballot", "bool", "uvec4(S)");
  declare("ballot", "InverseBallot", "bool", "S(uvec4)");
  declare("ballot", "BallotBitExtract", "bool", "S(uvec4,uint)");
  declare("ballot", "BallotBitCount BallotInclusiveBitCount BallotExclusiveBitCount", "uint", "S(T4)");
  declare("ballot", "BallotFindLSB BallotFindMSB", "uint", "S(T4)");
  declare("shuffle", "Shuffle ShuffleXor", ALL, "T(T,uint)");
  declare("shuffle_relative", "ShuffleUp ShuffleDown", ALL, "T(T,uint)");
  declare("rotate", "Rotate", ALL, "T(T,uint)");
  declare("rotate", "ClusteredRotate", ALL, "T(T,uint,constant:uint)");
  declare("quad", "QuadBroadcast", ALL, "T(T,uint)");
  declare("quad", "QuadSwapHorizontal QuadSwapVertical QuadSwapDiagonal", ALL, "T(T)");
  ["Add", "Mul", "Min", "Max", "And", "Or", "Xor"].forEach((operation, index) => {
    const scalars = index < 4 ? NUMBERS : `${INTEGERS} bool`;
    declare("arithmetic", `${operation} Inclusive${operation} Exclusive${operation}`, scalars, "T(T)");
    declare("clustered", `Clustered${operation}`, scalars, "T(T,constant:uint)");
  });
}

function declareFragments(where: Where): void {
  where(`${MODERN} OES_standard_derivatives fragment`)("dFdx dFdy fwidth", FLOATS, "T(T)");
  const controlled = where("450 ARB_derivative_control fragment");
  controlled("dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse", FLOATS, "T(T)");
  const interpolating = where("es320 400 ARB_gpu_shader5 OES_shader_multisample_interpolation fragment");
  interpolating("interpolateAtCentroid", "float", "T(interpolant:T)");
  interpolating("interpolateAtSample", "float", "T(interpolant:T,int)");
  interpolating("interpolateAtOffset", "float", "T(interpolant:T,vec2)");
  where("EXT_demote_to_helper_invocation fragment")("helperInvocationEXT", "bool", "S()");
  // These two take arguments of any type, which the checker sees to.
  where("EXT_debug_printf")("debugPrintfEXT", "int", "void()");
  where("EXT_nonuniform_qualifier")("nonuniformEXT", "int", "void()");
}

/** A call of one of these is refused as unsupported, rather than taken for a mistake or for another overload. */
function declareLacking(declare: Declare): void {
  declare("anyInvocation allInvocations allInvocationsEqual", "bool", "S(S)");
  declare("bitfieldReverse", "int8_t uint8_t int16_t uint16_t", "T(T)");
  declare("bitCount findLSB findMSB", "int64_t uint64_t", "T(T)");
  declare("dFdx dFdy fwidth dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse", "double", "T(T)");
  declare("interpolateAtCentroid", "float16_t double", "T(T)");
  declare("interpolateAtSample", "float16_t double", "T(T,int)");
  declare("interpolateAtOffset", "float16_t double", "T(T,T2) T(T,vec2)");
  declare("frexp", "float16_t", "T(T,out:i16vec#)");
  declare("halfBitsToInt16 halfBitsToUint16", "float16_t", "T(T)");
  declare("int16BitsToHalf uint16BitsToHalf", "int16_t uint16_t", "T(T)");
}

let table: Map<string, Row[]> | undefined;

/** The rows of every built-in function, by name. */
export function functionTable(): ReadonlyMap<string, readonly Row[]> {
  if (table) return table;
  const rows = new Map<string, Row[]>();
  const where: Where = (needs) => (names, scalars, signatures, fold) => {
    const row = { needs, scalars, signatures, fold };
    for (const name of names.split(" ")) rows.set(name, (rows.get(name) ?? []).concat(row));
  };
  declareMathematics(where);
  declareGeometry(where);
  declareBits(where);
  declareTextures(where);
  declareMemory(where);
  declareSubgroups(where);
  declareFragments(where);
  declareLacking(where(LACKING));
  table = rows;
  return table;
}

const expanded = /* @__PURE__ */ new Map<string, readonly Builtin[]>();
const NONE: readonly Builtin[] = [];

/** The overloads of a name in any dialect. Those on textures and images are only the ones for the type `first`. */
export function builtinOverloads(name: string, first: Type | undefined): readonly Builtin[] {
  const opaque = first?.opaque ? first : undefined;
  const key = opaque ? `${name} ${opaque.name}` : name;
  let overloads = expanded.get(key);
  if (overloads) return overloads;
  const rows = functionTable().get(name);
  if (!rows) return NONE;
  overloads = expandRows(name, rows, opaque);
  expanded.set(key, overloads);
  return overloads;
}
