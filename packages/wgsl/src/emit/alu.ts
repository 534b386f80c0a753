import {
  type AluInstr,
  type BaseType,
  bitsToFloat,
  matrixType,
  type NumericType,
  type Src,
  vectorType,
} from "@nir/core";
import { unsupported } from "../unsupported.js";
import { atMost, binary, call, type Expression, negation, PRIMARY, primary, unary } from "./expression.js";
import { spellingOf, tableKey } from "./operators.js";
import { constantBits, scalarsOf, type Values } from "./values.js";

const EITHER_SIGN = /^(i(add|sub|mul|not|and|or|xor|shl|eq|ne)|amul|bitfield_(insert|reverse)|bit_count)$/;
const MIRRORED: Readonly<Record<string, string | undefined>> = { "<": ">", ">=": "<=" };
const OPPOSITES: Readonly<Record<string, string>> = { "<": ">=", ">=": "<", "==": "!=", "!=": "==" };

/** The columns of the matrix that an opcode takes as a source, or at -1 gives; 0 where it has none. */
function columnsAt({ info: { family, shape = [] } }: AluInstr, at: number): number {
  if (family === "fmat_mul") return shape[at ? 2 : 0];
  if (family === "ftranspose") return shape[at ? 1 : 0];
  const isFirst = family === "fmat_mul_vec" || family === "fdeterminant";
  return (isFirst && at === 0) || (family === "fvec_mul_mat" && at === 1) || (family === "fmat_scale" && at < 1)
    ? shape[0]
    : 0;
}

function typeAt(alu: AluInstr, at: number, base: BaseType): NumericType {
  const { bitSize } = at < 0 ? alu : alu.srcs[at].def;
  const components = at < 0 ? alu.numComponents : alu.srcs[at].swizzle.length;
  const columns = columnsAt(alu, at);
  return columns
    ? matrixType(columns, components / columns, bitSize)
    : vectorType(bitSize === 1 ? "bool" : base, bitSize, components);
}

/** Whether WGSL would refuse these sources when they are constant, though the others are not. */
function hasBadConstants({ op, srcs, bitSize }: AluInstr): boolean {
  const [a, b, c, d] = srcs.map(constantBits);
  const number = (bits: number): number =>
    op[0] === "f" ? bitsToFloat(bits, bitSize) : op[0] === "u" ? bits : bits | 0;
  if (/^[iu](div|rem|mod)$/.test(op)) return !b || b.includes(0);
  if (/^[iu]sh[lr]$/.test(op)) return !b || b.some((count) => count > 31);
  if (op === "ldexp") return !b || b.some((exponent) => (exponent | 0) > 15);
  if (op.endsWith("clamp")) return !b || !c || b.some((low, i) => number(low) > number(c[i]));
  if (op === "fsmoothstep") return !a || !b || a.some((low, i) => number(low) >= number(b[i]));
  const [offset, count] = op === "bitfield_insert" ? [c, d] : [b, c];
  return /bitfield_(insert|extract)/.test(op) && (!offset || !count || offset[0] + count[0] > 32);
}

/** Writes one ALU instruction as an expression. */
export class AluWriter {
  /** Its name in the tables of operators and functions. */
  private readonly key: string;
  /** How its integers are read, where the opcode leaves that open. */
  private readonly sign: BaseType | undefined;

  constructor(
    private readonly values: Values,
    private readonly alu: AluInstr,
  ) {
    this.key = tableKey(alu);
    const held = values.heldAs(...alu.srcs.slice(0, alu.op === "ishl" ? 1 : 2));
    const wanted = held && held !== "float" ? held : values.typeFor(alu).base;
    this.sign = EITHER_SIGN.test(alu.op) ? (wanted === "int" ? "int" : "uint") : undefined;
  }

  private base(at: number): BaseType {
    const { type, bitSize } = at < 0 ? this.alu.info.output : this.alu.info.inputs[at];
    if (type === "any") return this.values.typeFor(this.alu).base;
    return this.sign && (!bitSize || this.alu.op === "bit_count") ? this.sign : type;
  }

  /** `scalar` says that a source which repeats one component may be given as just that. */
  private source(at: number, scalar = false): Expression {
    const src: Src = this.alu.srcs[at];
    const bits = constantBits(src);
    if (scalar && (bits ?? src.swizzle).every((it, _, all) => it === all[0]))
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
    if (alu.bitSize === 1 && /^[&|^]$/.test(symbol))
      return binary(left, symbol === "^" ? "!=" : alu.numComponents > 1 ? symbol : symbol + symbol, right, result);
    const mirrored = left.isConstant && MIRRORED[symbol];
    return mirrored ? binary(right, mirrored, left, result) : binary(left, symbol, right, result);
  }

  private builtIn(spelling: string, result: NumericType): Expression {
    const { op, srcs } = this.alu;
    const [name, member] = spelling.split(".");
    const isScalar = (at: number): boolean =>
      (name === "mix" && at === 2) || (name.endsWith("Bits") && at > 0 && at >= srcs.length - 2);
    const args = this.guard(srcs.map((_, at) => this.source(at, isScalar(at))));
    // These give the kind of integer that they take.
    const type = /^(find_lsb|ufind_msb)$/.test(op) ? args[0].type : result;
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
    if (/^([fiub]2[fiu]|f2f16_rtne)$/.test(key)) return this.conversion(result);
    throw unsupported(/^(?!f2f).*(8|16)/.test(key) ? `an 8- or 16-bit integer (${alu.op})` : `the operation ${alu.op}`);
  }
}
