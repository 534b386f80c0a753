// Reads the non-semantic instructions in functions. It builds nothing, and asks for no value that the code has not made,
// so the IR is what it would be without them.
import { identitySwizzle, isNumericType, type NumericType, type Swizzled, type Variable } from "@nir/core";
import { type Lanes, type Part, within } from "../../debug/marks.js";
import { asNode, asNumber, Debug, isSourceVariable, type Operand } from "../../debug/nodes.js";
import { holderOf, Tracker } from "../../debug/tracker.js";
import { Op } from "../../grammar/enums.js";
import { type Body, isDef, type Source, type Value } from "../body/body.js";
import { type Place, partAt } from "../body/locals.js";
import type { FunctionInfo, Module } from "../module/module.js";
import { partType, type TypeInfo } from "../module/types.js";
import { Declarations, sourceOffsets } from "./declarations.js";
import { ScopedLines } from "./scopes.js";

/** The operand of `DebugGlobalVariable` that is the variable. */
const GLOBAL_VARIABLE = 7;
/** The `DebugOperation` that goes from a pointer to what it points to. */
const DEREF = 0;
/** A struct or an array with more values than this is not followed part by part. */
const MAX_PARTS = 256;

/** What a `DebugDeclare` or a `DebugValue` says. */
interface Binding {
  readonly part: Part;
  readonly id: number;
  /** `unknown` is for an expression that computes the variable from `id`. */
  readonly role: "memory" | "value" | "unknown";
}

function swizzled(source: Source): Swizzled {
  return source.kind === "view" ? source : { def: source, swizzle: identitySwizzle(source.numComponents) };
}

export class DebugReader {
  private readonly tracker: Tracker;
  private readonly declarations: Declarations;
  private readonly lines: ScopedLines | undefined;
  /** Local names for global variables, by the ids of those. */
  private readonly aliases: [id: number, part: Part][] = [];

  constructor(private readonly m: Module) {
    const declarations = new Declarations(m);
    this.declarations = declarations;
    this.tracker = new Tracker(declarations.sources(), declarations.nodes);
    this.lines = m.debugSet < 0 ? undefined : new ScopedLines(m, declarations);
    m.lines = this.lines ?? m.lines;
  }

  private binding(at: number): Binding | undefined {
    const { m, declarations } = this;
    const debug = declarations.debugNumber(at);
    if (debug !== Debug.Declare && debug !== Debug.Value) return undefined;
    const [variable, id, expression, ...indices] = declarations.operandIds(at);
    const node = asNode(declarations.operand(variable));
    const path = indices.map((index) => declarations.operand(index));
    if (!node || !isSourceVariable(node) || path.some((index) => index?.kind !== "literal")) return undefined;
    const part = { node, origin: this.lines!.placeOf(at), path: path.map(asNumber) };
    const steps = asNode(declarations.operand(expression))?.operands ?? [];
    const info = m.types[m.typeIds[id]];
    const isPointer = !!info && info.storage >= 0 && !info.components;
    const isPlain = steps.every((step) => isPointer && asNumber(asNode(step)?.operands[0]) === DEREF);
    return { part, id, role: !isPlain ? "unknown" : isPointer ? "memory" : "value" };
  }

  private holdPlace(r: Body, place: Place, part: Part): void {
    const { info, variable } = place;
    if (!variable) for (let i = 0; i < info.length; i++) this.holdPlace(r, partAt(r, place, i), within(part, [i]));
    else if (isNumericType(info.type!) && info.components === variable.numComponents)
      this.tracker.declareHeld(variable, [part], info.type);
  }

  /** Called before a function's blocks are read, since a local may be stored to before it is declared. */
  enter(r: Body, source: FunctionInfo): void {
    const { m, declarations, tracker } = this;
    r.fn.shader.debug = tracker;
    if (declarations.isEmpty) return;
    const standIn = declarations.standIns.get(m.words[source.at + 2]);
    if (standIn) tracker.declare(r.fn, { node: standIn, origin: undefined, path: [] });
    for (let at = source.at; at < source.end; at = m.end(at)) {
      const { part, id = 0, role } = this.binding(at) ?? {};
      const place = role === "memory" ? m.places[id] : undefined;
      if (place && !place.local.isPinned) this.holdPlace(r, place, part!);
      if (declarations.debugNumber(at) !== Debug.FunctionDefinition) continue;
      const node = asNode(declarations.operand(m.words[at + 5]));
      if (node?.debug === Debug.Function) tracker.declare(r.fn, { node, origin: this.lines!.placeOf(at), path: [] });
    }
  }

  /** Reads what stands among the phis of a block, up to `start`. */
  startBlock(r: Body, label: number, start: number): void {
    for (let at = this.m.offsets[label]; at < start; at = this.m.end(at)) this.read(r, at);
  }

  private known(r: Body, id: number): Source | undefined {
    const source = this.m.defs[id];
    return source?.block.fn === r.fn ? source : undefined;
  }

  /** The value of an id that is a scalar, a vector or a matrix. */
  private lanesOf(r: Body, id: number): Lanes | undefined {
    const { m } = this;
    const type = m.types[m.typeIds[id]]?.type;
    const source = this.known(r, id);
    const constant = m.constants[id];
    if (!type || !isNumericType(type)) return undefined;
    if (constant?.kind === "literal") return { kind: "lanes", type, lanes: [], constant };
    return source && this.tracker.follow(swizzled(source), type);
  }

  private assignParts(r: Body, part: Part, value: Value, info: TypeInfo): void {
    const { origin } = part;
    if (isDef(value) && isNumericType(info.type!)) {
      const lanes = this.tracker.follow(swizzled(value), info.type as NumericType);
      this.tracker.add(r.b.cursor, { kind: "assign", origin, part, value: lanes });
    } else if (value.kind === "parts" && info.leaves <= MAX_PARTS) {
      for (const [i, inner] of value.parts.entries()) this.assignParts(r, within(part, [i]), inner, partType(info, i));
    } else this.tracker.add(r.b.cursor, { kind: "assign", origin, part, value: undefined });
  }

  private bind(r: Body, { part, id, role }: Binding): void {
    const { tracker } = this;
    const { origin } = part;
    const aggregate = role === "value" ? r.others.get(id) : undefined;
    if (role === "memory") {
      const root = this.known(r, id);
      const standIn = this.declarations.operand(id);
      if (root?.kind === "deref" && (root.op === "deref_var" || root.op === "deref_cast"))
        tracker.declare(holderOf(root), part);
      else if (standIn?.kind === "node") this.aliases.push([id, part]);
      tracker.add(r.b.cursor, { kind: "declare", origin, part });
    } else if (aggregate?.kind === "parts") this.assignParts(r, part, aggregate, aggregate.info);
    else {
      const value = role === "value" ? this.lanesOf(r, id) : undefined;
      tracker.add(r.b.cursor, { kind: "assign", origin, part, value });
    }
  }

  private noteLeaving(r: Body, at: number): void {
    const op = this.m.words[at] & 0xffff;
    if (op === Op.Branch || op === Op.Return || op === Op.ReturnValue)
      this.tracker.add(r.b.cursor, { kind: "leave", origin: this.lines!.at(at) });
  }

  /** Reads an instruction if it is non-semantic. Lines and scopes have been read already. */
  read(r: Body, at: number): void {
    const { declarations } = this;
    const binding = this.binding(at);
    const node = declarations.debugNumber(at) < 0 ? declarations.newNode(at) : undefined;
    if (binding) this.bind(r, binding);
    else if (declarations.debugNumber(at) === Debug.Line) this.noteLeaving(r, this.m.end(at));
    if (!node) return;
    const operands = declarations
      .operandIds(at)
      .map((id): Operand | Lanes => declarations.operand(id) ?? this.lanesOf(r, id));
    this.tracker.add(r.b.cursor, { kind: "other", origin: this.m.lines?.at(at), node, operands });
  }

  /** Ties an entry point's global variables, by id, to what describes them. */
  adopt(variables: ReadonlyMap<number, Variable>): void {
    const { tracker, declarations } = this;
    const byStandIn = new Map<Operand, Variable>();
    for (const [id, node] of declarations.standIns) {
      const variable = node.op === Op.Variable ? variables.get(id) : undefined;
      if (!variable) continue;
      byStandIn.set(node, variable);
      tracker.declare(variable, { node, origin: undefined, path: [] });
    }
    for (const node of declarations.nodes) {
      const variable = node.debug === Debug.GlobalVariable && byStandIn.get(node.operands[GLOBAL_VARIABLE]);
      if (variable) tracker.declare(variable, { node, origin: undefined, path: [] });
    }
    for (const [id, part] of this.aliases) if (variables.has(id)) tracker.declare(variables.get(id)!, part);
  }
}

/** A reader for a module that has non-semantic instructions, or an `OpSource` that names a file. */
export function readDebug(m: Module): DebugReader | undefined {
  const namesFile = (at: number): boolean => (m.words[at] & 0xffff) === Op.Source && m.end(at) > at + 3;
  return [...m.sets.values()].includes("ignored") || sourceOffsets(m, Op.Name).some(namesFile)
    ? new DebugReader(m)
    : undefined;
}
