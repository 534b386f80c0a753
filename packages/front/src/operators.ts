// The operators and conversions that shading languages spell alike. Operands already have the same kind of component.
import {
  type AluOp,
  aluFamilyOp,
  type Builder,
  type Def,
  type DerefInstr,
  dimComponents,
  type ImageType,
  type Indices,
  identitySwizzle,
  type NumericType,
} from "@nir/core";
import { type Numeric, scalars } from "./values.js";

/** The binary operators that need no control flow. On vectors, comparisons work on each component. */
export type Operator =
  "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<<" | ">>" | "==" | "!=" | "<" | ">=" | ">" | "<=";

/** For floats, for signed integers, and for the rest where that differs. A remainder has the sign of the dividend. */
const OPERATORS: Readonly<Record<Operator, readonly [float: AluOp, int: AluOp, uint?: AluOp]>> = {
  "+": ["fadd", "iadd"],
  "-": ["fsub", "isub"],
  "*": ["fmul", "imul"],
  "/": ["fdiv", "idiv", "udiv"],
  "%": ["frem", "irem", "umod"],
  "&": ["iand", "iand"],
  "|": ["ior", "ior"],
  "^": ["ixor", "ixor"],
  "<<": ["ishl", "ishl"],
  ">>": ["ishr", "ishr", "ushr"],
  "==": ["feq", "ieq"],
  "!=": ["fneu", "ine"],
  "<": ["flt", "ilt", "ult"],
  ">=": ["fge", "ige", "uge"],
  ">": ["flt", "ilt", "ult"],
  "<=": ["fge", "ige", "uge"],
};

/** The opcode of an operator that works on each component. For `>` and `<=`, its sources are to be swapped. */
export function operatorOp(operator: Operator, { base }: NumericType): AluOp {
  const [float, int, uint = int] = OPERATORS[operator];
  return base === "float" ? float : base === "int" ? int : uint;
}

function matrixProduct(b: Builder, x: Numeric, left: NumericType, y: Numeric, right: NumericType): Def {
  const matrix = left.kind === "matrix" ? left : right;
  const other = matrix === left ? right : left;
  const shape = matrix.kind === "matrix" ? [matrix.length, matrix.element.length] : [];
  if (other.kind === "scalar") return b.alu(aluFamilyOp("fmat_scale", ...shape)!, matrix === left ? [x, y] : [y, x]);
  if (other.kind === "matrix") return b.alu(aluFamilyOp("fmat_mul", ...shape, other.length)!, [x, y]);
  return b.alu(aluFamilyOp(matrix === left ? "fmat_mul_vec" : "fvec_mul_mat", ...shape)!, [x, y]);
}

/** A scalar beside a vector or a matrix is repeated, and `*` with a matrix is its product. A shift's count has 32 bits. */
export function binary(
  b: Builder,
  operator: Operator,
  x: Numeric,
  left: NumericType,
  y: Numeric,
  right: NumericType,
): Def {
  if (operator === "*" && (left.kind === "matrix" || right.kind === "matrix"))
    return matrixProduct(b, x, left, y, right);
  return b.alu(operatorOp(operator, left), operator === ">" || operator === "<=" ? [y, x] : [x, y]);
}

/** The opcode that converts components to another type, if their bits change. A boolean is no such type. */
export function conversionOp(from: NumericType, to: NumericType): AluOp | undefined {
  const staysWhole = from.base !== "float" && from.base !== "bool" && to.base !== "float";
  if (from.bitSize === to.bitSize && (staysWhole || from.base === to.base)) return undefined;
  const target = staysWhole ? from.base : from.base === "bool" && to.base === "uint" ? "int" : to.base;
  return aluFamilyOp(`${from.base[0]}2${target[0]}`, to.bitSize);
}

/** Converts each component to the kind and the size that those of `to` have. */
export function convert(b: Builder, value: Numeric, from: NumericType, to: NumericType): Numeric {
  if (to.base === "bool") return from.base === "bool" ? value : b.alu(operatorOp("!=", from), [value, 0]);
  const op = conversionOp(from, to);
  return op ? b.alu(op, [value]) : value;
}

/** The coordinate of a storage image's texel, with its layer, padded to the four components that the IR wants. */
export function texelCoordinate(b: Builder, parts: readonly Numeric[]): Def {
  const given = parts.flatMap(scalars);
  const padding = b.undef(1, given[0].def.bitSize);
  return b.vec(identitySwizzle(4).map((i) => given[i] ?? padding));
}

/** The indices that every intrinsic on a storage image has. */
export function imageIndices(image: DerefInstr): Pick<Indices, "imageDim" | "imageArray" | "format"> {
  const { dim, arrayed, format } = image.type as ImageType;
  return { imageDim: dim, imageArray: arrayed, format };
}

/** The components of an image's size, with its layers. */
export function sizeComponents({ dim, arrayed }: ImageType): number {
  return (dim === "Cube" ? 2 : dimComponents(dim)) + Number(arrayed);
}
