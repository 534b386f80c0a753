// What `nir run` and `nir check` share.
import { pairStages } from "@nir/compiler";
import { NirError, type Shader } from "@nir/core";
import { type Inputs, parseInputs, type RunOptions, ShaderFault } from "@nir/interp";
import { checkStandardInput } from "../files/inputs.js";
import { readText } from "../files/load.js";
import { displayName } from "../files/read.js";
import { type Loaded, loadStages } from "../files/shaders.js";
import { outsideIntrinsics } from "../passes/requests.js";
import { printMessage } from "../terminal/streams.js";
import type { Arguments } from "./arguments.js";
import type { OptionTable } from "./command.js";
import { pairEntries, READ_OPTIONS, readOptions, specValues } from "./shared-options.js";

const MIB = 2 ** 20;

export const INTERPRETER_OPTIONS: OptionTable = {
  inputs: { value: "FILE.json", help: "Buffers, push constants, inputs and textures; the rest is seeded" },
  spec: { value: "ID=VALUE", repeats: true, help: "Set a specialisation constant. May be repeated" },
  seed: { value: "N", help: "Choose the seeded data (default: 0)" },
  "subgroup-size": { value: "N", help: "4, 8, 16, 32 or 64 lanes (default: 32)" },
  hardware: { value: "GFX", help: "Sample textures as this AMD generation does, such as 8 or 10.3" },
  "max-steps": { value: "N", help: "The instructions that a workgroup or subgroup may execute" },
  "max-memory": { value: "MIB", help: "The memory that a run may take (default: 512)" },
  ...READ_OPTIONS,
};

/** Runs `work`, naming a file in an error that names none, and the option that raises a budget. */
export function concerning<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof NirError) || error.location.file || error.kind === "usage") throw error;
    const isBudget = error instanceof ShaderFault && (error.fault === "steps" || error.fault === "memory");
    const reason = isBudget ? `${error.reason}; --max-${error.fault} raises it` : error.reason;
    throw new NirError(error.kind, reason, { ...error.location, file: displayName(path) }, { cause: error.cause });
  }
}

/** The inputs file, with what options say over it. The seed is left to the command. */
export function interpreterInputs(args: Arguments): Inputs {
  const path = args.string("inputs");
  checkStandardInput([...args.positionals, path ?? ""]);
  const inputs = path === undefined ? {} : concerning(path, () => parseInputs(readText(path)));
  const subgroupSize = args.choice("subgroup-size", ["4", "8", "16", "32", "64"]);
  return {
    ...inputs,
    ...(subgroupSize && { subgroupSize: Number(subgroupSize) }),
    ...(args.has("spec") && { spec: { ...inputs.spec, ...specValues(args) } }),
  };
}

/** A mistyped key would otherwise leave the shader running on seeded data without a word. */
export function warnOfUnused(shaders: readonly Shader[], inputs: Inputs): void {
  const bindings = shaders.flatMap(({ variables }) =>
    variables.map((own) => `${own.descriptorSet ?? 0}.${own.binding}`),
  );
  const ids = shaders.flatMap(({ specConstants }) => specConstants.map((own) => own.kind === "spec" && `${own.id}`));
  for (const key of Object.keys({ ...inputs.buffers, ...inputs.textures, ...inputs.samplers })) {
    const [binding] = /^\d+\.\d+/.exec(key) ?? [];
    if (binding && !bindings.includes(binding))
      printMessage(`warning: nothing is declared at set and binding ${binding}`);
  }
  for (const key of Object.keys(inputs.spec ?? {}))
    if (/^\d+$/.test(key) && !ids.includes(key))
      printMessage(`warning: there is no specialisation constant with id ${key}`);
}

export function runOptions(args: Arguments): RunOptions {
  const gfxLevel = args.choice("hardware", ["6", "7", "8", "9", "10", "10.3", "11", "11.5", "12"]);
  const memory = args.integer("max-memory", 1, 4096);
  return {
    maxSteps: args.integer("max-steps", 1),
    maxMemory: memory && memory * MIB,
    hardware: gfxLevel && { gfxLevel: Number(gfxLevel) },
    intrinsics: outsideIntrinsics,
  };
}

/** The two inputs that the positional arguments from `first` name. */
export function loadPairInputs(args: Arguments, first = 0, simplify = false): Loaded[] {
  return loadStages(args.positionals.slice(first, first + 2), pairEntries(args), { ...readOptions(args), simplify });
}

/** The two stages of the first two inputs that follow each other. */
export function loadPair(args: Arguments): [Shader, Shader] {
  const [producers, consumers] = loadPairInputs(args);
  return pairStages(producers.shaders, consumers.shaders);
}
