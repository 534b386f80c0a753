import { defaultKeymap } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Range } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import type { Span } from "../compile/protocol.js";
import { highlighting, type Language } from "./languages.js";
import { LIT } from "./marks.js";
import { panelScrolling, scrollPanel } from "./scrolling.js";

/** What the viewer shows. */
export interface Listing {
  readonly text: string;
  readonly language?: Language;
  readonly spans?: readonly Span[];
  /** For a diff, each line's mark: a space, a plus or a minus. */
  readonly changes?: readonly string[];
  /** The labels of the values to colour. */
  readonly divergent?: readonly string[];
  readonly helpers?: readonly string[];
}

const CHANGED_LINE: Readonly<Record<string, Decoration>> = {
  "+": Decoration.line({ class: "line-added" }),
  "-": Decoration.line({ class: "line-removed" }),
};

/** The index of the first changed line, or -1. A change to the shader's heading counts only if there is no other. */
function mainChange({ text, changes = [] }: Listing): number {
  const lines = text.split("\n");
  const changed = [...changes.keys()].filter((index) => changes[index] !== " ");
  return changed.find((index) => !/^\w+: /.test(lines[index])) ?? changed[0] ?? -1;
}

/** The values in a line of NIR, outside its strings and its comment. */
function valuesIn(line: string): { label: string; from: number; to: number; defines: boolean }[] {
  return [...line.matchAll(/"(?:\\.|[^"])*"|\/\/.*|(%\d+)( = )?/g)]
    .filter(([, label]) => label)
    .map(({ 1: label, 2: equals, index }) => ({
      label,
      from: index,
      to: index + label.length,
      defines: Boolean(equals),
    }));
}

function valueAtCursor({ doc, selection }: EditorState): string | undefined {
  const line = doc.lineAt(selection.main.head);
  const column = selection.main.head - line.from;
  return valuesIn(line.text).find(({ from, to }) => from <= column && column <= to)?.label;
}

function decorations({ changes, divergent, helpers }: Listing): (view: EditorView) => DecorationSet {
  const [divergentValues, helperValues] = [new Set(divergent), new Set(helpers)];
  return ({ state, viewport }) => {
    const chosen = valueAtCursor(state);
    const ranges: Range<Decoration>[] = [];
    const last = state.doc.lineAt(viewport.to).number;
    for (let number = state.doc.lineAt(viewport.from).number; number <= last; number++) {
      const line = state.doc.line(number);
      const changed = CHANGED_LINE[changes?.[number - 1] ?? " "];
      if (changed) ranges.push(changed.range(line.from));
      for (const { label, from, to, defines } of valuesIn(line.text)) {
        const classes = ["value"];
        if (divergentValues.has(label)) classes.push("value-divergent");
        if (helperValues.has(label)) classes.push("value-helper");
        if (label === chosen) classes.push(defines ? "value-definition" : "value-use");
        ranges.push(Decoration.mark({ class: classes.join(" ") }).range(line.from + from, line.from + to));
      }
    }
    return Decoration.set(ranges);
  };
}

/** A read-only view of code. In NIR, the value at the cursor is marked wherever it appears. */
export class Viewer {
  private readonly view: EditorView;
  private spans: readonly Span[] = [];

  /** `describe` is given a sentence about each value that is chosen, and `onPick` the source lines behind the cursor. */
  constructor(
    parent: HTMLElement,
    private readonly describe: (text: string) => void,
    private readonly onPick: (lines: readonly number[]) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  /** Shows a listing at its first change or else at what is lit, or where it was if only the colours differ. */
  show(listing: Listing, lit: readonly number[]): void {
    const { view } = this;
    const { text, language, spans = [] } = listing;
    const place = text === view.state.doc.toString() ? view.scrollSnapshot() : undefined;
    const extensions = [
      EditorState.readOnly.of(true),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Result", inputmode: "none" }),
      EditorView.editorAttributes.of({ "data-language": language ?? "" }),
      keymap.of([...defaultKeymap, ...searchKeymap]),
      language ? highlighting(language) : [],
      language === "nir" ? this.values(listing) : [],
      EditorView.updateListener.of(({ selectionSet, state }) => selectionSet && this.pick(state.selection.main.head)),
      LIT.field,
      panelScrolling,
    ];
    this.spans = spans;
    view.setState(EditorState.create({ doc: text, selection: place && view.state.selection, extensions }));
    const found = this.spansOf(lit);
    const changed = mainChange(listing);
    const start = changed < 0 ? (found[0]?.from ?? 0) : view.state.doc.line(changed + 1).from;
    view.dispatch({ effects: [LIT.set(found), place ?? scrollPanel(start, "top")] });
  }

  /** Lights what came from some lines of the source, and scrolls to it. */
  light(lines: readonly number[]): void {
    const found = this.spansOf(lines);
    this.view.dispatch({ effects: [LIT.set(found), ...(found[0] ? [scrollPanel(found[0].from, "nearest")] : [])] });
  }

  /** Puts the cursor on the first occurrence of `text`. */
  reveal(text: string): void {
    const anchor = this.view.state.doc.toString().indexOf(text);
    this.view.dispatch({ selection: { anchor, head: anchor + text.length }, effects: scrollPanel(anchor, "top") });
    this.view.focus();
  }

  private spansOf(lines: readonly number[]): Span[] {
    const wanted = new Set(lines);
    return this.spans.filter((span) => span.lines.some((line) => wanted.has(line)));
  }

  private pick(at: number): void {
    const span = this.spans.findLast(({ from, to }) => from <= at && at <= to);
    this.view.dispatch({ effects: LIT.set(span ? [span] : []) });
    this.onPick(span?.lines ?? []);
  }

  private values(listing: Listing): Extension {
    const listener = EditorView.updateListener.of(({ selectionSet, state }) => {
      const chosen = selectionSet ? valueAtCursor(state) : undefined;
      if (chosen === undefined) return;
      const lines = listing.text
        .split("\n")
        .filter((line, index) => listing.changes?.[index] !== "-" && line.includes(chosen));
      const uses = lines.flatMap(valuesIn).filter(({ label, defines }) => label === chosen && !defines).length;
      this.describe(`${chosen} has ${uses} use${uses === 1 ? "" : "s"}.`);
    });
    return [EditorView.decorations.of(decorations(listing)), listener];
  }
}
