// The options that several commands take, and how they become the compiler's.
import type { ReadOptions, SpecSetting } from "@nir/compiler";
import { NirError } from "@nir/core";
import type { Arguments } from "./arguments.js";
import type { OptionTable } from "./command.js";

const STAGES = ["vertex", "fragment", "compute"] as const;
const TARGETS = ["canvas", "texture", "none"] as const;

/** Options for reading an input. */
export const READ_OPTIONS: OptionTable = {
  entry: { value: "NAME", help: "Take only this entry point (default: all)" },
  dump: { value: "N|all", help: "Take this dump, counting from 1, of a log that holds several" },
  stage: { value: STAGES.join("|"), help: "GLSL: the stage, where the file's extension does not give it" },
  define: { short: "D", value: "NAME[=VALUE]", repeats: true, help: "GLSL: define a macro, by default as 1" },
  undefine: { short: "U", value: "NAME", repeats: true, help: "GLSL: take back an earlier -D" },
  include: { short: "I", value: "DIR", repeats: true, help: "GLSL: also look here for included files" },
  "render-target": {
    value: TARGETS.join("|"),
    help: "From or to GLSL: where WebGL and WebGPU are to draw alike (default: canvas)",
  },
};

/** Options that choose what to run on a shader. */
export const PASS_OPTIONS: OptionTable = {
  optimize: { short: "O", help: "Run the target-neutral optimiser" },
  "optimize-size": { short: "Os", help: "The same, but inline and unroll only where the output gets smaller" },
  preset: {
    value: "NAME[:OPTIONS]",
    repeats: true,
    help: "Lower for a back end: amd or scalar; see `nir passes preset-NAME`",
  },
  pass: { value: "NAME[:OPTIONS]", repeats: true, help: "Run a pass: built in, a file or a package. May be repeated" },
};

/** Options for finding out what the passes did. */
export const TRACE_OPTIONS: OptionTable = {
  "print-after": {
    value: "NAME|all",
    repeats: true,
    help: "Print the shader after this pass, or after each that changes it",
  },
  diff: { help: "Print only the lines that each pass changes, or those of --print-after" },
  "time-passes": { help: "Print the time that each pass took" },
  "validate-each": { help: "Validate after each pass, and name the one at fault" },
};

/** How to read an input: the compiler's options, where GLSL's includes are, and what SPIR-V glslang is to make of it. */
export interface LoadOptions extends ReadOptions {
  readonly includeFolders?: readonly string[];
  readonly targetEnv?: string;
  /** Called with each path where an included file is looked for. */
  readonly onInclude?: (path: string) => void;
}

/** The macros that `-D` and `-U` leave, taken in the order given. */
function macros({ options }: Arguments): Record<string, string> {
  const defined = new Map<string, string>();
  for (const { name, value } of options) {
    const [, macro, body = "1"] = /^([^=]*)(?:=(.*))?$/s.exec(value)!;
    if (name === "define") defined.set(macro, body);
    else if (name === "undefine") defined.delete(value);
  }
  return Object.fromEntries(defined);
}

/** What {@link READ_OPTIONS} ask for. */
export function readOptions(args: Arguments): LoadOptions {
  const dump = args.string("dump")?.toLowerCase();
  if (dump !== undefined && !/^(all|0*[1-9]\d{0,8})$/.test(dump))
    throw new NirError("usage", `--dump takes a whole number from 1, or all, not "${args.string("dump")}"`);
  return {
    entry: args.string("entry"),
    dump: dump === undefined || dump === "all" ? dump : Number(dump),
    stage: args.choice("stage", STAGES),
    defines: macros(args),
    includeFolders: args.strings("include"),
    renderTarget: args.choice("render-target", TARGETS),
  };
}

/** The entry points of a producer and a consumer. `--entry` names one for both, or one for each. */
export function pairEntries(args: Arguments): [producer?: string, consumer?: string] {
  const [producer, consumer = producer, ...rest] = args.string("entry")?.split(",") ?? [];
  if (rest.length === 0) return [producer, consumer];
  throw new NirError("usage", `--entry takes one name for both stages or one for each, not ${rest.length + 2}`);
}

function parseSpecValue(text: string): SpecSetting | undefined {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const [, minus, digits] = /^(-?)(\d+|0x[\da-f]+)$/i.exec(text) ?? [];
  if (digits !== undefined && !Number.isSafeInteger(Number(digits))) return minus ? -BigInt(digits) : BigInt(digits);
  if (digits !== undefined) return minus ? -Number(digits) : Number(digits);
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : undefined;
}

/** The values of every `--spec ID=VALUE`, by id or by name. */
export function specValues(args: Arguments): Record<string, SpecSetting> {
  const values = new Map<string, SpecSetting>();
  for (const given of args.strings("spec")) {
    const [, id, name, text = ""] = /^(?:(\d{1,10})|([_\p{XID_Start}]\p{XID_Continue}*))=(.*)$/su.exec(given) ?? [];
    const value = parseSpecValue(text);
    if (value === undefined) {
      throw new NirError(
        "usage",
        `--spec takes ID=VALUE, with a constant's id or name and a number, true or false, not "${given}"`,
      );
    }
    const key = name ?? String(Number(id));
    if (values.has(key)) throw new NirError("usage", `--spec gives constant ${id ?? name} twice`);
    values.set(key, value);
  }
  return Object.fromEntries(values);
}

/** The values of every `--set-spec-const-default-value "ID:VALUE ..."`. A later one wins. */
export function specDefaults(args: Arguments): Record<string, SpecSetting> {
  const pairs = args.strings("set-spec-const-default-value").flatMap((list) => list.match(/\S+/g) ?? []);
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, key, text = ""] = /^([^:]+):(.*)$/.exec(pair) ?? [];
      const value = parseSpecValue(text);
      if (value !== undefined) return [/^(\d+|0x[\da-f]+)$/i.test(key) ? Number(key) : key, value];
      const expected = "pairs of ID:VALUE, with a number, true or false";
      throw new NirError("usage", `--set-spec-const-default-value takes ${expected}, not "${pair}"`);
    }),
  );
}
