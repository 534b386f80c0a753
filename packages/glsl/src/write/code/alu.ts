import {
  type AluFamily,
  type AluInstr,
  type BaseType,
  bitsToFloat,
  chaseAluSrc,
  constIndex,
  type NumericType,
  type Scalar,
  scalarType,
} from "@nir/core";
import {
  atMost,
  binary,
  call,
  constantBits,
  type Expression,
  LOOSE,
  negation,
  PRIMARY,
  primary,
  reshaped,
  scalarsOf,
  tableKey,
  typeAt,
  unary,
  type Values,
} from "@nir/emit";
import type { Module } from "./module.js";
import { COMPARISONS, SCALAR_ARGUMENTS, spellingOf } from "./operators.js";
import { outlined } from "./outline.js";
import { elementOf, indexInto } from "./places.js";

/** `?:` binds less tightly than any operator. */
const CHOICE = LOOSE + 1;

const CONVERSIONS: readonly string[] = [
  "f2f",
  "f2i",
  "f2u",
  "i2f",
  "u2f",
  "i2i",
  "u2u",
  "b2f",
  "b2i",
] satisfies AluFamily[];
const MIRRORED: Readonly<Record<string, string | undefined>> = { "<": ">", ">=": "<=" };
const OPPOSITES: Readonly<Record<string, string>> = { "<": ">=", ">=": "<", "==": "!=", "!=": "==" };

function isMasked(count: Scalar): boolean {
  const isSmall = ({ def, component }: Scalar): boolean => (constIndex(def, component) ?? 32) < 32;
  return count.def.op === "iand" && (isSmall(chaseAluSrc(count, 0)) || isSmall(chaseAluSrc(count, 1)));
}

/** Whether GLSL's `smoothstep` will do. It is undefined for edges in falling order, which WGSL allows. */
function rises({ srcs, block }: AluInstr): boolean {
  const [low, high] = srcs.map(constantBits);
  if (!low || !high) return !block.fn.shader.info.fromWgsl;
  return low.every((bits, i) => bitsToFloat(bits, 32) < bitsToFloat(high[i], 32));
}

/** Writes one ALU instruction as an expression. */
export class AluWriter {
  private readonly module: Module;
  /** How its integers are read, where the opcode leaves that open. */
  private readonly sign: BaseType | undefined = undefined;

  /** With `widens`, its operands may have less precision than it needs. */
  constructor(
    private readonly values: Values<Module>,
    private readonly alu: AluInstr,
    private widens = false,
  ) {
    this.module = values.module;
    if (!alu.info.anySign) return;
    const held = values.heldAs(...alu.srcs.slice(0, alu.op === "ishl" ? 1 : 2));
    this.sign = (held && held !== "float" ? held : values.typeFor(alu).base) === "int" ? "int" : "uint";
  }

  private base(at: number): BaseType {
    const { type, bitSize } = at < 0 ? this.alu.info.output : this.alu.info.inputs[at];
    if (type === "any") return this.values.typeFor(this.alu).base;
    return this.sign && !bitSize ? this.sign : type;
  }

  private isRepeated(at: number): boolean {
    const src = this.alu.srcs[at];
    return (constantBits(src) ?? src.swizzle).every((it, _, all) => it === all[0]);
  }

  /** With `asScalar`, only the first component. */
  private source(at: number, asScalar = false): Expression {
    const { values, alu } = this;
    const value = asScalar
      ? values.part(alu.srcs[at], 0, 1, this.base(at))
      : values.readAs(alu.srcs[at], typeAt(alu, at, this.base(at)));
    if (!this.widens || constantBits(alu.srcs[at])) return value;
    // One operand of high precision is enough.
    this.widens = false;
    return this.module.widened(value);
  }

  private sources(): Expression[] {
    return this.alu.srcs.map((_, at) => this.source(at));
  }

  /** The IR counts modulo 32, and GLSL leaves more undefined. */
  private shiftCount(): Expression {
    const { values, module } = this;
    const { def, swizzle } = this.alu.srcs[1];
    const src = { def, swizzle: this.isRepeated(1) ? swizzle.slice(0, 1) : swizzle };
    const count = values.integer(src);
    const known = constantBits(src)?.map((bits) => bits & 31);
    if (known) return module.literal(known, count.type);
    return scalarsOf(src).every(isMasked)
      ? count
      : binary(count, "&", module.literal([31], scalarType(count.type.base)), count.type);
  }

  private comparison(symbol: string, result: NumericType): Expression {
    const [left, right] = this.sources();
    if (result.kind === "vector") return call(COMPARISONS[symbol]!, [left, right], result);
    const mirrored = left.isConstant && MIRRORED[symbol];
    return mirrored ? binary(right, mirrored, left, result) : binary(left, symbol, right, result);
  }

  /** Vectors of booleans have no operators. */
  private logic(symbol: string, result: NumericType): Expression {
    const operands = this.sources();
    const [left, right] = operands;
    if (result.kind === "scalar") return right ? binary(left, symbol + symbol, right, result) : negation(left);
    if (!right) return call("not", operands, result);
    const bits = reshaped(scalarType("uint"), "uint", result.components);
    const [first, second] = operands.map((it) => call(this.module.numeric(bits), [it], bits));
    return call(this.module.numeric(result), [binary(first, symbol, second, bits)], result);
  }

  private operator(symbol: string, result: NumericType): Expression {
    const { alu } = this;
    if (symbol in COMPARISONS) return this.comparison(symbol, result);
    if (alu.bitSize === 1) return symbol === "^" ? this.comparison("!=", result) : this.logic(symbol, result);
    if (alu.srcs.length === 1) return unary(symbol, this.source(0));
    if (symbol === "<<" || symbol === ">>") return binary(this.source(0), symbol, this.shiftCount(), result);
    // One side of an operation on each component may be a scalar.
    const scalar = alu.info.family ? undefined : [1, 0].find((at) => this.isRepeated(at));
    return binary(this.source(0, scalar === 0), symbol, this.source(1, scalar === 1), result);
  }

  private builtIn(name: string, result: NumericType): Expression {
    const scalars = SCALAR_ARGUMENTS[name]?.every((at) => this.isRepeated(at)) ? SCALAR_ARGUMENTS[name] : undefined;
    const args = this.alu.srcs.map((_, at) => this.source(at, scalars?.includes(at)));
    const value = call(name, args, result);
    return name === "unpackHalf2x16" ? this.module.widened(value) : value;
  }

  private outlined(result: NumericType): Expression {
    this.widens = false;
    return outlined(this.module, this.alu.op, this.sources(), result, (values, alu) =>
      new AluWriter(values, alu).write(),
    );
  }

  private select(result: NumericType): Expression {
    if (!this.isRepeated(0))
      return result.base === "float" ? call("mix", this.sources().reverse(), result) : this.outlined(result);
    const operands = [this.source(0, true), this.source(1), this.source(2)];
    const [test, first, second] = operands.map((it) => atMost(LOOSE, it));
    return {
      text: `${test} ? ${first} : ${second}`,
      level: CHOICE,
      type: result,
      isConstant: operands.every((it) => it.isConstant),
    };
  }

  private conversion(result: NumericType): Expression {
    const isUnsigned = this.alu.op === "b2i32" && this.values.typeFor(this.alu).base === "uint";
    const type = isUnsigned ? reshaped(result, "uint") : result;
    return call(this.module.numeric(type), this.sources(), type);
  }

  /** With `opposite`, a comparison gives the opposite answer. */
  write(opposite = false): Expression {
    const { values, alu, module } = this;
    const key = tableKey(alu);
    if (key === "vec") return values.gather(alu.srcs.flatMap(scalarsOf), values.typeFor(alu));
    const result = typeAt(alu, -1, this.base(-1));
    // This refuses a type that GLSL lacks.
    module.numeric(result);
    if (key === "bcsel") return this.select(result);
    if (key === "vector_extract") {
      const vector = this.source(0);
      const index = indexInto(values, alu.srcs[1], vector.type.components);
      return primary(
        elementOf({ text: atMost(PRIMARY, vector), type: vector.type }, index).text,
        result,
        vector.isConstant,
      );
    }
    if (key === "fsat") {
      const bounds = [0, 0x3f800000].map((bits) => module.literal([bits], scalarType("float")));
      return call("clamp", [this.source(0), ...bounds], result);
    }
    if (CONVERSIONS.includes(key)) return this.conversion(result);
    const spelling = key === "fsmoothstep" && !rises(alu) ? undefined : spellingOf(key);
    if (!spelling) return this.outlined(result);
    return /^\w/.test(spelling)
      ? this.builtIn(spelling, result)
      : this.operator(opposite ? OPPOSITES[spelling] : spelling, result);
  }
}
