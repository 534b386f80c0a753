// Places the phis of `SsaBuilder` in one walk over the control-flow tree. Each variable holds its current value, and a
// branch's stores are undone after it, so the work at an if or a loop is in proportion to what it stores, not to the
// number of variables.
import { type BlockOrder, blockOrder } from "../analysis/dominance.js";
import { insertPhi } from "../ir/control-flow.js";
import { addPhiSrc } from "../ir/edit.js";
import type { Def, PhiInstr, Shape } from "../ir/instr.js";
import { type Block, type CfList, type CfNode, type If, type Loop, nextNode, prevNode } from "../ir/nodes.js";
import type { ShaderFunction } from "../ir/shader.js";
import { type InstrNode, undefLike } from "../ir/storage.js";
import { replaceUses } from "../ir/uses.js";

/** A variable that `SsaBuilder` holds as values. */
export interface SsaVariable extends Shape {
  readonly name: string;
  /** @internal */
  readonly flags: number;
  /** @internal Its initial value, or what makes that. */
  initial: Def | (() => Def) | undefined;
  /** @internal The block of its latest load or store. */
  block: Block | undefined;
  /** @internal What it holds there, and later at the place being renamed, where `undefined` is its initial value. */
  value: Def | undefined;
  /** @internal The position of the last load whose value may come from another block; -1 for none. */
  lastExposed: number;
  /**
   * @internal The position of its first access, if that is a store in a list that holds all the others, as for a
   * variable declared there. Outside that list it then needs no phis. Else -1.
   */
  scopeStart: number;
  /** @internal That list. */
  scope: CfList | undefined;
}

/** A store and its value, or a load of what another block left, and its stand-in. */
export interface Access {
  readonly variable: SsaVariable;
  readonly block: Block;
  readonly value: Def;
  readonly isLoad: boolean;
}

type Values = Map<SsaVariable, Def | undefined>;

/** Gives a value a name, unless it has one, and more flags. Constants are shared, and take neither. */
export function nameValue(value: Def, name: string | undefined, flags = 0): void {
  if (value.kind === "load_const" || value.kind === "undef") return;
  value.name ??= name || undefined;
  (value as InstrNode).flags |= flags;
}

export function resolveLoad(value: Def): Def {
  return value.id < 0 ? (value.data as Def) : value;
}

/** A variable's initial value, in the function that holds `block`. */
export function initialValue(variable: SsaVariable, block: Block): Def {
  if (typeof variable.initial !== "object") variable.initial = variable.initial?.() ?? undefLike(variable, block);
  return variable.initial;
}

export class Renamer {
  private readonly order: BlockOrder;
  /** How many accesses have been passed. */
  private position = 0;
  /** Where the outermost loop around the current place starts; -1 outside loops. */
  private loopStart = -1;
  /** The variables that the innermost loop stores to. */
  private carried: SsaVariable[] = [];
  /** What the variables that the innermost branch has changed held before it. */
  private saved: Values = new Map();
  /** For each block that leads to a join, the values at its end of the variables that may need a phi there. */
  private readonly ends = new Map<Block, Values>();

  constructor(
    private readonly fn: ShaderFunction,
    private readonly accesses: Access[],
  ) {
    this.order = blockOrder(fn);
  }

  run(): void {
    const { accesses, order } = this;
    // They are nearly always in the order of the text already, and then this is one pass.
    accesses.sort((a, b) => order.indexOf(a.block) - order.indexOf(b.block));
    accesses.forEach(({ variable, block, isLoad }, i) => {
      if (!variable.scope) {
        variable.scope = block.list;
        if (!isLoad) variable.scopeStart = i;
      }
      if (isLoad) variable.lastExposed = i;
      variable.block = block;
    });
    for (const { variable } of accesses) {
      if (!variable.value) continue;
      variable.value = undefined;
      // If the last access is within the scope, every one is.
      let list: CfList | undefined = variable.block!.list;
      while (list && list !== variable.scope) list = (list.owner as If | Loop).list;
      if (!list) variable.scopeStart = -1;
    }
    this.walk(this.fn.body);
  }

  private walk(list: CfList): void {
    for (let node: CfNode | undefined = list.first; node; node = node.next) {
      const { position } = this;
      if (node.kind === "block") this.walkBlock(node);
      else if (node.kind === "loop") this.walkLoop(node);
      else this.join(nextNode(node), new Set([...this.branch(node.thenList), ...this.branch(node.elseList)]), position);
    }
  }

  private set(variable: SsaVariable, value: Def | undefined): void {
    if (!this.saved.has(variable)) this.saved.set(variable, variable.value);
    variable.value = value;
  }

  /** Whether a load may yet see what the variable holds after the construct that began at `start`. */
  private isLive(variable: SsaVariable, start: number): boolean {
    return variable.scopeStart < start && variable.lastExposed >= (this.loopStart < 0 ? this.position : this.loopStart);
  }

  private walkBlock(block: Block): void {
    const { accesses } = this;
    for (; this.position < accesses.length && accesses[this.position].block === block; this.position++) {
      const { variable, value, isLoad } = accesses[this.position];
      if (isLoad) {
        const held = variable.value ?? initialValue(variable, block);
        nameValue(held, value.name, value.flags);
        replaceUses(value, held);
        value.data = held;
      } else this.set(variable, resolveLoad(value));
    }
    if (block.last?.op === "break" || block.last?.op === "continue") this.leave(block);
  }

  /** Notes the values at the end of a block, by default those of the loop. A jump has noted its own. */
  private leave(block: Block, values?: Values): void {
    if (!this.ends.has(block))
      this.ends.set(block, values ?? new Map(this.carried.map((variable) => [variable, variable.value])));
  }

  /** Walks a branch, undoes its stores, and gives the variables that they changed. */
  private branch(list: CfList): Iterable<SsaVariable> {
    const { saved } = this;
    const changed: Values = new Map();
    this.saved = changed;
    this.walk(list);
    this.saved = saved;
    changed.forEach((old, variable) => {
      changed.set(variable, variable.value);
      variable.value = old;
    });
    this.leave(list.last, changed);
    return changed.keys();
  }

  private setToPhi(variable: SsaVariable, block: Block): PhiInstr {
    const phi = insertPhi(block, variable.numComponents, variable.bitSize);
    nameValue(phi, variable.name, variable.flags);
    this.fn.shader.debug?.join(variable, phi);
    this.set(variable, phi);
    return phi;
  }

  private addSources(variable: SsaVariable, phi: PhiInstr, unchanged?: Def): void {
    for (const pred of phi.block.preds)
      addPhiSrc(phi, pred, this.ends.get(pred)!.get(variable) ?? unchanged ?? initialValue(variable, pred));
  }

  /** Gives variables the values that they have at the start of a block. */
  private join(block: Block, variables: Iterable<SsaVariable>, start: number): void {
    for (const variable of variables) {
      if (!this.isLive(variable, start)) continue;
      const { value } = variable;
      const values = block.preds.map((pred) => this.ends.get(pred)!.get(variable) ?? value);
      if (values.every((other) => other === values[0])) this.set(variable, values[0] ?? value);
      else this.addSources(variable, this.setToPhi(variable, block), value);
    }
  }

  private walkLoop(node: Loop): void {
    const { accesses, order, position: start, loopStart, carried } = this;
    const { body, continueList } = node;
    const end = order.indexOf(nextNode(node));
    const stored = new Set<SsaVariable>();
    if (loopStart < 0) this.loopStart = start;
    for (let i = start; i < accesses.length && order.indexOf(accesses[i].block) < end; i++) {
      const { variable, isLoad } = accesses[i];
      if (!isLoad && this.isLive(variable, start)) stored.add(variable);
    }
    const variables = [...stored];
    this.carried = variables;
    this.leave(prevNode(node));
    const phis = variables.map((variable) => this.setToPhi(variable, body.first));
    this.walk(body);
    this.leave(body.last);
    if (continueList) {
      this.join(continueList.first, variables, start);
      this.walk(continueList);
      this.leave(continueList.last);
    }
    for (let i = 0; i < phis.length; i++) this.addSources(variables[i], phis[i]);
    this.carried = carried;
    this.loopStart = loopStart;
    this.join(nextNode(node), variables, start);
  }
}
