import type { SourceLocation } from "../../ir/origin.js";
import { quote } from "../../ir/spelling.js";

/**
 * Writes the `origin` lines, each of which holds for all that follows it. A call that was inlined is declared once and
 * then named by number, which keeps the text linear however deep the calls were.
 *
 *     origin #0 = "main.frag":20
 *     origin "light.glsl":5:3 from #0
 */
export class OriginPrinter {
  private readonly calls = new Map<SourceLocation, number>();
  private last: SourceLocation | undefined = undefined;
  private lastText = "none";

  constructor(private readonly line: (text: string) => void) {}

  private text({ file, line, column, inlinedAt }: SourceLocation): string {
    return `${quote(file)}:${line}${column ? `:${column}` : ""}${inlinedAt ? ` from #${this.calls.get(inlinedAt)}` : ""}`;
  }

  moveTo(origin: SourceLocation | undefined): void {
    if (origin === this.last) return;
    const { calls } = this;
    const undeclared: SourceLocation[] = [];
    for (let call = origin?.inlinedAt; call && !calls.has(call); call = call.inlinedAt) undeclared.push(call);
    for (const call of undeclared.reverse()) {
      this.line(`origin #${calls.size} = ${this.text(call)}`);
      calls.set(call, calls.size);
    }
    const text = origin ? this.text(origin) : "none";
    if (text !== this.lastText) this.line(`origin ${text}`);
    this.last = origin;
    this.lastText = text;
  }
}
