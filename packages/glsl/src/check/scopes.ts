import type { Type } from "../language/types.js";
import type { Word } from "../preprocess/words.js";
import type { UserFunction, Variable } from "./tree.js";

/** What a name means in one scope. One with none of the meanings is a block's name, or has been reported already. */
export class Binding {
  variable: Variable | undefined = undefined;
  /** For a member of a block with no instance name: its index in `variable`. */
  member = -1;
  type: Type | undefined = undefined;
  functions: UserFunction[] | undefined = undefined;
  /** For the name of a block: the bits of the storage qualifiers that have a block of that name. */
  interfaces = 0;

  constructor(
    readonly word: Word,
    readonly level: number,
    readonly at: number,
    readonly hidden: Binding | undefined,
  ) {}
}

export const GLOBAL = 0;

/** Each word holds its own innermost binding, so looking up a name costs nothing. */
export class Scopes {
  level: number = GLOBAL;
  /** The bits of the default precisions, by the name of a type. It is replaced rather than changed. */
  precisions: Readonly<Record<string, number>> = {};
  private readonly bindings: Binding[] = [];
  private readonly outerPrecisions: Readonly<Record<string, number>>[] = [];

  enter(): void {
    this.outerPrecisions[this.level++] = this.precisions;
  }

  leave(): void {
    const { bindings } = this;
    this.precisions = this.outerPrecisions[--this.level];
    while (bindings.length > 0 && bindings[bindings.length - 1].level > this.level) {
      const { word, hidden } = bindings.pop()!;
      word.binding = hidden;
    }
  }

  bind(word: Word, at: number, level = this.level): Binding {
    word.binding = new Binding(word, level, at, word.binding);
    if (level > GLOBAL) this.bindings.push(word.binding);
    return word.binding;
  }
}
