// What happens to the source's variables at each point of the code. A mark hangs on the instruction before it, or on the
// start of its block, and names values without being a use of them.
import type { Literal, NumericType, Scalar, SourceLocation } from "@nir/core";
import { type DebugNode, detailOf, type Operand, parentScope } from "./nodes.js";

/** A variable of the source, or a part of one. */
export interface Part {
  readonly node: DebugNode;
  /** Where it is declared. Its `inlinedAt` tells the copies of an inlined function's variable apart. */
  readonly origin: SourceLocation | undefined;
  /** The indices of members and elements. */
  readonly path: readonly number[];
}

/** One component of a value. It follows the value when that is replaced, and has no `scalar` once that is unknown. */
export interface Lane {
  scalar: Scalar | undefined;
}

export interface Lanes {
  readonly kind: "lanes";
  readonly type: NumericType;
  readonly lanes: readonly Lane[];
  /** In place of lanes, for a constant that the code does not use. */
  readonly constant?: Literal;
}

/** The variable comes into being, in memory or not. */
export interface DeclareMark {
  readonly kind: "declare";
  readonly origin: SourceLocation | undefined;
  readonly part: Part;
}

/** The variable has a value from here on; without `value`, one that is not known. */
export interface ValueMark {
  /** At a `join`, paths that assigned it meet or are gone. */
  readonly kind: "assign" | "join";
  readonly origin: SourceLocation | undefined;
  readonly part: Part;
  readonly value: Lanes | undefined;
}

/** A non-semantic instruction of some other set. */
export interface OtherMark {
  readonly kind: "other";
  readonly origin: SourceLocation | undefined;
  readonly node: DebugNode;
  readonly operands: readonly (Operand | Lanes)[];
}

/** A line that only leaves a block, such as a closing brace or a case's `break`. The IR has no instruction for it. */
export interface LeaveMark {
  readonly kind: "leave";
  readonly origin: SourceLocation | undefined;
}

export type Mark = DeclareMark | ValueMark | OtherMark | LeaveMark;

export function within(part: Part, path: readonly number[]): Part {
  return path.length ? { ...part, path: [...part.path, ...path] } : part;
}

export function samePart(a: Part, b: Part): boolean {
  return a.node === b.node && a.origin?.inlinedAt === b.origin?.inlinedAt && a.path.join() === b.path.join();
}

/** The link of a location's chain of calls that is in the same call of the same function as a variable. */
export function placeInFrame(
  { origin: declared }: Part,
  origin: SourceLocation | undefined,
): SourceLocation | undefined {
  let link = origin;
  while (link && declared && link.inlinedAt !== declared.inlinedAt) link = link.inlinedAt;
  return link;
}

/** Malformed scopes may form a cycle. */
const MAX_SCOPE_DEPTH = 1024;

/** Whether a variable can be seen from a place. A global one, which has no `origin`, always can. */
export function isInScope(part: Part, origin: SourceLocation | undefined): boolean {
  if (!part.origin) return true;
  const own = parentScope(part.node);
  let scope = detailOf(placeInFrame(part, origin))?.scope;
  for (let depth = 0; scope && scope !== own && depth < MAX_SCOPE_DEPTH; depth++) scope = parentScope(scope);
  return scope === own;
}
