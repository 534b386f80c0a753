import { type Cell, printTable } from "@nir-tools/conformance";
import type { Timing } from "../measure/clock.js";
import type { Subject } from "../measure/subjects.js";
import type { Session, ShaderSet } from "../session.js";
import type { ShapeName } from "../shapes/shapes.js";
import { megabytes, milliseconds, ratio, verdict } from "./format.js";

export const SIZES = [20_000, 200_000];
const GROWTH_TARGET = 13;
const SPEED_TARGET = 3;
const BLOCK_TARGET = 3;
const BYTES_TARGET = 400;
const OUR_CAP_SECONDS = 90;
const THEIR_CAP_SECONDS = 20;
const BATCH_MARKS = [2000, 5000, 10_000, 20_000];
/** Over the second half of the batch: V8's own code and feedback take the first to settle. */
const FLAT_WITHIN = 1.05;

const pathsOf = (session: Session, shape: ShapeName): string[] => SIZES.map((size) => session.shape(shape, size));

export function reportHuge(session: Session, shapes: readonly ShapeName[]): void {
  // Every shape is held against `block`.
  const results = [...new Set<ShapeName>(["block", ...shapes])].map((shape) => {
    const paths = pathsOf(session, shape);
    const { first, warm } = session.measure("timeSubject", "-O", paths);
    return { shape, first, small: warm[0], large: warm[1], theirs: session.measure("timeSpirvOpt", paths[0]) };
  });
  const [smallSize, largeSize] = SIZES.map((size) => size.toLocaleString("en-US"));
  printTable(
    `Huge shapes of ${smallSize} instructions, with -O`,
    ["Shape", "spirv-opt", "Ours, first run", "Ours, warm", "Speed, warm", "By CPU time", "Target"],
    results.map(({ shape, first, small, theirs }) => {
      const speed = theirs.wall / small.wall;
      const times = [theirs.wall, first.wall, small.wall].map(milliseconds);
      const met = verdict(`at least ${SPEED_TARGET} ×`, speed >= SPEED_TARGET);
      return [shape, ...times, ratio(speed), ratio(theirs.cpu / small.cpu), met];
    }),
  );
  const block = results[0].large;
  printTable(
    `Huge shapes of ${largeSize} instructions, with -O`,
    ["Shape", "Ours", "For each instruction", "Against block", "By CPU time", "Target"],
    results.map(({ shape, large }) => {
      const factor = large.wall / block.wall;
      const each = `${((large.wall * 1000) / SIZES[1]).toFixed(1)} µs`;
      const met = verdict(`at most ${BLOCK_TARGET} ×`, factor <= BLOCK_TARGET);
      return [shape, milliseconds(large.wall), each, ratio(factor), ratio(large.cpu / block.cpu), met];
    }),
  );
}

function growth(timings: readonly Timing[] | undefined): Cell[] {
  const target = `at most ${GROWTH_TARGET} ×`;
  if (!timings) return ["", `over ${OUR_CAP_SECONDS} s or 4 GiB`, "", "", verdict(target, false)];
  const [small, large] = timings;
  const factor = large.wall / small.wall;
  const times = [small.wall, large.wall].map(milliseconds);
  return [...times, ratio(factor), ratio(large.cpu / small.cpu), verdict(target, factor <= GROWTH_TARGET)];
}

export function reportScaling(session: Session, shapes: readonly ShapeName[], subjects: readonly Subject[]): void {
  const header = [
    "Shape",
    ...SIZES.map((size) => `${size.toLocaleString("en-US")} instructions`),
    "Growth",
    "By CPU time",
    "Target",
  ];
  for (const subject of subjects) {
    const rows = shapes.map((shape) => [
      shape,
      ...growth(session.capped(OUR_CAP_SECONDS, "timeSubject", subject, pathsOf(session, shape))?.warm),
    ]);
    printTable(`Ten times the shader: ${subject}`, header, rows);
  }
}

export function reportSpirvOptScaling(session: Session, shapes: readonly ShapeName[]): void {
  const rows = shapes.map((shape) => {
    let within = true;
    const times = pathsOf(session, shape).map((path) => {
      try {
        const timing = within ? session.capped(THEIR_CAP_SECONDS, "timeSpirvOpt", path) : undefined;
        within = timing !== undefined;
        return timing ? milliseconds(timing.wall) : `over ${THEIR_CAP_SECONDS} s or 4 GiB`;
      } catch (error) {
        // spirv-opt can run out of ids, and its library then crashes.
        const crash = /SIGSEGV|spirv-opt failed/.exec((error as Error).message);
        if (!crash) throw error;
        return `fails: ${crash[0]}`;
      }
    });
    return [shape, ...times];
  });
  printTable(
    "The same shaders through spirv-opt -O",
    ["Shape", ...SIZES.map((size) => size.toLocaleString("en-US"))],
    rows,
  );
}

export function reportMemory(session: Session, shapes: readonly ShapeName[]): void {
  const rows = shapes.map((shape) => {
    const bytes = session.capped(OUR_CAP_SECONDS, "bytesPerInstruction", session.shape(shape, SIZES[1])) ?? [NaN, NaN];
    return [shape, ...bytes.map(Math.round), verdict(`at most ${BYTES_TARGET}`, Math.max(...bytes) <= BYTES_TARGET)];
  });
  printTable("Bytes of live heap for each IR instruction", ["Shape", "As read", "After -O", "Target"], rows);
}

export function reportBatchMemory(session: Session, [set]: readonly ShaderSet[]): void {
  const heaps = session.measure("heapOverBatch", set.folder, BATCH_MARKS);
  printTable(
    "Live heap over a long batch",
    ["Set", ...BATCH_MARKS.map((mark) => `After ${mark.toLocaleString("en-US")}`), "Target"],
    [[set.name, ...heaps.map(megabytes), verdict("second half within 5%", heaps[3] <= heaps[2] * FLAT_WITHIN)]],
  );
}
