import * as nir from "@nir/core";
import { describe, expect, test } from "vitest";
import { build, fixture } from "./shaders.js";

const { divergence, dominance, instrs, loopNesting, nextNode } = nir;

describe("divergence", () => {
  const START = `block entry:; %lane = @load_subgroup_invocation; %group = @load_subgroup_id
    %zero = load_const (0); %one = load_const (1); %apart = ieq %lane, %zero; %together = ieq %group, %zero`;
  const diverges = (body, declarations) => {
    const { fn, v } = build(`${START}; ${body}`, declarations, "fragment");
    return divergence(fn).isDivergent(v.x);
  };
  const merge = (condition, second) =>
    `if ${condition} {; block a:; } else {; block b:; }; %x = phi a: %zero, b: ${second}`;
  const counting = (inside, afterwards = "") =>
    `loop {; %i = phi entry: %zero, latch: %next; %next = iadd %i, %one; ${inside}; block latch:; }; ${afterwards}`;
  const load = "%p = deref_var &v; %x = @load_deref (%p)";
  const element = (index) => `%p = deref_var &v; %e = deref_array &%p[${index}]; %x = @load_deref (%e)`;

  test.each([
    ["arithmetic on uniform values", false, "%x = iadd %group, %one"],
    ["arithmetic on a divergent value", true, "%x = iadd %lane, %one"],
    ["a phi after a uniform branch", false, merge("%together", "%one")],
    ["a phi after a divergent branch", true, merge("%apart", "%one")],
    ["a phi of one value after a divergent branch", false, merge("%apart", "%zero")],
    ["a phi of a divergent value after a uniform branch", true, merge("%together", "%lane")],
    ["a counter inside a loop with a divergent exit", false, counting("%x = ineg %i; if %apart {; break; }")],
    ["a counter after a divergent exit", true, counting("if %apart {; break; }", "%x = ineg %i")],
    ["a counter after a uniform exit", false, counting("if %together {; break; }", "%x = ineg %i")],
    ["an invariant after a divergent exit", false, counting("%k = ineg %group; if %apart {; break; }", "%x = ineg %k")],
    [
      "a counter after a uniform exit inside a divergent branch",
      true,
      counting("if %apart {; if %together {; break; }; }", "%x = ineg %i"),
    ],
    [
      "a counter after a uniform exit that follows a divergent continue",
      true,
      `loop {; %i = phi entry: %zero, skip: %next, latch: %next; %next = iadd %i, %one
       if %apart {; block skip:; continue; }; if %together {; break; }; block latch:; }; %x = ineg %i`,
    ],
    [
      "a header phi that a divergent continue gives another value",
      true,
      `loop {; %x = phi entry: %zero, skip: %one, latch: %group
       if %together {; break; }; if %apart {; block skip:; continue; }; block latch:; }`,
    ],
    ["a value read from the first lane", false, "%x = @read_first_invocation (%lane)"],
    ["a shuffle from a uniform lane", false, "%x = @shuffle (%lane, %group)"],
    ["a shuffle of a uniform value", false, "%x = @shuffle (%group, %lane)"],
    ["a shuffle of a divergent value from divergent lanes", true, "%x = @shuffle (%lane, %lane)"],
    ["a reduction of the subgroup", false, "%x = @reduce (%lane) (reduction_op=iadd)"],
    ["a clustered sum of a uniform value", true, "%x = @reduce (%group) (reduction_op=iadd, cluster_size=4)"],
    ["a sum scan of a uniform value", true, "%x = @inclusive_scan (%group) (reduction_op=iadd)"],
    ["a maximum scan of a uniform value", false, "%x = @inclusive_scan (%group) (reduction_op=umax)"],
    ["an opaque intrinsic", true, "%x = @unheard_of (%group)"],
    ["a flat input", true, load, "decl_var shader_in INTERP_MODE_FLAT int v (VARYING_SLOT_VAR0)"],
    ["a private variable", true, load, "decl_var int v"],
    ["a uniform buffer at a uniform index", false, element("%group"), "decl_var ubo int[4] v"],
    ["a uniform buffer at a divergent index", true, element("%lane"), "decl_var ubo int[4] v"],
    ["a uniform system variable", false, load, "decl_var system uint v (SYSTEM_VALUE_SUBGROUP_SIZE)"],
  ])("%s: %s", (_, expected, body, declarations) => {
    expect(diverges(body, declarations)).toBe(expected);
  });

  test("blocks and nodes diverge with the branches around them", () => {
    const { fn, v } = build(`${START}; if %together {; %a = ineg %one; if %apart {; %b = ineg %one; }; }`);
    const found = divergence(fn);
    expect([v.a, v.b].map(({ block }) => found.isBlockDivergent(block))).toEqual([false, true]);
    expect([v.one, v.a].map(({ block }) => found.isNodeDivergent(nextNode(block)))).toEqual([false, true]);
  });

  test("the marks are Mesa's, on a shader that Mesa analysed", () => {
    const text = fixture("lit.frag.lowered.nir");
    const marks = (printed) =>
      printed.match(/^ *(con|div) +\d\S* +%\d+/gm).map((line) => line.trim().replace(/ +/g, " "));
    expect(marks(nir.print(nir.parse(text), { divergence: true }))).toEqual(marks(text));
  });
});

describe("loops", () => {
  test("nesting", () => {
    const { fn, v } = build(`%a = @elect; loop {; %b = @elect; loop {; if %a {; %c = @elect; break; }; }
      %d = @elect; } continue {; %e = @elect; break; }; %f = @elect`);
    const nesting = loopNesting(fn);
    const [outer, inner] = nesting.loops;
    const blocks = [..."abcdef"].map((name) => v[name].block);
    expect(blocks.map((block) => nesting.depth(block))).toEqual([0, 1, 2, 1, 1, 0]);
    expect(blocks.map((block) => nesting.loops.indexOf(nesting.innermost(block)))).toEqual([-1, 0, 1, 0, 0, -1]);
    expect(blocks.map((block) => +nesting.contains(outer, block) + 2 * nesting.contains(inner, block))).toEqual([
      0, 1, 3, 1, 1, 0,
    ]);
  });
});

test("an analysis is kept until what it was computed from changes", () => {
  const { fn, v } = build("%c = @elect; %u = @vote_any (%c); %x = inot %u");
  const [tree, marks] = [dominance(fn), divergence(fn)];
  expect(divergence(fn)).toBe(marks);
  nir.setSrc(v.x.srcs[0], v.c);
  expect([marks.isDivergent(v.x), divergence(fn).isDivergent(v.x)]).toEqual([false, true]);
  expect(dominance(fn)).toBe(tree);
  nir.insertIf(nir.before(v.x), v.c);
  expect(dominance(fn)).not.toBe(tree);
  expect(instrs(fn)).toHaveLength(3);
});

test("divergence follows a change of a variable's fields, and is cached between changes", () => {
  const { shader, fn, v } = build(
    "%p = deref_var &id; %x = @load_deref (%p)",
    "decl_var system uvec3 id (SYSTEM_VALUE_WORKGROUP_ID)",
  );
  const [id] = shader.variables;
  const first = divergence(fn);
  expect(divergence(fn)).toBe(first);
  id.location = "SYSTEM_VALUE_LOCAL_INVOCATION_ID";
  expect([first.isDivergent(v.x), divergence(fn).isDivergent(v.x)]).toEqual([false, true]);
  expect(divergence(fn)).toBe(divergence(fn));
  id.mode = "push_const";
  nir.refreshDerefs(fn);
  expect(divergence(fn).isDivergent(v.x)).toBe(false);
});

test("divergence follows a variable that becomes volatile, and so varies in a loop that lanes leave apart", () => {
  const { shader, fn, v } = build(
    "%p = deref_var &u; %c = @elect; loop {; %x = @load_deref (%p); if %c {; break; }; }; %after = ineg %x",
    "decl_var push_const uint u",
  );
  expect(divergence(fn).isDivergent(v.after)).toBe(false);
  shader.variables[0].access = nir.Access.volatile;
  expect(divergence(fn).isDivergent(v.after)).toBe(true);
});

test("shortlists hold the intrinsics and the vectors in order, until the function changes", () => {
  const b = new nir.Builder(nir.createShader("fragment"));
  const position = b.loadFragCoord();
  b.fadd(b.channel(position, 0), 1);
  const lists = nir.shortlists(b.fn);
  expect(nir.shortlists(b.fn)).toBe(lists);
  b.fneg(position);
  b.demote();
  const { intrinsics, vectors } = nir.shortlists(b.fn);
  expect([intrinsics, vectors].map((list) => list.map(({ op }) => op))).toEqual([
    ["load_frag_coord", "demote"],
    ["load_frag_coord", "fneg"],
  ]);
});
