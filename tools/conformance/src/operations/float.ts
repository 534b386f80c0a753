import type { Scalar } from "../spirv/types.js";
import { APPROXIMATE, type Columns, calls, EXACT, type Group, glslType, instructions, ROUNDED } from "./group.js";

const FINITE = [0, -0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 3.75, 0.1, -7.3, 12.5, 0.007, 2, -3];
const SPECIAL = [NaN, Infinity, -Infinity, ...FINITE.slice(0, 13)];
const COMPARISONS =
  "FOrdEqual FUnordEqual FOrdNotEqual FUnordNotEqual FOrdLessThan FUnordLessThan FOrdGreaterThan FUnordGreaterThan FOrdLessThanEqual FUnordLessThanEqual FOrdGreaterThanEqual FUnordGreaterThanEqual";
const FIRST_COMPARISON = 180;
const GLSL_SET = 'set = "GLSL.std.450", ';
const WIDTHS = [2, 3, 4];

function exactGroup(type: Scalar): Group {
  const T = glslType(type);
  const single = type.bits === 32;
  // On some processors lavapipe rounds the double 1.5 to 1, so core's tests hold the value of that tie instead.
  const rounded = type.bits === 64 ? "a == 1.5lf ? 1.75lf : a" : "a";
  return {
    name: `${T}-exact`,
    stage: "comp",
    tolerance: EXACT,
    operands: { type, values: FINITE },
    declarations: instructions("float", "float", { QuantizeToF16: 116 }),
    statements: `${T} whole; int exponent; ${T} fraction = modf(a, whole), significand = frexp(a, exponent);`,
    columns: [
      [
        T,
        {
          add: "a + b",
          sub: "a - b",
          mul: "a * b",
          neg: "-a",
          select: "mix(a, b, c < d)",
          clamp: "clamp(a, min(b, c), max(b, c))",
        },
      ],
      [T, { ...calls("abs sign floor ceil trunc fract", "a"), ...calls("min max step", "a, b") }],
      [
        T,
        {
          roundEven: `roundEven(${rounded})`,
          round: `round(a + ${T}(0.125))`,
          ldexp: "ldexp(a, int(id & 7u) - 3)",
          whole: "whole",
          fraction: "fraction",
          significand: "significand",
        },
      ],
      ["int", { exponent: "exponent" }],
      [
        "float",
        single
          ? { quantize: "QuantizeToF16(floor(a * 64.0) / 64.0 + b / 1048576.0 * float(abs(a) > 1.0 && b > 0.0))" }
          : {},
      ],
    ],
  };
}

function specialGroup(type: Scalar): Group {
  const T = glslType(type);
  const opcodes = Object.fromEntries(COMPARISONS.split(" ").map((name, index) => [name, FIRST_COMPARISON + index]));
  return {
    name: `${T}-nan`,
    stage: "comp",
    tolerance: EXACT,
    operands: { type, values: SPECIAL },
    declarations: [
      `spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [4466], 4461, ${type.bits});`,
      instructions("bool", `${T}, ${T}`, opcodes),
      instructions(T, `${T}, ${T}`, { NMin: 79, NMax: 80 }, GLSL_SET),
      instructions(T, `${T}, ${T}, ${T}`, { NClamp: 81 }, GLSL_SET),
    ].join("\n"),
    columns: [
      ["bool", { ...calls(COMPARISONS, "a, b"), ...calls("isnan isinf", "a") }],
      [T, { ...calls("NMin NMax", "a, b"), NClamp: `NClamp(a, ${T}(-1), ${T}(2))`, add: "a + b", mul: "a * b" }],
    ],
  };
}

function geometry(type: Scalar, width: number): Columns[] {
  const vector = (order: string): string => `${glslType(type, 4)}(${[...order]}).${"xyzw".slice(0, width)}`;
  const [x, y, z] = ["abcd", "bdac", "dcba"].map(vector);
  const normal = `normalize(${y} + ${glslType(type)}(0.25))`;
  return [
    [
      glslType(type),
      {
        [`length${width}`]: `length(${x})`,
        [`distance${width}`]: `distance(${x}, ${y})`,
        [`dot${width}`]: `dot(${x}, ${y})`,
      },
    ],
    [
      glslType(type, width),
      {
        [`normalize${width}`]: normal,
        [`faceforward${width}`]: `faceforward(${x}, floor(${y}), floor(${z}))`,
        [`reflect${width}`]: `reflect(${x}, ${normal})`,
        [`refract${width}`]: `refract(normalize(${x} + ${glslType(type)}(0.3)), ${normal}, ${glslType(type)}(id % 3u == 0u ? 0.75 : 1.7))`,
      },
    ],
  ];
}

function roundedGroup(type: Scalar): Group {
  const T = glslType(type);
  const V = glslType(type, 3);
  return {
    name: `${T}-rounded`,
    stage: "comp",
    tolerance: ROUNDED,
    // Products of larger numbers would cancel, and leave more than the tolerance in half floats.
    operands: { type, values: FINITE.map((value) => value / 4) },
    declarations: instructions(T, `${T}, ${T}`, { FRem: 140 }),
    statements: `${T} positive = abs(a) + ${T}(0.25), divisor = b + ${T}(0.171875);`,
    columns: [
      [T, { div: "a / divisor", ...calls("mod FRem", "a, divisor"), ...calls("fma mix", "a, b, c") }],
      [T, { ...calls("sqrt inversesqrt", "positive"), smoothstep: "smoothstep(b, b + positive, c)" }],
      [V, { cross: `cross(${V}(a, b, c), ${V}(d, a, b))`, scale: `${V}(a, b, c) * d` }],
      ...(type.bits === 32 ? [1, ...WIDTHS] : [3]).flatMap((width) => geometry(type, width)),
    ],
  };
}

function approximateGroup(type: Scalar): Group {
  const T = glslType(type);
  return {
    name: `${T}-approximate`,
    stage: "comp",
    tolerance: APPROXIMATE,
    operands: { type, values: FINITE.map((value) => value / 4) },
    statements: `${T} x = a + b / ${T}(32), unit = x / ${T}(3.5), positive = abs(x) + ${T}(0.125);`,
    columns: [
      [T, calls("radians degrees sin cos atan sinh cosh tanh asinh exp exp2", "x")],
      [
        T,
        {
          ...calls("tan asin acos atanh", "unit"),
          ...calls("log log2", "positive"),
          acosh: `acosh(positive + ${T}(1))`,
        },
      ],
      [T, { pow: "pow(positive, c)", atan2: `atan(a + ${T}(0.01), b)` }],
    ],
  };
}

/** Every product, transpose and inverse whose first matrix has this many columns. */
function matrixGroup(columns: number): Group {
  const matrix = (c: number, r: number, shift: number): string =>
    `mat${c}x${r}(${Array.from({ length: c * r }, (_, i) => `m[${(i * 5 + shift) % 16}]`)})`;
  const vector = (length: number): string => `vec4(a, b, c, d).${"xyzw".slice(0, length)}`;
  const square = `(${matrix(columns, columns, 0)} + mat${columns}(8.0))`;
  const shapes = WIDTHS.flatMap((rows): Columns[] => {
    const first = matrix(columns, rows, 0);
    return [
      ...WIDTHS.map((n): Columns => [`mat${n}x${rows}`, { [`mul${rows}${n}`]: `${first} * ${matrix(n, columns, 3)}` }]),
      [`vec${rows}`, { [`mulVector${rows}`]: `${first} * ${vector(columns)}` }],
      [`vec${columns}`, { [`vectorMul${rows}`]: `${vector(rows)} * ${first}` }],
      [
        `mat${columns}x${rows}`,
        { [`scale${rows}`]: `${first} * a`, [`outer${rows}`]: `outerProduct(${vector(rows)}, ${vector(columns)} + b)` },
      ],
      [`mat${rows}x${columns}`, { [`transpose${rows}`]: `transpose(${first})` }],
    ];
  });
  return {
    name: `matrix${columns}`,
    stage: "comp",
    tolerance: ROUNDED,
    operands: { type: { kind: "float", bits: 32 }, values: FINITE.map((value) => value / 4) },
    statements: `float m[16] = {${FINITE.map((_, i) => `operands[(id + ${i}u) & 15u]`)}};`,
    columns: [...shapes, ["float", calls("determinant", square)], [`mat${columns}`, calls("inverse", square)]],
  };
}

/** The operands step by a quarter of a half float's last place, so that they include ties both ways. */
const roundingGroup: Group = {
  name: "half-rounding",
  stage: "comp",
  tolerance: EXACT,
  operands: {
    type: { kind: "float", bits: 32 },
    values: FINITE.map((_, i) => (i < 8 ? 1 : -1) * (1 + (i % 8) / 4096)),
  },
  columns: [["float16_t", { nearest: "float16_t(a)", towardsZero: "float16_t(b)" }]],
  roundingModes: [0, 1],
};

export function floatGroups(): Group[] {
  const types = [16, 32, 64].map((bits): Scalar => ({ kind: "float", bits }));
  return [
    ...types.flatMap((type) => [exactGroup(type), specialGroup(type), roundedGroup(type)]),
    // GLSL.std.450 has no transcendental functions of doubles.
    ...types.slice(0, 2).map(approximateGroup),
    roundingGroup,
    ...WIDTHS.map(matrixGroup),
  ];
}
