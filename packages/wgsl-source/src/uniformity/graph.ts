import type { Severity } from "@nir/source";
import type { Call, Span } from "../syntax/tree.js";

/**
 * Why a node is in the graph, where that matters to the search or to a message. The first four are where
 * non-uniformity starts, and the next three stand for what the caller gives.
 */
export type Role =
  "input" | "memory" | "result" | "written" | "start" | "parameter" | "contents" | "condition" | "assignment" | "";

/** A value, or a point of control flow, which is uniform if all those at its edges are. */
export interface Node {
  readonly role: Role;
  readonly at: Span | undefined;
  /** Of the variable, parameter or function that a message would name. */
  readonly name: string;
  readonly edges: Node[];
  /** For a parameter, its position. */
  position: number;
  /** For what a call gives, where it became non-uniform in the callee. */
  origin: Node | undefined;
  /** The last search that came here, and from where. */
  search: number;
  from: Node | undefined;
}

export function newNode(edges: Node[], role: Role = "", at?: Span, name = ""): Node {
  return { role, at, name, edges, position: 0, origin: undefined, search: 0, from: undefined };
}

export function isSource({ role }: Node): boolean {
  return role === "input" || role === "memory" || role === "result" || role === "written";
}

/** A call of a built-in function that needs its control flow, or the named parameter, to be uniform. */
export interface Demand {
  readonly builtin: Call;
  readonly parameter: string | undefined;
  readonly severity: Severity;
}

/** A node that must be uniform, because of a call that is or leads to the one that demands it. */
export interface Requirement {
  readonly node: Node;
  readonly call: Call;
  readonly demand: Demand;
}

/** What a result of a function, or the contents that it leaves behind a pointer, is computed from. */
export interface Dependence {
  readonly source: Node | undefined;
  /** Nodes with the role `parameter` or `contents`. */
  readonly parameters: readonly Node[];
}

/** All that the analysis of a caller needs of a function. */
export interface Summary {
  /** The nodes for what the caller gives that must be uniform. */
  readonly demands: { readonly node: Node; readonly demand: Demand }[];
  result: Dependence | undefined;
  /** By position, for each pointer to function memory. */
  readonly written: Map<number, Dependence>;
}

/** The nodes that `start` leads to, nearest first, but for those that the same search has already found. */
export function reach(start: Node, search: number): Node[] {
  if (start.search === search) return [];
  start.search = search;
  start.from = undefined;
  const found = [start];
  for (let i = 0; i < found.length; i++) {
    const { edges } = found[i];
    for (let j = 0; j < edges.length; j++) {
      const next = edges[j];
      if (next.search === search) continue;
      next.search = search;
      next.from = found[i];
      found.push(next);
    }
  }
  return found;
}
