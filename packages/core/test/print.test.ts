import * as nir from "@nir/core";
import { describe, expect, test } from "vitest";
import { outline } from "./outline.js";
import { build, fixture } from "./shaders.js";

const { Builder, createShader, createVariable, parse, print, scalarType } = nir;

function expectLossless(shader) {
  nir.validate(shader);
  const text = print(shader);
  const again = parse(text);
  expect(outline(again)).toEqual(outline(shader));
  expect(print(again)).toBe(text);
  return text;
}

const DUMPS = ["histogram.comp", "lit.frag", "lit.vert"].flatMap((name) => [
  `${name}.read.nir`,
  `${name}.optimised.nir`,
]);

test.each([...DUMPS, "lit.frag.lowered.nir", "everything.nir"])("%s loses nothing through text", (name) => {
  expectLossless(parse(fixture(name)));
});

test.each(DUMPS)("the body of %s is printed as Mesa printed it", (name) => {
  // Only what is shown of a constant besides its bits, a serial number after a name, a matrix's inferred stride and
  // the order of a phi's sources may differ.
  const lines = (text) =>
    text
      .slice(text.indexOf("\nimpl "))
      .replace(/#\d+|(?<=%\d+) \([^a-z)][^)]*\)| = [-+(\d].*/g, "")
      .replace(/(load_const \(\w+)\)$/gm, "$1")
      .replace(/^decl_param.*\n|x\d+a0B(RM)?| +\/\/ (?!preds).*/gm, "")
      .replace(/(?<== phi ).*/g, (srcs) => srcs.split(", ").sort().join())
      .replace(/ +/g, " ")
      .trim();
  const ours = print(parse(fixture(name)));
  expect(lines(ours)).toBe(lines(fixture(name)));
});

test("every intrinsic's indices survive, with values other than their defaults", () => {
  const OTHER = {
    writeMask: 1,
    destType: "int16",
    srcType: "uint32",
    interpMode: "flat",
    descType: "SSBO",
    imageDim: "2D-MSAA",
    format: "r8_unorm",
    reductionOp: "umax",
    clusterSize: 4,
    memoryModes: ["ssbo", "image"],
    executionScope: "queue_family",
    memoryScope: "subgroup",
    io: { location: "VARYING_SLOT_POS+1", slots: 2, flags: ["high_16bits", "a b"] },
    xfb: ") (",
    xfb2: "components=0..1",
    text: "a\nb",
    imageArray: true,
    fetchInactive: true,
    base: -4,
    access: 0xffff,
    memorySemantics: 31,
    form: nir.opaqueType("FmaKHR", [nir.scalarType("float"), 3, "a, b", nir.opaqueType("src")]),
    rayQueryValue: "intersection_t",
    committed: true,
  };
  const { shader, v } = build(
    "%p = deref_var &x; %i = deref_var &i; %a = deref_var &a; %u = deref_var &u",
    "decl_var int x\ndecl_var image image2D i\ndecl_var int[2] a\ndecl_var shader_in int u",
  );
  const b = new Builder(shader);
  const needsDeclaration = /^load_param$|^load_spec_constant$|_reg$/;
  for (const op of nir.intrinsicOps().filter((name) => !needsDeclaration.test(name))) {
    const info = nir.intrinsicInfo(op);
    const pointer = op.startsWith("image") ? v.i : op.startsWith("interp") ? v.u : op.endsWith("length") ? v.a : v.p;
    const srcs = info.srcs.map((src) => (src.deref ? pointer : b.zero(src.components || 1, src.bitSize)));
    const other = { ...OTHER, atomicOp: op.endsWith("swap") ? "cmpxchg" : "umin" };
    b.intrinsic(
      info,
      srcs,
      Object.fromEntries([...info.indices, ...info.extraIndices].map((name) => [name, other[name] ?? 3])),
    );
  }
  expectLossless(shader);
});

test("an initialiser keeps every bit of every kind of float", () => {
  const shader = createShader("compute");
  const patterns = {
    16: Array.from({ length: 2048 }, (_, i) => (i * 32 + (i % 32)) & 0xffff),
    32: [
      1,
      0x7fffff,
      0x80000000,
      0x7f7fffff,
      0xff800000,
      0xffc00001,
      ...Array.from({ length: 500 }, (_, i) => Math.imul(i, 0x9e3779b1) >>> 0),
    ],
    64: [
      1n,
      2n ** 63n,
      2n ** 63n - 1n,
      2n ** 64n - 1n,
      ...Array.from({ length: 200 }, (_, i) => BigInt.asUintN(64, BigInt(i) * 0x9e3779b97f4a7c15n)),
    ],
  };
  for (const [size, all] of Object.entries(patterns)) {
    const type = scalarType("float", Number(size));
    const initializer = { kind: "composite", elements: all.map((bits) => ({ kind: "literal", type, values: [bits] })) };
    shader.variables.push(createVariable("constant", nir.arrayType(type, all.length), "", { initializer }));
  }
  expectLossless(shader);
});

test("a constant index keeps its own value among equal ones", () => {
  const { shader } = build(
    "%first = load_const (1); %second = load_const (1); %p = deref_var &a; %x = deref_array &%p[%first]; %y = deref_array &%p[%second]",
    "decl_var int[2] a",
  );
  expect(expectLossless(shader).match(/\(index=.*?\)/g)).toEqual(["(index=%0)"]);
});

describe("names stay text", () => {
  const NAMES = [
    "",
    " ",
    "a b",
    "a#1",
    "#0",
    '"',
    "\\",
    "\n}\n",
    "\r",
    "*/",
    "/*",
    "// x",
    "\x1b[2J",
    "\x9b",
    "\u202e",
    "\u2028",
    "\u00a0",
    "\ufeff",
    "\ud800",
    "\0",
    "größe",
    "名前",
    "😀",
    "__proto__",
    "constructor",
    "%1",
    "$n",
    "(~0, 0, 0)",
    "429",
    "vec4",
    "sampler",
    "ptr",
    "float",
    "none",
    "highp",
    "readonly",
    "block",
    "null",
    "main",
    "impl",
    "shader",
    "always_active",
    "r32_uint",
    "INTERP_MODE_FLAT",
    "workgroup_size",
    "shader: MESA_SHADER_VERTEX",
    "\nshader: MESA_SHADER_VERTEX\n",
  ];

  test.each(NAMES)("%j", (name) => {
    nir.registerSlot(name);
    const shader = createShader("vertex", name);
    const b = new Builder(shader);
    const type = scalarType("uint");
    shader.info.unknownLines = new Map([[name, name]]);
    for (const mode of ["shader_out", "push_const", "ssbo", "shader_temp"]) {
      const spec = { kind: "spec", name, type, id: undefined, value: 1 };
      const members = [
        { name, type, qualifiers: { location: name } },
        { name, type: nir.arrayType(type, spec) },
      ];
      const variable = createVariable(mode, nir.structType(name, members, true), name, {
        location: mode === "ssbo" ? undefined : name,
        alwaysActive: true,
      });
      const image = createVariable("image", nir.imageType("storage", "2D", { format: name }), name);
      shader.specConstants.push(spec);
      shader.variables.push(variable, image);
      const member = b.derefStruct(b.derefVar(variable), 1);
      member.name = name;
      b.call(nir.createFunction(shader, name, [{ numComponents: 1, bitSize: 32, name }]), [member]);
    }
    expect(expectLossless(shader).replaceAll("\n", "")).not.toMatch(/[\p{C}\p{Zl}]|\*\//u);
  });
});

test("onLine tells what each line stands for, counting notes and declarations", () => {
  const shader = parse(fixture("everything.nir"));
  const told = new Map();
  const annotate = (subject) => (subject.kind === "if" ? "two\nlines" : undefined);
  const lines = print(shader, { annotate, onLine: (line, subject, label) => told.set(subject, [line, label]) }).split(
    "\n",
  );
  for (const instr of nir.instrs(shader)) {
    const [line, label] = told.get(instr);
    expect(lines[line - 1]).toMatch(label ? `${label} = ` : instr.op);
    expect(lines[told.get(instr.block)[0] - 1]).toMatch(`block ${told.get(instr.block)[1]}:`);
  }
  for (const variable of shader.variables) expect(lines[told.get(variable)[0] - 1]).toMatch(/^decl_var/);
  expect(outline(parse(lines.join("\n")))).toEqual(outline(shader));
});
