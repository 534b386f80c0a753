import { listPasses, resolvePass } from "@nir/compiler";
import type { OptionDescriptor, PassDescriptor } from "@nir/core";
import type { Command } from "../command-line/command.js";
import { findAnyPass } from "../passes/requests.js";
import { columns } from "../terminal/columns.js";
import { printOutput } from "../terminal/streams.js";

function optionRow(name: string, option: OptionDescriptor): string[] {
  const value = option.type === "choice" ? `=${option.values.join("|")}` : option.type === "integer" ? "=N" : "";
  return [
    `    ${name}${value}`,
    `${option.summary} (${option.default === undefined ? "required" : `default: ${option.default}`})`,
  ];
}

const DECLARATIONS = ["stages", "requires", "establishes"] as const;

function describe(passes: readonly PassDescriptor[]): string {
  const width = Math.max(...passes.map(({ name }) => name.length));
  const entries = passes.map((pass) => {
    const { name, summary, options, run } = pass;
    const declared = DECLARATIONS.flatMap((key) => (pass[key]?.length ? `${key}: ${pass[key].join(", ")}` : []));
    const contract = declared.length > 0 ? `${"".padEnd(width)}  (${declared.join("; ")})\n` : "";
    const rows = Object.entries(options).map(([option, descriptor]) => optionRow(option, descriptor));
    return `${name.padEnd(width)}  ${summary}${run ? "" : " (nir link only)"}\n${contract}${columns(rows)}`;
  });
  return entries.join("");
}

export const command: Command = {
  usage: ["passes [NAME...] [--json]"],
  description: `
Lists the passes that --pass takes, with their options and the states of a shader that they require and establish;
or only those named, which may be files or packages.
Options follow a pass's name: --pass amd-lower-tex:gfxLevel=10.3,fixDerivsInDivergentCf. Turn a flag off with =false.`,
  options: { json: { help: "Print JSON" } },
  async run(args) {
    const passes = args.positionals.length > 0 ? [] : [...listPasses()];
    for (const name of args.positionals) {
      const found = await findAnyPass(name);
      passes.push(typeof found === "string" ? resolvePass(found)[0] : found);
    }
    const plain = passes.map(({ name, summary, options, stages, requires = [], establishes = [], run, link }) => ({
      name,
      summary,
      options,
      stages,
      requires,
      establishes,
      run: !!run,
      link: !!link,
    }));
    printOutput(args.has("json") ? `${JSON.stringify(plain, null, 2)}\n` : describe(passes));
    return 0;
  },
};
