import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { print } from "@nir/core";
import { testPass } from "@nir/interp/testing";
import pass, { intrinsics } from "./index.js";

const text = readFileSync("distance.nir", "utf8");

test("the fused shader is valid and behaves as before", () => {
  const { shader, changed } = testPass(pass, text, { intrinsics });
  assert(changed);
  assert.match(print(shader), /@abs_diff_acme/);
});

test("the interpreter would notice if the instruction did something else", () => {
  assert.throws(() => testPass(pass, text, { intrinsics: { abs_diff_acme: ({ srcs }) => srcs[0] } }), /differ/);
});

test("a sum is left alone", () => {
  assert(!testPass(pass, text.replace("isub", "iadd"), { intrinsics }).changed);
});

test("the pass runs from the command line", () => {
  const output = execFileSync("nir", ["opt", "distance.nir", "--pass", "./index.js", "--pass", "opt-dce"], {
    encoding: "utf8",
  });
  assert.match(output, /@abs_diff_acme/);
  assert.doesNotMatch(output, /isub/);
});
