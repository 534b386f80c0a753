import * as nir from "@nir/core";
import { describe, expect, test } from "vitest";
import { build, thrown } from "./shaders.js";

const ONE = 0x3f800000;
const HALF = 0x3f000000;
const DECLARATIONS = `decl_var shared float f; decl_var shared uint u; decl_var vec3 v; decl_var float16_t h
decl_var mat2 m; decl_var image image2D picture; decl_var image uimage2D counts`.replaceAll("; ", "\n");

function start() {
  const { shader } = build("", DECLARATIONS, "fragment");
  const b = new nir.Builder(shader);
  return [b, Object.fromEntries(shader.variables.map((it) => [it.name, b.derefVar(it)]))];
}

const lane = (b) => b.loadSubgroupInvocation();
const raw = (b) => b.loadShared(0);
const call = (b, parameter, arg) => b.call(nir.createFunction(b.shader, "callee", [parameter]), [arg]);
const WORD = { numComponents: 1, bitSize: 32 };

describe("a plain number", () => {
  test.each([
    ["beside a fraction", (b) => b.vec4(0.5, 0, 0, 1), 3, [ONE]],
    ["in a select of fractions", (b) => b.bcsel(b.elect(), 1, 0.5), 1, [ONE]],
    ["as a fraction beside a value", (b) => b.vec([b.float(1), 0.5]), 1, [HALF]],
    ["as zero", (b) => b.vec2(b.float(1), 0), 1, [0]],
    ["as a negative zero", (b) => b.vec2(0.5, -0), 1, [0x80000000]],
    ["beside integer arithmetic", (b) => b.vec2(b.ineg(raw(b)), 1), 1, [1]],
    ["beside a small integer", (b) => b.bcsel(b.elect(), b.int(-2), 1), 2, [1]],
    ["beside an integer variable", (b, { u }) => b.vec2(b.loadDeref(u), 1), 1, [1]],
    ["beside a select of integers", (b) => b.bcsel(true, b.bcsel(false, lane(b), 0), 7), 2, [7]],
    ["beside a bigint", (b) => b.vec2(2n, 1), 1, [1n]],
    ["beside a byte", (b) => b.vec2(b.undef(1, 8), 1), 1, [1]],
    ["as an index of a vector", (b) => b.vectorExtract2(b.undef(2), 1), 1, [1]],
    ["stored to a float", (b, { f }) => b.storeDeref(f, 1), 1, [ONE]],
    ["stored to an integer", (b, { u }) => b.storeDeref(u, 1), 1, [1]],
    ["stored to a half", (b, { h }) => b.storeDeref(h, 1), 1, [0x3c00]],
    ["stored to a vector", (b, { v }) => b.storeVar(v.variable, 1), 1, [ONE, ONE, ONE]],
    ["stored to an output", (b) => b.storeOutput(1, 0), 0, [ONE]],
    ["stored to an integer output", (b) => b.storeOutput(1, 0, { srcType: "uint16" }), 0, [1]],
    ["stored to an image", (b, { picture }) => b.imageDerefStore(picture, 1, 0, 1, 0), 3, [ONE, ONE, ONE, ONE]],
    ["in an image atomic", (b, { counts }) => b.imageDerefAtomic(counts, 0, 0, 1), 3, [1]],
    ["exchanged with a float", (b, { f }) => b.derefAtomic(f, 1, { atomicOp: "xchg" }), 1, [ONE]],
    ["in a float atomic", (b) => b.sharedAtomic(0, 1, { atomicOp: "fadd" }), 1, [ONE]],
    ["in an integer atomic", (b) => b.sharedAtomic(0, 1), 1, [1]],
    ["compared by a float swap", (b) => b.sharedAtomicSwap(0, 1, 2, { atomicOp: "fcmpxchg" }), 1, [ONE]],
    ["compared by a wide swap", (b) => b.sharedAtomicSwap(0, 1, b.int(2, 64), { atomicOp: "cmpxchg" }), 1, [1n]],
    ["in a float reduction", (b) => b.reduce(1, { reductionOp: "fadd" }), 0, [ONE]],
    ["in an integer scan", (b) => b.exclusiveScan(1), 0, [1]],
    ["in a derivative", (b) => b.ddx(1), 0, [ONE]],
    ["as a lane", (b) => b.shuffle(raw(b), 1), 1, [1]],
    ["as an offset in a pixel", (b) => b.loadBarycentricAtOffset(0.5), 0, [HALF, HALF]],
    ["as a level to sample", (b) => b.tex("txl", { coord: b.undef(2), lod: 1 }), 1, [ONE]],
    ["as a level to fetch", (b) => b.tex("txf", { coord: b.undef(2), lod: 1 }), 1, [1]],
    ["as a float argument", (b) => call(b, { ...WORD, type: nir.scalarType("float") }, 1), 0, [ONE]],
    ["as an integer argument", (b) => call(b, { ...WORD, type: nir.scalarType("int") }, 1), 0, [1]],
    ["as a fraction that starts a loop", (b) => b.loop([0.5], (_, exits) => exits.break())[0].srcs[0].def, 0, [HALF]],
  ])("means what it says %s", (_, make, at, bits) => {
    const [b, derefs] = start();
    expect(make(b, derefs).srcs[at].def.values).toEqual(bits);
    nir.validate(b.shader);
  });

  const EITHER = "write b.float(1) or b.int(1)";
  const VALUE = "make one with b.float, b.int or b.bool";
  const list = (x) => () => [x];

  test.each([
    [
      "beside a float constant",
      (b) => b.vec4(b.float(0.5), 0, 0, 1),
      `vec4 cannot tell if 1 is a float or an integer; ${EITHER}`,
    ],
    ["beside float arithmetic", (b) => b.bcsel(b.elect(), b.fabs(raw(b)), 1), EITHER],
    ["beside raw memory", (b) => b.vec([raw(b), 1]), EITHER],
    ["beside a float system value", (b) => b.vec2({ def: b.loadFragCoord(), component: 0 }, 1), EITHER],
    ["beside a half", (b) => b.vec2(b.float(2, 16), 1), "b.float(1, 16) or b.int(1, 16)"],
    ["among whole numbers", (b) => b.bcsel(b.elect(), 1, 0), EITHER],
    ["alone in a vector", (b) => b.vec([1]), EITHER],
    ["in a move", (b) => b.mov(1), EITHER],
    ["as a value", (b) => b.value(1), EITHER],
    ["inserted in a vector", (b) => b.vectorInsert4(b.loadFragCoord(), 1, 2), EITHER],
    ["at the start of a loop", (b) => b.loop([1], () => undefined), EITHER],
    ["stored to raw memory", (b) => b.storeSsbo(1, 0, 0), EITHER],
    ["exchanged with raw memory", (b) => b.sharedAtomic(0, 1, { atomicOp: "xchg" }), EITHER],
    ["in a shuffle", (b) => b.shuffle(1, 0), EITHER],
    ["printed", (b) => b.intrinsic("debug_printf", [1]), EITHER],
    ["as an untyped argument", (b) => call(b, WORD, 1), EITHER],
    ["as a fraction beside an integer", (b) => b.vec2(lane(b), 0.5), "0.5 is read as an integer"],
    ["stored to a matrix", (b, { m }) => b.storeDeref(m, 1), "1 is not a matrix"],
    ["as a condition", (b) => b.bcsel(2, raw(b), raw(b)), "write true or false"],
    ["given by a branch", (b) => b.if(true, list(raw(b)), list(1)), VALUE],
    [
      "given by both branches",
      (b) =>
        b.fabs(
          b.if(
            true,
            () => 1,
            () => 2,
          ),
        ),
      "only if both branches give values",
    ],
    ["carried by a loop", (b) => b.loop([0], list(1)), VALUE],
    ["given by a break", (b) => b.loop([], (_, exits) => exits.break([1])), VALUE],
    ["set as a source", (b) => nir.setSrc(b.fabs(1).srcs[0], 1), VALUE],
    ["set as a texture's source", (b) => nir.setTexSrc(b.tex("txl", { lod: 1 }), "lod", 0), VALUE],
    ["as a replacement", (b) => nir.replaceInstr(raw(b), 1), VALUE],
  ])("is refused %s", (_, make, message) => {
    const error = thrown(() => make(...start()));
    expect([error.kind, error.message]).toEqual(["usage", expect.stringContaining(message)]);
  });

  test("takes the type that a registered intrinsic declares", () => {
    const info = nir.registerIntrinsic("scale_by", { srcs: [{ type: "float" }, { address: true }] });
    expect(
      start()[0]
        .intrinsic(info, [1, 1])
        .srcs.map(({ def }) => def.values[0]),
    ).toEqual([ONE, 1]);
  });
});

test("an integer is neither rounded nor cut down behind its writer's back", () => {
  const [b] = start();
  expect(() => b.int(1.5)).toThrow("Builder.float");
  expect(() => b.int([1, Number.NaN])).toThrow("Builder.float");
  expect(() => b.ult(b.int(1), 2 ** 32)).toThrow("does not fit the 32-bit integer");
  expect(b.ult(b.int(1, 64), 2 ** 32).srcs[1].def.values).toEqual([2n ** 32n]);
  expect(b.int(2 ** 32 + 5).values).toEqual([5]);
});
