import type { OptionValue } from "@nir/core";

export const GLSL_STAGES = ["fragment", "vertex", "compute"] as const;

export type GlslStage = (typeof GLSL_STAGES)[number];

/** One row of the list of passes. Options that are left out have their defaults. */
export interface PassEntry {
  readonly name: string;
  enabled: boolean;
  options: Record<string, OptionValue>;
}

/** All that a link or a draft holds. */
export interface ShaderDocument {
  /** WGSL, GLSL or NIR text. SPIR-V is turned into NIR text when it is opened. */
  source: string;
  /** For GLSL, which does not say. */
  stage: GlslStage;
  /** Which of the source's entry points, from 0. */
  entry: number;
  passes: PassEntry[];
}

const MAX_PASSES = 1000;

function isPassEntry(entry: Partial<PassEntry> | null): boolean {
  const { name, enabled, options } = entry ?? {};
  return typeof name === "string" && typeof enabled === "boolean" && typeof options === "object" && options !== null;
}

/** The document in what was parsed from JSON. Throws if it holds none. */
export function checkedDocument({ source, stage, entry, passes }: ShaderDocument): ShaderDocument {
  const isWhole = typeof source === "string" && GLSL_STAGES.includes(stage) && Number.isInteger(entry);
  if (!isWhole || passes.length > MAX_PASSES || !passes.every(isPassEntry)) throw new TypeError("it is not a document");
  return { source, stage, entry, passes };
}

/** A pass that is switched on. */
export function passEntry(name: string, options: Record<string, OptionValue> = {}): PassEntry {
  return { name, enabled: true, options };
}

/** The passes that are switched on, as the compiler takes them. */
export function passRequests(passes: readonly PassEntry[]): [name: string, options: object][] {
  return passes.filter(({ enabled }) => enabled).map(({ name, options }) => [name, options]);
}
