// Works out where in the source each line of written code came from. Statements are plain strings, which ifs and loops
// regroup, so a line is followed by its text: from a list into the construct around it, and from a function into the module.
import { type CfList, type Def, type Instr, NirError, type SourceLocation } from "@nir/core";
import type { Language } from "../text/language.js";
import type { Statement } from "../text/lines.js";
import { isRepeated } from "./plan.js";
import type { Step } from "./steps.js";

/** The option of the writers that leads from their code back to the source. */
export interface LineOptions {
  /**
   * Told, in order, each line of a function's body that has source locations, from 1. The first is that of the statement,
   * and the others those of the expressions in it. It cannot go with `minify`.
   */
  readonly onLine?: ((line: number, origins: readonly SourceLocation[]) => void) | undefined;
}

interface Line {
  readonly text: string;
  readonly origins: readonly SourceLocation[];
}

/** A member of a list of statements, with its lines. */
interface Entry {
  readonly statement: Statement;
  readonly lines: readonly Line[];
}

const ONLY_BRACES = /^\}( else \{)?$/;

function textsOf(statement: Statement): string[] {
  return typeof statement === "string" ? statement.split("\n").map((it) => it.trim()) : statement.flatMap(textsOf);
}

function innerLists(step: Step): CfList[] {
  if (step.kind === "loop") return [step.body.list];
  return step.kind === "if" || step.kind === "switch" ? step.arms.map(({ list }) => list) : [];
}

/** A step's own location, and the values that it reads. */
function partsOf(step: Step): [own: SourceLocation | undefined, read: Def[]] {
  if (step.kind === "if") return [step.node.origin, [step.node.condition.def]];
  if (step.kind === "loop") return [step.node.origin, []];
  if (step.kind === "switch") return [step.arms[0].list.owner?.origin, [step.found.selector.def]];
  if (step.kind === "copies") return [undefined, step.copies.map(([, value]) => value)];
  if (step.kind === "return") return [step.value?.origin, step.value ? [step.value] : []];
  return [step.origin, step.srcs.map(({ def }) => def)];
}

function groupBy<Item>(items: readonly Item[], key: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) (groups.get(key(item)) ?? groups.set(key(item), []).get(key(item))!).push(item);
  return groups;
}

/** Follows one module as it is written. Its `trace` is for the `Language`. */
class LineTracer {
  private readonly lists = new Map<CfList, Entry[]>();
  /** The instructions that have a statement, and so are not part of the expressions that use them. */
  private readonly stated = new Set<Step>();

  private originsOf(step: Step): SourceLocation[] {
    const [own, read] = partsOf(step);
    const origins = [own];
    const folded = new Set<Instr>(read);
    for (const instr of folded) {
      if (this.stated.has(instr) || instr.kind === "phi" || instr.kind === "load_const") continue;
      // A mere name is shared by all its uses, but has the location of only one.
      if (!isRepeated(instr as Def)) origins.push(instr.origin);
      for (const { def } of instr.srcs) folded.add(def);
    }
    const known = origins.filter((it) => it !== undefined);
    // A plain copy has no location of its own, so it takes those of its values.
    return known.length || step.kind !== "copies" ? known : read.flatMap(({ origin }) => origin ?? []);
  }

  private take(list: CfList): Entry[] {
    const entries = this.lists.get(list) ?? [];
    this.lists.delete(list);
    return entries;
  }

  readonly trace = (step: Step, out: readonly Statement[], list: CfList): void => {
    const entries = this.lists.get(list) ?? [];
    this.lists.set(list, entries);
    // A `for` takes its counter's declaration from among the statements before it.
    const moved = step.kind === "loop" ? entries.findIndex(({ statement }, i) => statement !== out[i]) : -1;
    const inner = [...(moved < 0 ? [] : entries.splice(moved)), ...innerLists(step).flatMap((it) => this.take(it))];
    const statements = out.slice(entries.length);
    if (!statements.length) return;
    const waiting = groupBy(inner.flatMap(({ lines }) => lines).reverse(), ({ text }) => text);
    const found = statements.map((statement) =>
      textsOf(statement).map((text) => ({ text, origins: waiting.get(text.replace(/^\} else /, ""))?.pop()?.origins })),
    );
    // What is left has become part of the construct's own line, as the test and the step of a `for` do.
    const own = [...this.originsOf(step), ...[...waiting.values()].flat().flatMap(({ origins }) => origins)];
    this.stated.add(step);
    for (const [i, statement] of statements.entries()) {
      const lines = found[i].map(({ text, origins }) => ({
        text,
        origins: ONLY_BRACES.test(text) ? [] : (origins ?? own),
      }));
      entries.push({ statement, lines });
    }
  };

  /** Finds the body of each function in the finished code, and reports its lines. */
  report(code: string, onLine: NonNullable<LineOptions["onLine"]>): void {
    const texts = textsOf(code);
    const places = groupBy([...texts.keys()], (at) => texts[at]);
    const origins: Set<SourceLocation>[] = [];
    const bodies = [...this.lists.values()].map((entries) =>
      entries.slice(0, entries.at(-1)?.statement === "return;" ? -1 : undefined).flatMap(({ lines }) => lines),
    );
    // A short body may also be part of a long one, and equal functions may have been joined.
    for (const body of bodies.sort((a, b) => b.length - a.length)) {
      const starts = places.get(body[0]?.text)?.filter((at) => body.every(({ text }, i) => texts[at + i] === text));
      const start = starts?.find((at) => !origins[at]) ?? starts?.[0];
      if (start === undefined) continue;
      for (const [i, line] of body.entries())
        origins[start + i] = new Set([...(origins[start + i] ?? []), ...line.origins]);
    }
    origins.forEach((found, at) => {
      if (found.size) onLine(at + 1, [...found]);
    });
  }
}

/** Calls a writer with what its `Language` is to have as `trace`, and reports the lines of its code if that is asked for. */
export function traceLines<Result extends { readonly code: string }>(
  { onLine, minify }: LineOptions & { readonly minify?: boolean | undefined },
  write: (trace?: Language["trace"]) => Result,
): Result {
  if (onLine === undefined) return write();
  if (typeof onLine !== "function") throw new NirError("usage", "the option onLine must be a function");
  if (minify) throw new NirError("usage", "the option onLine cannot go with minify, which leaves no lines");
  const tracer = new LineTracer();
  const result = write(tracer.trace);
  tracer.report(result.code, onLine);
  return result;
}

/** The options that a writer shares with its lean form, which check them. What is no object is left for that check too. */
export function withoutLines<Options extends LineOptions>(options: Options): Omit<Options, "onLine"> {
  if (typeof options !== "object" || !options || !("onLine" in options)) return options;
  const { onLine: _, ...others } = options;
  return others;
}
