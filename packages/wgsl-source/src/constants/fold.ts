// One step of evaluation, from the values of the operands that are known. The checker takes these steps for constant
// expressions, and the evaluator of overrides takes the same ones again.
import type { Overload } from "../builtins/signatures.js";
import type { Call, MemberAccess } from "../syntax/tree.js";
import type { Type } from "../types/types.js";
import { anyComponent, Forbidden, type Value, type ValueMaker } from "./values.js";

export function foldMember({ indices }: MemberAccess, base: Value): Value {
  const parts = base as Value[];
  return indices.length === 1 ? parts[indices[0]] : indices.map((index) => parts[index]);
}

/** `count` is 0 where it is not known. */
export function foldIndex(base: Value | undefined, index: number, count: number): Value | undefined {
  if (index < 0) throw new Forbidden(`the index ${index} is negative`);
  if (count > 0 && index >= count) throw new Forbidden(`the index ${index} is out of the range 0 to ${count - 1}`);
  return (base as Value[] | undefined)?.[index];
}

function foldConstructor(call: Call, args: readonly Value[], maker: ValueMaker): Value {
  const type: Type = call.naturalType;
  if (args.length === 0) return maker.zero(type);
  if (type.kind === "array" || type.kind === "struct") return args;
  const first = call.args[0].type;
  if (args.length === 1)
    return first.kind === type.kind ? maker.cast(args[0], first, type) : Array(type.count).fill(args[0]);
  if (type.kind === "vector") return ([] as Value[]).concat(...args);
  if (first.kind === "vector") return args;
  const rows = type.element.count;
  return Array.from({ length: type.count }, (_, column) => args.slice(column * rows, (column + 1) * rows));
}

function checkRanges({ name, parameters }: Overload, args: readonly (Value | undefined)[]): void {
  for (let i = 0; i < args.length; i++) {
    const { range } = parameters[i];
    const value = args[i];
    if (range && value !== undefined && anyComponent(value, (x) => x < range[0] || x > range[1])) {
      throw new Forbidden(`the ${parameters[i].name} of ${name} must be from ${range[0]} to ${range[1]}, not ${value}`);
    }
  }
}

/** For a constructor or a built-in function. */
export function foldCall(call: Call, args: readonly (Value | undefined)[], maker: ValueMaker): Value | undefined {
  const known = args.includes(undefined) ? undefined : (args as readonly Value[]);
  const { builtin } = call;
  if (!builtin) return known && foldConstructor(call, known, maker);
  checkRanges(builtin, args);
  const { check, fold } = builtin.function;
  check?.(args, call.args[0].type.scalar, call);
  return known && fold?.(known, call.args[0].type.scalar, call);
}
