// The IR has no struct or array values. Here they stand for their parts, for a constant, or for memory that still
// holds them, so that a load that is only stored again becomes one copy.
import {
  Access,
  after,
  atStart,
  type Block,
  type Constant,
  type DerefInstr,
  type DerefVarInstr,
  declaredAccess,
  Flag,
  hasUses,
  type Instr,
  isReadOnlyMode,
  type Literal,
  lastInstr,
  type Scope,
  type SourceLocation,
  uncheckedVariable,
  type VariableMode,
} from "@nir/core";
import { constantPart } from "../module/constants.js";
import { partType, plainType, type TypeInfo } from "../module/types.js";
import { type Body, isDef, type Value } from "./body.js";

/** The indices of a load or a store. */
export interface Accessed {
  readonly access: number;
  readonly alignMul: number;
  readonly memoryScope: Scope;
}

export const PLAIN: Accessed = { access: 0, alignMul: 0, memoryScope: "none" };

/** A load that has not been made. If its memory is written before it is needed, a copy is put where it stood. */
interface Load {
  deref: DerefInstr;
  how: Accessed;
  readonly info: TypeInfo;
  /** The count of writes when it stood; -1 if nothing writes its memory. */
  writes: number;
  readonly block: Block;
  readonly previous: Instr | undefined;
  readonly origin: SourceLocation | undefined;
}

interface Loaded {
  readonly kind: "loaded";
  readonly info: TypeInfo;
  readonly load: Load;
  readonly path: readonly number[];
}

export type Aggregate =
  | { readonly kind: "parts"; readonly info: TypeInfo; readonly parts: readonly Value[] }
  /** Undefined without a constant. */
  | { readonly kind: "constant"; readonly info: TypeInfo; readonly constant: Constant | undefined }
  | Loaded;

/** Larger aggregates are kept in memory, which bounds what one store can become. */
const MAX_PARTS = 256;

/** Other lanes may write such memory at any time, so its load can be neither put off nor repeated. */
const MADE_AT_ONCE = Access.volatile | Access.coherent | Access.makeVisible | Access.nonPrivate;

function memoryClass(mode: VariableMode): number {
  return mode === "function_temp" ? 0 : mode === "shader_temp" ? 1 : 2;
}

function child(r: Body, deref: DerefInstr, index: number): DerefInstr {
  return deref.type.kind === "struct" ? r.b.derefStruct(deref, index) : r.b.derefArray(deref, r.int(index));
}

/** How a part of what `deref` points to is accessed: it may be less aligned, and a member has its own qualifiers. */
function accessOfChild(how: Accessed, { type }: DerefInstr, index: number): Accessed {
  const member = type.kind === "struct" ? type.members[index] : undefined;
  const offset = (type.kind === "array" ? type.stride * index : (member?.offset ?? 0)) | how.alignMul;
  const alignMul = how.alignMul && (offset & -offset) >>> 0;
  const access = how.access | ((member?.qualifiers?.access ?? 0) & (Access.volatile | Access.coherent));
  return alignMul === how.alignMul && access === how.access ? how : { ...how, access, alignMul };
}

function copy(r: Body, to: DerefInstr, toHow: Accessed, from: DerefInstr, fromHow: Accessed): void {
  r.b.intrinsic("copy_deref", [to, from], {
    dstAccess: toHow.access,
    srcAccess: fromHow.access,
    alignMul: Math.min(toHow.alignMul || fromHow.alignMul, fromHow.alignMul || toHow.alignMul),
    memoryScope: toHow.memoryScope === "none" ? fromHow.memoryScope : toHow.memoryScope,
  });
}

export function noteWrite(r: Body, deref: DerefInstr): void {
  if (isReadOnlyMode(deref.mode)) r.m.fail(`${deref.mode} memory cannot be written`);
  r.writes[memoryClass(deref.mode)]++;
}

function snapshot(r: Body, load: Load): void {
  const { b } = r;
  const { cursor, flags, origin } = b;
  b.cursor = load.previous ? after(load.previous) : atStart(load.block);
  b.flags = 0;
  b.origin = load.origin;
  const temporary = b.derefVar(r.local(plainType(load.info)));
  copy(r, temporary, PLAIN, load.deref, load.how);
  b.cursor = cursor;
  b.flags = flags;
  b.origin = origin;
  load.deref = temporary;
  load.how = PLAIN;
  load.writes = -1;
}

/** Memory that holds a loaded aggregate now. */
function locate(r: Body, { load, path }: Loaded): [DerefInstr, Accessed] {
  if (load.writes >= 0 && load.writes !== r.writes[memoryClass(load.deref.mode)]) snapshot(r, load);
  let deref = r.reach(load.deref);
  let { how } = load;
  for (const index of path) {
    how = accessOfChild(how, deref, index);
    deref = child(r, deref, index);
  }
  return [deref, how];
}

/** Loads data of any type. Memory that is `settled` is never written again. */
export function loadValue(r: Body, deref: DerefInstr, info: TypeInfo, how: Accessed = PLAIN, settled = false): Value {
  if (info.components) return r.b.intrinsic("load_deref", [deref], how === PLAIN ? undefined : how);
  if (info.isUnsized) r.m.fail("a run-time array cannot be loaded");
  const { block } = r;
  const writes = settled || isReadOnlyMode(deref.mode) ? -1 : r.writes[memoryClass(deref.mode)];
  const load: Load = { deref, how, info, writes, block, previous: lastInstr(block), origin: r.b.origin };
  if ((how.access | (r.m.hasSharedAccess ? declaredAccess(deref) : 0)) & MADE_AT_ONCE) snapshot(r, load);
  return { kind: "loaded", info, load, path: [] };
}

/** An element or a member, at an index that has been checked. */
export function partOf(r: Body, whole: Aggregate, index: number): Value {
  const info = partType(whole.info, index);
  if (whole.kind === "parts") {
    const part = whole.parts[index];
    return isDef(part) ? r.reach(part) : part;
  }
  if (whole.kind === "constant") {
    const constant = whole.constant && constantPart(r.m, whole.constant, whole.info, index);
    if (!info.components) return { kind: "constant", info, constant };
    return constant ? r.constant(constant as Literal) : r.undef(info.components, info.bitSize);
  }
  const part: Loaded = { kind: "loaded", info, load: whole.load, path: [...whole.path, index] };
  if (!info.components) return part;
  const [deref, how] = locate(r, part);
  return loadValue(r, deref, info, how);
}

/** The read-only variable that holds a constant. */
export function table(r: Body, constant: Constant, info: TypeInfo): DerefVarInstr {
  const { tables } = r.entry;
  // One zero stands for the zeros of every type.
  const key = constant.kind === "zero" ? info : constant;
  if (!tables.has(key)) tables.set(key, uncheckedVariable("constant", plainType(info), "", { initializer: constant }));
  return r.root(tables.get(key)!);
}

function storeConstant(r: Body, deref: DerefInstr, how: Accessed, constant: Constant, info: TypeInfo): void {
  if (deref.op === "deref_var" && deref.mode === "function_temp") r.filled.set(deref, info);
  const isFirstUse = r.block === r.fn.shader.entryPoint.body.first && !r.hasCalled && !hasUses(deref);
  const variable = deref.op === "deref_var" && deref.mode === "shader_temp" ? deref.variable : undefined;
  if (isFirstUse && variable && !variable.initializer) variable.initializer = constant;
  else copy(r, deref, how, table(r, constant, info), PLAIN);
}

function write(r: Body, deref: DerefInstr, value: Value, how: Accessed, counts: boolean): void {
  if (isDef(value)) r.b.intrinsic("store_deref", [deref, value], how === PLAIN ? undefined : how);
  else if (value.kind === "loaded") copy(r, deref, how, ...locate(r, value));
  else if (value.kind === "constant" && (value.info.hasArray || value.info.leaves > MAX_PARTS || !value.constant)) {
    if (value.constant) storeConstant(r, deref, how, value.constant, value.info);
  } else {
    r.m.spend(value.info.length);
    for (let i = 0; i < value.info.length; i++) {
      const part = partOf(r, value, i);
      write(r, child(r, deref, i), part, accessOfChild(how, deref, i), counts);
    }
  }
  if (counts) noteWrite(r, deref);
}

export function storeValue(r: Body, deref: DerefInstr, value: Value, how: Accessed = PLAIN): void {
  write(r, deref, value, how, true);
}

/** A new local that holds a value. */
export function spill(r: Body, value: Value, info: TypeInfo): DerefInstr {
  const { flags } = r.b;
  const temporary = r.newRoot(r.local(plainType(info)));
  r.b.flags &= ~Flag.relaxedPrecision;
  write(r, temporary, value, PLAIN, false);
  r.b.flags = flags;
  return temporary;
}

export function fromParts(r: Body, info: TypeInfo, parts: readonly Value[]): Value {
  if (info.leaves <= MAX_PARTS) return { kind: "parts", info, parts };
  const temporary = r.newRoot(r.local(plainType(info)));
  for (let i = 0; i < parts.length; i++) write(r, child(r, temporary, i), parts[i], PLAIN, false);
  return loadValue(r, temporary, info, PLAIN, true);
}

/** An aggregate with one part replaced. */
export function withPart(r: Body, whole: Aggregate, index: number, part: Value): Value {
  const { info } = whole;
  if (info.leaves <= MAX_PARTS) {
    r.m.spend(info.length);
    return fromParts(
      r,
      info,
      Array.from({ length: info.length }, (_, i) => (i === index ? part : partOf(r, whole, i))),
    );
  }
  const temporary = spill(r, whole, info);
  write(r, child(r, temporary, index), part, PLAIN, false);
  return loadValue(r, temporary, info, PLAIN, true);
}
