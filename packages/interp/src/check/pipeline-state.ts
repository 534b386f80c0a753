// What a shader tells the pipeline about itself, which no run of it shows.
import {
  type DerefInstr,
  derefPath,
  derefVariable,
  type FloatControls,
  type FragmentInfo,
  forEachInstr,
  type IntrinsicInstr,
  runsPerSample,
  type Shader,
  withoutArrays,
} from "@nir/core";
import { hasControl } from "../alu/float-controls.js";
import { slotAddress } from "../stages/slots.js";
import type { MismatchText } from "./compare.js";

/** The outputs in whose absence the pipeline uses a value of its own. */
const OPTIONAL_OUTPUTS = [
  "SAMPLE_MASK",
  "DEPTH",
  "STENCIL",
  "PSIZ",
  "CLIP_DIST",
  "CULL_DIST",
  "LAYER",
  "VIEWPORT",
  "PRIMITIVE_SHADING_RATE",
  "CULL_PRIMITIVE",
];

/** The modes that decide which fragments are shaded, in what order, and what they cover, each with its name in a report. */
const MODES: readonly (readonly [keyof FragmentInfo, string])[] = [
  ["earlyFragmentTests", "early_fragment_tests"],
  ["earlyAndLateFragmentTests", "early_and_late_fragment_tests"],
  ["postDepthCoverage", "post_depth_coverage"],
  ["pixelInterlockOrdered", "pixel_interlock_ordered"],
  ["pixelInterlockUnordered", "pixel_interlock_unordered"],
  ["sampleInterlockOrdered", "sample_interlock_ordered"],
  ["sampleInterlockUnordered", "sample_interlock_unordered"],
  ["shadingRateInterlockOrdered", "shading_rate_interlock_ordered"],
  ["shadingRateInterlockUnordered", "shading_rate_interlock_unordered"],
];

/** Whether leaving a family of outputs unwritten has a meaning. */
export function isOptionalOutput(family: string): boolean {
  return OPTIONAL_OUTPUTS.includes(family);
}

function storedSlot({ info, indices, srcs }: IntrinsicInstr): string | undefined {
  if (info.canEliminate) return undefined;
  if (info.memory === "shader_out") return indices.io?.location;
  const deref = info.memory === "deref" ? (srcs[0].def as DerefInstr) : undefined;
  if (deref?.mode !== "shader_out") return undefined;
  const step = derefPath(deref).find((it) => it.op === "deref_struct");
  if (step?.op !== "deref_struct") return derefVariable(deref)?.location;
  const { type } = step.srcs[0].def as DerefInstr;
  return type.kind === "struct" ? type.members[step.member].qualifiers?.location : undefined;
}

/** The families of a shader's outputs. */
interface Outputs {
  /** Those that are variables of their own. */
  readonly variables: Set<string>;
  /** Those in blocks, where compilers also list what a shader never touches. */
  readonly members: Set<string>;
  readonly stored: Set<string>;
  readonly invariant: Set<string>;
}

function outputsOf(shader: Shader): Outputs {
  const outputs: Outputs = { variables: new Set(), members: new Set(), stored: new Set(), invariant: new Set() };
  const add = (set: Set<string>, slot: string | undefined): unknown => slot && set.add(slotAddress(slot).family);
  for (const variable of shader.variables.filter(({ mode }) => mode === "shader_out")) {
    const type = withoutArrays(variable.type);
    for (const port of type.kind === "struct" ? type.members.map(({ qualifiers }) => qualifiers) : [variable]) {
      add(port === variable ? outputs.variables : outputs.members, port?.location);
      if (variable.invariant || port?.invariant) add(outputs.invariant, port?.location);
    }
  }
  forEachInstr(shader, (instr) => instr.kind === "intrinsic" && add(outputs.stored, storedSlot(instr)));
  return outputs;
}

/** Whether an output is a variable in one shader, and in the other nothing at all. */
function onlyDeclares(one: Outputs, other: Outputs, family: string): boolean {
  return one.variables.has(family) && ![other.variables, other.members, other.stored].some((it) => it.has(family));
}

function switched(output: string, before: boolean, after: boolean, [off, on] = ["off", "on"]): MismatchText[] {
  return before === after ? [] : [{ output, before: before ? on : off, after: after ? on : off }];
}

/** The second shader may promise more about floats than the first, but not less. */
function lostFloatControls(first: Shader, second: Shader): MismatchText[] {
  return (Object.keys(first.info.floatControls) as (keyof FloatControls)[]).flatMap((control) =>
    (first.info.floatControls[control] ?? []).flatMap((size) =>
      switched(`${control} for floats of ${size} bits`, true, hasControl(second, control, size)),
    ),
  );
}

/** Two passes over the same geometry need an invariant position to agree on depth. Lowered outputs have no declaration to look at. */
function lostInvariance(mine: Outputs, theirs: Outputs): MismatchText[] {
  const isKept = theirs.invariant.has("POS") || !(theirs.variables.has("POS") || theirs.members.has("POS"));
  return mine.invariant.has("POS") && mine.stored.has("POS") ? switched("the position's invariance", true, isKept) : [];
}

/** A device may test depth early on the strength of a layout, so the second shader may promise less than the first, but not more. */
function newDepthLayout(first: Shader, second: Shader): MismatchText[] {
  const [before, after] = [first, second].map(({ info }) => info.fs.depthLayout ?? "any");
  return after === before || after === "any" || before === "unchanged"
    ? []
    : [{ output: "the depth layout", before, after }];
}

/** The ways in which a pipeline would run two versions of a shader differently, whatever their inputs. */
export function stateMismatches(first: Shader, second: Shader): MismatchText[] {
  const [mine, theirs] = [outputsOf(first), outputsOf(second)];
  return [
    ...switched("per-sample shading", runsPerSample(first), runsPerSample(second)),
    ...MODES.flatMap(([mode, name]) => switched(name, !!first.info.fs[mode], !!second.info.fs[mode])),
    ...lostFloatControls(first, second),
    ...lostInvariance(mine, theirs),
    ...newDepthLayout(first, second),
    ...OPTIONAL_OUTPUTS.flatMap((family) => {
      // A store that never runs may go. The trials show the loss of one that does.
      const isNewlyStored = theirs.stored.has(family) && !mine.stored.has(family) && !mine.variables.has(family);
      const isNew = isNewlyStored || onlyDeclares(theirs, mine, family);
      const isLost = onlyDeclares(mine, theirs, family);
      return switched(`${first.stage} output ${family}`, isLost, isNew, ["absent", "present"]);
    }),
  ];
}
