import assert from "node:assert/strict";
import { test } from "node:test";
import { instrs } from "@nir/core";
import { assertSame } from "@nir/interp/testing";
import { compile, translate } from "./compile.js";

const withOp = (shader, op) => instrs(shader).filter((instr) => instr.op === op);

test("helpers skip only the last fetch of a warp", () => {
  const flags = withOp(compile("warp invert"), "tex").map((tex) => tex.params.skipHelpers);
  assert.deepEqual(flags, [false, true]);
});

test("the front end's integer flag becomes a boolean", () => {
  const sizes = withOp(compile("threshold"), "phi").map((phi) => phi.bitSize);
  assert.deepEqual(sizes, [1]);
});

test("optimising changes no picture", () => {
  assertSame(translate("warp threshold invert"), compile("warp threshold invert"));
});
