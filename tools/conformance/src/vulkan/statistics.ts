import { viewOf } from "../scene/memory.js";
import type { Scene } from "../scene/scene.js";
import { check, concat, stringIn, struct } from "./api.js";
import { type Device, Scope } from "./device.js";
import { createPipeline } from "./pipeline.js";

const PipelineInfo = struct(1000269001, "*pipeline");
const ExecutableInfo = struct(1000269003, "*pipeline index");
const StatisticHead = struct(1000269004, "nameStart");

const CAPTURE_STATISTICS = 0x40;
/** Of `VkPipelineExecutableStatisticKHR`, which has two strings of 256 bytes before its format and value. */
const Statistic = { size: 544, name: 16, value: 536 } as const;

/** Compiles a shader and returns what the driver says of its machine code, by the driver's own names. */
export function compilerStatistics(device: Device, scene: Scene, module: Uint8Array): Map<string, number> {
  const scope = new Scope(device);
  try {
    const pipeline = createPipeline(scope, scene, module, CAPTURE_STATISTICS).handle;
    const count = new Uint32Array(1);
    check("GetPipelineExecutablePropertiesKHR", device.handle, PipelineInfo({ pipeline }), count, 0);
    // Executables come in pipeline order, so the fragment shader is the last.
    const executable = ExecutableInfo({ pipeline, index: count[0] - 1 });
    check("GetPipelineExecutableStatisticsKHR", device.handle, executable, count, 0);
    const head = StatisticHead();
    const blank = concat([head, new Uint8Array(Statistic.size - head.length)]);
    const statistics = concat(Array.from({ length: count[0] }, () => blank));
    check("GetPipelineExecutableStatisticsKHR", device.handle, executable, count, statistics);
    const offsets = Array.from({ length: count[0] }, (_, index) => index * Statistic.size);
    return new Map(
      offsets.map((at) => [
        stringIn(statistics, at + Statistic.name),
        viewOf(statistics).getUint32(at + Statistic.value, true),
      ]),
    );
  } finally {
    scope.close();
  }
}
