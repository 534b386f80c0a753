import { stableNumbers } from "@nir/compiler";
import { type Block, countInstrs, type Def, divergence, instrs, print, type Shader } from "@nir/core";
import { neededByHelpers } from "@nir/opt-tex-skip-helpers";
import { markChanges } from "./diff.js";
import { type GraphNode, layOut } from "./graph.js";
import { linesOfSubject } from "./origins.js";
import type { Snapshot, Step } from "./protocol.js";

/** Keeps what the page shows of a shader after each pass. */
export class Recorder {
  readonly steps: Step[] = [];
  private readonly number = stableNumbers();
  private text: string | undefined;
  /** The lines of the source behind each line of `text`. */
  private origins: readonly number[][] = [];

  constructor(private readonly shader: Shader) {}

  record(name: string, milliseconds: number, changed: boolean): void {
    this.steps.push({ name, milliseconds, snapshot: changed ? this.snapshot() : undefined });
  }

  private snapshot(): Snapshot {
    const { shader, number } = this;
    const values = new Map<Def, string>();
    const blocks = new Map<Block, Pick<GraphNode, "label" | "divergent">>();
    const origins: number[][] = [];
    const text = print(shader, {
      number,
      stripLocations: true,
      onLine(line, subject, label) {
        origins[line - 1] = linesOfSubject(subject);
        if (label === undefined) return;
        if (!("succs" in subject)) values.set(subject as Def, label);
        else if (subject.fn === shader.entryPoint) {
          const divergent = subject !== subject.fn.endBlock && divergence(subject.fn).isBlockDivergent(subject);
          blocks.set(subject, { label, divergent });
        }
      },
    });
    const labels = (test: (def: Def) => boolean): string[] =>
      [...values].filter(([def]) => test(def)).map(([, label]) => label);
    const hasCalls = instrs(shader.entryPoint).some(({ kind }) => kind === "call");
    const diff = markChanges(this.text ?? text, text);
    const unread = { before: 0, after: 0 };
    const sources = diff.map(([mark]) => {
      const before = mark === "+" ? undefined : this.origins[unread.before++];
      return (mark === "-" ? before : origins[unread.after++]) ?? [];
    });
    this.text = text;
    this.origins = origins;
    return {
      diff: diff.join("\n"),
      sources,
      instructions: countInstrs(shader),
      divergent: labels((def) => divergence(def.block.fn).isDivergent(def)),
      helpers: hasCalls ? undefined : labels(neededByHelpers(shader)),
      graph: layOut(shader.entryPoint, blocks),
    };
  }
}
