import type { Shader, Stage } from "@nir/core";
import type { Module } from "../module/module.js";
import type { Globals } from "../module/variables.js";
import type { Signatures } from "./signatures.js";

/** What the functions of one shader share. */
export interface ShaderContext {
  readonly module: Module;
  readonly shader: Shader;
  readonly globals: Globals;
  /** It can tell which lanes run together, which a switch promises less about than ifs do. */
  readonly needsReconvergence: boolean;
  /** Absent if it has no function to call. */
  readonly signatures: Signatures | undefined;
}

/** Something about a shader that the code of its functions may depend on. */
export type Question<Answer> = (context: ShaderContext) => Answer;

export const theStage: Question<Stage> = ({ shader }) => shader.stage;

/** A function that looks at all of its shader can serve no other. */
export const theShader: Question<Shader> = ({ shader }) => shader;
