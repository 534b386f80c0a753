import type { OptionValue } from "@nir/core";

export const GLSL_STAGES = ["fragment", "vertex", "compute"] as const;

export type GlslStage = (typeof GLSL_STAGES)[number];

/** One row of the list of passes. Options that are left out have their defaults. */
export interface PassEntry {
  readonly name: string;
  enabled: boolean;
  options: Record<string, OptionValue>;
}

/** All that a link holds. */
export interface ShaderDocument {
  /** GLSL or NIR text. SPIR-V is turned into NIR text when it is opened. */
  source: string;
  stage: GlslStage;
  /** Which of the source's entry points, from 0. */
  entry: number;
  passes: PassEntry[];
}

/** Whether a source is NIR text rather than GLSL. */
export function isNir(source: string): boolean {
  return /^[ \t]*shader:|\bshader: MESA_SHADER_/m.test(source);
}

/** A pass that is switched on. */
export function passEntry(name: string, options: Record<string, OptionValue> = {}): PassEntry {
  return { name, enabled: true, options };
}

/** The passes that are switched on, as the compiler takes them. */
export function passRequests(passes: readonly PassEntry[]): [name: string, options: object][] {
  return passes.filter(({ enabled }) => enabled).map(({ name, options }) => [name, options]);
}
