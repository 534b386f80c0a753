import type { Binding } from "../check/scopes.js";
import type { Scalar } from "../language/arithmetic.js";
import type { Dialect } from "../language/dialect.js";
import { keywordNeeds, qualifierBits, reservedNeeds } from "../language/keywords.js";
import { findType, type Type } from "../language/types.js";

/** A word at a place, as macros hold it. */
export interface Token {
  readonly word: Word;
  readonly at: number;
  /** The name of a macro that was met inside that macro, and so is never expanded. */
  readonly isFrozen: boolean;
}

export interface Macro {
  readonly name: string;
  /** `NOWHERE` for a predefined macro. */
  readonly at: number;
  /** Each parameter's position; absent for a macro without brackets. */
  readonly parameters: ReadonlyMap<Word, number> | undefined;
  readonly body: readonly Token[];
  isExpanding: boolean;
}

/**
 * The spelling of a token. A shader has one object for each spelling, which holds all that the spelling means just
 * now. So the one look-up by the lexer also serves the preprocessor, the keywords and the scopes.
 */
export class Word {
  macro: Macro | undefined = undefined;
  binding: Binding | undefined = undefined;
  /** The built-in type that it names, or the type of a number that has been read. */
  type: Type | undefined = undefined;
  value: readonly Scalar[] | undefined = undefined;
  /** A qualifier's bits. */
  bits = 0;

  constructor(
    /** `name`, `number`, `string`, `type`, `qualifier`, `reserved`, `invalid` or `end`; else the text itself. */
    public kind: string,
    readonly text: string,
    /** To the preprocessor, keywords are identifiers too. */
    readonly isIdentifier = false,
    /** How tightly it binds as a binary operator, from 1; `ASSIGNS` for an assignment. */
    readonly precedence = 0,
  ) {}
}

export const ASSIGNS = -1;

/** The end of the input, of a directive's line, or of a macro's argument. */
export const END: Word = /* @__PURE__ */ new Word("end", "");

export class Words {
  private readonly words = new Map<string, Word>();
  /** Those whose kind depends on the version and the extensions. */
  private readonly special: Word[] = [];

  constructor(
    private readonly dialect: Dialect,
    /** Called with each new identifier, to define it if it is a predefined macro. */
    private readonly predefine: (word: Word) => void,
  ) {}

  identifier(text: string): Word {
    let word = this.words.get(text);
    if (word !== undefined) return word;
    word = new Word("name", text, true);
    this.words.set(text, word);
    if (this.classify(word)) this.special.push(word);
    else this.predefine(word);
    return word;
  }

  number(text: string): Word {
    let word = this.words.get(text);
    if (word !== undefined) return word;
    word = new Word("number", text);
    this.words.set(text, word);
    return word;
  }

  /** Says whether the word is more than a name in any dialect. */
  private classify(word: Word): boolean {
    const { dialect } = this;
    const { text } = word;
    const named = findType(text);
    const needs = named ? named.needs : keywordNeeds(text);
    const reserved = reservedNeeds(text);
    word.type = undefined;
    if (needs === undefined || !dialect.has(needs)) {
      word.kind = reserved !== undefined && dialect.has(reserved) ? "reserved" : "name";
    } else if (named) {
      // Only Vulkan has textures and samplers apart. Shaders for OpenGL use those words as names, and may go on to.
      const usage = named.type.opaque?.usage;
      word.kind = usage === "texture" || usage === "sampler" ? "name" : "type";
      word.type = named.type;
    } else {
      word.bits = qualifierBits(text);
      word.kind = word.bits ? "qualifier" : text;
    }
    return (needs ?? reserved) !== undefined;
  }

  /** To be called when the version or the extensions have changed. */
  reclassify(): void {
    for (const word of this.special) this.classify(word);
  }

  all(): Word[] {
    return [...this.words.values()];
  }
}
