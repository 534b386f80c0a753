import { NirError, type Shader } from "@nir/core";
import { formatJson, type Inputs, type RunResult, render, run, runLinked } from "@nir/interp";
import { PNG } from "pngjs";
import type { Arguments } from "../command-line/arguments.js";
import type { Command } from "../command-line/command.js";
import {
  concerning,
  INTERPRETER_OPTIONS,
  interpreterInputs,
  loadPair,
  runOptions,
  warnOfUnused,
} from "../command-line/interpreter-options.js";
import { readOptions } from "../command-line/shared-options.js";
import { inspect } from "../files/inputs.js";
import { displayName } from "../files/read.js";
import { loadShaders } from "../files/shaders.js";
import { STANDARD_STREAM, writeOutputs } from "../files/write.js";
import { isTerminal, printMessage, printOutput } from "../terminal/streams.js";

function inputsOf(args: Arguments): Inputs {
  const inputs = interpreterInputs(args);
  const text = args.string("size");
  const sides = text?.split(/[x×]/i).map((side) => (/^\d+$/.test(side) ? Number(side) : 0));
  if (sides && (sides.length > 2 || sides.some((side) => side < 1 || side > 16384)))
    throw new NirError("usage", `--size takes WIDTHxHEIGHT, each from 1 to 16384, not "${text}"`);
  const size = sides ? [sides[0], sides[1] ?? sides[0]] : inputs.size;
  return { ...inputs, size, seed: args.integer("seed", 0, 2 ** 32 - 1) ?? inputs.seed };
}

function loadOne(args: Arguments, inputs: Inputs): Shader {
  const [path] = args.positionals;
  const shaders = loadShaders(path, readOptions(args));
  warnOfUnused(shaders, inputs);
  if (shaders.length === 1) return shaders[0];
  const names = shaders.map(({ entryPoint }) => JSON.stringify(entryPoint.name)).join(", ");
  throw new NirError(
    "usage",
    `${displayName(path)} holds several shaders (${names}); choose one with --entry or --dump`,
  );
}

/** A result without the parts that hold nothing, apart from the buffers. */
function trimmed({ buffers, ...rest }: RunResult): object {
  return {
    buffers,
    ...Object.fromEntries(Object.entries(rest).filter(([, part]) => Object.values(part).some(Boolean))),
  };
}

async function draw(args: Arguments, target: string, inputs: Inputs): Promise<void> {
  if (args.positionals.length > 1) throw new NirError("usage", "--image takes one fragment shader");
  // When the file name is forgotten, the option takes the input after it.
  const isOtherFile =
    !/\.png$/i.test(target) && (/\.\w+$/.test(target) || (inspect(target)?.isFile() && !target.startsWith("/dev/")));
  if (target === STANDARD_STREAM ? isTerminal(1) : isOtherFile)
    throw new NirError("usage", "--image writes PNG: give it a file name that ends in .png");
  const shader = loadOne(args, inputs);
  const picture = concerning(args.positionals[0], () => render(shader, inputs, runOptions(args)));
  const { undefinedPixels, width, height, pixels } = picture;
  const png = new PNG({ width, height });
  png.data.set(pixels);
  await writeOutputs([{ path: target, data: PNG.sync.write(png, { filterType: 0 }) }]);
  if (undefinedPixels)
    printMessage(`warning: ${undefinedPixels} of ${width * height} pixels are undefined, and drawn in magenta`);
}

export const command: Command = {
  usage: [
    "run INPUT [--inputs FILE.json]",
    "run PRODUCER CONSUMER [--inputs FILE.json]",
    "run FRAGMENT --image FILE.png [--size WIDTHxHEIGHT]",
  ],
  description: `
Runs a shader in the interpreter, and prints its buffers, images and outputs as JSON. Inputs are JSON too:
  {"workgroups": [1, 1, 1], "buffers": {"0.0": {"u32": [0, 1, 2]}}}
Whatever they leave out comes from a seed. With two stages, the first feeds the second.`,
  options: {
    image: { value: "FILE.png", help: "Render a fragment shader instead" },
    size: { value: "WIDTHxHEIGHT", help: "The pixels to shade (default for --image: 256x256)" },
    ...INTERPRETER_OPTIONS,
  },
  async run(args) {
    const paths = args.positionals;
    if (paths.length !== 1 && paths.length !== 2)
      throw new NirError("usage", `run takes one input, or a producer and a consumer, not ${paths.length} inputs`);
    const inputs = inputsOf(args);
    const options = runOptions(args);
    const image = args.string("image");
    if (image !== undefined) await draw(args, image, inputs);
    else if (paths.length === 1) {
      const shader = loadOne(args, inputs);
      printOutput(`${formatJson(trimmed(concerning(paths[0], () => run(shader, inputs, options))))}\n`);
    } else {
      const pair = loadPair(args);
      warnOfUnused(pair, inputs);
      const { producer, consumer } = concerning(paths.join(" + "), () => runLinked(...pair, inputs, options));
      printOutput(`${formatJson({ producer: trimmed(producer), consumer: trimmed(consumer) })}\n`);
    }
    return 0;
  },
};
