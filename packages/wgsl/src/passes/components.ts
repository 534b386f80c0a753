// WGSL lets a store to one component of a vector write them all, and has no vector of atomics. An array of scalars
// over the same bytes has neither problem.
import {
  arrayType,
  type Builder,
  type Def,
  type DerefInstr,
  derefPath,
  derefVariable,
  forEachInstr,
  type IntrinsicInstr,
  isNumericType,
  type Shader,
  scalarType,
  setSrc,
  type Type,
  uncheckedStruct,
  type Variable,
} from "@nir/core";
import { byComponent, retype } from "@nir/emit";
import { WGSL } from "../unsupported.js";
import { isAtomicAccess, isComponent, membersOf } from "./accesses.js";
import { fitBufferLayouts } from "./layouts.js";

/** `type`, with arrays for the vectors at the end of a chain of members. With `asBits`, its floats become integers. */
function split(type: Type, members: readonly number[], asBits: boolean, hasLayout: boolean): Type {
  if (type.kind === "struct") {
    const old = type.members[members[0]];
    const member = { ...old, type: split(old.type, members.slice(1), asBits, hasLayout) };
    return uncheckedStruct(type.name, type.members.with(members[0], member), type.block);
  }
  if (type.kind !== "array" && type.kind !== "vector" && type.kind !== "matrix")
    return asBits && type.kind === "scalar" && type.base === "float" ? scalarType("uint") : type;
  const stride = type.kind === "vector" ? type.bitSize / 8 : type.stride;
  return arrayType(split(type.element, members, asBits, hasLayout), type.length, hasLayout ? stride : 0);
}

function rewrite(b: Builder, access: IntrinsicInstr, deref: DerefInstr): Def | true {
  const { type } = deref;
  const target = derefPath(deref)
    .slice(1)
    .reduce((parent, step) => b.derefLike(parent, step), b.derefVar(derefVariable(deref)!));
  if (!isNumericType(type) || isNumericType(target.type)) {
    setSrc(access.srcs[0], target);
    return true;
  }
  const rows = type.kind === "matrix" ? type.element.length : 0;
  const place = (i: number): DerefInstr =>
    rows ? b.derefArray(b.derefArray(target, Math.floor(i / rows)), i % rows) : b.derefArray(target, i);
  return byComponent(b, access, place);
}

/**
 * Makes arrays of the vectors in storage and workgroup memory that are written in part or reached by atomics, and
 * integers of the floats that atomics reach. Buffers must have fitted layouts, and still do afterwards.
 */
export function splitSharedVectors(shader: Shader): boolean {
  const types = new Map<Variable, Type>();
  forEachInstr(shader, (access) => {
    if (access.kind !== "intrinsic" || access.info.memory !== "deref") return;
    const deref = access.srcs[0].def as DerefInstr;
    const { type, mode } = deref;
    if ((mode !== "ssbo" && mode !== "shared") || !isNumericType(type)) return;
    const isAtomic = isAtomicAccess(access);
    const asBits = isAtomic && type.base === "float" && type.bitSize === 32;
    const isWanted = isAtomic
      ? isComponent(deref) || asBits || type.components > 1
      : access.op === "store_deref" && (isComponent(deref) || access.indices.writeMask !== (1 << type.components) - 1);
    const variable = derefVariable(deref)!;
    if (isWanted)
      types.set(variable, split(types.get(variable) ?? variable.type, membersOf(deref), asBits, mode === "ssbo"));
  });
  for (const [variable, type] of types) retype(shader, variable, type, WGSL, rewrite);
  // An array of three scalars needs padding that a vector did not.
  if (types.size) fitBufferLayouts(shader);
  return types.size > 0;
}
