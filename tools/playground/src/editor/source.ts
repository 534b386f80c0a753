import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, type Line } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Problem } from "../compile/protocol.js";
import { highlighting, type Language } from "./languages.js";
import { LIT, UNREACHED } from "./marks.js";
import { panelScrolling, scrollPanel } from "./scrolling.js";

/** The editor of the source. Tab leaves it, so that it does not trap the keyboard. */
export class SourceEditor {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  private readonly colours = new Compartment();
  private language: Language = "wgsl";

  /** `onEdit` is called for the user's changes only, and `onPick` with the lines that the user moves to or selects. */
  constructor(parent: HTMLElement, onEdit: () => void, onPick: (lines: readonly number[]) => void) {
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      EditorView.lineWrapping,
      bracketMatching(),
      indentOnInput(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Source" }),
      // A dropped file is opened by the page, not pasted in.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      LIT.field,
      UNREACHED.field,
      panelScrolling,
      EditorView.updateListener.of(({ docChanged, selectionSet }) => {
        if (docChanged) onEdit();
        if (docChanged || selectionSet) onPick(this.lightSelection());
      }),
    ];
    this.view = new EditorView({ parent });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Replaces the text, and what can be undone: one step back too many would put another document's text in this one. */
  open(doc: string): void {
    const extensions = [this.extensions, this.colours.of(highlighting(this.language))];
    this.view.setState(EditorState.create({ doc, extensions }));
    this.view.dispatch({ effects: scrollPanel(0, "top") });
  }

  /** Puts the cursor on a line, as if the user had. */
  goTo(line: number, column = 1): void {
    const anchor = this.offset(line, column);
    this.view.dispatch({ selection: { anchor }, effects: scrollPanel(anchor, "nearest") });
    this.view.focus();
  }

  /** Lights some lines, and scrolls to the first. */
  light(numbers: readonly number[]): void {
    const lines = this.lines(numbers);
    this.view.dispatch({ effects: [LIT.set(lines), ...(lines[0] ? [scrollPanel(lines[0].from, "nearest")] : [])] });
  }

  showUnreached(numbers: readonly number[]): void {
    this.view.dispatch({ effects: UNREACHED.set(this.lines(numbers)) });
  }

  setLanguage(language: Language): void {
    if (language !== this.language) this.view.dispatch({ effects: this.colours.reconfigure(highlighting(language)) });
    this.language = language;
  }

  /** Marks each problem that has a line on that line. */
  showProblems(problems: readonly Problem[]): void {
    const { state } = this.view;
    const diagnostics = problems.flatMap(({ severity, message, line, column, length }): Diagnostic[] => {
      if (line === undefined) return [];
      const { text, to } = state.doc.lineAt(this.offset(line, 1));
      const from = this.offset(line, column ?? text.search(/\S|$/) + 1);
      return [{ from, to: length ? Math.min(from + length, state.doc.length) : to, severity, message }];
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** The nearest place that the text has. */
  private offset(line: number, column: number): number {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    return Math.min(from + Math.max(column - 1, 0), to);
  }

  /** A `#line` directive can name lines that the text lacks. */
  private lines(numbers: readonly number[]): Line[] {
    const { doc } = this.view.state;
    return numbers.filter((number) => number >= 1 && number <= doc.lines).map((number) => doc.line(number));
  }

  private lightSelection(): number[] {
    const { doc, selection } = this.view.state;
    const { from, to, empty } = selection.main;
    const [first, last] = [doc.lineAt(from).number, doc.lineAt(empty ? to : to - 1).number];
    const numbers = Array.from({ length: last - first + 1 }, (_, i) => first + i);
    // A line's colour would hide the selection in it.
    this.view.dispatch({ effects: LIT.set(empty ? this.lines(numbers) : []) });
    return numbers;
  }
}
