// Opaque types, and whatever else a form declares outside functions.
import { isTypeOperand, type OpaqueOperand, type OpaqueType, TOKEN } from "@nir/core";
import { Capability, Decoration, Op, type StorageClass } from "../../grammar/enums.js";
import { opNeeds } from "../../grammar/needs.js";
import { type Syntax, syntaxNamed } from "../../grammar/syntax.js";
import { CONSTANT, isDecoration, isForm } from "../../mapping/forms.js";
import { type Code, unsupported } from "../code.js";
import type { Module } from "./module.js";
import { specConstant } from "./spec-constants.js";
import { SpvType } from "./types.js";
import { Value } from "./value.js";

/** An operand as it is written: a word or a string. */
export type Written = number | string;

export function addWritten(code: Code, operands: readonly Written[]): Code {
  for (const operand of operands) {
    if (typeof operand === "string") code.string(operand);
    else code.word(operand);
  }
  return code;
}

/** The stride of a pointer type. */
export function strideOf({ operands }: OpaqueType): number {
  const stride = operands.filter(isDecoration).find((it) => it.operands[0] === Decoration.ArrayStride);
  return Number(stride?.operands[1] ?? 0);
}

export class Forms {
  private readonly ids = new Map<OpaqueType | string, number>();
  private readonly tokens = new Map<number, SpvType>();

  constructor(private readonly module: Module) {}

  /** The opcode of a form, once the module has what that needs. */
  syntax({ name }: OpaqueType): Syntax {
    const syntax = syntaxNamed(name);
    if (!syntax) throw unsupported(`there is no opcode Op${name}`);
    const { features } = this.module;
    features.keepDeclared();
    if (!features.hasSource) features.use(opNeeds(syntax.value));
    return syntax;
  }

  written(operand: OpaqueOperand): Written {
    const { module } = this;
    if (typeof operand !== "object") return operand;
    if (isForm(operand) && !operand.name.startsWith("Type"))
      return operand.name === CONSTANT ? this.written(operand.operands[0]) : this.declare(operand);
    if (isTypeOperand(operand)) return module.types.of(operand).id;
    if (operand.kind !== "literal") return specConstant(module, operand).id;
    return module.constants.numeric(module.types.of(operand.type), operand.values).id;
  }

  /** Writes the decorations at the end of a form. */
  decorate(id: number, form: OpaqueType): void {
    for (const decoration of form.operands.filter(isDecoration)) {
      const operands = decoration.operands.map((it) => this.written(it));
      addWritten(this.module.code.begin(this.syntax(decoration).value, id), operands).end(this.module.decorations);
    }
  }

  /** The id of what a form declares. Equal ones share it. */
  private declare(form: OpaqueType): number {
    const { module, ids } = this;
    let id = ids.get(form);
    if (id) return id;
    const { value: opcode, hasType, hasResult } = this.syntax(form);
    if (!hasResult) throw unsupported(`Op${form.name} declares nothing`);
    if (opcode === Op.ExtInstImport) {
      const name = `${form.operands[0]}`;
      if (name.startsWith("NonSemantic.") && module.features.version < 6)
        module.features.extension("SPV_KHR_non_semantic_info");
      return module.import(name);
    }
    const operands = form.operands.filter((it) => !isDecoration(it)).map((it) => this.written(it));
    const decorations = form.operands.filter(isDecoration).map((it) => it.operands.map((each) => this.written(each)));
    const key = JSON.stringify([opcode, operands, decorations]);
    id = ids.get(key);
    if (!id) {
      const code = hasType ? module.code.value(opcode, operands.shift() as number) : module.code.declare(opcode);
      id = addWritten(code, operands).define(opcode === Op.String ? module.strings : module.globals);
      this.decorate(id, form);
    }
    ids.set(form, id).set(key, id);
    return id;
  }

  /** An untyped pointer, as one through which `pointee` is about to be reached. All of a class and a stride have one id. */
  untyped(pointee: SpvType, storage: StorageClass, stride = 0): SpvType {
    const { module, ids } = this;
    const key = `untyped ${storage} ${stride}`;
    if (!ids.has(key)) {
      module.features.require(Capability.UntypedPointersKHR);
      ids.set(key, module.code.declare(Op.TypeUntypedPointerKHR, storage).define(module.globals));
      if (stride) module.decorate(ids.get(key)!, -1, Decoration.ArrayStride, stride);
    }
    const type = new SpvType("pointer", ids.get(key)!, pointee);
    type.storage = storage;
    type.stride = stride | 0;
    type.isUntyped = true;
    return type;
  }

  private pointer(form: OpaqueType): SpvType | undefined {
    const { types, features } = this.module;
    const [storage, pointee] = form.operands;
    if (form.name === "TypeUntypedPointerKHR") return this.untyped(types.uint(), Number(storage), strideOf(form));
    if (form.name !== "TypePointer" || !isTypeOperand(pointee)) return undefined;
    features.keepDeclared();
    return types.pointer(types.of(pointee), Number(storage), strideOf(form));
  }

  type(form: OpaqueType): SpvType {
    const { types } = this.module;
    if (form.name === "TypeVoid") return types.void();
    const pointer = this.pointer(form);
    const id = pointer?.id ?? this.declare(form);
    let type = this.tokens.get(id);
    if (!type) {
      type = new SpvType("opaque", id, form.element && types.of(form.element));
      type.components = TOKEN.numComponents;
      type.bitSize = TOKEN.bitSize;
      type.alignment = type.element?.alignment ?? 1;
      type.pointer = pointer;
      this.tokens.set(id, type);
    }
    return type;
  }

  constant(form: OpaqueType): Value {
    if (!form.element) throw unsupported(`Op${form.name} has no result type`);
    const value = new Value(this.declare(form), this.module.types.of(form.element), -1);
    value.isSpec = !/^Constant(Composite.*|Null|DataKHR)?$/.test(form.name);
    return value;
  }
}
