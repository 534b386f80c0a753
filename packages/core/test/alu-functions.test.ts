import {
  type AluOp,
  aluEvaluator,
  aluFamilyOp,
  aluInfo,
  aluOps,
  aluScalarEvaluator,
  bitsToFloat,
  bitsToInt,
  findAluInfo,
  floatToBits,
  intToBits,
  isVecOp,
  vecOp,
} from "@nir/core";
import { describe, expect, test } from "vitest";
import { randomBits } from "./alu-oracle.js";

type Values = number | undefined | (number | undefined)[];

/** Evaluates at 32 bits, reading and writing numbers as the opcode's types say. */
function run(op: AluOp, ...operands: (number | number[])[]) {
  const { inputs, output } = aluInfo(op);
  const srcs = inputs.map(({ type, bitSize }, i) =>
    [operands[i]!].flat().map((x) => (type === "float" ? floatToBits : intToBits)(x, bitSize || 32)),
  );
  const size = output.bitSize || 32;
  const values = aluEvaluator(op, 32)(srcs, output.components || 1).map((bits) => {
    if (bits === undefined) return bits;
    return output.type === "float"
      ? bitsToFloat(bits, size)
      : Number(output.type === "int" ? bitsToInt(bits, size) : bits);
  });
  return values.length > 1 ? values : values[0];
}

const { PI, E, SQRT1_2, fround } = Math;
const nan = Number.NaN;

// biome-ignore format: one opcode a line
const known: [AluOp, ...[(number | number[])[], Values][]][] = [
  ["fneg", [[0], -0]],
  ["fabs", [[-0], 0]],
  ["fsign", [[-3], -1], [[0], 0], [[Infinity], 1]],
  ["fsat", [[-1], 0], [[2], 1], [[nan], 0], [[0.25], 0.25]],
  ["fmul", [[0, Infinity], nan]],
  ["fmulz", [[0, Infinity], 0], [[nan, -0], 0], [[2, 3], 6]],
  ["ffma", [[0, Infinity, 1], nan], [[-0, 1, -0], -0], [[1e30, 1e30, -Infinity], -Infinity]],
  ["ffmaz", [[0, Infinity, 1], 1]],
  ["fmod", [[-1, 3], 2], [[1, -3], -2], [[1, 0], undefined]],
  ["frem", [[-1, 3], -1], [[7, -3], 1], [[1, 0], undefined]],
  ["fmin", [[0, -0], -0], [[1, 2], 1]],
  ["fmax", [[-0, 0], 0], [[1, 2], 2]],
  ["nmin", [[nan, 2], 2], [[2, nan], 2], [[nan, nan], nan]],
  ["nmax", [[nan, 2], 2], [[2, nan], 2]],
  ["fclamp", [[5, 1, 2], 2], [[0, 1, 2], 1], [[0, 2, 1], undefined]],
  ["nclamp", [[nan, 1, 2], 1]],
  ["flrp", [[2, 6, 0.25], 3], [[1e20, 1, 1], 1]],
  ["fstep", [[1, 1], 1], [[1, 0], 0], [[1, nan], 1]],
  ["fsmoothstep", [[0, 4, 1], 0.15625], [[0, 4, 9], 1], [[4, 0, 3], 0.15625], [[1, 1, 0], undefined]],
  ["ffloor", [[-0.5], -1]],
  ["fceil", [[-0.5], -0]],
  ["ftrunc", [[-1.5], -1]],
  ["fround_even", [[2.5], 2], [[3.5], 4], [[-2.5], -2], [[-3.5], -4], [[-0.5], -0]],
  ["fround", [[2.75], 3]],
  ["ffract", [[-0.25], 0.75]],
  ["modf_fract", [[-1.25], -0.25], [[-Infinity], -0]],
  ["modf_whole", [[-1.25], -1]],
  ["frexp_sig", [[-8], -0.5], [[-0], -0], [[Infinity], undefined]],
  ["frexp_exp", [[8], 4], [[0], 0], [[nan], undefined]],
  ["ldexp", [[0.5, 128], 2 ** 127], [[0.25, 129], undefined], [[1, -(2 ** 31)], 0]],
  ["fquantize2f16", [[1 + 2 ** -12], 1], [[-(2 ** -20)], -0], [[1e5], Infinity], [[nan], nan]],
  ["fsqrt", [[9], 3], [[-0], -0], [[-1], undefined]],
  ["frsq", [[4], 0.5], [[0], undefined]],
  ["fexp2", [[-149], 2 ** -149], [[128], Infinity]],
  ["fexp", [[1], E]],
  ["flog2", [[8], 3], [[0], undefined]],
  ["flog", [[2], Math.LN2], [[-1], undefined]],
  ["fpow", [[4, 1.5], 8], [[0, 2], 0], [[0, 0], undefined], [[-2, 2], undefined]],
  ["fradians", [[180], PI]],
  ["fdegrees", [[1], 57.29577951308232]],
  ["fsin", [[1], 0.8414709848078965]],
  ["fcos", [[1], 0.5403023058681398]],
  ["ftan", [[1], 1.5574077246549023]],
  ["fsin_amd", [[1.25], 1]],
  ["fcos_amd", [[0.5], -1]],
  ["fasin", [[1], PI / 2], [[1.5], undefined]],
  ["facos", [[-1], PI], [[-1.5], undefined]],
  ["fatan", [[1], PI / 4]],
  ["fatan2", [[1, -1], (3 * PI) / 4], [[0, 0], undefined]],
  ["fsinh", [[1], (E - 1 / E) / 2]],
  ["fcosh", [[1], (E + 1 / E) / 2]],
  ["ftanh", [[200], 1]],
  ["fasinh", [[0.75], Math.LN2]],
  ["facosh", [[1.25], Math.LN2], [[0.5], undefined]],
  ["fatanh", [[0.5], Math.log(3) / 2], [[1], undefined]],
  ["fisnan", [[nan], 1], [[Infinity], 0]],
  ["fisinf", [[nan], 0], [[-Infinity], 1]],
  ["fisfinite", [[nan], 0], [[1], 1]],
  ["slt", [[1, 2], 1]],
  ["sge", [[1, 2], 0]],
  ["bcsel", [[1, 5, 6], 5], [[0, 5, 6], 6]],
  ["b2f32", [[-1], 1], [[0], 0]],
  ["b2i8", [[-1], 1]],
  ["b2b16", [[-1], 0xffff]],
  ["ball3", [[[1, 1, 1]], 1], [[[1, 0, 1]], 0]],
  ["bany2", [[[0, 1]], 1], [[[0, 0]], 0]],
  ["ball_fequal2", [[[0, 1], [-0, 1]], 1], [[[nan, 1], [nan, 1]], 0]],
  ["bany_fnequal2", [[[nan, 1], [nan, 1]], 1], [[[0, 1], [0, 1]], 0]],
  ["b32all_iequal2", [[[3, 1], [3, 1]], 0xffffffff]],
  ["vector_extract3", [[[4, 5, 6], 2], 6], [[[4, 5, 6], 3], undefined]],
  ["vector_insert2", [[[4, 5], 9, 1], [4, 9]], [[[4, 5], 9, 2], [undefined, undefined]]],
  ["fdot3", [[[1, 2, 3], [4, 5, 6]], 32], [[[2 ** 24, 1, 1], [1, 1, 1]], 2 ** 24]],
  ["fcross", [[[1, 2, 3], [4, 5, 6]], [-3, 6, -3]]],
  ["flength2", [[[3, 4]], 5]],
  ["fdistance1", [[1, 4], 3]],
  ["fnormalize2", [[[3, -4]], [0.6, -0.8]], [[[0, 0]], [undefined, undefined]]],
  ["ffaceforward2", [[[1, 2], [1, 0], [-1, 0]], [1, 2]], [[[1, 2], [1, 0], [0, 1]], [-1, -2]]],
  ["freflect2", [[[1, -1], [0, 1]], [1, 1]]],
  ["frefract2", [[[0, -1], [0, 1], 0.5], [0, -1]], [[[SQRT1_2, -SQRT1_2], [0, 1], 2], [0, 0]]],
  ["cube_amd", [[[4, 1, 2]], [-1, -2, 8, 0]], [[[1, -4, 2]], [-2, 1, -8, 3]], [[[1, 2, -2]], [-2, -1, -4, 5]]],
  ["fmat_mul_vec3x2", [[[1, 2, 3, 4, 5, 6], [1, 10, 100]], [531, 642]]],
  ["fvec_mul_mat3x2", [[[1, 10], [1, 2, 3, 4, 5, 6]], [21, 43, 65]]],
  ["fmat_mul2x3x2", [[[1, 2, 3, 4, 5, 6], [1, 10, 100, 0]], [41, 52, 63, 100, 200, 300]]],
  ["fmat_scale2x2", [[[1, 2, 3, 4], 2], [2, 4, 6, 8]]],
  ["fouter_product3x2", [[[1, 2], [1, 10, 100]], [1, 2, 10, 20, 100, 200]]],
  ["ftranspose3x2", [[[1, 2, 3, 4, 5, 6]], [1, 3, 5, 2, 4, 6]]],
  ["fdeterminant3", [[[1, 2, 3, 0, 1, 4, 5, 6, 0]], 1]],
  ["fdeterminant4", [[[1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0]], 30]],
  ["finverse3", [[[1, 2, 3, 0, 1, 4, 5, 6, 0]], [-24, 18, 5, 20, -15, -4, -5, 4, 1]]],
  ["finverse2", [[[1, 2, 2, 4]], [undefined, undefined, undefined, undefined]]],
  ["pack_32_4x8", [[[1, 2, 3, 0xff]], 0xff030201]],
  ["pack_64_2x32", [[[1, 2]], 2 ** 33 + 1]],
  ["unpack_64_4x16", [[2 ** 48 + 2 ** 17 + 3], [3, 2, 0, 1]]],
  ["pack_half_2x16", [[[1, -2]], 0xc0003c00]],
  ["pack_half_2x16_rtz_split", [[1e9, 1.0009], 0x3c007bff]],
  ["unpack_half_2x16", [[0xc0003c00], [1, -2]]],
  ["pack_unorm_4x8", [[[-1, 0.2, 1, 7]], 0xffff3300]],
  ["pack_snorm_4x8", [[[-7, -1, 0, 1]], 0x7f008181]],
  ["pack_unorm_2x16", [[[0.2, 1]], 0xffff3333]],
  ["pack_snorm_2x16", [[[-1, 1]], 0x7fff8001]],
  ["unpack_unorm_4x8", [[0xffff3300], [0, 0.2, 1, 1]]],
  ["unpack_snorm_4x8", [[0x7f008180], [-1, -1, 0, 1]]],
  ["unpack_unorm_2x16", [[0xffff3333], [0.2, 1]]],
  ["unpack_snorm_2x16", [[0x7fff8000], [-1, 1]]],
  ["pack_uint_2x16", [[[70000, 1]], 0x0001ffff]],
  ["pack_sint_2x16", [[[-70000, 70000]], 0x7fff8000]],
];

test.each(known.map(([op, ...cases]) => [op, cases] as const))("%s gives the specified values", (op, cases) => {
  const round = (x: number | undefined) => (x && aluInfo(op).output.type === "float" ? fround(x) : x);
  for (const [operands, wanted] of cases) {
    expect(run(op, ...operands), `${operands}`).toEqual(Array.isArray(wanted) ? wanted.map(round) : round(wanted));
  }
});

test.each([
  ["flt", "1000"],
  ["fge", "0110"],
  ["feq", "0100"],
  ["fneo", "1010"],
  ["fltu", "1001"],
  ["fgeu", "0111"],
  ["fequ", "0101"],
  ["fneu", "1011"],
  ["ford", "1110"],
  ["funord", "0001"],
] as const)("%s on less, equal, greater and unordered is %s", (op, table) => {
  expect([-1, -0, 1, nan].map((x) => run(op, x, 0)).join("")).toBe(table);
});

describe("the table", () => {
  test("every opcode gives well-formed bits at every size, and keeps its promise to commute", () => {
    const next = randomBits(5);
    const faults = new Set<string>();
    for (const op of aluOps()) {
      const { inputs, output, bitSizes, commutative } = aluInfo(op);
      for (const size of bitSizes.flatMap((size) => [size, size, size])) {
        const srcs = inputs.map(({ bitSize, components }) =>
          Array.from({ length: components || 1 }, () => intToBits(next(), bitSize || size)),
        );
        const width = output.components || 1;
        const result = aluEvaluator(op, size)(srcs, width);
        const wellFormed = result.every((x) => x === undefined || Object.is(x, intToBits(x, output.bitSize || size)));
        if (result.length !== width || !wellFormed) faults.add(`${op} is malformed`);
        const scalar = aluScalarEvaluator(op, size);
        if (scalar && scalar(...(srcs.flat() as [number])) !== result[0]) faults.add(`${op} differs as a scalar`);
        const swapped = commutative && aluEvaluator(op, size)([srcs[1]!, srcs[0]!, ...srcs.slice(2)], width);
        if (swapped && `${swapped}` !== `${result}`) faults.add(`${op} does not commute`);
      }
    }
    expect([...faults]).toEqual([]);
  });

  test("opcodes are found by name, family and width", () => {
    expect(findAluInfo("fadd")?.name).toBe("fadd");
    expect(findAluInfo("constructor")).toBeUndefined();
    expect(aluFamilyOp("fmat_mul_vec", 4, 3)).toBe("fmat_mul_vec4x3");
    expect(aluFamilyOp("fdot", 1)).toBeUndefined();
    expect([1, 2, 16].map(vecOp)).toEqual(["mov", "vec2", "vec16"]);
    expect([isVecOp("mov"), isVecOp("vec9"), isVecOp("vector_extract2")]).toEqual([false, true, false]);
    expect(() => vecOp(17)).toThrow("1 to 16 components, not 17");
  });
});

test.each([16, 32, 64] as const)("fround_even takes a tie to the even side at %i bits", (size) => {
  const evaluate = aluScalarEvaluator("fround_even", size)!;
  const ties = [-3.5, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 3.5];
  expect(ties.map((x) => bitsToFloat(evaluate(floatToBits(x, size))!, size))).toEqual([-4, -2, -2, -0, 0, 2, 2, 4]);
});
