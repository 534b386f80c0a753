import { type Node, newNode } from "./graph.js";

/**
 * The node for what each local variable holds, by slot, as the walk goes through a function. Every change is
 * journalled, so that a branch or a join costs as much as what changed, however many variables there are.
 */
export class Variables {
  readonly current: Node[] = [];
  readonly changedSlots: number[] = [];
  readonly previousNodes: Node[] = [];

  get position(): number {
    return this.changedSlots.length;
  }

  set(slot: number, node: Node): void {
    if (this.current[slot] === node) return;
    this.changedSlots.push(slot);
    this.previousNodes.push(this.current[slot]);
    this.current[slot] = node;
  }

  /** What each of the first `slots` variables that has changed since a position in the journal held then. */
  changedSince(position: number, slots: number): Map<number, Node> {
    const before = new Map<number, Node>();
    for (let i = this.position - 1; i >= position; i--) {
      if (this.changedSlots[i] < slots) before.set(this.changedSlots[i], this.previousNodes[i]);
    }
    return before;
  }

  rollBack(position: number, slots: number): void {
    if (position === this.position) return;
    for (const [slot, node] of this.changedSince(position, slots)) this.set(slot, node);
  }
}

/** A place that control reaches by several ways, such as the end of an `if` or of a loop. */
export class Join {
  private readonly opened: number;
  private lastArrival: number;
  private arrivals = 0;
  private joined: Map<number, Node> | undefined = undefined;

  /** Only the first `slots` variables are in scope there: by default, those that are declared by now. */
  constructor(
    private readonly variables: Variables,
    readonly slots: number = variables.current.length,
  ) {
    this.opened = this.lastArrival = variables.position;
  }

  /** Control goes from where the walk is to the join. */
  arrive(): void {
    const { variables } = this;
    if (this.lastArrival < variables.position) {
      this.joined ??= new Map();
      for (const [slot, before] of variables.changedSince(this.lastArrival, this.slots)) {
        // A variable that changes for the first time held its old value at every earlier arrival.
        const node = this.joined.get(slot) ?? newNode(this.arrivals > 0 ? [before] : []);
        node.edges.push(variables.current[slot]);
        this.joined.set(slot, node);
      }
    }
    this.lastArrival = variables.position;
    this.arrivals++;
  }

  /** Moves the walk to the join. */
  close(): void {
    const { variables } = this;
    variables.rollBack(this.opened, this.slots);
    if (this.joined) for (const [slot, node] of this.joined) variables.set(slot, node);
  }
}
