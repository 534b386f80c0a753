import { findPass, listPasses } from "@nir/compiler";
import { clone, createFunction, definePass, PassRunner, parse, print, requireStates, shaderStates } from "@nir/core";
import { read } from "@nir/shaders/snippets";
import { describe, expect, test } from "vitest";

/** A shader that is in no state but `io-variables` and `no-phis`. */
function raw(stage = "frag") {
  return read(
    `layout(location = 0) out vec4 color;
    void paint(out vec4 to) { to = vec4(1); }
    void main() {
      for (int i = 0; i < 3; i++) { if (color.x > 2) return; paint(color); }
    }`,
    stage,
  );
}

const BY_POINTER = `shader: fragment
  decl_var shader_out float depth (FRAG_RESULT_DEPTH)
  decl_function main () (entrypoint)
  decl_function paint (32)
  impl main {
    %out = deref_var &depth
    call paint %out
  }
  impl paint {
    32 %p = @load_param (param_idx=0)
    32 %to = deref_cast (float *)%p (shader_out float)
    32 %zero = load_const (0x0)
    @store_deref (%to, %zero)
  }`;

function run(name, shader) {
  new PassRunner({ validate: true }).run(findPass(name), shader);
  return shader;
}

/** A shader that is not in a state. */
function lacking(state) {
  if (state === "no-io-pointers" || state === "plain-calls") return parse(BY_POINTER);
  if (state === "no-phis") return run("lower-vars-to-ssa", raw());
  return state === "io-variables" ? run("lower-io", raw()) : raw();
}

const idle = (contract) => definePass({ name: "mine", summary: "", run: () => false, ...contract });

describe.each(Object.entries(shaderStates))("the state %s", (state, { pass, before, holds }) => {
  test("follows the pass that its error names", () => {
    const shader = before ? raw() : lacking(state);
    expect(holds(shader)).toBe(Boolean(before));
    expect(holds(run(pass, shader))).toBe(!before);
    expect(holds(parse(print(shader)))).toBe(!before);
    expect(findPass(pass).establishes.includes(state)).toBe(!before);
  });

  test.each([{}, { time: true }])("is required by a runner with %j", (options) => {
    const remedy = before ? `it before ${pass}` : `${pass} first`;
    expect(() => new PassRunner(options).run(idle({ requires: [state] }), lacking(state))).toThrow(
      expect.objectContaining({ kind: "usage", message: expect.stringMatching(`^mine needs .*: run ${remedy}$`) }),
    );
  });

  test("is held against a pass that declares it, but only by a runner that validates", () => {
    const liar = idle({ establishes: [state] });
    expect(new PassRunner().run(liar, lacking(state))).toBe(false);
    expect(() => new PassRunner({ validate: true }).run(liar, lacking(state))).toThrow(
      expect.objectContaining({ kind: "internal", message: expect.stringContaining("the pass mine did not leave") }),
    );
  });
});

test.each(listPasses().flatMap((pass) => (pass.requires ?? []).map((state) => [pass.name, state, pass])))(
  "%s refuses a shader that is not %s when it is called directly, and leaves it alone",
  (name, state, pass) => {
    const shader = lacking(state);
    const text = print(shader);
    const call = () => (pass.run ? pass.run(shader, {}) : pass.link(clone(shader), shader, {}));
    expect(call).toThrow(`${name} needs a shader ${shaderStates[state].summary}`);
    expect(print(shader)).toBe(text);
  },
);

test("a state is lost as soon as an edit ends it", () => {
  const shader = run("inline-functions", raw());
  requireStates(idle({ requires: ["inlined"] }), shader);
  createFunction(shader, "spare");
  expect(() => requireStates(idle({ requires: ["inlined"] }), shader)).toThrow("run inline-functions first");
});

test("a pass requires no more than it needs", () => {
  const uncalled = run("inline-functions", raw());
  createFunction(uncalled, "spare");
  for (const shader of [uncalled, raw("vert")]) expect(() => run("opt-tex-skip-helpers", shader)).not.toThrow();
  expect(run("lower-io", raw()).functions).toHaveLength(2);
});

test("a misspelt state is named", () => {
  expect(() => new PassRunner().run(idle({ requires: ["inline"] }), raw())).toThrow(
    'mine declares the unknown state "inline"; did you mean "inlined"?',
  );
});
