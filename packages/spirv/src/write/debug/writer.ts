// Debug information is written when all code is complete, among instructions that it can no longer change.
import { type Def, instrsOfKind, type Shader, type SourceLocation } from "@nir/core";
import type { Part } from "../../debug/marks.js";
import { Debug, type DebugNode, detailOf } from "../../debug/nodes.js";
import { type Anchor, Tracker, trackerOf } from "../../debug/tracker.js";
import { Op } from "../../grammar/enums.js";
import type { FunctionWriter } from "../body/function-writer.js";
import { Section, type Written } from "../code.js";
import type { Module } from "../module/module.js";
import { Value } from "../module/value.js";
import type { Globals } from "../module/variables.js";
import { Declarations } from "./declarations.js";
import { Components, FinishedFunction } from "./finished-function.js";
import { type Memory, type Note, Notes, type Passed, type Placed } from "./notes.js";

export function hasDebugInfo({ debug }: Shader): boolean {
  return debug instanceof Tracker;
}

export class DebugWriter {
  /** What follows the strings, and what follows the names. */
  readonly sources = new Section();
  readonly processes = new Section();
  private readonly declarations: Declarations;
  private readonly components = new Components();
  private passed: Passed[] = [];
  /** By id. */
  private readonly functions = new Map<number, { f: FunctionWriter; passed: readonly Passed[] }>();
  private readonly globalMemory: Memory[] = [];
  private readonly defined = new Set<DebugNode>();

  constructor(
    private readonly module: Module,
    private readonly shaders: readonly Shader[],
  ) {
    this.declarations = new Declarations(module, shaders);
  }

  /** Notes that the code up to an instruction, or up to the start of a block, has been written. */
  reach({ fn, current: label }: FunctionWriter, anchor: Anchor): void {
    if (!label) return;
    for (const mark of trackerOf(fn.shader)?.marksAt(anchor) ?? [])
      this.passed.push({ mark, label, record: label.body.tail });
  }

  endFunction(f: FunctionWriter): void {
    this.functions.set(f.id, { f, passed: this.passed });
    this.passed = [];
    for (const { node } of trackerOf(f.fn.shader)?.partsOf(f.fn) ?? [])
      if (node.op === Op.Function) this.declarations.ids.set(node, f.id);
  }

  endShader(shader: Shader, globals: Globals): void {
    for (const [variable, { id }] of globals.declared) {
      for (const part of trackerOf(shader)?.partsOf(variable) ?? []) {
        if (part.node.op === Op.Variable) this.declarations.ids.set(part.node, id);
        else this.globalMemory.push({ part, id, isOwn: false });
      }
    }
  }

  private keeps({ debug }: DebugNode): boolean {
    const { source, nonSemantic } = this.module.keeps;
    return nonSemantic && (source || debug < 0);
  }

  private writeSources({ sources }: Tracker): void {
    const { code, features } = this.module;
    for (const { op, operands } of sources) {
      if (op === Op.ModuleProcessed && features.version < 1) continue;
      const words = operands.map((word) => (typeof word === "number" ? word : this.declarations.text(word)));
      code
        .begin(op)
        .all(words)
        .end(op === Op.ModuleProcessed ? this.processes : this.sources);
    }
  }

  private memoryOf({ fn, locals, params }: FunctionWriter, code: FinishedFunction): Memory[] {
    const tracker = trackerOf(fn.shader);
    const own: Memory[] = [];
    const add = (parts: readonly Part[] = [], { id }: Value): void => {
      for (const part of parts) own.push({ part, id, isOwn: true });
    };
    for (const [variable, value] of locals ?? []) add(tracker?.partsOf(variable), value);
    for (const cast of fn.params.length ? instrsOfKind(fn, "deref") : []) {
      const source = cast.op === "deref_cast" ? cast.srcs[0].def : undefined;
      const param = source?.op === "load_param" ? params[source.indices.paramIdx] : undefined;
      if (param && !(param instanceof Value) && !param.indices.length && code.isVariable(param.base.id))
        add(tracker?.partsOf(cast), param.base);
    }
    return [...own, ...this.globalMemory].filter(({ part }) => this.keeps(part.node));
  }

  private place(passed: readonly Passed[], code: FinishedFunction): Placed[] {
    return passed.flatMap(({ mark, label, record }): Placed[] => {
      const place = code.placeAfter(record, label.id(this.module.code));
      const isKept = mark.kind === "leave" || this.keeps(mark.kind === "other" ? mark.node : mark.part.node);
      return place && isKept ? [[mark, place]] : [];
    });
  }

  private notesOf(f: FunctionWriter, marks: readonly Placed[], code: FinishedFunction): Note[] {
    const { declarations, components, module } = this;
    const isHere = (def: Def): boolean => !def.removed && def.block.fn === f.fn;
    const notes = new Notes({
      code,
      components,
      declarations,
      peek: (def, index) => (isHere(def) ? f.operands.peek(def, index) : undefined),
      constant: (def, index = 0) =>
        def.op === "load_const" ? def.values[index] : isHere(def) ? f.operands.constant(def, index) : undefined,
      newId: () => module.code.id(),
    });
    const definitions: Note[] = [];
    for (const { node, origin } of trackerOf(f.fn.shader)?.partsOf(f.fn) ?? []) {
      if (node.debug !== Debug.Function || !this.keeps(node) || this.defined.has(node)) continue;
      this.defined.add(node);
      const operands = [declarations.operand(node), f.id];
      definitions.push({ place: code.start, origin, set: node.set, number: Debug.FunctionDefinition, operands });
    }
    return [...definitions, ...notes.place(marks, this.memoryOf(f, code))].sort((a, b) => a.place - b.place);
  }

  /** Writes a function again, with its notes, and with a scope and a line wherever those change. */
  private weave(code: FinishedFunction, notes: readonly Note[], marks: readonly Placed[]): void {
    const { declarations, module } = this;
    const to = module.functions;
    const leaving = new Map(
      marks.flatMap(([{ kind, origin }, place]) => (kind === "leave" ? [[code.blockOf(place), origin]] : [])),
    );
    /** The operands of the `DebugScope` and the `DebugLine` that hold, which a block starts without. */
    let [scopeKey, lineKey, debugSet] = ["", "", ""];
    const say = (number: Debug, operands: readonly number[]): number =>
      declarations.open(debugSet, number).all(operands).define(to);
    const moveTo = (origin: SourceLocation | undefined): void => {
      const { scope, source, lineEnd = 0, columnEnd = 0 } = detailOf(origin) ?? {};
      const [scopeId, sourceId] = [scope, source].map((node) => declarations.operand(node));
      debugSet = (scope ?? source)?.set ?? debugSet;
      const within = scopeId ? [scopeId, declarations.call(origin!.inlinedAt)].filter(Boolean) : [];
      if (scopeId && within.join() !== scopeKey) say(Debug.Scope, within);
      scopeKey = within.join() || scopeKey;
      const numbers = sourceId ? [origin!.line, lineEnd, origin!.column, columnEnd] : [];
      const line = sourceId ? [sourceId, ...numbers.map((number) => declarations.uint(number))] : [];
      if (line.join() !== lineKey) say(sourceId ? Debug.Line : Debug.NoLine, line);
      lineKey = line.join();
    };
    let next = 0;
    code.instructions.forEach((instruction, position) => {
      const { opcode, origin, head } = instruction;
      if (opcode === Op.Label) scopeKey = lineKey = "";
      for (; notes[next]?.place === position; next++) {
        const { set, number, operands, type, id } = notes[next];
        moveTo(notes[next].origin);
        declarations.open(set, number, Op.ExtInst, type).all(operands).define(to, id);
      }
      const leaves = opcode === Op.Branch || opcode === Op.Return;
      const own = (leaves && leaving.get(code.blockOf(position))) || origin;
      if (code.isInBody(position) && (own || !leaves)) moveTo(own);
      // The rest of the locations become `OpLine`.
      if (detailOf(origin)?.source) module.code.origins!.delete(head);
      module.code.append(to, instruction);
    });
  }

  /** Adds the debug information to a module whose code is complete. */
  finish(): void {
    const { module, declarations, components } = this;
    const { code, functions, globals } = module;
    // Entry points that were specialised have a tracker each, over the nodes of their one module.
    const byNodes = new Map(this.shaders.flatMap((shader) => trackerOf(shader) ?? []).map((it) => [it.nodes, it]));
    const trackers = [...byNodes.values()];
    code.origin = undefined;
    if (module.keeps.source) for (const tracker of trackers) this.writeSources(tracker);
    for (const instruction of code.list(globals)) components.note(instruction);
    declarations.write(trackers.flatMap(({ nodes }) => nodes.filter((node) => this.keeps(node))));
    const all = code.list(functions);
    let instructions: Written[] = [];
    functions.head = functions.tail = 0;
    for (const instruction of all) {
      instructions.push(instruction);
      if (instruction.opcode !== Op.FunctionEnd) continue;
      const finished = new FinishedFunction(instructions, components);
      const { f, passed } = this.functions.get(instructions[0].words[2])!;
      const marks = this.place(passed, finished);
      this.weave(finished, this.notesOf(f, marks, finished), marks);
      instructions = [];
    }
  }
}
