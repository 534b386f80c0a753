import * as nir from "@nir/core";
import { describe, expect, test } from "vitest";
import { outline } from "./outline.js";
import { build, fixture, source, thrown } from "./shaders.js";

const { Access, Flag, instrs, limits, parse, parseAll, print } = nir;

const byName = (shader, name) => shader.variables.find((variable) => variable.name === name);
const offsets = (struct) => struct.members.map(({ name, offset }) => `${name}@${offset}`).join(" ");

function withWarnings(text, options) {
  const warnings = [];
  return [parse(text, { ...options, onWarning: (message) => warnings.push(message) }), warnings];
}

describe("text written by hand", () => {
  const shader = parse(fixture("everything.nir"));
  const v = Object.fromEntries(instrs(shader.entryPoint).map((instr) => [instr.name, instr]));

  test("the header and the specialisation constants", () => {
    expect(shader.info).toMatchObject({
      ioLowered: true,
      wqmVgprs: 3,
      fs: { earlyFragmentTests: true },
      workgroupSize: [{ name: "count", id: 0 }, 2, 1],
    });
    expect(Object.fromEntries(shader.info.unknownLines)).toEqual({
      name: "every feature",
      "odd: key": " padded // value ",
    });
    expect(shader.specConstants.flatMap((constant) => nir.evaluateSpecConstant(constant))).toEqual([
      4,
      0x3dcccccd,
      1,
      2n ** 64n - 2n,
      8,
      8,
      6,
      6,
    ]);
    expect(shader.entryPoint.name).toBe("real main");
  });

  test("variables and types", () => {
    const data = byName(shader, "data");
    const node = data.type.element.members[3].type.pointee;
    expect(data).toMatchObject({
      descriptorSet: 2,
      binding: 5,
      access: Access.coherent | Access.volatile | Access.aliased,
    });
    expect(offsets(data.type.element)).toBe("a@0 b@16 c@28 head@48 m@64 rest@112");
    expect(node.members[0].type.pointee).toBe(node);
    expect(node.members[2]).toMatchObject({ name: "", type: { length: 2, components: 6, stride: 16, rowMajor: true } });
    expect(byName(shader, "uv")).toMatchObject({
      component: 2,
      driverLocation: 3,
      interpolation: "noperspective",
      perView: true,
      alwaysActive: true,
      binding: undefined,
    });
    expect(byName(shader, "counts").type).toEqual(
      nir.imageType("storage", "2D", { arrayed: true, element: nir.scalarType("uint"), format: "r32_uint" }),
    );
    expect(byName(shader, "scratch").type).toMatchObject({ length: { name: "twice" }, element: { length: 3 } });
    expect(byName(shader, "limits").initializer.values).toEqual([0x7fc00001, 0x80000000, 0x116c2, 0x7f7fffff]);
  });

  test("instructions, with the sizes that were left out", () => {
    const shapes = ["picked", "yes", "address", "whole", "turned", "depth", "size", "i"].map(
      (name) => `${v[name].bitSize}x${v[name].numComponents}`,
    );
    expect(shapes).toEqual(["8x2", "1x1", "64x1", "32x6", "32x6", "32x1", "32x3", "32x1"]);
    expect([v.picked.srcs[0].swizzle, v.halves.values]).toEqual([
      [15, 0],
      [0x3800, 0x7e00],
    ]);
    expect(v.sum.flags).toBe(Flag.noSignedWrap | Flag.noUnsignedWrap | Flag.nonUniform);
    expect(v.gathered.params).toMatchObject({
      component: 2,
      gatherOffsets: [0, 1, -1, 0, 2, 3, 4, -5],
      implicitLod: true,
      isSparse: true,
    });
    expect(v.node.layout).toEqual({ stride: 32, alignMul: 16, alignOffset: 4 });
    expect(nir.phiSrc(v.i, v.i.block.list.owner.continueList.last).def).toBe(v.next);
  });
});

describe("what Mesa leaves out", () => {
  test("buffers get the members in use, in a layout that two dumps of a shader agree on", () => {
    const [read, warnings] = withWarnings(fixture("lit.frag.read.nir"));
    const scene = byName(read, "scene").type;
    expect([scene.block, offsets(scene)]).toEqual([true, "exposure@0 eye@16 lights@32"]);
    expect([scene.members[2].type.stride, offsets(scene.members[2].type.element)]).toEqual([
      112,
      "position@0 range@16 tint@32 toShadow@48",
    ]);
    expect(nir.typesEqual(scene, byName(parse(fixture("lit.frag.optimised.nir")), "scene").type)).toBe(true);
    expect(instrs(read).find((instr) => instr.op === "deref_cast" && instr.mode === "ubo").type).toBe(scene);
    expect(warnings).toContainEqual(expect.stringMatching(/^line \d+: "Scene" is not declared.*std140/));
  });

  test("a deref still selects its own member once they are sorted, and a run-time array goes last", () => {
    const { shader, v } = build(
      "%p = deref_var &b; %a = deref_struct &%p->all (ssbo vec3[]); %y = deref_struct &%p->f10 (ssbo float[2]); %x = deref_struct &%p->f2 (ssbo int)",
      "decl_var ssbo B b",
    );
    expect(offsets(shader.variables[0].type)).toBe("f2@0 f10@4 all@16");
    expect([v.x.member, v.y.member, v.a.member, v.a.type.stride]).toEqual([0, 1, 2, 16]);
  });

  test("built-in members get their slots", () => {
    const { type } = byName(parse(fixture("lit.vert.read.nir")), "");
    expect(type.members.map(({ qualifiers }) => qualifiers.location)).toEqual([
      "VARYING_SLOT_POS",
      "VARYING_SLOT_CLIP_DIST0",
    ]);
  });

  test("a buffer gets the set that it is reached through, and no two variables collide", () => {
    const { shader } = build(
      "%z = load_const (0); %i = @vulkan_resource_index (%z) (desc_set=3, binding=1, desc_type=SSBO)",
      "decl_var uniform sampler a (~0, 0, 1)\ndecl_var ssbo B b (~0, 0, 1)\ndecl_var uniform sampler c (~0, 0, 1)",
    );
    expect(shader.variables.map(({ descriptorSet }) => descriptorSet)).toEqual([0, 3, 1]);
  });

  test("array and shadow flags, and parameters", () => {
    const shader = parse(fixture("lit.frag.read.nir"));
    const shadows = instrs(shader).filter((instr) => instr.kind === "tex" && instr.params.isShadow);
    expect(shadows.map(({ op, params }) => [op, params.isArray])).toEqual([["txd", true]]);
    const { params } = shader.functions.find((fn) => fn.name === "visibility(i1;");
    expect(params.map(({ mode, type }) => `${mode} ${type.base}`)).toEqual([
      "function_temp float",
      "function_temp int",
    ]);
  });

  test("a constant index takes a value that is in scope, or makes one", () => {
    const { v } = build(
      "%c = @elect; %one = load_const (1); if %c {; %inner = load_const (1); }; %p = deref_var &a; %x = deref_array &%p[1]; %y = deref_array &%p[-2]",
      "decl_var int[4] a",
    );
    expect(v.x.srcs[1].def).toBe(v.one);
    expect(v.y.srcs[1].def.values).toEqual([0xfffffffe]);
  });
});

describe("ordinary files", () => {
  const clean = fixture("histogram.comp.optimised.nir");

  test.each(
    Object.entries({
      CRLF: clean.replaceAll("\n", "\r\n"),
      CR: clean.replaceAll("\n", "\r"),
      "a byte-order mark": `\ufeff${clean}`,
      tabs: clean.replace(/ {2,}/g, "\t"),
      "spaces from a web page": clean.replaceAll(" ", "\u00a0"),
      colours: clean.replace(/.+/g, "\x1b[1;32m$&\x1b[0m"),
      "no last newline": clean.trimEnd(),
      "blank lines and trailing spaces": clean.replaceAll("\n", " \n\n"),
      indentation: clean.replace(/^/gm, "  "),
      "no comments": clean.replace(/\/\/.*/g, ""),
      "no echoed constants": clean.replace(/(%\d+) \([-\d][^)]*\)/g, "$1"),
      "no sizes on ALU instructions": clean.replace(/\d+(?:x\d)? +(%\d+ = [fi])/g, "$1"),
      "a log around it": `radv: compiling shader: 3\n${clean}ACO stage: CS\n}\n%3 = s_endpgm\n`,
      "a prefix on each line": clean.replace(/^/gm, "MESA: info: "),
      "a logger's clock": clean.replace(/^/gm, (_, at) => `12-25 17:00:${at} ${`${at}`.padStart(5)} I MESA[7]: `),
      "numbered lines": clean.replace(/^/gm, (_, at) => `${at} `.padStart(7)),
      "a commented header": `// shader: MESA_SHADER_VERTEX\n${clean}`,
    }),
  )("%s", (_, text) => {
    expect(outline(parse(text))).toEqual(outline(parse(clean)));
  });

  test("several dumps are listed, picked or all read", () => {
    const log = `${clean}next\n${fixture("lit.vert.read.nir")}`;
    expect(thrown(() => parse(log))).toMatchObject({
      kind: "input",
      reason: expect.stringContaining("2 dumps (1: compute, 2: vertex)"),
    });
    expect(parse(log, { dump: 2 }).stage).toBe("vertex");
    expect(parseAll(log).map(({ stage }) => stage)).toEqual(["compute", "vertex"]);
    expect([0, 3, 1.5, "1"].map((dump) => thrown(() => parse(log, { dump })).kind)).toEqual(Array(4).fill("usage"));
    const broken = log.replace("impl main {\n    decl_var  INTERP_MODE_NONE none mat4 skin", "impl main {\n?");
    expect(thrown(() => parse(broken, { dump: 2 })).location.line).toBe(broken.split("\n").indexOf("?") + 1);
  });
});

describe("other versions of Mesa", () => {
  test.each(["radv-22.3.log", "lavapipe-26.2.log"])("%s", (name) => {
    const shaders = parseAll(fixture(name));
    expect(shaders.map(({ stage }) => stage)).toEqual(["compute", "fragment"]);
    expect(shaders[0].info.workgroupSize).toEqual([8, 8, 1]);
    expect(instrs(shaders[0]).map(({ op }) => op)).toEqual(
      expect.arrayContaining(["barrier", "shared_atomic", "ssbo_atomic"]),
    );
    expect(instrs(shaders[1]).some((instr) => instr.kind === "intrinsic" && instr.info.derivative)).toBe(true);
    for (const shader of shaders) expect(outline(parse(print(shader)))).toEqual(outline(shader));
  });

  test("older and newer spellings keep their meaning", () => {
    const { v } = build(`%p = @load_sample_pos; %c = @elect; %z = load_const (0); %dx = fddx_fine %p; %dy = fddy %p.y
      intrinsic discard_if (%c) (); %load = @load_ssbo (%z, %z) (access=82 /* old bits */, offset_shift=0)
      %swap = @shared_atomic_comp_swap (%z, %z, %z); %strict = flt %z, %z // preserve:inf,nan
      %loose = flt %z, %z // exactly so`);
    expect([v.dx.op, v.dx.srcs[0].def.name, v.dy.srcs[0].def.srcs[0].swizzle]).toEqual(["ddx_fine", "p", [1]]);
    expect([v.terminate_if.srcs[0].def.name, v.swap.op, v.swap.indices.atomicOp]).toEqual([
      "c",
      "shared_atomic_swap",
      "cmpxchg",
    ]);
    expect(v.load.indices.access).toBe(Access.restrict | Access.readonly | Access.canReorder);
    expect([v.strict.exact, v.loose.exact]).toEqual([true, false]);
  });

  test("an unknown intrinsic is kept opaque, with one warning, and is not registered", () => {
    const line = "@load_shard (%z) (bank=2, io(x, y))";
    const [shader, warnings] = withWarnings(source(`%z = load_const (0); 16x2 %a = ${line}; ${line}`));
    const [, first] = instrs(shader);
    expect([nir.canEliminate(first), nir.canReorder(first), nir.readsOtherLanes(first)]).toEqual([false, false, true]);
    expect(warnings).toEqual([
      'line 4: the intrinsic "load_shard" is unknown, and is kept opaque; did you mean "load_shared"?',
    ]);
    expect(print(shader)).toContain("16x2  %1 = @load_shard (%0 (0x0)) (bank=2, io(x, y))");
    expect(nir.findIntrinsicInfo("load_shard")).toBeUndefined();
  });

  test.each(["offset_shift=2", "access=sideways", 'note="(é)"'])(
    "a known intrinsic with %s no longer passes for itself",
    (index) => {
      const [shader, warnings] = withWarnings(source(`%z = load_const (0); %a = @load_ssbo (%z, %z) (${index})`));
      const [, load] = instrs(shader);
      expect([load.op === "load_ssbo", load.info.opaque, load.indices.text, warnings.length]).toEqual([
        false,
        true,
        index,
        1,
      ]);
      expect(outline(parse(print(shader)))).toEqual(outline(shader));
    },
  );
});

describe("errors", () => {
  const ONE = "%a = load_const (1)";

  // `^` marks the place that the error must name.
  test.each([
    ["^", 'expected a line such as "shader: '],
    ["^shader: MESA_SHADER_PIXEL", 'there is no stage "pixel"'],
    ["shader: compute\n^void main() {", "expected a header line"],
    ["shader: compute\nimpl main {\n%a = @elect^", "the text ends inside"],
    [`${source("")}^%a = @elect`, "outside any function"],
    [`${source("")}impl ^main {\n}`, "declared twice"],
    [source(`${ONE}; %b = ^iad %a, %a`), 'no opcode "iad"; did you mean "iadd"?'],
    [source(`${ONE}; %b = iadd %a, ^%c`), '"%c" is not defined'],
    [source(`${ONE}; %b = iadd %a^`), "expected 2 sources for iadd"],
    [source(`${ONE}; %b = ineg %a^, %a`), "ineg takes 1 sources"],
    [source(`${ONE}; %b = ineg %a^.y`), "reads past a value of 1"],
    [source(`${ONE}; ^16 %b = ineg %a`), "the result must be 32x1, not 16x1"],
    [source(`${ONE}; ^${ONE}`), "defined twice"],
    [source(`${ONE}; ^ineg %a`), 'needs "%name ="'],
    [source(`${ONE}; ^if %a {; }`), "the condition must be 1x1"],
    [source(`${ONE} ^\x1b[2J`), 'found "\\u001b"'],
    [source("^24 %a = undefined"), "1, 8, 16, 32 or 64 bits"],
    [source("8 %a = load_const (^256)"), "does not fit in 8 bits"],
    [source("64 %a = load_const (^0x10000000000000000)"), "does not fit in 64 bits"],
    [source("32x2 %a = load_const (1^)"), "expected 2 components"],
    [source("^break"), "inside a loop"],
    [source("return; ^@barrier"), "a jump must end its block"],
    [source("loop {; 32 %p = phi nowhere: ^%p; }"), 'no block "nowhere"'],
    [source("%c = @elect; if %c {; %x = inot %c; }; ^%y = inot %x"), "does not dominate"],
    [source("%p = deref_var &^x"), 'the variable "x" is not declared'],
    [source("%p = ^deref_var &x (shared int)", "decl_var int x"), "the mode must be shader_temp"],
    [source("%p = ^deref_var &x (shader_temp vec2)", "decl_var int x"), "the type is not"],
    [
      source("%p = deref_var &x; %q = deref_struct &%p->^colr", "decl_struct S { int color }\ndecl_var S x"),
      'did you mean "color"?',
    ],
    [source("call ^missing"), "has no impl"],
    [source("^call main"), "recursive"],
    [source("", "decl_struct S { ^S inner }"), "declared first"],
    [source("", "decl_var int[^4294967296] x"), "out of range"],
    [source("", "decl_var int[$^n] x"), "not declared"],
    [source("", 'decl_var int ^"x'), "not closed"],
    [source("", "decl_var int x ^bindng=1"), "expected one of"],
    [source("", "decl_function ^f (4000000000 params)\nimpl f {\n}"), "needs a decl_param"],
    [source("%p = deref_var &x; %q = deref_struct &%p->self (shader_temp S)", "decl_var ^S x"), "nested more than 255"],
  ])("%j", (marked, reason) => {
    const lines = marked.slice(0, marked.indexOf("^")).split("\n");
    expect(thrown(() => parse(marked.replace("^", "")))).toMatchObject({
      kind: "input",
      reason: expect.stringContaining(reason),
      location: { line: lines.length, column: lines.at(-1).length + 1 },
    });
  });

  test("what is valid but out of scope is unsupported, and what is no string is misuse", () => {
    const texts = [
      "shader: MESA_SHADER_KERNEL",
      source("", "decl_var node_payload INTERP_MODE_NONE vec2 a"),
      new Uint8Array(4),
    ];
    expect(texts.map((text) => thrown(() => parse(text)).kind)).toEqual(["unsupported", "unsupported", "usage"]);
  });
});

describe("limits", () => {
  const chain = (depth) =>
    Array.from({ length: depth }, (_, i) => `decl_struct S${i} { ${i ? `S${i - 1}` : "int"} m }\n`).join("");

  test.each([
    ["ifs", limits.controlFlowDepth, (n) => source(`%c = @elect; ${"if %c {; ".repeat(n)}${"}; ".repeat(n)}`)],
    ["loops", limits.controlFlowDepth, (n) => source(`${"loop {; ".repeat(n)}${"break; }; ".repeat(n)}`)],
    [
      "arrays",
      limits.typeDepth,
      (n) => source("", `decl_var int${"[1]".repeat(n)} x = ${"{".repeat(n)}1${"}".repeat(n)}`),
    ],
    ["pointers", limits.typeDepth, (n) => source("", `decl_var ${"ptr<".repeat(n)}int${">".repeat(n)} x`)],
    ["structs", limits.typeDepth, (n) => source("", `${chain(n)}decl_var S${n - 1} x`)],
  ])("%s may be nested %i deep and no deeper", (_, limit, make) => {
    const text = print(nir.clone(parse(make(limit))));
    expect(print(parse(text))).toBe(text);
    for (const depth of [limit + 1, 20_000]) {
      expect(thrown(() => parse(make(depth)))).toMatchObject({
        kind: "input",
        reason: expect.stringContaining(`${limit} deep`),
      });
    }
  });

  test("too many instructions are refused before the first is read", () => {
    expect(() => parse(source(`?\n${"@elect\n".repeat(limits.instructions + 1)}`))).toThrow(
      "more than 4000000 instructions",
    );
  });

  test("instructions are counted for each dump of a log", () => {
    const half = source("@elect\r\n".repeat(limits.instructions / 2 + 1));
    expect(() => parse(`${half}\n${half}`)).toThrow("holds 2 dumps");
  });

  test("too many dumps are refused", () => {
    expect(() => parse("shader: mesh\n".repeat(1_000_001))).toThrow("more than 1000000 dumps");
  });

  test("a chain of structs is refused on the line that passes the limit", () => {
    expect(thrown(() => parse(source("", chain(1000)))).location.line).toBe(limits.typeDepth + 2);
  });

  test("too long a text is refused", () => {
    expect(() => parse(" ".repeat(limits.inputBytes + 1))).toThrow("256 MiB");
  });
});
