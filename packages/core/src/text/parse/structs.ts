// Mesa's dumps declare no structs. Their members are gathered from the derefs that select them, and then put in the
// order of their names, so that two dumps of one shader agree even if a pass has moved its accesses.
import type { Writable } from "../../ir/data.js";
import { refreshDerefs } from "../../ir/deref.js";
import type { Shader } from "../../ir/shader.js";
import type { InstrNode } from "../../ir/storage.js";
import type { Qualifiers, VariableMode } from "../../ir/variable.js";
import { forEachInstr } from "../../ir/walk.js";
import { arrayLength, isNumericType, withoutArrays } from "../../types/query.js";
import { arrayType, matrixType, type StructMember, type StructType, structType, type Type } from "../../types/types.js";
import { type Scanner, shown } from "./scanner.js";
import type { TypeReader } from "./types.js";

/** The rules that give offsets and strides; `none` gives none. */
export type Layout = "none" | "std140" | "std430";

type Placed = readonly [type: Type, size: number, align: number];

const PER_VERTEX = new Map<string, Partial<Qualifiers>>([
  ["gl_Position", { location: "VARYING_SLOT_POS" }],
  ["gl_PointSize", { location: "VARYING_SLOT_PSIZ" }],
  ["gl_ClipDistance", { location: "VARYING_SLOT_CLIP_DIST0", compact: true }],
  ["gl_CullDistance", { location: "VARYING_SLOT_CULL_DIST0", compact: true }],
]);

function layoutOf(mode: VariableMode): Layout {
  return mode === "ubo" ? "std140" : mode === "ssbo" || mode === "push_const" || mode === "global" ? "std430" : "none";
}

function roundUp(size: number, align: number): number {
  return Math.ceil(size / align) * align;
}

/** Sorts `field2` before `field10`, a run-time array last, and the built-ins as GLSL declares them. */
function sortKey({ name, type }: StructMember): string {
  const isOpen = type.kind === "array" && !type.length;
  return `${+isOpen}${[...PER_VERTEX.keys()].indexOf(name)}${name.replace(/\d+/g, (digits) => digits.padStart(9, "0"))}`;
}

export class Structs {
  /** The position of each member, by its spelling. */
  readonly labels = new Map<StructType, Map<string, number>>();
  private readonly placed = { none: new Map<Type, Placed>(), std140: new Map(), std430: new Map() };

  constructor(
    private readonly s: Scanner,
    private readonly types: TypeReader,
  ) {}

  /** The position of a member that a deref selects, given the type that the deref says it has. */
  member(struct: StructType, label: string, name: string, type: Type | undefined): number | undefined {
    const labels = this.labels.get(struct) ?? new Map<string, number>();
    const members = struct.members as StructMember[];
    let index = labels.get(label);
    if (!type || !this.types.undeclared.has(struct)) return index;
    const inner = withoutArrays(type);
    const builtIn = PER_VERTEX.get(name);
    if (index === undefined) {
      index = members.push(builtIn ? { name, type, qualifiers: builtIn } : { name, type }) - 1;
      this.labels.set(struct, labels.set(label, index));
    } else if (inner.kind === "matrix" && inner.stride && alike(members[index].type, type))
      members[index] = { name, type };
    return index;
  }

  /** Members with the offsets and strides of a layout, then the size and the alignment of the whole. */
  placeMembers(members: readonly StructMember[], layout: Layout, depth = 0): [StructMember[], number, number] {
    let size = 0;
    let align = layout === "std140" ? 16 : 1;
    const placed = members.map((member) => {
      const [type, memberSize, memberAlign] = this.place(member.type, layout, depth + 1);
      const offset = member.offset ?? roundUp(size, memberAlign);
      size = offset + memberSize;
      align = Math.max(align, memberAlign);
      if (layout !== "none" && size >= 2 ** 32) this.s.fail(`the member ${shown(member.name)} ends beyond 4 GiB`);
      return layout === "none" ? { ...member, type } : { ...member, type, offset };
    });
    return [placed, roundUp(size, align), align];
  }

  private place(type: Type, layout: Layout, depth: number): Placed {
    const least = layout === "std140" ? 16 : 1;
    this.types.checkDepth(depth);
    if (type.kind === "struct") {
      let placed = this.placed[layout].get(type);
      if (!placed) {
        const [members, size, align] = this.placeMembers(type.members, layout, depth);
        const stays = layout === "none" && !this.types.undeclared.has(type);
        placed = [stays ? type : structType(type.name, members, type.block, type.annotations), size, align];
        this.placed[layout].set(type, placed);
        const labels = this.labels.get(type);
        if (labels) this.labels.set(placed[0] as StructType, labels);
      }
      return placed;
    }
    if (type.kind === "array") {
      const [element, size, inner] = this.place(type.element, layout, depth + 1);
      const align = Math.max(inner, least);
      const stride = layout === "none" ? 0 : type.stride || roundUp(size, align);
      return [arrayType(element, type.length, stride), stride * arrayLength(type), align];
    }
    if (!isNumericType(type)) return [type, 8, 8];
    const bytes = type.bitSize === 1 ? 4 : type.bitSize / 8;
    if (type.kind !== "matrix")
      return [type, type.components * bytes, 2 ** Math.ceil(Math.log2(type.components)) * bytes];
    const { length, element, bitSize, rowMajor } = type;
    const align = Math.max(((rowMajor ? length : element.length) > 2 ? 4 : 2) * bytes, least);
    const stride = layout === "none" ? 0 : type.stride || align;
    const matrix = matrixType(length, element.length, bitSize, stride, rowMajor && stride > 0);
    return [matrix, stride * (rowMajor ? element.length : length), align];
  }

  /** The arrays around a variable's block count descriptors, so they get no stride. */
  private settle(type: Type, mode: VariableMode, isVariable: boolean): Type {
    const struct = withoutArrays(type) as StructType;
    const at = this.types.undeclared.get(struct);
    if (at === undefined) return type;
    if (isVariable && type.kind === "array") return arrayType(this.settle(type.element, mode, true), type.length);
    const layout = layoutOf(mode);
    this.s.start = at;
    if (layout !== "none" && struct.members.length) {
      this.s.warn(`${shown(struct.name)} is not declared, so the members in use get a ${layout} layout in name order`);
    }
    return this.place(type, layout, 0)[0];
  }

  /** Gives the structs that were never declared their final form, in the layout of each mode that holds them. */
  finish(shader: Shader): void {
    const { undeclared } = this.types;
    if (!undeclared.size) return;
    const variables = shader.variables.concat(shader.functions.flatMap((fn) => fn.locals));
    const moves = new Map<Type, number[]>();
    for (const struct of undeclared.keys()) {
      const { members } = struct;
      const keys = members.map(sortKey);
      const order = keys.map((_, i) => i).sort((a, b) => (keys[a] < keys[b] ? -1 : +(keys[a] > keys[b])));
      const to = order.slice();
      for (let i = 0; i < order.length; i++) to[order[i]] = i;
      moves.set(struct, to);
      (struct as Writable<StructType>).members = order.map((i) => members[i]);
    }
    for (const { type, mode } of variables) {
      const struct = withoutArrays(type) as Writable<StructType>;
      if (undeclared.has(struct)) struct.block ||= layoutOf(mode) !== "none" || struct.name.startsWith("gl_");
    }
    for (const variable of variables) variable.type = this.settle(variable.type, variable.mode, true);
    for (const fn of shader.functions) {
      const selections: [InstrNode, number[]][] = [];
      const casts: InstrNode[] = [];
      forEachInstr(fn, (instr) => {
        const node = instr as InstrNode;
        const to = instr.op === "deref_struct" && moves.get((instr.srcs[0].def as InstrNode).type!);
        if (to) selections.push([node, to]);
        else if (instr.op === "deref_cast") casts.push(node);
      });
      for (const [node, to] of selections) node.data = to[node.data as number];
      for (const cast of casts) cast.type = this.settle(cast.type!, cast.mode!, false);
      fn.params = fn.params.map((p) =>
        p.type ? { ...p, type: this.settle(p.type, p.mode ?? "function_temp", false) } : p,
      );
      refreshDerefs(fn);
    }
  }
}

/** Whether two spellings can mean one type, given that Mesa leaves layouts and formats out. */
export function alike(first: Type, second: Type): boolean {
  let [a, b] = [first, second];
  for (; a.kind === "array" && b.kind === "array"; a = a.element, b = b.element)
    if (a.length !== b.length) return false;
  if (a.kind === "matrix" && b.kind === "matrix") return a.element === b.element && a.length === b.length;
  return a === b || (a.kind === b.kind && a.kind !== "struct" && !isNumericType(a));
}
