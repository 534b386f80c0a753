import * as nir from "@nir/core";
import { expect, test } from "vitest";
import { build, thrown } from "./shaders.js";

const { atEnd, Builder, createShader, limits, parse, print } = nir;
const LIMIT = limits.controlFlowDepth;
const TOO_DEEP = { name: "NirError", kind: "input", reason: expect.stringContaining(`${LIMIT} deep`) };

/** A builder inside `depth` ifs, the outermost of which may be a loop instead. */
function nested(depth, outermost = "if") {
  const b = new Builder(createShader("compute"));
  const c = b.elect();
  const outer = outermost === "loop" ? b.pushLoop() : b.pushIf(c);
  for (let i = 1; i < depth; i++) b.pushIf(c);
  return { b, c, outer };
}

function expectRoundTrip(shader) {
  const text = print(shader);
  expect(print(parse(text))).toBe(text);
}

test("the builder refuses to pass the limit, and leaves a shader that reads back", () => {
  const { b, c } = nested(LIMIT);
  expect(thrown(() => b.pushIf(c))).toMatchObject(TOO_DEEP);
  expect(thrown(() => b.pushLoop())).toMatchObject(TOO_DEEP);
  expectRoundTrip(b.shader);
});

test("a loop's exit test may stand one level over, and holds nothing deeper", () => {
  const { b, c } = nested(LIMIT, "loop");
  expect(thrown(() => b.pushLoop())).toMatchObject(TOO_DEEP);
  b.pushIf(c);
  expect(thrown(() => b.pushIf(c))).toMatchObject(TOO_DEEP);
  b.jump("break");
  expectRoundTrip(nir.clone(b.shader));
});

test("control flow that moves is counted from where it lands", () => {
  const { b, c, outer } = nested(LIMIT);
  nir.inlineBranch(outer, outer.thenList);
  b.pushIf(c);
  expect(thrown(() => b.pushIf(c))).toMatchObject(TOO_DEEP);

  const [, top] = nir.listNodes(b.fn.body);
  const fragment = nir.extractCf(nir.before(top), nir.after(top));
  const wrapper = nir.insertIf(atEnd(b.fn.body.last), c);
  expect(thrown(() => nir.insertCf(atEnd(wrapper.thenList.last), fragment))).toMatchObject(TOO_DEEP);
});

test("jumps are not folded where that could pass the limit", () => {
  const early = (depth) => build(`%c = @elect; if %c {; return; }; ${"if %c {; ".repeat(depth)}${"}; ".repeat(depth)}`);
  expect([3, LIMIT].map((depth) => nir.foldJumps(early(depth).fn))).toEqual([true, false]);
});
