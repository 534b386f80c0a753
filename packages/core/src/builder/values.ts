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
import { placeInstr } from "../ir/edit.js";
import type { AluInstr, Def, Instr, LoadConstInstr, Swizzled, UndefInstr } from "../ir/instr.js";
import type { Scalar } from "../ir/scalar.js";
import type { Shader, ShaderFunction } from "../ir/shader.js";
import { InstrNode, SrcNode } from "../ir/storage.js";
import { identitySwizzle, internSwizzle, repeatSwizzle } from "../ir/swizzle.js";
import { isPlain } from "../ir/uses.js";

/**
 * What the builder takes for a source: a value, some or one of its components (another instruction's source will do),
 * or a constant. A number is a float where the opcode reads a float, and otherwise an integer.
 */
export type Operand = Def | Swizzled | Scalar | number | bigint | boolean;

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

/** The part of `Builder` that makes constants and ALU instructions. */
export class ValueBuilder {
  /** Where the next instruction goes. */
  declare cursor: Cursor;
  /** Bits of `Flag` for new instructions. Those about arithmetic go only on ALU instructions. */
  declare flags: number;

  /** Starts at a cursor, or at the end of a function or of a shader's entry point. */
  constructor(at: Cursor | ShaderFunction | Shader) {
    this.cursor = "block" in at ? at : atEnd(("body" in at ? at : at.entryPoint).body.last);
    this.flags = 0;
  }

  get fn(): ShaderFunction {
    return cursorBlock(this.cursor).fn;
  }

  get shader(): Shader {
    return this.fn.shader;
  }

  /** @internal */
  protected place<T extends Instr>(node: InstrNode): T {
    placeInstr(node as Instr, this.cursor);
    return node as unknown as T;
  }

  /** A constant with exactly these bits. The array is kept, not copied. */
  constant(values: readonly ConstValue[], bitSize: BitSize = 32): LoadConstInstr {
    return this.place(new InstrNode("load_const", "load_const", undefined, values.length, bitSize, values));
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
      typeof value === "object" ? value.map((x) => intToBits(x, bitSize)) : [intToBits(value, bitSize)],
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
  protected literal(value: number | bigint | boolean, type: BaseType | "any", bitSize: BitSize): Def {
    if (value === undefined) throw usageError("a source is missing");
    if (type === "float") return this.float(Number(value), bitSize);
    if (typeof value === "boolean") return this.int(value ? -1 : 0, bitSize);
    if (typeof value === "bigint" || Number.isInteger(value)) return this.int(value, bitSize);
    throw usageError(`${value} is read as an integer here; make a float with Builder.float`);
  }

  /** An operand as a value: a `mov` is made only if it is swizzled. A number becomes a 32-bit integer. */
  value(operand: Operand): Def {
    if (operand instanceof InstrNode) return operand as Def;
    if (typeof operand === "object") {
      const def = defOf(operand);
      return isPlain({ def, swizzle: swizzleOf(operand) }) ? def : this.alu("mov", [operand]);
    }
    return this.literal(operand, "int", typeof operand === "number" ? 32 : typeof operand === "bigint" ? 64 : 1);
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
    node.srcs = new Array(inputs.length);
    for (let i = 0; i < inputs.length; i++) {
      const input = inputs[i];
      const given = operands[i];
      const size = input.bitSize || bitSize;
      const operand = typeof given === "object" ? given : this.literal(given, input.type, size);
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
    return components.length === 1 ? this.value(components[0]) : this.alu(vecOp(components.length), components);
  }
}
