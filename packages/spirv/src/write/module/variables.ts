import {
  arrayType,
  type Constant,
  isNumericType,
  isResourceMode,
  isWorkgroupBlock,
  locateError,
  NirError,
  type Shader,
  type Type,
  uncheckedStruct,
  type Variable,
  type VariableMode,
  variableOrigin,
  withLayout,
  withoutArrays,
} from "@nir/core";
import { type BuiltIn, Capability, Decoration, Op, StorageClass } from "../../grammar/enums.js";
import { slotBuiltIn } from "../../mapping/built-ins.js";
import { isForm } from "../../mapping/forms.js";
import { STORAGE_CLASSES } from "../../mapping/memory.js";
import { RAY_CLASSES } from "../../mapping/rays.js";
import { type Section, unsupported } from "../code.js";
import { isPlainlyLaidOut, withoutLayout } from "./layout.js";
import type { Module } from "./module.js";
import { decorateQualifiers, decorateSlot, requireBuiltIn } from "./qualifiers.js";
import { BOOLEAN, INT8, type SpvType } from "./types.js";
import { Value } from "./value.js";

/** What the earlier shaders of a module have declared, by all that is said of it. */
export type SharedVariables = Map<string, Value>;

/** Whether a buffer is neither a struct nor an array of descriptors, and so is declared as the one member of a block. */
export function isWrapped({ type: { kind }, mode }: Variable): boolean {
  return kind !== "struct" && (mode === "push_const" || (kind !== "array" && (mode === "ubo" || mode === "ssbo")));
}

/** An array of blocks is one of descriptors, and has no stride. */
function blockLayout(type: Type, mode: VariableMode): Type {
  if (type.kind !== "array") return type.kind === "struct" && isPlainlyLaidOut(type) ? type : withLayout(type, mode);
  const element = blockLayout(type.element, mode);
  return element === type.element && !type.stride ? type : arrayType(element, type.length);
}

export function storageClass(mode: VariableMode): StorageClass | undefined {
  return STORAGE_CLASSES[mode] ?? RAY_CLASSES[mode];
}

function bufferPointer({ types, features }: Module, variable: Variable, storage: StorageClass): SpvType {
  const { mode, name } = variable;
  const block = isWrapped(variable) ? uncheckedStruct("", [{ name, type: variable.type }], true) : variable.type;
  if (withoutArrays(block).kind !== "struct") throw unsupported("an array of buffers must be one of structs");
  const laidOut = blockLayout(block, mode);
  const isLegacy =
    mode === "ssbo" &&
    features.version < 3 &&
    !features.declares("SPV_KHR_storage_buffer_storage_class") &&
    !features.declares("SPV_KHR_variable_pointers");
  let type = types.of(laidOut, isLegacy ? Decoration.BufferBlock : Decoration.Block);
  // Only the wider capability for 8-bit storage covers the older form of a storage buffer.
  const needsWider = isLegacy && type.holds & INT8;
  const staysLegacy = isLegacy && (!needsWider || features.declares(Capability.UniformAndStorageBuffer8BitAccess));
  if (needsWider && staysLegacy) features.require(Capability.UniformAndStorageBuffer8BitAccess);
  else if (needsWider) type = types.of(laidOut, Decoration.Block);
  if (type.holds & BOOLEAN) throw unsupported("a buffer cannot hold a boolean");
  types.requireStorage(type, storage);
  return types.pointer(type, staysLegacy ? StorageClass.Uniform : storage);
}

/** The type in which an invocation holds data of its own: in a variable, a parameter or a result. */
export function localType({ types, features }: Module, type: Type): SpvType {
  return types.of(features.version > 4 ? withoutLayout(type) : type);
}

/** Whether a variable of a workgroup is a block with a layout, which overlays the others. */
function isOverlay({ features }: Module, variable: Variable): boolean {
  if (!isWorkgroupBlock(variable)) return false;
  if (features.hasSource) return features.declares(Capability.WorkgroupMemoryExplicitLayoutKHR);
  features.since(4, "a block in workgroup memory");
  features.require(Capability.WorkgroupMemoryExplicitLayoutKHR);
  return true;
}

function pointerType(module: Module, variable: Variable): SpvType {
  const { form, type, mode } = variable;
  const storage = form ? Number(form.operands[0]) : storageClass(mode);
  if (storage === undefined) throw unsupported("a variable of the mode opaque needs a form");
  if (form) module.features.keepDeclared();
  if (form?.name !== "UntypedVariableKHR") return typedPointer(module, variable, storage);
  // The block of a heap is as it was declared, images and all.
  const isPlain = type.kind === "opaque" || storage === StorageClass.UniformConstant;
  return module.forms.untyped(
    isPlain ? module.types.of(type) : typedPointer(module, variable, storage).element!,
    storage,
  );
}

function typedPointer(module: Module, variable: Variable, storage: StorageClass): SpvType {
  const { mode } = variable;
  if (
    mode === "ubo" ||
    mode === "ssbo" ||
    mode === "push_const" ||
    mode === "shader_record" ||
    isOverlay(module, variable)
  )
    return bufferPointer(module, variable, storage);
  const { kind } = withoutArrays(variable.type);
  const isHandle = kind === "image" || kind === "sampler";
  if (mode === "global") throw unsupported("a variable cannot be in global memory");
  if (isHandle !== (storage === StorageClass.UniformConstant) && kind !== "opaque" && mode !== "opaque") {
    throw unsupported(isHandle ? `an image or sampler cannot be ${mode}` : "a uniform must be in a buffer");
  }
  const isOwn = storage === StorageClass.Function || storage === StorageClass.Private;
  const isBare = isHandle || storage === StorageClass.Workgroup;
  const type = isOwn
    ? localType(module, variable.type)
    : module.types.of(isBare ? withoutLayout(variable.type) : variable.type);
  if (type.holds) module.types.requireStorage(type, storage);
  return module.types.pointer(type, storage);
}

function isZero(constant: Constant): boolean {
  if (constant.kind === "literal") return constant.values.every((bits) => !bits);
  return constant.kind === "composite" ? constant.elements.every(isZero) : constant.kind === "zero";
}

/** The id of a variable's initialiser. Vulkan allows workgroup memory only `OpConstantNull`, and most memory none. */
function initializerId({ constants }: Module, { initializer, mode }: Variable, { storage, element }: SpvType): number {
  if (!initializer) return 0;
  if (
    storage === StorageClass.Function ||
    storage === StorageClass.Private ||
    storage === StorageClass.Output ||
    mode === "opaque"
  )
    return constants.of(initializer, element!).id;
  if (storage !== StorageClass.Workgroup || !isZero(initializer))
    throw unsupported("Vulkan does not allow this initialiser in this kind of memory; store the value instead");
  return constants.of({ kind: "zero" }, element!).id;
}

function define(module: Module, variable: Variable, type: SpvType, section: Section, home: number): Value {
  const { code } = module;
  const initializer = variable.initializer && initializerId(module, variable, type);
  const { origin } = code;
  const id = code.id();
  if (variable.annotations.length) module.declareOperands(variable.annotations);
  code.origin = variable.origin;
  if (type.isUntyped) {
    code.value(
      Op.UntypedVariableKHR,
      type.id,
      type.storage,
      type.element!.kind === "void" ? undefined : type.element!.id,
    );
    code.all(initializer ? [initializer] : []).define(section, id);
  } else code.emit(section, Op.Variable, type.id, id, type.storage, initializer);
  code.origin = origin;
  module.name(id, -1, variable.name);
  const held = type.element!;
  if (!type.isUntyped && (held.kind === "pointer" || held.kind === "array"))
    module.markAddressHolder(id, held, variable.annotations);
  decorateQualifiers(module, id, -1, variable);
  return new Value(id, type, home);
}

/** Declares a function's variable, in the section that starts its first block. */
export function declareLocal(module: Module, variable: Variable, section: Section): Value {
  return define(module, variable, pointerType(module, variable), section, 0);
}

/** The variables of one shader. */
export class Globals {
  readonly declared = new Map<Variable, Value>();
  /** Their ids, which are all that an entry point lists before SPIR-V 1.4. */
  readonly inputsAndOutputs: number[] = [];
  /** From 1.4 on, those that the code refers to. A function that an earlier shader wrote may add constants that it declared. */
  readonly used: Set<Value> | undefined;
  private taken: Set<Value> | undefined = undefined;

  constructor(
    private readonly module: Module,
    private readonly shader: Shader,
    private readonly shared: SharedVariables | undefined,
  ) {
    this.used = module.features.version > 3 ? new Set() : undefined;
    const { variables } = shader;
    // A constant that is only copied needs no variable.
    for (let i = 0; i < variables.length; i++) if (variables[i].mode !== "constant") this.declare(variables[i]);
  }

  pointerOf(variable: Variable): Value {
    return this.declared.get(variable) ?? this.declare(variable);
  }

  private declare(variable: Variable): Value {
    try {
      const type = pointerType(this.module, variable);
      const isIo = type.storage === StorageClass.Input || type.storage === StorageClass.Output;
      const builtIn = isIo ? slotBuiltIn(variable.location, variable.type) : undefined;
      const value = this.shared
        ? this.findOrDefine(this.shared, variable, type, builtIn)
        : this.define(variable, type, builtIn);
      this.declared.set(variable, value);
      if (isIo) {
        this.inputsAndOutputs.push(value.id);
        if (variable.type.kind === "struct" || variable.type.kind === "array" || builtIn !== undefined)
          this.requireBuiltIns(variable);
      }
      return value;
    } catch (error) {
      if (!(error instanceof NirError)) throw error;
      const named = new NirError(error.kind, `the variable ${JSON.stringify(variable.name)}: ${error.reason}`);
      throw locateError(named, variableOrigin(this.shader, variable));
    }
  }

  private findOrDefine(
    shared: SharedVariables,
    variable: Variable,
    type: SpvType,
    builtIn: BuiltIn | undefined,
  ): Value {
    const initializer = initializerId(this.module, variable, type);
    // Only a fragment shader's inputs may be flat.
    const stage = type.storage === StorageClass.Input && this.shader.stage === "fragment";
    const annotations = variable.annotations.map(({ decoration, operands }) => [
      decoration,
      operands.map((it) => (isForm(it) ? this.module.forms.written(it) : it)),
    ]);
    let key = JSON.stringify({
      ...variable,
      annotations,
      type: [type.id, type.element!.id],
      initializer,
      driverLocation: 0,
      origin: 0,
      stage,
    });
    this.taken ??= new Set();
    // Variables of one shader stay apart, however alike they are.
    while (this.taken.has(shared.get(key)!)) key += "+";
    const value = shared.get(key) ?? this.define(variable, type, builtIn);
    shared.set(key, value);
    this.taken.add(value);
    return value;
  }

  private define(variable: Variable, type: SpvType, builtIn: BuiltIn | undefined): Value {
    const value = define(this.module, variable, type, this.module.globals, -1);
    if (type.storage === StorageClass.Input || type.storage === StorageClass.Output)
      this.decorateIo(value.id, variable, builtIn);
    else if (variable.form ? variable.binding !== undefined : isResourceMode(variable.mode))
      this.decorateDescriptor(value.id, variable);
    return value;
  }

  private decorateDescriptor(id: number, variable: Variable): void {
    const { module } = this;
    const { type, inputAttachmentIndex } = variable;
    if (variable.binding === undefined) throw unsupported("it has no binding");
    module.decorate(id, -1, Decoration.DescriptorSet, variable.descriptorSet ?? 0);
    module.decorate(id, -1, Decoration.Binding, variable.binding);
    if (inputAttachmentIndex !== undefined)
      module.decorate(id, -1, Decoration.InputAttachmentIndex, inputAttachmentIndex);
    if (type.kind === "array" && !type.length) {
      module.features.require(Capability.RuntimeDescriptorArray);
    }
  }

  private decorateIo(id: number, variable: Variable, builtIn: BuiltIn | undefined): void {
    const { module } = this;
    const { location, type } = variable;
    const inner = type.kind === "array" ? withoutArrays(type) : type;
    const first = inner.kind === "struct" ? inner.members[0]?.qualifiers?.location : undefined;
    const isBlock = inner.kind === "struct";
    if (location !== undefined && !(isBlock && builtIn !== undefined)) {
      decorateSlot(module, id, -1, location, builtIn);
    } else if (first === undefined && !variable.alwaysActive) throw unsupported("it has no location");
    if (this.shader.stage !== "fragment" || variable.mode === "shader_out" || !isNumericType(inner)) return;
    // Vulkan wants to be told that what cannot be interpolated is not.
    const isFlat = inner.base === "int" || inner.base === "uint" || inner.bitSize === 64;
    const isSaid = variable.interpolation === "flat" || variable.interpolation === "explicit";
    if (isFlat && !isSaid && (type === inner || variable.mode === "shader_in"))
      module.decorate(id, -1, Decoration.Flat);
  }

  private requireBuiltIns({ location, type }: Variable): void {
    const inner = withoutArrays(type);
    if (inner.kind !== "struct") this.requireSlot(location, type, true);
    else for (const member of inner.members) this.requireSlot(member.qualifiers?.location, member.type, false);
  }

  requireSlot(slot: string | undefined, type: Type, isUsed: boolean): void {
    const builtIn = slotBuiltIn(slot, type);
    if (builtIn !== undefined) requireBuiltIn(this.module.features, builtIn, this.shader.stage, isUsed);
  }
}
