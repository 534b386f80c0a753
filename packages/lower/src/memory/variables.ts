// What lowering shared, private, constant and payload variables to addresses has in common.
import {
  type Builder,
  type DerefInstr,
  derefPath,
  derefVariable,
  type Instr,
  instrsOfKind,
  NirError,
  removeInstr,
  rewriteIntrinsics,
  type Shader,
  type Type,
  uses,
  type Variable,
  withLayout,
} from "@nir/core";
import { keepAllBits } from "../alu/expansion.js";
import { expandCopies } from "../variables/copies.js";
import { isAccess, lowerAccess, type Memory } from "./access.js";
import { extentOf, follow, Sum } from "./offsets.js";

/** A variable with the offsets and strides of std430 wherever it states none. */
export interface LaidOut {
  readonly type: Type;
  readonly size: number;
}

export function layOut({ type, mode }: Variable): LaidOut {
  const placed = withLayout(type, mode);
  return { type: placed, size: extentOf(placed) };
}

/**
 * The variables of a fixed size that `wanted` accepts, with what reaches each. One is left out if `isPlain` does not accept all
 * of those, as when its address goes to a call.
 */
export function findPlainVariables(
  shader: Shader,
  wanted: (variable: Variable) => boolean,
  isPlain: (user: Instr, deref: DerefInstr) => boolean,
): Map<Variable, Instr[]> {
  const all = [...shader.variables, ...shader.functions.flatMap((fn) => fn.locals)];
  const found = new Map(all.filter((it) => wanted(it) && layOut(it).size < Infinity).map((it) => [it, [] as Instr[]]));
  for (const deref of found.size ? instrsOfKind(shader, "deref") : []) {
    const variable = derefVariable(deref)!;
    for (const { user } of found.has(variable) ? uses(deref) : []) {
      if (user.kind === "deref" && (user.op === "deref_array" || user.op === "deref_struct")) continue;
      if (user.kind !== "if" && isPlain(user, deref)) found.get(variable)?.push(user);
      else found.delete(variable);
    }
  }
  return found;
}

/** Whether an instruction is a load, a store or a copy. */
export function isTransfer({ op }: Instr): boolean {
  return op === "load_deref" || op === "store_deref" || op === "copy_deref";
}

/** Hands out the bytes of one memory. */
export class Allocator {
  constructor(
    private readonly name: string,
    public end = 0,
    private readonly limit = 2 ** 31,
  ) {}

  /** The offset of `size` new bytes. They start and end on a word, and are aligned for any vector that they can hold. */
  take(size: number): number {
    const alignment = size > 8 ? 16 : size > 4 ? 8 : 4;
    const start = Math.ceil(this.end / alignment) * alignment;
    this.end = start + Math.ceil(size / 4) * 4;
    if (this.end > this.limit)
      throw new NirError("unsupported", `the ${this.name} would take ${this.end} bytes, and the most is ${this.limit}`);
    return start;
  }
}

/** Lowers every access to some variables, each of which starts at the offset that `starts` gives in the memory that `open` does. */
export function lowerAccessesTo(
  shader: Shader,
  starts: ReadonlyMap<Variable, number>,
  open: (b: Builder, variable: Variable) => Memory,
): boolean {
  const isLowered = (deref: DerefInstr): boolean => starts.has(derefVariable(deref)!);
  const types = new Map([...starts.keys()].map((variable) => [variable, layOut(variable).type]));
  expandCopies(shader, isLowered);
  return rewriteIntrinsics(shader, (b, access) => {
    const deref = access.srcs[0]?.def as DerefInstr;
    if (!isAccess(access) || !isLowered(deref)) return false;
    const variable = derefVariable(deref)!;
    keepAllBits(b);
    const memory = open(b, variable);
    const offset = new Sum(b, starts.get(variable)! - (memory.base ?? 0));
    return lowerAccess(b, access, follow(offset, types.get(variable)!, derefPath(deref).slice(1)), memory);
  });
}

/** Removes variables that nothing accesses any more, with their derefs. */
export function removeVariables(shader: Shader, variables: ReadonlyMap<Variable, unknown>): void {
  for (const deref of instrsOfKind(shader, "deref").reverse())
    if (variables.has(derefVariable(deref)!)) removeInstr(deref);
  shader.variables = shader.variables.filter((variable) => !variables.has(variable));
  for (const fn of shader.functions) fn.locals = fn.locals.filter((variable) => !variables.has(variable));
}
