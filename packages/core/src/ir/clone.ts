import { requireCore } from "../version.js";
import { addContinueList, insertIf, insertLoop, insertPhi } from "./control-flow.js";
import { atEnd, beforeJump, type Cursor } from "./cursor.js";
import { newArray } from "./data.js";
import { addPhiSrc, placeInstr, setFlags } from "./edit.js";
import { createInfo } from "./info.js";
import type { Def, Instr, PhiInstr, Src } from "./instr.js";
import { type Block, type CfList, type CfNode, newList } from "./nodes.js";
import type { Located, SourceLocation } from "./origin.js";
import { createFunction, createShader, type Shader, type ShaderFunction } from "./shader.js";
import { InstrMap } from "./side-tables.js";
import { InstrNode, NO_SRCS, SrcNode } from "./storage.js";
import { setSrc } from "./uses.js";
import { createVariable, type Variable } from "./variable.js";

/** What stands for what in a copy. Whatever has no entry stands for itself. */
export interface CloneMap {
  /** Filled in as values are copied. An instruction that already has an entry is not copied. */
  readonly values: { get(def: Def): Def | undefined; set(def: Def, copy: Def): unknown };
  /** Filled in as blocks are copied. */
  readonly blocks?: Map<Block, Block>;
  readonly variables?: ReadonlyMap<Variable, Variable>;
  readonly functions?: ReadonlyMap<ShaderFunction, ShaderFunction>;
  /** Gives the location of each copy from that of its original. */
  readonly origins?: (origin: SourceLocation | undefined) => SourceLocation | undefined;
}

/** Copies an instruction, other than a phi, to a cursor. `srcs` are the copy's sources, by default the same values. */
export function cloneInstr<T extends Instr>(instr: T, cursor: Cursor, srcs?: readonly Def[]): T {
  const from = instr as unknown as InstrNode;
  const copy = new InstrNode(from.kind, from.op, from.info, from.numComponents, from.bitSize, from.data);
  copy.flags = from.flags;
  copy.type = from.type;
  copy.mode = from.mode;
  copy.name = from.name;
  copy.origin = from.origin;
  const { length } = from.srcs;
  copy.srcs = length ? newArray(length) : NO_SRCS;
  for (let i = 0; i < length; i++) {
    const src = from.srcs[i];
    copy.srcs[i] = new SrcNode(copy, srcs ? srcs[i] : src.def, src.swizzle, src.tag);
  }
  placeInstr(copy as Instr, cursor);
  return copy as unknown as T;
}

class Cloner {
  private readonly blocks: Map<Block, Block>;
  private readonly phis: PhiInstr[] = [];
  /** Sources whose values were not copied yet. Only in unreachable code can that happen later. */
  private readonly outer: Src[] = [];
  private readonly operands: Def[] = [];

  constructor(private readonly map: CloneMap) {
    this.blocks = map.blocks ?? new Map();
  }

  private locate(copy: Located, { origin }: Located): void {
    const { origins } = this.map;
    copy.origin = origins ? origins(origin) : origin;
  }

  private copyInstr(instr: Instr, cursor: Cursor): void {
    const { values, variables, functions } = this.map;
    const { operands } = this;
    const { srcs } = instr;
    for (let i = 0; i < srcs.length; i++) operands[i] = values.get(srcs[i].def) ?? srcs[i].def;
    const copy = cloneInstr(instr, cursor, operands);
    // Constants and variables that have no location are found by their uses, which say more than a call would.
    if (this.map.origins && (instr.origin || srcs.length || !(instr.kind === "load_const" || instr.kind === "deref")))
      this.locate(copy, instr);
    for (let i = 0; i < srcs.length; i++) if (operands[i] === srcs[i].def) this.outer.push(copy.srcs[i]);
    if (instr.op === "deref_var") copy.data = variables?.get(instr.variable) ?? instr.variable;
    else if (instr.kind === "call") copy.data = functions?.get(instr.callee) ?? instr.callee;
    if (instr.numComponents) values.set(instr as Def, copy as Def);
  }

  private copyBlock(block: Block, to: Block): void {
    const { values } = this.map;
    const cursor = beforeJump(to);
    this.blocks.set(block, to);
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.kind === "jump" || (instr.numComponents && values.get(instr as Def))) continue;
      if (instr.kind === "phi") {
        this.phis.push(instr);
        values.set(instr, insertPhi(to, instr.numComponents, instr.bitSize));
      } else this.copyInstr(instr, cursor);
    }
  }

  /** The tree and its jumps are made before the other instructions, so that no edge changes once there are phis. */
  private copyShape(list: CfList, to: CfList, placeholder: Def, pairs: CfNode[]): void {
    for (let node: CfNode | undefined = list.first; node; node = node.next) {
      if (node.kind === "block") {
        pairs.push(node, to.last);
      } else if (node.kind === "if") {
        const copy = insertIf(atEnd(to.last), placeholder);
        copy.control = node.control;
        this.locate(copy, node);
        pairs.push(node, copy);
        this.copyShape(node.thenList, copy.thenList, placeholder, pairs);
        this.copyShape(node.elseList, copy.elseList, placeholder, pairs);
      } else {
        const copy = insertLoop(atEnd(to.last));
        copy.control = node.control;
        this.locate(copy, node);
        if (node.continueList) addContinueList(copy);
        this.copyShape(node.body, copy.body, placeholder, pairs);
        if (node.continueList) this.copyShape(node.continueList, copy.continueList!, placeholder, pairs);
      }
    }
  }

  copy(list: CfList, to: CfList): void {
    const { values } = this.map;
    const pairs: CfNode[] = [];
    this.copyShape(list, to, new InstrNode("undef", "undef", undefined, 1, 1, undefined) as Def, pairs);
    for (let i = 0; i < pairs.length; i += 2) {
      const node = pairs[i];
      const copy = pairs[i + 1];
      const jump = node.kind === "block" && node.last?.kind === "jump" ? node.last : undefined;
      if (jump) this.locate(cloneInstr(jump, atEnd(copy as Block)), jump);
    }
    for (let i = 0; i < pairs.length; i += 2) {
      const node = pairs[i];
      const copy = pairs[i + 1];
      if (node.kind === "block") this.copyBlock(node, copy as Block);
      else if (node.kind === "if" && copy.kind === "if") {
        setSrc(copy.condition, node.condition.def);
        this.outer.push(copy.condition);
      }
    }
    for (const src of this.outer) {
      const def = values.get(src.def);
      if (def) setSrc(src, def);
    }
    for (const phi of this.phis) {
      const copy = values.get(phi) as PhiInstr;
      copy.name = phi.name;
      this.locate(copy, phi);
      setFlags(copy, phi.flags);
      for (const { pred, def } of phi.srcs) addPhiSrc(copy, this.blocks.get(pred)!, values.get(def) ?? def);
    }
    to.first.fn.shader.debug?.copy(this.blocks, this.map);
  }
}

/**
 * Copies a list or a fragment, as a fragment for `insertCf` in `fn`, which may be another function of the shader.
 * `map.values` must already have an entry for each phi of the list's first block.
 * Jumps out of the copy find their targets when it is inserted, and give undefined values to the phis there.
 */
export function cloneCf(list: CfList, fn: ShaderFunction, map: CloneMap): CfList {
  const fragment = newList(fn, undefined);
  new Cloner(map).copy(list, fragment);
  return fragment;
}

function copyVariables(from: readonly Variable[], copies: Map<Variable, Variable>): Variable[] {
  return from.map((variable) => {
    const copy = createVariable(variable.mode, variable.type, variable.name, variable);
    copies.set(variable, copy);
    return copy;
  });
}

/** A copy of a shader that shares nothing mutable with it. */
export function clone(shader: Shader): Shader {
  requireCore(shader, "clone");
  const copy = createShader(shader.stage);
  const variables = new Map<Variable, Variable>();
  Object.assign(copy.info, createInfo(shader.info));
  copy.debug = shader.debug;
  copy.textKeys = shader.textKeys;
  copy.textSlots = shader.textSlots;
  copy.specConstants = shader.specConstants.slice();
  copy.variables = copyVariables(shader.variables, variables);
  copy.functions = [];
  const functions = new Map(shader.functions.map((fn) => [fn, createFunction(copy, fn.name, fn.params)]));
  for (const [fn, to] of functions) {
    to.control = fn.control;
    to.origin = fn.origin;
    to.locals = copyVariables(fn.locals, variables);
    new Cloner({ values: new InstrMap<Def>(fn), variables, functions }).copy(fn.body, to.body);
  }
  copy.entryPoint = functions.get(shader.entryPoint)!;
  return copy;
}
