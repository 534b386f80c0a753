// One shader on its way to the IR: its variables, its types and its constants.
import {
  genericSlot,
  type Variable as IrVariable,
  type Qualifiers,
  type Shader,
  type ShaderFunction,
  type SpecConstant,
  type StructMember,
  type StructType,
  uncheckedStruct,
  uncheckedVariable,
  type VariableMode,
} from "@nir/core";
import type { CheckedShader, Expression, Layout, UserFunction, Variable } from "../check/tree.js";
import { Qualifier } from "../language/keywords.js";
import { type Type, withoutArrays } from "../language/types.js";
import { LOOSE_BLOCK } from "../loose.js";
import type { RenderTarget } from "../render-target.js";
import { Constants, ZERO } from "./constants.js";
import { builtInVariable, isPerVertex, perVertexBlock } from "./interface/built-ins.js";
import { handlesOf } from "./interface/handles.js";
import { isPlaced, type Locations } from "./interface/locations.js";
import { linkName } from "./interface/matching.js";
import type { Resources, Slot } from "./interface/resources.js";
import { accessBits, isRelaxed, Types } from "./types.js";

/** What has been decided for all the stages together. */
export interface Program {
  readonly resources: Resources;
  readonly locations: Locations;
  readonly renderTarget: RenderTarget;
  readonly plainUniforms: boolean;
}

/** Where a variable outside functions is. */
export interface Home {
  /** Absent if it is nothing but handles. */
  readonly variable: IrVariable | undefined;
  /** The member of `variable` that it is, or -1. */
  readonly member: number;
  readonly handles: readonly IrVariable[];
}

/** A function whose body is still to be built. */
export interface Instance {
  readonly source: UserFunction;
  readonly fn: ShaderFunction;
  /** Whether the handles that it is given may differ between lanes. */
  readonly isNonUniform: boolean;
}

/** Comparing or converting a struct takes its members one by one, and a few nested ones can have millions. */
const MAX_PARTS = 32_768;

function ioQualifiers(
  stage: Shader["stage"],
  mode: "shader_in" | "shader_out",
  flags: number,
  layout: Layout,
): Partial<Qualifiers> {
  const qualifiers: Partial<Qualifiers> = {};
  if (layout.location !== undefined) qualifiers.location = genericSlot(stage, mode, layout.location);
  if (layout.component) qualifiers.component = layout.component;
  if (layout.index !== undefined) qualifiers.index = layout.index;
  if (flags & Qualifier.pervertexEXT) qualifiers.interpolation = "explicit";
  else if (flags & Qualifier.flat) qualifiers.interpolation = "flat";
  else if (flags & Qualifier.noperspective) qualifiers.interpolation = "noperspective";
  if (flags & Qualifier.centroid) qualifiers.centroid = true;
  if (flags & Qualifier.sample) qualifiers.sample = true;
  if (flags & Qualifier.invariant && mode === "shader_out") qualifiers.invariant = true;
  if (isRelaxed(flags)) qualifiers.precision = "mediump";
  return qualifiers;
}

export class Module {
  readonly constants: Constants;
  readonly types: Types = new Types((length) => this.specialised(length));
  readonly homes: Map<Variable, Home> = new Map();
  /** The functions that have been called, by their place in the source and the kinds of their handles. */
  readonly instances: Map<string, Instance> = new Map();
  /** The block of loose uniforms. */
  loose: IrVariable | undefined = undefined;
  private perVertex: IrVariable | undefined = undefined;
  private parts = 0;

  constructor(
    readonly shader: Shader,
    readonly checked: CheckedShader,
    readonly program: Program,
  ) {
    this.constants = new Constants(shader);
  }

  /** An array's length, or a workgroup's, that a pipeline may set. */
  specialised(length: Expression): SpecConstant {
    const constant = this.constants.specialised(length);
    if (constant?.kind === "spec" || constant?.kind === "expression") return constant;
    const wayOut = "use only operators on integer and boolean specialisation constants";
    return this.checked.refuse(
      "unsupported",
      length.at,
      "this size cannot be computed when a pipeline is made",
      wayOut,
    );
  }

  /** Counts work whose amount does not follow from the length of the source. */
  spend(at: number): void {
    if (++this.parts > MAX_PARTS)
      this.checked.refuse("input", at, `too many parts of values are taken one by one (the limit is ${MAX_PARTS})`);
  }

  add(variable: IrVariable, at?: number): IrVariable {
    if (at !== undefined) variable.origin = this.checked.origin(at);
    this.shader.variables.push(variable);
    return variable;
  }

  declareVariables(): void {
    const { loose, slots } = this.program.resources;
    for (const variable of this.checked.variables) if (variable.storage === "const") this.constants.declare(variable);
    if (loose) {
      const type = this.program.plainUniforms
        ? uncheckedStruct(LOOSE_BLOCK, (this.types.plain(loose) as StructType).members, true)
        : this.types.block(loose);
      this.loose = this.add(uncheckedVariable("ubo", type, LOOSE_BLOCK, slots.get(LOOSE_BLOCK)));
    }
    for (const variable of this.checked.variables)
      if (variable.storage !== "const") this.homes.set(variable, this.declare(variable));
  }

  private declare(source: Variable): Home {
    const { name, type, storage, isBuiltin, at } = source;
    if (isBuiltin && isPerVertex(source)) {
      this.perVertex ??= this.add(perVertexBlock(this.checked));
      const member = (this.perVertex.type as StructType).members.findIndex((it) => it.name === name);
      return { variable: this.perVertex, member, handles: [] };
    }
    if (storage === "uniform" && !withoutArrays(type).isBlock) {
      const member = this.program.resources.loose?.memberIndices?.get(name) ?? -1;
      const handles = handlesOf(name, type).map((handle) =>
        this.add(this.handle(source, handle.name, handle.type), at),
      );
      return { variable: member < 0 ? undefined : this.loose, member, handles };
    }
    const variable = isBuiltin ? builtInVariable(this.checked, source) : this.whole(source);
    const isNeeded = variable.mode !== "shader_temp" || source.isUsed || source.initializer;
    return { variable: isNeeded ? this.add(variable, at) : undefined, member: -1, handles: [] };
  }

  private slotOf({ layout: { set = 0, binding } }: Variable, name: string): Slot {
    return binding === undefined ? this.program.resources.slots.get(name)! : { descriptorSet: set, binding };
  }

  private handle(source: Variable, name: string, type: Type): IrVariable {
    const { flags, layout } = source;
    const { usage, dim } = withoutArrays(type).opaque!;
    if (dim === "Rect")
      this.checked.refuse("unsupported", source.at, "a rectangle texture is not supported", "use a 2D one");
    const mode = usage === "storage" ? "image" : "uniform";
    const variable = uncheckedVariable(mode, this.types.plain(type, layout.format), name, this.slotOf(source, name));
    variable.access = accessBits(flags);
    variable.inputAttachmentIndex = layout.input_attachment_index;
    if (isRelaxed(flags)) variable.precision = "mediump";
    return variable;
  }

  private whole(source: Variable): IrVariable {
    const { types } = this;
    const { name, type, storage, flags, initializer } = source;
    const inner = withoutArrays(type);
    if (inner.packing) {
      if (type.element.kind === "array")
        this.checked.refuse("unsupported", source.at, "an array of arrays of blocks is not supported");
      const mode = storage === "uniform" ? "ubo" : storage === "buffer" ? "ssbo" : "push_const";
      const slot = mode === "push_const" ? undefined : this.slotOf(source, linkName(source));
      const block = uncheckedVariable(mode, types.around(type, types.block(inner)), name, slot);
      block.access = accessBits(flags);
      return block;
    }
    const layout = this.program.locations.get(source) ?? (isPlaced(source) ? source.layout : undefined);
    if (layout && (storage === "in" || storage === "out")) return this.varying(source, `shader_${storage}`, layout);
    // A varying that the other stage has no use for is private too.
    const mode: VariableMode = storage === "shared" ? storage : "shader_temp";
    const variable = uncheckedVariable(mode, types.plain(type), name);
    if (isRelaxed(flags)) variable.precision = "mediump";
    if (mode === "shared") variable.access = accessBits(flags & Qualifier.volatile);
    else if (initializer?.kind === "constant") variable.initializer = this.constants.of(initializer.value, type);
    else if (this.checked.dialect.isWebGl) variable.initializer = ZERO;
    return variable;
  }

  private varying({ name, type, flags }: Variable, mode: "shader_in" | "shader_out", layout: Layout): IrVariable {
    const { types } = this;
    const { stage } = this.shader;
    const inner = withoutArrays(type);
    if (!inner.isBlock)
      return uncheckedVariable(mode, types.plain(type), name, ioQualifiers(stage, mode, flags, layout));
    const members = inner.members.map((member): StructMember => {
      const qualifiers = ioQualifiers(stage, mode, member.flags & ~Qualifier.pervertexEXT, member.layout);
      return { name: member.name, type: types.plain(member.type), qualifiers };
    });
    const own = ioQualifiers(
      stage,
      mode,
      flags & Qualifier.pervertexEXT,
      members[0].qualifiers!.location ? {} : layout,
    );
    return uncheckedVariable(mode, types.around(type, uncheckedStruct(inner.name, members, true)), name, own);
  }
}
