/** The parts of a run, each of which `--only` can name, with the checks that it reports. */
export const PARTS = {
  spirv: ["spirv-val, interface", "spirv-val, interface -O"],
  driver: ["lavapipe", "lavapipe -O", "lavapipe, lower-alu"],
  interpreter: ["interpreter on lavapipe"],
  check: ["nir check", "nir check -O"],
  wgsl: ["Dawn accepts", "Dawn accepts -O", "Dawn runs", "Dawn runs -O"],
  size: ["size"],
  radv: ["RADV"],
  planted: ["planted mistakes"],
  generated: [],
} as const;

export type Part = keyof typeof PARTS;
export type CheckName = (typeof PARTS)[Part][number];
