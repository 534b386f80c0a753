import { readFileSync } from "node:fs";
import { runPasses } from "@nir/compiler";
import {
  Builder,
  createFunction,
  createShader,
  createVariable,
  parse,
  print,
  scalarType,
  structType,
  validate,
} from "@nir/core";
import { run } from "@nir/interp";
import { compileGlsl, projectShaders } from "@nir/shaders";
import { readSpirv, writeSpirv } from "@nir/spirv";
import { expect, test } from "vitest";
import { glsl, inspect, roundTrip, written } from "./inspect.js";

const length = (bytes) => inspect(bytes).code.split(" ").length;

test.each(projectShaders().filter(({ name }) => name.startsWith("functions/")))(
  "a round trip of $name keeps its functions and is no longer",
  ({ spirv }) => {
    const output = roundTrip(spirv());
    expect(output.count("Function")).toBe(inspect(spirv()).count("Function"));
    expect(length(output.bytes)).toBeLessThanOrEqual(length(spirv()));
  },
);

test("calls that double at each level stay as small as they were", () => {
  const source = readFileSync(new URL("../fixtures/write/doubling-calls.comp", import.meta.url), "utf8");
  const input = compileGlsl(source, "comp");
  const output = writeSpirv(readSpirv(input).shaders);
  expect(output.length).toBeLessThanOrEqual(input.length);
  expect(inspect(output).count("ReturnValue")).toBe(18);
});

test.each([false, "size"] as const)("parameters and results keep their precision with optimize: %s", (optimize) => {
  const source = glsl(
    `layout(location = 0) in vec2 v; layout(location = 0) out vec2 o;
    mediump float f(mediump float a, highp float b) { return sin(a) * cos(b) + tan(a * b); }
    highp float g(highp float a, mediump float b) { return exp(a) * log(b) + sqrt(a * b); }
    void main() { o = vec2(f(v.x, v.y) + f(v.y, v.x), g(v.x, v.y) + g(v.y, v.x)); }`,
    "vert",
  );
  const { shaders } = readSpirv(source);
  for (const fn of shaders[0].functions) fn.control = "dont_inline";
  runPasses(shaders, { optimize });
  const output = inspect(writeSpirv([parse(print(shaders[0]))]));
  const relaxed = (op) => output.find(op).map(([, id]) => output.decorated("RelaxedPrecision").includes(id));
  expect(relaxed("Function")).toEqual([false, true, false]);
  expect(relaxed("FunctionParameter")).toEqual([true, false, false, true]);
});

const UINT = scalarType("uint");
const PAIR = structType("Pair", [
  { name: "a", type: UINT },
  { name: "b", type: UINT },
]);
const POINTER = { numComponents: 1, bitSize: 32, mode: "function_temp", type: PAIR };
const RESULT = { ...POINTER, isReturn: true };

/** Builds a shader whose `main` gives one number, writes it, and runs what was written. */
function outcome(main) {
  const shader = createShader("compute");
  shader.info.workgroupSize = [1, 1, 1];
  const data = createVariable("ssbo", structType("Data", [{ name: "n", type: UINT }], true), "data", { binding: 0 });
  shader.variables.push(data);
  const tools = (fn) => {
    const b = new Builder(fn);
    return {
      b,
      get: (pair, member) => b.loadDeref(b.derefStruct(pair, member)),
      set: (pair, member, n) => b.storeDeref(b.derefStruct(pair, member), typeof n === "number" ? b.int(n) : n),
      local: () => b.derefVar(fn.locals[fn.locals.push(createVariable("function_temp", PAIR)) - 1]),
    };
  };
  const define = (params, body) => {
    const fn = createFunction(shader, `f${shader.functions.length}`, params);
    const own = tools(fn);
    const load = (paramIdx) => own.b.intrinsic("load_param", [], { paramIdx, numComponents: 1, bitSize: 32 });
    body(own, ...params.map((_, i) => own.b.derefCast(load(i), "function_temp", PAIR)));
    return fn;
  };
  const own = tools(shader.entryPoint);
  const result = main(own, define);
  own.set(own.b.derefVar(data), 0, result);
  validate(shader);
  const output = written([shader]);
  const { buffers } = run(output.shaders[0], { workgroups: [1, 1, 1], buffers: { "0.0": { u32: [0] } } });
  return { n: buffers["0.0"].u32[0], locals: output.storageClasses.filter((name) => name === "Function").length };
}

/** Writes through its second parameter, and then reads through its first. */
const writeThenRead = (define) =>
  define([POINTER, POINTER], ({ get, set }, from, to) => {
    set(to, 0, 7);
    set(to, 1, get(from, 0));
  });

test.each([
  ["directly", writeThenRead],
  [
    "through a caller's two parameters",
    (define) => {
      const inner = writeThenRead(define);
      return define([POINTER, POINTER], ({ b }, from, to) => b.call(inner, [from, to]));
    },
  ],
])("a struct that the callee only reads still sees writes through another pointer: %s", (_, make) => {
  const { n } = outcome(({ b, get, set, local }, define) => {
    const pair = local();
    set(pair, 0, 1);
    b.call(make(define), [pair, pair]);
    return get(pair, 1);
  });
  expect(n).toBe(7);
});

test("a struct that nothing can change during the call is passed as a value", () => {
  const result = outcome(({ b, get, set, local }, define) => {
    const [from, to] = [local(), local()];
    set(from, 0, 1);
    b.call(writeThenRead(define), [from, to]);
    return get(to, 1);
  });
  expect(result).toEqual({ n: 1, locals: 1 });
});

test("a result may be half written, or copied and then changed", () => {
  const result = outcome(({ b, get, local }, define) => {
    const half = define([RESULT], ({ set }, out) => set(out, 1, 5));
    const changed = define([RESULT, POINTER], (own, out, from) => {
      own.b.copyDeref(out, from);
      own.set(out, 0, 30);
    });
    const [first, second] = [local(), local()];
    b.call(half, [first]);
    b.call(changed, [second, first]);
    return b.iadd(get(second, 0), get(second, 1));
  });
  expect(result).toEqual({ n: 35, locals: 0 });
});

test("a result that is written early is seen through a parameter that points to it", () => {
  const { n } = outcome(({ b, get, set, local }, define) => {
    const pair = local();
    set(pair, 0, 1);
    const both = define([RESULT, POINTER], (own, out, from) => {
      own.set(out, 0, 7);
      own.set(out, 1, own.get(from, 0));
    });
    b.call(both, [pair, pair]);
    return get(pair, 1);
  });
  expect(n).toBe(7);
});

test("a result that is read on the next trip of a loop, or after a branch, keeps its memory", () => {
  const source = glsl(`layout(local_size_x = 1) in; layout(binding = 0) buffer Data { uint n, m; };
    struct Pair { uint a, b; };
    Pair make(uint x) { return Pair(x, x * 3u); }
    void main() {
      Pair p, q;
      for (uint i = 0u; i < 3u; i++) { if (i > 0u) n += p.b; p = make(i + 1u); }
      if (m == 0u) q = make(5u);
      if (m == 0u) m = q.b;
    }`);
  const [shader] = roundTrip(source).shaders;
  expect(run(shader, { workgroups: [1, 1, 1], buffers: { "0.0": { u32: [0, 0] } } }).buffers["0.0"].u32).toEqual([
    9, 15,
  ]);
});

/** Compute shaders that each call `f`, written together as SPIR-V 1.4. */
function together(...sources) {
  const shaders = sources.map((source, i) => {
    const [shader] = readSpirv(
      glsl(`#extension GL_KHR_shader_subgroup_basic : enable
        layout(local_size_x = 1) in; layout(binding = 0) buffer Data { uint n; }; ${source}`),
    ).shaders;
    shader.entryPoint.name += i;
    runPasses([shader], { passes: ["lower-vars-to-ssa"] });
    return shader;
  });
  return written(shaders, { targetEnv: "spv1.4" });
}

const CALLS_F = "void main() { n = f(n); }";
const SWITCHES = "uint f(uint x) { switch (x & 3u) { case 0u: x += 4u; break; case 1u: x *= 3u; break; } return x; }";

test.each([
  ["other names", 3, "uint f(uint x) { return x + 1u; }", "uint f(uint y) { return y + 1u; }"],
  ["another constant", 4, "uint f(uint x) { return x + 1u; }", "uint f(uint x) { return x + 2u; }"],
  ["another order of operands", 4, "uint f(uint x) { return x - n; }", "uint f(uint x) { return n - x; }"],
  ["another private variable", 4, ...["g", "h"].map((it) => `uint ${it}; uint f(uint x) { return ${it} = x; }`)],
  ["another callee", 6, ...[1, 2].map((it) => `uint g() { return ${it}u; } uint f(uint x) { return x + g(); }`)],
  ["another table", 4, ...[1, 2].map((it) => `uint f(uint x) { return uint[2](${it}u, 9u)[x & 1u]; }`)],
  [
    "another specialisation constant",
    4,
    ...[1, 2].map((it) => `layout(constant_id = ${it}) const uint K = 3u; uint f(uint x) { return x + K; }`),
  ],
])("entry points whose functions have %s need %i functions", (_, count, first, second) => {
  expect(together(first + CALLS_F, second + CALLS_F).count("Function")).toBe(count);
});

test("a shared function's variables are listed by each entry point that reaches it, and by no other", () => {
  const declarations = `layout(push_constant) uniform Push { uint step; };
    uint inner(uint x) { return x + step; } uint f(uint x) { return inner(x) * 2u; }`;
  const output = together(declarations + CALLS_F, "void main() { n++; }", `${declarations} void main() { n = f(1u); }`);
  const [[, push]] = output.find("Variable").filter((_, i) => output.storageClasses[i] === "PushConstant");
  expect(output.count("Function")).toBe(5);
  expect(output.find("EntryPoint").map((words) => words.slice(4).includes(push))).toEqual([true, false, true]);
});

test("a shader with subgroup operations does not take over another's switch", () => {
  const output = together(SWITCHES + CALLS_F, `${SWITCHES} void main() { n = f(n) + uint(subgroupElect()); }`);
  expect([output.count("Function"), output.count("Switch")]).toEqual([4, 1]);
});
