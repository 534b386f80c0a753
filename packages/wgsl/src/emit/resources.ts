import {
  Access,
  type DerefInstr,
  derefVariable,
  forEachInstr,
  type ImageType,
  type Shader,
  texSrc,
  type Variable,
} from "@nir/core";
import { sizeOf } from "../layout.js";
import type { LayoutEntry, StorageFormat, ViewDimension } from "../reflection.js";
import { quote, unsupported } from "../unsupported.js";
import type { Module } from "./module.js";

/** What a shader does with its variables. */
export interface Uses {
  readonly read: Set<Variable | undefined>;
  readonly written: Set<Variable | undefined>;
  /** Textures and samplers that filter, and those that compare. */
  readonly filtered: Set<Variable | undefined>;
  readonly compared: Set<Variable | undefined>;
  /** Samplers that read a depth or an integer, which WebGPU does not let them filter. */
  readonly nearest: Set<Variable | undefined>;
}

export function findUses(shader: Shader): Uses {
  const uses: Uses = {
    read: new Set(),
    written: new Set(),
    filtered: new Set(),
    compared: new Set(),
    nearest: new Set(),
  };
  forEachInstr(shader, (instr) => {
    const first = instr.srcs[0]?.def;
    if (instr.kind === "tex" && instr.info.coord === "float") {
      const [texture, sampler] = (["texture_deref", "sampler_deref"] as const).map((kind) => {
        const deref = texSrc(instr, kind)?.def;
        return deref?.kind === "deref" ? derefVariable(deref) : undefined;
      });
      const type = texture?.type;
      uses[instr.params.isShadow ? "compared" : "filtered"].add(texture).add(sampler);
      if (type?.kind === "image" && (type.shadow || type.element.base !== "float")) uses.nearest.add(sampler);
    } else if (instr.kind === "intrinsic" && first?.kind === "deref" && !instr.info.canReorder) {
      // WGSL wants a buffer with atomics to be writable, even if they only load.
      if (!instr.info.canEliminate || (instr.indices.access ?? 0) & Access.atomic)
        uses.written.add(derefVariable(first));
      if (instr.numComponents) uses.read.add(derefVariable(first));
      if (instr.op === "copy_deref") uses.read.add(derefVariable(instr.srcs[1].def as DerefInstr));
    }
  });
  return uses;
}

/** A resource's declaration, and its entry in the layout. */
export interface Resource {
  /** What follows `var`. */
  readonly space: string;
  readonly type: string;
  readonly entry: Omit<LayoutEntry, "binding" | "visibility">;
}

function viewDimension({ dim, arrayed, usage }: ImageType): ViewDimension {
  const name = dim === "2D-MSAA" ? "2d" : dim.toLowerCase();
  if (!/^([123]d|cube)$/.test(name)) throw unsupported(dim === "Buf" ? "a texel buffer" : `a ${dim} texture`);
  if (arrayed && dim !== "2D" && dim !== "Cube") throw unsupported(`an array of ${dim} layers`);
  if (usage === "storage" && (dim === "Cube" || dim === "2D-MSAA"))
    throw unsupported(`a ${dim === "Cube" ? "cube" : "multisampled"} storage image`);
  return (arrayed ? `${name}-array` : name) as ViewDimension;
}

/** WebGPU's name of one of Mesa's formats. */
function textureFormat(format: string): string {
  if (format === "r11g11b10_float") return "rg11b10ufloat";
  if (format.startsWith("r10g10b10a2")) return `rgb10a2${format.slice(12)}`;
  const [channels, kind] = format.split("_");
  return channels.replace(/\d/g, "") + /\d+/.exec(channels)?.[0] + kind;
}

function storageImage(module: Module, variable: Variable, type: ImageType, uses: Uses): Resource {
  const dimension = viewDimension(type);
  if (type.format === "none") throw unsupported("a storage image of unknown format", `${quote(variable.name)} is one`);
  const format = textureFormat(type.format) as StorageFormat;
  if (!/^(r|rg|rgba)(8|16|32)(u|s|f)|^rg11|^rgb10/.test(format))
    throw unsupported(`a storage image of format ${type.format}`);
  const access = !uses.written.has(variable) ? "read" : uses.read.has(variable) ? "read_write" : "write";
  if (!/^(r|rg|rgba)32|^rgba8|^rgba16.(int|loat)/.test(format)) module.features.add("texture-formats-tier1");
  if (access === "read_write" && !format.startsWith("r32")) {
    if (!/^(r|rgba)(8(unorm|.int)|(16|32).(int|loat))/.test(format))
      throw unsupported(`reading and writing one storage image of format ${format}`);
    module.features.add("texture-formats-tier2");
  }
  const layout = access === "read_write" ? "read-write" : (`${access}-only` as const);
  return {
    space: "",
    type: `texture_storage_${dimension.replace("-", "_")}<${format}, ${access}>`,
    entry: { storageTexture: { access: layout, format, viewDimension: dimension } },
  };
}

function texture(module: Module, variable: Variable, type: ImageType, uses: Uses): Resource {
  const dimension = viewDimension(type);
  const multisampled = type.dim === "2D-MSAA";
  const { base } = type.element;
  if (type.shadow && (type.dim === "1D" || type.dim === "3D")) throw unsupported(`a ${type.dim} depth texture`);
  const shape = `${multisampled ? "multisampled_" : ""}${dimension.replace("-", "_")}`;
  const floats = uses.filtered.has(variable) ? "float" : "unfilterable-float";
  const sampleType = type.shadow ? "depth" : base === "float" ? floats : base === "int" ? "sint" : "uint";
  module.numeric(type.element);
  return {
    space: "",
    type: type.shadow ? `texture_depth_${shape}` : `texture_${shape}<${base[0]}32>`,
    entry: { texture: { sampleType, viewDimension: dimension, multisampled } },
  };
}

export function describeResource(module: Module, variable: Variable, uses: Uses): Resource {
  const { type, mode } = variable;
  if (type.kind === "image") return (type.usage === "storage" ? storageImage : texture)(module, variable, type, uses);
  if (type.kind === "sampler") {
    const compares = uses.compared.has(variable);
    if (compares && uses.filtered.has(variable))
      throw unsupported("a sampler that both compares and filters", `${quote(variable.name)} is one`);
    return {
      space: "",
      type: compares ? "sampler_comparison" : "sampler",
      entry: {
        sampler: { type: compares ? "comparison" : uses.nearest.has(variable) ? "non-filtering" : "filtering" },
      },
    };
  }
  if (mode !== "ubo" && mode !== "ssbo")
    throw unsupported("a uniform outside a block", `${quote(variable.name)} is one`);
  const isWritten = uses.written.has(variable);
  return {
    space: mode === "ubo" ? "<uniform>" : `<storage, ${isWritten ? "read_write" : "read"}>`,
    type: module.type(type, { buffer: mode, atomic: (variable.access & Access.atomic) !== 0 }),
    entry: {
      buffer: {
        type: mode === "ubo" ? "uniform" : isWritten ? "storage" : "read-only-storage",
        minBindingSize: sizeOf(type),
      },
    },
  };
}
