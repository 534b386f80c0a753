// The source lines that a module gives its instructions. Debug information has no meaning, so what is malformed in it
// is passed over rather than refused.
import type { SourceLocation } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { decodeString } from "./binary.js";
import type { Module } from "./module.js";

/** Instructions of `NonSemantic.Shader.DebugInfo`, in any of its versions. */
const DEBUG_SOURCE = 35;
const DEBUG_LINE = 103;
const DEBUG_NO_LINE = 104;

/** Runs of words that have one location, noted in the order of the module. */
export class Lines {
  protected readonly starts: number[] = [0];
  protected readonly origins: (SourceLocation | undefined)[] = [undefined];
  private readonly files = new Map<number, string>();

  constructor(private readonly m: Module) {}

  /** The location of the instruction at an offset. */
  at(offset: number): SourceLocation | undefined {
    const { starts } = this;
    let low = 0;
    for (let high = starts.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle;
    }
    return this.origins[low];
  }

  /** Gives what follows an offset a location. Line 0 is how compilers say that there is none. */
  start(offset: number, string = 0, line = 0, column = 0): void {
    this.starts.push(offset);
    this.origins.push(
      line ? { file: this.file(string), line: line >>> 0, column: column >>> 0, inlinedAt: undefined } : undefined,
    );
  }

  protected file(id: number): string {
    const { m, files } = this;
    const at = m.offsets[id];
    if (!files.has(id) && at && (m.words[at] & 0xffff) === Op.String)
      files.set(id, decodeString(m.words, at + 2, m.end(at)) ?? "");
    return files.get(id) ?? "";
  }
}

/** Takes note of an instruction that has no meaning, if it starts or ends a line. */
export function readLine(m: Module, at: number): void {
  const { words } = m;
  const op = words[at] & 0xffff;
  const code = op === Op.ExtInst && words[at + 3] === m.debugSet ? words[at + 4] : 0;
  if (op === Op.NoLine || code === DEBUG_NO_LINE) m.lines?.start(at);
  else if (op === Op.Line) {
    m.lines ??= new Lines(m);
    m.lines.start(at, words[at + 1], words[at + 2], words[at + 3]);
  } else if (code === DEBUG_LINE && at + 8 < m.end(at)) {
    const source = m.offsets[words[at + 5]];
    const [line, column] = [6, 8].map((i) => {
      const constant = m.constants[words[at + i]];
      return constant?.kind === "literal" ? Number(constant.values[0]) : 0;
    });
    m.lines ??= new Lines(m);
    m.lines.start(at, source && words[source + 4] === DEBUG_SOURCE ? words[source + 5] : 0, line, column);
  }
}
