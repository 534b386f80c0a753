// The formulas run here on plain numbers, through a builder of our own, against core's evaluators.
import {
  type AluOp,
  aluEvaluator,
  aluInfo,
  aluOps,
  type BitSize,
  type ConstValue,
  floatToBits,
  intToBits,
} from "@nir/core";
import { divideByConstant, type IntegerBuilder, int64Formulas, integerFormulas } from "@nir/lower";
import { describe, expect, test } from "vitest";

interface Value {
  readonly bits: ConstValue | undefined;
  readonly bitSize: BitSize;
}

const int = (value: number | bigint, bitSize: BitSize): Value => ({ bits: intToBits(value, bitSize), bitSize });

function evaluate(op: AluOp, srcs: readonly Value[]): Value {
  const { inputs, output } = aluInfo(op);
  const size = srcs.find((_, i) => !inputs[i].bitSize)?.bitSize ?? 32;
  const bitSize = output.bitSize || size;
  if (srcs.some((src, i) => src.bitSize !== (inputs[i].bitSize || size))) throw new Error(`${op} got the wrong sizes`);
  if (op === "bcsel" && srcs[0].bits !== undefined) return srcs[srcs[0].bits ? 1 : 2];
  if (srcs.some(({ bits }) => bits === undefined)) return { bits: undefined, bitSize };
  if (/^(ishl|ishr|ushr)$/.test(op) && Number(srcs[1].bits) >= size && size < 64)
    throw new Error("a shift counts too far");
  return {
    bits: aluEvaluator(op, size)(
      srcs.map(({ bits }) => [bits!]),
      1,
    )[0],
    bitSize,
  };
}

/** A builder that computes at once, with `apply` for each opcode. */
function calculator(
  apply: (op: AluOp, srcs: readonly Value[], b: IntegerBuilder<Value>) => Value,
): IntegerBuilder<Value> {
  const b: Record<string, unknown> = {
    int,
    float: (value: number, bitSize: BitSize) => ({ bits: floatToBits(value, bitSize), bitSize }),
    alu: (op: AluOp, srcs: Value[]) => apply(op, srcs, builder),
  };
  const builder = b as unknown as IntegerBuilder<Value>;
  for (const op of aluOps()) {
    const { inputs } = aluInfo(op);
    b[op.replace(/_(.)/g, (_, letter) => letter.toUpperCase())] = (...given: (Value | number)[]) => {
      const size = given.find((it, i): it is Value => typeof it === "object" && !inputs[i].bitSize)?.bitSize ?? 32;
      return apply(
        op,
        given.map((it, i) => (typeof it === "object" ? it : int(it, inputs[i].bitSize || size))),
        builder,
      );
    };
  }
  return builder;
}

let state = 1n;

function random(): bigint {
  state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
  return state ^ (state >> 29n);
}

function limits(size: BitSize): bigint[] {
  const top = 1n << BigInt(size - 1);
  return [0n, 1n, -1n, top, top - 1n];
}

/** A limit, a neighbour of a power of two, a small count, or any bits. */
function edgy(size: BitSize): bigint {
  const near = (1n << (random() % BigInt(size))) + (random() % 3n) - 1n;
  const choices = [
    limits(size)[Number(random() % 5n)],
    near,
    -near,
    random() % BigInt(size + 1),
    random(),
    random() >> (random() % 64n),
  ];
  return choices[Number(random() % 6n)];
}

function anyFloat(size: BitSize): Value {
  const value = Number(BigInt.asIntN(64, edgy(64))) + [0, 0.5, -0.75][Number(random() % 3n)];
  return { bits: floatToBits(value, size), bitSize: size };
}

/** Every pair of limits for the first two sources, and then random cases. */
function casesOf(op: AluOp, size: BitSize, count: number): Value[][] {
  return Array.from({ length: 25 + count }, (_, n) =>
    aluInfo(op).inputs.map(({ type, bitSize }, i) => {
      const own = bitSize || size;
      if (type === "float") return anyFloat(own);
      if (type === "bool") return int(-(random() & 1n), own);
      if (n < 25 && i < 2) return int(limits(own)[i ? n % 5 : Math.floor(n / 5)], own);
      const isCount = i > 0 && /^(extract|insert)_/.test(op);
      return int(
        isCount ? random() % 4n : op.includes("bitfield") && bitSize ? random() % BigInt(size + 1) : edgy(own),
        own,
      );
    }),
  );
}

/** The cases in which `b` does not give what the evaluator defines. It fails if too few are defined to tell. */
function mistakes(b: IntegerBuilder<Value>, op: AluOp, size: BitSize, count: number): string[] {
  const defined = casesOf(op, size, count).filter((srcs) => evaluate(op, srcs).bits !== undefined);
  expect(defined.length, `${op} at ${size}`).toBeGreaterThan(5);
  return defined
    .filter((srcs) => b.alu(op, srcs).bits !== evaluate(op, srcs).bits)
    .map((srcs) => `${op}${size} of ${srcs.map(({ bits }) => bits)}`);
}

function sizesOf(op: AluOp): BitSize[] {
  const { inputs, bitSizes } = aluInfo(op);
  return inputs.every((input) => input.bitSize)
    ? [32]
    : bitSizes.filter((size) => size > (/^(extract|insert)_.16/.test(op) ? 8 : 1));
}

test("each integer formula gives its opcode's result at every size", () => {
  const formulas = integerFormulas();
  const wrong = (Object.keys(formulas) as AluOp[]).flatMap((op) => {
    const b = calculator((used, srcs, self) =>
      used === op ? formulas[op]!(self, srcs[0], srcs[1], srcs[2], srcs[3]) : evaluate(used, srcs),
    );
    return sizesOf(op).flatMap((size) => mistakes(b, op, size, 30));
  });
  expect(wrong).toEqual([]);
});

test("every opcode of 64-bit integers comes down to words", () => {
  const formulas = int64Formulas();
  const isWide = (op: AluOp, srcs: readonly Value[]) => {
    const { inputs, output } = aluInfo(op);
    return (
      srcs.some(({ bitSize }, i) => bitSize === 64 && inputs[i].type !== "float") ||
      (output.bitSize === 64 && output.type !== "float")
    );
  };
  const left = new Set<string>();
  const b = calculator((op, srcs, self) => {
    const formula = isWide(op, srcs) && formulas[op];
    if (formula === undefined) left.add(op);
    return formula ? formula(self, srcs[0], srcs[1], srcs[2], srcs[3]) : evaluate(op, srcs);
  });
  const wrong = aluOps().flatMap((op) => {
    if (aluInfo(op).output.components || op === "mov") return [];
    const sizes = sizesOf(op).filter((size) => isWide(op, casesOf(op, size, 0)[0]));
    return sizes.flatMap((size) => mistakes(b, op, size, /^(udiv|[ui]2f|f2[ui])/.test(op) ? 200 : 20));
  });
  expect(wrong).toEqual([]);
  expect([...left].sort()).toEqual(["pack_64_2x32_split", "unpack_64_2x32_split_x", "unpack_64_2x32_split_y"]);
});

test.each([-3, 3])("a quotient is exact with a reciprocal that is %d units off", (units) => {
  const { udiv } = integerFormulas();
  const b = calculator((op, srcs, self) => {
    if (op === "udiv") return udiv!(self, srcs[0], srcs[1], srcs[0], srcs[0]);
    const result = evaluate(op, srcs);
    return op === "frcp" ? { ...result, bits: Number(result.bits) + units } : result;
  });
  expect(mistakes(b, "udiv", 32, 500)).toEqual([]);
});

describe("division by a constant", () => {
  const OPS = ["udiv", "umod", "idiv", "irem", "imod"] as const;
  const b = calculator(evaluate);

  test.each([8, 16, 32, 64] as const)("is right at the limits and beside the last multiples, in %d bits", (size) => {
    const all =
      size === 8
        ? Array.from({ length: 255 }, (_, i) => BigInt(i + 1))
        : [3n, 7n, 14n, 641n, -7n, ...limits(size), ...Array.from({ length: 40 }, () => edgy(size))];
    const wrong = all.flatMap((divisor) => {
      const d = int(divisor, size);
      if (!d.bits) return [];
      const last = (end: bigint) => end - (end % BigInt(d.bits!));
      const top = 1n << BigInt(size - 1);
      const dividends = [-1n, top, top - 1n, last(2n * top - 1n) - 1n, last(top) - 1n, -last(top), 1n - last(top)].map(
        (n) => int(n, size),
      );
      return OPS.flatMap((op) =>
        dividends.flatMap((n) => {
          const { bits } = evaluate(op, [n, d]);
          return bits === undefined || bits === divideByConstant(b, op, n, d.bits!).bits
            ? []
            : [`${op} ${n.bits} ${d.bits}`];
        }),
      );
    });
    expect(wrong).toEqual([]);
  });

  test.each([
    ["udiv", 8, "ushr"],
    ["udiv", 3, "umul_high ushr"],
    ["udiv", 14, "ushr umul_high ushr"],
    ["udiv", 7, "umul_high isub ushr iadd ushr"],
    ["udiv", 0x80000001, "uge b2i32"],
    ["imod", 16, "iand"],
    ["idiv", 3, "imul_high ushr iadd"],
  ] as const)("%s by %d is %s", (op, divisor, expected) => {
    const used: string[] = [];
    const recorder = calculator((made, srcs) => {
      used.push(made);
      return evaluate(made, srcs);
    });
    divideByConstant(recorder, op, int(100, 32), divisor);
    expect(used.join(" ")).toBe(expected);
  });
});
