// What a pass may require of a shader, or promise to leave. Each is judged from the shader when it is asked for, so no
// pass has to say which it keeps.
import { suggestion, usageError } from "../errors.js";
import { effectiveAccess } from "../ir/access.js";
import { derefVariable } from "../ir/deref.js";
import type { DerefInstr, Instr } from "../ir/instr.js";
import type { Shader, ShaderFunction, Stage } from "../ir/shader.js";
import { Access, isIoMode } from "../ir/variable.js";
import { forEachBlock, instrs } from "../ir/walk.js";
import { isNumericType } from "../types/query.js";

export type ShaderState =
  | "inlined"
  | "no-calls"
  | "no-io-pointers"
  | "plain-calls"
  | "no-returns"
  | "no-continue-constructs"
  | "ssa"
  | "no-phis"
  | "io-variables"
  | "io-lowered";

export interface StateInfo {
  /** Completes the words "a shader". */
  readonly summary: string;
  /** The pass that establishes the state or, with `before`, that ends it for good. */
  readonly pass: string;
  readonly before?: boolean;
  holds(shader: Shader): boolean;
}

/** What a pass declares about the shaders that it takes and leaves. A descriptor is one. */
export interface PassContract {
  /** In kebab case, as `--pass` takes it. */
  readonly name: string;
  /** The stages that it works on; by default, all. It leaves others alone, and requires and establishes nothing there. */
  readonly stages?: readonly Stage[];
  /** It refuses a shader that is not in all of these states. */
  readonly requires?: readonly ShaderState[];
  /** It leaves a shader in all of these states, whatever its options. A runner with `validate` sees that it does. */
  readonly establishes?: readonly ShaderState[];
}

/** The derefs through which intrinsics reach inputs and outputs. */
function ioAccesses(shader: Shader): DerefInstr[] {
  return instrs(shader)
    .flatMap((instr) => (instr.kind === "intrinsic" ? instr.srcs.map((src) => src.def) : []))
    .filter((def): def is DerefInstr => def.kind === "deref" && isIoMode(def.mode));
}

function isPlainAccess(instr: Instr): boolean {
  return (instr.op === "load_deref" || instr.op === "store_deref") && !(effectiveAccess(instr) & Access.volatile);
}

function isSsa(fn: ShaderFunction): boolean {
  const needless = new Set(fn.locals.filter((local) => isNumericType(local.type)));
  for (const instr of needless.size ? instrs(fn) : []) {
    instr.srcs.forEach(({ def }, i) => {
      if (def.op === "deref_var" && (i || !isPlainAccess(instr))) needless.delete(def.variable);
    });
  }
  return !needless.size;
}

function isPlainInCall({ op, srcs, block: { fn } }: Instr): boolean {
  if (op === "halt") return fn === fn.shader.entryPoint;
  return op !== "call" || srcs.every(({ def }) => def.kind !== "deref" || def.mode === "function_temp");
}

function isInlined(shader: Shader): boolean {
  return shader.functions.length === 1;
}

/** The state `"no-calls"`, for `requireState`. */
export const noCalls: StateInfo = {
  summary: "with no calls in its entry point",
  pass: "inline-functions",
  holds: (shader) => isInlined(shader) || !instrs(shader.entryPoint).some((instr) => instr.kind === "call"),
};

/** The state `"plain-calls"`, for `requireState`. */
export const plainCalls: StateInfo = {
  summary: "whose calls pass pointers only to locals, and never halt",
  pass: "inline-functions",
  holds: (shader) => isInlined(shader) || instrs(shader).every(isPlainInCall),
};

/** Every state that a pass can require or establish. */
export const shaderStates: Readonly<Record<ShaderState, StateInfo>> = {
  inlined: { summary: "with only one function", pass: "inline-functions", holds: isInlined },
  "no-calls": noCalls,
  "no-io-pointers": {
    summary: "with no inputs or outputs behind pointer parameters",
    pass: "inline-functions",
    holds: (shader) => isInlined(shader) || shader.info.ioLowered || ioAccesses(shader).every(derefVariable),
  },
  "plain-calls": plainCalls,
  "no-returns": {
    summary: "with no returns",
    pass: "lower-returns",
    holds: (shader) => !instrs(shader).some((instr) => instr.op === "return"),
  },
  "no-continue-constructs": {
    summary: "with no continue lists in its loops",
    pass: "lower-continue-constructs",
    holds(shader) {
      let found = false;
      forEachBlock(shader, ({ next }) => {
        if (next?.kind === "loop" && next.continueList) found = true;
      });
      return !found;
    },
  },
  ssa: {
    summary: "with no numeric locals that are only loaded and stored",
    pass: "lower-vars-to-ssa",
    holds: (shader) => shader.functions.every(isSsa),
  },
  "no-phis": {
    summary: "with no phis",
    pass: "convert-from-ssa",
    holds: (shader) => !instrs(shader).some((instr) => instr.kind === "phi"),
  },
  "io-variables": {
    summary: "with its I/O not yet lowered",
    pass: "lower-io",
    before: true,
    holds: (shader) => !shader.info.ioLowered,
  },
  "io-lowered": {
    summary: "with its I/O lowered",
    pass: "lower-io",
    holds: (shader) => shader.info.ioLowered && !ioAccesses(shader).length,
  },
};

/** The first of the states that a pass requires, or establishes, that a shader is not in. */
export function missingState(
  { name, stages }: PassContract,
  states: readonly ShaderState[],
  shader: Shader,
): StateInfo | undefined {
  for (const state of states) {
    if (!Object.hasOwn(shaderStates, state))
      throw usageError(`${name} declares the unknown state "${state}"${suggestion(state, Object.keys(shaderStates))}`);
    if (stages?.includes(shader.stage) !== false && !shaderStates[state].holds(shader)) return shaderStates[state];
  }
  return undefined;
}

function refuse(name: string, { summary, pass, before }: StateInfo): never {
  throw usageError(`${name} needs a shader ${summary}: run ${before ? `it before ${pass}` : `${pass} first`}`);
}

/**
 * Throws a usage error, which names the pass to run first, unless a shader is in the states that a pass requires.
 * A runner calls it, and so does a pass's own function, for those who call that directly.
 */
export function requireStates(pass: PassContract, shader: Shader): void {
  const state = pass.requires && missingState(pass, pass.requires, shader);
  if (state) refuse(pass.name, state);
}

/** `requireStates` for one state. It keeps the tests of the others out of a bundle. */
export function requireState(name: string, state: StateInfo, shader: Shader): void {
  if (!state.holds(shader)) refuse(name, state);
}
