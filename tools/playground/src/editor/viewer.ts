import { defaultKeymap } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Range } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import { highlighting, type Language } from "./languages.js";

/** What the viewer shows. */
export interface Listing {
  readonly text: string;
  readonly language?: Language;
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

/** The index of the line at which the longest run of changed lines starts. */
function largestChange(changes: readonly string[] = []): number {
  let largest = { index: 0, length: 0 };
  for (const { index, 0: run } of changes.join("").matchAll(/[-+]+/g)) {
    if (run.length > largest.length) largest = { index, length: run.length };
  }
  return largest.index;
}

/** A read-only view of code. In NIR, the value at the cursor is marked wherever it appears. */
export class Viewer {
  private readonly view: EditorView;

  /** `describe` is given a sentence about each value that is chosen. */
  constructor(
    parent: HTMLElement,
    private readonly describe: (text: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  /** Shows a listing at its largest change, or where it was if only the colours differ. */
  show(listing: Listing): void {
    const { view } = this;
    const { text, language, changes } = listing;
    const place = text === view.state.doc.toString() ? view.scrollSnapshot() : undefined;
    const extensions = [
      EditorState.readOnly.of(true),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Result" }),
      keymap.of([...defaultKeymap, ...searchKeymap]),
      language ? highlighting(language) : [],
      language === "nir" ? this.values(listing) : [],
    ];
    view.setState(EditorState.create({ doc: text, selection: place && view.state.selection, extensions }));
    const { from } = view.state.doc.line(Math.min(largestChange(changes) + 1, view.state.doc.lines));
    view.dispatch({ effects: place ?? EditorView.scrollIntoView(from, { y: "start", yMargin: 160 }) });
  }

  /** Puts the cursor on the first occurrence of `text`. */
  reveal(text: string): void {
    const anchor = this.view.state.doc.toString().indexOf(text);
    const effects = EditorView.scrollIntoView(anchor, { y: "start", yMargin: 60 });
    this.view.dispatch({ selection: { anchor, head: anchor + text.length }, effects });
    this.view.focus();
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
