import {
  Access,
  type ArrayType,
  constIndex,
  type DerefInstr,
  declaredAccess,
  derefPath,
  derefVariable,
  effectiveAccess,
  type Instr,
  type IntrinsicInstr,
  isWorkgroupBlock,
  type Stage,
  type Variable,
  type VariableMode,
} from "@nir/core";

/** Memory that may overlap is in one region: a variable, or all of some modes. */
export type MemoryRegion = Variable | "buffers" | "shared";

/** The region of a deref; `undefined` for a pointer parameter, which may point anywhere. */
export function regionOf(deref: DerefInstr): MemoryRegion | undefined {
  // Two bindings may be one buffer, and workgroup blocks may overlay each other.
  if (deref.mode === "ssbo" || deref.mode === "global") return "buffers";
  const variable = derefVariable(deref);
  return variable && isWorkgroupBlock(variable) ? "shared" : variable;
}

/** Whether lanes other than this one can see memory of a mode. Tessellation and mesh outputs are such memory. */
export function isSharedMode(mode: VariableMode): boolean {
  return mode !== "function_temp" && mode !== "shader_temp";
}

/** The element that a step is sure to select. With robust access, an index that may be out of range may select another. */
function knownElement({ srcs, block }: DerefInstr): number | undefined {
  const index = constIndex(srcs[1].def);
  // No index is below an open length, which is 0 or a specialisation constant.
  const length = ((srcs[0].def as DerefInstr).type as ArrayType).length as number;
  return !block.fn.shader.info.robustAccess || index! < length ? index : undefined;
}

/** Whether two derefs of one region may point to overlapping memory. */
export function mayOverlap(a: DerefInstr, b: DerefInstr): boolean {
  if (a === b) return true;
  const x = derefPath(a);
  const y = derefPath(b);
  const [p, q] = [x[0], y[0]];
  if (p !== q && (p.op !== "deref_var" || q.op !== "deref_var" || p.variable !== q.variable)) return true;
  for (let i = 1; i < Math.min(x.length, y.length); i++) {
    const [s, t] = [x[i], y[i]];
    if (s.op === "deref_struct" && t.op === "deref_struct") {
      if (s.member !== t.member) return false;
      continue;
    }
    if (s.op !== "deref_array" || t.op !== "deref_array") return true;
    const [j, k] = [knownElement(s), knownElement(t)];
    if (j !== undefined && j === k) continue;
    // Two elements of an array of descriptors may be one buffer, at the same offsets.
    if (j !== undefined && k !== undefined && !(i === 1 && a.mode === "ssbo")) return false;
  }
  return true;
}

const ORDERED =
  Access.volatile | Access.coherent | Access.atomic | Access.makeAvailable | Access.makeVisible | Access.nonPrivate;

/** Whether an access takes part in communication between lanes, and so must happen as written. */
export function isOrdered(deref: DerefInstr, access: number): boolean {
  return ((access | declaredAccess(deref)) & ORDERED) !== 0;
}

/** Whether memory of a mode is coherent among the lanes of a workgroup or a patch without being declared so. */
export function isGroupMemory(mode: string | undefined, stage: Stage): boolean {
  if (mode === "shader_out") return stage === "tess_ctrl" || stage === "mesh" || stage === "task";
  return mode === "shared" || mode === "task_payload";
}

/** Whether an instruction may give another value each time, with no act of its own lane, so that a loop can wait on it. */
export function canBePolled(instr: Instr): boolean {
  if (instr.kind !== "intrinsic" || !instr.numComponents || instr.info.canReorder) return false;
  if (instr.op === "shader_clock" || effectiveAccess(instr) & ORDERED) return true;
  const { memory } = instr.info;
  return isGroupMemory(
    memory === "deref" ? (instr.srcs[0].def as DerefInstr).mode : memory,
    instr.block.fn.shader.stage,
  );
}

/** Whether an intrinsic may touch, or order, memory that its derefs do not name. */
export function isFence(instr: IntrinsicInstr): boolean {
  const { memory, canEliminate } = instr.info;
  if (instr.indices.memorySemantics) return true;
  return memory !== "deref" && memory !== "none" && !canEliminate;
}
