// A function in which logical pointers may be values, and may have no type.
import {
  Access,
  type Def,
  type DerefInstr,
  Flag,
  opaqueType,
  type ShaderFunction,
  sameStructure,
  spirvForms,
  TOKEN,
  typesEqual,
  withoutArrays,
} from "@nir/core";
import { Op, StorageClass } from "../../grammar/enums.js";
import { Placeholder } from "../../mapping/forms.js";
import { loadValue, PLAIN } from "../body/aggregates.js";
import { Body, type Source, type Value } from "../body/body.js";
import type { Entry } from "../entry.js";
import { dataType, plainType, TypeInfo } from "../module/types.js";
import { type Declarations, isToken, isUntyped } from "./declarations.js";
import type { Forms } from "./forms.js";
import { modeOf } from "./variables.js";

export function isLogicalPointer({ storage }: TypeInfo): boolean {
  return storage >= 0 && storage !== StorageClass.PhysicalStorageBuffer;
}

/** A logical pointer's id stands for a deref or for a token, and is turned into the other where a use needs that. */
export class FullBody extends Body {
  /** How many pointers are being given a type. */
  private retyped = 0;

  constructor(
    entry: Entry,
    fn: ShaderFunction,
    readonly forms: Forms,
    readonly declarations: Declarations,
  ) {
    super(entry, fn);
  }

  /** The deref or the token. */
  private held(id: number, info: TypeInfo): Def {
    if (!info.components) return super.pointer(id, info);
    return super.pointer(id, Object.assign(new TypeInfo(0, Op.TypePointer), { storage: info.storage }));
  }

  override source(id: number): Source {
    const info = this.m.typeOf(id);
    if (!isLogicalPointer(info) || !isToken(info)) return super.source(id);
    const def = this.held(id, info);
    if (def.kind !== "deref") return def;
    const type = this.forms.form(info.id);
    const form = opaqueType("CopyObject", [type, opaqueType(Placeholder.pointer, [type])]);
    return this.b.intrinsic(spirvForms("pointer_token"), [def], { form, ...TOKEN });
  }

  override pointer(id: number, info: TypeInfo = this.m.typeOf(id)): DerefInstr {
    if (!isLogicalPointer(info)) return super.pointer(id, info);
    const { m, b } = this;
    const def = this.held(id, info);
    const [pointee] = info.parts;
    if (def.kind === "deref" && (!isUntyped(info) || pointee === this.declarations.anything)) return def;
    const type = dataType(m, pointee);
    const mode = modeOf(m, info.storage, pointee);
    if (def.kind === "deref" && def.mode === mode) {
      // Only a chain knows the layout of a matrix.
      const isMatrix = withoutArrays(type).kind === "matrix";
      if (isMatrix ? sameStructure(def.type, type) : typesEqual(def.type, type)) return def;
    }
    const { flags } = b;
    b.flags |= def.flags & Flag.nonUniform;
    const cast = b.derefCast(def, mode, type);
    b.flags = flags;
    // A token may lead to any of the module's variables.
    this.paramAccess.set(cast, def.kind === "deref" ? this.declaredAccess(def) : Access.volatile | Access.coherent);
    return cast;
  }

  override strided(base: DerefInstr, stride: number): DerefInstr {
    // Workgroup memory has no strides, and a cast that said nothing would be dropped.
    const cast = this.b.derefCast(base, base.mode, base.type, { stride, alignMul: 1 });
    this.paramAccess.set(cast, this.declaredAccess(base));
    return cast;
  }

  override value(id: number, info: TypeInfo): Value {
    if (!this.declarations.unreadable.has(id)) return super.value(id, info);
    const temporary = this.newRoot(this.local(plainType(info)));
    const form = opaqueType("Store", [opaqueType(Placeholder.pointer), this.forms.operand(id)]);
    this.b.intrinsic(spirvForms("opaque_effect"), [temporary], { form });
    return loadValue(this, temporary, info, PLAIN, true);
  }

  /** Does `action` while a pointer is taken to point to `pointee`, so that the common reader can follow it. */
  as<T>(id: number, pointee: TypeInfo, action: () => T): T {
    const { m } = this;
    const own = m.typeOf(id);
    const typeId = m.typeIds[id];
    if (own.storage < 0) m.expected(id, "a pointer");
    dataType(m, pointee);
    // No id of the module is as high as this.
    m.typeIds[id] = m.bound + this.retyped++;
    m.types[m.typeIds[id]] = Object.assign(new TypeInfo(own.id, Op.TypePointer), own, {
      op: Op.TypeUntypedPointerKHR,
      parts: [pointee],
    });
    try {
      return action();
    } finally {
      m.typeIds[id] = typeId;
      this.retyped--;
    }
  }
}
