import { usageError } from "../errors.js";
import type { BitSize } from "./bits.js";
import { type AluDeclaration, type AluOperand, ANY_SIGN, COMMUTES, IDEMPOTENT, LOGICAL, REGROUPS } from "./declare.js";
import { bitwiseOps } from "./ops/bitwise.js";
import { compareOps } from "./ops/compare.js";
import { convertOps } from "./ops/convert.js";
import { floatOps } from "./ops/float.js";
import { integerOps } from "./ops/integer.js";
import { matrixOps } from "./ops/matrix.js";
import { packOps } from "./ops/pack.js";
import { vectorOps } from "./ops/vector.js";

/** Every ALU opcode, by name. Documentation calls the sources `a`, `b`, `c` and `d`. */
export const aluTable: Readonly<
  typeof vectorOps &
    typeof floatOps &
    typeof integerOps &
    typeof bitwiseOps &
    typeof compareOps &
    typeof convertOps &
    typeof packOps &
    typeof matrixOps
> = Object.assign(
  // An object with no prototype starts as a hash table, which fills several times faster than a literal.
  Object.create(null),
  vectorOps,
  floatOps,
  integerOps,
  bitwiseOps,
  compareOps,
  convertOps,
  packOps,
  matrixOps,
);

/** The name of an ALU opcode. The union is open: later versions add to it. */
export type AluOp = keyof typeof aluTable;

/** How many sources an opcode takes. */
export type AluArity<Op extends AluOp> = (typeof aluTable)[Op] extends AluDeclaration<infer N> ? N : never;

/** What the table says about an ALU opcode. */
export interface AluInfo {
  readonly name: AluOp;
  /** @internal The opcode's index in `aluOps()`. */
  readonly id: number;
  readonly inputs: readonly AluOperand[];
  readonly output: AluOperand;
  /** The first two sources may be swapped. */
  readonly commutative: boolean;
  /** A chain may be regrouped; for floats, that changes rounding. */
  readonly associative: boolean;
  /** Combining a value with itself gives that value. */
  readonly idempotent: boolean;
  /** The result's bits are the same whether the unsized integer operands are signed or not. */
  readonly anySign: boolean;
  /** The sizes that the unsized operands may have. Every size, when there is no such operand. */
  readonly bitSizes: readonly BitSize[];
  /** For an opcode that comes in several shapes or sizes, its name without them: `"fdot"`, `"fmat_mul"`, `"i2f"`. */
  readonly family: string | undefined;
  /** The numbers that follow the family in the name: `[3]` for `fdot3`, `[2, 4]` for `ftranspose2x4`. */
  readonly shape: readonly number[] | undefined;
}

const ALL_SIZES: readonly BitSize[] = [1, 8, 16, 32, 64];
const INT_SIZES = ALL_SIZES.slice(1);
const FLOAT_SIZES = ALL_SIZES.slice(2);
const BOOL_SIZES = ALL_SIZES.slice(0, 4);

function describe(name: AluOp, id: number): AluInfo {
  const { inputs, output, flags, family, shape }: AluDeclaration = aluTable[name];
  let type: AluOperand["type"] | undefined;
  for (let i = 0; i < inputs.length && !type; i++) if (!inputs[i].bitSize) type = inputs[i].type;
  let bitSizes = !type || type === "any" || flags & LOGICAL ? ALL_SIZES : INT_SIZES;
  if (type === "float") bitSizes = FLOAT_SIZES;
  if (type === "bool") bitSizes = BOOL_SIZES;
  const commutative = (flags & COMMUTES) !== 0;
  const associative = (flags & REGROUPS) === REGROUPS;
  const idempotent = (flags & IDEMPOTENT) !== 0;
  const anySign = (flags & ANY_SIGN) !== 0;
  return { name, id, inputs, output, commutative, associative, idempotent, anySign, bitSizes, family, shape };
}

const names = Object.keys(aluTable) as AluOp[];
const infos = new Map<string, AluInfo>();
for (let id = 0; id < names.length; id++) infos.set(names[id], describe(names[id], id));

/** The properties of an opcode. */
export function aluInfo(op: AluOp): AluInfo {
  const info = infos.get(op);
  if (!info) throw usageError(`there is no ALU opcode "${op}"`);
  return info;
}

/** The properties of the opcode with this name, if there is one. */
export function findAluInfo(name: string): AluInfo | undefined {
  return infos.get(name);
}

/** Every ALU opcode. */
export function aluOps(): readonly AluOp[] {
  return names;
}

/** The member of a family with this shape, if there is one: `aluFamilyOp("fmat_mul_vec", 4, 3)`, `aluFamilyOp("i2f", 32)`. */
export function aluFamilyOp(family: string, ...shape: number[]): AluOp | undefined {
  const info = infos.get(family + shape.join("x"));
  return info?.family === family ? info.name : undefined;
}

/** The opcode that gathers 1 to 16 components: `mov`, `vec2` … `vec16`. */
export function vecOp(numComponents: number): AluOp {
  // They open the table, in this order.
  if (numComponents >= 1 && numComponents <= 16) return names[numComponents - 1] as AluOp;
  throw usageError(`a value has 1 to 16 components, not ${numComponents}`);
}

/** Whether an opcode is one of `vec2` … `vec16`. `mov` is not. */
export function isVecOp(op: AluOp): boolean {
  return infos.get(op)?.family === "vec";
}
