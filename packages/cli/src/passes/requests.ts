import {
  type CompileOptions,
  checkCompileOptions,
  findPass,
  type PassOptions,
  type ResolvedPass,
  resolvePass,
} from "@nir/compiler";
import { NirError, type PassDescriptor } from "@nir/core";
import type { RunOptions } from "@nir/interp";
import type { Arguments } from "../command-line/arguments.js";

const PATH = /^(\.{1,2}([/\\]|$)|[/\\]|[a-z]:[/\\])|^[^@].*\.[cm]?[jt]s$/i;
const PACKAGE = /^(@[\w.-]+\/)?\w[\w.-]*(\/[\w./-]+)?$/;

/** The meanings of their own intrinsics that the outside passes loaded so far export as `intrinsics`. */
export const outsideIntrinsics: NonNullable<RunOptions["intrinsics"]> = {};

/** Splits `NAME:OPTIONS`. The colon of a Windows drive, or of a folder's name, belongs to the name. */
function splitRequest(request: string): [name: string, options: string] {
  const [, name = request, options = ""] = /^(.+?):([^/\\]*)$/s.exec(request) ?? [];
  return [name, options];
}

/** The descriptor of a built-in pass, a file or an installed package. For an unknown name, that name. */
export async function findAnyPass(name: string): Promise<PassDescriptor | string> {
  const builtIn = findPass(name);
  if (builtIn || !(PATH.test(name) || PACKAGE.test(name))) return builtIn ?? name;
  const exports = await (await import("./outside.js")).importOutside(name, PATH.test(name));
  if (exports === undefined) return name;
  const pass = exports.default as Partial<PassDescriptor> | null | undefined;
  if (typeof pass?.name === "string" && (typeof pass.run === "function" || typeof pass.link === "function")) {
    Object.assign(outsideIntrinsics, exports.intrinsics);
    return { summary: "", options: {}, ...pass } as PassDescriptor;
  }
  throw new NirError("usage", `${name} is not a pass: it must \`export default definePass({ name, summary, run })\``);
}

/** The pass that `--pass` asks for, with its options checked. */
async function loadPass(request: string): Promise<ResolvedPass> {
  const [name, options] = splitRequest(request);
  return resolvePass([await findAnyPass(name), options]);
}

/** The pipeline that `--preset` asks for, with its options checked. */
function presetPass(preset: string): ResolvedPass {
  checkCompileOptions({ preset: preset as CompileOptions["preset"] });
  return resolvePass(`preset-${preset}`);
}

/** What `-O`, `--preset` and `--pass` ask for, in the order given. Outside passes are loaded, and all options checked. */
export async function passOptions(args: Arguments): Promise<PassOptions & { passes: ResolvedPass[] }> {
  const passes: ResolvedPass[] = [];
  for (const { name, value } of args.options) {
    if (name === "optimize" || name === "optimize-size") passes.push(resolvePass(name));
    if (name === "legalize-hlsl" && !args.has("optimize") && !args.has("optimize-size"))
      passes.push(resolvePass("optimize"));
    if (name === "preset") passes.push(presetPass(value));
    if (name === "pass") passes.push(await loadPass(value));
  }
  return { passes };
}
