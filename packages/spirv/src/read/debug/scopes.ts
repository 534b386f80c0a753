import type { SourceLocation } from "@nir/core";
import { asNode, asNumber, Debug, type DebugNode, type Detail, declaredAt, type Operand } from "../../debug/nodes.js";
import { Op } from "../../grammar/enums.js";
import { HEADER_WORDS } from "../../grammar/lookup.js";
import { decodeString } from "../module/binary.js";
import { Lines } from "../module/lines.js";
import type { Module } from "../module/module.js";
import type { Declarations } from "./declarations.js";

interface Line extends Omit<Detail, "scope"> {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** Source lines that also know their scopes, and the calls that another optimiser has inlined them at. */
export class ScopedLines extends Lines {
  /** For each non-semantic instruction in a function that has a scope but no line, the line of the scope. */
  private readonly unlined = new Map<number, SourceLocation | undefined>();
  private readonly calls = new Map<DebugNode, SourceLocation | undefined>();
  private readonly names = new Map<DebugNode | undefined, string>();
  private line: Line | undefined = undefined;
  private scope: DebugNode | undefined = undefined;
  private inlinedAt: SourceLocation | undefined = undefined;

  constructor(m: Module, declarations: Declarations) {
    super(m);
    const { words } = m;
    for (const node of declarations.nodes) if (node.debug === Debug.InlinedAt) this.noteCall(node);
    for (let at = HEADER_WORDS, label = 0; at < words.length; at = m.end(at)) {
      const op = words[at] & 0xffff;
      const debug = declarations.debugNumber(at);
      const operands = (): Operand[] => declarations.operandIds(at).map((id) => declarations.operand(id));
      if (op === Op.Label) label = words[at + 1];
      if (debug === Debug.Line) this.line = this.debugLine(operands());
      else if (op === Op.Line) {
        const [line, column] = [words[at + 2] >>> 0, words[at + 3] >>> 0];
        this.line = { file: this.file(words[at + 1]), line, column, source: undefined, lineEnd: 0, columnEnd: 0 };
      } else if (op === Op.NoLine || debug === Debug.NoLine || at === m.terminators[label]) this.line = undefined;
      else if (debug === Debug.Scope || debug === Debug.NoScope || op === Op.FunctionEnd) {
        const [scope, call] = debug === Debug.Scope ? operands().map(asNode) : [];
        this.scope = scope;
        this.inlinedAt = call && this.calls.get(call);
      } else {
        if (!this.line && this.scope && declarations.isNonSemantic(at))
          this.unlined.set(at, this.inScope(this.scope, undefined, this.inlinedAt));
        continue;
      }
      this.starts.push(m.end(at));
      this.origins.push(location(this.line, this.scope, this.inlinedAt));
    }
  }

  /** `at` for a non-semantic instruction, which needs its scope even where it has no line. */
  placeOf(offset: number): SourceLocation | undefined {
    return this.at(offset) ?? this.unlined.get(offset);
  }

  private nameOf(source: DebugNode | undefined): string {
    const text = source?.operands[0];
    if (!this.names.has(source) && text?.kind === "text")
      this.names.set(source, decodeString(Int32Array.from(text.words), 0, text.words.length)!);
    return this.names.get(source) ?? "";
  }

  private debugLine([operand, ...numbers]: readonly Operand[]): Line {
    const source = asNode(operand)?.debug === Debug.Source ? asNode(operand) : undefined;
    const [line = 0, lineEnd = 0, column = 0, columnEnd = 0] = numbers.map(asNumber);
    return { file: this.nameOf(source), line, column, source, lineEnd, columnEnd };
  }

  /** A line in the file of a scope, by default the first. */
  private inScope(scope: DebugNode, given: number | undefined, inlinedAt?: SourceLocation): SourceLocation | undefined {
    const [source, first] = declaredAt(scope);
    const line = given || first;
    return location(
      { file: this.nameOf(source), line, column: 0, source, lineEnd: line, columnEnd: 0 },
      scope,
      inlinedAt,
    );
  }

  private noteCall(call: DebugNode): void {
    const [scope, outer] = call.operands.slice(1).map(asNode);
    this.calls.set(call, scope && this.inScope(scope, asNumber(call.operands[0]), outer && this.calls.get(outer)));
  }
}

function location(
  at: Line | undefined,
  scope: DebugNode | undefined,
  inlinedAt: SourceLocation | undefined,
): SourceLocation | undefined {
  if (!at?.line) return undefined;
  const { file, line, column, source, lineEnd, columnEnd } = at;
  const detail: Detail = { scope, source, lineEnd, columnEnd };
  return { file, line, column, inlinedAt, detail };
}
