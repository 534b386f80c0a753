import { compile, link } from "@nir/compiler";
import { describe, expect, test } from "vitest";
import { errorOf, example } from "./support.js";

const SOURCE = `@group(0) @binding(0) var<uniform> limit: f32;
fn twice(x: f32) -> f32 {
  return x * 2.5;
}
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  var sum = 0.0;
  for (var i = 0; i < i32(limit); i++) {
    if sum > 7.0 { break; }
    sum += twice(uv.x);
    if sum > 9.0 {
      break;
    }
  }
  let wave = sin(sum);
  return vec4f(wave, 0, 0, 1);
}
@fragment fn other(@location(0) uv: vec2f) -> @location(0) vec4f {
  return vec4f(twice(uv.y));
}`;

/** The output, and the lines of the source behind the one line of it that matches a pattern. */
function traced(source, options) {
  const origins = new Map();
  const { output } = compile(source, { ...options, onLine: (line, all) => origins.set(line, all) });
  const lines = output.split("\n");
  const behind = (pattern) => {
    const found = [...lines.keys()].filter((at) => pattern.test(lines[at]));
    expect(found, output).toHaveLength(1);
    return [...new Set(origins.get(found[0] + 1)?.map(({ line }) => line))].sort((a, b) => a - b);
  };
  return { output, behind };
}

describe.each(["wgsl", "glsl"])("the lines of %s", (to) => {
  test("lead back to their statements and to what was folded into them", () => {
    const { behind } = traced(SOURCE, { to, entry: "main" });
    expect(behind(/2\.5/)).toEqual([3]);
    expect(behind(/for \(/)).toEqual([7]);
    expect(behind(/> 7/)).toEqual([8]);
    expect(behind(/> 9/)).toEqual([10, 11]);
    expect(behind(/sin\(/)).toContain(14);
    expect(behind(/ main\(/)).toEqual([]);
  });

  test("follow inlined code", () => {
    expect(traced(SOURCE, { to, entry: "main", optimize: true }).behind(/2\.5/)).toContain(3);
  });

  test.each([false, true])("are the same when they are traced (optimize: %s)", (optimize) => {
    const options = { to, optimize };
    expect(traced(example("lit.frag"), options).output).toBe(compile(example("lit.frag"), options).output);
  });

  test("are refused where there are none to give", () => {
    const onLine = () => {};
    expect(errorOf(() => compile(SOURCE, { to, entry: "main", minify: true, onLine })).kind).toBe("usage");
    expect(errorOf(() => link(example("lit.vert"), example("lit.frag"), { to, onLine })).kind).toBe("usage");
  });
});

test("each entry point of a module has its own lines, and a function that they share is traced once", () => {
  const { behind } = traced(SOURCE, { to: "wgsl" });
  expect([behind(/2\.5/), behind(/uv\.y/)]).toEqual([[3], [18]]);
});
