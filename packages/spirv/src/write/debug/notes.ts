// Turns the marks of one function into the instructions that are to stand among its code.
import type { ConstValue, NumericType, SourceLocation } from "@nir/core";
import {
  isInScope,
  type Lanes,
  type Mark,
  type OtherMark,
  type Part,
  placeInFrame,
  type ValueMark,
} from "../../debug/marks.js";
import { Debug, type DebugNode, detailOf, isSourceVariable } from "../../debug/nodes.js";
import type { Label } from "../body/labels.js";
import type { Operands } from "../body/operands.js";
import type { Declarations } from "./declarations.js";
import type { Components, FinishedFunction } from "./finished-function.js";

/** A mark, and the block and the record after which the writer passed it. */
export interface Passed {
  readonly mark: Mark;
  readonly label: Label;
  readonly record: number;
}

export type Placed = readonly [mark: Mark, place: number];

/** A variable or a parameter of the output that holds a part. */
export interface Memory {
  readonly part: Part;
  readonly id: number;
  /** It belongs to this function, which declares it even if the mark for that has gone. */
  readonly isOwn: boolean;
}

/** An instruction to insert. */
export interface Note {
  readonly place: number;
  readonly origin: SourceLocation | undefined;
  readonly set: string;
  readonly number: number;
  readonly operands: readonly number[];
  /** Left out for `void`. */
  readonly type?: number;
  readonly id?: number;
}

/** What the notes of a function are made from. */
export interface Setting {
  readonly code: FinishedFunction;
  readonly components: Components;
  readonly declarations: Declarations;
  /** What the writer made of a value of this function. */
  readonly peek: Operands["peek"];
  readonly constant: Operands["constant"];
  newId(): number;
}

/** One component: a constant, a part of something that was written, or nothing. */
type Found = { readonly bits?: ConstValue; readonly maker: string; readonly outer?: number } | undefined;

/** An id for a value or for a part of one, and the place from which it can be named. */
type Piece = readonly [path: readonly number[], id: number, place: number];

export class Notes {
  private readonly all: Note[] = [];
  private readonly frames = new Map<SourceLocation | undefined, number>();
  /** The results of other sets' instructions that have been placed. */
  private readonly results = new Map<DebugNode, Note>();

  constructor(private readonly setting: Setting) {}

  /** The same for all parts of a variable in one call of its function. */
  private keyOf({ node, origin }: Part): string {
    const frame = origin?.inlinedAt;
    if (!this.frames.has(frame)) this.frames.set(frame, this.frames.size);
    return `${this.setting.declarations.operand(node)} ${this.frames.get(frame)}`;
  }

  private found({ lanes, type, constant: whole }: Lanes): Found[] {
    const { components, peek, constant } = this.setting;
    if (whole) return whole.values.map((bits) => ({ bits, maker: `=${bits}` }));
    return lanes.map(({ scalar }): Found => {
      const bits = scalar && constant(scalar.def, scalar.component);
      if (bits !== undefined) return { bits, maker: `=${bits}` };
      const [value, component = 0] = (scalar && peek(scalar.def, scalar.component)) ?? [];
      if (value?.type.bitSize !== type.bitSize) return undefined;
      const isOuter = value.home < 0 && value.type.components === 1;
      return { maker: components.makers(value.id)[component], outer: isOuter ? value.id : undefined };
    });
  }

  /** An id for the whole of a value. None is ever made for the purpose, but that of a constant. */
  private whole(found: readonly Found[], type: NumericType, place: number): [id: number, place: number] | undefined {
    if (found.length !== type.components || found.includes(undefined)) return undefined;
    const values = found.map((lane) => lane!.bits);
    const constant = values.includes(undefined)
      ? 0
      : this.setting.declarations.constant({ type, values: values as ConstValue[] });
    const id = constant || (found.length === 1 && found[0]!.outer);
    const makers = found.map((lane) => lane!.maker);
    return id ? [id, place] : this.setting.code.find(makers, place);
  }

  /** Ids for a value or else for as many of its columns and components as have one. */
  private pieces(found: readonly Found[], type: NumericType, place: number): Piece[] {
    const whole = this.whole(found, type, place);
    if (whole) return [[[], ...whole]];
    if (type.kind === "scalar") return [];
    const step = type.element.components;
    return Array.from({ length: type.length }, (_, i) =>
      this.pieces(found.slice(i * step, (i + 1) * step), type.element, place).map(
        ([path, id, first]): Piece => [[i, ...path], id, first],
      ),
    ).flat();
  }

  private binding(number: Debug, part: Part, id: number, origin: SourceLocation | undefined, place: number): Note {
    const { declarations } = this.setting;
    const { node, path } = part;
    const { set } = node;
    const indices = path.map((index) => declarations.uint(index));
    const operands = [declarations.local(node), id, declarations.empty(set, Debug.Expression), ...indices];
    return { place, origin, set, number, operands };
  }

  /** A value of which only parts are known is first said to be unknown, so that no stale part is left. */
  private values({ kind, origin, part, value }: ValueMark, given: number): Note[] {
    if (kind === "join" && !isInScope(part, origin)) return [];
    const pieces = value ? this.pieces(this.found(value), value.type, given) : [];
    const place = Math.max(given, ...pieces.map(([, , first]) => first));
    if (pieces[0]?.[0].length !== 0) pieces.unshift([[], this.setting.declarations.undef(), place]);
    // A callee that writes through a pointer does so at its call, and a caller that fills a parameter at its declaration.
    const where = isInScope(part, origin) && detailOf(origin) ? placeInFrame(part, origin) : part.origin;
    return pieces.map(([path, id]) =>
      this.binding(Debug.Value, { ...part, path: [...part.path, ...path] }, id, where, place),
    );
  }

  private other({ node, operands, origin }: OtherMark, given: number): void {
    const { declarations, code, newId } = this.setting;
    let place = given;
    const ids = operands.map((operand) => {
      const earlier = operand?.kind === "node" ? this.results.get(operand) : undefined;
      if (!earlier && operand?.kind !== "lanes") return declarations.operand(operand);
      const [id, first] = earlier
        ? [earlier.id, code.firstPlaceAfter(earlier.place, given)]
        : (this.whole(this.found(operand as Lanes), (operand as Lanes).type, given) ?? []);
      place = Math.max(place, first ?? 0);
      return first ? id! : 0;
    });
    const type = declarations.operand(node.type);
    if (!type || ids.includes(0)) return;
    const note = { place, origin, set: node.set, number: node.number, operands: ids, type, id: newId() };
    this.results.set(node, note);
    this.all.push(note);
  }

  /** Makes the notes for marks, each at its place, in the order of the code. */
  place(marks: readonly Placed[], memory: readonly Memory[]): Note[] {
    const { code } = this.setting;
    const undeclared = new Map<string, Memory[]>();
    for (const held of memory) {
      const key = this.keyOf(held.part);
      if (isSourceVariable(held.part.node) && !undeclared.get(key)?.push(held)) undeclared.set(key, [held]);
    }
    const inMemory = new Map(undeclared);
    const declare = (held: readonly Memory[], place: number): Note[] =>
      held.map(({ part, id }) => this.binding(Debug.Declare, part, id, part.origin, place));
    /** The notes of the latest values of each variable, which may still be waiting for their ids. */
    const latest = new Map<string, Note[]>();
    const dropped = new Set<Note>();
    for (const [mark, place] of marks) {
      if (mark.kind === "other") this.other(mark, place);
      if (mark.kind === "other" || mark.kind === "leave") continue;
      const { part } = mark;
      const key = this.keyOf(part);
      if (mark.kind === "declare") {
        this.all.push(...declare(undeclared.get(key) ?? [], place));
        undeclared.delete(key);
      } else if (!inMemory.get(key)?.some((held) => held.part.path.every((index, i) => index === part.path[i]))) {
        const notes = this.values(mark, place);
        const earlier = (latest.get(key) ?? []).filter((note) => code.blockOf(note.place) === code.blockOf(place));
        if (!notes.length) continue;
        const overlapping = earlier.filter((note) => overlaps(note, notes[0]));
        const last = overlapping.slice(-notes.length);
        if (last.length === notes.length && last.every((note, i) => says(note, notes[i]))) continue;
        for (const note of overlapping) if (note.place > notes[0].place) dropped.add(note);
        latest.set(key, [...earlier.filter((note) => !overlapping.includes(note)), ...notes]);
        this.all.push(...notes);
      }
    }
    const rest = [...undeclared.values()].flatMap((held) =>
      declare(
        held.filter(({ isOwn }) => isOwn),
        code.start,
      ),
    );
    return [...rest, ...this.all.filter((note) => !dropped.has(note))];
  }
}

/** The operands of a `DebugValue` from here on are its indices. */
const FIRST_INDEX = 3;

/** Whether two notes on one variable are about a common part of it. */
function overlaps({ operands: a }: Note, { operands: b }: Note): boolean {
  return a.slice(FIRST_INDEX, b.length).every((index, i) => index === b[FIRST_INDEX + i]);
}

/** Whether a note adds nothing to an earlier one. */
function says(earlier: Note, note: Note): boolean {
  return earlier.operands.join() === note.operands.join() && earlier.origin?.line === note.origin?.line;
}
