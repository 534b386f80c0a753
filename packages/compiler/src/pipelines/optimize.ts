import type { PassDescriptor, Shader, ShaderFunction } from "@nir/core";
import {
  type InlineOptions,
  inlineFunctions,
  lowerGlobalVarsToLocal,
  lowerVarsToSsa,
  propagateInvariant,
} from "@nir/lower";
import {
  leanPasses,
  optCombineStores,
  optConstantPhis,
  optCopyPropVars,
  optDce,
  optDeadCf,
  optDelayVectors,
  optIf,
  optLicm,
  optLocalTables,
  optLoops,
  optParameters,
  optPeepholeSelect,
  optShrinkVectors,
  optSimplify,
  optVectorize,
  removeDeadVariables,
  splitArrayVars,
  splitStructVars,
} from "@nir/opt";
import optIntrinsics, { type OptIntrinsicsOptions } from "@nir/opt-intrinsics";
import { optPhiToBoolFolded } from "@nir/opt-phi-to-bool";
import { type Runner, Schedule, step } from "./schedule.js";

/** Real shaders settle in a few rounds. The cap keeps one that is built to need many from taking quadratic time. */
export const MAX_ROUNDS = 24;

const steps = {
  globalsToLocals: /* @__PURE__ */ step("lower-global-vars-to-local", lowerGlobalVarsToLocal),
  varsToSsa: /* @__PURE__ */ step("lower-vars-to-ssa", (shader) => lowerVarsToSsa(shader, { outputs: true })),
  invariant: /* @__PURE__ */ step("propagate-invariant", propagateInvariant),
  deadCf: /* @__PURE__ */ step("opt-dead-cf", optDeadCf),
  loops: /* @__PURE__ */ step("opt-loops", optLoops),
  unrollPlain: /* @__PURE__ */ step("opt-loop-unroll", (shader) => leanPasses.plainLoopUnroll(shader)),
  unrollSmall: /* @__PURE__ */ step("opt-loop-unroll", (shader) => leanPasses.smallLoopUnroll(shader)),
  splitStructs: /* @__PURE__ */ step("split-struct-vars", splitStructVars),
  splitArrays: /* @__PURE__ */ step("split-array-vars", splitArrayVars),
  deadVariables: /* @__PURE__ */ step("remove-dead-variables", removeDeadVariables),
};

/** The steps that differ between the pipelines. A bundle holds only the forms of the pipelines that it runs. */
export interface Forms
  extends Readonly<Record<"simplify" | "dce" | "copyPropVars" | "select" | "unroll", PassDescriptor>> {
  /** These do not make a shader legal, hardly shorten its source text, and a driver does their work again. */
  readonly polish?: Readonly<
    Record<
      | "stores"
      | "tables"
      | "constantPhis"
      | "phiToBool"
      | "ifs"
      | "licm"
      | "intrinsics"
      | "shrink"
      | "vectorize"
      | "delay",
      PassDescriptor
    >
  >;
  /** What starts each round while the shader has calls. */
  readonly calls: readonly PassDescriptor[];
}

export const generalForms: Forms = /* @__PURE__ */ (() => {
  const dce = step("opt-dce", optDce);
  return {
    simplify: step("opt-simplify", optSimplify),
    dce,
    copyPropVars: step("opt-copy-prop-vars", optCopyPropVars),
    select: step("opt-peephole-select", optPeepholeSelect),
    unroll: steps.unrollSmall,
    polish: {
      stores: step("opt-combine-stores", optCombineStores),
      tables: step("opt-local-tables", optLocalTables),
      constantPhis: step("opt-constant-phis", optConstantPhis),
      phiToBool: step("opt-phi-to-bool", optPhiToBoolFolded),
      ifs: step("opt-if", optIf),
      licm: step("opt-licm", optLicm),
      intrinsics: optIntrinsics,
      shrink: step("opt-shrink-vectors", optShrinkVectors),
      vectorize: step("opt-vectorize", optVectorize),
      delay: step("opt-delay-vectors", optDelayVectors),
    },
    calls: [dce, step("opt-parameters", optParameters), steps.globalsToLocals, steps.varsToSsa],
  };
})();

const leanForms: Forms = {
  simplify: /* @__PURE__ */ step("opt-simplify", (shader) => leanPasses.simplify(shader)),
  dce: /* @__PURE__ */ step("opt-dce", (shader) => leanPasses.dce(shader)),
  copyPropVars: /* @__PURE__ */ step("opt-copy-prop-vars", (shader) => leanPasses.copyPropVars(shader)),
  select: /* @__PURE__ */ step("opt-peephole-select", (shader) => leanPasses.peepholeSelect(shader)),
  unroll: steps.unrollSmall,
  calls: [],
};

export function mayInline(fn: ShaderFunction): boolean {
  return fn.control === "none" || fn.control === "inline";
}

/** Inlines all functions or `only` some, builds SSA as far as the variables allow, and marks what must stay invariant. */
export function prepare(schedule: Schedule, only?: InlineOptions["only"]): void {
  schedule.run(step("inline-functions", (shader) => inlineFunctions(shader, { only })));
  schedule.run(steps.globalsToLocals);
  schedule.run(steps.varsToSsa);
  schedule.run(steps.invariant);
}

function improveMemory(schedule: Schedule, forms: Forms): void {
  schedule.run(forms.copyPropVars);
  if (forms.polish) schedule.run(forms.polish.stores);
  if (!schedule.hasLocals) return;
  schedule.run(steps.splitStructs);
  schedule.run(steps.splitArrays);
  if (forms.polish) schedule.run(forms.polish.tables);
  schedule.run(steps.deadVariables);
  schedule.run(steps.varsToSsa);
}

function improveControlFlow(schedule: Schedule, forms: Forms): void {
  const { polish } = forms;
  schedule.run(steps.deadCf);
  schedule.run(steps.loops);
  if (polish) schedule.run(polish.constantPhis);
  schedule.run(forms.dce);
  schedule.run(forms.unroll);
  if (polish) schedule.run(polish.phiToBool);
  schedule.run(forms.select);
  if (!polish) return;
  schedule.run(polish.ifs);
  schedule.run(polish.licm);
}

/** Repeats the general optimisations until none finds anything. */
export function settle(schedule: Schedule, forms: Forms, intrinsics?: OptIntrinsicsOptions): void {
  for (let round = 0, last = -1; round < MAX_ROUNDS && last !== schedule.revision; round++) {
    schedule.run(forms.simplify);
    last = schedule.revision;
    if (schedule.hasCalls) for (const pass of forms.calls) schedule.run(pass);
    improveMemory(schedule, forms);
    if (schedule.hasControlFlow) improveControlFlow(schedule, forms);
    if (last !== schedule.revision) continue;
    // These count uses, so they wait until the rest is done.
    schedule.run(steps.deadVariables);
    if (!forms.polish) continue;
    if (intrinsics || schedule.readsOtherLanes) schedule.run(forms.polish.intrinsics, intrinsics);
    schedule.run(forms.polish.shrink);
    schedule.run(forms.polish.vectorize);
  }
}

function optimizeWith(forms: Forms, schedule: Schedule, only?: InlineOptions["only"]): boolean {
  prepare(schedule, only);
  // Marked loops are judged as they were written. Once jumps are folded and inner loops unrolled, any might look plain.
  if (schedule.hasControlFlow) {
    schedule.run(forms.simplify);
    schedule.run(steps.unrollPlain);
  }
  settle(schedule, forms);
  if (forms.polish && schedule.hasControlFlow) schedule.run(forms.polish.delay);
  return schedule.changed;
}

/** The target-neutral pipeline, `-O`. It keeps the shader's interface. */
export function optimize(shader: Shader, runner: Runner): boolean {
  return optimizeWith(generalForms, new Schedule(shader, runner), mayInline);
}

/** `optimize` for a target that has no calls. */
export function optimizeInlined(shader: Shader, runner: Runner): boolean {
  return optimizeWith(generalForms, new Schedule(shader, runner));
}

/** `optimizeInlined` in a smaller bundle and without the polish, for vertex, fragment and compute shaders. */
export function optimizeLean(shader: Shader, runner: Runner): boolean {
  return optimizeWith(leanForms, new Schedule(shader, runner));
}
