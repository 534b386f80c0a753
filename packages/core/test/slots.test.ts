import * as nir from "@nir/core";
import { describe, expect, test } from "vitest";
import { build, thrown } from "./shaders.js";

const FLOAT = nir.scalarType("float");
const input = (location) => nir.createVariable("shader_in", FLOAT, "x", { location });
const block = (location) => nir.structType("Block", [{ name: "x", type: FLOAT, qualifiers: { location } }], true);
const builder = () => new nir.Builder(nir.createShader("fragment"));

describe("a misspelt slot", () => {
  test.each([
    ["createVariable", input],
    ["structType", block],
    ["the builder", (location) => builder().loadInput(0, { io: { location, slots: 1 } })],
    ["setIndices", (location) => nir.setIndices(builder().loadInput(0), { io: { location, slots: 1 } })],
  ])("is refused by %s", (_, make) => {
    const error = thrown(() => make("VARYING_SLOT_VAR_3"));
    expect([error.kind, error.message]).toEqual([
      "usage",
      'there is no slot "VARYING_SLOT_VAR_3"; did you mean "VARYING_SLOT_VAR3"?',
    ]);
  });

  test.each([
    ["SYSTEM_VALUE_FRONT_FACING", '"SYSTEM_VALUE_FRONT_FACE"?'],
    ["FRAG_RESULT_DATA", '"FRAG_RESULT_DATA0"?'],
    ["VARYING_SLOT_POS0", '"VARYING_SLOT_POS"?'],
    [0, 'write a name such as "VARYING_SLOT_VAR0"'],
  ])("%s gets a hint", (location, hint) => expect(thrown(() => input(location)).message).toContain(hint));

  test("is a fault when it is assigned later", () => {
    const { shader } = build("", "decl_var shader_in float x (VARYING_SLOT_VAR0)", "fragment");
    shader.variables[0].location = "VARYING_SLOT_VRA1";
    expect(nir.findFaults(shader).map((it) => it.message)).toEqual([
      expect.stringContaining('mean "VARYING_SLOT_VAR1"'),
    ]);
  });
});

test("the slot of every system value's intrinsic is known", () => {
  const slots = nir.intrinsicOps().flatMap((op) => nir.intrinsicInfo(op).systemValue ?? []);
  expect(slots).toContain("SYSTEM_VALUE_VERTICES_IN");
  expect(slots.map((slot) => input(slot).location)).toEqual(slots);
});

test("a back end declares slots of its own", () => {
  nir.registerSlot("VARYING_SLOT_OURS0");
  nir.registerIntrinsic("load_tile_id", { srcs: [], result: {}, systemValue: "" });
  for (const slot of ["VARYING_SLOT_OURS2", "SYSTEM_VALUE_TILE_ID"]) expect(input(slot).location).toBe(slot);
  expect(nir.genericIndex("VARYING_SLOT_OURS2")).toBeUndefined();
});

test("unknown slots in text print back, and stay valid in that shader and its copies only", () => {
  const { shader, v } = build(
    "%zero = load_const (0); %x = @load_input (%zero) (io location=VARYING_SLOT_LATER slots=1)",
    `decl_struct Block block { float x location=VARYING_SLOT_MEMBER }
     decl_var shader_in Block inputs
     decl_var shader_in float x (VARYING_SLOT_FUTURE0)`,
    "fragment",
  );
  const text = nir.print(shader);
  for (const name of ["LATER", "MEMBER", "FUTURE0"]) expect(text).toContain(`VARYING_SLOT_${name}`);
  const copy = nir.clone(shader);
  expect(nir.print(nir.parse(nir.print(copy)))).toBe(text);
  const [inputs, x] = copy.variables;
  inputs.type = nir.structType("Again", inputs.type.members, true);
  x.location = nir.offsetSlot(x.location, 2);
  new nir.Builder(copy).loadInput(0, { io: { location: nir.offsetSlot(v.x.indices.io.location, 1), slots: 1 } });
  expect(nir.findFaults(copy)).toEqual([]);
  expect(thrown(() => input("VARYING_SLOT_FUTURE0")).kind).toBe("usage");
});
