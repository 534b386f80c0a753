import { Builder, createShader, intrinsicOps, parse, registerIntrinsic } from "@nir/core";
import { run } from "@nir/interp";
import { expect, test } from "vitest";
import { hasMeaning } from "../src/machine/intrinsics.js";
import { compute, lanesOf } from "./harness.js";

const descriptor = (b, binding, element = 0) =>
  b.loadVulkanDescriptor(b.vulkanResourceIndex(element, { descSet: 1, binding, descType: "SSBO" }));
const WORD = { numComponents: 1, bitSize: 32 };
const one = (build, inputs = {}) => lanesOf(build, { size: 1, inputs })[0];

test("every intrinsic in core's table has a meaning", () => {
  expect(intrinsicOps().filter((op) => !op.startsWith("test_") && !hasMeaning(op))).toEqual([]);
});

test("one that has none is refused by name", () => {
  registerIntrinsic("test_mystery", { srcs: [] });
  const shader = createShader("compute");
  new Builder(shader).intrinsic("test_mystery", []);
  expect(() => run(shader)).toThrow(
    expect.objectContaining({ kind: "unsupported", message: expect.stringContaining("test_mystery") }),
  );
});

test("lowered loads read bytes at any size and offset", () => {
  const buffers = { "1.2[3]": { u8: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] } };
  const load = (offset, shape) => one((b) => b.loadUbo(descriptor(b, 2, 3), offset, shape), { buffers });
  expect(load(1, { numComponents: 2, bitSize: 8 })).toEqual([2, 3]);
  expect(load(2, { numComponents: 1, bitSize: 64 })).toBe(0x0a09080706050403n);
  expect(() => load(8, WORD)).toThrow("bytes 8 to 11 are outside the 10 bytes of buffer 1.2[3]");
  const reindexed = (b) => b.vulkanResourceReindex(b.vulkanResourceIndex(1, { descSet: 1, binding: 2 }), 2);
  expect(one((b) => b.getSsboSize(b.loadVulkanDescriptor(reindexed(b))), { buffers })).toBe(10);
  expect(one((b) => b.loadPushConstant(4, { ...WORD, base: 4 }), { pushConstants: { u32: [1, 2, 3] } })).toBe(3);
});

test("a store writes only the components in its mask", () => {
  const shader = createShader("compute");
  const b = new Builder(shader);
  b.storeSsbo(b.int([7, 8, 9], 16), descriptor(b, 0), 2, { writeMask: 0b101 });
  expect(run(shader, { buffers: { "1.0": { u16: [1, 1, 1, 1] } } }).buffers["1.0"]).toEqual({
    u32: [0x70001, 0x90001],
    u16: [1, 7, 1, 9],
  });
});

test("scratch memory is a lane's own, and shared memory the workgroup's", () => {
  const through = (store, load) =>
    lanesOf(
      (b, given) => {
        b.intrinsic(store, [given([4, 5]), b.int(8)]);
        return b.intrinsic(load, [given([8, 8, 12])], WORD);
      },
      { size: 3 },
    );
  expect(through("store_scratch", "load_scratch")).toEqual([4, 5, null]);
  expect(through("store_shared", "load_shared")).toEqual([4, 4, null]);
});

test.each([
  ["iadd", [5, 8, 6]],
  ["imin", [5, 3, -2]],
  ["umin", [5, 3, 3]],
  ["imax", [5, 5, 5]],
  ["umax", [5, 5, -2]],
  ["iand", [5, 1, 0]],
  ["ior", [5, 7, -1]],
  ["ixor", [5, 6, -8]],
  ["xchg", [5, 3, -2]],
  ["inc_wrap", [5, 0, 1]],
  ["dec_wrap", [5, 3, 2]],
])("the atomic %s runs lane after lane", (atomicOp, expected) => {
  const inputs = { buffers: { "1.0": { u32: [5] }, "0x700000010": { u32: [5] } } };
  const forms = [
    (b, x) => b.ssboAtomic(descriptor(b, 0), 0, x, { atomicOp }),
    (b, x) => b.globalAtomic(b.int(0x700000010n, 64), x, { atomicOp }),
    (b, x) => {
      b.storeShared(b.int(5), 0);
      return b.sharedAtomic(0, x, { atomicOp });
    },
  ];
  for (const form of forms)
    expect(lanesOf((b, given) => form(b, given([3, 2 ** 32 - 2, 0])), { size: 3, inputs })).toEqual(
      expected.map((n) => n >>> 0),
    );
});

test("a compare-and-swap replaces only what it expects", () => {
  const swap = (b, given) =>
    b.ssboAtomicSwap(descriptor(b, 0), 0, given([4, 5, 5]), given([1, 2, 3]), { atomicOp: "cmpxchg" });
  expect(lanesOf(swap, { size: 3, inputs: { buffers: { "1.0": { u32: [5] } } } })).toEqual([5, 5, 2]);
});

test("a pointer into a buffer can be passed to a function", () => {
  const text = `${compute("call bump %px")}
    decl_function bump (1 params)
    impl bump {
      %p = @load_param (param_idx=0)
      %q = deref_cast (uint *)%p (ssbo uint)
      %v = @load_deref (%q)
      %twice = iadd %v, %v
      @store_deref (%q, %twice)
    }`;
  const buffers = { "0.0": [{ size: 32 }, { u32: [1, 2, 3, 4, 5, 6, 7, 8] }] };
  expect(run(parse(text), { buffers }).buffers["0.0"].u32.slice(8)).toEqual([2, 4, 6, 8, 10, 12, 14, 16]);
});

test("seeded data depends on the seed and the place, and not on the order of variables or reads", () => {
  const a = "decl_struct A block std430 { float x; uint n }\ndecl_var ssbo A a binding=1 set=0";
  const b = "decl_struct B block std430 { vec2 v }\ndecl_var ssbo B b binding=2 set=0";
  const read = "%a = deref_var &a; %pn = deref_struct &%a->n; %n = @load_deref (%pn)";
  const buffers = (declarations, body, seed) => run(parse(compute(body, { declarations })), { seed }).buffers;
  const plain = buffers(`${a}\n${b}`, "", 8);
  expect(buffers(`${b}\n${a}`, read, 8)).toEqual(plain);
  expect(buffers(`${a}\n${b}`, "", 16)).not.toEqual(plain);
  expect(plain["0.1"].u32[1]).toBeLessThan(4);
  expect(plain["0.1"].u32[0]).toBeGreaterThan(0x30000000);
});
