// Lays a function's control flow out on a grid. The tree gives the layout: branches side by side, loops in frames.
import { type Block, blockInstrs, type CfList, type Loop, listNodes, type ShaderFunction } from "@nir/core";

const MAX_BLOCKS = 500;

/** The width of a loop's margin, in columns, where its jumps run. */
const MARGIN = 0.2;

/** A block. `x` is the middle of it, in columns. */
export interface GraphNode {
  readonly label: string;
  readonly instructions: number;
  readonly divergent: boolean;
  readonly x: number;
  readonly row: number;
}

/** An edge between two nodes, by their positions in the list. A jump goes round by the lane at `x`. */
export interface GraphEdge {
  readonly from: number;
  readonly to: number;
  readonly kind: "next" | "then" | "else" | "back" | "exit";
  readonly x?: number;
}

/** The frame around a loop. */
export interface GraphFrame {
  readonly left: number;
  readonly right: number;
  readonly firstRow: number;
  readonly lastRow: number;
}

export interface Graph {
  readonly columns: number;
  readonly rows: number;
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
  readonly frames: readonly GraphFrame[];
}

/** What the drawing says of each block. */
export type BlockFacts = ReadonlyMap<Block, Pick<GraphNode, "label" | "divergent">>;

class Layout {
  readonly nodes: GraphNode[] = [];
  readonly frames = new Map<Loop, GraphFrame>();
  /** Each block's position in `nodes`, and the innermost loop around it. */
  readonly placed = new Map<Block, { index: number; loop: Loop | undefined }>();
  private readonly widths = new Map<CfList, number>();

  constructor(private readonly facts: BlockFacts) {}

  width(list: CfList | undefined): number {
    if (!list) return 0;
    if (!this.widths.has(list)) {
      const widths = listNodes(list).map((node) => {
        if (node.kind === "block") return 1;
        return node.kind === "if" ? this.width(node.thenList) + this.width(node.elseList) : this.loopWidth(node);
      });
      this.widths.set(list, Math.max(...widths));
    }
    return this.widths.get(list)!;
  }

  private loopWidth(loop: Loop): number {
    return Math.max(this.width(loop.body), this.width(loop.continueList)) + 2 * MARGIN;
  }

  block(block: Block, x: number, row: number, loop: Loop | undefined): number {
    this.placed.set(block, { index: this.nodes.length, loop });
    this.nodes.push({ ...this.facts.get(block)!, instructions: blockInstrs(block).length, x, row });
    return row + 1;
  }

  /** Places a list around `x` from `firstRow` down, and returns the row after it. */
  list(list: CfList | undefined, x: number, firstRow: number, loop: Loop | undefined): number {
    let row = firstRow;
    for (const node of list ? listNodes(list) : []) {
      if (node.kind === "block") row = this.block(node, x, row, loop);
      else if (node.kind === "if") {
        const thenEnd = this.list(node.thenList, x - this.width(node.elseList) / 2, row, loop);
        row = Math.max(thenEnd, this.list(node.elseList, x + this.width(node.thenList) / 2, row, loop));
      } else {
        const half = this.loopWidth(node) / 2 - MARGIN / 2;
        const end = this.list(node.continueList, x, this.list(node.body, x, row, node), node);
        this.frames.set(node, { left: x - half, right: x + half, firstRow: row, lastRow: end - 1 });
        row = end;
      }
    }
    return row;
  }
}

/** The drawing of a function, unless it has too many blocks. */
export function layOut(fn: ShaderFunction, facts: BlockFacts): Graph | undefined {
  if (facts.size > MAX_BLOCKS) return undefined;
  const layout = new Layout(facts);
  const columns = layout.width(fn.body) + 2 * MARGIN;
  const rows = layout.block(fn.endBlock, columns / 2, layout.list(fn.body, columns / 2, 0, undefined), undefined);
  const edges = [...layout.placed].flatMap(([block, { index: from, loop }]) =>
    block.succs.map((successor, branch): GraphEdge => {
      const to = layout.placed.get(successor)!.index;
      const frame = loop && layout.frames.get(loop);
      if (to <= from) return { from, to, kind: "back", x: frame?.left };
      if (block.succs.length === 2) return { from, to, kind: branch === 0 ? "then" : "else" };
      const jump = blockInstrs(block).at(-1);
      if (jump?.kind !== "jump") return { from, to, kind: "next" };
      if (jump.op === "continue") return { from, to, kind: "back", x: frame?.left };
      return { from, to, kind: "exit", x: jump.op === "break" ? frame?.right : columns - MARGIN / 2 };
    }),
  );
  return { columns, rows, nodes: layout.nodes, edges, frames: [...layout.frames.values()] };
}
