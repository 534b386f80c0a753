// Finds the parts of variables that can become SSA values, and what is done to each.
import {
  Access,
  type Block,
  Builder,
  before,
  type Constant,
  constIndex,
  type Def,
  type DerefInstr,
  effectiveAccess,
  firstInstr,
  firstUse,
  type Instr,
  InstrMap,
  type IntrinsicInstr,
  nextBlock,
  nextInstr,
  nextUse,
  type ShaderFunction,
  type SsaVariable,
  type Type,
  type Variable,
} from "@nir/core";
import { expandCopy, leafCount } from "./copies.js";
import { childConstant } from "./initializers.js";

/** A copy of more leaves than this keeps its variables in memory. */
const MAX_COPY_LEAVES = 64;

/** A variable, or an element or member of one at constant indices. A slot with no parts is held as one value. */
export class Slot {
  readonly root: Slot;
  children: Map<number, Slot> | undefined = undefined;
  /** On a root: something needs the variable's address, so it stays in memory. */
  pinned = false;
  /** How many loads and stores it has. */
  accesses = 0;
  /** Whether it becomes SSA. */
  promoted = false;
  /** What holds it then, and its initial value if that is needed. */
  held: SsaVariable | undefined = undefined;
  initial: Def | undefined = undefined;

  constructor(
    readonly variable: Variable,
    readonly type: Type,
    readonly initializer: Constant | undefined,
    readonly parent: Slot | undefined,
    readonly index: number,
  ) {
    this.root = parent ? parent.root : this;
  }

  child(index: number, type: Type): Slot {
    this.children ??= new Map();
    let slot = this.children.get(index);
    if (!slot) {
      slot = new Slot(this.variable, type, childConstant(this.initializer, index), this, index);
      this.children.set(index, slot);
    }
    return slot;
  }
}

/** Whether a deref selects a column or a component, and so a part of its slot's one value. */
export function isInsideValue(deref: DerefInstr): boolean {
  return deref.op === "deref_array" && (deref.srcs[0].def as DerefInstr).type.kind !== "array";
}

export class SlotScan {
  /** The slot that each deref points to, or into. */
  readonly slots: InstrMap<Slot>;
  readonly derefs: DerefInstr[] = [];
  /** Loads and stores, in order. */
  readonly accesses: IntrinsicInstr[] = [];
  readonly copies: IntrinsicInstr<"copy_deref">[] = [];
  readonly roots = new Map<Variable, Slot>();
  /** The blocks that jump out of the function. */
  readonly exits: Block[] = [];

  constructor(
    fn: ShaderFunction,
    private readonly isCandidate: (variable: Variable) => boolean,
  ) {
    this.slots = new InstrMap(fn);
    for (let block: Block | undefined = fn.body.first; block; block = nextBlock(block)) {
      for (let instr = firstInstr(block); instr; instr = nextInstr(instr)) this.visit(instr);
    }
  }

  private visit(instr: Instr): void {
    if (instr.kind === "deref") this.visitDeref(instr);
    else if (instr.op === "return" || instr.op === "halt") this.exits.push(instr.block);
    else if (instr.kind === "intrinsic" && (instr.op === "load_deref" || instr.op === "store_deref"))
      this.visitAccess(instr);
    else if (instr.op === "copy_deref") this.copies.push(instr);
  }

  private rootOf(variable: Variable): Slot | undefined {
    let root = this.roots.get(variable);
    if (!root && this.isCandidate(variable)) {
      root = new Slot(variable, variable.type, variable.initializer, undefined, 0);
      this.roots.set(variable, root);
    }
    return root;
  }

  private select(deref: DerefInstr, parent: Slot): Slot {
    if (deref.op === "deref_struct") return parent.child(deref.member, deref.type);
    const { type } = deref.srcs[0].def as DerefInstr;
    const index = deref.op === "deref_array" ? constIndex(deref.srcs[1].def) : undefined;
    if (index === undefined) {
      // Only a component of a short vector can be chosen at run time without memory.
      if (deref.op !== "deref_array" || type !== parent.type || type.kind !== "vector" || type.length > 4)
        parent.root.pinned = true;
    } else if (type.kind === "array") {
      if (typeof type.length === "number" && index < type.length) return parent.child(index, deref.type);
      parent.root.pinned = true;
    } else if (type.kind !== "vector" && type.kind !== "matrix") parent.root.pinned = true;
    else if (index >= type.length) parent.root.pinned = true;
    return parent;
  }

  private visitDeref(deref: DerefInstr): void {
    const parent = deref.op === "deref_var" ? this.rootOf(deref.variable) : this.slots.get(deref.srcs[0].def);
    if (!parent) return;
    this.slots.set(deref, deref.op === "deref_var" ? parent : this.select(deref, parent));
    this.derefs.push(deref);
    for (let use = firstUse(deref); use; use = nextUse(use)) {
      const { user } = use;
      const isAddress = user.kind !== "if" && user.srcs[0] === use;
      if (user.kind === "deref" ? isAddress : user.kind === "intrinsic" && isPlainAccess(user, isAddress)) continue;
      parent.root.pinned = true;
    }
  }

  private visitAccess(access: IntrinsicInstr<"load_deref" | "store_deref">): void {
    const slot = this.slots.get(access.srcs[0].def);
    if (!slot) return;
    slot.accesses++;
    this.accesses.push(access);
  }

  private isFree(deref: Def): boolean {
    const slot = this.slots.get(deref);
    return slot !== undefined && !slot.root.pinned && slot.variable.mode === "function_temp";
  }

  /** Expands the copies to and from locals that nothing else keeps in memory. If it did, the scan is out of date. */
  expandCopies(): boolean {
    let changed = false;
    for (const copy of this.copies) {
      if (!this.isFree(copy.srcs[0].def) && !this.isFree(copy.srcs[1].def)) continue;
      expandCopy(new Builder(before(copy)), copy);
      changed = true;
    }
    if (changed) return true;
    for (const copy of this.copies) {
      for (const { def } of copy.srcs) {
        const slot = this.slots.get(def);
        if (slot) slot.root.pinned = true;
      }
    }
    return false;
  }
}

function isPlainAccess(user: IntrinsicInstr, isAddress: boolean): boolean {
  if (user.op === "copy_deref")
    return leafCount((user.srcs[0].def as DerefInstr).type, MAX_COPY_LEAVES) <= MAX_COPY_LEAVES;
  if (user.op !== "load_deref" && user.op !== "store_deref") return false;
  return isAddress && !(effectiveAccess(user) & Access.volatile);
}
