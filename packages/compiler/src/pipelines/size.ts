import {
  type CallInstr,
  callGraph,
  clone,
  forEachBlock,
  forEachInstr,
  functionNumbering,
  hasInvariantOutputs,
  type Instr,
  isPlain,
  nextNode,
  type Shader,
  type ShaderFunction,
} from "@nir/core";
import { leanPasses } from "@nir/opt";
import { generalForms, MAX_ROUNDS, mayInline, prepare, settle } from "./optimize.js";
import { directRunner, type Runner, Schedule, step } from "./schedule.js";

// Sizes are in words of SPIR-V, roughly and with names. Source text grows in much the same proportions.
/** This is on the high side, so that a near tie goes to inlining, which takes fewer instructions. */
const FUNCTION = 24;
const PARAMETER = 6;
const LOCAL = 8;
const BRANCH = 18;
const SWIZZLE = 4;
/** The size of all the copies of a shader on which inlining is tried, which bounds the time that takes. */
const MAX_TRIED = 400_000;
/** Code that inlining makes this many times larger is not expected to fold away. */
const MAX_SWELLING = 8;

function sizeOf(instr: Instr): number {
  const { kind, op, srcs } = instr;
  if (kind === "deref") return op === "deref_var" || op === "deref_cast" ? 0 : 3;
  if (!srcs.length) return 0;
  const swizzles = srcs.filter((src) => !isPlain(src)).length;
  return (op === "mov" ? 1 : 3 + srcs.length * (kind === "phi" ? 2 : 1)) + SWIZZLE * swizzles;
}

/** By name, the functions of a shader that others have too, each with the number of shaders that one copy serves. */
type Sharers = ReadonlyMap<string, number>;

/** How much of a function's size counts against its own shader. */
function shareOf(fn: ShaderFunction, sharers: Sharers): number {
  return 1 / ((fn !== fn.shader.entryPoint && sharers.get(fn.name)) || 1);
}

function findSharers(shaders: readonly Shader[]): Sharers[] {
  const numbering = functionNumbering();
  const numbers = shaders.map((shader) =>
    numbering(shader, (it) => ("body" in it ? "" : `${it.mode} ${it.name} ${it.descriptorSet} ${it.binding}`)),
  );
  const counts = new Map<number, number>();
  for (const own of numbers)
    for (const number of new Set(own.values())) counts.set(number, (counts.get(number) ?? 0) + 1);
  return numbers.map((own) => new Map([...own].map(([fn, number]) => [fn.name, counts.get(number)!])));
}

/** Asks `wanted` about each function, with what inlining it would add. Gives the choice, and the shader's size after it. */
function plan(
  shader: Shader,
  sharers: Sharers,
  wanted: (fn: ShaderFunction, growth: number) => boolean,
): [chosen: ReadonlyMap<ShaderFunction, number>, size: number] {
  const chosen = new Map<ShaderFunction, number>();
  let total = 0;
  for (const [fn, calls] of callGraph(shader)) {
    // The local that takes a result, its load and its store are not written.
    const results = fn.params.filter((param) => param.isReturn).length;
    let size = fn.locals.length * LOCAL - 5 * results;
    forEachBlock(fn, (block) => {
      if (nextNode(block)) size += BRANCH;
    });
    forEachInstr(fn, (instr) => {
      size += instr.kind === "call" ? (chosen.get(instr.callee) ?? sizeOf(instr)) : sizeOf(instr);
      if (instr.kind === "call" && instr.callee.params[0]?.isReturn) size -= LOCAL + 4;
    });
    const whole = (size + FUNCTION + (fn.params.length - results) * PARAMETER) * shareOf(fn, sharers);
    const copies = calls.reduce((sum, call) => sum + shareOf(call.block.fn, sharers), 0);
    const growth = copies * (size - 4 - fn.params.length + results) - whole;
    if (calls.length && mayInline(fn) && wanted(fn, growth)) chosen.set(fn, size);
    else total += whole;
  }
  return [chosen, total];
}

function currentSize(shader: Shader, sharers: Sharers): number {
  return plan(shader, sharers, () => false)[1];
}

/** Inlines some functions, and then those that are no larger inlined, until there are none. */
function shrink(
  schedule: Schedule,
  sharers: Sharers,
  first: (fn: ShaderFunction, calls: readonly CallInstr[]) => boolean,
): void {
  // Selects are shorter than a branch, even one on uniforms.
  const forms = { ...generalForms, select: step("opt-peephole-select", leanPasses.peepholeSelect) };
  let only = first;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    prepare(schedule, only);
    settle(schedule, forms);
    if (!schedule.hasCalls) break;
    const [chosen] = plan(schedule.shader, sharers, (_, growth) => growth <= 0);
    if (!chosen.size) break;
    only = (fn) => chosen.has(fn);
  }
}

/**
 * The pipeline for size, `-Os`: as `-O`, but it inlines and unrolls only where the shader gets smaller. What a function
 * comes to at its calls depends on what folds there, so where the sizes alone say no, a copy is optimised to find out.
 */
export function optimizeSize(shader: Shader, runner: Runner, sharers: Sharers = new Map()): boolean {
  const schedule = new Schedule(shader, runner);
  // Inlining decides which constants fold, and so the last bits of a result. Those of an invariant output must not
  // depend on how often the rest of the shader calls a function.
  const inlinesAll = hasInvariantOutputs(shader);
  const isOnlyCopy = (fn: ShaderFunction, calls: readonly CallInstr[]): boolean =>
    calls.length === 1 && shareOf(calls[0].block.fn, sharers) <= shareOf(fn, sharers);
  shrink(schedule, sharers, (fn, calls) => mayInline(fn) && (inlinesAll || isOnlyCopy(fn, calls)));
  let budget = MAX_TRIED;
  // The last candidate is all of them, which lets private variables and outputs leave memory.
  for (const candidate of [...callGraph(shader).keys()]) {
    if (!schedule.hasCalls || budget < 0) break;
    const size = currentSize(shader, sharers);
    const [chosen, swollen] = plan(shader, sharers, (fn) => fn === candidate || candidate === shader.entryPoint);
    budget -= size;
    if (!chosen.size || swollen > Math.min(budget, MAX_SWELLING * size)) continue;
    budget -= swollen;
    const copy = clone(shader);
    const twins = new Set(copy.functions.filter((_, i) => chosen.has(shader.functions[i])));
    shrink(new Schedule(copy, directRunner), sharers, (fn) => twins.has(fn));
    if (currentSize(copy, sharers) < size) shrink(schedule, sharers, (fn) => chosen.has(fn));
  }
  return schedule.changed;
}

/** `optimizeSize` for entry points that are written together, where a function that several have is written once. */
export function optimizeSizeTogether(shaders: readonly Shader[], runner: Runner): void {
  const before = shaders.length > 1 ? findSharers(shaders) : [];
  for (const [i, shader] of shaders.entries()) optimizeSize(shader, runner, before[i]);
  // Copies that were fitted to their own calls have come apart, and may be smaller inlined after all.
  for (const [i, after] of (before.length ? findSharers(shaders) : []).entries()) {
    const { functions, entryPoint } = shaders[i];
    if (functions.some((fn) => fn !== entryPoint && after.get(fn.name)! < before[i].get(fn.name)!))
      optimizeSize(shaders[i], runner, after);
  }
}
