// Builds SSA in one walk over the control-flow tree. Each slot holds its current value, and a log undoes a branch's
// stores, so the work at an if or a loop is in proportion to what it stores, not to the number of variables.
import {
  addPhiSrc,
  aluFamilyOp,
  atStart,
  type Block,
  Builder,
  before,
  beforeJump,
  blockJump,
  type CfList,
  type CfNode,
  constIndex,
  type Def,
  type DerefInstr,
  Flag,
  type If,
  type IntrinsicInstr,
  identitySwizzle,
  insertPhi,
  isNumericType,
  type Loop,
  nextNode,
  type PhiInstr,
  prevNode,
  removeInstr,
  replaceUses,
  type ShaderFunction,
  setFlags,
} from "@nir/core";
import { constantValue, derefChild } from "./initializers.js";
import { isInsideValue, type Slot, type SlotScan } from "./slots.js";

const ZERO = { kind: "zero" } as const;

/** The values of a loop's slots at the end of a block that jumps. */
interface Edge {
  readonly from: Block;
  readonly values: readonly (Def | undefined)[];
}

interface LoopState {
  /** Those that the loop stores to. */
  readonly slots: readonly Slot[];
  readonly breaks: Edge[];
  readonly continues: Edge[];
}

/** The first of the slot's components that a deref points to; -1 if that is chosen at run time. */
function firstComponent(deref: DerefInstr): number {
  if (!isInsideValue(deref)) return 0;
  const index = constIndex(deref.srcs[1].def);
  const parent = deref.srcs[0].def as DerefInstr;
  if (index === undefined || (parent.type.kind === "vector" && index >= parent.type.length)) return -1;
  return firstComponent(parent) + index * (deref.type.kind === "vector" ? deref.type.length : 1);
}

export class Renamer {
  private readonly b: Builder;
  /** How many of the scan's accesses have been passed. */
  private position = 0;
  /** Where the outermost loop around the current place starts; -1 outside loops. */
  private loopStart = -1;
  private loop: LoopState | undefined = undefined;
  private readonly loggedSlots: Slot[] = [];
  private readonly loggedValues: (Def | undefined)[] = [];
  private stamp = 0;

  /** `outputs` are stored back wherever the function ends. */
  constructor(
    private readonly fn: ShaderFunction,
    private readonly scan: SlotScan,
    private readonly outputs: readonly Slot[],
  ) {
    this.b = new Builder(fn);
  }

  run(): void {
    this.walk(this.fn.body);
    if (!blockJump(this.fn.body.last)) this.storeOutputs(this.fn.body.last);
  }

  private walk(list: CfList): void {
    for (let node: CfNode | undefined = list.first; node; node = nextNode(node)) {
      if (node.kind === "block") this.walkBlock(node);
      else if (node.kind === "if") this.walkIf(node);
      else this.walkLoop(node);
    }
  }

  private set(slot: Slot, value: Def | undefined): void {
    this.loggedSlots.push(slot);
    this.loggedValues.push(slot.value);
    slot.value = value;
  }

  private orInitial(slot: Slot, value: Def | undefined): Def {
    if (value) return value;
    // What a shader leaves unwritten in an output is undefined, but zero is what most drivers give.
    const start = slot.variable.mode === "shader_out" ? ZERO : slot.initializer;
    slot.initial ??= constantValue(new Builder(atStart(this.fn.body.first)), slot.type, start);
    return slot.initial;
  }

  /** Whether a load may yet see what the slot holds here. */
  private isLive(slot: Slot): boolean {
    return slot.lastExposed >= (this.loopStart < 0 ? this.position : this.loopStart);
  }

  private walkBlock(block: Block): void {
    const { accesses, slots } = this.scan;
    for (; this.position < accesses.length && accesses[this.position].block === block; this.position++) {
      const access = accesses[this.position];
      const deref = access.srcs[0].def as DerefInstr;
      const slot = slots.get(deref)!;
      if (!slot.promoted) continue;
      if (access.op === "store_deref") this.store(access, deref, slot);
      else this.load(access, deref, slot);
      removeInstr(access);
    }
    const op = blockJump(block)?.op;
    if (op === "break") this.loop!.breaks.push(this.edge(block));
    else if (op === "continue") this.loop!.continues.push(this.edge(block));
    else if (op) this.storeOutputs(block);
  }

  private load(load: IntrinsicInstr, deref: DerefInstr, slot: Slot): void {
    const { b } = this;
    let value = this.orInitial(slot, slot.value);
    if (isInsideValue(deref)) {
      const first = firstComponent(deref);
      b.cursor = before(load);
      if (first < 0) value = b.alu(aluFamilyOp("vector_extract", value.numComponents)!, [value, this.index(deref)]);
      else
        value = b.swizzle(
          value,
          identitySwizzle(load.numComponents).map((i) => first + i),
        );
    }
    if (load.flags & Flag.nonUniform && value.kind !== "load_const" && value.kind !== "undef")
      setFlags(value, value.flags | Flag.nonUniform);
    replaceUses(load, value);
  }

  private index(deref: DerefInstr): Def {
    const { def } = deref.srcs[1];
    return def.bitSize === 32 ? def : this.b.u2u32(def);
  }

  private store(store: IntrinsicInstr<"store_deref">, deref: DerefInstr, slot: Slot): void {
    const { b } = this;
    const stored = store.srcs[1].def;
    const { writeMask } = store.indices;
    let value = stored;
    if (isInsideValue(deref) || writeMask !== (1 << stored.numComponents) - 1) {
      const old = this.orInitial(slot, slot.value);
      const first = firstComponent(deref);
      b.cursor = before(store);
      if (first < 0) value = b.alu(aluFamilyOp("vector_insert", old.numComponents)!, [old, stored, this.index(deref)]);
      else {
        const isNew = (i: number): boolean => i >= first && ((writeMask >> (i - first)) & 1) === 1;
        value = b.vec(
          identitySwizzle(old.numComponents).map((i) =>
            isNew(i) ? { def: stored, component: i - first } : { def: old, component: i },
          ),
        );
      }
    }
    this.name(value, slot);
    this.set(slot, value);
  }

  private name(value: Def, slot: Slot): void {
    if (
      value.name !== undefined ||
      value.kind === "load_const" ||
      value.kind === "undef" ||
      slot.variable.mode === "shader_out"
    )
      return;
    const parent = slot.parent?.type;
    value.name = (parent?.kind === "struct" ? parent.members[slot.index].name : slot.variable.name) || undefined;
  }

  private storeOutputs(block: Block): void {
    const { b } = this;
    const derefOf = (slot: Slot): DerefInstr =>
      slot.parent ? derefChild(b, derefOf(slot.parent), slot.index) : b.derefVar(slot.variable);
    b.cursor = beforeJump(block);
    for (const slot of this.outputs) if (slot.value) b.storeDeref(derefOf(slot), slot.value);
  }

  private newPhi(block: Block, slot: Slot): PhiInstr {
    const { type } = slot;
    const phi = isNumericType(type) ? insertPhi(block, type.components, type.bitSize) : insertPhi(block, 1, 64);
    if (slot.variable.precision === "mediump") setFlags(phi, Flag.relaxedPrecision);
    this.name(phi, slot);
    return phi;
  }

  /** Undoes the stores since `mark`. Each slot that they changed is added to `changed`, with its value to `values`. */
  private rewind(mark: number, changed: Slot[], values: (Def | undefined)[]): void {
    const { loggedSlots, loggedValues } = this;
    const stamp = ++this.stamp;
    while (loggedSlots.length > mark) {
      const slot = loggedSlots.pop()!;
      if (slot.stamp !== stamp) {
        slot.stamp = stamp;
        changed.push(slot);
        values.push(slot.value);
      }
      slot.value = loggedValues.pop();
    }
  }

  private walkIf(node: If): void {
    const start = this.position;
    const mark = this.loggedSlots.length;
    const changed: Slot[] = [];
    const values: (Def | undefined)[] = [];
    this.walk(node.thenList);
    this.rewind(mark, changed, values);
    const inThen = changed.length;
    this.walk(node.elseList);
    this.rewind(mark, changed, values);
    // `other` is what the else branch left, and the stamp marks the slots that only it changed.
    const { stamp } = this;
    for (let i = 0; i < inThen; i++) changed[i].other = changed[i].value;
    for (let i = inThen; i < changed.length; i++) changed[i].other = values[i];
    for (let i = 0; i < inThen; i++) changed[i].stamp = 0;
    for (let i = changed.length - 1; i >= 0; i--) {
      const slot = changed[i];
      if (slot.scopeStart >= start) continue;
      if (i < inThen) this.join(node, slot, values[i], slot.other);
      else if (slot.stamp === stamp) this.join(node, slot, slot.value, slot.other);
    }
  }

  private join(node: If, slot: Slot, thenValue: Def | undefined, elseValue: Def | undefined): void {
    const merge = nextNode(node);
    const { preds } = merge;
    if (!this.isLive(slot)) return;
    if (preds.length < 2 || thenValue === elseValue) {
      this.set(slot, preds[0] === node.thenList.last ? thenValue : elseValue);
      return;
    }
    const phi = this.newPhi(merge, slot);
    addPhiSrc(phi, node.thenList.last, this.orInitial(slot, thenValue));
    addPhiSrc(phi, node.elseList.last, this.orInitial(slot, elseValue));
    this.set(slot, phi);
  }

  private edge(from: Block): Edge {
    return { from, values: this.loop!.slots.map((slot) => slot.value) };
  }

  private storedBetween(start: number, end: number): Slot[] {
    const { accesses, slots } = this.scan;
    const stamp = ++this.stamp;
    const stored: Slot[] = [];
    for (let i = start; i < end; i++) {
      const slot = accesses[i].op === "store_deref" ? slots.get(accesses[i].srcs[0].def)! : undefined;
      if (!slot?.promoted || slot.stamp === stamp || slot.scopeStart >= start || !this.isLive(slot)) continue;
      slot.stamp = stamp;
      stored.push(slot);
    }
    return stored;
  }

  /** Gives the loop's slots the values that they have at the start of a block with these incoming edges. */
  private joinEdges(block: Block, slots: readonly Slot[], edges: readonly Edge[]): void {
    slots.forEach((slot, i) => {
      if (!edges.length || !this.isLive(slot)) return;
      const first = edges[0].values[i];
      const phi = edges.every((edge) => edge.values[i] === first) ? undefined : this.newPhi(block, slot);
      if (phi) for (const edge of edges) addPhiSrc(phi, edge.from, this.orInitial(slot, edge.values[i]));
      this.set(slot, phi ?? first);
    });
  }

  private walkLoop(node: Loop): void {
    const { start, end } = this.scan.spans.get(node)!;
    const { loop: outer, loopStart } = this;
    if (loopStart < 0) this.loopStart = start;
    const slots = this.storedBetween(start, end);
    const phis = slots.map((slot) => {
      const phi = this.newPhi(node.body.first, slot);
      if (!blockJump(prevNode(node))) addPhiSrc(phi, prevNode(node), this.orInitial(slot, slot.value));
      this.set(slot, phi);
      return phi;
    });
    const state: LoopState = { slots, breaks: [], continues: [] };
    this.loop = state;
    this.walk(node.body);
    if (!blockJump(node.body.last)) state.continues.push(this.edge(node.body.last));
    if (node.continueList) {
      this.joinEdges(node.continueList.first, slots, state.continues.splice(0));
      this.walk(node.continueList);
      if (!blockJump(node.continueList.last)) state.continues.push(this.edge(node.continueList.last));
    }
    for (const { from, values } of state.continues) {
      for (let i = 0; i < phis.length; i++) addPhiSrc(phis[i], from, this.orInitial(slots[i], values[i]));
    }
    this.loop = outer;
    this.loopStart = loopStart;
    this.joinEdges(nextNode(node), slots, state.breaks);
  }
}
