import {
  type AluInfo,
  type AluOp,
  aluInfo,
  type BaseType,
  type BitSize,
  type ConstValue,
  floatToBits,
  intToBits,
  vecOp,
} from "../alu/index.js";
import { usageError } from "../errors.js";
import { atEnd, type Cursor, cursorBlock } from "../ir/cursor.js";
import { copyArray, newArray } from "../ir/data.js";
import { placeInstr } from "../ir/edit.js";
import type { AluInstr, Def, Instr, LoadConstInstr, Swizzled, UndefInstr } from "../ir/instr.js";
import type { SourceLocation } from "../ir/origin.js";
import type { Scalar } from "../ir/scalar.js";
import type { Shader, ShaderFunction } from "../ir/shader.js";
import { InstrNode, SrcNode } from "../ir/storage.js";
import { identitySwizzle, internSwizzle, repeatSwizzle } from "../ir/swizzle.js";
import { isPlain } from "../ir/uses.js";
import { ownType, type Reading, typeAmong, wholeBits } from "./numbers.js";
import type { Value } from "./signatures.js";

/**
 * What the builder takes for a source: a value, some or one of its components (another instruction's source will do),
 * or a constant. A number takes the type that its user reads. Where bits are only moved, as by `vec` and `bcsel`, it is
 * an integer beside an integer and a float beside a fraction; otherwise a whole number other than 0 is a usage error.
 */
export type Operand = Value | Swizzled | Scalar | number | bigint | boolean;

/** Reads the three object forms without telling them apart first. */
interface Reference {
  readonly def?: Def;
  readonly swizzle?: readonly number[];
  readonly component?: number;
}

function defOf(operand: object): Def {
  return operand instanceof InstrNode ? (operand as Def) : ((operand as Reference).def ?? (operand as Def));
}

function swizzleOf(operand: object): readonly number[] {
  if (operand instanceof InstrNode) return identitySwizzle(operand.numComponents);
  const { swizzle, component } = operand as Reference;
  if (swizzle) return operand instanceof SrcNode ? swizzle : internSwizzle(swizzle);
  if (component === undefined) throw usageError("a source must be a value of this copy of @nir/core, or a constant");
  return repeatSwizzle(component, 1);
}

function unsizedBits({ inputs }: AluInfo, operands: readonly Operand[]): BitSize {
  let guess: BitSize = 32;
  for (let i = 0; i < inputs.length; i++) {
    const operand = operands[i];
    if (inputs[i].bitSize) continue;
    if (typeof operand === "object") return defOf(operand).bitSize;
    if (typeof operand !== "number") guess = typeof operand === "bigint" ? 64 : 1;
  }
  return guess;
}

function widest({ inputs }: AluInfo, operands: readonly Operand[]): number {
  let width = 1;
  for (let i = 0; i < inputs.length; i++) {
    const operand = operands[i];
    if (!inputs[i].components && typeof operand === "object") width = Math.max(width, swizzleOf(operand).length);
  }
  return width;
}

/** The type of the numbers among the operands that an opcode only moves. */
function movedType({ inputs }: AluInfo, operands: readonly Operand[]): BaseType | "any" {
  const peers = operands.filter((_, i) => inputs[i].type === "any");
  return typeAmong(peers.map((it) => (typeof it === "object" ? { def: defOf(it), component: swizzleOf(it)[0] } : it)));
}

/** The part of `Builder` that makes constants and ALU instructions. */
export class ValueBuilder {
  /** @internal The cursor, for moves that leave `origin` alone. */
  declare protected at: Cursor;
  /** The source location of new instructions, ifs and loops. To choose it, set it after `cursor`. */
  declare origin: SourceLocation | undefined;
  /** Bits of `Flag` for new instructions. Those about arithmetic go only on ALU instructions. */
  declare flags: number;

  /** Starts at a cursor, or at the end of a function or of a shader's entry point. */
  constructor(at: Cursor | ShaderFunction | Shader) {
    this.cursor = "block" in at ? at : atEnd(("body" in at ? at : at.entryPoint).body.last);
    this.flags = 0;
  }

  /** Where the next instruction goes. Setting it also sets `origin`, to that of what the cursor was put beside. */
  get cursor(): Cursor {
    return this.at;
  }

  set cursor(cursor: Cursor) {
    this.at = cursor;
    this.origin = cursor.origin;
  }

  get fn(): ShaderFunction {
    return cursorBlock(this.at).fn;
  }

  get shader(): Shader {
    return this.fn.shader;
  }

  /** @internal */
  protected place<T extends Instr>(node: InstrNode): T {
    node.origin = this.origin;
    placeInstr(node as Instr, this.at);
    return node as unknown as T;
  }

  /** A constant with exactly these bits. */
  constant(values: readonly ConstValue[], bitSize: BitSize = 32): LoadConstInstr {
    return this.place(new InstrNode("load_const", "load_const", undefined, values.length, bitSize, copyArray(values)));
  }

  /** A float constant, or a vector of them. */
  float(value: number | readonly number[], bitSize: BitSize = 32): LoadConstInstr {
    return this.constant(
      typeof value === "number" ? [floatToBits(value, bitSize)] : value.map((x) => floatToBits(x, bitSize)),
      bitSize,
    );
  }

  /** An integer constant, signed or not, or a vector of them. */
  int(value: number | bigint | readonly (number | bigint)[], bitSize: BitSize = 32): LoadConstInstr {
    return this.constant(
      typeof value === "object" ? value.map((x) => wholeBits(x, bitSize)) : [wholeBits(value, bitSize)],
      bitSize,
    );
  }

  bool(value: boolean): LoadConstInstr {
    return this.constant([value ? 1 : 0], 1);
  }

  /** A constant with all bits clear. */
  zero(numComponents = 1, bitSize: BitSize = 32): LoadConstInstr {
    return this.constant(
      identitySwizzle(numComponents).map(() => (bitSize === 64 ? 0n : 0)),
      bitSize,
    );
  }

  undef(numComponents = 1, bitSize: BitSize = 32): UndefInstr {
    return this.place(new InstrNode("undef", "undef", undefined, numComponents, bitSize, undefined));
  }

  /** @internal */
  private literal(
    value: number | bigint | boolean,
    read: BaseType | "any",
    bitSize: BitSize,
    user: string,
    count = 1,
  ): Def {
    if (value === undefined) throw usageError("a source is missing; b.if gives one only if both branches give values");
    const type = read === "any" && typeof value === "number" ? ownType(value, bitSize, user) : read;
    let bits: ConstValue;
    if (type === "float") bits = floatToBits(Number(value), bitSize);
    else if (typeof value === "boolean") bits = intToBits(value ? -1 : 0, bitSize);
    else if (bitSize === 1 && ![0, 1, -1].includes(Number(value)))
      throw usageError(`${value} is read as a boolean here; write true or false`);
    else if (typeof value === "number" && bitSize < 64 && Math.abs(value) >= 2 ** 32)
      throw usageError(`${value} does not fit the ${bitSize}-bit integer that is read here; b.int keeps its low bits`);
    else bits = wholeBits(value, bitSize);
    return this.constant(count > 1 ? new Array(count).fill(bits) : [bits], bitSize);
  }

  /** @internal An operand as a value for `user`. A constant fills a vector, as it does in arithmetic. */
  protected source(operand: Operand, user: string, { base = "any", bitSize, components, kind }: Reading = {}): Def {
    if (typeof operand === "object") return this.value(operand);
    if (kind === "matrix" && operand) throw usageError(`${operand} is not a matrix; give b.float every component`);
    const size = bitSize ?? (typeof operand === "number" ? 32 : typeof operand === "bigint" ? 64 : 1);
    return this.literal(operand, base, size, user, components);
  }

  /** An operand as a value: a `mov` is made only if it is swizzled. Make a whole number with `int` or `float`. */
  value(operand: Operand): Def {
    if (operand instanceof InstrNode) return operand as Def;
    if (typeof operand === "object") {
      const def = defOf(operand);
      return isPlain({ def, swizzle: swizzleOf(operand) }) ? def : this.alu("mov", [operand]);
    }
    return this.source(operand, "value");
  }

  /** An ALU instruction. A one-component operand is repeated to the width of the others, or to `numComponents`. */
  alu(op: AluOp, operands: readonly Operand[], numComponents?: number): AluInstr {
    const info = aluInfo(op);
    const { inputs, output } = info;
    if (operands.length !== inputs.length)
      throw usageError(`${op} takes ${inputs.length} sources, not ${operands.length}`);
    const bitSize = unsizedBits(info, operands);
    const width = output.components || (numComponents ?? widest(info, operands));
    const node = new InstrNode("alu", info.name, info, width, output.bitSize || bitSize, undefined);
    node.flags = this.flags;
    node.srcs = newArray(inputs.length);
    for (let i = 0; i < inputs.length; i++) {
      const input = inputs[i];
      const given = operands[i];
      const size = input.bitSize || bitSize;
      // Zero has the same bits as a float and as an integer.
      const isOpen = input.type === "any" && typeof given === "number" && !Object.is(given, 0);
      const operand =
        typeof given === "object"
          ? given
          : this.literal(given, isOpen ? movedType(info, operands) : input.type, size, op);
      const def = defOf(operand);
      const needed = input.components || width;
      let swizzle = swizzleOf(operand);
      if (swizzle.length === 1 && needed > 1) swizzle = repeatSwizzle(swizzle[0], needed);
      if (swizzle.length !== needed || def.bitSize !== size) {
        throw usageError(`source ${i} of ${op} must be ${size}x${needed}, not ${def.bitSize}x${swizzle.length}`);
      }
      node.srcs[i] = new SrcNode(node, def, swizzle, undefined);
    }
    return this.place(node);
  }

  /** Some components of a value, in the order given. */
  swizzle(def: Def, components: readonly number[]): Def {
    return this.value({ def, swizzle: components });
  }

  /** One component of a value. */
  channel(def: Def, component: number): Def {
    return this.value({ def, component });
  }

  /** A vector of one-component operands. */
  vec(components: readonly Operand[]): Def {
    return components.length === 1 ? this.source(components[0], "vec") : this.alu(vecOp(components.length), components);
  }
}
