import {
  addContinueList,
  type Block,
  blockJump,
  type CfList,
  cursorBlock,
  type Def,
  nextNode,
  prevNode,
  setPhiSrc,
} from "@nir/core";
import type { Edge, Emitter, LoopEdges } from "./emitter.js";
import { condition, expression, fit, uniformCondition } from "./expressions.js";
import { uniformInput } from "./inputs.js";
import type { Statement } from "./program.js";
import { UINT } from "./resources.js";
import { produce } from "./results.js";

function edge(e: Emitter): Edge {
  return { from: cursorBlock(e.b.cursor), held: [...e.held] };
}

/** Whether the cursor is after a jump, where nothing more can go. */
export function hasJumped(e: Emitter): boolean {
  return blockJump(cursorBlock(e.b.cursor)) !== undefined;
}

/** Sets the registers to what the edges into `block` bring. With no edges the block is dead, and keeps `otherwise`. */
function merge(e: Emitter, block: Block, edges: readonly Edge[], otherwise: readonly Def[]): void {
  e.held = otherwise.map((def, i) => {
    if (edges.every(({ held }) => held[i] === def)) return def;
    const phi = e.b.phi(def.numComponents, def.bitSize, block);
    for (const { from, held } of edges) setPhiSrc(phi, from, held[i]);
    return phi;
  });
}

/** Builds a list whose values do not outlive it, and adds the edge from its end, if it has one, to `exits`. */
function nested(e: Emitter, exits: Edge[], build: () => void): void {
  const { length } = e.pool;
  build();
  if (!hasJumped(e)) exits.push(edge(e));
  e.pool.length = length;
}

function branch(e: Emitter, test: Def, uniform: boolean, onTrue: () => void, onFalse?: () => void): void {
  const { b, apart } = e;
  const before = [...e.held];
  const exits: Edge[] = [];
  const node = b.pushIf(test);
  node.control = e.dice.pick(["none", "none", "none", "none", "flatten", "dont_flatten"]);
  e.apart ||= !uniform;
  nested(e, exits, onTrue);
  b.pushElse(node);
  e.held = [...before];
  nested(e, exits, () => onFalse?.());
  b.pop(node);
  e.apart = apart;
  merge(e, nextNode(node), exits, before);
}

/** Builds `if (test) { build() }`, which may part the lanes. */
export function guarded(e: Emitter, test: Def, build: () => void): void {
  branch(e, test, false, build);
}

function leave(e: Emitter, op: "break" | "continue", edges: Edge[]): void {
  edges.push(edge(e));
  e.b.jump(op);
}

export function ifStatement(e: Emitter, { first, second }: Statement): void {
  const uniform = e.dice.percent(25);
  branch(
    e,
    uniform ? uniformCondition(e) : condition(e),
    uniform,
    () => e.shared.emit(e, first),
    () => e.shared.emit(e, second),
  );
}

/** A break, a continue or a return, mostly under a condition. */
export function jump(e: Emitter): void {
  const { dice, loop } = e;
  if (e.sealed) return;
  const build = (): void => {
    if (loop && (dice.percent(80) || !loop.continues)) {
      if (loop.continues && dice.percent(50)) leave(e, "continue", loop.continues);
      else leave(e, "break", loop.breaks);
    } else {
      e.lanesLost = true;
      e.b.jump("return");
    }
  };
  const test = condition(e);
  if (cursorBlock(e.b.cursor).list === e.fn.body || dice.percent(60)) guarded(e, test, build);
  else {
    build();
    // An if or a loop may follow a jump, and the statements after it are then unreachable too.
    if (dice.percent(15)) guarded(e, test, () => {});
    else if (dice.percent(18)) {
      repeat(e, false, ({ breaks }) => {
        e.shared.emit(e, [{ kind: dice.pick(["store", "assign"]), seed: dice.below(2 ** 30) }]);
        guarded(e, test, () => leave(e, "break", breaks));
      });
    }
  }
}

/** Builds a loop around `body`, with a phi for each register. `latch` fills a continue list. */
function repeat(
  e: Emitter,
  together: boolean,
  body: (edges: LoopEdges, header: CfList) => void,
  latch?: (edges: LoopEdges) => void,
): void {
  const { b, apart, sealed, loop: outer } = e;
  const node = b.pushLoop();
  node.control = e.dice.pick(["none", "none", "none", "unroll", "dont_unroll"]);
  if (latch) addContinueList(node);
  const entries: Edge[] = blockJump(prevNode(node)) ? [] : [{ from: prevNode(node), held: e.held }];
  const phis = e.held.map((def) => b.phi(def.numComponents, def.bitSize));
  const breaks: Edge[] = [];
  let back: Edge[] = [];
  e.held = [...phis];
  e.apart ||= !together;
  e.sealed ||= together;
  const edges = { breaks, continues: back };
  e.loop = edges;
  nested(e, back, () => body(edges, node.body));
  if (latch) {
    b.pushContinue(node);
    merge(e, node.continueList!.first, back, phis);
    back = [];
    const latchEdges = { breaks, continues: undefined };
    e.loop = latchEdges;
    nested(e, back, () => latch(latchEdges));
  }
  for (const { from, held } of [...entries, ...back]) phis.forEach((phi, i) => void setPhiSrc(phi, from, held[i]));
  b.pop(node);
  Object.assign(e, { apart, sealed, loop: outer });
  merge(e, nextNode(node), breaks, phis);
}

/** A counted loop, in the shape of a `for`, a `while` or a `do`, of at most five iterations. */
export function loopStatement(e: Emitter, { first, second }: Statement): void {
  const { b, dice, shared } = e;
  const bound = dice.pick(["constant", "constant", "uniform", "any"]);
  const count =
    bound === "constant"
      ? b.int(dice.below(5))
      : b.iand(bound === "any" ? expression(e, UINT, 1) : fit(e, uniformInput(e, false), UINT), 3);
  const shape = dice.pick(["for", "for", "while", "do"]);
  const down = dice.percent(25);
  const stride = dice.pick([1, 1, 2]);
  const together = bound !== "any" && e.converged && dice.percent(35);

  // The counter is a register that only this function assigns to.
  const counter = e.held.push(down ? count : b.int(0)) - 1;
  const step = (): void => {
    e.held[counter] = b.iadd(e.held[counter], down ? -stride : stride);
  };
  const test = ({ breaks }: LoopEdges): void => {
    const [i, exit] = [e.held[counter], (): void => leave(e, "break", breaks)];
    if (stride === 1) branch(e, down ? b.ilt(0, i) : b.ult(i, count), true, () => {}, exit);
    else branch(e, down ? b.ige(0, i) : b.ige(i, count), true, exit);
  };
  // What is computed at the very top dominates the code after the loop, which may use it with no phi.
  const survivors: Def[] = [];
  const body = (edges: LoopEdges): void => {
    e.keep(e.held[counter], UINT);
    if (dice.percent(30)) survivors.push(expression(e, UINT));
    if (shape !== "do") test(edges);
    if (shape === "while") step();
    shared.emit(e, shape === "while" ? [...(first ?? []), ...(second ?? [])] : first);
  };
  const latch = (edges: LoopEdges): void => {
    // Only a loop's last statement may leave it from the continue list, and nothing there may end a lane.
    const { sealed } = e;
    e.sealed = true;
    shared.emit(e, second);
    e.sealed = sealed;
    step();
    if (shape === "do") test(edges);
  };
  repeat(e, together, body, shape === "while" ? undefined : latch);
  for (const def of [e.held.pop()!, ...survivors]) produce(e, def, UINT);
}

/** What a switch becomes: a loop that runs once, whose cases may fall through. */
export function switchStatement(e: Emitter, { first = [], second }: Statement): void {
  const { b, dice, shared } = e;
  const selector = b.iand(expression(e, UINT, 1), 3);
  const breaksOut = first.map(() => dice.percent(70));
  repeat(e, false, ({ breaks }) => {
    e.loop = { breaks, continues: undefined };
    let fallen: Def | undefined;
    first.forEach((statement, i) => {
      const own = b.ieq(selector, i);
      const test = fallen ? b.ior(fallen, own) : own;
      fallen = breaksOut[i] ? undefined : test;
      guarded(e, test, () => {
        shared.emit(e, [statement]);
        if (breaksOut[i] && !hasJumped(e)) leave(e, "break", breaks);
      });
    });
    shared.emit(e, second);
    if (!hasJumped(e)) leave(e, "break", breaks);
  });
}
