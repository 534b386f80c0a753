import {
  arrayType,
  Flag,
  genericSlot,
  type Qualifiers,
  type Stage,
  type StructMember,
  type Type,
  uncheckedStruct,
  uncheckedVariable,
  type Variable,
  type VariableMode,
  withoutArrays,
} from "@nir/core";
import { BuiltIn, Decoration, Op, StorageClass } from "../../grammar/enums.js";
import { builtInSlot } from "../../mapping/built-ins.js";
import { STORAGE_CLASSES } from "../../mapping/memory.js";
import { constantOf } from "./constants.js";
import { type Decorated, UNDECORATED } from "./decorations.js";
import type { Module } from "./module.js";
import { checkAlike, dataType, type TypeInfo } from "./types.js";

type IoMode = "shader_in" | "shader_out";

let modes: Map<number, VariableMode> | undefined;

function innermost(info: TypeInfo): TypeInfo {
  let inner = info;
  while (inner.op === Op.TypeArray || inner.op === Op.TypeRuntimeArray) inner = inner.parts[0];
  return inner;
}

/** The mode of what a pointer type points to. */
export function pointerMode(m: Module, { storage, parts }: TypeInfo): VariableMode {
  // Where modes share a class, the first is the usual one.
  modes ??= new Map(
    Object.entries(STORAGE_CLASSES)
      .map(([mode, key]) => [key, mode as VariableMode] as const)
      .reverse(),
  );
  const mode = modes.get(storage) ?? m.unsupported(`the storage class ${storage}`);
  const { id, type } = innermost(parts[0]);
  if (mode === "ubo" && m.decorations[id]?.block === Decoration.BufferBlock) return "ssbo";
  return mode === "uniform" && type?.kind === "image" && type.usage === "storage" ? "image" : mode;
}

/** Sets the qualifiers of an input or an output, or of a member of one, that depend on the stage. */
function locate(
  m: Module,
  target: Partial<Qualifiers>,
  own: Readonly<Decorated>,
  stage: Stage,
  mode: IoMode,
  patch: boolean,
): void {
  const { builtIn } = own;
  if (builtIn >= 0) {
    target.location =
      builtInSlot(builtIn, stage, mode === "shader_in") ??
      m.full?.builtIn(builtIn, mode === "shader_in" && "mode" in target) ??
      m.unsupported(`the built-in ${builtIn} here`);
    const isLevel = builtIn === BuiltIn.TessLevelOuter || builtIn === BuiltIn.TessLevelInner;
    if (isLevel) target.patch = true;
    if (isLevel || builtIn === BuiltIn.ClipDistance || builtIn === BuiltIn.CullDistance) target.compact = true;
  } else if (own.location >= 0) target.location = genericSlot(stage, mode, own.location, patch || target.patch);
  if (own.offset >= 0) target.xfbOffset = own.offset;
}

function withElement(type: Type, element: Type): Type {
  return type.kind === "array" ? arrayType(withElement(type.element, element), type.length, type.stride) : element;
}

/** Gives a block's members their slots, and the variable what it takes from them. */
function locateMembers(m: Module, variable: Variable, info: TypeInfo, stage: Stage, mode: IoMode): void {
  const { id, type } = innermost(info);
  const decorated = m.decorations[id]?.members;
  if (type?.kind !== "struct" || !decorated) return;
  m.spend(type.members.length);
  let changed = false;
  const members = type.members.map((member, i): StructMember => {
    const own = decorated[i] ?? UNDECORATED;
    const qualifiers = { ...member.qualifiers };
    // Without this, the outer level of an array of per-patch blocks would seem to count vertices.
    if (qualifiers.patch && variable.type !== type && own.builtIn < 0) variable.patch = true;
    if (qualifiers.xfbBuffer !== undefined) variable.alwaysActive = true;
    if (own.builtIn < 0 && own.location < 0 && (own.offset < 0 || mode === "shader_in")) return member;
    locate(m, qualifiers, own, stage, mode, variable.patch);
    if (own.builtIn >= 0) variable.location ??= qualifiers.location;
    changed = true;
    return { name: member.name, type: member.type, qualifiers };
  });
  if (changed)
    variable.type = withElement(variable.type, uncheckedStruct(type.name, members, type.block, type.annotations));
}

/** Makes the variable that the `OpVariable` at `at` declares. */
export function readVariable(m: Module, at: number, stage: Stage): Variable {
  const { words } = m;
  const user = m.at;
  m.at = at;
  const id = words[at + 2];
  const pointer = m.type(words[at + 1]);
  if (pointer.storage !== words[at + 3] || pointer.components === 1)
    m.fail("the type is not a pointer of this storage class");
  const info = pointer.parts[0];
  const own = m.decorations[id] ?? UNDECORATED;
  const mode = pointerMode(m, pointer);
  const variable = uncheckedVariable(mode, dataType(m, info), m.name(id), own.fields);
  variable.origin = m.lines?.at(at);
  if (m.flags[id] & Flag.relaxedPrecision) variable.precision = "mediump";
  if (info.isOpaque !== (pointer.storage === StorageClass.UniformConstant)) {
    m.unsupported(
      info.isOpaque ? "a variable that holds a copy of an image or a sampler" : "a uniform outside a block",
    );
  }
  if (info.isOpaque && withoutArrays(variable.type).kind === "struct")
    m.unsupported("an image or a sampler in a struct");
  const isBuffer = mode === "ubo" || mode === "ssbo";
  if (info.isUnsized && !isBuffer && !info.isOpaque) m.fail("only a buffer can hold a run-time array");
  if ((isBuffer || mode === "push_const") && innermost(info).op !== Op.TypeStruct) m.fail("a buffer must be a struct");
  if (mode === "shader_in" || mode === "shader_out") {
    locateMembers(m, variable, info, stage, mode);
    locate(m, variable, own, stage, mode, false);
    variable.alwaysActive ||= variable.xfbBuffer !== undefined;
    if (own.builtIn >= 0 && variable.location!.startsWith("SYSTEM")) variable.mode = "system";
  }
  if (m.end(at) > at + 4) {
    checkAlike(m, m.typeOf(words[at + 4]), info);
    if (m.opcodeOf(words[at + 4]) !== Op.Undef) variable.initializer = constantOf(m, words[at + 4]);
  }
  m.at = user;
  return variable;
}
