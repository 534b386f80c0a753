import { type Annotation, Flag, type Qualifiers, type Variable } from "@nir/core";
import { Decoration, Op } from "../../grammar/enums.js";
import { HEADER_WORDS } from "../../grammar/lookup.js";
import { ACCESS_DECORATIONS } from "../../mapping/memory.js";
import { afterString } from "./binary.js";
import { append, type Module } from "./module.js";

/** What is said of an id or of a struct member. */
export class Decorated {
  /** The fields of a variable or a member that mean the same in every stage. */
  fields: Partial<Variable> | undefined = undefined;
  /** These four are -1 when absent. */
  location = -1;
  builtIn = -1;
  offset = -1;
  /** A constant's `SpecId`, or a conversion's `FPRoundingMode`. */
  value = -1;
  /** `ArrayStride`, or a member's `MatrixStride`. */
  stride = 0;
  rowMajor = false;
  /** `Block` or `BufferBlock`, or 0. */
  block = 0;
  /** A member's `OpMemberName`. */
  nameAt = 0;
  members: (Decorated | undefined)[] | undefined = undefined;
}

export const UNDECORATED: Readonly<Decorated> = /* @__PURE__ */ new Decorated();

/** SPIR-V's own limit. */
export const MAX_MEMBERS = 16383;

const NUMBER_FIELDS: Readonly<Record<number, keyof Variable | undefined>> = {
  [Decoration.Stream]: "stream",
  [Decoration.Component]: "component",
  [Decoration.Index]: "index",
  [Decoration.Binding]: "binding",
  [Decoration.DescriptorSet]: "descriptorSet",
  [Decoration.XfbBuffer]: "xfbBuffer",
  [Decoration.XfbStride]: "xfbStride",
  [Decoration.InputAttachmentIndex]: "inputAttachmentIndex",
};

const FIXED_FIELDS: Readonly<Record<number, Partial<Qualifiers> | undefined>> = {
  [Decoration.RelaxedPrecision]: { precision: "mediump" },
  [Decoration.NoPerspective]: { interpolation: "noperspective" },
  [Decoration.Flat]: { interpolation: "flat" },
  [Decoration.Patch]: { patch: true },
  [Decoration.Centroid]: { centroid: true },
  [Decoration.Sample]: { sample: true },
  [Decoration.Invariant]: { invariant: true },
  [Decoration.PerPrimitiveEXT]: { perPrimitive: true },
  [Decoration.PerVertexKHR]: { interpolation: "explicit" },
};

function valueFlags(decoration: Decoration): number {
  switch (decoration) {
    case Decoration.RelaxedPrecision:
      return Flag.relaxedPrecision;
    case Decoration.NoContraction:
      return Flag.exact | Flag.noContraction;
    case Decoration.NonUniform:
      return Flag.nonUniform;
    case Decoration.NoSignedWrap:
      return Flag.noSignedWrap;
    case Decoration.NoUnsignedWrap:
      return Flag.noUnsignedWrap;
    default:
      return 0;
  }
}

export function decorated(m: Module, id: number): Decorated {
  m.decorations[m.checkId(id)] ??= new Decorated();
  return m.decorations[id]!;
}

export function decoratedMember(m: Module, id: number, member: number): Decorated {
  if (member >>> 0 >= MAX_MEMBERS) m.fail(`there is no member ${member >>> 0}`);
  const struct = decorated(m, id);
  struct.members ??= [];
  if (member > struct.members.length) m.spend(member - struct.members.length);
  struct.members[member] ??= new Decorated();
  return struct.members[member];
}

export function memberOf({ members }: Readonly<Decorated>, index: number): Readonly<Decorated> {
  return (members && index < members.length && members[index]) || UNDECORATED;
}

function annotation(m: Module, from: number): Annotation {
  const { words, at } = m;
  const op = words[at] & 0xffff;
  const decoration = words[from] >>> 0;
  const isText =
    op === Op.DecorateString ||
    op === Op.MemberDecorateString ||
    decoration === Decoration.UserSemantic ||
    decoration === Decoration.UserTypeGOOGLE;
  const operands: (number | string)[] = [];
  for (let next = from + 1; next < m.end(at); next = isText ? afterString(words, next) : next + 1) {
    operands.push(isText ? m.string(at, next) : words[next] >>> 0);
  }
  return { decoration, operands };
}

function setField(m: Module, target: Decorated, from: number): void {
  const decoration = m.words[from];
  const name = NUMBER_FIELDS[decoration];
  const access = ACCESS_DECORATIONS[decoration];
  const fixed = FIXED_FIELDS[decoration];
  target.fields ??= {};
  const { fields } = target;
  if (name) {
    const value = m.operand(from + 1) >>> 0;
    if (name === "component" && value > 3) m.fail("a component must be 0 to 3");
    (fields as Record<string, unknown>)[name] = value;
  } else if (access) {
    fields.access = (fields.access ?? 0) | access;
    m.hasSharedAccess ||= decoration === Decoration.Volatile || decoration === Decoration.Coherent;
  } else if (fixed) {
    // An input that is not interpolated stays so, whatever else is said of it.
    if (!fixed.interpolation || fields.interpolation !== "explicit") Object.assign(fields, fixed);
  } else if (decoration === Decoration.Uniform) m.warn("Uniform decorations were dropped");
  else {
    fields.annotations ??= [];
    (fields.annotations as Annotation[]).push(annotation(m, from));
  }
}

/** Applies the decoration that starts at the word `from` of the instruction being read. */
function apply(m: Module, target: Decorated, from: number): void {
  const decoration: Decoration = m.words[from];
  switch (decoration) {
    case Decoration.Offset:
      target.offset = m.operand(from + 1) >>> 0;
      break;
    case Decoration.Location:
      target.location = m.operand(from + 1) >>> 0;
      break;
    case Decoration.BuiltIn:
      target.builtIn = m.operand(from + 1) >>> 0;
      break;
    case Decoration.SpecId:
    case Decoration.FPRoundingMode:
      target.value = m.operand(from + 1) >>> 0;
      break;
    case Decoration.ArrayStride:
    case Decoration.MatrixStride:
      target.stride = m.operand(from + 1) >>> 0;
      break;
    case Decoration.RowMajor:
    case Decoration.ColMajor:
      target.rowMajor = decoration === Decoration.RowMajor;
      break;
    case Decoration.Block:
    case Decoration.BufferBlock:
      target.block = decoration;
      break;
    default:
      setField(m, target, from);
  }
}

function decorateId(m: Module, id: number, from: number): void {
  const flags = valueFlags(m.words[from]);
  if (flags) m.flags[m.checkId(id)] |= flags;
  else apply(m, decorated(m, id), from);
}

function decorateGroups(m: Module, at: number, perMember: boolean): void {
  const { words } = m;
  const group = words[at + 1];
  if (m.opcodeOf(group) !== Op.DecorationGroup) m.expected(group, "a decoration group");
  const members = groupDecorations(m, group);
  for (let next = at + 2; next < m.end(at); next += perMember ? 2 : 1) {
    m.spend(members.length);
    const member = perMember ? decoratedMember(m, words[next], m.operand(next + 1)) : undefined;
    for (m.at of members) {
      if (member) apply(m, member, m.at + 2);
      else decorateId(m, words[next], m.at + 2);
    }
    m.at = at;
  }
}

/** A group is declared after its decorations, and few modules have one, so they are only gathered on demand. */
function groupDecorations(m: Module, group: number): readonly number[] {
  if (!m.groups) {
    m.groups = new Map();
    for (let at = HEADER_WORDS; at < m.at; at = m.end(at)) {
      const op = m.words[at] & 0xffff;
      if (op === Op.Decorate || op === Op.DecorateString) append(m.groups, m.words[at + 1], at);
    }
  }
  return m.groups.get(group) ?? [];
}

/** Reads one instruction of the annotation section. */
export function readAnnotation(m: Module, op: Op, at: number): void {
  const { words } = m;
  const id = words[at + 1];
  switch (op) {
    case Op.Decorate:
    case Op.DecorateString:
      decorateId(m, id, at + 2);
      break;
    case Op.MemberDecorate:
    case Op.MemberDecorateString:
      apply(m, decoratedMember(m, id, words[at + 2]), at + 3);
      break;
    case Op.DecorateId:
      m.warn("CounterBuffer and UniformId decorations were dropped");
      break;
    default:
      decorateGroups(m, at, op === Op.GroupMemberDecorate);
  }
}
