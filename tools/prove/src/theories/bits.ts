// Every value is a bit-vector, and floats are IEEE's.
import { aluInfo, type BitSize, type ConstValue } from "@nir/core";
import type { Grade, Step } from "../program.js";
import { all, any, equal, ite, type Meaning, NoMeaning, type Query, type Term, type Theory } from "../query.js";
import { floatWordMeanings } from "./float-words.js";
import { Ieee } from "./ieee.js";
import { integerWordMeanings } from "./integer-words.js";
import { flag, isZero, Words, word, wordSort } from "./words.js";

interface Bits {
  readonly term: Term;
  readonly size: BitSize;
  /** Float arithmetic made it. If it is a NaN, `term` is any NaN, where the folder gives one in particular. */
  readonly isFloat: boolean;
}

export class BitTheory implements Theory<Bits> {
  private readonly words: Words;

  constructor(query: Query, hidesCostly: boolean) {
    this.words = new Words(query, hidesCostly);
  }

  input(name: string, size: BitSize): Bits {
    return { term: this.words.query.declare(name, wordSort(size)), size, isFloat: false };
  }

  constant(bits: ConstValue, size: BitSize): Bits {
    return { term: word(bits, size), size, isFloat: false };
  }

  /** The very bits that the folder gives. */
  private exact({ term, size, isFloat }: Bits): Term {
    if (!isFloat) return term;
    const f = new Ieee(this.words, size);
    return this.words.share(ite(f.isNan(term), f.literal(Number.NaN), term));
  }

  private select(condition: Bits, a: Bits, b: Bits): Bits {
    const isFloat = a.isFloat && b.isFloat;
    const [x, y] = [a, b].map((arm) => (isFloat ? arm.term : this.exact(arm)));
    return { term: this.words.share(ite(this.isAll(condition, false), y, x)), size: a.size, isFloat };
  }

  apply({ op, size }: Step, operands: readonly (readonly Bits[])[]): Meaning<Bits> {
    if (op === "bcsel" || op === "b32csel")
      return { values: [this.select(operands[0][0], operands[1][0], operands[2][0])] };
    const { inputs, output, family } = aluInfo(op);
    const meaning = integerWordMeanings[family ?? op] ?? floatWordMeanings[family ?? op];
    if (!meaning) throw new NoMeaning(op);
    const vectors = operands.map((values, i) =>
      values.map((value) => (inputs[i].type === "float" ? value.term : this.exact(value))),
    );
    const [a, b, c, d] = vectors.map(([first]) => first);
    const resultSize = output.bitSize || size;
    const result = meaning({ words: this.words, size, resultSize, a, b, c, d, vectors });
    const { value, undefinedWhen } = typeof result === "string" ? { value: result, undefinedWhen: undefined } : result;
    const values = [value].flat().map((term) => ({
      term: this.words.share(output.type === "bool" ? flag(term, resultSize, -1) : term),
      size: resultSize,
      isFloat: output.type === "float",
    }));
    return { values, undefinedWhen };
  }

  isAll(value: Bits, set: boolean): Term {
    return set ? equal(this.exact(value), word(-1, value.size)) : isZero(value.term, value.size);
  }

  alike(a: Bits, b: Bits, grade: Grade): Term {
    if (!a.isFloat && !b.isFloat) return equal(a.term, b.term);
    const f = new Ieee(this.words, a.size);
    const zeros = grade === "zeroSign" ? [all(f.isZero(a.term), f.isZero(b.term))] : [];
    return any(equal(a.term, b.term), all(f.isNan(a.term), f.isNan(b.term)), ...zeros);
  }
}
