// Reflects IR. What WebGPU can run is described by the writer; the rest is described here, by the same rules as far as they go.
import {
  arrayLength,
  bitsToFloat,
  clone,
  evaluateSpecConstant,
  genericIndex,
  isNumericType,
  isResourceMode,
  locationCount,
  NirError,
  type Shader,
  type SpecValue,
  type Stage,
  samplerType,
  type Type,
  type Variable,
  withoutArrays,
} from "@nir/core";
import { lowerPushConstants, numericTypeName, usedVariables } from "@nir/emit";
import { assignBufferLayouts, inlineFunctions } from "@nir/lower";
import {
  addLayoutEntry,
  type Binding,
  type EntryPoint,
  type LayoutEntry,
  type LocatedValue,
  type Override,
  type Reflection,
  VISIBILITY,
} from "@nir/source";
import { type PlacementOptions, place } from "./bindings.js";
import { interpolation, vertexFormat } from "./emit/interface.js";
import { Module } from "./emit/module.js";
import { describeResource, findUses, type Uses } from "./emit/resources.js";
import { isDeclaredReadOnly, startEntry } from "./entry.js";
import { WGSL } from "./unsupported.js";
import { type WriteWgslOptions, writeWgsl } from "./write.js";

const isUnsupported = (error: unknown): error is NirError => error instanceof NirError && error.kind === "unsupported";

const isBuffer = ({ mode }: Variable): boolean => mode === "ubo" || mode === "ssbo";

/** What `job` gives, or `undefined` if WGSL has no such thing. */
function ifSupported<Result>(job: () => Result): Result | undefined {
  try {
    return job();
  } catch (error) {
    if (isUnsupported(error)) return undefined;
    throw error;
  }
}

function typeName(type: Type): string {
  if (type.kind === "array") return `array<${typeName(type.element)}, ${arrayLength(type)}>`;
  return isNumericType(type) ? numericTypeName(type) : "u64";
}

/** The members of a block or a struct, or else the variable, each with the qualifiers that apply to it. */
function leavesOf(variable: Variable, location = genericIndex(variable.location)): [Variable, location: number][] {
  const inner = withoutArrays(variable.type);
  if (inner.kind !== "struct") return location === undefined ? [] : [[variable, location]];
  let next = location;
  return inner.members.flatMap(({ name, type, qualifiers }) => {
    const at = qualifiers?.location ? genericIndex(qualifiers.location) : next;
    next = at === undefined ? next : at + locationCount(type);
    const path = variable.name ? `${variable.name}.${name}` : name;
    return leavesOf({ ...variable, ...qualifiers, name: path, type, location: undefined }, at);
  });
}

/** A changed copy of a variable, which has the same uses. */
function usedLike(variable: Variable, uses: Uses, changes: Partial<Variable>): Variable {
  const copy = { ...variable, ...changes };
  for (const set of Object.values(uses)) if (set.has(variable)) set.add(copy);
  return copy;
}

class Describer {
  readonly module = new Module(false);
  readonly bindings = new Map<string, Binding>();
  readonly bindGroups: LayoutEntry[][] = [];
  readonly overrides = new Map<number, Override>();

  constructor(private readonly placement: PlacementOptions) {}

  private entryOf(variable: Variable, uses: Uses): Omit<LayoutEntry, "binding" | "visibility"> | undefined {
    const type = withoutArrays(variable.type);
    if (isBuffer(variable)) {
      const storage = isDeclaredReadOnly(variable) ? "read-only-storage" : "storage";
      const minBindingSize = this.module.layouts.ofBuffer(type).size;
      return { buffer: { type: variable.mode === "ubo" ? "uniform" : storage, minBindingSize } };
    }
    const shadow = uses.compared.has(variable);
    const element = usedLike(variable, uses, { type: type.kind === "image" ? { ...type, shadow } : type });
    return ifSupported(() => describeResource(this.module, element, uses).entry);
  }

  private addResources(shader: Shader, entryPoint: string): void {
    const entry = startEntry(shader);
    ifSupported(() => lowerPushConstants(shader, WGSL));
    const uses = findUses(shader);
    const used = usedVariables(shader);
    for (const variable of shader.variables) {
      if (!isResourceMode(variable.mode) || !used.has(variable)) continue;
      const type = withoutArrays(variable.type);
      const { kind, register, originalName } = entry.originOf(variable);
      let count: number | undefined;
      for (let array = variable.type; array.kind === "array"; array = array.element)
        count = (count ?? 1) * arrayLength(array);
      const parts: [Variable, Binding["kind"]][] = [[variable, type.kind === "sampler" ? "sampler" : kind]];
      if (type.kind === "image" && type.usage === "combined")
        parts.push([usedLike(variable, uses, { name: `${variable.name}_sampler`, type: samplerType() }), "sampler"]);
      for (const [part, kind] of parts) {
        const slot = place(part, { kind, register: kind === "sampler" ? "s" : register }, this.placement, Infinity);
        const layout = isBuffer(part) ? this.module.layouts.ofBuffer(type) : undefined;
        const key = JSON.stringify([slot, originalName, layout]);
        const known = this.bindings.get(key);
        this.bindings.set(key, {
          name: known?.name ?? this.module.names.make(part.name || originalName, "buffer"),
          originalName,
          ...slot,
          entryPoints: [...(known?.entryPoints ?? []), entryPoint],
          ...(layout && { layout }),
          ...(count !== undefined && { count }),
        });
        const described = this.entryOf(part, uses);
        const visibility = (VISIBILITY as Partial<Record<Stage, number>>)[shader.stage] ?? 0;
        if (described) addLayoutEntry(this.bindGroups, slot.group, { binding: slot.binding, visibility, ...described });
      }
    }
  }

  private addOverride({ id, name: originalName, type, value }: SpecValue): void {
    if (id === undefined || this.overrides.has(id)) return;
    const whole = Number(type.base === "int" ? BigInt.asIntN(type.bitSize, BigInt(value)) : value);
    const initial =
      type.base === "float" ? bitsToFloat(value, type.bitSize) : type.base === "bool" ? whole !== 0 : whole;
    const name = this.module.names.make(originalName, `constant${id}`);
    this.overrides.set(id, { id, name, originalName, type: numericTypeName(type), default: initial });
  }

  private located(shader: Shader, mode: "shader_in" | "shader_out"): LocatedValue[] {
    const used = usedVariables(shader);
    const names = this.module.names.scope();
    const isAttribute = shader.stage === "vertex" && mode === "shader_in";
    const isVarying = !isAttribute && (shader.stage !== "fragment" || mode === "shader_in");
    const variables = shader.variables.filter((it) => it.mode === mode && (mode === "shader_out" || used.has(it)));
    return variables
      .flatMap((it) => leavesOf(it))
      .map(([variable, location]) => {
        const { name, type } = variable;
        const inner = withoutArrays(type);
        const interpolate = isVarying && isNumericType(inner) && ifSupported(() => interpolation(variable, inner));
        const hasFormat = isAttribute && (type.kind === "scalar" || type.kind === "vector") && type.bitSize === 32;
        return {
          name: names.make(name, `location${location}`),
          originalName: name,
          location,
          type: typeName(type),
          ...(interpolate && { interpolate }),
          ...(hasFormat && { format: vertexFormat(type) }),
        };
      });
  }

  /** Edits the shader. */
  describe(shader: Shader): EntryPoint<Stage> {
    const { stage, entryPoint, info } = shader;
    const name = this.module.names.make(entryPoint.name, "main");
    assignBufferLayouts(shader);
    // What is done to a texture shows only where it is no parameter.
    inlineFunctions(shader);
    this.addResources(shader, name);
    for (const constant of shader.specConstants) if (constant.kind === "spec") this.addOverride(constant);
    const workgroupSize = info.workgroupSize?.map((it) =>
      typeof it === "number" ? it : Number(evaluateSpecConstant(it)[0]),
    );
    return {
      name,
      originalName: entryPoint.name,
      stage,
      ...(workgroupSize && { workgroupSize }),
      inputs: this.located(shader, "shader_in"),
      outputs: this.located(shader, "shader_out"),
    };
  }
}

/**
 * The reflection of `writeWgsl`. Shaders that it refuses are described as they are, with a warning: they may have any stage, types
 * that WGSL lacks, and bindings that have a `count` or no entry in `bindGroups`.
 */
export function reflectShaders(shaders: Shader | readonly Shader[], options: WriteWgslOptions = {}): Reflection<Stage> {
  try {
    return writeWgsl(shaders, options).reflection;
  } catch (error) {
    if (!isUnsupported(error)) throw error;
    options.onWarning?.(`reflected as it is, since WebGPU cannot run it: ${error.reason}`);
  }
  const describer = new Describer(options);
  const entryPoints = [shaders].flat().map((shader) => describer.describe(clone(shader)));
  const { module, bindGroups, bindings, overrides } = describer;
  return {
    features: [...module.features].sort(),
    entryPoints,
    bindGroups,
    bindings: [...bindings.values()],
    overrides: [...overrides.values()],
    structs: module.layouts.table.structs,
  };
}
