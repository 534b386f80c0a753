import {
  Access,
  type DerefInstr,
  derefVariable,
  forEachInstr,
  type ImageDim,
  type ImageType,
  type Shader,
  texSrc,
  type Variable,
} from "@nir/core";
import { quoteVariable } from "@nir/emit";
import type { LayoutEntry, ViewDimension } from "@nir/source";
import { bindingKey } from "../bindings.js";
import { storageFormat } from "../formats.js";
import { sizeOf } from "../layout.js";
import { giveOption, unsupported } from "../unsupported.js";
import type { Module } from "./module.js";

const VIEW_DIMENSIONS: Partial<Record<ImageDim, ViewDimension>> = {
  "1D": "1d",
  "2D": "2d",
  "2D-MSAA": "2d",
  "3D": "3d",
  Cube: "cube",
};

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
    } else if (instr.kind === "call") {
      for (const { def } of instr.srcs) if (def.kind === "deref") uses.written.add(derefVariable(def));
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
  const name = VIEW_DIMENSIONS[dim];
  if (!name) throw unsupported(dim === "Buf" ? "a texel buffer" : `a ${dim} texture`);
  if (arrayed && dim !== "2D" && dim !== "Cube") throw unsupported(`an array of ${dim} layers`);
  if (usage === "storage" && dim === "2D-MSAA") throw unsupported("a multisampled storage image");
  // A storage cube is addressed by face, as its layers are.
  if (usage === "storage" && dim === "Cube") return "2d-array";
  return (arrayed ? `${name}-array` : name) as ViewDimension;
}

function storageImage(module: Module, variable: Variable, type: ImageType): Resource {
  const dimension = viewDimension(type);
  if (type.format === "none") {
    const example = `rgba8${type.element.base === "float" ? "unorm" : type.element.base === "int" ? "sint" : "uint"}`;
    const option = giveOption("image-format", "imageFormats", bindingKey(variable), example);
    throw unsupported(
      "a storage image of unknown format",
      `give that of ${quoteVariable(variable)}, as with ${option}`,
    );
  }
  const row = storageFormat(type.format);
  if (!row) throw unsupported(`a storage image of format ${type.format}`);
  const [format, tier, readWriteTier] = row;
  const access =
    variable.access & Access.readonly ? "read" : variable.access & Access.writeonly ? "write" : "read_write";
  if (format === "bgra8unorm") module.features.add("bgra8unorm-storage");
  if (tier) module.features.add("texture-formats-tier1");
  if (access === "read_write" && readWriteTier !== 0) {
    if (!readWriteTier) throw unsupported(`reading and writing one storage image of format ${format}`);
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

/** `settleAccess` has left the access mode on the variable. */
export function describeResource(module: Module, variable: Variable, uses: Uses): Resource {
  const { type, mode } = variable;
  if (type.kind === "image") return (type.usage === "storage" ? storageImage : texture)(module, variable, type, uses);
  if (type.kind === "sampler") {
    const compares = type.shadow || uses.compared.has(variable);
    if (compares && uses.filtered.has(variable))
      throw unsupported("a sampler that both compares and filters", `${quoteVariable(variable)} is one`);
    return {
      space: "",
      type: compares ? "sampler_comparison" : "sampler",
      entry: {
        sampler: { type: compares ? "comparison" : uses.nearest.has(variable) ? "non-filtering" : "filtering" },
      },
    };
  }
  if (mode !== "ubo" && mode !== "ssbo")
    throw unsupported("a uniform outside a block", `${quoteVariable(variable)} is one`);
  const isWritable = !(variable.access & Access.readonly);
  return {
    space: mode === "ubo" ? "<uniform>" : `<storage, ${isWritable ? "read_write" : "read"}>`,
    type: module.type(type, { buffer: mode, atomic: (variable.access & Access.atomic) !== 0 }),
    entry: {
      buffer: {
        type: mode === "ubo" ? "uniform" : isWritable ? "storage" : "read-only-storage",
        minBindingSize: sizeOf(type),
      },
    },
  };
}
