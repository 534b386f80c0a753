import * as evaluate from "../constants/functions.js";
import { type Check, each, type Fold } from "../constants/functions.js";
import { dot, transpose } from "../constants/operators.js";
import {
  anyComponent,
  castScalar,
  halfFromBits,
  halfToBits,
  roundHalfToEven,
  scaleByTwos,
} from "../constants/values.js";
import type { ShaderStage } from "../syntax/tree.js";
import {
  ABSTRACT_FLOAT,
  F16,
  I32,
  IS_ABSTRACT,
  IS_BOOL,
  IS_F32,
  IS_FLOAT,
  IS_I32,
  IS_INTEGER,
  IS_NUMBER,
  IS_U32,
} from "../types/types.js";
import { checkBufferView } from "./buffer-views.js";

/** What a function needs of control flow. A `reduction` is a subgroup operation that gives every lane the same result. */
export type Collective = "derivative" | "barrier" | "subgroup" | "reduction";

/** @internal What is true of all overloads of a built-in function. */
export interface BuiltinFunction {
  /** In the notation of `signatures.ts`, separated by semicolons. */
  readonly signatures: string;
  /** The scalar types that `S` and `T` can be. */
  readonly scalars: number;
  /** Present if a call can be a constant expression. */
  readonly fold: Fold | undefined;
  readonly check: Check | undefined;
  readonly needs: string | undefined;
  readonly stages: readonly ShaderStage[] | undefined;
  readonly collective: Collective | undefined;
  /** What it does to the memory that its first argument points to. */
  readonly access: "read" | "write" | undefined;
}

function listBuiltins(): Map<string, BuiltinFunction> {
  const table = new Map<string, BuiltinFunction>();
  const any = IS_NUMBER | IS_BOOL;
  const add = (names: string, signatures: string, scalars = any, more: Fold | Partial<BuiltinFunction> = {}): void => {
    const { fold, check, needs, stages, collective, access } =
      typeof more === "function" ? ({ fold: more } as Partial<BuiltinFunction>) : more;
    for (const name of names.split(" ")) {
      table.set(name, { signatures, scalars, fold, check, needs, stages, collective, access });
    }
  };
  const unary = "(e: T) -> T";
  const binary = "(e1: T, e2: T) -> T";
  const ternary = "(e1: T, e2: T, e3: T) -> T";

  add("bitcast", "<R>(e: T) -> R", IS_NUMBER & ~IS_ABSTRACT, evaluate.bitcast);
  add("all", "(e: T) -> bool", IS_BOOL, ([e]) => !anyComponent(e, (x) => !x));
  add("any", "(e: T) -> bool", IS_BOOL, ([e]) => anyComponent(e, Boolean));
  add(
    "select",
    "(f: T, t: T, cond: bool) -> T; (f: vecN<S>, t: vecN<S>, cond: vecN<bool>) -> vecN<S>",
    any,
    evaluate.select,
  );
  add("arrayLength", "(p: ptr<AS, array<E>, AM>) -> u32");

  for (const name of "acos acosh asin asinh atan atanh ceil cos cosh exp floor log log2 sin sinh sqrt tan tanh trunc".split(
    " ",
  )) {
    add(name, unary, IS_FLOAT, each(Math[name as "cos"]));
  }
  const floats: Record<string, (x: number) => number> = {
    degrees: (x) => x * (180 / Math.PI),
    exp2: (x) => 2 ** x,
    fract: (x) => x - Math.floor(x),
    inverseSqrt: (x) => 1 / Math.sqrt(x),
    radians: (x) => x * (Math.PI / 180),
    round: roundHalfToEven,
    saturate: (x) => evaluate.clamp(x, 0, 1),
  };
  for (const name in floats) add(name, unary, IS_FLOAT, each(floats[name]));
  add("abs", unary, IS_NUMBER, each(evaluate.abs));
  add("sign", unary, IS_NUMBER & ~IS_U32, each(evaluate.sign));
  add("atan2", "(y: T, x: T) -> T", IS_FLOAT, each(Math.atan2));
  add("clamp", "(e: T, low: T, high: T) -> T", IS_NUMBER, { fold: each(evaluate.clamp), check: evaluate.checkClamp });
  add("max", binary, IS_NUMBER, each(evaluate.max));
  add("min", binary, IS_NUMBER, each(evaluate.min));
  add("pow", binary, IS_FLOAT, each(evaluate.pow));
  add(
    "step",
    "(edge: T, x: T) -> T",
    IS_FLOAT,
    each((edge, x) => (edge <= x ? 1 : 0)),
  );
  add("smoothstep", "(edge0: T, edge1: T, x: T) -> T", IS_FLOAT, {
    fold: evaluate.smoothstep,
    check: evaluate.checkSmoothstep,
  });
  add("fma", ternary, IS_FLOAT, evaluate.fma);
  add("mix", `${ternary}; (e1: vecN<S>, e2: vecN<S>, e3: S) -> vecN<S>`, IS_FLOAT, evaluate.mix);
  add("frexp", "(e: T) -> __frexp_result<T>", IS_FLOAT, evaluate.frexp);
  add("modf", "(e: T) -> __modf_result<T>", IS_FLOAT, evaluate.modf);
  add("ldexp", "(e1: T, e2: I) -> T", IS_FLOAT, {
    fold: each((x, exponent) => scaleByTwos(x, Number(exponent))),
    check: evaluate.checkExponent,
  });
  const toHalf = (x: number): number => castScalar(x, ABSTRACT_FLOAT, F16) as number;
  add("quantizeToF16", unary, IS_F32, each(toHalf));

  add("cross", "(a: vec3<S>, b: vec3<S>) -> vec3<S>", IS_FLOAT, evaluate.cross);
  add("distance", "(e1: T, e2: T) -> S", IS_FLOAT, evaluate.distance);
  add("dot", "(e1: vecN<S>, e2: vecN<S>) -> S", IS_NUMBER, ([a, b], scalar) => dot(a, b, scalar));
  add("faceForward", "(e1: vecN<S>, e2: vecN<S>, e3: vecN<S>) -> vecN<S>", IS_FLOAT, evaluate.faceForward);
  add("length", "(e: T) -> S", IS_FLOAT, evaluate.length);
  add("normalize", "(e: vecN<S>) -> vecN<S>", IS_FLOAT, evaluate.normalize);
  add("reflect", "(e1: vecN<S>, e2: vecN<S>) -> vecN<S>", IS_FLOAT, evaluate.reflect);
  add("refract", "(e1: vecN<S>, e2: vecN<S>, e3: S) -> vecN<S>", IS_FLOAT, evaluate.refract);
  add("determinant", "(e: matCxC<S>) -> S", IS_FLOAT, evaluate.determinant);
  add("transpose", "(e: matCxR<S>) -> matRxC<S>", IS_FLOAT, ([e]) => transpose(e));

  const words = IS_I32 | IS_U32;
  const bits: Record<string, (x: number) => number> = {
    countLeadingZeros: Math.clz32,
    countOneBits: evaluate.countOneBits,
    countTrailingZeros: (x) => (x === 0 ? 32 : evaluate.firstTrailingBit(x)),
    firstLeadingBit: (x) => 31 - Math.clz32(x < 0 ? ~x : x),
    firstTrailingBit: evaluate.firstTrailingBit,
    reverseBits: evaluate.reverseBits,
  };
  for (const name in bits) add(name, unary, words, each(bits[name]));
  add("extractBits", "(e: T, offset: u32, count: u32) -> T", words, {
    fold: (args, scalar, call) =>
      each((x, offset, count) => evaluate.extractBits(x, offset, count, scalar === I32))(args, scalar, call),
    check: evaluate.checkBitField,
  });
  add("insertBits", "(e: T, newbits: T, offset: u32, count: u32) -> T", words, {
    fold: each(evaluate.insertBits),
    check: evaluate.checkBitField,
  });

  for (const [shape, most] of [
    ["4x8", 255],
    ["2x16", 65535],
  ] as const) {
    const packs = `(e: vec${shape[0]}<f32>) -> u32`;
    const unpacks = `(e: u32) -> vec${shape[0]}<f32>`;
    add(`pack${shape}unorm`, packs, any, evaluate.packNormalized(0, most));
    add(`pack${shape}snorm`, packs, any, evaluate.packNormalized(-1, most >> 1));
    add(
      `unpack${shape}unorm`,
      unpacks,
      any,
      evaluate.unpack(false, (x) => x / most),
    );
    add(
      `unpack${shape}snorm`,
      unpacks,
      any,
      evaluate.unpack(true, (x) => Math.max(x / (most >> 1), -1)),
    );
  }
  add("pack2x16float", "(e: vec2<f32>) -> u32", any, evaluate.pack(halfToBits));
  add("unpack2x16float", "(e: u32) -> vec2<f32>", any, evaluate.unpack(false, halfFromBits));
  for (const [letter, type, least] of [
    ["I", "i32", -128],
    ["U", "u32", 0],
  ] as const) {
    const packed = (name: string, signature: string, fold: Fold): void =>
      add(name, signature, any, { fold, needs: "packed_4x8_integer_dot_product" });
    packed(`dot4${letter}8Packed`, `(e1: u32, e2: u32) -> ${type}`, evaluate.dotPacked);
    packed(`pack4x${letter}8`, `(e: vec4<${type}>) -> u32`, evaluate.pack(Number));
    packed(
      `pack4x${letter}8Clamp`,
      `(e: vec4<${type}>) -> u32`,
      evaluate.pack((x) => evaluate.clamp(x, least, least + 255)),
    );
    packed(`unpack4x${letter}8`, `(e: u32) -> vec4<${type}>`, evaluate.unpack(least < 0, Number));
  }

  const derivative = { stages: ["fragment"], collective: "derivative" } as const;
  for (const name of ["dpdx", "dpdy", "fwidth"]) add(`${name} ${name}Coarse ${name}Fine`, unary, IS_F32, derivative);

  const flat = "2d 2d_array";
  const cubes = "cube cube_array";
  const sampled = `1d ${flat} 3d ${cubes}`;
  const depth = "depth_2d depth_2d_array depth_cube depth_cube_array";
  const storage = "storage_1d storage_2d storage_2d_array storage_3d";
  const multisampled = "multisampled_2d depth_multisampled_2d";
  const sample = (textures: string, more: string, sampler = "sampler"): string =>
    `(t: {${textures}}, s: ${sampler}, coords: COORDS<f32>, LAYER${more}, OFFSET) -> TEXEL`;
  const compare = sample(depth, ", depth_ref: f32", "sampler_comparison");
  add("textureSample", sample(`${sampled} ${depth}`, ""), IS_F32, derivative);
  add("textureSampleBias", sample(`${flat} 3d ${cubes}`, ", bias: f32"), IS_F32, derivative);
  add("textureSampleCompare", compare, IS_F32, derivative);
  add("textureSampleCompareLevel", compare, IS_F32);
  add("textureSampleGrad", sample(`${flat} 3d ${cubes}`, ", ddx: COORDS<f32>, ddy: COORDS<f32>"), IS_F32);
  add("textureSampleLevel", `${sample(sampled, ", level: f32")}; ${sample(depth, ", level: int")}`, IS_F32);
  add("textureSampleBaseClampToEdge", "(t: {2d external}, s: sampler, coords: vec2<f32>) -> TEXEL", IS_F32);
  const gather = (signature: string): string => signature.replace("TEXEL", "vec4<S>");
  const gatherColor = gather(sample(`${flat} ${cubes}`, "")).replace("(", "(const component: int in 0..3, ");
  const texels = words | IS_F32;
  add("textureGather", `${gatherColor}; ${gather(sample(depth, ""))}`, texels);
  add("textureGatherCompare", gather(compare), IS_F32);
  const load = (textures: string, more: string): string =>
    `(t: {${textures}}, coords: COORDS<int>, LAYER${more}) -> TEXEL`;
  const loads = [
    load(`1d ${flat} 3d depth_2d depth_2d_array`, ", level: int"),
    load(multisampled, ", sample_index: int"),
    load("external", ""),
    load(storage, "").replace("}", "} read"),
  ];
  add("textureLoad", loads.join("; "), texels);
  add("textureStore", `(t: {${storage}} write, coords: COORDS<int>, LAYER, value: vec4<S>)`, texels);
  const mipmapped = `${sampled} ${depth}`;
  const sizes = `(t: {${mipmapped} ${multisampled} ${storage} external}) -> SIZE; (t: {${mipmapped}}, level: int) -> SIZE`;
  add("textureDimensions", sizes, texels);
  add("textureNumLayers", "(t: {2d_array cube_array depth_2d_array depth_cube_array storage_2d_array}) -> u32", texels);
  add("textureNumLevels", `(t: {${mipmapped}}) -> u32`, texels);
  add("textureNumSamples", `(t: {${multisampled}}) -> u32`, texels);

  const stages = ["fragment", "compute"] as const;
  const atomic = "atomic_ptr: ptr<AS, atomic<S>, read_write>";
  const writes = { stages, access: "write" } as const;
  add("atomicLoad", `(${atomic}) -> S`, words, { stages, access: "read" });
  add("atomicStore", `(${atomic}, v: S)`, words, writes);
  const updates = "atomicAdd atomicSub atomicMax atomicMin atomicAnd atomicOr atomicXor atomicExchange";
  add(updates, `(${atomic}, v: S) -> S`, words, writes);
  add("atomicCompareExchangeWeak", `(${atomic}, cmp: S, v: S) -> __atomic_compare_exchange_result<S>`, words, writes);
  add("atomicStoreMax atomicStoreMin", "(atomic_ptr: ptr<storage, atomic<vec2<u32>>, read_write>, v: vec2<u32>)", any, {
    ...writes,
    needs: "atomic_vec2u_min_max",
  });

  const barrier = { stages: ["compute"], collective: "barrier" } as const;
  add("storageBarrier workgroupBarrier", "()", any, barrier);
  add("textureBarrier", "()", any, { ...barrier, needs: "readonly_and_readwrite_storage_textures" });
  add(
    "workgroupUniformLoad",
    "(uniform p: ptr<workgroup, E>) -> E; (uniform p: ptr<workgroup, atomic<S>>) -> S",
    words,
    {
      ...barrier,
      access: "read",
    },
  );

  const subgroup = { stages, needs: "subgroups", collective: "subgroup" } as const;
  const reduction = { ...subgroup, collective: "reduction" } as const;
  add("subgroupAdd subgroupMul subgroupMax subgroupMin subgroupBroadcastFirst", unary, IS_NUMBER, reduction);
  add("subgroupAnd subgroupOr subgroupXor", unary, IS_INTEGER, reduction);
  add("subgroupAll subgroupAny", "(e: bool) -> bool", any, reduction);
  add("subgroupBallot", "(pred: bool) -> vec4<u32>", any, reduction);
  add("subgroupBroadcast", "(e: T, const id: int in 0..127) -> T", IS_NUMBER, reduction);
  add(
    "subgroupExclusiveAdd subgroupInclusiveAdd subgroupExclusiveMul subgroupInclusiveMul",
    unary,
    IS_NUMBER,
    subgroup,
  );
  add("subgroupElect", "() -> bool", any, subgroup);
  add("subgroupShuffle", "(e: T, id: int in 0..127) -> T", IS_NUMBER, subgroup);
  add("subgroupShuffleUp subgroupShuffleDown", "(e: T, uniform delta: u32 in 0..127) -> T", IS_NUMBER, subgroup);
  add("subgroupShuffleXor", "(e: T, uniform mask: u32 in 0..127) -> T", IS_NUMBER, subgroup);
  add("quadBroadcast", "(e: T, const id: int in 0..3) -> T", IS_NUMBER, subgroup);
  add("quadSwapDiagonal quadSwapX quadSwapY", unary, IS_NUMBER, subgroup);

  const view = { needs: "buffer_view", check: checkBufferView };
  const buffer = "p: ptr<AS, buffer, AM>";
  add("bufferView", `<R>(${buffer}, offset: int) -> ptr<AS, R, AM>`, any, view);
  add("bufferArrayView", `<R>(${buffer}, offset: int, size: int) -> ptr<AS, R, AM>`, any, view);
  add("bufferLength", `(${buffer}) -> u32`, any, { needs: "buffer_view" });
  return table;
}

let table: Map<string, BuiltinFunction> | undefined;

/** @internal */
export function builtinFunctions(): ReadonlyMap<string, BuiltinFunction> {
  table ??= listBuiltins();
  return table;
}
