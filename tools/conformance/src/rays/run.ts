// Casts a grid of rays into the world, with a ray-tracing pipeline or from a compute shader.
import { call, callExtension, check, concat, type Handle, obtain, pointers, struct } from "../vulkan/api.js";
import type { Scope } from "../vulkan/device.js";
import {
  ComputePipelineHead,
  ComputePipelineTail,
  PipelineLayoutInfo,
  SetLayoutBinding,
  SetLayoutInfo,
  ShaderModuleInfo,
  ShaderStageInfo,
} from "../vulkan/pipeline.js";
import { DescriptorBufferInfo, DescriptorPoolInfo, DescriptorSetInfo, WriteDescriptorSet } from "../vulkan/run.js";
import { FLOATS_PER_RAY, GRID, type RayStage } from "./shaders.js";
import { createBuffer, submit } from "./world.js";

const GroupInfo = struct(1000150016, "type general closestHit anyHit intersection *replay");
const PipelineInfo = struct(
  1000150015,
  "flags stageCount *stages groupCount *groups depth *library *interface *dynamic *layout *base baseIndex",
);
const WriteStructure = struct(1000150007, "count *structures");
const Region = struct(undefined, "*address *stride *size");

const STAGE_BITS: Readonly<Record<RayStage, number>> = {
  comp: 0x20,
  rgen: 0x100,
  rahit: 0x200,
  rchit: 0x400,
  rmiss: 0x800,
  rint: 0x1000,
  rcall: 0x2000,
};
const [STRUCTURE, STORAGE_BUFFER] = [1000150000, 7];
const [COMPUTE, RAY_TRACING] = [1, 1000165000];
const UNUSED = 0xffffffff;
const HANDLE_BYTES = 32;
/** A handle, and after it the data of a shader record. */
const RECORD_BYTES = 64;

/** The modules of one pipeline. */
export type Modules = ReadonlyMap<RayStage, Uint8Array>;

function stageInfos(scope: Scope, modules: Modules): Uint8Array[] {
  return [...modules].map(([stage, code]) => {
    const module = scope.create("ShaderModule", ShaderModuleInfo({ size: code.length, code: concat([code]) }));
    return ShaderStageInfo({ stage: STAGE_BITS[stage], module, name: "main" });
  });
}

function computePipeline(scope: Scope, modules: Modules, layout: Handle): (commands: Handle) => void {
  const info = concat([ComputePipelineHead(), ...stageInfos(scope, modules), ComputePipelineTail({ layout })]);
  const pipeline = scope.own("DestroyPipeline", obtain("CreateComputePipelines", scope.device.handle, 0, 1, info, 0));
  return (commands) => {
    call("CmdBindPipeline", commands, COMPUTE, pipeline);
    call("CmdDispatch", commands, GRID / 4, GRID / 4, 1);
  };
}

function rayPipeline(scope: Scope, modules: Modules, layout: Handle): (commands: Handle) => void {
  const device = scope.device.handle;
  const at = (stage: RayStage): number => [...modules.keys()].indexOf(stage);
  const none = { general: UNUSED, closestHit: UNUSED, anyHit: UNUSED, intersection: UNUSED };
  const hit = { ...none, closestHit: at("rchit"), anyHit: at("rahit") };
  const general = (stage: RayStage): Uint8Array => GroupInfo({ ...none, general: at(stage) });
  const groups = [
    general("rgen"),
    general("rmiss"),
    GroupInfo({ ...hit, type: 1 }),
    GroupInfo({ ...hit, type: 2, intersection: at("rint") }),
    general("rcall"),
  ];
  const stages = concat(stageInfos(scope, modules));
  const info = PipelineInfo({
    stageCount: modules.size,
    stages,
    groupCount: groups.length,
    groups: concat(groups),
    depth: 3,
    layout,
  });
  const pipeline = scope.own("DestroyPipeline", obtain("CreateRayTracingPipelinesKHR", device, 0, 0, 1, info, 0));
  const records = new Uint8Array(RECORD_BYTES * groups.length);
  for (let i = 0; i < groups.length; i++) {
    const handle = new Uint8Array(new ArrayBuffer(HANDLE_BYTES));
    check("GetRayTracingShaderGroupHandlesKHR", device, pipeline, i, 1, HANDLE_BYTES, handle);
    records.set(handle, RECORD_BYTES * i);
    new Float32Array(records.buffer, RECORD_BYTES * i + HANDLE_BYTES).set([i + 1, 0.5, 0.25 * i, 2]);
  }
  const { address } = createBuffer(scope, records);
  const region = (first: number, count: number): Uint8Array =>
    Region({ address: address + BigInt(RECORD_BYTES * first), stride: RECORD_BYTES, size: RECORD_BYTES * count });
  const regions = [region(0, 1), region(1, 1), region(2, 2), region(4, 1)];
  return (commands) => {
    call("CmdBindPipeline", commands, RAY_TRACING, pipeline);
    callExtension(device, "CmdTraceRaysKHR", commands, ...regions, GRID, GRID, 1);
  };
}

/** What the shaders leave in their buffer. */
export function castRays(scope: Scope, world: Handle, modules: Modules): Float32Array {
  const device = scope.device.handle;
  const stages = [...modules.keys()].reduce((bits, stage) => bits | STAGE_BITS[stage], 0);
  const bindings = concat(
    [STRUCTURE, STORAGE_BUFFER].map((type, binding) => SetLayoutBinding({ binding, type, count: 1, stages })),
  );
  const sets = pointers([scope.create("DescriptorSetLayout", SetLayoutInfo({ count: 2, bindings }))]);
  const layout = scope.create("PipelineLayout", PipelineLayoutInfo({ setCount: 1, sets }));
  const sizes = Uint32Array.of(STRUCTURE, 1, STORAGE_BUFFER, 1);
  const pool = scope.create("DescriptorPool", DescriptorPoolInfo({ maxSets: 1, sizeCount: 2, sizes }));
  const set = obtain("AllocateDescriptorSets", device, DescriptorSetInfo({ pool, count: 1, layouts: sets }));
  const { handle: buffer, bytes } = createBuffer(scope, new Float32Array(GRID * GRID * FLOATS_PER_RAY));
  const writes = [
    WriteDescriptorSet({
      pNext: WriteStructure({ count: 1, structures: pointers([world]) }),
      set,
      count: 1,
      type: STRUCTURE,
    }),
    WriteDescriptorSet({
      set,
      binding: 1,
      count: 1,
      type: STORAGE_BUFFER,
      buffers: DescriptorBufferInfo({ buffer, range: bytes.length }),
    }),
  ];
  call("UpdateDescriptorSets", device, writes.length, concat(writes), 0, 0);
  const isCompute = modules.has("comp");
  const launch = (isCompute ? computePipeline : rayPipeline)(scope, modules, layout);
  const bound = pointers([set]);
  submit(scope, (commands) => {
    call("CmdBindDescriptorSets", commands, isCompute ? COMPUTE : RAY_TRACING, layout, 0, 1, bound, 0, 0);
    launch(commands);
  });
  return new Float32Array(bytes.slice().buffer);
}
