import { reflect } from "@nir/compiler";
import { NirError } from "@nir/core";
import { generateTypeScript } from "@nir/source";
import type { Command } from "../command-line/command.js";
import { COMPILE_OPTIONS } from "../command-line/compile-options.js";
import { compileOptions } from "../command-line/compile-request.js";
import { READ_OPTIONS, readOptions } from "../command-line/shared-options.js";
import { refuseCollisions } from "../files/destinations.js";
import { inspect, isFolder } from "../files/inputs.js";
import { loadSource, withSources } from "../files/load.js";
import { displayName } from "../files/read.js";
import { warningLine } from "../files/warnings.js";
import { STANDARD_STREAM, writeOutputs } from "../files/write.js";
import { printMessage } from "../terminal/streams.js";

/** The options of `nir opt` that can change the interface of its WGSL. */
const SHARED = [
  "optimize",
  "optimize-size",
  "spec",
  "binding-map",
  "binding-shift",
  "image-format",
  "descriptor-count",
  "ignore-point-size",
  "accept-loss",
];

const TYPESCRIPT = /\.[cm]?ts$/i;

export const command: Command = {
  usage: ["reflect INPUT [--to json|ts] [-o FILE]"],
  description: `
Describes a shader's entry points, bindings, overrides and structs. For input that is not WGSL, it describes the WGSL
that nir opt writes with the same options. The TypeScript also has functions that write each struct into a buffer.`,
  options: {
    output: { short: "o", value: "FILE", help: "Where to write (default: standard output)" },
    to: { value: "json|ts", help: "The output format (default: ts if -o ends in .ts, and else json)" },
    ...READ_OPTIONS,
    ...Object.fromEntries(SHARED.map((name) => [name, COMPILE_OPTIONS[name]])),
  },
  async run(args) {
    const [path, ...more] = args.positionals;
    if (path === undefined || more.length > 0 || isFolder(path))
      throw new NirError("usage", "nir reflect takes one file, or - for standard input");
    const output = args.string("output") ?? STANDARD_STREAM;
    const to = args.choice("to", ["json", "ts"]) ?? (TYPESCRIPT.test(output) ? "ts" : "json");
    if (inspect(output)?.isFile() && !TYPESCRIPT.test(output) && !/^\/dev\/|\.json$/i.test(output))
      throw new NirError(
        "usage",
        `-o would replace ${displayName(output)}, which is not a .json or .ts file; nothing was written`,
      );
    refuseCollisions([
      { input: path, outputs: [output] },
      ...args.strings("binding-map").map((input) => ({ input, outputs: [] })),
    ]);
    const options = await compileOptions(args);
    const reading = { ...readOptions(args), onWarning: (warning: string) => printMessage(warningLine(path, warning)) };
    const reflection = withSources([loadSource(path, reading)], reading, ([source]) =>
      reflect(source.content, { ...options, ...source.options }),
    );
    const data = to === "ts" ? generateTypeScript(reflection) : `${JSON.stringify(reflection, null, 2)}\n`;
    await writeOutputs([{ path: output, data }], [...args.positionals, ...args.files, ...args.strings("binding-map")]);
    return 0;
  },
};
