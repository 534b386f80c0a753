// Workgroup memory and the task payload.
import {
  atStart,
  Builder,
  type Def,
  type DerefInstr,
  derefVariable,
  explicitAccess,
  type Instr,
  isWorkgroupBlock,
  removeWithSources,
  rewriteIntrinsics,
  Semantics,
  type Shader,
  type Variable,
} from "@nir/core";
import { storeInitializer } from "../variables/initializers.js";
import { isAccess, type Memory } from "./access.js";
import { Allocator, findPlainVariables, isTransfer, layOut, lowerAccessesTo, removeVariables } from "./variables.js";

function isPlain(user: Instr): boolean {
  return isAccess(user) || isTransfer(user) || user.op === "launch_mesh_workgroups_with_payload_deref";
}

function sharedMemory(b: Builder): Memory {
  return {
    load: (offset, layout, own) => b.loadShared(offset, { ...own, ...layout }),
    store: (value, offset, layout, own) => b.storeShared(value, offset, { ...own, ...layout }),
    atomic: (offset, value, own) => b.sharedAtomic(offset, value, own),
    swap: (offset, expected, value, own) => b.sharedAtomicSwap(offset, expected, value, own),
  };
}

function workgroupLanes(b: Builder): Def {
  const lengths = b.shader.info.workgroupSize;
  if (lengths?.every((length) => typeof length === "number")) return b.int(lengths.reduce((x, y) => x * y));
  const def = b.loadWorkgroupSize();
  return b.imul(b.imul({ def, component: 0 }, { def, component: 1 }), { def, component: 2 });
}

/** The lanes take turns at the words, so the work is shared out whatever the size. */
function clear(b: Builder, start: number, size: number): void {
  const step = b.imul(workgroupLanes(b), 4);
  b.loop([b.imul(b.loadLocalInvocationIndex(), 4)], ([offset], exits) => {
    exits.breakIf(b.uge(offset, size));
    b.storeShared(b.int(0), offset, { base: start, alignMul: 4 });
    return [b.iadd(offset, step)];
  });
}

function initialise(shader: Shader, starts: ReadonlyMap<Variable, number>): void {
  const pending = [...starts].filter(([variable]) => variable.initializer);
  if (!pending.length) return;
  const b = new Builder(atStart(shader.entryPoint.body.first));
  for (const [variable, start] of pending) {
    if (variable.initializer!.kind === "zero") clear(b, start, layOut(variable).size);
    else storeInitializer(b, variable);
  }
  b.barrier({
    executionScope: "workgroup",
    memoryScope: "workgroup",
    memorySemantics: Semantics.acquire | Semantics.release,
    memoryModes: ["shared"],
  });
}

export function lowerShared(shader: Shader): boolean {
  const found = findPlainVariables(shader, ({ mode }) => mode === "shared", isPlain);
  // Blocks overlay each other, so they go together or not at all.
  const blocks = shader.variables.filter(isWorkgroupBlock);
  const takesBlocks = blocks.length > 0 && blocks.every((block) => found.has(block));
  const memory = new Allocator("workgroup memory", shader.info.sharedSize);
  const blockStart = takesBlocks && memory.take(Math.max(...blocks.map((block) => layOut(block).size)));
  const starts = new Map<Variable, number>();
  for (const variable of found.keys()) {
    const start = isWorkgroupBlock(variable) ? blockStart : memory.take(layOut(variable).size);
    if (start !== false) starts.set(variable, start);
  }
  if (!starts.size) return false;
  initialise(shader, starts);
  lowerAccessesTo(shader, starts, sharedMemory);
  removeVariables(shader, starts);
  shader.info.sharedSize = memory.end;
  return true;
}

function payloadMemory(b: Builder): Memory {
  return {
    load: (offset, layout, own) => b.intrinsic(explicitAccess("load_task_payload"), [offset], { ...own, ...layout }),
    store: (value, offset, layout, own) =>
      b.intrinsic(explicitAccess("store_task_payload"), [value, offset], { ...own, ...layout }),
    atomic: (offset, value, own) => b.intrinsic(explicitAccess("task_payload_atomic"), [offset, value], own),
    swap: (offset, expected, value, own) =>
      b.intrinsic(explicitAccess("task_payload_atomic_swap"), [offset, expected, value], own),
  };
}

/** The payload is the interface between two stages, so its variable stays, and it starts at 0 in both. */
export function lowerTaskPayload(shader: Shader): boolean {
  const found = findPlainVariables(shader, ({ mode }) => mode === "task_payload", isPlain);
  if (!found.size) return false;
  const memory = new Allocator("task payload");
  memory.take(Math.max(...[...found.keys()].map((variable) => layOut(variable).size)));
  const starts = new Map([...found.keys()].map((variable) => [variable, 0]));
  const accessed = lowerAccessesTo(shader, starts, payloadMemory);
  const launched = rewriteIntrinsics(shader, (b, launch) => {
    if (launch.op !== "launch_mesh_workgroups_with_payload_deref") return false;
    if (!found.has(derefVariable(launch.srcs[1].def as DerefInstr)!)) return false;
    b.launchMeshWorkgroups(launch.srcs[0], { range: memory.end });
    removeWithSources(launch);
    return true;
  });
  const isResized = shader.info.taskPayloadSize !== memory.end;
  shader.info.taskPayloadSize = memory.end;
  return accessed || launched || isResized;
}
