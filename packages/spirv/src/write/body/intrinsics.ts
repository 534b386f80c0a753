import type { BaseType, IntrinsicInstr, IntrinsicOp, Stage } from "@nir/core";
import { Capability, Glsl, Op } from "../../grammar/enums.js";
import { opNeeds } from "../../grammar/needs.js";
import { unsupported } from "../code.js";
import { specConstant } from "../module/spec-constants.js";
import { Value } from "../module/value.js";
import { fork, makeMerge, selectionHeader } from "./branches.js";
import { type Question, theShader, theStage } from "./context.js";
import { writeForm } from "./forms.js";
import type { FunctionWriter } from "./function-writer.js";
import { writeImageIntrinsic } from "./images.js";
import { scopeId, semanticsMask, writeArrayLength, writeAtomic, writeCopy, writeLoad, writeStore } from "./memory.js";
import { pointerTo } from "./places.js";
import { accessedPlace } from "./pointers.js";
import { writeRay } from "./rays.js";
import { writeDerivative, writeSubgroupOperation } from "./subgroups.js";

function statement(f: FunctionWriter, opcode: Op, operands: readonly number[] = []): void {
  f.code.begin(opcode).all(operands);
  f.end();
}

function onlyIn(f: FunctionWriter, stage: Stage): void {
  if (f.ask(theStage) !== stage) throw unsupported(`only a ${stage} shader can do this`);
}

const terminatesInvocation: Question<boolean> = ({ shader }) => !!shader.info.spirv.terminateInvocation;

function discard(f: FunctionWriter, { info }: IntrinsicInstr): void {
  onlyIn(f, "fragment");
  const { features } = f.module;
  if (info.discard === "demote") {
    features.require(Capability.DemoteToHelperInvocation);
    statement(f, Op.DemoteToHelperInvocation);
    return;
  }
  const isNew = features.hasSource ? f.ask(terminatesInvocation) : features.version > 5;
  if (isNew) features.use(opNeeds(Op.TerminateInvocation));
  f.terminate(isNew ? Op.TerminateInvocation : Op.Kill);
}

function discardIf(f: FunctionWriter, instr: IntrinsicInstr): void {
  const header = selectionHeader(f);
  const [taken, after] = fork(f, instr.srcs[0]);
  makeMerge(header, after);
  f.start(taken);
  discard(f, instr);
  if (f.current) f.terminate(Op.Branch, undefined, after);
  f.start(after);
}

function barrier(f: FunctionWriter, { indices }: IntrinsicInstr<"barrier">): void {
  const { executionScope, memoryScope } = indices;
  const orders = memoryScope !== "none" && memoryScope !== "invocation";
  const mask = orders ? semanticsMask(f, indices.memorySemantics, indices) : 0;
  if (executionScope === "none" && !mask) return;
  const memory = [scopeId(f, orders ? memoryScope : "invocation"), f.module.constants.uint(mask).id];
  if (executionScope === "none") statement(f, Op.MemoryBarrier, memory);
  else statement(f, Op.ControlBarrier, [scopeId(f, executionScope), ...memory]);
}

function interpolate(f: FunctionWriter, instr: IntrinsicInstr, opcode: Glsl): void {
  onlyIn(f, "fragment");
  const place = accessedPlace(f, instr.srcs[0].def, 0);
  f.module.features.require(Capability.InterpolationFunction);
  if (place.type.bitSize === 16) f.module.features.extension("SPV_AMD_gpu_shader_half_float");
  const code = f.openGlsl(opcode, place.type).word(pointerTo(f, place).id);
  if (opcode === Glsl.InterpolateAtSample) code.word(f.operands.word(instr.srcs[1], "int").id);
  if (opcode === Glsl.InterpolateAtOffset) code.word(f.operands.word(instr.srcs[1], "float").id);
  f.closeAs(instr, place.type);
}

function emit(f: FunctionWriter, stream: number, plain: Op, streamed: Op): void {
  onlyIn(f, "geometry");
  const { features, constants } = f.module;
  if (!stream && !features.has(Capability.GeometryStreams)) statement(f, plain);
  else {
    features.require(Capability.GeometryStreams);
    statement(f, streamed, [constants.uint(stream).id]);
  }
}

function launchMesh(f: FunctionWriter, { srcs }: IntrinsicInstr): void {
  onlyIn(f, "task");
  const words = [0, 1, 2].map((i) => f.operands.vector(srcs[0], "uint", false, i, 1).id);
  const payloads = f.ask(theShader).variables.filter(({ mode }) => mode === "task_payload");
  if (srcs.length > 1) words.push(pointerTo(f, accessedPlace(f, srcs[1].def, 0)).id);
  else if (payloads.length === 1) words.push(f.use(payloads[0]).id);
  f.terminate(Op.EmitMeshTasksEXT, words);
}

const DEBUG_PRINTF = 1;

/** An argument takes the type that its conversion in the format reads. */
function debugPrintf(f: FunctionWriter, { indices, srcs }: IntrinsicInstr<"debug_printf">): void {
  const { module, code } = f;
  if (!module.keeps.nonSemantic) return;
  const letters = (indices.text.match(/%%|%[^a-zA-Z%]*(?:v\d)?l?[a-zA-Z]/g) ?? []).filter((word) => word !== "%%");
  if (module.features.version < 6) module.features.extension("SPV_KHR_non_semantic_info");
  const type = f.types.void();
  f.open(Op.ExtInst, type).word(module.import("NonSemantic.DebugPrintf")).word(DEBUG_PRINTF);
  code.word(code.declare(Op.String).string(indices.text).share(module.strings, 0));
  srcs.forEach((src, i) => {
    const letter = letters[i]?.at(-1) ?? "u";
    const base: BaseType = "aAeEfFgG".includes(letter) ? "float" : "di".includes(letter) ? "int" : "uint";
    const address = f.operands.unconverted(src);
    code.word((address?.type.kind === "pointer" ? address : f.operands.natural(src, base)).id);
  });
  f.close(type);
}

/** An instruction whose operands are known, and whose result is the intrinsic's. */
function query(f: FunctionWriter, instr: IntrinsicInstr, opcode: Op, operand?: number): void {
  const type = f.resultType(instr, "uint");
  f.module.features.use(opNeeds(opcode));
  const code = f.open(opcode, type);
  if (operand) code.word(operand);
  f.closeAs(instr, type);
}

type Writer<Name extends IntrinsicOp> = (f: FunctionWriter, instr: IntrinsicInstr<Name>) => void;

function variableAtomic(f: FunctionWriter, instr: IntrinsicInstr): void {
  writeAtomic(f, instr, pointerTo(f, accessedPlace(f, instr.srcs[0].def, instr.indices.access ?? 0)));
}

const WRITERS: { readonly [Name in IntrinsicOp]?: Writer<Name> } = {
  copy_deref: writeCopy,
  deref_atomic: variableAtomic,
  deref_atomic_swap: variableAtomic,
  deref_buffer_array_length: writeArrayLength,
  load_param(f, instr) {
    const param = f.params[instr.indices.paramIdx];
    if (param instanceof Value) f.operands.bind(instr, param);
  },
  load_spec_constant: (f, instr) => f.operands.bind(instr, specConstant(f.module, instr.indices.specConstant)),
  vulkan_resource_index: (f, instr) => f.pin(instr),
  load_vulkan_descriptor: (f, instr) => f.absorb(instr),
  barrier,
  interp_deref_at_centroid: (f, instr) => interpolate(f, instr, Glsl.InterpolateAtCentroid),
  interp_deref_at_sample: (f, instr) => interpolate(f, instr, Glsl.InterpolateAtSample),
  interp_deref_at_offset: (f, instr) => interpolate(f, instr, Glsl.InterpolateAtOffset),
  emit_vertex: (f, { indices }) => emit(f, indices.streamId, Op.EmitVertex, Op.EmitStreamVertex),
  end_primitive: (f, { indices }) => emit(f, indices.streamId, Op.EndPrimitive, Op.EndStreamPrimitive),
  set_vertex_and_primitive_count(f, { srcs }) {
    onlyIn(f, "mesh");
    statement(
      f,
      Op.SetMeshOutputsEXT,
      srcs.slice(0, 2).map((src) => f.operands.vector(src, "uint").id),
    );
  },
  launch_mesh_workgroups: launchMesh,
  launch_mesh_workgroups_with_payload_deref: launchMesh,
  begin_invocation_interlock: (f) => statement(f, Op.BeginInvocationInterlockEXT),
  end_invocation_interlock: (f) => statement(f, Op.EndInvocationInterlockEXT),
  is_helper_invocation: (f, instr) => query(f, instr, Op.IsHelperInvocationEXT),
  shader_clock: (f, instr) =>
    query(f, instr, Op.ReadClockKHR, scopeId(f, instr.indices.memoryScope === "device" ? "device" : "subgroup")),
  is_sparse_texels_resident: (f, instr) =>
    query(f, instr, Op.ImageSparseTexelsResident, f.operands.integer(instr.srcs[0]).id),
  debug_printf: debugPrintf,
};

function writeOther(f: FunctionWriter, instr: IntrinsicInstr): void {
  const { info, srcs, op } = instr;
  const { form } = instr.indices;
  if (info.opaque && !form) throw unsupported("there is no such instruction");
  if (op === "decl_reg") throw unsupported("SPIR-V has no registers; run lower-reg-intrinsics-to-ssa first");
  if (!info.canReorder) f.stores.flush();
  if (Object.hasOwn(WRITERS, op)) (WRITERS[op] as Writer<IntrinsicOp>)(f, instr);
  else if (form) writeForm(f, instr, form);
  else if (info.derivative) writeDerivative(f, instr);
  else if (info.discard) (srcs.length ? discardIf : discard)(f, instr);
  else if (instr.indices.imageDim && info.srcs[0].deref) writeImageIntrinsic(f, instr);
  else if (!writeSubgroupOperation(f, instr) && !writeRay(f, instr)) {
    const isLowered =
      (info.memory && info.memory !== "none" && info.memory !== "deref") ||
      instr.indices.interpMode ||
      instr.indices.imageDim;
    throw unsupported(
      isLowered ? "write SPIR-V before memory, inputs and outputs are lowered" : "there is no such instruction",
    );
  }
}

export function writeIntrinsic(f: FunctionWriter, instr: IntrinsicInstr): void {
  if (instr.op === "load_deref") writeLoad(f, instr);
  else if (instr.op === "store_deref") writeStore(f, instr);
  else writeOther(f, instr);
}
