import { type AluArity, type AluOp, aluOps, type BitSize } from "../alu/index.js";
import { usageError } from "../errors.js";
import { type BuiltInIntrinsics, declaredIntrinsics } from "../intrinsics/table.js";
import { addContinueList, insertIf, insertLoop, insertPhi } from "../ir/control-flow.js";
import { after, atEnd, blockJump, cursorBlock } from "../ir/cursor.js";
import { addPhiSrc } from "../ir/edit.js";
import { type AluInstr, type Def, Flag, type JumpInstr, type JumpOp, type PhiInstr } from "../ir/instr.js";
import { type Block, type If, type Loop, nextNode } from "../ir/nodes.js";
import { InstrNode } from "../ir/storage.js";
import { InstrBuilder, type IntrinsicOptions } from "./instructions.js";
import { addAluMethod, addIntrinsicMethod, methods } from "./methods.js";
import type { IntrinsicOperands, Made, OfLength, Tuple, Value } from "./signatures.js";
import type { Operand } from "./values.js";

type Digit = "0" | "1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9";

/** An opcode as a method name: `fround_even` is `froundEven`. Between two digits the underscore stays: `pack32_2x16`. */
export type MethodName<Op extends string> = Op extends `${infer Head}_${infer Tail}`
  ? [Head, Tail] extends [`${string}${Digit}`, `${Digit}${string}`]
    ? `${Head}_${MethodName<Tail>}`
    : `${Head}${Capitalize<MethodName<Tail>>}`
  : Op;

/** A method for each ALU opcode. */
export type AluMethods = { [Op in AluOp as MethodName<Op>]: (...srcs: Tuple<Operand, AluArity<Op>>) => AluInstr };

/** A method for each built-in intrinsic, which takes its sources and then its options. */
export type IntrinsicMethods = {
  [Op in Exclude<keyof BuiltInIntrinsics, "debug_printf"> as MethodName<Op>]: <
    First extends Operand = Operand,
    Second extends Operand = Operand,
  >(
    ...args: [...IntrinsicOperands<Op, First, Second>, options?: IntrinsicOptions<Op>]
  ) => Made<Op>;
};

/**
 * The ways out of the body of a `Builder.loop` that carries `Carried` values and gives `Results`. Values default to
 * those that the iteration started with.
 */
export interface LoopExits<Carried extends number = number, Results extends number = Carried> {
  /** Leaves the loop, which gives `results`. */
  break<const List extends readonly Value[]>(results?: OfLength<List, Results>): void;
  breakIf<const List extends readonly Value[]>(condition: Operand, results?: OfLength<List, Results>): void;
  /** Starts the next iteration with `values`. */
  continue<const List extends readonly Value[]>(values?: OfLength<List, Carried>): void;
}

export interface Builder extends AluMethods, IntrinsicMethods {
  /**
   * Builds a loop that carries values. `body` gets them as they are at the start of an iteration, and gives those for
   * the next, or nothing to keep them. The loop gives the results of the `break` that left it, which are as many as
   * it carries unless `exits` is declared otherwise, as in `exits: LoopExits<2, 1>`.
   *
   *     const [sum] = b.loop([b.int(0), b.int(0)], ([sum, i], exits) => {
   *       exits.breakIf(b.ige(i, 10));
   *       return [b.iadd(sum, i), b.iadd(i, 1)];
   *     });
   */
  loop<
    const Initial extends readonly Operand[],
    // biome-ignore lint/suspicious/noConfusingVoidType: a body that keeps its values need not return anything
    const Next extends readonly Value[] | undefined | void,
    Results extends number = Initial["length"],
  >(
    initial: Initial,
    body: (
      values: Tuple<Def, Initial["length"]>,
      exits: LoopExits<Initial["length"], Results>,
    ) => OfLength<Next, Initial["length"]>,
  ): Tuple<Def, Results>;
}

/**
 * Inserts instructions and control flow at a cursor. It has a method for each ALU opcode and each intrinsic.
 *
 *     const uv = b.fmul(b.loadVar(input), 0.5);
 *     const x = b.if(b.flt(b.channel(uv, 0), 0), () => b.fneg(uv), () => uv);
 */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the static block defines what the interface declares.
export class Builder extends InstrBuilder {
  static {
    aluOps().forEach(addAluMethod);
    declaredIntrinsics().forEach(addIntrinsicMethod);
    // biome-ignore lint/complexity/noThisInStatic: naming the class here would keep bundlers from dropping it.
    Object.setPrototypeOf(this.prototype, Object.setPrototypeOf(methods, InstrBuilder.prototype));
  }

  /** A jump, which must end its block. */
  jump(op: JumpOp): JumpInstr {
    return this.place(new InstrNode("jump", op, undefined, 0, 32, undefined));
  }

  /** A phi with no sources yet, in `block` or else the cursor's. Give it one for each predecessor with `addPhiSrc`. */
  phi(numComponents = 1, bitSize: BitSize = 32, block: Block = cursorBlock(this.at)): PhiInstr {
    const phi = insertPhi(block, numComponents, bitSize);
    (phi as unknown as InstrNode).flags = this.flags & (Flag.relaxedPrecision | Flag.nonUniform);
    if (this.origin && block === cursorBlock(this.at)) phi.origin = this.origin;
    return phi;
  }

  /** Inserts an `if` and moves into its then branch. */
  pushIf(condition: Operand): If {
    const node = insertIf(this.at, this.source(condition, "if", { bitSize: 1 }));
    node.origin = this.origin;
    this.at = atEnd(node.thenList.last);
    return node;
  }

  /** Moves to the end of the else branch. */
  pushElse(node: If): void {
    this.at = atEnd(node.elseList.last);
  }

  /** Inserts a loop and moves into its body. */
  pushLoop(): Loop {
    const node = insertLoop(this.at);
    node.origin = this.origin;
    this.at = atEnd(node.body.last);
    return node;
  }

  /** Moves to the end of a loop's continue list, making one if need be. */
  pushContinue(node: Loop): void {
    this.at = atEnd(addContinueList(node).last);
  }

  /** Moves to just after an if or a loop. */
  pop(node: If | Loop): void {
    this.at = after(node);
  }

  /** The phi that joins a value from each branch of an `if`. */
  ifPhi(node: If, thenValue: Def, elseValue: Def): PhiInstr {
    const phi = this.phi(thenValue.numComponents, thenValue.bitSize, nextNode(node));
    if (!blockJump(node.thenList.last)) addPhiSrc(phi, node.thenList.last, thenValue);
    if (!blockJump(node.elseList.last)) addPhiSrc(phi, node.elseList.last, elseValue);
    return phi;
  }

  /** Builds an `if`. When both branches give a value, or a list of values, it gives the phis that join them. */
  if(condition: Operand, onTrue: () => Value, onFalse: () => Value): Def;
  if<const Then extends readonly Value[], const Else extends readonly Value[]>(
    condition: Operand,
    onTrue: () => Then,
    onFalse: () => OfLength<Else, Then["length"]>,
  ): Tuple<Def, Then["length"]>;
  if(condition: Operand, onTrue: () => unknown, onFalse?: () => unknown): undefined;
  if(condition: Operand, onTrue: () => unknown, onFalse?: () => unknown): Def | Def[] | undefined {
    const node = this.pushIf(condition);
    const a = onTrue();
    this.pushElse(node);
    const b = onFalse?.();
    this.pop(node);
    if (Array.isArray(a) && Array.isArray(b)) {
      if (a.length !== b.length) throw usageError("both branches of an if must give the same number of values");
      return a.map((def, i) => this.ifPhi(node, def, b[i]));
    }
    const isValue = (x: unknown): x is Def => x instanceof InstrNode && x.numComponents > 0;
    return isValue(a) && isValue(b) ? this.ifPhi(node, a, b) : undefined;
  }
}
