// Shows that the generated geometry and tessellation shaders let the checker see what is particular to them.
import { definePass, removeWithSources, rewriteIntrinsics } from "@nir/core";
import { expect, test } from "vitest";
import { passProperty } from "../src/properties/passes.js";
import { testProperty } from "../src/properties/property.js";

function root(deref) {
  return deref.op === "deref_var" ? deref.variable : deref.op === "deref_cast" ? undefined : root(deref.srcs[0].def);
}

const storesTo = (instr, matches) => instr.op === "store_deref" && matches(root(instr.srcs[0].def) ?? {});

test.each([
  ["the end of a strip", "geometry", (instr) => instr.op === "end_primitive"],
  ["a patch's output", "tess_ctrl", (instr) => storesTo(instr, ({ patch, compact }) => patch && !compact)],
  ["a tessellation level", "tess_ctrl", (instr) => storesTo(instr, ({ compact }) => compact)],
  ["an evaluated vertex", "tess_eval", (instr) => storesTo(instr, ({ name }) => name === "out0")],
])("losing %s is found", (_, stage, isLost) => {
  const run = (shader) =>
    shader.stage === stage &&
    rewriteIntrinsics(shader, (_, instr) => {
      if (!isLost(instr)) return false;
      removeWithSources(instr);
      return true;
    });
  const property = { ...passProperty(definePass({ name: "lose", summary: "", run })), kinds: ["primitives"] };
  expect(() => testProperty(property, { seed: 1, runs: 200 }, false)).toThrow("fails: after lose, ");
});
