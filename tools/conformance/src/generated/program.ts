/** One generated program, which a worker builds from its seed. */
export interface Program {
  readonly name: string;
  readonly seed: number;
  /** It is a compute shader that is to be run. */
  readonly runs: boolean;
}

/** The checks of programs of every stage. */
export const VALIDATIONS = ["spirv-val", "Dawn accepts"] as const;
/** The checks of programs that are run. */
export const RUNS = ["lavapipe", "Dawn runs"] as const;

export type GeneratedCheck = (typeof VALIDATIONS | typeof RUNS)[number];
