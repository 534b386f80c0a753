import { type BitSize, bitsToFloat, bitsToInt, type ConstValue, floatToBits, intToBits } from "./bits.js";
import {
  type AluDeclaration,
  type AluOperand,
  type Lane,
  type Result,
  times,
  type Vectors,
  type Whole,
} from "./declare.js";
import { type AluOp, aluInfo, aluTable } from "./table.js";
import { wideLane } from "./wide.js";

/**
 * Computes an instruction from the bits of its sources, already swizzled. `numComponents` is the width of the result.
 * A component that SPIR-V leaves undefined comes back as `undefined`.
 */
export type AluEvaluator = (
  srcs: readonly (readonly ConstValue[])[],
  numComponents: number,
) => (ConstValue | undefined)[];

/** Computes one component from the same component of each source. */
export type AluScalarEvaluator = (
  a: ConstValue,
  b?: ConstValue,
  c?: ConstValue,
  d?: ConstValue,
) => ConstValue | undefined;

/** Typed as giving a number, as evaluators are; a 64-bit integer stays a bigint. */
type Decoder = (bits: ConstValue | undefined) => number;

function decoder({ type, bitSize }: AluOperand, unsized: BitSize): Decoder {
  const size = bitSize || unsized;
  if (type === "float") return (bits) => bitsToFloat(bits as ConstValue, size);
  if (type === "int") return (bits) => bitsToInt(bits as ConstValue, size) as number;
  return type === "bool" ? (bits) => (bits ? 1 : 0) : (bits) => bits as number;
}

function encoder({ type, bitSize }: AluOperand, unsized: BitSize): (result: Result) => ConstValue | undefined {
  const size = bitSize || unsized;
  if (type === "any") return (x) => x as ConstValue | undefined;
  if (type === "float") return (x) => (x === undefined ? x : floatToBits(Number(x), size));
  if (type === "bool") return (x) => intToBits(x ? -1 : 0, size);
  return (x) => (x === undefined ? x : intToBits(typeof x === "boolean" ? Number(x) : x, size));
}

function makeScalar(op: AluOp, size: BitSize): AluScalarEvaluator {
  const { inputs, output, evaluate }: AluDeclaration = aluTable[op];
  const lane = ((size === 64 && wideLane(op)) || evaluate) as (...args: Parameters<Lane>[number][]) => Result;
  const [p, q, r, s] = inputs.map((input) => decoder(input, size)) as [Decoder, ...(Decoder | undefined)[]];
  const encode = encoder(output, size);
  if (!q) return (a) => encode(lane(p(a), size));
  if (!r) return (a, b) => encode(lane(p(a), q(b), size));
  if (!s) return (a, b, c) => encode(lane(p(a), q(b), r(c), size));
  return (a, b, c, d) => encode(lane(p(a), q(b), r(c), s(d), size));
}

function makeVector(op: AluOp, size: BitSize): AluEvaluator {
  const { inputs, output, evaluate }: AluDeclaration = aluTable[op];
  if (!output.components) {
    const scalar = makeScalar(op, size);
    return (srcs, numComponents) =>
      times(numComponents, (i) => scalar(srcs[0]?.[i] as ConstValue, srcs[1]?.[i], srcs[2]?.[i], srcs[3]?.[i]));
  }
  const decoders = inputs.map((input) => decoder(input, size));
  const encode = encoder(output, size);
  return (srcs) => {
    const decoded = decoders.map((decode, s) => times(inputs[s]?.components as number, (i) => decode(srcs[s]?.[i])));
    const result = (evaluate as Whole)(decoded as Vectors, size);
    return times(output.components, (i) => encode(Array.isArray(result) ? result[i] : result));
  };
}

function cached<T>(cache: Map<number, T>, make: (op: AluOp, size: BitSize) => T, op: AluOp, size: BitSize): T {
  const key = aluInfo(op).id * 128 + size;
  let evaluator = cache.get(key);
  if (!evaluator) {
    evaluator = make(op, size);
    cache.set(key, evaluator);
  }
  return evaluator;
}

const vectorEvaluators = new Map<number, AluEvaluator>();
const scalarEvaluators = new Map<number, AluScalarEvaluator>();

/** The evaluator of an opcode whose unsized operands have `bitSize` bits. With no such operand, any size serves. */
export function aluEvaluator(op: AluOp, bitSize: BitSize): AluEvaluator {
  return cached(vectorEvaluators, makeVector, op, bitSize);
}

/** `aluEvaluator` for one component, without arrays; `undefined` for an opcode whose operands have fixed widths. */
export function aluScalarEvaluator(op: AluOp, bitSize: BitSize): AluScalarEvaluator | undefined {
  return aluInfo(op).output.components ? undefined : cached(scalarEvaluators, makeScalar, op, bitSize);
}
