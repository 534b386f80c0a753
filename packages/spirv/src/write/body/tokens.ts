// Values of opaque types, and logical pointers that are values or have no type.
import { type Def, type DerefCastInstr, type DerefInstr, type PhiInstr, TOKEN, type Type, typesEqual } from "@nir/core";
import { Capability, Op, StorageClass } from "../../grammar/enums.js";
import { unsupported } from "../code.js";
import type { SpvType } from "../module/types.js";
import { storageClass } from "../module/variables.js";
import type { FunctionWriter } from "./function-writer.js";
import { type Place, placeAt, pointerAs, retyped, uniformity } from "./places.js";

function declaredType(def: Def): Type | undefined {
  if (def.kind !== "intrinsic") return undefined;
  const { form, specConstant, paramIdx } = def.indices;
  if (def.op === "load_deref") return (def.srcs[0].def as DerefInstr).type;
  if (def.op === "load_param") return def.block.fn.params[paramIdx!].type;
  return (specConstant?.kind === "spec" ? specConstant.form : form)?.element;
}

/** The type of a token, from what made it. It has none if it can only be null or undefined, or is no token. */
export function tokenType(f: FunctionWriter, token: Def): SpvType | undefined {
  const defs = new Set([token]);
  for (const def of defs) {
    const type = declaredType(def);
    if (type?.kind === "opaque") return f.types.of(type);
    if (def.op === "phi" || def.op === "mov") for (const src of def.srcs) defs.add(src.def);
  }
  return undefined;
}

/** The type of a phi of tokens. One of pointers needs a capability, which a source that had no such phi may lack. */
export function tokenPhiType(f: FunctionWriter, phi: PhiInstr): SpvType | undefined {
  const type = phi.numComponents === TOKEN.numComponents ? tokenType(f, phi) : undefined;
  const storage = type?.pointer?.storage;
  const { features } = f.module;
  if (storage === StorageClass.Workgroup) features.require(Capability.VariablePointers);
  else if (storage === StorageClass.StorageBuffer)
    features.requireOneOf(Capability.VariablePointersStorageBuffer, Capability.VariablePointers);
  else if (storage !== undefined)
    throw unsupported("only a pointer to a storage buffer or to workgroup memory can go through a phi");
  return type;
}

function reinterpret(f: FunctionWriter, place: Place, type: Type): Place {
  const pointer = place.base.type.isUntyped && !place.indices.length ? place.base : pointerAs(f, place, true);
  const { storage, stride } = pointer.type;
  return placeAt(retyped(pointer, f.module.forms.untyped(f.types.of(type), storage, stride)), place.access);
}

/** What a cast points to, if it is one of a token, or of a deref to the same type or through an untyped pointer. */
export function recastPlace(
  f: FunctionWriter,
  cast: DerefCastInstr,
  placeOf: (f: FunctionWriter, deref: DerefInstr) => Place,
): Place | undefined {
  const [src] = cast.srcs;
  const { def } = src;
  if (def.kind === "deref") {
    if (typesEqual(def.type, cast.type)) return placeOf(f, def);
    return f.module.features.declares(Capability.UntypedPointersKHR)
      ? reinterpret(f, placeOf(f, def), cast.type)
      : undefined;
  }
  if (def.numComponents !== TOKEN.numComponents) return undefined;
  const type = tokenType(f, def);
  // Code that never runs may follow a null pointer.
  if (!type) return placeAt(f.module.constants.undef(f.types.pointer(f.types.of(cast.type), storageClass(cast.mode)!)));
  if (!type.pointer) throw unsupported("only the token of a pointer can be cast");
  const place = placeAt(retyped(f.operands.typed(src, type), type.pointer));
  return type.pointer.isUntyped || place.type !== f.types.of(cast.type) ? reinterpret(f, place, cast.type) : place;
}

/** Moves a logical pointer, whose `place` is given, on by whole elements. */
export function stepPlace(f: FunctionWriter, deref: DerefInstr, place: Place): Place {
  const { features } = f.module;
  const parent = deref.srcs[0].def as DerefInstr;
  const isVariable =
    features.declares(Capability.VariablePointersStorageBuffer) || features.declares(Capability.VariablePointers);
  const { isUntyped } = place.base.type;
  if (parent.op !== "deref_cast" || !isVariable)
    throw unsupported(
      "a deref_ptr_as_array must be of a device address with a stride, or of a cast in a shader with variable pointers",
    );
  features.keepDeclared();
  const base = pointerAs(f, place, isUntyped, parent.layout.stride);
  const index = f.operands.integer(deref.srcs[1]);
  if (isUntyped) f.code.value(Op.UntypedPtrAccessChainKHR, base.type.id, place.type.id);
  else f.code.value(Op.PtrAccessChain, base.type.id);
  f.code.word(base.id).word(index.id);
  const home = Math.max(base.home, index.home, f.pinnedAt(deref));
  return placeAt(retyped(f.hoistPinned(base.type, home, uniformity(place)), base.type), place.access);
}
