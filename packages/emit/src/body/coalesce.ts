// Lets a phi share one variable with the values that it is given, so that no copy is written for them:
//
//     var v = x;  if c { let t = v + 1;  f(t);  v = t; }  x = v;      becomes      if c { x++;  f(x); }
//
// Two values can share unless one is assigned while the other is still to be read. That is judged on the steps and not
// on the IR, since a folded expression reads its operands where it is written, and a switch is not the ifs it was.
import { type CfList, type Def, type Instr, InstrMap, type Loop, prevNode, uses } from "@nir/core";
import { commonList, isRepeated, type Plan, sourceName } from "./plan.js";
import type { Copy, LoopStep, Step, Steps, SwitchStep } from "./steps.js";

/** A variable of the output, which holds a phi and maybe other values. */
export interface Holder {
  /** One of its phis, whose type it has. */
  readonly phi: Def;
  name: string | undefined;
  /** The innermost list that holds its values and their uses. */
  extent: CfList;
  /** Where it is declared: around that, if it lasts from one iteration to the next. */
  scope: CfList;
}

/** Sets of values are bits. */
interface Group extends Holder {
  members: bigint;
  /** What is still to be read where a member is assigned. */
  conflicts: bigint;
  mergedInto?: Group;
}

/** From the values that are still to be read after some steps, to those before them. */
type Transfer = (after: bigint) => bigint;

/** Sets take time and space by their width, so values after this many keep to themselves. */
const MAX_VALUES = 4096;

export class Coalescer {
  private readonly groups: InstrMap<Group>;
  /** What a use of each value reads. */
  private readonly reads: InstrMap<bigint>;
  private readonly aliases = new Map<Def, Def>();
  private readonly copies: Copy[] = [];
  /** What is still to be read at the start of the innermost loop, and after it. */
  private loop = { head: 0n, exit: 0n };
  private count = 0;
  private isSettled = false;

  constructor(
    { list, steps }: Steps,
    private readonly plan: Plan,
  ) {
    this.groups = new InstrMap(list.first.fn);
    this.reads = new InstrMap(list.first.fn);
    if (list.first === list.last) return;
    const transfer = this.sequence(steps);
    while (this.count && !this.isSettled) {
      this.isSettled = true;
      transfer(0n);
    }
    // Backwards, so that a loop's back edge comes before its entry.
    for (const [phi, value] of this.copies.reverse()) this.merge(this.find(phi)!, this.find(value));
  }

  /** The variable of a phi, or of a value that shares a phi's. */
  holderOf(def: Def): Holder | undefined {
    const group = def.kind === "phi" ? this.add(def) : this.find(def);
    return group?.phi.kind === "phi" ? group : undefined;
  }

  private find(def: Def): Group | undefined {
    let group = this.groups.get(def);
    while (group?.mergedInto) group = group.mergedInto;
    if (group) this.groups.set(def, group);
    return group;
  }

  private add(def: Def): Group {
    const known = this.find(def);
    if (known) return known;
    const extent = this.plan.scopeOf(def);
    const isCarried = def.kind === "phi" && extent === def.block.list && !prevNode(def.block);
    const scope = isCarried ? (extent.owner as Loop).list : extent;
    const members = this.count < MAX_VALUES ? 1n << BigInt(this.count++) : 0n;
    const group = { phi: def, name: sourceName(def), extent, scope, members, conflicts: 0n };
    this.groups.set(def, group);
    this.reads.set(def, members);
    return group;
  }

  private merge(into: Group, other: Group | undefined): void {
    if (!into.members || !other?.members || other === into) return;
    if (into.conflicts & other.members || other.conflicts & into.members) return;
    other.mergedInto = into;
    into.members |= other.members;
    into.conflicts |= other.conflicts;
    into.name ??= other.name;
    into.extent = commonList(into.extent, other.extent);
    into.scope = commonList(into.scope, other.scope);
  }

  private readBy(def: Def): bigint {
    return this.reads.get(this.aliases.get(def) ?? def) ?? 0n;
  }

  private sequence(steps: readonly Step[]): Transfer {
    const transfers = steps.flatMap((step) => this.step(step) ?? []);
    return (after) => transfers.reduceRight((live, transfer) => transfer(live), after);
  }

  private instr(instr: Instr): Transfer | undefined {
    const def = instr as Def;
    let read = 0n;
    for (const src of (this.plan.calls?.callAt(instr) ?? instr).srcs) read |= this.readBy(src.def);
    if (instr.numComponents && (this.plan.isFolded(def) || isRepeated(def))) {
      this.reads.set(def, read);
      return undefined;
    }
    if (!instr.numComponents || !uses(def).some(({ user }) => user.kind === "phi")) return (after) => after | read;
    const group = this.add(def);
    return (after) => {
      group.conflicts |= after;
      return (after & ~group.members) | read;
    };
  }

  private assign(all: readonly Copy[]): Transfer {
    for (const [phi] of all) this.add(phi);
    // Nothing is written for an undefined value. Its phi counts as kept, so that it never holds another's value.
    const copies = all
      .map(([phi, value]): Copy => [phi, this.aliases.get(value) ?? value])
      .filter(([, value]) => value.kind !== "undef");
    let written = 0n;
    let read = 0n;
    for (const copy of copies) {
      written |= this.add(copy[0]).members;
      read |= this.readBy(copy[1]);
      this.copies.push(copy);
    }
    return (after) => {
      // A phi does not conflict with a value by being given it.
      for (const [phi, value] of copies)
        this.add(phi).conflicts |= (after & ~(this.find(value)?.members ?? 0n)) | written;
      return (after & ~written) | read;
    };
  }

  private choice(subject: Def, arms: readonly Steps[]): Transfer {
    const read = this.readBy(subject);
    const transfers = arms.map(({ steps }) => this.sequence(steps));
    return (after) => transfers.reduce((live, transfer) => live | transfer(after), read);
  }

  private switch({ found, prelude, arms }: SwitchStep): Transfer {
    const before = this.sequence(prelude);
    for (const [phi, def] of found.aliases) this.aliases.set(phi, this.aliases.get(def) ?? def);
    const cases = this.choice(found.selector.def, arms);
    for (const phi of found.aliases.keys()) this.aliases.delete(phi);
    return (after) => before(cases(after));
  }

  private repeat({ body }: LoopStep): Transfer {
    const outer = this.loop;
    const loop = { head: 0n, exit: 0n };
    this.loop = loop;
    const transfer = this.sequence(body.steps);
    this.loop = outer;
    return (after) => {
      loop.exit = after;
      const head = transfer(loop.head);
      this.isSettled &&= head === loop.head;
      loop.head = head;
      return head;
    };
  }

  private step(step: Step): Transfer | undefined {
    const { loop } = this;
    switch (step.kind) {
      case "if":
        return this.choice(step.node.condition.def, step.arms);
      case "switch":
        return this.switch(step);
      case "loop":
        return this.repeat(step);
      case "copies":
        return this.assign(step.copies);
      case "return": {
        const read = step.value ? this.readBy(step.value) : 0n;
        return () => read;
      }
      case "jump":
        return () => (step.op === "break" ? loop.exit : loop.head);
      default:
        return this.instr(step);
    }
  }
}
