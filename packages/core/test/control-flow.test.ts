import * as nir from "@nir/core";
import { describe, expect, test } from "vitest";
import { outline } from "./outline.js";
import { build } from "./shaders.js";

const { after, atEnd, atStart, Builder, before, blockJump, blockOrder, dominance, instrs, nextNode, validate } = nir;

const names = (region) => instrs(region).map((instr) => instr.name ?? instr.op);
const DIAMOND = `%c = @elect; %a = load_const (1); %b = load_const (2)
  if %c {; block yes:; %x = iadd %a, %a; } else {; block no:; %y = iadd %b, %b; }
  %p = phi yes: %x, no: %y; %use = ineg %p`;
const LOOP = `block entry:; %c = @elect; %zero = load_const (0)
  loop {; %i = phi entry: %zero, early: %j, latch: %k; %j = iadd %i, %i
    if %c {; block early:; continue; }
    if %c {; break; }
    block latch:; %k = ineg %j
  }`;

test("instrsOfKind lists one kind in the order of the text, at any depth", () => {
  const { shader, v } = build(LOOP);
  expect(nir.instrsOfKind(shader, "alu").map((alu) => alu.name)).toEqual(["j", "k"]);
  expect(nir.instrsOfKind(nir.enclosingLoop(v.k.block).body, "jump").map(({ op }) => op)).toEqual([
    "continue",
    "break",
  ]);
  expect(nir.instrsOfKind(shader, "call")).toEqual([]);
  expect(nir.enclosingLoop(v.zero.block)).toBeUndefined();
});

test("a variable takes its qualifiers from another, but not its name, mode or type", () => {
  const [float, int] = [nir.scalarType("float"), nir.scalarType("int")];
  const first = nir.createVariable("shader_in", float, "a", { centroid: true, component: undefined, other: 1 });
  expect(first).toEqual({ ...nir.createVariable("shader_in", float, "a"), centroid: true });
  expect(nir.createVariable("shader_out", int, "b", first)).toEqual({
    ...first,
    mode: "shader_out",
    type: int,
    name: "b",
  });
});

describe("edits", () => {
  test("splitting a predecessor hands its phi sources to the second half", () => {
    const { shader, v } = build(DIAMOND);
    const inner = nir.insertIf(before(v.x), v.c);
    validate(shader);
    expect(nir.phiSrc(v.p, nextNode(inner)).def).toBe(v.x);
  });

  test("a new jump drops the phi source of the lost edge, and removing it gives an undefined one", () => {
    const { shader, v } = build(DIAMOND);
    const jump = new Builder(after(v.x)).jump("return");
    expect(v.p.srcs.map((src) => src.def)).toEqual([v.y]);
    nir.removeInstr(jump);
    validate(shader);
    expect(nir.phiSrc(v.p, v.x.block).def.kind).toBe("undef");
  });

  test("inlineBranch keeps one branch and its phi values", () => {
    const { shader, fn, v } = build(DIAMOND);
    const node = nextNode(fn.body.first);
    nir.inlineBranch(node, node.elseList);
    validate(shader);
    expect(names(fn)).toEqual(["c", "a", "b", "y", "use"]);
    expect(v.use.srcs[0].def).toBe(v.y);
    expect(nir.hasUses(v.c)).toBe(false);
  });

  test("removeCfNode leaves undefined values for the uses of its phis", () => {
    const { shader, fn, v } = build(DIAMOND);
    nir.removeCfNode(nextNode(fn.body.first));
    validate(shader);
    expect(v.use.srcs[0].def.kind).toBe("undef");
    expect(v.x.removed).toBe(true);
  });

  test("a continue list carries the header's phis, and removing it restores them", () => {
    const { shader, fn, v } = build(LOOP);
    const loop = nextNode(fn.body.first);
    const original = outline(shader);
    const latch = nir.addContinueList(loop).first;
    validate(shader);
    expect(
      nir
        .phiSrc(v.i, latch)
        .def.srcs.map((src) => src.def.name)
        .sort(),
    ).toEqual(["j", "k"]);
    nir.removeContinueList(loop);
    validate(shader);
    expect(outline(shader)).toEqual(original);
  });

  test("cutting a run with a continue out and putting it back keeps the phi's sources", () => {
    const { shader, v } = build(LOOP);
    const original = outline(shader);
    nir.insertCf(before(v.k), nir.extractCf(before(v.j), before(v.k)));
    validate(shader);
    expect(outline(shader)).toEqual(original);
  });

  test("cloneCf copies values made inside and shares those made outside", () => {
    const { shader, fn, v } = build(DIAMOND);
    const fragment = nir.extractCf(after(v.b), after(v.use));
    const values = new Map();
    const copy = nir.cloneCf(fragment, fn, { values });
    nir.insertCf(nir.insertCf(atEnd(fn.body.last), fragment), copy);
    validate(shader);
    expect(values.get(v.x).srcs[0].def).toBe(v.a);
    expect(values.get(v.use).srcs[0].def).toBe(values.get(v.p));
    expect(names(fn).join(" ")).toBe("c a b x y p use x y p use");
  });

  test.each([
    ["an instruction after a jump", ({ v }) => new Builder(after(v.continue)).int(1), /cannot follow the jump/],
    ["a jump in mid-block", ({ v }) => new Builder(before(v.k)).jump("break"), /must end its block/],
    ["a break outside a loop", ({ shader }) => new Builder(shader).jump("break"), /inside a loop/],
    ["a fragment across lists", ({ v }) => nir.extractCf(before(v.zero), before(v.k)), /one list/],
  ])("%s is refused, and changes nothing", (_, edit, message) => {
    const built = build(LOOP);
    const original = outline(built.shader);
    expect(() => edit(built)).toThrow(message);
    validate(built.shader);
    expect(outline(built.shader)).toEqual(original);
  });
});

/** Random edits that keep a shader valid. Every value is used only in its own block, or comes from the first. */
class Editor {
  constructor(seed) {
    this.state = seed * 7919 + 1;
    Object.assign(this, build("%c = @elect; %one = load_const (1); @barrier"));
  }

  pick(items) {
    this.state = (Math.imul(this.state, 1103515245) + 12345) >>> 0;
    return items[(this.state >>> 8) % items.length];
  }

  blocks() {
    return blockOrder(this.fn).blocks.slice(0, -1);
  }

  /** The places in a block where control flow may be cut. */
  cursors(block) {
    const barriers = nir.blockInstrs(block).filter((instr) => instr.op === "barrier");
    return [...barriers.map(before), nir.beforeJump(block)];
  }

  cursor() {
    return this.pick(this.cursors(this.pick(this.blocks())));
  }

  node(kind) {
    return this.pick(
      this.blocks()
        .map(nextNode)
        .filter((node) => node && (!kind || node.kind === kind)),
    );
  }

  /** Cuts out a run of a random list, and gives it with another place in that list. */
  cut() {
    const { list } = this.pick(this.blocks());
    const places = () => nir.listNodes(list).flatMap((node) => (node.kind === "block" ? this.cursors(node) : []));
    const all = places();
    const from = this.pick(all);
    const fragment = nir.extractCf(from, this.pick(all.slice(all.indexOf(from))));
    return [fragment, () => this.pick(places())];
  }

  jumpsAllowed(block) {
    let { list } = block;
    while (list.owner.kind === "if") list = list.owner.list;
    if (list.owner.kind === "function") return ["return", "halt"];
    return list === list.owner.body ? ["break", "break", "continue", "return"] : ["break"];
  }

  edits = {
    insertIf: () => nir.insertIf(this.cursor(), this.v.c),
    insertLoop: () => nir.insertLoop(this.cursor()),
    instruction: () => new Builder(this.cursor()).barrier(),
    jump: () => {
      const block = this.pick(this.blocks());
      if (blockJump(block)) nir.removeInstr(blockJump(block));
      else new Builder(atEnd(block)).jump(this.pick(this.jumpsAllowed(block)));
    },
    phi: () => {
      const block = this.pick(this.blocks().filter(({ list }, i) => i > 0 && list.owner.kind !== "if"));
      if (!block) return;
      const phi = nir.insertPhi(block, 1, 32);
      for (const pred of block.preds) nir.addPhiSrc(phi, pred, this.v.one);
      new Builder(atStart(block)).ineg(phi);
    },
    continueList: () => {
      const loop = this.node("loop");
      const latch = loop?.continueList?.first;
      if (loop && !latch) nir.addContinueList(loop);
      else if (latch && !nextNode(latch) && nir.blockInstrs(latch).every((instr) => instr.kind === "phi")) {
        nir.removeContinueList(loop);
      }
    },
    remove: () => {
      const node = this.node();
      if (node) nir.removeCfNode(node);
    },
    inline: () => {
      const node = this.node("if");
      if (node) nir.inlineBranch(node, this.pick([node.thenList, node.elseList]));
    },
    move: () => {
      const [fragment, place] = this.cut();
      nir.insertCf(place(), fragment);
    },
    copy: () => {
      const [fragment, place] = this.cut();
      const copy = nir.cloneCf(fragment, this.fn, { values: new Map() });
      nir.insertCf(place(), fragment);
      nir.insertCf(place(), copy);
    },
    delete: () => nir.deleteCf(this.cut()[0]),
  };
}

function reachable(fn, avoiding) {
  const found = new Set(fn.body.first === avoiding ? [] : [fn.body.first]);
  for (const block of found) for (const succ of block.succs) if (succ !== avoiding) found.add(succ);
  return found;
}

/** Compares the analysis with the definition: `a` dominates `b` when `b` cannot be reached without `a`. */
function dominanceErrors(fn) {
  const { blocks } = blockOrder(fn);
  const tree = dominance(fn);
  const live = reachable(fn);
  const without = new Map(blocks.map((block) => [block, reachable(fn, block)]));
  const dominates = (a, b) => !without.get(a).has(b);
  const errors = new Set();
  const check = (what, holds) => holds || errors.add(what);
  for (const a of blocks) {
    check("isReachable", tree.isReachable(a) === live.has(a));
    for (const b of blocks) check("dominates", tree.dominates(a, b) === dominates(a, b));
    if (!live.has(a)) continue;
    const above = blocks.filter((other) => dominates(other, a));
    check("immediateDominator", tree.immediateDominator(a) === above.at(-2));
    for (const b of live) {
      check("commonDominator", tree.commonDominator(a, b) === above.findLast((other) => dominates(other, b)));
      const meets = b.preds.some((pred) => live.has(pred) && dominates(a, pred)) && (a === b || !dominates(a, b));
      check("frontier", tree.frontier(a).filter((block) => block === b).length === Number(meets));
    }
  }
  return [...errors];
}

test("random edits keep the IR valid, its dominance right, and its clone and its text the same", () => {
  const growing = ["insertIf", "insertIf", "insertLoop", "instruction", "jump", "jump", "phi", "phi"];
  let largest = 0;
  for (let seed = 0; seed < 120; seed++) {
    const editor = new Editor(seed);
    const { shader, fn } = editor;
    for (let step = 0; step < 50 && editor.blocks().length < 60; step++) {
      const name = editor.pick([...growing, ...Object.keys(editor.edits)]);
      editor.edits[name]();
      const faults = nir.findFaults(shader).map(({ message }) => message);
      if (step % 5 === 0 && !faults.length) faults.push(...dominanceErrors(fn));
      if (faults.length) expect.fail(`seed ${seed}, step ${step}, ${name}: ${faults}`);
      largest = Math.max(largest, editor.blocks().length);
    }
    const copy = nir.clone(shader);
    validate(copy);
    expect(outline(copy)).toEqual(outline(shader));
    expect(outline(nir.parse(nir.print(shader)))).toEqual(outline(shader));
  }
  expect(largest).toBeGreaterThan(40);
});
