import { checkOptionRules, NirError, type Shader } from "@nir/core";
import type { Inputs } from "./inputs/format.js";
import { Scene, specValuesOf } from "./inputs/scene.js";
import { validateInputs } from "./inputs/validate.js";
import { checkShaders, RUN_RULES } from "./machine/arguments.js";
import type { Execution } from "./machine/execution.js";
import type { RunOptions } from "./machine/options.js";
import { Pipeline, withClamps } from "./machine/pipeline.js";
import { decode } from "./memory/kinds.js";
import { type RunResult, resultOf } from "./results.js";
import type { OutputRows } from "./stages/outputs.js";
import { GENERIC, SLOT_BYTES } from "./stages/slots.js";

/** What a fragment shader drew. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  /** RGBA, row by row from the top. A discarded pixel is transparent, and an undefined one magenta. */
  readonly pixels: Uint8ClampedArray<ArrayBuffer>;
  readonly undefinedPixels: number;
}

function execute(shaders: readonly Shader[], inputs: Inputs, options: RunOptions): Execution[] {
  checkShaders(shaders);
  checkOptionRules(options, RUN_RULES);
  validateInputs(inputs);
  const spec = specValuesOf(shaders, inputs);
  return new Pipeline(shaders.map(withClamps), inputs, spec, options).run(new Scene(inputs, shaders, spec, options));
}

/** Runs a valid shader. Throws a `ShaderFault` if it does something that has no meaning, or uses up a budget. */
export function run(shader: Shader, inputs: Inputs = {}, options: RunOptions = {}): RunResult {
  return resultOf(execute([shader], inputs, options)[0]);
}

/** Runs two stages, feeding the outputs of the first to the second. Both results have the buffers as the second left them. */
export function runLinked(
  producer: Shader,
  consumer: Shader,
  inputs: Inputs = {},
  options: RunOptions = {},
): { producer: RunResult; consumer: RunResult } {
  const [first, second] = execute([producer, consumer], inputs, options);
  return { producer: resultOf(first), consumer: resultOf(second) };
}

/** Writes one pixel, and returns whether it is defined. Channels that the output lacks are black and opaque. */
function paint(
  pixels: Uint8ClampedArray,
  at: number,
  colours: OutputRows | undefined,
  row: number,
  start: number,
): boolean {
  let written = false;
  for (let channel = 0; colours && channel < 4; channel++) {
    const kind = colours.kindAt(row, start + 4 * channel);
    const bits = kind && colours.read(row, start + 4 * channel, kind);
    if (kind && bits === undefined) return false;
    written ||= kind !== undefined;
    pixels[at + channel] = kind
      ? Number(decode(kind, bits!)) * (kind.base === "float" ? 255 : 1)
      : channel === 3
        ? 255
        : 0;
  }
  return written;
}

/**
 * Draws a fragment shader's first colour output over one primitive of `inputs.size` pixels, 256 by 256 by default.
 * Unless it is given, the x and y of each interpolated input run from 0 to 1 across the picture.
 */
export function render(shader: Shader, inputs: Inputs = {}, options: RunOptions = {}): Picture {
  checkShaders([shader]);
  if (shader.stage !== "fragment")
    throw new NirError("usage", `only a fragment shader can be rendered, not a ${shader.stage} shader`);
  validateInputs(inputs);
  const [{ launch, outputs, discarded }] = execute([shader], { ...inputs, size: inputs.size ?? [256, 256] }, options);
  const { width, height } = launch;
  const colours = outputs.get(GENERIC);
  let start = colours?.rowSize ?? 0;
  for (const [offset, code] of colours?.memory.stored.entries() ?? []) {
    if (code) start = Math.min(start, (offset % colours!.rowSize) - (offset % SLOT_BYTES));
    if (!start) break;
  }
  const pixels = new Uint8ClampedArray(width * height * 4);
  let undefinedPixels = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    const row = launch.invocationAt(pixel % width, Math.floor(pixel / width));
    if (discarded.has(row) || !launch.isCovered(row) || paint(pixels, pixel * 4, colours, row, start)) continue;
    pixels.set([255, 0, 255, 255], pixel * 4);
    undefinedPixels++;
  }
  return { width, height, pixels, undefinedPixels };
}
