import { columns } from "../terminal/columns.js";
import type { Command } from "./command.js";

/** The page that `nir --help` prints, given each command's name and summary. */
export function mainHelp(commands: readonly (readonly [name: string, summary: string])[]): string {
  return `Usage: nir COMMAND [INPUT...] [OPTIONS]

Optimises, links, translates, runs and checks shaders.

Commands:
${columns(commands.map(([name, summary]) => [`  ${name}`, summary]))}
An input is SPIR-V, NIR text, GLSL (with glslang on the PATH), a folder of shaders, or - for standard input.
\`nir COMMAND --help\` describes a command, and \`nir --version\` prints the version.

Examples:
    nir opt lit.frag.spv --preset amd
    nir opt shaders -O -o build/shaders
    nir opt lit.vert.spv -O -o lit.wgsl --reflect lit.json

Exit status: 0 success; 1 invalid input, or check found a difference; 2 wrong usage;
3 unsupported input, or check could not decide; 70 a bug in nir.
`;
}

/** The page that `nir COMMAND --help` prints. */
export function commandHelp({ usage, description, options }: Command): string {
  const rows = Object.entries(options).map(([name, { short, value, help }]) => [
    `  ${short ? `-${short},` : "   "} --${name}${value ? ` ${value}` : ""}`,
    help,
  ]);
  rows.push(["  -h, --help", "Print this page"]);
  const calls = usage.map((line) => `nir ${line}`).join("\n       ");
  return `Usage: ${calls}\n\n${description.trim()}\n\nOptions:\n${columns(rows)}`;
}
