// The lowerings for a back end, many to a program: generating it and running the original cost more than most passes do.
import { findPass, runPasses } from "@nir/compiler";
import { type AluOp, clone, instrs, PassRunner, type Shader, type Target, validate } from "@nir/core";
import { findScalarFaults, integerFormulas, lowerForTarget, lowerPasses, subgroupOperations } from "@nir/lower";
import { type Dice, times } from "../generate/dice.js";
import { machinePasses } from "./lowering.js";
import { expectSameOrBlame, invocation } from "./passes.js";
import type { Case, Property } from "./property.js";

/** The passes of the five that take lowered shaders, with the inlining that they need and options that keep them portable. */
const PINNED = [
  "inline-functions",
  "opt-phi-to-bool",
  "opt-intrinsics",
  "amd-lower-tex:gfxLevel=10,fixDerivsInDivergentCf,maxWqmVgprs=64",
  "opt-tex-skip-helpers",
];

function expectKept(given: Case, name: string, apply: (targets: Shader[], runner: PassRunner) => unknown): void {
  const before = given.shaders.map((shader) => clone(shader));
  apply(given.shaders, new PassRunner());
  given.shaders.forEach(validate);
  expectSameOrBlame(name, given, before, apply, { trials: 1 });
}

/** The order of the list gives each pass the most to do, so it is only shaken a little. */
function shaken<T>(items: readonly T[], dice: Dice): T[] {
  const places = items.map((item, i) => [i + dice.below(5), item] as const);
  return places.sort(([a], [b]) => a - b).map(([, item]) => item);
}

const chain: Property = {
  name: "machine-lowerings",
  summary:
    "Every lowering for a back end in a row, and then at times the pinned passes; counts the programs that each changed",
  kinds: ["machine"],
  holds(given: Case): void {
    const { dice, tally } = given;
    const first = ["lower-io", "lower-explicit-io", "lower-alu-to-scalar"];
    const passes = shaken([...lowerPasses.filter(({ name }) => first.includes(name)), ...machinePasses()], dice);
    const steps = passes.map((pass) => [pass.name, invocation(pass, given)[0]] as const);
    const pinned = dice.percent(40) ? PINNED : [];
    expectKept(given, "the lowerings", (targets, runner) => {
      for (const [name, apply] of steps) if (apply(targets, runner)) tally.count(name);
      runPasses(targets, { passes: pinned, runner });
    });
    if (pinned.length) tally.count("pinned passes");
  },
};

function anyTarget(dice: Dice): Target {
  const some = <T>(items: readonly T[]): T[] => items.filter(() => dice.percent(share));
  const share = dice.pick([20, 50, 100]);
  const floats: AluOp[] = [
    "fsub",
    "fsat",
    "fsign",
    "ffma",
    "frcp",
    "frsq",
    "ftrunc",
    "fceil",
    "ffract",
    "flrp",
    "fclamp",
  ];
  return {
    vectorWidth: dice.pick([undefined, 1, 1, 2, 4]),
    maxSubgroupSize: dice.pick([undefined, 32, 64]),
    lacks: [
      ...some([
        "bool1",
        "int8",
        "int16",
        "int64",
        "float16",
        "tex_projection",
        "tex_offsets",
        "tex_gather_offsets",
        "tex_gradients",
      ] as const),
      ...some([...(Object.keys(integerFormulas()) as AluOp[]), ...floats, ...subgroupOperations()]),
    ],
  };
}

/** Throws if a shader computes with what its target lacks. Moves, packing and conversions between sizes may stay. */
function expectNative(shader: Shader): void {
  const { vectorWidth = 16, lacks = [] } = shader.info.target ?? {};
  const missing = new Set<string>(lacks);
  for (const instr of instrs(shader)) {
    const { op, numComponents, srcs } = instr;
    if (missing.has(op)) throw new Error(`${op} is left`);
    if (instr.kind !== "alu" || /^(mov|vec|b2b|f2f|(un)?pack_(32|64)|[ui]2[ui](8|16|32))/.test(op)) continue;
    if (/^[ui]2[ui]64/.test(op) && !missing.has("int64")) continue;
    const types = [instr.info.output, ...instr.info.inputs].map(({ type }, i) => {
      const { bitSize } = i ? srcs[i - 1].def : instr;
      return `${bitSize === 1 ? "bool" : type === "float" ? type : "int"}${bitSize}`;
    });
    // These pack and unpack in one step, and an opcode of fixed width is expanded only for a narrow target.
    const isPacking = op.includes("pack_") && shader.info.target?.vectorWidth === undefined;
    if (!isPacking && (numComponents > vectorWidth || types.some((type) => missing.has(type))))
      throw new Error(`${op} of ${types} is left`);
  }
}

const forTarget: Property = {
  name: "lower-for-target",
  summary: "Lowering for a random target leaves nothing that it lacks, and -O brings nothing back",
  kinds: ["machine"],
  holds(given: Case): void {
    const target = anyTarget(given.dice);
    const optimize = given.dice.percent(15);
    expectKept(given, `lowering for ${JSON.stringify(target)}`, ([shader], runner) => {
      lowerForTarget(shader, target);
      if (optimize) runPasses(shader, { optimize, runner });
      expectNative(shader);
    });
  },
};

const scalar: Property = {
  name: "preset-scalar",
  summary: "The scalar preset, alone or after the amd one, leaves the form that it promises",
  kinds: ["machine", "machine", "compute", "fragment", "linked", "primitives"],
  holds(given: Case): void {
    const { dice } = given;
    const [apply] = invocation(findPass("preset-scalar")!, given);
    const isPlain = dice.percent(50);
    const amd = times(dice.below(2), () => "preset-amd:lowerArrayLayerRoundEven=false");
    expectKept(given, "the preset", (targets, runner) => {
      runPasses(targets, { passes: amd, runner });
      if (isPlain) runPasses(targets, { preset: "scalar", runner });
      else apply(targets, runner);
      const [fault] = targets.flatMap(findScalarFaults);
      if (fault) throw new Error(fault.message);
    });
  },
};

export const machineProperties: readonly Property[] = [chain, forTarget, scalar];
