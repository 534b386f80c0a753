// Variables that are untyped, of a storage class that the common reader lacks, or descriptors of an opaque type.
import {
  type Annotation,
  Flag,
  opaqueType,
  type Type,
  uncheckedVariable,
  type Variable,
  type VariableMode,
  withoutArrays,
} from "@nir/core";
import { Decoration, Op, StorageClass } from "../../grammar/enums.js";
import { enumerant } from "../../grammar/syntax.js";
import { STORAGE_CLASSES } from "../../mapping/memory.js";
import { RAY_CLASSES } from "../../mapping/rays.js";
import { constantOf } from "../module/constants.js";
import { UNDECORATED } from "../module/decorations.js";
import type { Module } from "../module/module.js";
import { checkAlike, dataType, TypeInfo } from "../module/types.js";
import { pointerMode } from "../module/variables.js";
import { isUntyped } from "./declarations.js";
import { isUnknownDecoration } from "./forms.js";

function isCommonClass(storage: number): boolean {
  return Object.values(STORAGE_CLASSES).includes(storage);
}

/** The mode of `pointee` in a storage class. */
export function modeOf(m: Module, storage: number, pointee: TypeInfo): VariableMode {
  if (isCommonClass(storage))
    return pointerMode(m, Object.assign(new TypeInfo(0, Op.TypePointer), { storage, parts: [pointee] }));
  if (!enumerant("StorageClass", storage)) m.unsupported(`the storage class ${storage}, which is not in the grammar,`);
  return (Object.keys(RAY_CLASSES) as VariableMode[]).find((mode) => RAY_CLASSES[mode] === storage) ?? "opaque";
}

const withUnknown = /* @__PURE__ */ new WeakMap<Type, boolean>();

/** A member's place in a heap changes nothing about reading it. */
function hasUnknown(annotations: readonly Annotation[] = []): boolean {
  return annotations.some(({ decoration }) => decoration !== Decoration.OffsetIdEXT && isUnknownDecoration(decoration));
}

function holdsUnknown(given: Type): boolean {
  const type = withoutArrays(given);
  if (type.kind !== "struct") return false;
  if (!withUnknown.has(type)) {
    const inMembers = type.members.some((it) => hasUnknown(it.qualifiers?.annotations) || holdsUnknown(it.type));
    withUnknown.set(type, inMembers || hasUnknown(type.annotations));
  }
  return withUnknown.get(type)!;
}

/** Whether a decoration that nothing is known of may change what it means to load or store a variable. */
export function isUnknownVariable({ annotations, type }: Variable): boolean {
  return hasUnknown(annotations) || holdsUnknown(type);
}

/** Makes the variable that is declared at `at`, unless the common reader can. */
export function readRareVariable(m: Module, at: number): Variable | undefined {
  const { words } = m;
  const [id, storage] = [words[at + 2], words[at + 3]];
  const pointer = m.type(words[at + 1]);
  const hasNoType = (words[at] & 0xffff) === Op.UntypedVariableKHR;
  if (pointer.storage !== storage || isUntyped(pointer) !== hasNoType)
    m.fail("the type is not a pointer of this storage class");
  const initializerAt = at + (hasNoType ? 5 : 4);
  const info = hasNoType ? (m.end(at) > at + 4 ? m.type(words[at + 4]) : undefined) : pointer.parts[0];
  const type = info ? dataType(m, info) : opaqueType("TypeVoid");
  const isDescriptor = storage === StorageClass.UniformConstant && withoutArrays(type).kind === "opaque";
  if (!hasNoType && !isDescriptor && isCommonClass(storage)) return undefined;

  const mode = modeOf(m, storage, info ?? pointer.parts[0]);
  if (mode === "shader_in" || mode === "shader_out" || mode === "function_temp" || mode === "shader_temp")
    m.unsupported("an untyped variable in memory that has no layout");
  const own = m.decorations[id] ?? UNDECORATED;
  const variable = uncheckedVariable(mode, type, m.name(id), own.fields);
  const carry = (decoration: Decoration, value: number): void => {
    if (value >= 0) variable.annotations = [...variable.annotations, { decoration, operands: [value] }];
  };
  carry(Decoration.Location, own.location);
  carry(Decoration.BuiltIn, own.builtIn);
  variable.origin = m.lines?.at(at);
  // An instruction may name it by its location alone.
  variable.alwaysActive = own.location >= 0;
  if (m.flags[id] & Flag.relaxedPrecision) variable.precision = "mediump";
  if (hasNoType || mode === "opaque")
    variable.form = opaqueType(hasNoType ? "UntypedVariableKHR" : "Variable", [storage]);
  if (info && m.end(at) > initializerAt) {
    checkAlike(m, m.typeOf(words[initializerAt]), info);
    variable.initializer = constantOf(m, words[initializerAt]);
  }
  return variable;
}
