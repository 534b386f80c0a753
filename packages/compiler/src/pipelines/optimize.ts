import type { Shader } from "@nir/core";
import { inlineFunctions, lowerGlobalVarsToLocal, lowerVarsToSsa, propagateInvariant } from "@nir/lower";
import {
  optCombineStores,
  optConstantPhis,
  optCopyPropVars,
  optDce,
  optDeadCf,
  optIf,
  optLicm,
  optLocalTables,
  optLoops,
  optLoopUnroll,
  optPeepholeSelect,
  optShrinkVectors,
  optSimplify,
  optVectorize,
  removeDeadVariables,
  splitArrayVars,
  splitStructVars,
} from "@nir/opt";
import optIntrinsics, { type OptIntrinsicsOptions } from "@nir/opt-intrinsics";
import optPhiToBool from "@nir/opt-phi-to-bool";
import { type Runner, Schedule, step } from "./schedule.js";

/** Real shaders settle in a few rounds. The cap keeps one that is built to need many from taking quadratic time. */
export const MAX_ROUNDS = 24;

const steps = /* @__PURE__ */ (() => ({
  inline: step("inline-functions", inlineFunctions),
  globalsToLocals: step("lower-global-vars-to-local", lowerGlobalVarsToLocal),
  varsToSsa: step("lower-vars-to-ssa", (shader) => lowerVarsToSsa(shader, { outputs: true })),
  invariant: step("propagate-invariant", propagateInvariant),
  simplify: step("opt-simplify", optSimplify),
  constantPhis: step("opt-constant-phis", optConstantPhis),
  tables: step("opt-local-tables", optLocalTables),
  dce: step("opt-dce", optDce),
  deadCf: step("opt-dead-cf", optDeadCf),
  loops: step("opt-loops", optLoops),
  ifs: step("opt-if", optIf),
  select: step("opt-peephole-select", optPeepholeSelect),
  unroll: step("opt-loop-unroll", optLoopUnroll),
  licm: step("opt-licm", optLicm),
  splitStructs: step("split-struct-vars", splitStructVars),
  splitArrays: step("split-array-vars", splitArrayVars),
  copyPropVars: step("opt-copy-prop-vars", optCopyPropVars),
  stores: step("opt-combine-stores", optCombineStores),
  deadVariables: step("remove-dead-variables", removeDeadVariables),
  shrink: step("opt-shrink-vectors", optShrinkVectors),
  vectorize: step("opt-vectorize", optVectorize),
}))();

/** Leaves one function, in SSA form as far as its variables allow, with what must stay invariant marked. */
export function prepare(schedule: Schedule): void {
  schedule.run(steps.inline);
  schedule.run(steps.globalsToLocals);
  schedule.run(steps.varsToSsa);
  schedule.run(steps.invariant);
}

function improveMemory(schedule: Schedule): void {
  schedule.run(steps.copyPropVars);
  schedule.run(steps.stores);
  if (!schedule.hasLocals) return;
  schedule.run(steps.splitStructs);
  schedule.run(steps.splitArrays);
  schedule.run(steps.tables);
  schedule.run(steps.deadVariables);
  schedule.run(steps.varsToSsa);
}

function improveControlFlow(schedule: Schedule): void {
  schedule.run(steps.deadCf);
  schedule.run(steps.loops);
  schedule.run(steps.constantPhis);
  schedule.run(steps.dce);
  schedule.run(steps.unroll);
  schedule.run(optPhiToBool);
  schedule.run(steps.select);
  schedule.run(steps.ifs);
  schedule.run(steps.licm);
}

/** Repeats the general optimisations until none finds anything. */
export function settle(schedule: Schedule, intrinsics?: OptIntrinsicsOptions): void {
  for (let round = 0, last = -1; round < MAX_ROUNDS && last !== schedule.revision; round++) {
    schedule.run(steps.simplify);
    last = schedule.revision;
    improveMemory(schedule);
    if (schedule.hasControlFlow) improveControlFlow(schedule);
    if (last !== schedule.revision) continue;
    // These count uses, so they wait until the rest is done.
    schedule.run(steps.deadVariables);
    schedule.run(optIntrinsics, intrinsics);
    schedule.run(steps.shrink);
    schedule.run(steps.vectorize);
  }
}

/** The target-neutral pipeline, `-O`. It keeps the shader's interface. */
export function optimize(shader: Shader, runner: Runner): boolean {
  const schedule = new Schedule(shader, runner);
  prepare(schedule);
  settle(schedule);
  return schedule.changed;
}
