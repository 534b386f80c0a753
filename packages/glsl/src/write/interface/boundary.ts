import type { Shader, Variable } from "@nir/core";
import { quote, type Statement } from "@nir/emit";
import type { Memory } from "../code/memory.js";
import type { Module } from "../code/module.js";
import { isAllowed, NAME_RULES } from "../code/reserved.js";
import type { Types } from "../code/types.js";
import type { Settings } from "../options.js";
import type { AddedUniform, Draft, GlslResource, Numberings } from "../reflection.js";
import type { Survey } from "../survey.js";

/** What the declarations of one stage's inputs, outputs and resources share. */
export class Boundary {
  readonly reflection: Draft;
  /** The extensions as GLSL names them. */
  readonly directives = new Set<string>();
  readonly blocks: Statement[] = [];
  readonly uniforms: Statement[] = [];
  readonly ports: Statement[] = [];
  /** What `main` does first, and what it does last. */
  readonly start: Statement[] = [];
  readonly end: Statement[] = [];

  constructor(
    readonly shader: Shader,
    readonly survey: Survey,
    readonly settings: Settings,
    readonly numberings: Numberings,
    readonly module: Module,
    readonly types: Types,
    readonly memory: Memory,
  ) {
    const entryPoints = [{ originalName: shader.entryPoint.name, stage: shader.stage as "vertex" | "fragment" }];
    this.reflection = {
      entryPoints,
      extensions: [],
      attributes: [],
      varyings: [],
      outputs: [],
      blocks: [],
      textures: [],
      uniforms: [],
      structs: [],
    };
  }

  /** `directive` is the extension's name in GLSL, where that is not WebGL's with a prefix. */
  enable(extension: string, directive = `GL_${extension}`): void {
    if (!this.directives.has(directive)) this.reflection.extensions.push(extension);
    this.directives.add(directive);
  }

  /** The name that the source has, or one like it with a warning. */
  exactName(name: string, fallback: string): string {
    const { names } = this.module;
    if (isAllowed(NAME_RULES, name) && names.claim(name)) return name;
    const made = names.make(name, fallback, true);
    this.settings.onWarning?.(
      `${quote(name)} is called ${quote(made)} in the output, where it cannot have its own name`,
    );
    return made;
  }

  /**
   * The name of a uniform or a block. WebGL takes those that two stages name alike to be one, and then wants them declared alike,
   * so each has its stage in its name.
   */
  stageName(wanted: string): string {
    return this.module.names.make(`${wanted.slice(0, 80)}_${this.shader.stage[0]}s`, "", true);
  }

  /** Declares one of the uniforms that the writer adds, unless it is there. Gives its name. */
  addUniform(role: AddedUniform): string {
    const { reflection } = this;
    if (!reflection[role]) {
      reflection[role] = this.stageName(role.replace(/[A-Z]/, (letter) => `_${letter.toLowerCase()}`));
      this.uniforms.push(`uniform ${role === "targetHeight" ? "float" : "int"} ${reflection[role]};`);
    }
    return reflection[role];
  }
}

/** An element that has been split from an array of resources has its index after the array's name. */
export function describeResource(
  { name, mode, descriptorSet = 0, binding = 0, index }: Variable,
  element = index,
): GlslResource {
  const originalName = index === undefined ? name : name.slice(0, name.lastIndexOf("_"));
  if (mode === "push_const") return { originalName };
  return { originalName, group: descriptorSet, binding, ...(element !== undefined && { element }) };
}
