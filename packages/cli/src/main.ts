// The `nir` command. Each subcommand is imported when it is used, since parsing code is most of a short run.
import { readFileSync } from "node:fs";
import { NirError, suggestion } from "@nir/core";
import { parseArguments } from "./command-line/arguments.js";
import type { Command } from "./command-line/command.js";
import { commandHelp, mainHelp } from "./command-line/help.js";
import { describeFailure, STATUS } from "./failure.js";
import { printMessage, printOutput } from "./terminal/streams.js";

const COMMANDS = new Map<string, { summary: string; load(): Promise<{ command: Command }> }>([
  ["opt", { summary: "Optimise, lower or translate shaders", load: () => import("./commands/opt.js") }],
  ["link", { summary: "Optimise two stages together", load: () => import("./commands/link.js") }],
  ["minify", { summary: "Shorten WGSL", load: () => import("./commands/minify.js") }],
  [
    "reflect",
    { summary: "Describe a shader's interface, as JSON or TypeScript", load: () => import("./commands/reflect.js") },
  ],
  ["run", { summary: "Run a shader in the interpreter", load: () => import("./commands/run.js") }],
  ["check", { summary: "Test that shaders behave the same", load: () => import("./commands/check.js") }],
  ["validate", { summary: "Read shaders and report every fault", load: () => import("./commands/validate.js") }],
  [
    "stats",
    { summary: "Count instructions, or compare two shaders or folders", load: () => import("./commands/stats.js") },
  ],
  ["passes", { summary: "List the passes and their options", load: () => import("./commands/passes.js") }],
]);

const HELP = ["--help", "-h"];

async function loadCommand(name: string): Promise<Command> {
  const entry = COMMANDS.get(name);
  if (entry) return (await entry.load()).command;
  const hint =
    suggestion(name, COMMANDS.keys()) || `; the first word must be one of ${[...COMMANDS.keys()].join(", ")}`;
  throw new NirError("usage", `unknown command "${name}"${hint}`);
}

async function helpPage(name: string | undefined): Promise<string> {
  if (name !== undefined) return commandHelp(await loadCommand(name));
  return mainHelp([...COMMANDS].map(([command, { summary }]) => [command, summary]));
}

async function dispatch([first, ...rest]: readonly string[]): Promise<number> {
  if (first === undefined) {
    printMessage(await helpPage(undefined));
    return STATUS.usage;
  }
  const options = rest.includes("--") ? rest.slice(0, rest.indexOf("--")) : rest;
  if (first === "help" || HELP.includes(first)) {
    printOutput(await helpPage(rest.find((word) => !HELP.includes(word))));
  } else if (["--version", "-v", "-V"].includes(first)) {
    printOutput(`${JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version}\n`);
  } else if (options.some((word) => HELP.includes(word))) {
    printOutput(await helpPage(first));
  } else {
    const command = await loadCommand(first);
    const [words, files] = rest.some((word) => word.startsWith("@"))
      ? (await import("./command-line/argument-files.js")).expandArgumentFiles(rest, command.options)
      : [rest, []];
    return command.run(parseArguments(words, command.options, files));
  }
  return 0;
}

function report(error: unknown): number {
  const { status, message } = describeFailure(error);
  printMessage(message);
  return status;
}

/** Runs a command line, and returns the exit status. */
export function main(words: readonly string[]): Promise<number> {
  return dispatch(words).catch(report);
}
