// A program is a plan for a shader: a tree of statements, each with a seed that settles its details. Every tree makes a
// valid shader, so fast-check can shrink one by dropping any part.
import type { Stage } from "@nir/core";
import fc from "fast-check";

/** The stages of each kind of program: one, or a producer and its consumer. */
const STAGES = {
  compute: [["compute"]],
  fragment: [["fragment"]],
  /** With the statements of `MACHINE_WEIGHTS`, and more values of other sizes than 32 bits. It is made only on request. */
  machine: [["compute"], ["compute"], ["fragment"]],
  linked: [["vertex", "fragment"]],
  primitives: [
    ["vertex", "tess_ctrl"],
    ["vertex", "geometry"],
    ["tess_ctrl", "tess_eval"],
    ["tess_ctrl", "tess_eval"],
    ["tess_eval", "geometry"],
    ["tess_eval", "fragment"],
    ["geometry", "fragment"],
  ],
} satisfies Record<string, Stage[][]>;

export type ProgramKind = keyof typeof STAGES;

/** How often each kind of simple statement comes up in compute shaders, fragment shaders and the other stages. */
const WEIGHTS = {
  compute: [10, 8, 8],
  assign: [10, 8, 6],
  anyOpcode: [2, 1, 1],
  matrix: [2, 1, 2],
  componentwise: [3, 2, 2],
  partlyDefined: [2, 2, 0],
  twoIfs: [3, 2, 2],
  jump: [6, 5, 3],
  call: [8, 6, 0],
  store: [8, 5, 4],
  load: [8, 5, 4],
  copy: [3, 2, 2],
  flag: [6, 4, 3],
  checkedLoad: [3, 2, 1],
  table: [2, 1, 1],
  pointer: [3, 2, 1],
  storeRun: [3, 1, 1],
  staleLoad: [3, 1, 1],
  regather: [2, 1, 1],
  rotate: [3, 1, 1],
  zeroed: [1, 0, 0],
  buffer: [5, 0, 0],
  image: [2, 0, 0],
  exchange: [3, 0, 0],
  subgroup: [4, 2, 0],
  shuffles: [3, 1, 0],
  scan: [3, 1, 0],
  quadVote: [3, 2, 0],
  frontFace: [0, 3, 0],
  sampleMask: [0, 3, 0],
  texture: [1, 12, 1],
  dependentTexture: [0, 5, 0],
  derivative: [0, 4, 0],
  discard: [0, 3, 0],
  varying: [0, 5, 6],
  primitive: [0, 0, 4],
} as const;

/** The further statements of a `machine` program. */
const MACHINE_WEIGHTS = {
  divide: 16,
  integerOpcode: 28,
  constantTable: 5,
  ownShared: 5,
  deviceAddress: 5,
  anyLanes: 16,
  anyTexture: 16,
  anyImage: 5,
} as const;

export type SimpleKind = keyof typeof WEIGHTS | keyof typeof MACHINE_WEIGHTS;
export type CompoundKind = "if" | "loop" | "switch" | "ladder";

export interface Statement {
  readonly kind: SimpleKind | CompoundKind;
  readonly seed: number;
  /** A then branch, a loop's body, or the cases of a switch or a ladder. */
  readonly first?: readonly Statement[];
  /** An else branch, a continue list, or a default. */
  readonly second?: readonly Statement[];
}

export interface Program {
  readonly stages: readonly Stage[];
  /** Settles the interface, the variables and the bit sizes in use. */
  readonly seed: number;
  /** The last stage. */
  readonly main: readonly Statement[];
  /** Functions. Each may call those before it. */
  readonly functions: readonly (readonly Statement[])[];
  /** The first stage of a pair. */
  readonly producer: readonly Statement[];
  /** Leaves out most of what WGSL has no form for. */
  readonly portable?: boolean;
  /** It is of the kind `machine`. */
  readonly machine?: boolean;
  /** The kinds of statement to leave out. */
  readonly without?: readonly Statement["kind"][];
}

const seeds = fc.noShrink(fc.noBias(fc.nat()));

function statements(column: 0 | 1 | 2, depth: number, maxLength: number, machine = false): fc.Arbitrary<Statement[]> {
  const kinds = [
    ...Object.entries(WEIGHTS).map(([kind, weights]) => [kind, weights[column]] as const),
    ...(machine ? Object.entries(MACHINE_WEIGHTS) : []),
  ].flatMap(([kind, weight]) => Array<SimpleKind>(weight).fill(kind as SimpleKind));
  const simple = fc.record({ kind: fc.noShrink(fc.constantFrom(...kinds)), seed: seeds });
  if (!depth) return fc.array(simple, { maxLength, size: "max" });
  const compound = fc.record({
    kind: fc.constantFrom<CompoundKind[]>("if", "if", "if", "if", "loop", "loop", "loop", "switch", "ladder", "ladder"),
    seed: seeds,
    first: statements(column, depth - 1, 4, machine),
    second: statements(column, depth - 1, 2, machine),
  });
  const statement = fc.oneof({ arbitrary: simple, weight: 5 }, { arbitrary: compound, weight: 2 });
  return fc.array(statement, { maxLength, size: "max" });
}

/** Programs of the given kinds. */
export function programs(
  kinds: readonly ProgramKind[] = ["compute", "fragment", "linked", "primitives"],
): fc.Arbitrary<Program> {
  const ofStages = (stages: readonly Stage[], machine: boolean): fc.Arbitrary<Program> => {
    const last = stages[stages.length - 1];
    const column = last === "compute" ? 0 : last === "fragment" ? 1 : 2;
    const isPair = stages.length === 2;
    return fc.record({
      stages: fc.constant(stages),
      seed: seeds,
      main: statements(column, 3, isPair ? 8 : 12, machine),
      machine: fc.constant(machine),
      functions: fc.array(statements(column, 2, 4), { minLength: 1, maxLength: 2 }),
      producer: isPair ? statements(2, 2, 6) : fc.constant([]),
    });
  };
  return fc.noBias(
    fc.oneof(...kinds.map((kind) => fc.oneof(...STAGES[kind].map((stages) => ofStages(stages, kind === "machine"))))),
  );
}
