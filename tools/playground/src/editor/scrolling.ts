// CodeMirror brings a place into view by scrolling everything around it, the page included. That suits the cursor as one
// types, but what the page shows of its own accord must move only the panel.
import { EditorSelection, type Extension, type SelectionRange, type StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** With `"nearest"`, a place that shows already stays where it is. */
type Alignment = "top" | "nearest";

const requests = new WeakMap<SelectionRange, Alignment>();

/** Brings a place into view in an editor that has `panelScrolling`. */
export function scrollPanel(at: number, alignment: Alignment): StateEffect<unknown> {
  const place = EditorSelection.cursor(at);
  requests.set(place, alignment);
  return EditorView.scrollIntoView(place);
}

/** The top of a place, measured from that of the text. A minified shader is one line, which wraps many times. */
function topOf(view: EditorView, at: number): number {
  const { from, top } = view.lineBlockAt(at);
  if (at === from) return top;
  const { node, offset } = view.domAtPos(at);
  const range = new Range();
  range.setStart(node, offset);
  return (range.getClientRects()[0]?.top ?? top + view.documentTop) - view.documentTop;
}

export const panelScrolling: Extension = EditorView.scrollHandler.of((view, place) => {
  const alignment = requests.get(place);
  if (!alignment) return false;
  const { scrollTop, clientHeight } = view.scrollDOM;
  const top = topOf(view, place.head);
  const shows = top >= scrollTop && top + 2 * view.defaultLineHeight <= scrollTop + clientHeight;
  if (alignment === "top" || !shows) view.scrollDOM.scrollTop = top - clientHeight / 4;
  return true;
});
