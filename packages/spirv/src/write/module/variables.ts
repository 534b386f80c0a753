import {
  arrayType,
  isNumericType,
  isResourceMode,
  NirError,
  type Shader,
  structType,
  type Type,
  type Variable,
  withoutArrays,
} from "@nir/core";
import { Capability, Decoration, Op, StorageClass } from "../../grammar/enums.js";
import { slotBuiltIn } from "../../mapping/built-ins.js";
import { STORAGE_CLASSES } from "../../mapping/memory.js";
import { type Section, unsupported } from "../code.js";
import { withLayout, withoutLayout } from "./layout.js";
import { type Module, Value } from "./module.js";
import { decorateQualifiers, decorateSlot, requireBuiltIn } from "./qualifiers.js";
import { BOOLEAN, INT8, type SpvType } from "./types.js";

/** What the earlier shaders of a module have declared, by all that is said of it. */
export type SharedVariables = Map<string, Value>;

function isBuffer({ mode }: Variable): boolean {
  return mode === "ubo" || mode === "ssbo" || mode === "push_const";
}

/** Whether a buffer is neither a struct nor an array of descriptors, and so is declared as the one member of a block. */
export function isWrapped(variable: Variable): boolean {
  const { type, mode } = variable;
  return type.kind !== "struct" && isBuffer(variable) && (type.kind !== "array" || mode === "push_const");
}

/** An array of blocks is one of descriptors, and has no stride. */
function blockLayout(type: Type, std140: boolean): Type {
  if (type.kind !== "array") return withLayout(type, std140);
  const element = blockLayout(type.element, std140);
  return element === type.element && !type.stride ? type : arrayType(element, type.length);
}

function bufferPointer({ types, features }: Module, variable: Variable): SpvType {
  const { mode, name } = variable;
  const block = isWrapped(variable) ? structType("", [{ name, type: variable.type }], true) : variable.type;
  if (withoutArrays(block).kind !== "struct") throw unsupported("an array of buffers must be one of structs");
  const laidOut = blockLayout(block, mode === "ubo");
  const isLegacy =
    mode === "ssbo" &&
    features.version < 3 &&
    !features.declares("SPV_KHR_storage_buffer_storage_class") &&
    !features.declares("SPV_KHR_variable_pointers");
  let type = types.of(laidOut, isLegacy ? Decoration.BufferBlock : Decoration.Block);
  // The extension for 8-bit storage knows only the newer form of a storage buffer.
  if (isLegacy && type.holds & INT8) type = types.of(laidOut, Decoration.Block);
  if (type.holds & BOOLEAN) throw unsupported("a buffer cannot hold a boolean");
  types.requireStorage(type, STORAGE_CLASSES[mode]);
  return types.pointer(type, isLegacy && !(type.holds & INT8) ? StorageClass.Uniform : STORAGE_CLASSES[mode]);
}

function pointerType(module: Module, variable: Variable): SpvType {
  if (isBuffer(variable)) return bufferPointer(module, variable);
  const { mode } = variable;
  const storage = STORAGE_CLASSES[mode];
  const { kind } = withoutArrays(variable.type);
  const isHandle = kind === "image" || kind === "sampler";
  if (mode === "global") throw unsupported("a variable cannot be in global memory");
  if (isHandle !== (storage === StorageClass.UniformConstant)) {
    throw unsupported(isHandle ? `an image or sampler cannot be ${mode}` : "a uniform must be in a buffer");
  }
  const isOwn = storage === StorageClass.Function || storage === StorageClass.Private;
  const isBare = isOwn ? module.features.version > 4 : isHandle || storage === StorageClass.Workgroup;
  const type = module.types.of(isBare ? withoutLayout(variable.type) : variable.type);
  module.types.requireStorage(type, storage);
  return module.types.pointer(type, storage);
}

function define(module: Module, variable: Variable, type: SpvType, section: Section, home: number): Value {
  const code = module.code.value(Op.Variable, type.id).word(type.storage);
  if (variable.initializer) code.word(module.constants.of(variable.initializer, type.element!).id);
  const id = code.define(section);
  module.name(id, -1, variable.name);
  module.markAddressHolder(id, type.element!, variable.annotations);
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
  /** Those that the code refers to. */
  readonly used = new Set<Variable>();
  private readonly taken = new Set<Value>();

  constructor(
    private readonly module: Module,
    private readonly shader: Shader,
    private readonly shared: SharedVariables | undefined,
  ) {
    // A constant that is only copied needs no variable.
    for (const variable of shader.variables) if (variable.mode !== "constant") this.declare(variable);
  }

  use(variable: Variable): Value {
    this.used.add(variable);
    return this.declared.get(variable) ?? this.declare(variable);
  }

  private declare(variable: Variable): Value {
    try {
      const value = this.findOrDefine(variable);
      this.declared.set(variable, value);
      if (value.type.storage === StorageClass.Input || value.type.storage === StorageClass.Output) {
        this.requireBuiltIns(variable);
      }
      return value;
    } catch (error) {
      if (!(error instanceof NirError)) throw error;
      throw new NirError(error.kind, `the variable ${JSON.stringify(variable.name)}: ${error.reason}`);
    }
  }

  private findOrDefine(variable: Variable): Value {
    const { module, shared } = this;
    const type = pointerType(module, variable);
    let key = "";
    if (shared) {
      const initializer = variable.initializer && module.constants.of(variable.initializer, type.element!).id;
      // Only a fragment shader's inputs may be flat.
      const stage = type.storage === StorageClass.Input && this.shader.stage === "fragment";
      key = JSON.stringify({ ...variable, type: type.id, initializer, driverLocation: 0, stage });
      // Variables of one shader stay apart, however alike they are.
      while (this.taken.has(shared.get(key)!)) key += "+";
    }
    let value = shared?.get(key);
    if (!value) {
      value = define(module, variable, type, module.globals, -1);
      if (isResourceMode(variable.mode)) this.decorateDescriptor(value.id, variable);
      else if (type.storage === StorageClass.Input || type.storage === StorageClass.Output)
        this.decorateIo(value.id, variable);
    }
    if (shared) {
      shared.set(key, value);
      this.taken.add(value);
    }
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

  private decorateIo(id: number, variable: Variable): void {
    const { module } = this;
    const { location, type } = variable;
    const inner = withoutArrays(type);
    const first = inner.kind === "struct" ? inner.members[0]?.qualifiers?.location : undefined;
    const isBlock = inner.kind === "struct";
    if (location !== undefined && !(isBlock && slotBuiltIn(location, type) !== undefined)) {
      decorateSlot(module, id, -1, location, type);
    } else if (first === undefined) throw unsupported("it has no location");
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
