import {
  Builder,
  before,
  type Constant,
  type Def,
  type DerefInstr,
  derefPath,
  derefVariable,
  dominatorTree,
  isReadOnlyMode,
  loopNesting,
  removeWithSources,
  replaceInstr,
  type Shader,
  type ShaderFunction,
  setIndices,
  setSrc,
  type Variable,
} from "@nir/core";
import { rewriteWithEffects, type Summaries } from "../calls/effects.js";
import { untilStable } from "../repeat.js";
import { checkShader } from "../require-core.js";
import { Forwarding } from "./forward.js";
import { findUsage, isLocal, stepIndex, type Usage, type VariableAccess } from "./usage.js";

/** The value that a load gets from a variable that keeps its initialiser, if its indices are constant. */
function initialValue({ instr, deref }: VariableAccess, initializer: Constant): Def | undefined {
  let constant: Constant | undefined = initializer;
  let first = 0;
  for (const step of derefPath(deref).slice(1)) {
    const index = stepIndex(step);
    if (index === undefined || !constant) return undefined;
    if (constant.kind === "composite") constant = constant.elements[index];
    else first += index * (step.type.kind === "vector" ? step.type.length : 1);
  }
  const { numComponents, bitSize } = instr;
  const b = new Builder(before(instr));
  if (constant?.kind === "zero") return b.zero(numComponents, bitSize);
  if (constant?.kind !== "literal" || first + numComponents > constant.values.length) return undefined;
  return b.constant(constant.values.slice(first, first + numComponents), bitSize);
}

function foldConstantReads({ initializer }: Variable, { reads, writes }: Usage): boolean {
  let changed = false;
  for (const read of initializer && !writes.length ? reads : []) {
    const value = read.instr.op === "load_deref" && initialValue(read, initializer!);
    if (!value) continue;
    replaceInstr(read.instr as Def, value);
    changed = true;
  }
  return changed;
}

/** Whether the source of a copy holds the same from then on. */
function isSettled(copy: VariableAccess, source: DerefInstr, all: Map<Variable, Usage>): boolean {
  if (isReadOnlyMode(source.mode)) return true;
  const usage = all.get(derefVariable(source)!);
  if (!usage || usage.escapes) return false;
  const last = usage.writes.at(-1);
  const nesting = loopNesting(source.block.fn);
  return (
    !last ||
    (last.position < copy.position - 1 && !(nesting.depth(last.instr.block) && nesting.depth(copy.instr.block)))
  );
}

/** Reads the original in place of a local that is only ever one copy of it. */
function bypassCopy({ reads, writes }: Usage, all: Map<Variable, Usage>): boolean {
  const [write] = writes;
  if (writes.length !== 1 || write.instr.op !== "copy_deref" || write.deref.op !== "deref_var") return false;
  const copy = write.instr;
  const source = copy.srcs[1].def as DerefInstr;
  const tree = dominatorTree(copy.block.fn);
  const follows = ({ instr, position }: VariableAccess): boolean =>
    position > write.position && tree.dominates(copy.block, instr.block);
  if (!isSettled(write, source, all) || !reads.every(follows)) return false;
  // A read that an earlier bypass has redirected here is not among `reads`, so this variable waits for the next round.
  const sourceUsage = all.get(derefVariable(source)!);
  if (sourceUsage) sourceUsage.escapes = true;
  for (const { instr, deref } of reads) {
    const b = new Builder(before(instr));
    b.flags = source.flags;
    const original = derefPath(deref).reduce((parent, step) => b.derefLike(parent, step), source);
    setSrc(instr.srcs[instr.op === "copy_deref" ? 1 : 0], original);
    if (instr.op === "copy_deref") setIndices(instr, { srcAccess: copy.indices.srcAccess });
    else if (instr.op === "load_deref") setIndices(instr, { access: copy.indices.srcAccess });
  }
  removeWithSources(copy);
  return true;
}

function bypassLocals(fn: ShaderFunction): boolean {
  const all = findUsage(fn, (variable) => isLocal(variable) || variable.mode === "constant");
  let changed = false;
  for (const [variable, usage] of all) {
    if (!usage.escapes && (foldConstantReads(variable, usage) || bypassCopy(usage, all))) changed = true;
  }
  return changed;
}

export function propagateCopies(fn: ShaderFunction, callees?: Summaries): boolean {
  const hasTables = fn.shader.variables.some((variable) => variable.mode === "constant");
  return untilStable(
    () => ((hasTables || fn.locals.length > 0) && bypassLocals(fn)) || new Forwarding(fn, callees).run(),
  );
}

/**
 * Copy propagation through memory. A load takes the value that was last stored or loaded there, where no store or barrier
 * intervenes. A local that is one copy of something unchanging is bypassed, and constant tables are read at compile time.
 */
export function optCopyPropVars(shader: Shader): boolean {
  checkShader(shader);
  return rewriteWithEffects(shader, propagateCopies);
}
