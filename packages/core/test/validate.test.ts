import * as nir from "@nir/core";
import { describe, expect, test } from "vitest";
import { build, fixture, thrown } from "./shaders.js";

const { arrayType, findFaults, nextNode, scalarType, setIndices, setShape, setSrc, setTexParams, setTexSrc } = nir;

const DECLARATIONS = `decl_spec_const uint $n id=0 = 4
decl_spec_const uint $m = iadd $n, $n
decl_struct Pair { float a; vec2 b }
decl_var shared Pair[$n] pairs
decl_var shader_in vec2 uv (VARYING_SLOT_VAR0)
decl_var uniform sampler2D picture
decl_var image uimage2D counts
decl_var uint total = 0
impl helper {
  decl_var float own
  %argument = @load_param (param_idx=0)
}`;

const BODY = `decl_var Pair local; block entry:
  %c = @elect; %one = load_const (1); 16 %half = load_const (1.0); %four = load_const (1, 2, 3, 4)
  %in = deref_var &uv; %uv = @load_deref (%in); %moved = @interp_deref_at_centroid (%in)
  %all = deref_var &pairs; %pair = deref_array &%all[%one]; %b = deref_struct &%pair->b; @store_deref (%b, %uv)
  %local = deref_var &local; @copy_deref (%local, %pair)
  %total = deref_var &total; %old = @deref_atomic (%total, %one); %sum = @reduce (%one)
  %cast = deref_cast (float *)%one (shared); %step = deref_ptr_as_array &%cast[%one]
  %n = @load_spec_constant (spec_constant=$n); %image = deref_var &counts; %size = @image_deref_samples (%image)
  %t = deref_var &picture; %texel = (float32)txl %t (texture_deref), %t (sampler_deref), %uv (coord), %one (lod)
  call helper %one
  if %c {; block yes:; %x = iadd %one, %one; } else {; block no:; %y = ineg %one; }
  %p = phi yes: %x, no: %y; %last = ineg %p
  loop {; %inside = inot %c; continue; } continue {; break; }`;

const float = scalarType("float");
const variable = (shader, name) => shader.variables.find((candidate) => candidate.name === name);
const retype = (type) => (_, shader) => shader.variables.push(nir.createVariable("shader_temp", type));
const nested = (depth) => Array.from({ length: depth }).reduce((type) => arrayType(type, 1), float);
const set = Object.assign;

/** What breaks a rule, by a part of the message that it must get. Most of these edits go behind the API's back. */
const BREAKS = {
  declarations: {
    "the entry point is not one of": (_, s) => s.functions.pop(),
    "the entry point cannot have parameters": (_, s) => set(s.entryPoint, { params: s.functions[0].params }),
    "the function belongs to another shader": (_, s) => s.functions.push(nir.createShader("vertex").entryPoint),
    "the function is declared twice": (_, s) => s.functions.push(s.functions[0]),
    "a parameter cannot be 7x1": (_, s) => set(s.functions[0].params[0], { bitSize: 7 }),
    "the variable is declared twice": (_, s) => s.variables.push(s.variables[0]),
    "the variable's mode is unknown": (_, s) => set(s.variables[0], { mode: "local" }),
    "a function_temp must belong to a function": (_, s) => s.variables.push(s.entryPoint.locals.pop()),
    "a function's variable must be a function_temp": (_, s) => s.entryPoint.locals.push(s.variables.pop()),
    "the component must be 0 to 3": (_, s) => set(variable(s, "uv"), { component: 4 }),
    "the initialiser does not fit": (_, s) => set(variable(s, "uv"), { initializer: variable(s, "total").initializer }),
    "must have three lengths": (_, s) => set(s.info, { workgroupSize: [1] }),
    "-1 is not a length": retype(arrayType(float, -1)),
    "a length must be an integer scalar": (_, s) => set(s.specConstants[0], { type: float }),
    "cannot hold run-time arrays": retype(arrayType(arrayType(float, 0), 2)),
    "only a struct's last member": retype(nir.structType("S", [{ type: arrayType(float, 0) }, { type: float }])),
    "no type of 1 8-bit floats": retype(nir.pointerType(scalarType("float", 8))),
    "nested more than 255 deep": retype(nested(100_000)),
    "not declared before its use": (_, s) => s.specConstants.reverse(),
    "constant is declared twice": (_, s) => s.specConstants.push(s.specConstants[0]),
    "with a default of its size": (_, s) => set(s.specConstants[0], { value: 4n }),
    "has an unknown opcode": (_, s) => set(s.specConstants[1], { op: "plus" }),
    "ineg takes 1 sources, not 2": (_, s) => set(s.specConstants[1], { op: "ineg" }),
    "an operand does not fit": (_, s) =>
      set(s.specConstants[1].operands[0], { source: { kind: "literal", type: float, values: [] } }),
  },
  structure: {
    "links of a block": [
      (v) => set(v.one, { prev: undefined }),
      (v) => set(v.last, { next: v.p }),
      (v) => set(v.x, { block: v.y.block }),
      (v) => set(v.x.block, { last: undefined }),
      (v) => set(v.x.block, { list: v.y.block.list }),
      (v) => set(v.p.block, { next: nextNode(v.c.block) }),
      (v) => set(v.x, { id: v.y.id }),
    ],
    "the successors are not": (v) => v.c.block.succs.reverse(),
    "the predecessors are not": [(v) => v.p.block.preds.pop(), (v) => v.p.block.preds.fill(v.x.block)],
    "the end block must be empty": (v, s) => set(s.entryPoint.endBlock, { first: v.c }),
    "a break must be inside a loop": (v) => set(v.y, { kind: "jump", op: "break" }),
    "a continue list cannot hold a continue": (v) => set(v.break, { op: "continue" }),
    "a jump must end its block": (v) => set(v.inside, { kind: "jump", op: "break" }),
    "too malformed to check": (v) => set(v.x, { srcs: undefined }),
  },
  values: {
    "does not dominate its use": [
      (v) => setSrc(v.last.srcs[0], v.x),
      (v) => setSrc(v.x.srcs[0], v.x),
      (v) => setSrc(v.sum.srcs[0], v.n),
      (v) => nir.setPhiSrc(v.p, v.x.block, v.y),
      (v) => setSrc(nextNode(v.c.block).condition, v.inside),
    ],
    "a source has been removed": (v) => nir.removeInstr(v.p),
    "a source is not in this function": (v) => setSrc(v.last.srcs[0], v.argument),
    "a source has no value": (v) => setSrc(v.last.srcs[0], v.call),
    "a source is not on its value's use list": (v) => set(v.last.srcs[0], { def: v.one }),
    "the use list does not hold exactly": [
      (v) => set(v.p.firstUse, { nextUse: v.p.firstUse }),
      (v) => nir.extractCf(nir.before(v.last), nir.after(v.last)),
    ],
    "only an ALU source may have a swizzle": (v) => set(v.store_deref.srcs[1], { swizzle: [1, 0] }),
    "the condition must be 1x1, not 32x1": (v) => setSrc(nextNode(v.c.block).condition, v.one),
    "a value cannot be 32x17": (v) => setShape(v.last, 17),
    "call has no result": (v) => setShape(v.call, 1),
    "ineg must have a result": (v) => setShape(v.last, 0),
    "the constant does not fit": [
      (v) => v.half.values.fill(65536),
      (v) => v.one.values.fill(-1),
      (v) => v.one.values.push(1),
    ],
    "one source for each predecessor": [
      (v) => nir.addPhiSrc(v.p, v.x.block, v.one),
      (v) => set(v.p.srcs[0], { tag: v.p.srcs[1].pred }),
      (v) => set(v.p.srcs[0], { tag: v.c.block }),
      (v) => nir.insertPhi(v.p.block, 1, 32),
    ],
    "a phi must come before": (v) => set(v.p, { kind: "undef" }) && set(v.last, { kind: "phi" }),
    "first block cannot have phis": (v) => nir.insertPhi(v.c.block, 1, 32),
    "source 1 must be 32x1, not 16x1": [
      (v) => nir.setPhiSrc(v.p, v.y.block, v.half),
      (v) => setSrc(v.x.srcs[1], v.half),
    ],
    "source 0 must give 1 components, not 2": (v) => setSrc(v.y.srcs[0], v.uv, [0, 1]),
    "reads component 2 of 2": (v) => setSrc(v.y.srcs[0], v.uv, [2]),
    "the result must be 32x1, not 16x1": [
      (v) => setShape(v.last, 1, 16),
      (v) => setShape(v.n, 1, 16),
      (v) => setShape(v.argument, 1, 16),
      (v) => setShape(v.b, 1, 16),
    ],
    "fneg does not work on 1-bit": (v) => nir.setAluOp(v.inside, "fneg"),
  },
  derefs: {
    "the variable is not declared": (_, s) => s.variables.pop(),
    "belongs to another function": (_, s) => s.functions[0].locals.push(s.entryPoint.locals.pop()),
    "the mode must be ssbo, not shared": (_, s) => set(variable(s, "pairs"), { mode: "ssbo" }),
    "the type is not that of": (_, s) => set(variable(s, "total"), { type: float }),
    "only a global deref can be used as a number": [
      (v) => setSrc(v.last.srcs[0], v.total),
      (v) => setSrc(v.pair.srcs[1], v.all),
      (v) => setSrc(v.sum.srcs[0], v.total),
      (v) => setTexSrc(v.texel, "lod", v.total),
    ],
    "the parent is not a deref": (v) => setSrc(v.b.srcs[0], v.one),
    "the parent has no such member": (v) => setSrc(v.b.srcs[0], v.all),
    "the parent is not an array": (v) => set(v.step, { op: "deref_array" }),
    "must be a cast or an element": (v) => setSrc(v.step.srcs[0], v.total),
    "an index must be one integer": (v) => setSrc(v.pair.srcs[1], v.uv),
    "deref_array takes 2 sources, not 1": (v) => set(v.b, { op: "deref_array" }),
    "the cast's mode is unknown": (v) => set(v.cast, { mode: undefined }),
  },
  intrinsics: {
    "reduce takes 1 sources, not 0": (v) => v.sum.srcs.pop(),
    "source 0 must be a deref": (v) => setSrc(v.uv.srcs[0], v.one),
    "the result must be 1x1, not 1x2": (v) => setShape(v.c, 2),
    "the result must be 32x2, not 32x3": (v) => setShape(v.moved, 3),
    "source 1 must be 32x2, not 32x1": (v) => setSrc(v.store_deref.srcs[1], v.one),
    "a whole struct cannot be loaded or stored": (v) => setSrc(v.store_deref.srcs[0], v.pair),
    "shader_in memory cannot be written": (v) => setSrc(v.store_deref.srcs[0], v.in),
    "the two sides of a copy": (v) => setSrc(v.copy_deref.srcs[1], v.all),
    "only an input can be interpolated": (v) => new nir.Builder(nir.after(v.b)).interpDerefAtCentroid(v.b),
    "must point to an image": (v) => setSrc(v.size.srcs[0], v.total),
    "must point to an array": (v) => new nir.Builder(nir.after(v.b)).derefBufferArrayLength(v.b),
    "the write mask names": (v) => setIndices(v.store_deref, { writeMask: 4 }),
    "the index access is missing": (v) => setIndices(v.uv, { access: undefined }),
    "the source or destination type is unknown": (v) => setIndices(v.uv, { destType: "real" }),
    "the image dimension is unknown": (v) => setIndices(v.size, { imageDim: "4D" }),
    "the atomic operation is not": [
      (v) => setIndices(v.old, { atomicOp: "cmpxchg" }),
      (v) => setIndices(v.old, { atomicOp: "isub" }),
    ],
    "cannot reduce": (v) => setIndices(v.sum, { reductionOp: "isub" }),
    "a power of two": (v) => setIndices(v.sum, { clusterSize: 3 }),
    "a ballot cannot be a boolean": (v) => setShape(new nir.Builder(nir.after(v.c)).ballot(v.c), 1, 1),
    "has no parameter 1": (v) => setIndices(v.argument, { paramIdx: 1 }),
  },
  textures: {
    "txl needs a lod": (v) => setTexSrc(v.texel, "lod", undefined),
    "txl needs a coord": (v) => setTexSrc(v.texel, "coord", undefined),
    "coord must be 32x3, not 32x2": (v) => setTexParams(v.texel, { isArray: true }),
    "offset must be 32x2, not 32x4": (v) => setTexSrc(v.texel, "offset", v.four),
    "lod cannot be a boolean": (v) => setTexSrc(v.texel, "lod", v.c),
    "there are two coord sources": (v) => set(v.texel.srcs[3], { tag: "coord" }),
    "kind is unknown": (v) => setTexSrc(v.texel, "level", v.one),
    "texture_deref must point to": (v) => setTexSrc(v.texel, "texture_deref", v.total),
    "sampler_deref must point to": (v) => setTexSrc(v.texel, "sampler_deref", v.one),
    "only a shadow access": (v) => setTexSrc(v.texel, "comparator", v.one),
    "the result must be 32x5, not 32x4": (v) => setTexParams(v.texel, { isSparse: true }),
    "the dimension or the destination type": (v) => setTexParams(v.texel, { dim: "4D" }),
    "the gather component": (v) => setTexParams(v.texel, { component: 4 }),
    "four pairs of offsets": (v) => setTexParams(v.texel, { gatherOffsets: [1] }),
  },
  calls: {
    "the callee is not one of": (_, s) => s.functions.shift(),
    "the callee takes 0 arguments, not 1": (_, s) => set(s.functions[0], { params: [] }),
    "source 0 must be 32x1, not 32x2": (v) => setSrc(v.call.srcs[0], v.uv),
    "the call is recursive": [
      (v, s) => new nir.Builder(s.functions[0]).call(s.functions[0], [v.argument]),
      (_, s) => new nir.Builder(s.functions[0]).call(s.entryPoint),
    ],
  },
};

describe.each(Object.entries(BREAKS))("%s", (_, breaks) => {
  test.each(Object.entries(breaks))("%s", (message, edits) => {
    for (const edit of [edits].flat()) {
      const { shader, v } = build(BODY, DECLARATIONS, "fragment");
      edit(v, shader);
      const error = thrown(() => nir.validate(shader));
      expect([error.name, error.message], `${edit}`).toEqual(["NirError", expect.stringContaining(message)]);
    }
  });
});

test.each([
  ["@quad_broadcast (%one, %c)", "source 1 cannot be a boolean"],
  ["@shuffle (%one, %c)", "source 1 cannot be a boolean"],
  ["@ballot_bitfield_extract (%c, %one)", "source 0 cannot be a boolean"],
  ["@ballot_find_lsb (%c)", "source 0 cannot be a boolean"],
  ["@ddx (%c)", "source 0 cannot be a boolean"],
  ["@vulkan_resource_index (%c) (desc_set=0, binding=0, desc_type=SSBO)", "source 0 cannot be a boolean"],
  ["@vulkan_resource_index (%one) (desc_set=-1, binding=0, desc_type=SSBO)", "cannot be negative"],
  ["@vulkan_resource_index (%one) (desc_set=0, binding=-1, desc_type=SSBO)", "cannot be negative"],
])("text with %s is refused", (line, message) => {
  expect(thrown(() => build(`%c = @elect; %one = load_const (1); %bad = ${line}`)).message).toContain(message);
});

test("every fault is listed, and marked under its line", () => {
  const { shader, v } = build(BODY, DECLARATIONS, "fragment");
  setSrc(v.x.srcs[1], v.half);
  setSrc(v.last.srcs[0], v.y);
  expect(findFaults(shader).map(({ subject }) => subject)).toEqual([v.x, v.last]);
  const { message } = thrown(() => nir.validate(shader));
  expect(message).toMatch(/^the shader has 2 faults:\n {2}iadd: source 1 .*\n {2}ineg: /);
  expect(message).toMatch(/\[name=x\]\n +\/\/ error: source 1 must be 32x1, not 16x1\n/);
  expect(message).toMatch(/\[name=last\]\n +\/\/ error: a source's definition does not dominate its use\n/);
});

test("an unreachable block may use any earlier value, but not a later one", () => {
  const { shader, v } = build(
    "%c = @elect; if %c {; %x = inot %c; return; } else {; halt; }; %y = inot %x; %z = inot %y",
  );
  setSrc(v.y.srcs[0], v.z);
  expect(findFaults(shader)).toEqual([{ message: expect.stringContaining("dominate"), subject: v.y }]);
});

test("a diamond of calls is not recursion", () => {
  const callees = "impl leaf {\n}\nimpl left {\ncall leaf\n}\nimpl right {\ncall leaf\ncall left\n}";
  expect(findFaults(build("call left; call right", callees).shader)).toEqual([]);
});

test("whatever one field of one instruction holds, the answer is a report and not a crash", () => {
  const text = fixture("everything.nir");
  const count = nir.countInstrs(nir.parse(text));
  let reported = 0;
  for (const field of ["srcs", "data", "type", "info", "block", "next", "firstUse", "numComponents"]) {
    for (let i = 0; i < count; i += 4) {
      const shader = nir.parse(text);
      const instr = nir.instrs(shader)[i];
      instr[field] = [undefined, instr, []][i % 3];
      if (!findFaults(shader).length) continue;
      expect(thrown(() => nir.validate(shader)).name).toBe("NirError");
      reported++;
    }
  }
  expect(reported).toBeGreaterThan(40);
});

test.each([
  ["a phi", (use) => [`if %c {; block yes:; } else {; block no:; }; %p = phi yes: %own, no: %own; ${use}`]],
  ["a call", (use) => ["call inner %own", `impl inner {\n%p = @load_param (param_idx=0)\n${use}\n}`]],
  [
    "two calls",
    (use) => [
      "call outer %own",
      `impl inner {\n%p = @load_param (param_idx=0)\n${use}\n}\nimpl outer {\n%q = @load_param (param_idx=0)\ncall inner %q\n}`,
    ],
  ],
])("a pointer with no address that goes through %s is still no number", (_, make) => {
  const read = (use) => {
    const [body, callees] = make(use);
    return build(`decl_var uint own; %c = @elect; %own = deref_var &own; ${body}`, callees);
  };
  expect(findFaults(read("%same = deref_cast (uint *)%p (function_temp)").shader)).toEqual([]);
  expect(thrown(() => read("%n = ineg %p")).message).toContain("only a global deref can be used as a number");
});
