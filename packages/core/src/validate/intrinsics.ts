import { findAluInfo } from "../alu/index.js";
import { findAtomicInfo, findSizedType } from "../intrinsics/indices.js";
import type { Def, DerefInstr, IntrinsicInstr, Shape } from "../ir/instr.js";
import { DIM_NAMES } from "../ir/spelling.js";
import { isReadOnlyMode } from "../ir/variable.js";
import { sameStructure, valueShape } from "../types/query.js";
import type { Context } from "./context.js";

function checkPointee(c: Context, what: string, value: Shape, { type }: DerefInstr): void {
  const shape = valueShape(type);
  if (shape) c.shape(what, value, shape.numComponents, shape.bitSize);
  else c.fault(`a whole ${type.kind} cannot be loaded or stored`);
}

function checkIndices(c: Context, instr: IntrinsicInstr): void {
  const { info, indices, srcs } = instr;
  const { writeMask, atomicOp, reductionOp, clusterSize, imageDim, specConstant, descSet = 0, binding = 0 } = indices;
  const sized = indices.destType ?? indices.srcType;
  for (const name of info.indices) if (indices[name] === undefined) c.fault(`the index ${name} is missing`);
  c.slot(indices.io?.location);
  if (writeMask && info.storedSrc >= 0 && writeMask >>> srcs[info.storedSrc].def.numComponents) {
    c.fault("the write mask names a component that the value lacks");
  }
  if (sized !== undefined && !findSizedType(sized)) c.fault("the source or destination type is unknown");
  if (imageDim !== undefined && !Object.hasOwn(DIM_NAMES, imageDim)) c.fault("the image dimension is unknown");
  const atomic = atomicOp && findAtomicInfo(atomicOp);
  // A back end's own intrinsic need not say which of its sources is which.
  if (atomicOp !== undefined && (!atomic || (info.storedSrc >= 0 && !atomic.compares !== info.compareSrc < 0))) {
    c.fault("the atomic operation is not one that this intrinsic can do");
  }
  if (reductionOp !== undefined) {
    const op = findAluInfo(reductionOp);
    if (!op?.associative || !op.bitSizes.includes(instr.bitSize)) c.fault("the operation cannot reduce these values");
  }
  if (clusterSize && clusterSize & (clusterSize - 1)) c.fault("the cluster size must be a power of two");
  if (descSet < 0 || binding < 0) c.fault("a set or binding cannot be negative");
  if (specConstant && c.spec(specConstant)) {
    c.shape("the result", instr, specConstant.type.components, specConstant.type.bitSize);
  }
  if (instr.op === "load_param") {
    const { fn } = instr.block;
    const { paramIdx } = instr.indices;
    const parameter = fn.params[paramIdx];
    if (parameter) c.shape("the result", instr, parameter.numComponents, parameter.bitSize);
    else c.fault(`the function has no parameter ${paramIdx}`);
    const loads = c.parameterLoads.get(fn) ?? fn.params.map((): Def[] => []);
    c.parameterLoads.set(fn, loads);
    loads[paramIdx]?.push(instr);
  }
}

/** Checks an intrinsic against the deref that is its first source. */
function checkTarget(c: Context, instr: IntrinsicInstr, target: DerefInstr): void {
  const { op, info, srcs } = instr;
  const { type, mode } = target;
  if (info.memory === "deref" && !info.canEliminate && isReadOnlyMode(mode))
    c.fault(`${mode} memory cannot be written`);
  if (info.memory === "deref" && info.storedSrc > 0) {
    for (let i = 1; i <= info.storedSrc; i++) checkPointee(c, `source ${i}`, srcs[i].def, target);
  }
  if (info.memory === "shader_in" && mode !== "shader_in") c.fault("only an input can be interpolated");
  if (instr.indices.imageDim && type.kind !== "image") c.fault("source 0 must point to an image");
  if (op === "deref_buffer_array_length" && type.kind !== "array") c.fault("source 0 must point to an array");
  if (op === "copy_deref" && !sameStructure(type, (srcs[1].def as DerefInstr).type)) {
    c.fault("the two sides of a copy have different types");
  }
}

export function checkIntrinsic(c: Context, instr: IntrinsicInstr): void {
  const { info, srcs } = instr;
  const { result } = info;
  const before = c.faults.length;
  if (info.variadic ? srcs.length < info.srcs.length : srcs.length !== info.srcs.length) {
    c.fault(`${info.name} takes ${info.srcs.length} sources, not ${srcs.length}`);
    return;
  }
  for (let i = 0; i < info.srcs.length; i++) {
    const { components, bitSize, numeric, deref } = info.srcs[i];
    if (numeric && srcs[i].def.bitSize === 1) c.fault(`source ${i} cannot be a boolean`);
    if (deref && srcs[i].def.kind !== "deref") c.fault(`source ${i} must be a deref`);
    c.shape(i, srcs[i].def, components, bitSize);
  }
  if (c.faults.length > before) return;
  if (result) c.shape("the result", instr, result.components, result.bitSize);
  if (instr.op === "ballot" && instr.bitSize === 1) c.fault("a ballot cannot be a boolean");
  if (result?.like !== undefined) {
    const like = srcs[result.like].def;
    if (info.srcs[result.like].deref) checkPointee(c, "the result", instr, like as DerefInstr);
    else c.shape("the result", instr, result.components ?? like.numComponents, result.bitSize ?? like.bitSize);
  }
  if (info.srcs[0]?.deref) checkTarget(c, instr, srcs[0].def as DerefInstr);
  checkIndices(c, instr);
  const fault = info.fault?.(instr);
  if (fault) c.fault(fault);
}
