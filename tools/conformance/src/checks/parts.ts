/** The parts of a run, each of which `--only` can name, with the checks that it reports. */
export const PARTS = {
  spirv: ["spirv-val, interface", "spirv-val, interface -O", "spirv-val, interface -Os", "spirv-val, expected output"],
  driver: ["lavapipe", "lavapipe -O", "lavapipe -Os", "lavapipe, lower-alu"],
  interpreter: ["interpreter on lavapipe"],
  check: ["nir check", "nir check -O", "nir check -Os"],
  changes: ["nir check, planted changes"],
  scalar: ["preset scalar", "presets amd, scalar", "preset scalar, all lowered"],
  wgsl: ["Dawn accepts", "Dawn accepts -O", "Dawn accepts -Os", "Dawn runs", "Dawn runs -O", "Dawn runs -Os"],
  pipelines: [],
  rays: [],
  lines: [],
  mutations: [],
  debug: [],
  hlsl: [],
  minify: [],
  read: [],
  glsl: ["GLSL: spirv-val, interface", "GLSL: lavapipe", "GLSL: lavapipe -O", "GLSL: nir check"],
  webgl: [],
  "to-glsl": [],
  size: ["size", "size -Os"],
  radv: ["RADV"],
  planted: ["planted mistakes"],
  generated: [],
} as const;

export type Part = keyof typeof PARTS;
export type CheckName = (typeof PARTS)[Part][number];

/** A plain round trip, `-O` or `-Os`, as `compile` takes them. */
export type Level = boolean | "size";
