import {
  Access,
  arrayType,
  Builder,
  createFunction,
  createVariable,
  derefPath,
  derefVariable,
  matrixType,
  scalarType,
  structType,
  vectorType,
} from "@nir/core";
import pass, { lowerIoArraysToElementsNoIndirects } from "@nir/lower-io-arrays";
import { applyLinked, applyPass, build, find, opsOf, sink } from "@nir-tools/pass-tests";
import { describe, expect, test } from "vitest";

const FLOAT = scalarType("float");
const VEC4 = vectorType("float", 32, 4);
const THREE = arrayType(VEC4, 3);
const SPEC = { kind: "spec", name: "n", type: scalarType("uint"), id: 0, value: 3 };
const STRUCT = structType("S", [{ name: "m", type: VEC4 }]);

const dynamic = (b) => b.loadPushConstant(0);
const slots = (shader) => shader.variables.map(({ location }) => location.replace("VARYING_SLOT_", ""));

/** Reads an input, or writes an output, at each path of indices. */
const touch =
  (...paths) =>
  (b, at) => {
    for (const path of paths) {
      const deref = at(...path.map((index) => (typeof index === "function" ? index(b) : index)));
      if (deref.mode === "shader_in") sink(b, b.loadDeref(deref));
      else b.storeDeref(deref, b.zero(deref.type.components, deref.type.bitSize));
    }
  };

/** A shader with one variable, at `VAR2` unless `fields` says otherwise. */
function shaderWith(stage, mode, type, body, fields = {}) {
  return build(stage, (b) => {
    const variable = createVariable(mode, type, "v", { location: "VARYING_SLOT_VAR2", ...fields });
    b.shader.variables.push(variable);
    b.shader.specConstants.push(SPEC);
    body(b, (...indices) => indices.reduce((parent, index) => b.derefArray(parent, index), b.derefVar(variable)));
  });
}

const producer = (...args) => shaderWith("vertex", "shader_out", ...args);
const consumer = (...args) => shaderWith("fragment", "shader_in", ...args);

function split(shader) {
  expect(applyPass(pass, shader)).toBe(true);
  return shader;
}

describe("the new variables", () => {
  test("one for each element that is accessed, shared by its accesses", () => {
    const shader = split(producer(THREE, touch([2], [0], [2])));
    expect(slots(shader)).toEqual(["VAR2", "VAR4"]);
    expect(find(shader, "deref_var").map(({ variable }) => shader.variables.indexOf(variable))).toEqual([1, 0, 1]);
    expect(opsOf(shader, /deref_array/)).toEqual([]);
  });

  test("keep every qualifier", () => {
    const fields = {
      component: 2,
      interpolation: "noperspective",
      centroid: true,
      invariant: true,
      precision: "mediump",
      xfbBuffer: 1,
      xfbStride: 64,
      stream: 2,
      alwaysActive: true,
    };
    const shader = producer(arrayType(FLOAT, 3), touch([1]), fields);
    const [whole] = shader.variables;
    expect(split(shader).variables).toEqual([{ ...whole, type: FLOAT, location: "VARYING_SLOT_VAR3" }]);
  });

  test.each([
    ["vec4[3]", THREE, [2], "VAR4", 48],
    ["vec3[3]", arrayType(vectorType("float", 32, 3), 3), [2], "VAR4", 40],
    ["float[2][3]", arrayType(arrayType(FLOAT, 3), 2), [1, 2], "VAR7", 36],
    ["mat3x2[2]", arrayType(matrixType(3, 2), 2), [1, 1], "VAR6", 48],
    ["dvec2[3]", arrayType(vectorType("float", 64, 2), 3), [2], "VAR4", 48],
    ["dmat2x3[2]", arrayType(matrixType(2, 3, 64), 2), [1, 1], "VAR8", 88],
    ["f16vec2[3]", arrayType(vectorType("float", 16, 2), 3), [2], "VAR4", 24],
  ])("get their location and transform-feedback offset: %s", (_, type, path, slot, xfbOffset) => {
    const shader = split(producer(type, touch(path), { xfbOffset: 16 }));
    expect([slots(shader), shader.variables[0].xfbOffset]).toEqual([[slot], xfbOffset]);
  });

  test("a variable that is never accessed is left as it is", () => {
    expect(
      applyPass(
        pass,
        producer(THREE, (_, at) => at(1)),
      ),
    ).toBe(false);
  });

  test("a dead deref with any index is removed", () => {
    const shader = split(producer(THREE, (b, at) => [at(dynamic(b)), touch([1])(b, at)]));
    expect(opsOf(shader, /^deref/)).toEqual(["deref_var"]);
  });
});

describe("accesses", () => {
  test("keep their write mask and access flags", () => {
    const indices = { writeMask: 0b0110, access: Access.volatile };
    const shader = split(producer(THREE, (b, at) => b.storeDeref(at(1), b.zero(4), indices)));
    expect(find(shader, "store_deref")[0].indices).toMatchObject(indices);
  });

  test.each([
    ["interp_deref_at_centroid", () => []],
    ["interp_deref_at_sample", (b) => [dynamic(b)]],
    ["interp_deref_at_offset", (b) => [b.zero(2)]],
    ["interp_deref_at_vertex", (b) => [b.int(2)]],
  ])("%s keeps its second source", (op, rest) => {
    let srcs = [];
    const shader = consumer(THREE, (b, at) => {
      srcs = rest(b);
      b.intrinsic(op, [at(1), ...srcs]);
    });
    const [deref, ...others] = find(split(shader), op)[0].srcs.map(({ def }) => def);
    expect([deref.variable.location, others[0] === srcs[0]]).toEqual(["VARYING_SLOT_VAR3", true]);
  });

  test.each([
    [3, "load_const"],
    [dynamic, "load_push_constant"],
  ])("keep an index into the components", (index, op) => {
    const deref = find(split(consumer(THREE, touch([1, index]))), "load_deref")[0].srcs[0].def;
    expect([derefVariable(deref).location, derefPath(deref).length, deref.srcs[1].def.op]).toEqual([
      "VARYING_SLOT_VAR3",
      2,
      op,
    ]);
  });

  test.each([[[2, 0]], [[0, 3]], [[-1, 0]], [[1, 3, 0]]])(
    "out of bounds at %j, a load gives zero and a store is dropped",
    (path) => {
      const type = arrayType(THREE, 2);
      const reader = split(consumer(type, touch(path)));
      expect(new Set(find(reader, "store_ssbo")[0].srcs[0].def.values)).toEqual(new Set([0]));
      const writer = split(producer(type, touch(path)));
      for (const shader of [reader, writer]) expect([shader.variables, opsOf(shader, /deref/)]).toEqual([[], []]);
    },
  );

  test("an interpolation out of bounds gives zero", () => {
    const shader = split(consumer(THREE, (b, at) => sink(b, b.interpDerefAtCentroid(at(3)))));
    expect(find(shader, "store_ssbo")[0].srcs[0].def.values).toEqual([0, 0, 0, 0]);
  });

  test("an index that becomes zero that way is constant in the same run", () => {
    const shader = consumer(arrayType(scalarType("uint"), 2), (b, at) => {
      b.shader.variables.push(createVariable("shader_out", THREE, "color", { location: "FRAG_RESULT_DATA0" }));
      b.storeDeref(b.derefArray(b.derefVar(b.shader.variables[1]), b.loadDeref(at(5))), b.zero(4));
    });
    expect(split(shader).variables.map(({ type }) => type)).toEqual([VEC4]);
  });

  test("are found in every function", () => {
    const inCallee = (index) =>
      producer(THREE, (b, at) => {
        touch([0])(b, at);
        b.cursor = new Builder(createFunction(b.shader, "helper")).cursor;
        touch([index])(b, at);
      });
    expect(slots(split(inCallee(1)))).toEqual(["VAR2", "VAR3"]);
    expect(applyPass(pass, inCallee(dynamic))).toBe(false);
  });
});

describe("the outer level", () => {
  const perVertex = arrayType(THREE, 4, 48);

  test.each([
    ["tess_ctrl", "shader_in", {}],
    ["tess_ctrl", "shader_out", {}],
    ["tess_eval", "shader_in", {}],
    ["geometry", "shader_in", {}],
    ["mesh", "shader_out", {}],
    ["mesh", "shader_out", { perPrimitive: true }],
    ["fragment", "shader_in", { interpolation: "explicit" }],
  ])("of a %s %s %j stays, with any index", (stage, mode, fields) => {
    const shader = split(shaderWith(stage, mode, perVertex, touch([dynamic, 2], [9, 2]), fields));
    expect(shader.variables).toMatchObject([
      { location: "VARYING_SLOT_VAR4", type: { element: VEC4, length: 4, stride: 48 } },
    ]);
    expect(find(shader, "deref_array").map(({ srcs }) => srcs[1].def.op)).toEqual(["load_push_constant", "load_const"]);
    expect(applyPass(pass, shaderWith(stage, mode, THREE, touch([1]), fields))).toBe(false);
  });

  test.each([
    ["tess_ctrl", "shader_out", { patch: true, location: "VARYING_SLOT_PATCH2" }, "PATCH7"],
    ["tess_eval", "shader_in", { patch: true, location: "VARYING_SLOT_PATCH2" }, "PATCH7"],
    ["tess_eval", "shader_out", {}, "VAR7"],
    ["geometry", "shader_out", {}, "VAR7"],
  ])("of a %s %s %j is split", (stage, mode, fields, slot) => {
    expect(slots(split(shaderWith(stage, mode, perVertex, touch([1, 2]), fields)))).toEqual([slot]);
  });
});

const firstAnd = (use) => (b, at) => [touch([0])(b, at), use(b, at)];
const local = (b, type) => {
  b.fn.locals.push(createVariable("function_temp", type, "copy"));
  return b.derefVar(b.fn.locals.at(-1));
};
const REASONS = [
  ["structs", arrayType(STRUCT, 3), (b, at) => b.loadDeref(b.derefStruct(at(0), 0))],
  ["interface blocks", arrayType({ ...STRUCT, block: true }, 3), (b, at) => b.loadDeref(b.derefStruct(at(0), 0))],
  ["compact", arrayType(FLOAT, 3), touch([0]), { compact: true }],
  ["per-view", THREE, touch([0]), { perView: true }],
  ["a specialised length", arrayType(VEC4, SPEC), touch([0])],
  ["a specialised inner length", arrayType(arrayType(VEC4, SPEC), 2), touch([0, 0])],
  ["an indirect index", THREE, touch([0], [dynamic])],
  ["a specialised index", THREE, touch([(b) => b.loadSpecConstant({ specConstant: SPEC })])],
  ["an indirect column", arrayType(matrixType(2, 4), 2), touch([0, dynamic])],
  ["a whole matrix", matrixType(3, 4), firstAnd((b, at) => b.loadDeref(at()))],
  ["a whole copy", THREE, firstAnd((b, at) => b.copyDeref(local(b, THREE), at()))],
  ["a copy of an element", THREE, firstAnd((b, at) => b.copyDeref(local(b, VEC4), at(1)))],
  ["a cast", THREE, firstAnd((b, at) => b.loadDeref(b.derefCast(at(1), at().mode, VEC4)))],
  [
    "a call argument",
    THREE,
    firstAnd((b, at) => b.call(createFunction(b.shader, "f", [{ numComponents: 1, bitSize: 32 }]), [at(1)])),
  ],
];

describe("one shader", () => {
  test.each([
    ...REASONS,
    ["an initialiser", THREE, touch([0]), { initializer: { kind: "zero" } }],
    ["no location", THREE, touch([0]), { location: undefined }],
    ["the sample mask", arrayType(scalarType("int"), 1), touch([0]), { location: "FRAG_RESULT_SAMPLE_MASK" }],
  ])("stays whole with %s", (_, ...args) =>
    expect(applyPass(pass, shaderWith("fragment", "shader_out", ...args))).toBe(false),
  );

  test("built-ins and always-active variables are split", () => {
    expect(slots(split(producer(THREE, touch([2]), { location: "VARYING_SLOT_TEX0" })))).toEqual(["TEX2"]);
    expect(slots(split(producer(THREE, touch([2]), { alwaysActive: true })))).toEqual(["VAR4"]);
  });

  test("outputsOnly leaves the inputs", () => {
    expect(applyPass(pass, consumer(THREE, touch([0])), { outputsOnly: true })).toBe(false);
    expect(applyPass(pass, producer(THREE, touch([0])), { outputsOnly: true })).toBe(true);
  });

  test("a wrong option is refused", () => {
    const shader = producer(THREE, touch([0]));
    expect(() => lowerIoArraysToElementsNoIndirects(shader, { outputOnly: true })).toThrow(
      /did you mean "outputsOnly"/,
    );
    expect(() => pass.link(shader, consumer(THREE, touch([0])), { outputsOnly: true })).toThrow(/for one shader/);
  });
});

describe("two stages", () => {
  function link(first, second) {
    applyLinked(pass, first, second);
    return [first, second].map((shader) =>
      slots(shader).map((slot, i) => (shader.variables[i].type.kind === "array" ? `${slot}[]` : slot)),
    );
  }

  test.each([
    ...REASONS,
    ["always-active", THREE, touch([0]), { alwaysActive: true }],
    ["always-active and unused", THREE, touch(), { alwaysActive: true }],
  ])("%s on either side binds both", (_, ...args) => {
    expect(applyLinked(pass, producer(...args), consumer(THREE, touch([0])))).toBe(false);
    expect(applyLinked(pass, producer(THREE, touch([0])), consumer(...args))).toBe(false);
  });

  test("an initialiser binds the consumer, and built-ins stay", () => {
    expect(
      applyLinked(pass, producer(THREE, touch([0]), { initializer: { kind: "zero" } }), consumer(THREE, touch([0]))),
    ).toBe(false);
    const builtIn = [THREE, touch([0]), { location: "VARYING_SLOT_TEX0" }];
    expect(applyLinked(pass, producer(...builtIn), consumer(...builtIn))).toBe(false);
  });

  test("the producer gets every element that the consumer gets", () => {
    expect(link(producer(THREE, touch([0])), consumer(THREE, touch([2])))).toEqual([["VAR2", "VAR4"], ["VAR4"]]);
    expect(link(producer(THREE, touch()), consumer(THREE, touch([1])))).toEqual([["VAR3"], ["VAR3"]]);
    expect(link(producer(matrixType(2, 4), touch()), consumer(THREE, touch([1], [2])))).toEqual([
      ["VAR3"],
      ["VAR3", "VAR4"],
    ]);
  });

  test("an input that is never accessed is left as it is", () => {
    expect(link(producer(THREE, touch([1])), consumer(THREE, touch()))).toEqual([["VAR3"], ["VAR2[]"]]);
  });

  test("sides are matched by location and component, and patches apart", () => {
    const floats = arrayType(FLOAT, 2);
    expect(link(producer(floats, touch([1])), consumer(floats, touch([dynamic]), { component: 1 }))).toEqual([
      ["VAR3"],
      ["VAR2[]"],
    ]);
    const control = shaderWith("tess_ctrl", "shader_out", floats, touch([1]), {
      patch: true,
      location: "VARYING_SLOT_PATCH2",
    });
    const evaluation = shaderWith("tess_eval", "shader_in", arrayType(floats, 3), touch([0, dynamic]));
    expect(link(control, evaluation)).toEqual([["PATCH3"], ["VAR2[]"]]);
  });

  test("the producer's inputs and the consumer's outputs are left", () => {
    const attribute = shaderWith("vertex", "shader_in", THREE, touch([0]), { location: "VERT_ATTRIB_GENERIC0" });
    const color = shaderWith("fragment", "shader_out", THREE, touch([0]), { location: "FRAG_RESULT_DATA0" });
    expect(applyLinked(pass, attribute, color)).toBe(false);
  });
});
