// A small world on the device: two triangles and a box, each instanced twice.
import koffi from "koffi";
import {
  type Argument,
  call,
  callExtension,
  check,
  concat,
  type Handle,
  obtain,
  pointers,
  struct,
} from "../vulkan/api.js";
import type { Scope } from "../vulkan/device.js";
import { AllocateFlagsInfo, AllocateInfo, BufferAddressInfo, BufferInfo, MemoryBarrier } from "../vulkan/resources.js";
import { CommandBufferBeginInfo, CommandBufferInfo, CommandPoolInfo, SubmitInfo } from "../vulkan/run.js";

const GeometryHead = struct(1000150006, "type");
const Triangles = struct(1000150005, "format *vertices *stride maxVertex indexType *indices *transform");
const Boxes = struct(1000150003, "*data *stride");
const Instances = struct(1000150004, "arrayOfPointers *data");
const BuildInfo = struct(1000150000, "type flags mode *source *target count *geometries *pointers *scratch");
const BuildSizes = struct(1000150020, "*size *updateScratch *buildScratch");
const StructureInfo = struct(1000150017, "flags *buffer *offset *size type *address");
const StructureAddressInfo = struct(1000150002, "*structure");

/** Storage, device addresses, shader binding tables, and the inputs and storage of acceleration structures. */
const USAGE = 0x1a0420;
const GEOMETRY_BYTES = 64;
const [TOP, BOTTOM] = [0, 1];
const RGB32_FLOAT = 106;
const NO_INDICES = 1000165000;
const BUILT_ON_DEVICE = 1;
/** With this, a hit is offered to the any-hit shader only once. */
const NO_DUPLICATES = 2;

export interface DeviceBuffer {
  readonly handle: Handle;
  readonly address: bigint;
  readonly bytes: Uint8Array;
}

export function createBuffer(scope: Scope, contents: ArrayBufferView): DeviceBuffer {
  const device = scope.device.handle;
  const size = Math.ceil(contents.byteLength / 256) * 256;
  const memory = scope.own(
    "FreeMemory",
    obtain("AllocateMemory", device, AllocateInfo({ pNext: AllocateFlagsInfo({ flags: 2 }), size }), 0),
  );
  const handle = scope.create("Buffer", BufferInfo({ size, usage: USAGE }));
  check("BindBufferMemory", device, handle, memory, 0);
  const bytes = new Uint8Array(koffi.view(obtain("MapMemory", device, memory, 0, size, 0), contents.byteLength));
  bytes.set(new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength));
  return { handle, bytes, address: call("GetBufferDeviceAddress", device, BufferAddressInfo({ buffer: handle })) };
}

/** Runs the commands that `record` gives, and waits for them. */
export function submit(scope: Scope, record: (commands: Handle) => void): void {
  const { handle: device, queue } = scope.device;
  const pool = scope.create("CommandPool", CommandPoolInfo());
  const commands = obtain("AllocateCommandBuffers", device, CommandBufferInfo({ pool, count: 1 }));
  check("BeginCommandBuffer", commands, CommandBufferBeginInfo());
  record(commands);
  call(
    "CmdPipelineBarrier",
    commands,
    0x10000,
    0x14000,
    0,
    1,
    MemoryBarrier({ before: 0x18000, after: 0x1a000 }),
    0,
    0,
    0,
    0,
  );
  check("EndCommandBuffer", commands);
  check("QueueSubmit", queue, 1, SubmitInfo({ count: 1, commands: pointers([commands]) }), 0);
  check("QueueWaitIdle", queue);
}

function build(scope: Scope, level: number, type: number, data: Uint8Array, count: number): Handle {
  const device = scope.device.handle;
  const extension = (name: string, ...args: Argument[]): bigint => callExtension(device, name, ...args);
  const flags = new Uint8Array(Uint32Array.of(level === TOP ? 0 : NO_DUPLICATES, 0).buffer);
  const geometries = concat([GeometryHead({ type }), data, new Uint8Array(GEOMETRY_BYTES - data.length), flags]);
  const sizes = BuildSizes();
  extension(
    "GetAccelerationStructureBuildSizesKHR",
    device,
    BUILT_ON_DEVICE,
    BuildInfo({ type: level, count: 1, geometries }),
    Uint32Array.of(count),
    sizes,
  );
  const [, , size, , scratchSize] = new BigUint64Array(sizes.buffer);
  const [storage, scratch] = [size, scratchSize + 1n].map((bytes) =>
    createBuffer(scope, new Uint8Array(Number(bytes))),
  );
  const target = obtain(
    "CreateAccelerationStructureKHR",
    device,
    StructureInfo({ buffer: storage.handle, size, type: level }),
    0,
  );
  const info = BuildInfo({ type: level, count: 1, geometries, target, scratch: scratch.address });
  const ranges = pointers([new Uint32Array(new ArrayBuffer(16)).fill(count, 0, 1)]);
  submit(scope, (commands) => extension("CmdBuildAccelerationStructuresKHR", commands, 1, info, ranges));
  return target;
}

/** The top-level acceleration structure. Triangles use hit group 0, and boxes hit group 1. */
export function buildWorld(scope: Scope): Handle {
  const device = scope.device.handle;
  const vertices = createBuffer(
    scope,
    Float32Array.of(-1, -1, 1, 0.9, -1, 1.5, -1, 0.8, 2, -0.5, -0.7, 3, 1, 0.1, 3, 0.2, 1, 2.5),
  );
  const triangles = Triangles({
    format: RGB32_FLOAT,
    vertices: vertices.address,
    stride: 12,
    maxVertex: 5,
    indexType: NO_INDICES,
  });
  const box = createBuffer(scope, Float32Array.of(-0.5, -0.5, 0.5, 0.5, 0.5, 1.5));
  const shapes = [
    build(scope, BOTTOM, 0, triangles, 2),
    build(scope, BOTTOM, 1, Boxes({ data: box.address, stride: 24 }), 1),
  ];
  const placements = [
    [0, -0.5, -0.5, 0],
    [0, 0.3, -0.2, 2.2],
    [1, 0.9, 0.9, 0],
    [1, -0.9, 0.6, 3],
  ];
  const instances = new ArrayBuffer(64 * placements.length);
  for (const [i, [shape, x, y, z]] of placements.entries()) {
    new Float32Array(instances, 64 * i).set([1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z]);
    new Uint32Array(instances, 64 * i + 48).set([(10 + i) | (0xff << 24), shape]);
    const info = StructureAddressInfo({ structure: shapes[shape] });
    new BigUint64Array(instances, 64 * i + 56)[0] = callExtension(
      device,
      "GetAccelerationStructureDeviceAddressKHR",
      device,
      info,
    );
  }
  return build(
    scope,
    TOP,
    2,
    Instances({ data: createBuffer(scope, new Uint8Array(instances)).address }),
    placements.length,
  );
}
