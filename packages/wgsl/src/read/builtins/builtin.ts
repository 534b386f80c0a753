import type { Value } from "@nir/front";
import type * as tree from "@nir/wgsl-source";
import type { ExpressionReader } from "../expressions.js";
import { arithmeticFunctions } from "./arithmetic.js";
import { laneFunctions } from "./lanes.js";
import { memoryFunctions } from "./memory.js";
import { textureFunctions } from "./textures.js";

/** Reads a call, its arguments included. */
export type Builtin = (r: ExpressionReader, call: tree.Call) => Value | undefined;

export type Builtins = Record<string, Builtin>;

let table: Map<string, Builtin> | undefined;

export function readBuiltin(r: ExpressionReader, call: tree.Call): Value | undefined {
  table ??= new Map(
    [arithmeticFunctions(), laneFunctions(), memoryFunctions(), textureFunctions()].flatMap(Object.entries),
  );
  const read =
    table.get(call.builtin!.name) ?? r.program.module.unsupported(call, `${call.name} cannot be compiled yet`);
  return read(r, call);
}
