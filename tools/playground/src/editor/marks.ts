import { type Extension, type Line, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

type Stretch = Pick<Line, "from" | "to">;

/** Stretches of an editor's text that have a class until others are set, or the text changes. */
export interface Marks {
  readonly field: Extension;
  set(stretches: readonly Stretch[]): StateEffect<unknown>;
}

function marks(name: string): Marks {
  const effect = StateEffect.define<readonly Stretch[]>();
  const [whole, part] = [Decoration.line({ class: name }), Decoration.mark({ class: name })];
  const decorate = (doc: Text, stretches: readonly Stretch[]): DecorationSet => {
    const ranges = stretches.flatMap(({ from, to }) => {
      const line = doc.lineAt(from);
      return line.from === from && line.to === to ? whole.range(from) : from < to ? part.range(from, to) : [];
    });
    return Decoration.set(ranges, true);
  };
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(old, { effects, docChanged, newDoc }) {
      const given = effects.findLast((it) => it.is(effect));
      return given ? decorate(newDoc, given.value) : docChanged ? Decoration.none : old;
    },
    provide: (it) => EditorView.decorations.from(it),
  });
  return { field, set: (stretches) => effect.of(stretches) };
}

/** A line of the source, and the code that came from it. */
export const LIT = marks("lit");

/** What the check did not reach. */
export const UNREACHED = marks("unreached");
