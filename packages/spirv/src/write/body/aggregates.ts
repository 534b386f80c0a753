// Structs and arrays that need no memory. A store puts a part aside, and a load or a call takes parts out again.
import type { Block, Def, DerefInstr, Instr, IntrinsicInstr } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { partOf, type SpvType } from "../module/types.js";
import type { Value } from "../module/value.js";
import { localType } from "../module/variables.js";
import { type FunctionWriter, VALUE_FLAGS } from "./function-writer.js";
import { construct } from "./gather.js";
import { loadWhole, relayout, storeWhole } from "./memory.js";
import type { Aggregate, Part } from "./signatures.js";

/** What has been put in an object: a value for all of it, or something for some of its parts. */
export interface Contents {
  value: Value | undefined;
  parts: Map<number, Contents> | undefined;
}

function insertAt(f: FunctionWriter, whole: Value, path: readonly number[], part: Value): Value {
  f.open(Op.CompositeInsert, whole.type).word(part.id).word(whole.id).all(path);
  return f.hoist(whole.type, Math.max(whole.home, part.home), 0);
}

/** What has been put in an object. The rest of it is undefined. */
export function assemble(f: FunctionWriter, node: Contents | undefined, type: SpvType): Value {
  if (!node?.parts) return node?.value ?? f.module.constants.undef(type);
  const parts = [...node.parts].sort(([a], [b]) => a - b);
  const values = parts.map(([index, part]) => assemble(f, part, partOf(type, index)));
  if (values.length === (type.length || type.members.length)) return construct(f, type, values);
  return values.reduce((whole, value, i) => insertAt(f, whole, [parts[i][0]], value), f.module.constants.undef(type));
}

/** Each block that returns makes a result of its own. */
function holder({ of }: Part, { block }: Instr): Aggregate | Block | number {
  return of.kind === "local" ? of : of.kind === "result" ? block : of.index;
}

function typeAt(f: FunctionWriter, { of, path }: Part): SpvType {
  return path.reduce(partOf, localType(f.module, of.type));
}

function take(f: FunctionWriter, part: Part, user: Instr, flags: number): Value {
  const { path } = part;
  const type = typeAt(f, part);
  let node = f.held.get(holder(part, user));
  let depth = 0;
  while (node?.parts && depth < path.length) node = node.parts.get(path[depth++]);
  if (!node?.value || depth === path.length) return assemble(f, node, type);
  f.open(Op.CompositeExtract, type).word(node.value.id).all(path.slice(depth));
  return f.hoistPinned(type, node.value.home, flags);
}

function put(f: FunctionWriter, part: Part, user: Instr, value: Value): void {
  const { path } = part;
  const key = holder(part, user);
  let node = f.held.get(key) ?? { value: undefined, parts: undefined };
  f.held.set(key, node);
  for (let depth = 0; depth < path.length; depth++) {
    if (node.value) {
      node.value = insertAt(f, node.value, path.slice(depth), value);
      return;
    }
    node.parts ??= new Map();
    if (!node.parts.has(path[depth])) node.parts.set(path[depth], { value: undefined, parts: undefined });
    node = node.parts.get(path[depth])!;
  }
  node.value = value;
  node.parts = undefined;
}

function partAt(f: FunctionWriter, pointer: Def): Part | undefined {
  return f.context.signatures!.parts.get(pointer);
}

/** All that an argument points to, as a value. */
export function readArgument(f: FunctionWriter, call: Instr, pointer: Def, type: SpvType): Value {
  const part = partAt(f, pointer);
  return part ? relayout(f, take(f, part, call, 0), type) : loadWhole(f, pointer as DerefInstr, type, 0, {});
}

/** Puts what a call has returned where its argument points. */
export function writeResult(f: FunctionWriter, call: Instr, pointer: Def, value: Value): void {
  const part = partAt(f, pointer);
  if (part) put(f, part, call, relayout(f, value, typeAt(f, part)));
  else storeWhole(f, pointer, value, 0, {});
}

/** Deals with a load, a store or a copy of an aggregate that needs no memory, and says whether it was one. */
export function accessAggregate(f: FunctionWriter, instr: IntrinsicInstr): boolean {
  if (!f.context.signatures!.parts.size) return false;
  if (instr.op !== "load_deref" && instr.op !== "store_deref" && instr.op !== "copy_deref") return false;
  const [first, second] = instr.srcs;
  const part = partAt(f, first.def);
  if (instr.op === "copy_deref") {
    const { indices } = instr;
    const from = partAt(f, second.def);
    if (!part && !from) return false;
    f.stores.flush();
    const value = from && take(f, from, instr, 0);
    if (!part) storeWhole(f, first.def, value!, indices.dstAccess, indices);
    else if (value) put(f, part, instr, relayout(f, value, typeAt(f, part)));
    else put(f, part, instr, loadWhole(f, second.def as DerefInstr, typeAt(f, part), indices.srcAccess, indices));
  } else if (!part) return false;
  else if (instr.op === "load_deref") f.operands.bind(instr, take(f, part, instr, instr.flags & VALUE_FLAGS));
  else put(f, part, instr, f.operands.typed(second, typeAt(f, part)));
  return true;
}
