// The IR has no struct or array values, and gives a result through a pointer. SPIR-V has both, so calls can do without
// much of the memory that the IR gives them:
//
//     f(ret, p) { store ret.a, load p.x }          f(p) { return S(p.x) }
//     copy t, s;  call f(&r, &t);  load r.a        f(load s).a
import {
  Access,
  type Block,
  type CallInstr,
  type CfList,
  callGraph,
  type Def,
  type DerefInstr,
  declaredAccess,
  derefPath,
  findResults,
  forEachInstr,
  type Instr,
  type Parameter,
  type Results,
  type Shader,
  type ShaderFunction,
  type Type,
  typesEqual,
  type Variable,
} from "@nir/core";

/** A struct or an array that is a local or what a parameter points to, with what has been seen done to it. */
export class Aggregate {
  /** It has to stay in memory. */
  isPinned = false;
  /** A call reads or writes it as a value. */
  isPassed = false;
  isRead = false;
  lastWrite: Instr | undefined = undefined;

  constructor(
    readonly kind: "local" | "parameter" | "result",
    readonly type: Type,
    /** Its position among the parameters, unless it is a local. */
    readonly index = -1,
  ) {}
}

/** What a deref points to: members and elements that are known now. */
export interface Part {
  readonly of: Aggregate;
  readonly path: readonly number[];
}

/** How the functions of a shader take their parameters and give their results. */
export interface Signatures {
  readonly results: Results;
  /** The pointer parameters, results among them, whose struct or array is a value. */
  readonly byValue: ReadonlyMap<ShaderFunction, readonly number[]>;
  /** The pointers into the aggregates that need no memory. */
  readonly parts: ReadonlyMap<Def, Part>;
}

/** No instruction could put more parts together. */
const MAX_LENGTH = 0xfff0;

function isAggregate(type: Type | undefined): type is Type {
  return type?.kind === "struct" || type?.kind === "array";
}

function pointsToAggregate({ mode, type }: Parameter): boolean {
  return mode === "function_temp" && isAggregate(type);
}

/** The member, or the element within bounds, that a deref is known to select; else -1. */
function selected(deref: DerefInstr): number {
  if (deref.op === "deref_struct") return deref.member;
  if (deref.op !== "deref_array") return -1;
  const [{ def: parent }, { def: index }] = deref.srcs;
  const { length } = (parent as DerefInstr).type as { length?: unknown };
  const isFixed = index.op === "load_const" && typeof length === "number" && length <= MAX_LENGTH;
  return isFixed && index.values[0] < length ? Number(index.values[0]) : -1;
}

/** What an instruction does with all that one of its sources points to, if a value would do in place of memory. */
function roleOf(instr: Instr, at: number, { results, byValue }: Signatures): "read" | "write" | undefined {
  const deref = instr.srcs[at].def;
  if (deref.kind !== "deref" || declaredAccess(deref) & Access.volatile) return undefined;
  if (instr.kind === "call") {
    if (results.functions.get(instr.callee)?.index === at) return "write";
    return byValue.get(instr.callee)?.includes(at) ? "read" : undefined;
  }
  if (instr.op === "copy_deref")
    return instr.indices[at ? "srcAccess" : "dstAccess"] ? undefined : at ? "read" : "write";
  if (instr.op === "load_deref") return instr.indices.access ? undefined : "read";
  if (instr.op !== "store_deref" || at || instr.indices.access) return undefined;
  return instr.indices.writeMask === (1 << instr.srcs[1].def.numComponents) - 1 ? "write" : undefined;
}

function isWithin(block: Block, outer: CfList): boolean {
  let { list } = block;
  while (list !== outer && list.owner && list.owner.kind !== "function") list = list.owner.list;
  return list === outer;
}

/**
 * Notes an access, in the order of the text, and says whether a value can still stand for the aggregate. A parameter is
 * only read, and a result is written by the blocks that return it. A local is written by one block and then only read,
 * in code that cannot be reached around that block.
 */
function admits(aggregate: Aggregate, instr: Instr, isWrite: boolean): boolean {
  const { kind, lastWrite, isRead } = aggregate;
  const { block } = instr;
  aggregate.isPassed ||= instr.kind === "call";
  if (isWrite) aggregate.lastWrite = instr;
  else aggregate.isRead = true;
  if (kind === "parameter") return !isWrite;
  if (kind === "result") return isWrite && block.succs[0] === block.fn.endBlock;
  if (isWrite) return !isRead && (lastWrite ?? instr).block === block;
  return !!lastWrite && lastWrite !== instr && isWithin(block, lastWrite.block.list);
}

/** The local or the parameter that a pointer to a function's memory comes from. */
function rootOf(pointer: Def): Variable | "parameter" | undefined {
  const root = pointer.kind === "deref" ? derefPath(pointer)[0] : pointer;
  if (root.op === "deref_var") return root.variable;
  return (root.op === "deref_cast" ? root.srcs[0].def : root).op === "load_param" ? "parameter" : undefined;
}

/** A parameter of which the source said nothing may be any pointer. */
function mayPointToLocal(def: Def): boolean {
  if (def.op !== "load_param") return def.kind === "deref" && def.mode === "function_temp";
  const { mode, type } = def.block.fn.params[def.indices.paramIdx];
  return mode ? mode === "function_temp" : !type;
}

/** Whether an argument can be read before the call: the callee could change it only through another, not in `harmless`. */
function staysFixed({ srcs }: CallInstr, { index, type }: Aggregate, harmless: readonly number[]): boolean {
  const { def } = srcs[index];
  if (def.kind !== "deref" || def.mode !== "function_temp" || !typesEqual(def.type, type)) return false;
  const root = rootOf(def);
  return srcs.every(({ def: other }, at) => {
    if (harmless.includes(at) || !mayPointToLocal(other)) return true;
    return !!root && (rootOf(other) ?? root) !== root;
  });
}

/** Follows the pointers into a function's aggregates, and pins those that are used as only memory can be. */
function followPointers(
  fn: ShaderFunction,
  aggregates: ReadonlyMap<Variable | number, Aggregate>,
  signatures: Signatures,
): Map<Def, Part> {
  const parts = new Map<Def, Part>();
  const partAt = (instr: Instr): Part | undefined => {
    if (instr.op === "deref_var" || instr.op === "load_param") {
      const of = aggregates.get(instr.op === "deref_var" ? instr.variable : instr.indices.paramIdx);
      return of && { of, path: [] };
    }
    const parent = instr.kind === "deref" ? parts.get(instr.srcs[0].def) : undefined;
    if (!parent || instr.kind !== "deref") return undefined;
    if (instr.op === "deref_cast")
      return !parent.path.length && typesEqual(instr.type, parent.of.type) ? parent : undefined;
    const index = selected(instr);
    return index < 0 ? undefined : { of: parent.of, path: [...parent.path, index] };
  };
  forEachInstr(fn, (instr) => {
    const part = partAt(instr);
    if (part) parts.set(instr as Def, part);
    else {
      instr.srcs.forEach(({ def }, at) => {
        const aggregate = parts.get(def)?.of;
        if (!aggregate || aggregate.isPinned) return;
        const role = roleOf(instr, at, signatures);
        aggregate.isPinned = !role || !admits(aggregate, instr, role === "write");
      });
    }
  });
  return parts;
}

/** Decides what the calls of a shader pass as values. */
export function findSignatures(shader: Shader): Signatures {
  const byValue = new Map<ShaderFunction, readonly number[]>();
  const parts = new Map<Def, Part>();
  const signatures = { results: findResults(shader), byValue, parts };
  if (!shader.functions.some((fn) => fn.params.some(pointsToAggregate))) return signatures;
  for (const [fn, calls] of callGraph(shader)) {
    const result = signatures.results.functions.get(fn);
    const aggregates = new Map<Variable | number, Aggregate>();
    fn.params.forEach((param, i) => {
      if (!pointsToAggregate(param) || (param.isReturn && (!result || result.values))) return;
      aggregates.set(i, new Aggregate(param.isReturn ? "result" : "parameter", param.type!, i));
    });
    const params = [...aggregates.values()];
    for (const local of fn.locals)
      if (isAggregate(local.type) && !local.initializer) aggregates.set(local, new Aggregate("local", local.type));
    if (!aggregates.size) continue;
    const found = followPointers(fn, aggregates, signatures);
    const free = (): number[] => params.filter((it) => !it.isPinned).map((it) => it.index);
    const harmless = [...free(), result?.index ?? -1];
    for (const param of params)
      if (param.kind === "parameter") param.isPinned ||= !calls.every((call) => staysFixed(call, param, harmless));
    byValue.set(fn, free());
    // A local that no call takes is the source's own, and keeps its name.
    for (const [def, part] of found)
      if (!part.of.isPinned && (part.of.kind !== "local" || part.of.isPassed)) parts.set(def, part);
  }
  return signatures;
}
