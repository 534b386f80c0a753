// WGSL wants every barrier in control flow that it can prove uniform. To it, all that is read from writable memory may
// differ between lanes, and a barrier for memory alone makes them wait too.
import {
  Access,
  type Block,
  Builder,
  before,
  blockInstrs,
  cloneInstr,
  type DerefInstr,
  type Instr,
  type IntrinsicInstr,
  instrs,
  removeInstr,
  Semantics,
  type Shader,
  setIndices,
  setSrc,
  uncheckedVariable,
} from "@nir/core";
import { systemVariable } from "@nir/emit";
import { computeUniformity, needsUniformity, uniformLoads } from "../emit/uniformity.js";
import { isAtomicAccess, isComponent } from "./accesses.js";

type Barrier = IntrinsicInstr<"barrier">;
type Load = IntrinsicInstr<"load_deref">;

function isOrderedByFence(instr: Instr): boolean {
  const mode = (instr.srcs[0]?.def as DerefInstr | undefined)?.mode;
  return instr.kind === "intrinsic" && (mode === "shared" || mode === "ssbo" || mode === "image");
}

/** The workgroup's barriers that lie next on one side of a fence, unless on some path an access lies before them. */
function barriersBeside(fence: Barrier, isForwards: boolean): Barrier[] | undefined {
  const found: Barrier[] = [];
  const starts = new Set<Instr | Block>([fence]);
  for (const start of starts) {
    const block = start.kind === "block" ? start : start.block;
    const list = isForwards ? blockInstrs(block) : blockInstrs(block).reverse();
    const stop = list
      .slice(list.indexOf(start as Instr) + 1)
      .find((it) => (it.op === "barrier" ? it.indices.executionScope === "workgroup" : isOrderedByFence(it)));
    if (stop?.op === "barrier") found.push(stop);
    else if (stop) return undefined;
    else for (const next of isForwards ? block.succs : block.preds) if (next) starts.add(next);
  }
  return found;
}

/** Leaves a fence's work to the barriers beside it, if there is no access for it to order on the way. */
function absorb(fence: Barrier): void {
  const barriers = barriersBeside(fence, true) ?? barriersBeside(fence, false);
  if (!barriers) return;
  for (const it of barriers)
    setIndices(it, { memoryModes: [...new Set([...it.indices.memoryModes, ...fence.indices.memoryModes])] });
  removeInstr(fence);
}

/** Makes a load a `workgroupUniformLoad`. What that cannot point to, one lane first copies to workgroup memory. */
function broadcast(shader: Shader, load: Load): void {
  const deref = load.srcs[0].def as DerefInstr;
  if (deref.mode !== "shared" || isComponent(deref)) {
    const b = new Builder(before(load));
    const copy = uncheckedVariable("shared", deref.type, "broadcast");
    // No lane may get a value from before its own earlier atomics, or from after its later ones.
    const keepOrder = (): void => {
      const memorySemantics = Semantics.acquire | Semantics.release;
      if (isAtomicAccess(load))
        b.barrier({
          executionScope: "workgroup",
          memoryScope: "workgroup",
          memorySemantics,
          memoryModes: [deref.mode],
        });
    };
    shader.variables.push(copy);
    keepOrder();
    const lane = b.loadVar(systemVariable(shader, "local_invocation_index", 1, "uint"));
    b.if(b.ieq(lane, 0), () => b.storeVar(copy, cloneInstr(load, b.cursor)));
    keepOrder();
    setSrc(load.srcs[0], b.derefVar(copy));
  }
  // It is a barrier as well, so it must stay where it is.
  setIndices(load, { access: Access.volatile });
}

/**
 * Finds the reads that the barriers depend on. Only those qualify that all lanes make together at one address, since
 * without a race they already give one value. None is left in `uniformLoads` if they are not enough.
 */
function findNeededLoads(shader: Shader, all: readonly Instr[]): Load[] {
  const mark = (loads: readonly Load[], isUniform: boolean): void => {
    for (const load of loads) uniformLoads[isUniform ? "add" : "delete"](load);
  };
  const fits = (): boolean => {
    const uniformity = computeUniformity(shader);
    return !all.some((it) => needsUniformity(it) && uniformity.varies(it));
  };
  // Later loads are tried first, since they may be all that needs an earlier one.
  const spare = (loads: readonly Load[]): void => {
    mark(loads, false);
    if (fits()) return;
    mark(loads, true);
    const half = loads.length >> 1;
    if (half) for (const part of [loads.slice(half), loads.slice(0, half)]) spare(part);
  };
  const loads = all.filter((it): it is Load => it.op === "load_deref" && isOrderedByFence(it));
  mark(loads, true);
  const hopeful = computeUniformity(shader);
  const uniform = loads.filter((it) => !hopeful.varies(it));
  mark(loads, false);
  mark(uniform, true);
  if (fits()) spare(uniform);
  else mark(uniform, false);
  return uniform.filter((it) => uniformLoads.has(it));
}

/** Brings barriers into control flow that WGSL can prove uniform, as far as they are. Access modes must be settled. */
export function fitBarriers(shader: Shader): void {
  const barriers = instrs(shader).filter((it) => it.op === "barrier");
  const isFence = (it: Barrier): boolean => it.indices.executionScope === "none";
  // Other stages have no workgroup, and `keepMemoryOrder` has refused a fence that passes data between their lanes.
  if (shader.stage !== "compute") barriers.filter(isFence).forEach(removeInstr);
  else if (barriers.length) {
    const uniformity = computeUniformity(shader);
    const varying = barriers.filter((it) => uniformity.varies(it));
    if (shader.functions.length === 1) varying.filter(isFence).forEach(absorb);
    if (varying.length) for (const load of findNeededLoads(shader, instrs(shader))) broadcast(shader, load);
  }
}
