import type { BitSize } from "../alu/index.js";
import { declareGeneralIntrinsics } from "../intrinsics/general.js";
import type { Type } from "../types/types.js";
import { thisCore } from "../version.js";
import type { SpecConstant } from "./constant.js";
import type { DebugInfo } from "./debug.js";
import { linkBlock } from "./edges.js";
import { createInfo, type ShaderInfo } from "./info.js";
import type { Block, CfList } from "./nodes.js";
import { newBlock, newList } from "./nodes.js";
import type { Located } from "./origin.js";
import { requireSlot } from "./slot-names.js";
import type { Variable, VariableMode } from "./variable.js";

export type RayStage = "raygen" | "intersection" | "any_hit" | "closest_hit" | "miss" | "callable";
export type Stage =
  "vertex" | "tess_ctrl" | "tess_eval" | "geometry" | "fragment" | "compute" | "task" | "mesh" | RayStage;

/** A function's parameter, which `load_param` reads. A function returns a value through a pointer parameter. */
export interface Parameter {
  readonly numComponents: number;
  readonly bitSize: BitSize;
  readonly name?: string;
  /** The type of the value or, with `mode`, of what it points to, where the source said. */
  readonly type?: Type;
  /** Set when the argument is a deref. */
  readonly mode?: VariableMode;
  /** It points to the result. Whatever of that the function does not write is undefined after a call. */
  readonly isReturn?: boolean;
  /** That of the value or of what it points to, as for a variable. */
  readonly precision?: Variable["precision"];
}

export interface ShaderFunction extends Located {
  readonly kind: "function";
  readonly shader: Shader;
  name: string;
  params: readonly Parameter[];
  /** The source's hint; or `callback` if an opaque instruction names it, so that it and its parameters must stay. */
  control: "none" | "inline" | "dont_inline" | "callback";
  /** Its `function_temp` variables. */
  locals: Variable[];
  readonly body: CfList;
  /** The empty block, outside the body, that `return`, `halt` and the body's end lead to. */
  readonly endBlock: Block;
  /** @internal How many ids instructions have taken. */
  numInstrIds: number;
  /** @internal */
  numBlockIds: number;
  /** @internal The greatest depth that any of its lists has had. */
  deepest: number;
  /** @internal Counts every edit. */
  version: number;
  /** @internal Counts edits of control flow. */
  cfVersion: number;
  /** @internal Cached analyses. */
  readonly analyses: { version: number; result: unknown }[];
}

export interface Shader {
  readonly stage: Stage;
  readonly info: ShaderInfo;
  /** All but the functions' locals. */
  variables: Variable[];
  /** The entry point among them. */
  functions: ShaderFunction[];
  entryPoint: ShaderFunction;
  /** Every specialisation constant that the shader declares; an expression comes after its operands. */
  specConstants: SpecConstant[];
  /** What the input said for a debugger, beyond source locations. Copies of the shader share it, and NIR text has none. */
  debug: DebugInfo | undefined;
  /** @internal The `slotKey` of each slot that its text named. Stored text may name ones that core does not know. */
  textSlots: ReadonlySet<string>;
  /** @internal Refuses a misspelt slot. A lean shader has no lowered I/O, and so needs no list of slots. */
  requireSlot: typeof requireSlot | undefined;
  /** @internal The keys of its text's header, in their order. */
  textKeys: readonly string[];
  /** @internal */
  readonly core: { readonly version: string };
}

/** Adds a function with an empty body to a shader. */
export function createFunction(shader: Shader, name: string, params: readonly Parameter[] = []): ShaderFunction {
  const fn = {
    kind: "function" as const,
    shader,
    name,
    params,
    control: "none" as const,
    locals: [],
    origin: undefined,
    body: undefined as unknown as CfList,
    endBlock: undefined as unknown as Block,
    numInstrIds: 0,
    numBlockIds: 0,
    deepest: 0,
    version: 0,
    cfVersion: 0,
    analyses: [],
  };
  fn.body = newList(fn, fn);
  fn.endBlock = newBlock(fn, fn.body);
  linkBlock(fn.body.first);
  shader.functions.push(fn);
  return fn;
}

/** Makes a shader whose entry point is empty. */
export function createShader(stage: Stage, entryName = "main"): Shader {
  declareGeneralIntrinsics();
  const shader = createLeanShader(stage, entryName);
  shader.requireSlot = requireSlot;
  return shader;
}

/**
 * `createShader` in a smaller bundle, for a shader that is only optimised and written as source text. Do not build
 * lowered I/O or memory in it, loads of system values, or what the geometry and mesh stages need, and do not
 * use `Builder.loop`.
 */
export function createLeanShader(stage: Stage, entryName = "main"): Shader {
  const shader: Shader = {
    stage,
    info: createInfo(),
    variables: [],
    functions: [],
    entryPoint: undefined as unknown as ShaderFunction,
    specConstants: [],
    debug: undefined,
    textSlots: new Set(),
    requireSlot: undefined,
    textKeys: [],
    core: thisCore,
  };
  shader.entryPoint = createFunction(shader, entryName);
  return shader;
}
