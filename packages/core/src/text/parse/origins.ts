import type { SourceLocation } from "../../ir/origin.js";
import type { Scanner } from "./scanner.js";

/** A header line or a log may start with the same word. */
const START = /origin[ \t]+(?="|#\d+[ \t]*=|none[ \t]*(?:\r?\n|$|\/[/*]))/y;

/** Reads the `origin` lines of one dump. */
export class OriginReader {
  /** The location of whatever is declared next. */
  current: SourceLocation | undefined = undefined;
  private readonly calls = new Map<number, SourceLocation>();

  constructor(private readonly s: Scanner) {}

  /** Reads the line if it is one of these, and says whether it was. */
  read(): boolean {
    const { s } = this;
    if (s.text[s.at] !== "o" || !s.touching(START)) return false;
    if (s.eat("#")) {
      const number = s.integer();
      if (this.calls.has(number)) s.fail(`the origin #${number} is declared twice`);
      s.expect("=");
      this.calls.set(number, this.location());
    } else this.current = s.keyword("none") ? undefined : this.location();
    s.endLine();
    return true;
  }

  private location(): SourceLocation {
    const { s } = this;
    const file = s.string() ?? s.expected("a file name in quotes");
    s.expect(":");
    const line = s.integer();
    const column = s.eat(":") ? s.integer() : 0;
    return { file, line, column, inlinedAt: s.keyword("from") ? this.call() : undefined };
  }

  private call(): SourceLocation {
    const { s } = this;
    s.expect("#");
    const number = s.integer();
    return this.calls.get(number) ?? s.fail(`the origin #${number} is not declared before its use`);
  }
}
