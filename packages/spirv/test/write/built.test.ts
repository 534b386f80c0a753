// IR that no SPIR-V was read into: every opcode, and the forms that only the builder and the parser make.
import {
  aluInfo,
  aluOps,
  arrayType,
  Builder,
  createFunction,
  createShader,
  createVariable,
  Flag,
  limits,
  parse,
  scalarType,
  structType,
  vectorType,
} from "@nir/core";
import { run } from "@nir/interp";
import { readSpirv, writeSpirv } from "@nir/spirv";
import { expect, test } from "vitest";
import { inspect, written } from "./inspect.js";

const UINT = scalarType("uint");
const FLOAT = scalarType("float");

function compute(lanes = 1) {
  const shader = createShader("compute");
  shader.info.workgroupSize = [lanes, 1, 1];
  const b = new Builder(shader);
  const buffer = (type) => {
    const isArray = type.kind === "array";
    const block = isArray ? structType("", [{ name: "items", type }]) : type;
    const variable = createVariable("ssbo", block, "", { binding: shader.variables.length });
    shader.variables.push(variable);
    return isArray ? b.derefStruct(b.derefVar(variable), 0) : b.derefVar(variable);
  };
  return { shader, b, buffer };
}

const EDGES = [0n, 1n, 2n, 3n, 7n, 8n, 16n, 31n, 32n, 0x8000n, 0x80008000n, -1n, -2n, 0x1234567_89abcdefn];
const FLOATS = [
  0,
  -0,
  1,
  -1,
  0.3,
  2.5,
  -7.75,
  1.00048828125,
  1.00146484375,
  3e-6,
  65519,
  65520,
  1e9,
  Infinity,
  Number.NaN,
];
const LANES = 48;

/** One instruction on operands that each lane loads, with its result stored as integers. */
function operation(op, bitSize) {
  const { shader, b, buffer } = compute(LANES);
  const { inputs } = aluInfo(op);
  const index = b.loadLocalInvocationIndex();
  const buffers = {};
  let seed = 1;
  const pick = (items) => {
    seed = (seed * 48271) % 0x7fffffff;
    return items[seed % items.length];
  };
  const srcs = inputs.map((input, i) => {
    const size = input.bitSize || bitSize;
    const count = input.components || 2;
    const isFloat = input.type === "float";
    const stored = size === 1 || input.type === "bool" ? 32 : size;
    const table = buffer(arrayType(scalarType(isFloat ? "float" : "uint", stored), LANES * count));
    const limit = 1n << BigInt(stored - 1);
    const integer = () => BigInt.asUintN(stored, pick([...EDGES, limit, limit - 1n]));
    const value = () => (isFloat ? pick(FLOATS) : stored > 32 ? integer() : Number(integer()));
    buffers[`0.${i}`] = { [(isFloat ? "f" : "u") + stored]: Array.from({ length: LANES * count }, value) };
    const loads = Array.from({ length: count }, (_, c) =>
      b.loadDeref(b.derefArray(table, b.iadd(b.imul(index, count), c))),
    );
    if (size > 1 && input.type !== "bool") return b.vec(loads);
    const flag = b.ine(b.iand(b.vec(loads), 1), 0);
    return size === 1 ? flag : b.alu(`b2b${size}`, [flag]);
  });
  b.flags = Flag.exact;
  let result = b.alu(op, srcs);
  b.flags = 0;
  if (result.bitSize === 1) result = b.b2i32(result);
  const { numComponents, bitSize: size } = result;
  const isFloat = aluInfo(op).output.type === "float";
  const out = buffer(arrayType(scalarType(isFloat ? "float" : "uint", size), LANES * numComponents));
  for (let c = 0; c < numComponents; c++)
    b.storeDeref(b.derefArray(out, b.iadd(b.imul(index, numComponents), c)), b.channel(result, c));
  const key = `0.${inputs.length}`;
  const format = (isFloat ? "f" : "u") + size;
  buffers[key] = { [format]: new Array(LANES * numComponents).fill(0) };
  return { shader, results: (subject) => run(subject, { workgroups: [1, 1, 1], buffers }).buffers[key][format] };
}

const TRANSCENDENTAL = /^f(a?(sin|cos|tan)h?|atan2|pow|exp2?|log2?|sin_amd|cos_amd|2f16_rt\w+)$/;
/** Their expansions round once more than they do. */
const APPROXIMATE = /^f(sin_amd|cos_amd|radians|degrees)$/;

test.each(aluOps())("%s at every size", (op) => {
  const { inputs, bitSizes } = aluInfo(op);
  for (const bitSize of inputs.some((input) => !input.bitSize) ? bitSizes : [32]) {
    const { shader, results } = operation(op, bitSize);
    if (op === "cube_amd" || (bitSize === 64 && TRANSCENDENTAL.test(op))) {
      expect(() => writeSpirv(shader)).toThrow(
        expect.objectContaining({ kind: "unsupported", message: expect.stringMatching(/^\w+: there is no/) }),
      );
      continue;
    }
    const expected = results(shader);
    const actual = results(readSpirv(writeSpirv(shader)).shaders[0]);
    const isNear = (i) =>
      APPROXIMATE.test(op) && Math.abs(actual[i] - expected[i]) <= 0.01 * Math.max(1, Math.abs(expected[i]));
    const wrong = expected.findIndex((value, i) => value !== null && !Object.is(value, actual[i]) && !isNear(i));
    expect(actual[wrong], `${bitSize} bits, result ${wrong}`).toBe(expected[wrong]);
    if (bitSize === 32) expect(expected.some((value) => value !== null)).toBe(true);
  }
});

test("a buffer with no block or layout gets both", () => {
  const { shader, b, buffer } = compute();
  const members = [
    ["a", UINT],
    ["v", vectorType("float", 32, 3)],
    ["tail", arrayType(UINT, 0)],
  ];
  const data = buffer(
    structType(
      "Data",
      members.map(([name, type]) => ({ name, type })),
    ),
  );
  const bare = buffer(arrayType(UINT, 0));
  b.storeDeref(b.derefArray(b.derefStruct(data, 2), 0), b.derefBufferArrayLength(bare));
  const [first, second] = written([shader]).shaders[0].variables;
  expect(first.type.members.map(({ offset }) => offset)).toEqual([0, 16, 28]);
  expect([first.type.block, second.type.block, second.type.members[0].type.stride]).toEqual([true, true, 4]);
});

test("a function gets pointers that SPIR-V cannot pass", () => {
  const { shader, b, buffer } = compute();
  const data = buffer(arrayType(UINT, 4));
  const twice = createFunction(shader, "twice", [{ numComponents: 1, bitSize: 32, mode: "ssbo", type: UINT }]);
  const inner = new Builder(twice);
  const pointer = inner.derefCast(inner.loadParam({ paramIdx: 0 }), "ssbo", UINT);
  inner.storeDeref(pointer, inner.imul(inner.loadDeref(pointer), 2));
  for (const index of [1, 1, b.iand(b.loadDeref(b.derefArray(data, 0)), 3)]) b.call(twice, [b.derefArray(data, index)]);
  const output = written([shader]);
  expect([output.count("Function"), output.count("FunctionParameter")]).toEqual([3, 1]);
});

test.each([
  ["bool", UINT, scalarType("bool")],
  ["a wider vector", vectorType("uint", 32, 2), vectorType("uint", 32, 3)],
  ["a longer array", arrayType(UINT, 2), arrayType(UINT, 3)],
  ["another struct", structType("A", [{ name: "a", type: UINT }]), structType("B", [{ name: "b", type: FLOAT }])],
])("a pointer parameter that is cast to %s is refused", (_, given, type) => {
  const { shader, b } = compute();
  const callee = createFunction(shader, "callee", [{ numComponents: 1, bitSize: 32, mode: "function_temp", type }]);
  const inner = new Builder(callee);
  const pointer = inner.derefCast(inner.loadParam({ paramIdx: 0 }), "function_temp", type);
  inner.copyDeref(pointer, pointer);
  const local = createVariable("function_temp", given, "given");
  shader.entryPoint.locals.push(local);
  b.call(callee, [b.derefVar(local)]);
  expect(() => writeSpirv(shader)).toThrow(/a pointer parameter must be cast to the type of its argument/);
});

test.each([
  ["terminate", "fragment", (b) => b.terminate()],
  ["demote", "fragment", (b) => b.demote()],
  ["emit_vertex", "geometry", (b) => b.emitVertex({ streamId: 0 })],
  ["launch_mesh_workgroups", "task", (b) => b.launchMeshWorkgroups(b.constant([1, 1, 1]))],
])("%s outside a %s shader is refused", (op, stage, build) => {
  const { shader, b } = compute();
  build(b);
  expect(() => writeSpirv(shader)).toThrow(`${op}: only a ${stage} shader can do this`);
});

test("a constant index that looks negative is written unsigned", () => {
  const { shader, b, buffer } = compute();
  const data = buffer(arrayType(UINT, 4));
  b.pushIf(b.ieq(b.loadDeref(b.derefArray(data, 0)), 77));
  b.storeDeref(b.derefArray(data, b.int(-1)), b.int(1));
  const { find } = inspect(writeSpirv(shader));
  const [type] = find("Constant").find(([, , value]) => value === 0xffffffff);
  expect(find("TypeInt")).toContainEqual([type, 32, 0]);
});

function sampling(sampler, sources) {
  return parse(`shader: fragment
    decl_var uniform ${sampler} t (~0, 0, 0)
    decl_var shader_in f16vec2 uv (VARYING_SLOT_VAR0)
    decl_var shader_out vec4 color (FRAG_RESULT_DATA0)
    impl main {
      %t = deref_var &t
      %uv = deref_var &uv
      %at = @load_deref (%uv)
      16 %lod = load_const (1.5)
      16x2 %offset = load_const (0xffff, 0x0002)
      32x4 %texel = (float32)txl %t (texture_deref), %t (sampler_deref), %at (coord), ${sources}, 2D
      %color = deref_var &color
      @store_deref (%color, %texel)
    }`);
}

test("16-bit texture operands are widened, and constants stay constants", () => {
  const { code, find } = written([sampling("sampler2D", "%lod (lod), %offset (offset)")]);
  expect(code).toBe("Load Load FConvert ImageSampleExplicitLod Store");
  expect(find("Constant").map(([, , bits]) => bits)).toEqual([0x3fc00000, 0xffffffff, 2]);
});

test("interpolating a 16-bit input declares the extension that allows it", () => {
  const shader = parse(`shader: fragment
    decl_var shader_in f16vec4 v (VARYING_SLOT_VAR0)
    decl_var shader_out f16vec4 color (FRAG_RESULT_DATA0)
    impl main {
      %v = deref_var &v
      16x4 %centre = @interp_deref_at_centroid (%v)
      %color = deref_var &color
      @store_deref (%color, %centre)
    }`);
  expect(written([shader]).extensions).toContain("SPV_AMD_gpu_shader_half_float");
});

test("a coordinate that is too short for its texture is refused", () => {
  expect(() => writeSpirv(sampling("sampler3D", "%lod (lod)"))).toThrow(/txl: the coordinate is too short/);
});

test("system values, narrow ballots and vectors wider than four", () => {
  const { shader, b, buffer } = compute(8);
  const data = buffer(arrayType(UINT, 8));
  const lane = b.loadLocalInvocationIndex();
  const mask = b.ballot(b.ult(lane, 5), { numComponents: 1, bitSize: 64 });
  const seeds = [
    lane,
    b.ballotBitCountExclusive(mask),
    b.firstInvocation(),
    b.lastInvocation(),
    b.channel(b.loadWorkgroupSize(), 0),
  ];
  const [, wide] = b.loop([0, b.vec([...seeds, b.quadBroadcast(lane, b.iand(lane, 1))])], ([i, values], exits) => {
    exits.breakIf(b.uge(i, lane));
    return [b.iadd(i, 1), b.iadd(values, b.swizzle(values, [1, 2, 3, 4, 5, 0]))];
  });
  b.storeDeref(b.derefArray(data, lane), b.ixor(b.channel(wide, 1), b.channel(wide, 5)));
  expect(written([shader]).capabilities).toEqual(
    ["GroupNonUniformBallot", "GroupNonUniformQuad", "GroupNonUniform", "Int64", "Shader"].sort(),
  );
});

test("a buffer that is reached by its binding, as in Mesa's dumps", () => {
  const { shader, b } = compute(2);
  const block = structType("Data", [{ name: "n", type: UINT, offset: 0 }], true);
  shader.variables.push(createVariable("ssbo", arrayType(block, 2), "data", { descriptorSet: 1, binding: 3 }));
  const lane = b.loadLocalInvocationIndex();
  const index = b.vulkanResourceIndex(lane, { descSet: 1, binding: 3, descType: "SSBO" });
  b.storeDeref(b.derefStruct(b.derefCast(b.loadVulkanDescriptor(index, { descType: "SSBO" }), "ssbo", block), 0), lane);
  expect(written([shader]).code).toBe("Load AccessChain Store");
});

test("an unsigned reduction has an unsigned type, whatever its source has", () => {
  const { shader, b, buffer } = compute(8);
  const data = b.derefArray(buffer(arrayType(scalarType("int"), 8)), b.loadLocalInvocationIndex());
  b.storeDeref(data, b.reduce(b.loadDeref(data), { reductionOp: "umax" }));
  const { find } = written([shader]);
  expect(find("TypeInt")).toContainEqual([find("GroupNonUniformUMax")[0][0], 32, 0]);
});

test.each(["iand", "ior", "ixor", "iadd", "imul", "imin", "imax"])(
  "a reduction by %s of a float's bits has an integer type",
  (reductionOp) => {
    const { shader, b, buffer } = compute(8);
    const data = b.derefArray(buffer(arrayType(FLOAT, 8)), b.loadLocalInvocationIndex());
    b.storeDeref(data, b.reduce(b.loadDeref(data), { reductionOp }));
    expect(written([shader]).code).toMatch(/Load Bitcast GroupNonUniform\w+ Bitcast Store$/);
  },
);

test("a 16-bit matrix becomes a vector before it is widened", () => {
  const { shader, b, buffer } = compute();
  const data = buffer(vectorType("float", 32, 4));
  b.storeDeref(data, b.f2f32(b.alu("ftranspose2x2", [b.f2f16(b.loadDeref(data))])));
  const { find } = written([shader]);
  expect(find("FConvert").map(([, , operand]) => operand)).not.toContain(find("Transpose")[0][1]);
});

test("an exact result may not be contracted", () => {
  const { shader, b, buffer } = compute();
  const data = buffer(scalarType("float"));
  const square = b.fmul(b.loadDeref(data), b.loadDeref(data));
  b.flags = Flag.exact;
  b.storeDeref(data, b.fadd(square, 1));
  const output = written([shader]);
  expect(output.decorated("NoContraction")).toEqual([output.find("FAdd")[0][1]]);
});

test("control flow as deep as the limit", () => {
  const { shader, b, buffer } = compute();
  const data = buffer(UINT);
  for (let depth = 0; depth < limits.controlFlowDepth; depth++) b.pushIf(b.ult(depth, b.loadDeref(data)));
  b.storeDeref(data, b.int(0));
  expect(inspect(writeSpirv(shader)).count("SelectionMerge")).toBe(limits.controlFlowDepth);
});
