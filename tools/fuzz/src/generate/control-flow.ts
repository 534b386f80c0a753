import {
  addContinueList,
  type Block,
  blockJump,
  type CfList,
  cursorBlock,
  type Def,
  type If,
  nextNode,
  prevNode,
  setPhiSrc,
} from "@nir/core";
import { assign } from "./arithmetic.js";
import type { Edge, Emitter, LoopEdges } from "./emitter.js";
import { condition, expression, fit, uniformCondition } from "./expressions.js";
import { uniformInput } from "./inputs.js";
import type { Statement } from "./program.js";
import { UINT } from "./resources.js";
import { produce } from "./results.js";

function edge(e: Emitter): Edge {
  return { from: cursorBlock(e.b.cursor), held: [...e.held], pool: [...e.pool], pointers: [...e.pointers] };
}

/** Whether the cursor is after a jump, where nothing more can go. */
export function hasJumped(e: Emitter): boolean {
  return blockJump(cursorBlock(e.b.cursor)) !== undefined;
}

function common<T>([first, ...others]: readonly (readonly T[])[]): T[] {
  return first.filter((item) => others.every((other) => other.includes(item)));
}

/**
 * Sets the registers to what the edges into `block` bring. With no edges the block is dead, and keeps `otherwise`.
 * What all the edges share dominates the block, so it mostly lives on with no phi, however deep it was defined.
 */
function merge(e: Emitter, block: Block, edges: readonly Edge[], otherwise: readonly Def[]): void {
  const livesOn = edges.length > 0 && e.dice.percent(80);
  if (livesOn) {
    e.pool = common(edges.map(({ pool }) => pool));
    e.pointers = common(edges.map(({ pointers }) => pointers));
  }
  e.held = otherwise.map((def, i) => {
    if (livesOn && edges.every(({ held }) => held[i] === edges[0].held[i])) return edges[0].held[i];
    if (edges.every(({ held }) => held[i] === def)) return def;
    const phi = e.b.phi(def.numComponents, def.bitSize, block);
    for (const { from, held } of edges) setPhiSrc(phi, from, held[i]);
    return phi;
  });
}

/** Builds a list, and adds the edge from its end, if it has one, to `exits`. */
function nested(e: Emitter, exits: Edge[], build: () => void): void {
  const [pool, pointers] = [[...e.pool], [...e.pointers]];
  build();
  if (!hasJumped(e)) exits.push(edge(e));
  Object.assign(e, { pool, pointers });
}

export function branch(e: Emitter, test: Def, uniform: boolean, onTrue: () => void, onFalse?: () => void): If {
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
  return node;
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

/** A break, a continue or a return, at the cursor. */
export function jumpAway(e: Emitter): void {
  const { dice, loop } = e;
  if (loop && (dice.percent(80) || !loop.continues)) {
    if (loop.continues && dice.percent(50)) leave(e, "continue", loop.continues);
    else leave(e, "break", loop.breaks);
  } else {
    e.lanesLost = true;
    e.b.jump("return");
  }
}

/** A jump, mostly under a condition. */
export function jump(e: Emitter): void {
  const { dice } = e;
  if (e.sealed) return;
  const build = (): void => jumpAway(e);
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
  const entries: Edge[] = blockJump(prevNode(node)) ? [] : [{ ...edge(e), from: prevNode(node) }];
  const phis = e.held.map((def) => b.phi(def.numComponents, def.bitSize));
  const breaks: Edge[] = [];
  let back: Edge[] = [];
  e.held = [...phis];
  e.apart ||= !together;
  e.sealed ||= together;
  const edges = { breaks, continues: back };
  e.loop = edges;
  nested(e, back, () => body(edges, node.body));
  const [pool, pointers] = [[...e.pool], [...e.pointers]];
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
  Object.assign(e, { apart, sealed, loop: outer, pool, pointers });
  merge(e, nextNode(node), breaks, phis);
}

/** Builds a loop that runs once. */
export function once(e: Emitter, build: () => void): void {
  repeat(e, false, ({ breaks }) => {
    build();
    leave(e, "break", breaks);
  });
}

export function loopStatement(e: Emitter, { first, second }: Statement): void {
  countedLoop(
    e,
    () => e.shared.emit(e, first),
    () => e.shared.emit(e, second),
  );
}

/** A loop in the shape of a `for`, a `while` or a `do`, of at most five iterations. `second` is mostly its continue list. */
export function countedLoop(e: Emitter, first: () => void, second: () => void): void {
  const { b, dice } = e;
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
    first();
    if (shape === "while" && !hasJumped(e)) second();
  };
  const latch = (edges: LoopEdges): void => {
    // SPIR-V's continue construct is left only at its end, so a continue list that is left earlier takes another form.
    const { sealed } = e;
    e.sealed ||= dice.percent(70);
    second();
    e.sealed = sealed;
    if (hasJumped(e)) return;
    step();
    if (shape !== "do") return;
    if (down || dice.percent(50)) test(edges);
    else {
      // The exit is the last of a row of ifs on the counter.
      const i = e.held[counter];
      const rung = (value: number, build: () => void): void => {
        branch(e, b.ieq(i, value * stride), true, build).control = "none";
      };
      rung(1, () => assign(e));
      rung(dice.between(2, 4), () => leave(e, "break", edges.breaks));
    }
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
