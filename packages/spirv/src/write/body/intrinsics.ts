import type { BaseType, IntrinsicInstr } from "@nir/core";
import { Capability, Glsl, Op } from "../../grammar/enums.js";
import { opNeeds } from "../../grammar/needs.js";
import { SourceProperty } from "../../mapping/modes.js";
import { unsupported } from "../code.js";
import { Value } from "../module/module.js";
import { specConstant } from "../module/spec-constants.js";
import { fork, makeMerge, selectionHeader } from "./control-flow.js";
import type { FunctionWriter } from "./function-writer.js";
import { writeImageIntrinsic } from "./images.js";
import { scopeId, semanticsMask, writeArrayLength, writeAtomic, writeCopy, writeLoad, writeStore } from "./memory.js";
import { accessedPlace, pointerTo } from "./pointers.js";
import { writeDerivative, writeSubgroupOperation } from "./subgroups.js";

function statement(f: FunctionWriter, opcode: Op, operands: readonly number[] = []): void {
  f.code.begin(opcode).all(operands);
  f.end();
}

function discard(f: FunctionWriter, { info }: IntrinsicInstr): void {
  const { features } = f.module;
  if (info.discard === "demote") {
    features.require(Capability.DemoteToHelperInvocation);
    statement(f, Op.DemoteToHelperInvocation);
    return;
  }
  const { properties } = f.context.shader.info;
  const isNew = features.hasSource
    ? properties.get(SourceProperty.terminateInvocation) === "true"
    : features.version > 5;
  if (isNew) features.use(opNeeds, Op.TerminateInvocation);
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
  const place = accessedPlace(f, instr.srcs[0].def, 0);
  f.module.features.require(Capability.InterpolationFunction);
  const code = f.openGlsl(opcode, place.type).word(pointerTo(f, place).id);
  if (opcode === Glsl.InterpolateAtSample) code.word(f.operands.integer(instr.srcs[1]).id);
  if (opcode === Glsl.InterpolateAtOffset) code.word(f.operands.vector(instr.srcs[1], "float").id);
  f.closeAs(instr, place.type);
}

function emit(f: FunctionWriter, stream: number, plain: Op, streamed: Op): void {
  const { features, constants } = f.module;
  if (!stream && !features.has(Capability.GeometryStreams)) statement(f, plain);
  else {
    features.require(Capability.GeometryStreams);
    statement(f, streamed, [constants.uint(stream).id]);
  }
}

function launchMesh(f: FunctionWriter, { srcs }: IntrinsicInstr): void {
  const { globals, shader } = f.context;
  const words = [0, 1, 2].map((i) => f.operands.vector(srcs[0], "uint", false, i, 1).id);
  const payloads = shader.variables.filter(({ mode }) => mode === "task_payload");
  if (srcs.length > 1) words.push(pointerTo(f, accessedPlace(f, srcs[1].def, 0)).id);
  else if (payloads.length === 1) words.push(globals.use(payloads[0]).id);
  f.terminate(Op.EmitMeshTasksEXT, words);
}

const DEBUG_PRINTF = 1;

/** An argument takes the type that its conversion in the format reads. */
function debugPrintf(f: FunctionWriter, { indices, srcs }: IntrinsicInstr<"debug_printf">): void {
  const { module, code } = f;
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
  f.module.features.use(opNeeds, opcode);
  const code = f.open(opcode, type);
  if (operand) code.word(operand);
  f.closeAs(instr, type);
}

function writeRareIntrinsic(f: FunctionWriter, instr: IntrinsicInstr): void {
  const { info, srcs, op } = instr;
  if (info.derivative) writeDerivative(f, instr);
  else if (info.discard) (srcs.length ? discardIf : discard)(f, instr);
  else if (op.startsWith("image_deref_") && !info.opaque) writeImageIntrinsic(f, instr);
  else if (!writeSubgroupOperation(f, instr)) {
    const isLowered = info.memory && info.memory !== "none" && info.memory !== "deref";
    throw unsupported(
      isLowered ? "memory, inputs and outputs must be reached through variables" : "there is no such instruction",
    );
  }
}

export function writeIntrinsic(f: FunctionWriter, instr: IntrinsicInstr): void {
  const { operands } = f;
  switch (instr.op) {
    case "load_deref":
      return writeLoad(f, instr);
    case "store_deref":
      return writeStore(f, instr);
    case "copy_deref":
      return writeCopy(f, instr);
    case "load_param": {
      const param = f.params[instr.indices.paramIdx];
      return param instanceof Value ? operands.bind(instr, param) : undefined;
    }
    case "load_spec_constant":
      return operands.bind(instr, specConstant(f.module, instr.indices.specConstant));
    case "deref_atomic":
    case "deref_atomic_swap":
      return writeAtomic(f, instr, pointerTo(f, accessedPlace(f, instr.srcs[0].def, instr.indices.access)));
    case "deref_buffer_array_length":
      return writeArrayLength(f, instr);
    case "barrier":
      return barrier(f, instr);
    case "interp_deref_at_centroid":
      return interpolate(f, instr, Glsl.InterpolateAtCentroid);
    case "interp_deref_at_sample":
      return interpolate(f, instr, Glsl.InterpolateAtSample);
    case "interp_deref_at_offset":
      return interpolate(f, instr, Glsl.InterpolateAtOffset);
    case "emit_vertex":
      return emit(f, instr.indices.streamId, Op.EmitVertex, Op.EmitStreamVertex);
    case "end_primitive":
      return emit(f, instr.indices.streamId, Op.EndPrimitive, Op.EndStreamPrimitive);
    case "set_vertex_and_primitive_count":
      if (f.context.shader.stage !== "mesh") throw unsupported("only a mesh shader sets its counts");
      return statement(
        f,
        Op.SetMeshOutputsEXT,
        instr.srcs.slice(0, 2).map((src) => operands.vector(src, "uint").id),
      );
    case "launch_mesh_workgroups":
    case "launch_mesh_workgroups_with_payload_deref":
      return launchMesh(f, instr);
    case "begin_invocation_interlock":
      return statement(f, Op.BeginInvocationInterlockEXT);
    case "end_invocation_interlock":
      return statement(f, Op.EndInvocationInterlockEXT);
    case "is_helper_invocation":
      return query(f, instr, Op.IsHelperInvocationEXT);
    case "shader_clock":
      return query(
        f,
        instr,
        Op.ReadClockKHR,
        scopeId(f, instr.indices.memoryScope === "device" ? "device" : "subgroup"),
      );
    case "is_sparse_texels_resident":
      return query(f, instr, Op.ImageSparseTexelsResident, operands.integer(instr.srcs[0]).id);
    case "debug_printf":
      return debugPrintf(f, instr);
    default:
      return writeRareIntrinsic(f, instr);
  }
}
