import type { Graph, GraphEdge, GraphNode } from "../compile/graph.js";
import { svg } from "./dom.js";

const COLUMN = 132;
const ROW = 62;
const BOX = { width: 108, height: 28 };
const TOP = 24;
/** The height of the unseen box that takes a touch. */
const TARGET = 44;

const top = ({ row }: Pick<GraphNode, "row">): number => TOP + row * ROW;

/** Edges turn only in the gaps between rows, where there is no box to cross. */
function edgeElement({ from, to, kind, x: lane }: GraphEdge, nodes: readonly GraphNode[]): SVGElement {
  const [a, b] = [nodes[from], nodes[to]];
  const start = `M${a.x * COLUMN},${top(a) + BOX.height}`;
  const detour = lane === undefined ? "" : `v9H${lane * COLUMN}`;
  const path = `${start}${detour}V${top(b) - (kind === "back" ? 14 : 18)}H${b.x * COLUMN}V${top(b) - 1}`;
  const label = kind === "then" || kind === "else" ? [svg("text", { x: b.x * COLUMN + 7, y: top(b) - 5 }, kind)] : [];
  return svg("g", { class: `edge ${kind}` }, svg("path", { d: path, "marker-end": "url(#arrow)" }), ...label);
}

function nodeElement(
  node: GraphNode,
  isEnd: boolean,
  marksDivergence: boolean,
  open: (label: string) => void,
): SVGElement {
  const { label, instructions, divergent, x } = node;
  const detail = isEnd ? "end" : instructions === 0 ? "empty" : `${instructions} instr${instructions === 1 ? "" : "s"}`;
  const box = { x: x * COLUMN - BOX.width / 2, y: top(node), ...BOX };
  const element = svg(
    "g",
    { class: divergent && marksDivergence ? "node divergent" : "node", tabindex: 0, role: "button" },
    svg("rect", { ...box, class: "target", y: box.y - (TARGET - BOX.height) / 2, height: TARGET }),
    svg("rect", { ...box, rx: 5 }),
    svg("text", { x: x * COLUMN, y: top(node) + 18 }, svg("tspan", {}, label), ` ${detail}`),
  );
  element.addEventListener("click", () => open(label));
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    open(label);
  });
  return element;
}

/** Draws a control-flow graph. `open` is called with the label of a block that is clicked. */
export function drawGraph(graph: Graph, marksDivergence: boolean, open: (label: string) => void): SVGElement {
  const { columns, rows, nodes, edges, frames } = graph;
  const arrow = { id: "arrow", viewBox: "0 0 6 6", refX: 6, refY: 3, markerWidth: 5, markerHeight: 5, orient: "auto" };
  return svg(
    "svg",
    { width: columns * COLUMN, height: TOP + rows * ROW, role: "group", "aria-label": "Control-flow graph" },
    svg("marker", arrow, svg("path", { d: "M0,0L6,3L0,6z" })),
    ...frames.map(({ left, right, firstRow, lastRow }) =>
      svg("rect", {
        class: "loop",
        x: left * COLUMN,
        y: top({ row: firstRow }) - 14,
        width: (right - left) * COLUMN,
        height: (lastRow - firstRow) * ROW + BOX.height + 23,
      }),
    ),
    ...edges.map((edge) => edgeElement(edge, nodes)),
    ...nodes.map((node, index) => nodeElement(node, index === nodes.length - 1, marksDivergence, open)),
  );
}
