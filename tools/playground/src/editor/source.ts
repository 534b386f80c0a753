import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Problem } from "../compile/protocol.js";
import { highlighting } from "./languages.js";

/** The editor of the source. Tab leaves it, so that it does not trap the keyboard. */
export class SourceEditor {
  private readonly view: EditorView;
  private readonly colours = new Compartment();
  private language: "glsl" | "nir" = "glsl";

  /** `onEdit` is called for the user's changes only. */
  constructor(parent: HTMLElement, onEdit: () => void) {
    this.view = new EditorView({
      parent,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        EditorView.lineWrapping,
        bracketMatching(),
        indentOnInput(),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
        this.colours.of(highlighting(this.language)),
        EditorView.contentAttributes.of({ "aria-label": "Source" }),
        // A dropped file is opened by the page, not pasted in.
        EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (docChanged && !transactions.some((transaction) => transaction.isUserEvent("open"))) onEdit();
        }),
      ],
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Replaces the text, in a way that can be undone. */
  open(text: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true, userEvent: "open" });
  }

  setLanguage(language: "glsl" | "nir"): void {
    if (language !== this.language) this.view.dispatch({ effects: this.colours.reconfigure(highlighting(language)) });
    this.language = language;
  }

  /** Marks each problem that has a line on that line. */
  showProblems(problems: readonly Problem[]): void {
    const { state } = this.view;
    const diagnostics = problems.flatMap(({ message, line, column }): Diagnostic[] => {
      if (line === undefined) return [];
      const { from, to, text } = state.doc.line(Math.min(Math.max(line, 1), state.doc.lines));
      const start = column === undefined ? Math.max(text.search(/\S/), 0) : column - 1;
      return [{ from: Math.min(from + start, to), to, severity: "error", message }];
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }
}
