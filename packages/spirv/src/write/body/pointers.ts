// A chain of derefs is written where it is used, as one access chain.

import {
  Access,
  type Def,
  type DerefCastInstr,
  type DerefInstr,
  Flag,
  firstUse,
  isNumericType,
  isResourceMode,
  nextUse,
  pointerType,
  type Src,
  type StructType,
  sameStructure,
  type Type,
  typesEqual,
  type Variable,
  withoutArrays,
} from "@nir/core";
import { Op, StorageClass } from "../../grammar/enums.js";
import { unsupported } from "../code.js";
import type { SpvType } from "../module/types.js";
import { Value } from "../module/value.js";
import { declareLocal, isWrapped } from "../module/variables.js";
import { theShader, theStage } from "./context.js";
import type { FunctionWriter } from "./function-writer.js";
import { cast } from "./gather.js";
import { type Place, placeAt, placeWithin, pointerTo, withIndex } from "./places.js";
import { recastPlace, stepPlace } from "./tokens.js";

function variablePlace(f: FunctionWriter, variable: Variable): Place {
  if (variable.mode !== "function_temp") {
    const place = placeAt(f.use(variable), variable.access);
    if (isWrapped(variable)) return withIndex(f, place, 0);
    if (place.type.kind === "array" && isResourceMode(variable.mode)) place.descriptors = variable;
    return place;
  }
  f.locals ??= new Map();
  let local = f.locals.get(variable);
  if (!local) {
    local = declareLocal(f.module, variable, f.variables);
    f.locals.set(variable, local);
  }
  return placeAt(local, variable.access);
}

/** What a pointer parameter points to, if `def` reads one. */
export function parameterPlace(f: FunctionWriter, def: Def): Place | undefined {
  const param = def.op === "load_param" ? f.params[def.indices.paramIdx] : undefined;
  return param && !(param instanceof Value) ? placeWithin(param, param.indices.slice(), param.type) : undefined;
}

/** Mesa's dumps cast a combined sampler to each of its halves, which changes nothing here. */
function keepsType({ type }: DerefInstr, cast: DerefCastInstr): boolean {
  return (
    typesEqual(type, cast.type) ||
    (type.kind === "image" && (cast.type.kind === "image" || cast.type.kind === "sampler"))
  );
}

/** Whether a callee that was written for one type works on another: they may differ in layout and names. */
function canReadAs(given: SpvType, wanted: Type): boolean {
  if (given.kind === "combined") return wanted.kind === "image" || wanted.kind === "sampler";
  if (given.kind !== wanted.kind) return false;
  if (wanted.kind === "struct") return sameStructure(given.source!, wanted);
  if (wanted.kind === "array") {
    const isOpen = !given.length || typeof wanted.length !== "number";
    return (isOpen || given.length === wanted.length) && canReadAs(given.element!, wanted.element);
  }
  if (!isNumericType(wanted)) return true;
  const hasShape =
    given.components === wanted.components && (wanted.kind === "scalar" || given.length === wanted.length);
  return hasShape && given.base === wanted.base && given.bitSize === wanted.bitSize;
}

/** The buffer that one of Mesa's dumps reaches by its binding rather than by its variable. */
function descriptorPlace(f: FunctionWriter, resource: Def, cast: DerefCastInstr): Place | undefined {
  if (resource.op !== "vulkan_resource_index") return undefined;
  const { descSet, binding } = resource.indices;
  const variable = f
    .ask(theShader)
    .variables.find(
      (it) =>
        it.mode === cast.mode &&
        it.binding === binding &&
        (it.descriptorSet ?? 0) === descSet &&
        typesEqual(withoutArrays(it.type), cast.type),
    );
  const place = variable && variablePlace(f, variable);
  if (place?.descriptors) stepElement(f, place, resource, resource.srcs[0]);
  return place?.type.kind === "array" ? undefined : place;
}

function castPlace(f: FunctionWriter, deref: DerefCastInstr): Place {
  const [src] = deref.srcs;
  if (deref.mode === "global")
    return placeAt(f.operands.typed(src, f.types.of(pointerType(deref.type, deref.layout.stride))));
  const recast = recastPlace(f, deref, placeOf);
  if (recast) return recast;
  let def = f.operands.origin(src.def, 0);
  while (def.op === "deref_cast" && keepsType(def, deref)) def = f.operands.origin(def.srcs[0].def, 0);
  if (def.kind === "deref" && keepsType(def, deref)) return placeOf(f, def);
  const isDescriptor = def.op === "load_vulkan_descriptor";
  const place = isDescriptor ? descriptorPlace(f, def.srcs[0].def, deref) : parameterPlace(f, def);
  if (!place) throw unsupported("a deref_cast must be of a device address, a pointer parameter or a declared buffer");
  if (!isDescriptor && !canReadAs(place.type, deref.type))
    throw unsupported("a pointer parameter must be cast to the type of its argument");
  return place;
}

/** Moves a device address on by whole strides. */
function stepAddress(f: FunctionWriter, place: Place, deref: DerefInstr): Place {
  const parent = deref.srcs[0].def as DerefInstr;
  const outer = parent.op === "deref_array" ? (parent.srcs[0].def as DerefInstr).type : undefined;
  const stride = outer?.kind === "array" ? outer.stride : place.indices.length ? 0 : place.base.type.stride;
  if (!stride) throw unsupported("a deref_ptr_as_array must be of a device address with a stride");
  const type = f.types.pointer(place.type, StorageClass.PhysicalStorageBuffer, stride);
  const base = cast(f, pointerTo(f, place), type);
  const index = f.operands.integer(deref.srcs[1]);
  f.open(Op.PtrAccessChain, type).word(base.id).word(index.id);
  return placeAt(f.hoist(type, Math.max(base.home, index.home), 0), place.access);
}

function stepMember(f: FunctionWriter, place: Place, member: number): void {
  const { qualifiers, type } = (place.type.source as StructType).members[member];
  place.indices.push(f.module.constants.uint(member));
  place.type = place.type.members[member];
  if (!qualifiers) return;
  place.access |= qualifiers.access ?? 0;
  if (qualifiers.location) {
    // What a built-in needs depends on the stage.
    f.ask(theStage);
    f.context.globals.requireSlot(qualifiers.location, type, true);
  }
}

function stepElement(f: FunctionWriter, place: Place, step: Def, src: Src): void {
  const fixed = f.operands.constant(src.def);
  const isSmall = fixed !== undefined && fixed < 2 ** 31;
  let index: Value;
  if (isSmall) index = f.module.constants.uint(Number(fixed));
  // A negative constant is no valid index, even in code that never runs. The same bits, unsigned, are.
  else index = fixed === undefined ? f.operands.integer(src) : f.operands.vector(src, "uint");
  // A chain that may be out of bounds stays behind whatever guards it.
  if (!isSmall || fixed >= place.type.length) place.home = Math.max(place.home, index.home, f.pinnedAt(step));
  if (place.descriptors && !place.indices.length && src.def.flags & Flag.nonUniform) place.access |= Access.nonUniform;
  place.indices.push(index);
  place.type = place.type.element!;
}

export function placeOf(f: FunctionWriter, deref: DerefInstr): Place {
  let place: Place;
  if (deref.op === "deref_var") place = variablePlace(f, deref.variable);
  else if (deref.op === "deref_cast") place = castPlace(f, deref);
  else if (deref.op === "deref_ptr_as_array" && deref.mode !== "global")
    place = stepPlace(f, deref, placeOf(f, deref.srcs[0].def as DerefInstr));
  else if (deref.op === "deref_ptr_as_array") return placeAt(f.operands.unconverted({ def: deref, swizzle: [0] })!);
  else {
    place = placeOf(f, deref.srcs[0].def as DerefInstr);
    if (deref.op === "deref_struct") stepMember(f, place, deref.member);
    else stepElement(f, place, deref, deref.srcs[1]);
  }
  if (deref.flags & Flag.nonUniform) place.access |= Access.nonUniform;
  return place;
}

/** The place of the deref that is an instruction's source, as non-uniform as `access` says. */
export function accessedPlace(f: FunctionWriter, deref: Def, access: number): Place {
  const place = placeOf(f, deref as DerefInstr);
  place.access |= access & Access.nonUniform;
  return place;
}

function isUsedAsValue(deref: DerefInstr): boolean {
  for (let use = firstUse(deref); use; use = nextUse(use)) {
    const { user } = use;
    if (user.kind === "deref" ? user.op === "deref_cast" || user.srcs[0] !== use : user.kind !== "intrinsic")
      return true;
    if (user.kind === "intrinsic" && !user.info.srcs[user.srcs.indexOf(use)]?.deref) return true;
  }
  return false;
}

/** Passes a deref. Only a device address that is a value in its own right is written here. */
export function visitDeref(f: FunctionWriter, deref: DerefInstr): void {
  if (deref.op === "deref_ptr_as_array" && deref.mode === "global") {
    f.operands.bind(deref, stepAddress(f, placeOf(f, deref.srcs[0].def as DerefInstr), deref).base);
    return;
  }
  if (deref.op === "deref_array" || deref.op === "deref_ptr_as_array") f.pin(deref);
  if (deref.mode === "global" && isUsedAsValue(deref)) f.operands.bind(deref, pointerTo(f, placeOf(f, deref)));
}
