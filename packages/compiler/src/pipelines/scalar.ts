import { convertFromSsa, lowerRegIntrinsicsToSsa, optMove, optSink } from "@nir/backend";
import {
  type Instr,
  instrOrigin,
  lowerRobustAccess,
  NirError,
  type OptionDescriptor,
  resolveOptions,
  type Shader,
  type Target,
} from "@nir/core";
import {
  findScalarFaults,
  freezeSpecConstants,
  integerFormulas,
  lowerAlu,
  lowerContinueConstructs,
  lowerExplicitIo,
  lowerForTarget,
  lowerImages,
  lowerIndirectDerefs,
  lowerIo,
  lowerReturns,
  lowerSamplers,
  lowerSystemValues,
  lowerVarCopies,
  lowerVarsToScratch,
  lowerVarsToSsa,
  optIdivConst,
  subgroupOperations,
} from "@nir/lower";
import { optCopyProp, optCse, optDce, optLoopUnroll, removeDeadVariables } from "@nir/opt";
import { generalForms, prepare, settle } from "./optimize.js";
import { type Runner, Schedule, step } from "./schedule.js";

type Lacks = NonNullable<Target["lacks"]>;

/** The options that each take something away from the machine, with what that is. */
const REMOVALS = {
  lowerInt64: ["Turn 64-bit integers into pairs of words", (): Lacks => ["int64"]],
  lowerBitSize: ["Do the arithmetic of 8- and 16-bit values in 32 bits", (): Lacks => ["int8", "int16", "float16"]],
  lowerIdiv: [
    "Turn every integer division into multiplications",
    (): Lacks => ["udiv", "umod", "idiv", "irem", "imod"],
  ],
  lowerIntegers: [
    "Leave of integer arithmetic only sums, products, logic, shifts and comparisons",
    () => Object.keys(integerFormulas()) as Lacks,
  ],
  lowerBool: ["Make booleans 32-bit integers", (): Lacks => ["bool1"]],
  lowerSubgroups: ["Build subgroup operations from shuffles and ballots", subgroupOperations],
  lowerTex: [
    "Also remove the offsets, gradients and sizes of levels that lower-tex can",
    (): Lacks => ["tex_offsets", "tex_gather_offsets", "tex_gradients", "tex_sizes"],
  ],
} as const;

interface ScalarOptions extends Record<keyof typeof REMOVALS, boolean> {
  readonly descriptors: "handle" | "index";
  readonly maxSelects: number;
}

function describeOptions(): Record<string, OptionDescriptor> {
  return {
    descriptors: {
      type: "choice",
      default: "handle",
      values: ["handle", "index"],
      summary: "How textures, samplers and images are named",
    },
    maxSelects: {
      type: "integer",
      default: 4,
      min: 0,
      summary: "The longest indexed local that becomes selects, and not scratch memory",
    },
    ...Object.fromEntries(
      Object.entries(REMOVALS).map(([name, [summary]]) => [name, { type: "boolean", default: false, summary }]),
    ),
  };
}

export const scalarPresetOptions: Readonly<Record<string, OptionDescriptor>> = /* @__PURE__ */ describeOptions();

/** What the shader's own target lacks stays lacking. */
function scalarTarget({ info: { target } }: Shader, options: ScalarOptions): Target {
  const removed = Object.entries(REMOVALS).flatMap(([name, [, lacks]]) =>
    options[name as keyof typeof REMOVALS] ? lacks() : [],
  );
  return {
    ...target,
    vectorWidth: 1,
    lacks: [...(target?.lacks ?? []), "cube_amd", "tex_projection", "tex_implicit_lod", ...removed],
  };
}

function lowerMemory(schedule: Schedule, { descriptors: by, maxSelects }: ScalarOptions): void {
  schedule.run(step("lower-system-values", (shader) => lowerSystemValues(shader, { barycentrics: true })));
  schedule.run(step("lower-io", lowerIo));
  schedule.run(
    step("lower-explicit-io", (shader) =>
      lowerExplicitIo(shader, { shared: true, taskPayload: true, constant: true, global: true }),
    ),
  );
  schedule.run(step("lower-var-copies", lowerVarCopies));
  schedule.run(step("lower-indirect-derefs", (shader) => lowerIndirectDerefs(shader, { maxLength: maxSelects })));
  schedule.run(step("lower-vars-to-ssa", lowerVarsToSsa));
  schedule.run(step("remove-dead-variables", removeDeadVariables));
  schedule.run(step("lower-vars-to-scratch", lowerVarsToScratch));
  schedule.run(step("lower-samplers", (shader) => lowerSamplers(shader, { by })));
  schedule.run(step("lower-images", (shader) => lowerImages(shader, { by })));
}

/** Lowers for the shader's target once more, and tidies up with only the passes that can make nothing new. */
function fitTarget(schedule: Schedule): void {
  schedule.run(step("lower-for-target", (shader) => lowerForTarget(shader)));
  schedule.run(step("opt-copy-prop", optCopyProp));
  schedule.run(step("opt-cse", optCse));
  schedule.run(step("opt-dce", optDce));
}

/**
 * What follows a pipeline on a shader that has been lowered for a target. The optimiser heeds the target, but the
 * pipeline's lowerings do not.
 */
export function keepTarget(shader: Shader, runner: Runner): boolean {
  const schedule = new Schedule(shader, runner);
  if (shader.info.target) fitTarget(schedule);
  return schedule.changed;
}

/** Lowers for a plain scalar machine. It leaves no phi, deref, call or vector arithmetic, or else it throws. */
export function scalarPreset(shader: Shader, given: object, runner: Runner): boolean {
  const options = resolveOptions({ name: "the scalar preset", options: scalarPresetOptions }, given as ScalarOptions);
  const target = scalarTarget(shader, options);
  const schedule = new Schedule(shader, runner);
  const forms = { ...generalForms, unroll: step("opt-loop-unroll", optLoopUnroll) };
  // Sizes and addresses cannot wait for the pipeline to be made.
  schedule.run(step("freeze-spec-constants", (it) => freezeSpecConstants(it)));
  schedule.run(step("lower-reg-intrinsics-to-ssa", lowerRegIntrinsicsToSsa));
  prepare(schedule);
  settle(schedule, forms);
  if (shader.info.robustAccess) schedule.run(step("lower-robust-access", lowerRobustAccess));
  lowerMemory(schedule, options);
  schedule.run(step("lower-alu", lowerAlu));
  schedule.run(step("lower-returns", lowerReturns));
  schedule.run(step("lower-continue-constructs", lowerContinueConstructs));
  schedule.run(step("opt-idiv-const", optIdivConst));
  // The optimiser can do more while booleans have one bit.
  const lacks = target.lacks!.filter((name) => name !== "bool1");
  schedule.run(step("lower-for-target", (it) => lowerForTarget(it, { ...target, lacks })));
  settle(schedule, forms);
  shader.info.target = target;
  fitTarget(schedule);
  schedule.run(step("opt-sink", optSink));
  schedule.run(step("opt-move", optMove));
  schedule.run(step("convert-from-ssa", convertFromSsa));
  const [fault] = findScalarFaults(shader);
  if (!fault) return schedule.changed;
  const reason = `the scalar preset cannot lower this shader: ${fault.message}. Run the passes that it needs one by one`;
  throw new NirError("unsupported", reason, { origin: instrOrigin(fault.subject as Instr) });
}
