import type { BaseType, CfList, ConstValue, NumericType } from "@nir/core";
import type { Target } from "../target.js";
import type { Expression } from "./expression.js";
import type { Statement } from "./lines.js";

/** How a language of C's family spells types, values and statements. */
export interface Language extends Target {
  readonly minify: boolean;
  /** How deep lists of statements may nest, where that of the function is the first. */
  readonly maxDepth: number;
  /** What opens a loop with no condition. */
  readonly forever: string;
  /** A type's name. Throws if the language lacks the type. */
  numeric(type: NumericType): string;
  literal(values: readonly ConstValue[], type: NumericType): Expression;
  /** The same bits, read in another way. */
  cast(value: Expression, base: BaseType): Expression;
  /** The statement that names a value. A variable may have none yet. */
  declare(name: string, type: NumericType, value: string | undefined, isVariable: boolean): string;
  /** What follows `if`, `while` or `switch`. */
  subject(text: string): string;
  /** A case that does not run on into the next. The default has no labels. */
  switchCase(labels: readonly string[], body: Statement[]): Statement[];
  /** Told of each step of a list once it is written. Only `traceLines` supplies this. */
  trace?(step: object, out: readonly Statement[], list: CfList): void;
}
