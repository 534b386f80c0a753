// Tells an instruction's ids from its literals, by the grammar.
import { ENUMS } from "../../grammar/operands.js";
import { enumerantAt, type Syntax, syntaxOf } from "../../grammar/syntax.js";
import { afterString } from "../module/binary.js";
import type { Module } from "../module/module.js";

/** A literal word, a string or an id. */
export type Operand = number | string | { readonly id: number };

/** An instruction, taken apart. */
export class Decoded {
  readonly syntax: Syntax;
  /** Those after the result. */
  readonly operands: Operand[] = [];
  /** The operands that are ids. */
  readonly ids: number[] = [];
  /** Neither its opcode nor an enumerant among its operands needs a capability that the common reader lacks. */
  isCommon: boolean;
  private next: number;

  constructor(
    private readonly m: Module,
    readonly at: number,
  ) {
    this.syntax = syntaxOf(m.words[at] & 0xffff)!;
    this.isCommon = this.syntax.isCommon;
    this.next = at + 1 + Number(this.syntax.hasType) + Number(this.syntax.hasResult);
    this.take(this.syntax.operands);
    if (this.next < m.end(at)) m.fail("the instruction has more words than its operands take");
  }

  /** The result's id, or 0. */
  get result(): number {
    const { hasType, hasResult } = this.syntax;
    return hasResult ? this.m.words[this.at + 1 + Number(hasType)] : 0;
  }

  private take(codes: readonly string[]): void {
    const end = this.m.end(this.at);
    for (let i = 0; i < codes.length; i++) {
      const code = codes[i];
      if (this.next >= end && /\w$/.test(code)) this.m.fail("an operand is missing");
      for (let isFirst = true; this.next < end && (isFirst || code.includes("*")); isFirst = false) this.takeOne(code);
    }
  }

  private takeOne(code: string): void {
    const { m, operands, next } = this;
    const word = m.words[next] >>> 0;
    if (code[0] === "s") {
      operands.push(m.string(this.at, next));
      this.next = afterString(m.words, next);
      return;
    }
    this.next++;
    if (code[0] === "i") {
      operands.push({ id: m.checkId(word) });
      this.ids.push(word);
      return;
    }
    operands.push(word);
    const kind = Number.parseInt(code, 10);
    if (code[0] === "o") this.follow(syntaxOf(word), `the opcode ${word}`);
    else if (kind >= 0) {
      const [name, isMask] = ENUMS[kind];
      const bits = Array.from({ length: isMask ? 32 : 0 }, (_, i) => 2 ** i).filter((bit) => word & bit);
      for (const value of isMask ? bits : [word]) this.follow(enumerantAt(kind, value), `the ${name} ${value}`);
    }
  }

  /** Goes on with the operands that a value brings with it. */
  private follow(syntax: Syntax | undefined, what: string): void {
    if (!syntax) this.m.unsupported(`${what}, which is not in the grammar,`);
    this.isCommon &&= syntax.isCommon;
    this.take(syntax.operands);
  }
}
