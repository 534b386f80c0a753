import {
  type AluFamily,
  type AluInstr,
  type AluOp,
  type BaseType,
  bitsToFloat,
  type NumericType,
  type Src,
  vectorType,
} from "@nir/core";
import {
  atMost,
  binary,
  call,
  constantBits,
  type Expression,
  negation,
  PRIMARY,
  primary,
  scalarsOf,
  tableKey,
  typeAt,
  unary,
  type Values,
} from "@nir/emit";
import { unsupported } from "../unsupported.js";
import type { Module } from "./module.js";
import { BIT_FIELDS, spellingOf } from "./operators.js";

const DIVISIONS: readonly AluOp[] = ["idiv", "udiv", "irem", "imod", "umod"];
const CLAMPS: readonly AluOp[] = ["fclamp", "nclamp", "iclamp", "uclamp"];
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

/** Whether WGSL would refuse these sources when they are constant, though the others are not. */
function hasBadConstants({ op, info, srcs, bitSize }: AluInstr): boolean {
  if (info.commutative) return false;
  const [a, b, c, d] = srcs.map(constantBits);
  const number = (bits: number): number =>
    info.output.type === "float" ? bitsToFloat(bits, bitSize) : info.output.type === "uint" ? bits : bits | 0;
  if (DIVISIONS.includes(op)) return !b || b.includes(0);
  if (op === "ishl" || op === "ishr" || op === "ushr") return !b || b.some((count) => count > 31);
  if (op === "ldexp") return !b || b.some((exponent) => (exponent | 0) > 15);
  if (CLAMPS.includes(op)) return !b || !c || b.some((low, i) => number(low) > number(c[i]));
  if (op === "fsmoothstep") return !a || !b || a.some((low, i) => number(low) >= number(b[i]));
  const [offset, count] = op === "bitfield_insert" ? [c, d] : [b, c];
  return BIT_FIELDS.includes(op) && (!offset || !count || offset[0] + count[0] > 32);
}

/** Writes one ALU instruction as an expression. */
export class AluWriter {
  /** Its name in the tables of operators and functions. */
  private readonly key: string;
  /** How its integers are read, where the opcode leaves that open. */
  private readonly sign: BaseType | undefined = undefined;

  constructor(
    private readonly values: Values<Module>,
    private readonly alu: AluInstr,
  ) {
    this.key = tableKey(alu);
    // WGSL negates only signed integers, and counts bits in the type that it is given.
    const takesEither = (alu.info.anySign && alu.op !== "ineg") || alu.op === "bit_count";
    if (!takesEither) return;
    const held = values.heldAs(...alu.srcs.slice(0, alu.op === "ishl" ? 1 : 2));
    this.sign = (held && held !== "float" ? held : values.typeFor(alu).base) === "int" ? "int" : "uint";
  }

  private base(at: number): BaseType {
    const { type, bitSize } = at < 0 ? this.alu.info.output : this.alu.info.inputs[at];
    if (type === "any") return this.values.typeFor(this.alu).base;
    return this.sign && (!bitSize || this.alu.op === "bit_count") ? this.sign : type;
  }

  /** `scalar` says that a source which repeats one component may be given as just that. */
  private source(at: number, scalar = false): Expression {
    const src: Src = this.alu.srcs[at];
    if (scalar && src.swizzle.length > 1 && (constantBits(src) ?? src.swizzle).every((it, _, all) => it === all[0]))
      return this.values.part(src, 0, 1, this.base(at));
    return this.values.readAs(src, typeAt(this.alu, at, this.base(at)));
  }

  /** Keeps WGSL from evaluating, and rejecting, what a GPU would compute. */
  private guard(operands: Expression[]): Expression[] {
    const { module } = this.values;
    if (operands.every((operand) => operand.isConstant)) operands[0] = module.atRunTime(operands[0]);
    const checked = this.key === "fsmoothstep" ? 0 : operands.length - 1;
    const isPair = operands.length > 2;
    if (
      operands.length < 2 ||
      !hasBadConstants(this.alu) ||
      (isPair && !operands[checked ? checked - 1 : 1].isConstant)
    )
      return operands;
    return operands.with(checked, module.atRunTime(operands[checked]));
  }

  private operator(symbol: string, result: NumericType): Expression {
    const { alu } = this;
    if (alu.srcs.length === 1)
      return alu.bitSize === 1 ? negation(this.source(0)) : unary(symbol, this.guard([this.source(0)])[0]);
    const mixes = /[-+*/%]/.test(symbol) && !alu.info.family;
    const second = this.source(1, mixes);
    const first = this.source(0, mixes && second.type.components === alu.numComponents);
    const [left, right] = alu.bitSize === 1 ? [first, second] : this.guard([first, second]);
    // Dawn takes `false && x` for a constant, and would then evaluate, and perhaps reject, what is made of it.
    const isEager = alu.numComponents > 1 || left.isConstant;
    if (alu.bitSize === 1 && /^[&|^]$/.test(symbol))
      return binary(left, symbol === "^" ? "!=" : isEager ? symbol : symbol + symbol, right, result);
    const mirrored = left.isConstant && MIRRORED[symbol];
    return mirrored ? binary(right, mirrored, left, result) : binary(left, symbol, right, result);
  }

  private builtIn(spelling: string, result: NumericType): Expression {
    const { op, srcs } = this.alu;
    const [name, member] = spelling.split(".");
    const isScalar = (at: number): boolean =>
      (name === "mix" && at === 2) || (BIT_FIELDS.includes(op) && at > 0 && at >= srcs.length - 2);
    const args = this.guard(srcs.map((_, at) => this.source(at, isScalar(at))));
    // These give the kind of integer that they take.
    const type = op === "find_lsb" || op === "ufind_msb" ? args[0].type : result;
    const value = call(name, args, type);
    return member ? primary(`${value.text}.${member}`, type) : value;
  }

  private conversion(result: NumericType): Expression {
    const [value] = this.guard([this.source(0)]);
    const type =
      this.key === "b2i"
        ? vectorType(this.values.typeFor(this.alu).base === "uint" ? "uint" : "int", result.bitSize, result.components)
        : result;
    return call(this.values.module.numeric(type), [value], type);
  }

  private bitcast(value: Expression, type: NumericType): Expression {
    return call(`bitcast<${this.values.module.numeric(type)}>`, this.guard([value]), type);
  }

  /** With `opposite`, a comparison gives the opposite answer. */
  write(opposite = false): Expression {
    const { values, alu, key } = this;
    if (key === "vec") return values.gather(alu.srcs.flatMap(scalarsOf), values.typeFor(alu));
    // Halves are the only small numbers that WGSL has, so they are what these two move about.
    if (key === "pack_32_2x16") return this.bitcast(values.read(alu.srcs[0], "float"), vectorType("uint", 32, 1));
    if (key === "unpack_32_2x16") return this.bitcast(values.read(alu.srcs[0], "uint"), vectorType("float", 16, 2));
    const result = typeAt(alu, -1, this.base(-1));
    for (const { def } of alu.srcs) if (def.bitSize === 64) throw unsupported("a 64-bit type");
    if (key === "bcsel") return call("select", [this.source(2), this.source(1), this.source(0, true)], result);
    if (key === "vector_extract")
      return primary(
        `${atMost(PRIMARY, this.source(0))}[${values.module.atRunTime(values.integer(alu.srcs[1])).text}]`,
        result,
      );
    const spelling = spellingOf(key);
    if (spelling && /^\w/.test(spelling)) return this.builtIn(spelling, result);
    if (spelling) return this.operator(opposite ? OPPOSITES[spelling] : spelling, result);
    if (CONVERSIONS.includes(key)) return this.conversion(result);
    const isNarrow = [alu.info.output, ...alu.info.inputs].some((it) => it.type !== "float" && it.bitSize & (8 | 16));
    throw unsupported(isNarrow ? `an 8- or 16-bit integer (${alu.op})` : `the operation ${alu.op}`);
  }
}
