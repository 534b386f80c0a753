import {
  type AluInstr,
  type AluOp,
  aluEvaluator,
  aluInfo,
  aluOps,
  type BitSize,
  Builder,
  bitsToFloat,
  type ConstValue,
  createShader,
  type Def,
  Flag,
  floatToBits,
  instrs,
  intToBits,
} from "@nir/core";
import { lowerAlu, lowerAluToScalar } from "@nir/lower";
import { describe, expect, test } from "vitest";

type Values = (ConstValue | undefined)[];

/** One instruction on reversed sources, which `undef` stands for, and a move that keeps hold of its result. */
function single(op: AluOp, size: BitSize, flags = 0) {
  const b = new Builder(createShader("compute"));
  const sources = aluInfo(op).inputs.map((input) => b.undef(input.components || 3, input.bitSize || size));
  b.flags = flags;
  const alu = b.alu(
    op,
    sources.map((def) => ({ def, swizzle: [...Array(def.numComponents).keys()].reverse() })),
  );
  const holder = b.mov(alu);
  const original = { ...alu, srcs: alu.srcs.map(({ def, swizzle }) => ({ def, swizzle })) } as unknown as AluInstr;
  const alus = () => instrs(b.shader).filter((instr): instr is AluInstr => instr.kind === "alu" && instr !== holder);
  return { shader: b.shader, sources, original, holder, alus };
}

function evaluate(def: Def, known: Map<Def, Values>): Values {
  if (def.kind === "load_const") return [...def.values];
  if (def.kind !== "alu" || known.has(def)) return known.get(def)!;
  const srcs = def.srcs.map((src) => src.swizzle.map((component) => evaluate(src.def, known)[component]));
  const size = def.srcs[def.info.inputs.findIndex((input) => !input.bitSize)]?.def.bitSize ?? 32;
  const zero = intToBits(0, size);
  const values = aluEvaluator(def.op, size)(
    srcs.map((src) => src.map((x) => x ?? zero)),
    def.numComponents,
  ).map((x, i) => {
    const read =
      def.op === "bcsel" ? [srcs[0], srcs[srcs[0][i] ? 1 : 2]] : def.info.family === "vec" ? [srcs[i]] : srcs;
    return read.some((src) => (def.info.output.components ? src : [src[i]]).includes(undefined)) ? undefined : x;
  });
  known.set(def, values);
  return values;
}

let seed = 7;
function random() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}

const EDGES = [0, -0, 1, -1, 0.5, -2.5, 0.9995, 1e-3, 100, -100, Infinity, -Infinity, Number.NaN];

/** Runs an opcode and its expansion on the same inputs, and gives each pair of results that the opcode defines. */
function results(op: AluOp, size: BitSize, pass: typeof lowerAluToScalar, trials: number) {
  const { shader, sources, original, holder } = single(op, size);
  if (!pass(shader)) return undefined;
  expect(pass(shader), `a second run on ${op}`).toBe(false);
  const pairs: { old: ConstValue; now: ConstValue | undefined; inputs: string }[] = [];
  for (let trial = 0; trial < trials; trial++) {
    const known = new Map<Def, Values>();
    const draw = (isFloat: boolean, bits: BitSize) => {
      if (!isFloat) return intToBits(random() * (trial % 2 ? 4 : 2 ** 32), bits);
      const edge = trial % 3 === 0 && !original.info.output.components;
      return floatToBits(
        edge ? EDGES[Math.floor(random() * EDGES.length)] : (random() - 0.5) * (trial % 2 ? 2 : 8),
        bits,
      );
    };
    for (const [i, def] of sources.entries()) {
      const isFloat = original.info.inputs[i].type === "float";
      known.set(
        def,
        Array.from({ length: def.numComponents }, () => draw(isFloat, def.bitSize)),
      );
    }
    const inputs = `${size}-bit ${op} of ${[...known.values()].join(" and ")}`;
    const now = evaluate(holder, known);
    for (const [i, old] of evaluate(original, known).entries())
      if (old !== undefined) pairs.push({ old, now: now[i], inputs });
  }
  return pairs;
}

const PRECISION = { 16: 2 ** -10, 32: 2 ** -23, 64: 2 ** -52 };

/** The error allowed, in units of the last place: of the result, and of 1. All are within Vulkan's. The rest are exact. */
const TOLERANCE: Record<string, [relative: number, absolute: number]> = {
  fradians: [2, 0],
  fdegrees: [2, 0],
  fnormalize: [3, 0],
  ftan: [3, 0],
  fexp: [10, 0],
  flog: [3, 0],
  fatan: [4, 0],
  fatan2: [4, 0],
  fasin: [4, 0],
  facos: [4, 0],
  fsinh: [10, 1],
  fcosh: [10, 0],
  ftanh: [2, 1],
  fasinh: [2, 1],
  facosh: [2, 1],
  fatanh: [2, 1],
};

describe("lowerAlu", () => {
  const expanded = aluOps().filter((op) => lowerAlu(single(op, 32).shader));

  test.each(expanded)("%s keeps its value", (op) => {
    const { family, output, bitSizes, inputs } = aluInfo(op);
    const [relative, absolute] = TOLERANCE[family ?? op] ?? [0, 0];
    // GLSL.std.450 has the transcendental functions at 16 and 32 bits only.
    const sizes = inputs.every((input) => input.bitSize)
      ? [32 as const]
      : bitSizes.filter((size) => size < 64 || relative < 1 || family);
    for (const size of sizes) {
      const bits = (output.bitSize || size) as 32;
      const wrong = results(op, size, lowerAlu, output.components ? 12 : 300)!.filter(({ old, now }) => {
        if (old === now) return false;
        if (now === undefined || output.type !== "float") return true;
        const [x, y] = [bitsToFloat(old, bits), bitsToFloat(now, bits)];
        if (Number.isNaN(x)) return !Number.isNaN(y);
        const tiny = bits === 16 ? 2 ** -24 : 2 ** -126;
        return !(relative && Math.abs(x - y) <= tiny + PRECISION[bits] * (relative * Math.abs(x) + absolute));
      });
      expect(wrong.slice(0, 1)).toEqual([]);
    }
  });

  test("every function and matrix operation that Mesa lacks is expanded", () => {
    const names = new Set(expanded.map((op) => aluInfo(op).family ?? op));
    const wanted = "fatan2 fsmoothstep frefract fmat_mul finverse fouter_product pack_snorm_4x8 vector_insert nclamp";
    expect(wanted.split(" ").filter((name) => !names.has(name))).toEqual([]);
    expect(["fadd", "fpow", "fdot", "ffma"].filter((name) => names.has(name))).toEqual([]);
  });

  test.each([
    ["common", "flrp"],
    ["transcendental", "fasin"],
    ["geometry", "fcross"],
    ["matrices", "fmat_mul_vec4x4"],
    ["packing", "pack_half_2x16"],
  ] as const)("%s: false keeps %s", (option, op) => {
    expect(lowerAlu(single(op, 32).shader, { [option]: false })).toBe(false);
  });

  test("an expansion is as exact as its instruction, and works on bits at full precision", () => {
    const { shader, alus } = single("fatan", 32, Flag.exact | Flag.relaxedPrecision);
    lowerAlu(shader);
    expect(alus().every((alu) => alu.exact)).toBe(true);
    expect(
      alus()
        .filter((alu) => !(alu.flags & Flag.relaxedPrecision))
        .map((alu) => alu.op),
    ).toEqual(["iand", "ior"]);
  });
});

describe("lowerAluToScalar", () => {
  test("splits every opcode that works on each component, and every reduction, keeping each bit", () => {
    const split = aluOps().filter((op) => {
      const pairs = results(op, 32, lowerAluToScalar, 4);
      expect(pairs?.filter(({ old, now }) => old !== now) ?? []).toEqual([]);
      return pairs;
    });
    const wanted = aluOps().filter(
      (op) => (op !== "mov" && !aluInfo(op).output.components) || /^(fdot|b(32)?a)/.test(op),
    );
    expect(split).toEqual(wanted);
  });

  test("leaves only scalars and a constructor", () => {
    const { shader, alus } = single("fadd", 32);
    lowerAluToScalar(shader);
    expect(alus().map((alu) => `${alu.op}:${alu.numComponents}`)).toEqual(["fadd:1", "fadd:1", "fadd:1", "vec3:3"]);
  });
});
