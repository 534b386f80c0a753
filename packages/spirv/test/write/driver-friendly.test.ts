// Among forms that mean the same, those that drivers compile to the fastest code.
import { expect, test } from "vitest";
import { glsl, roundTrip } from "./inspect.js";

const optimized = (source, stage) => roundTrip(glsl(source, stage), { optimize: true });

test.each([
  ["vec4 color; float depth;", 0],
  ["vec4 colors[16];", 0],
  ["vec4 colors[16]; float depth;", 1],
])("a struct of { %s } is copied with %i OpCopyMemory", (members, copies) => {
  const { count } = optimized(`
    struct Item { ${members} };
    layout(binding = 0) buffer Data { Item items[2]; uint from; };
    void main() { items[~from & 1] = items[from & 1]; }`);
  expect([count("CopyMemory"), count("Store")]).toEqual([copies, 1 - copies]);
});

test.each([
  ["if (k == 0) d[0]++; else if (k == 1) d[1]++; else d[2]++;", 0],
  ["if (k == 0) d[0]++; else if (k == 1) d[1]++; else if (k == 2) d[2]++;", 1],
  ["switch (k) { case 0: d[0]++; break; case 1: d[1]++; break; }", 1],
])("%s has %i switches", (body, switches) => {
  const source = `layout(binding = 0) buffer Data { uint d[3]; uint key; }; void main() { uint k = key & 3; ${body} }`;
  expect(optimized(source).count("Switch")).toBe(switches);
});

test.each([
  ["vec3(0, 0, 1)", "Store"],
  ["given", "Load AccessChain Store"],
])("%s is stored to the only element of an array as %s", (value, code) => {
  const source = `layout(location = 0) in vec3 given; layout(location = 0) out vec3 only[1]; void main() { only[0] = ${value}; }`;
  expect(optimized(source, "vert").code).toBe(code);
});

test("a component of an output that is never written gets no value", () => {
  const { code, count } = optimized(
    "layout(location = 0) in vec3 rgb; layout(location = 0) out vec4 color; void main() { color.rgb = rgb; }",
    "frag",
  );
  expect([code, count("Constant")]).toEqual(["Load Load VectorShuffle Store", 0]);
});
