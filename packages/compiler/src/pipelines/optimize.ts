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

const steps = {
  inline: /* @__PURE__ */ step("inline-functions", inlineFunctions),
  globalsToLocals: /* @__PURE__ */ step("lower-global-vars-to-local", lowerGlobalVarsToLocal),
  varsToSsa: /* @__PURE__ */ step("lower-vars-to-ssa", (shader) => lowerVarsToSsa(shader, { outputs: true })),
  invariant: /* @__PURE__ */ step("propagate-invariant", propagateInvariant),
  simplify: /* @__PURE__ */ step("opt-simplify", optSimplify),
  constantPhis: /* @__PURE__ */ step("opt-constant-phis", optConstantPhis),
  tables: /* @__PURE__ */ step("opt-local-tables", optLocalTables),
  dce: /* @__PURE__ */ step("opt-dce", optDce),
  deadCf: /* @__PURE__ */ step("opt-dead-cf", optDeadCf),
  loops: /* @__PURE__ */ step("opt-loops", optLoops),
  ifs: /* @__PURE__ */ step("opt-if", optIf),
  select: /* @__PURE__ */ step("opt-peephole-select", optPeepholeSelect),
  unroll: /* @__PURE__ */ step("opt-loop-unroll", optLoopUnroll),
  licm: /* @__PURE__ */ step("opt-licm", optLicm),
  splitStructs: /* @__PURE__ */ step("split-struct-vars", splitStructVars),
  splitArrays: /* @__PURE__ */ step("split-array-vars", splitArrayVars),
  copyPropVars: /* @__PURE__ */ step("opt-copy-prop-vars", optCopyPropVars),
  stores: /* @__PURE__ */ step("opt-combine-stores", optCombineStores),
  deadVariables: /* @__PURE__ */ step("remove-dead-variables", removeDeadVariables),
  shrink: /* @__PURE__ */ step("opt-shrink-vectors", optShrinkVectors),
  vectorize: /* @__PURE__ */ step("opt-vectorize", optVectorize),
};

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
