import { BATCH_OPTIONS, runBatch } from "../batch/batch.js";
import type { Arguments } from "../command-line/arguments.js";
import type { Command } from "../command-line/command.js";
import { READ_OPTIONS } from "../command-line/shared-options.js";
import { checkStandardInput, expandInputs, isFolder } from "../files/inputs.js";
import { displayName } from "../files/read.js";
import { compare, filesReport, totalsTable } from "../stats/comparison.js";
import { listing, listingTable, type Measured } from "../stats/counts.js";
import type { FileStats } from "../tasks/measure.js";
import { printOutput } from "../terminal/streams.js";

function printJson(value: object): void {
  printOutput(`${JSON.stringify(value, null, 2)}\n`);
}

async function list(args: Arguments): Promise<number> {
  const { files, errors } = expandInputs(args.positionals);
  const measured: Measured[] = [];
  const status = await runBatch(args, {
    task: "measure",
    jobs: files,
    errors,
    collect: ({ path }, stats: FileStats) => measured.push({ file: path, stats }),
  });
  if (args.has("json")) printJson(listing(measured));
  else if (measured.length > 0) printOutput(listingTable(measured));
  return status;
}

async function compareSides(args: Arguments, folders: boolean): Promise<number> {
  checkStandardInput(args.positionals);
  const sides = args.positionals.map((path) => expandInputs([path]));
  const measured: Measured[][] = [[], []];
  const status = await runBatch(args, {
    task: "measure",
    jobs: sides.flatMap(({ files }, side) => files.map((file) => ({ ...file, side }))),
    errors: sides.flatMap(({ errors }) => errors),
    collect: ({ relative, side }, stats: FileStats) => {
      measured[side].push({ file: folders ? relative : args.positionals[0], stats });
    },
  });
  if (measured.some((side) => side.length === 0)) return status;
  const comparison = compare(measured[0], measured[1]);
  const names = args.positionals.map(displayName);
  if (args.has("json")) printJson(comparison);
  else printOutput(totalsTable(comparison, names) + (folders ? filesReport(comparison, names) : ""));
  return status;
}

export const command: Command = {
  usage: ["stats INPUT... [OPTIONS]", "stats BEFORE AFTER [OPTIONS]"],
  description: `
Counts each input's NIR instructions by kind, and for SPIR-V the instructions in its function bodies.
Its pressure is the most 32-bit registers that its live values take at once.
Two shaders or two folders are shown side by side: totals, and the files helped and hurt most.`,
  options: {
    json: { help: "Print JSON, with every file" },
    list: { help: "List two inputs instead of comparing them" },
    ...READ_OPTIONS,
    ...BATCH_OPTIONS,
  },
  run(args) {
    const folders = args.positionals.map(isFolder);
    const compares = folders.length === 2 && folders[0] === folders[1] && !args.has("list");
    return compares ? compareSides(args, folders[0]) : list(args);
  },
};
