import { parse } from "@nir/core";
import { compute, transform } from "@nir/shaders/snippets";
import { describe, expect, test } from "vitest";

describe("a value that a loop carries", () => {
  const loop = (step) =>
    transform(compute(`int t = 1; for (int j = 0; j < (x & 3); j++) { ${step} } r = t;`)).count("loop");

  test.each(["t = t * t;", "if (t != 1) t = given[j];", "t = t | (given[j] & (t - 1));"])(
    "is constant under %s",
    (step) => {
      expect(loop(step)).toBe(0);
    },
  );

  test.each(["t = t + t;", "if (j == 2) t = given[j];", "t = t & given[j];"])("varies under %s", (step) => {
    expect(loop(step)).toBe(1);
  });
});

describe("a local array that is filled element by element", () => {
  const stores = (fill) => transform(compute(`int a[3]; ${fill} r = a[uint(x) % 3u];`)).count("store_deref") - 1;

  test("gets its constants as an initialiser", () => {
    expect(stores("a[0] = 4; a[2] = 6; a[1] = 5;")).toBe(0);
  });

  test("keeps its stores if one is not constant, or an element is written twice", () => {
    expect(stores("a[0] = 4; a[1] = x; a[2] = 6;")).toBe(3);
    expect(stores("a[0] = 4; a[1] = 5; a[2] = 6; if (f > 0.0) a[1] = 7;")).toBe(4);
  });

  const fromVertices = (order) =>
    parse(`shader: tess_ctrl
      tcs_vertices_out: 2
      decl_var shader_in vec4[2] given (VARYING_SLOT_VAR0)
      decl_var shader_out vec4[2] result (VARYING_SLOT_VAR0)
      impl main {
        decl_var vec4[2] copy
        %given = deref_var &given
        %copy = deref_var &copy
        ${order
          .map(
            (from, to) => `%from${to} = deref_array &%given[${from}]
            %value${to} = @load_deref (%from${to})
            %to${to} = deref_array &%copy[${to}]
            @store_deref (%to${to}, %value${to})`,
          )
          .join("\n")}
        %i = @load_invocation_id
        %element = deref_array &%copy[%i]
        %value = @load_deref (%element)
        %result = deref_var &result
        %slot = deref_array &%result[%i]
        @store_deref (%slot, %value)
      }`);

  test("is read from the vertices that it copies, if it keeps their order", () => {
    expect(transform(fromVertices([0, 1])).count("locals")).toBe(0);
    expect(transform(fromVertices([1, 0])).count("locals")).toBe(1);
  });
});
