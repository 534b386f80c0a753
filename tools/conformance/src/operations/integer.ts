import type { Scalar } from "../spirv/types.js";
import { type Columns, calls, EXACT, type Group, glslType, instructions, ROUNDED } from "./group.js";

const SIZES = [8, 16, 32, 64];
const FLOAT_SIZES = SIZES.slice(1);

/** The extremes of a size and their neighbours, small numbers, and patterns that fill it. */
function edges(bits: number): Group["operands"] {
  const top = 1n << BigInt(bits - 1);
  const patterns = [0x123456789abcdef1n, 0x5a5a5a5aa5a5c3c3n, 0x00ff00ff0f0f7f80n];
  const values = [0n, 1n, -1n, 2n, -2n, 3n, 7n, -7n, 100n, top, top - 1n, top + 1n, top >> 1n, ...patterns];
  return { type: { kind: "int", bits }, values: values.map((value) => BigInt.asIntN(bits, value)) };
}

const COMPARISONS = { less: "<", atMost: "<=", greater: ">", atLeast: ">=", equal: "==", unequal: "!=" };
const OPERATORS = { add: "+", sub: "-", mul: "*", and: "&", or: "|", xor: "^" };

function infix(operators: Record<string, string>, prefix: string, a: string, b: string): Record<string, string> {
  return Object.fromEntries(Object.entries(operators).map(([name, symbol]) => [prefix + name, `${a} ${symbol} ${b}`]));
}

function arithmeticGroup(bits: number): Group {
  const [I, U] = (["int", "uint"] as const).map((kind) => glslType({ kind, bits }));
  return {
    name: I,
    stage: "comp",
    tolerance: EXACT,
    operands: edges(bits),
    declarations: instructions(I, `${I}, ${I}`, { SRem: 138 }),
    statements: `${U} ua = ${U}(a), ub = ${U}(b), uc = ${U}(c), unsignedDivisor = max(ub, ${U}(1));
      ${I} divisor = b == ${I}(0) || b == ${I}(-1) ? ${I}(-5) : b;
      uint count = id * 7u % ${bits}u;`,
    columns: [
      [
        I,
        {
          ...infix(OPERATORS, "", "a", "b"),
          neg: "-a",
          not: "~a",
          ...calls("abs sign", "a"),
          ...calls("min max", "a, b"),
        },
      ],
      [I, { div: "a / divisor", mod: "a % divisor", rem: "SRem(a, divisor)", clamp: "clamp(a, min(b, c), max(b, c))" }],
      [I, { left: "a << count", right: "a >> count" }],
      [U, { udiv: "ua / unsignedDivisor", umod: "ua % unsignedDivisor", uright: "ua >> count" }],
      [U, { umin: "min(ua, ub)", umax: "max(ua, ub)", uclamp: "clamp(ua, min(ub, uc), max(ub, uc))" }],
      ["bool", { ...infix(COMPARISONS, "i", "a", "b"), ...infix(COMPARISONS, "u", "ua", "ub") }],
    ],
  };
}

const bitsGroup: Group = {
  name: "bits",
  stage: "comp",
  tolerance: EXACT,
  operands: edges(32),
  statements: `uint ua = uint(a), ub = uint(b), carry, borrow, unsignedHigh, unsignedLow;
    uint sum = uaddCarry(ua, ub, carry), difference = usubBorrow(ua, ub, borrow);
    int high, low, offset = int(id * 5u % 32u), count = int(id * 11u) % (33 - offset);
    umulExtended(ua, ub, unsignedHigh, unsignedLow);
    imulExtended(a, b, high, low);
    ivec4 v = ivec4(a, b, c, d), v4 = v;
    ivec3 v3 = v.xyz;
    ivec2 v2 = v.xy;
    bvec4 odd = notEqual(v & 1, ivec4(0));
    v2 = VectorInsertDynamic(v2, 9, id % 2u), v3 = VectorInsertDynamic(v3, 9, id % 3u), v4 = VectorInsertDynamic(v4, 9, id % 4u);`,
  declarations: [2, 3, 4]
    .map((n) => instructions(`ivec${n}`, `ivec${n}, int, uint`, { VectorInsertDynamic: 78 }))
    .join("\n"),
  columns: [
    [
      "int",
      {
        ...calls("bitCount bitfieldReverse findLSB findMSB", "a"),
        unsignedMSB: "findMSB(ua)",
        high: "high",
        low: "low",
      },
    ],
    ["int", { extract: "bitfieldExtract(a, offset, count)", insert: "bitfieldInsert(a, b, offset, count)" }],
    [
      "uint",
      { unsignedExtract: "bitfieldExtract(ua, offset, count)", sum: "sum", carry: "carry", difference: "difference" },
    ],
    ["uint", { borrow: "borrow", unsignedHigh: "unsignedHigh", unsignedLow: "unsignedLow" }],
    ["int", { pick2: "(v.xy + 1)[id % 2u]", pick3: "(v.xyz + 1)[id % 3u]", pick4: "(v + 1)[id % 4u]" }],
    ["ivec4", { put2: "v2.xyxy", put3: "v3.xyzx", put4: "v4", select: "mix(v, v.wzyx, odd)" }],
    [
      "bool",
      {
        all2: "all(odd.xy)",
        all3: "all(odd.xyz)",
        all4: "all(odd)",
        any2: "any(odd.xy)",
        any3: "any(odd.xyz)",
        any4: "any(odd)",
      },
    ],
    ["bool", { ...infix({ and: "&&", or: "||", same: "==", differ: "!=" }, "", "odd.x", "odd.y"), not: "!odd.x" }],
  ],
};

/** Every conversion from one type to the others. Floats come from small numbers, which all types can hold. */
function conversionGroup(source: Scalar): Group {
  const name = glslType(source);
  const float = source.kind === "float";
  const each = (kind: Scalar["kind"], sizes: readonly number[], inputs: Record<string, string>): Columns[] =>
    sizes.map((bits) => {
      const T = glslType({ kind, bits });
      return [
        T,
        Object.fromEntries(Object.entries(inputs).map(([from, input]) => [`${from}To${T}`, `${T}(${input})`])),
      ];
    });
  const unsigned = `${glslType({ ...source, kind: "uint" })}(a)`;
  const columns = float
    ? [
        ...each("int", SIZES, { float: "a" }),
        ...each("uint", SIZES, { float: "abs(a)" }),
        ...each("float", FLOAT_SIZES, { float: "a" }),
      ]
    : [
        ...each("int", SIZES, { int: "a" }),
        ...each("uint", SIZES, { uint: unsigned }),
        ...each("float", FLOAT_SIZES.slice(1), { int: "a", uint: unsigned }),
        ...each("float", [16], {
          int: `a % ${name}(100)`,
          uint: `${unsigned} % ${glslType({ ...source, kind: "uint" })}(200)`,
        }),
      ];
  const values = [0, -0, 0.5, -0.5, 1, -1, 1.5, 2.5, -2.5, 0.999, -0.999, 127, -127.5, 100.25, 3.3, -64];
  return {
    name: `from-${name}`,
    stage: "comp",
    tolerance: ROUNDED,
    operands: float ? { type: source, values } : edges(source.bits),
    columns,
  };
}

const bitcastGroup: Group = {
  name: "bitcasts",
  stage: "comp",
  tolerance: EXACT,
  operands: edges(64),
  columns: [
    ["int16_t", { bytesTo16: "pack16(i8vec2(a, b))" }],
    ["int", { bytesTo32: "pack32(i8vec4(a, b, c, d))", halvesTo32: "pack32(i16vec2(a, b))" }],
    ["int64_t", { halvesTo64: "pack64(i16vec4(a, b, c, d))", wordsTo64: "pack64(ivec2(a, b))" }],
    ["i8vec2", { bytesOf16: "unpack8(int16_t(a))" }],
    ["i8vec4", { bytesOf32: "unpack8(int(a))" }],
    ["i16vec2", { halvesOf32: "unpack16(int(a))" }],
    ["i16vec4", { halvesOf64: "unpack16(a)" }],
    ["ivec2", { wordsOf64: "unpack32(a)" }],
    ["uvec2", { double: "unpackDouble2x32(-packDouble2x32(uvec2(a, 0x40000000u + id)))" }],
  ],
};

const packGroup: Group = {
  name: "packing",
  stage: "comp",
  tolerance: ROUNDED,
  operands: {
    type: { kind: "float", bits: 32 },
    values: [0, 1, -1, 2, -2, 0.25, -0.25, 0.75, 0.125, -0.875, 0.375, 0.0625, 0.9375, -0.625, 9, -9],
  },
  statements: "uint word = id * 0x01234567u + 0x80008080u * (id & 1u);",
  columns: [
    [
      "uint",
      {
        ...calls("packHalf2x16 packUnorm2x16 packSnorm2x16", "vec2(a, b)"),
        ...calls("packUnorm4x8 packSnorm4x8", "vec4(a, b, c, d)"),
      },
    ],
    [
      "vec2",
      {
        ...calls("unpackUnorm2x16 unpackSnorm2x16", "word"),
        unpackHalf2x16: "unpackHalf2x16(word & 0xbfffbfffu | 0x04000400u)",
      },
    ],
    ["vec4", calls("unpackUnorm4x8 unpackSnorm4x8", "word")],
  ],
};

const dotGroup: Group = {
  name: "integer-dot",
  stage: "comp",
  tolerance: EXACT,
  operands: edges(32),
  declarations: "#extension GL_EXT_integer_dot_product : require",
  statements: "uint ua = uint(a), ub = uint(b), uc = uint(c);",
  columns: [
    [
      "int",
      {
        signed: "dotPacked4x8EXT(a, b)",
        mixed: "dotPacked4x8EXT(a, ub)",
        vector: "dotEXT(ivec3(a, b, c), ivec3(b, c, d))",
      },
    ],
    ["int", { signedSat: "dotPacked4x8AccSatEXT(a, b, c)", mixedSat: "dotPacked4x8AccSatEXT(a, ub, c)" }],
    ["int", { vectorSat: "dotAccSatEXT(ivec2(a, b) >> 20, ivec2(b, a) >> 20, c)" }],
    ["uint", { unsignedVectorSat: "dotAccSatEXT(uvec2(ua, ub) >> 20, uvec2(ub, ua) >> 20, uc)" }],
    ["uint", { unsigned: "dotPacked4x8EXT(ua, ub)", unsignedSat: "dotPacked4x8AccSatEXT(ua, ub, uc)" }],
  ],
};

export function integerGroups(): Group[] {
  const sources = [
    ...SIZES.map((bits): Scalar => ({ kind: "int", bits })),
    ...FLOAT_SIZES.map((bits): Scalar => ({ kind: "float", bits })),
  ];
  return [...SIZES.map(arithmeticGroup), bitsGroup, ...sources.map(conversionGroup), bitcastGroup, packGroup, dotGroup];
}
