// The fixtures are `glslang -V -gVS` and `glslang -V -g` of values.frag. The `debug` part of the conformance run has
// spirv-val judge such outputs, and compares them with spirv-opt's.
import { readFileSync } from "node:fs";
import { compile } from "@nir/compiler";
import { assembleSpirv } from "@nir/shaders";
import { expect, test } from "vitest";

const fixture = (name) => readFileSync(new URL(`fixtures/debug/${name}`, import.meta.url));
const optimised = (bytes, options = {}) => compile(bytes, { optimize: true, to: "spirv", ...options }).output;
const text = (bytes) => new TextDecoder().decode(bytes);

const OPS = {
  1: "undef",
  12: "ext",
  59: "variable",
  61: "load",
  128: "iadd",
  129: "fadd",
  133: "fmul",
  169: "select",
  245: "phi",
};

function decode(bytes) {
  const words = new Uint32Array(new Uint8Array(bytes).buffer);
  const all = [];
  for (let at = 5; at < words.length; at += words[at] >>> 16) all.push(words.slice(at, at + (words[at] >>> 16)));
  return all.map((own) => ({ op: own[0] & 0xffff, own }));
}

/** What a debugger is told of each variable, in the order of the code: `LINE[@CALL] NAME[.INDEX] = VALUE`. */
function story(bytes) {
  const all = decode(bytes);
  const find = (id) => all.find(({ op, own }) => (op === 7 ? own[1] : (op in OPS || op === 43) && own[2]) === id);
  const number = (id) => find(id).own[3];
  const told = [];
  let [line, call] = [0, ""];
  for (const { op, own } of all) {
    const [kind, first, second, , ...indices] = op === 12 && own.length > 5 ? own.slice(4) : [];
    if (kind === 103) line = number(second);
    if (kind === 23) call = second ? `@${number(find(second).own[5])}` : "";
    if (kind !== 28 && kind !== 29) continue;
    const name = text(find(find(first).own[5]).own.slice(2)).replace(/\0+/, "");
    const value = find(second);
    const shown = value?.op === 43 ? new Float32Array(value.own.buffer)[3] : OPS[value?.op];
    told.push(`${line}${call} ${[name, ...indices.map(number)].join(".")} = ${shown}`);
  }
  return told;
}

test("variables that became values are described where they are assigned, also in inlined calls", () => {
  expect(story(optimised(fixture("values.frag.spv")))).toEqual(
    expect.arrayContaining([
      "12 pair.0 = 1",
      "12 pair.1 = load",
      "13 sum = 0",
      "14 sum = phi",
      "14 i = phi",
      "6@15 x = fadd",
      "7@15 y = fmul",
      "8@15 p.0 = fadd",
      "15 sum = fadd",
      "14 i = iadd",
      "17 picked = 2",
      "19 picked = select",
      "20 unused = undef",
      "21 total = fmul",
    ]),
  );
});

test("without -O, variables are declared in memory", () => {
  expect(story(optimised(fixture("values.frag.spv"), { optimize: false }))).toContain("13 sum = variable");
});

test("what is kept survives a second run", () => {
  const once = optimised(fixture("values.frag.spv"));
  expect(story(optimised(once))).toEqual(expect.arrayContaining(["7@15 y = fmul", "17 picked = 2", "21 total = fmul"]));
});

test("the code is word for word that of a stripped build", () => {
  const code = (bytes) => {
    const all = decode(bytes);
    return all.slice(all.findIndex(({ op }) => op === 54)).filter(({ op }) => op !== 12);
  };
  const stripped = optimised(fixture("values.frag.spv"), { stripNames: true });
  expect(code(optimised(fixture("values.frag.spv")))).toEqual(code(stripped));
  expect(text(stripped)).not.toMatch(/NonSemantic|non_semantic|values\.frag/);
});

test.each(["values.frag.spv", "values.lines.spv"])("%s keeps its source text unless that is stripped", (name) => {
  expect(text(optimised(fixture(name)))).toContain(String(fixture("values.frag")));
  expect(text(optimised(fixture(name), { stripLocations: true }))).not.toContain("#version");
});

test("an unknown non-semantic instruction stays if its operands do, and keeps none alive", () => {
  const module = assembleSpirv(`OpCapability Shader
    OpExtension "SPV_KHR_non_semantic_info"
    %set = OpExtInstImport "NonSemantic.Profiler"
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %main "main" %in %out
    OpExecutionMode %main OriginUpperLeft
    OpDecorate %in Location 0
    OpDecorate %out Location 0
    %void = OpTypeVoid
    %float = OpTypeFloat 32
    %procedure = OpTypeFunction %void
    %input = OpTypePointer Input %float
    %output = OpTypePointer Output %float
    %in = OpVariable %input Input
    %out = OpVariable %output Output
    %about = OpExtInst %void %set 1 %out
    %main = OpFunction %void None %procedure
    %start = OpLabel
    %x = OpLoad %float %in
    %kept = OpFMul %float %x %x
    %dead = OpFAdd %float %x %kept
    %first = OpExtInst %void %set 2 %about %kept
    %second = OpExtInst %void %set 3 %dead
    %third = OpExtInst %void %set 4 %second
    %fourth = OpExtInst %void %set 5 %first
    OpStore %out %kept
    OpReturn
    OpFunctionEnd`);
  const left = (options) =>
    decode(optimised(module, options)).flatMap(({ op, own }) => (op === 12 ? own[4] : op === 129 ? "fadd" : []));
  expect([left({}), left({ stripNames: true }), left({ stripNonSemantic: true })]).toEqual([[1, 2, 5], [1, 2, 5], []]);
});

test("the size of a type follows its specialisation constant, and stays a number when that goes", () => {
  const module = assembleSpirv(`
    OpCapability Shader
    OpExtension "SPV_KHR_non_semantic_info"
    %set = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpEntryPoint GLCompute %main "twin"
    OpExecutionMode %main LocalSize 1 1 1
    %name = OpString "float"
    OpDecorate %rows SpecId 0
    %void = OpTypeVoid
    %uint = OpTypeInt 32 0
    %procedure = OpTypeFunction %void
    %u0 = OpConstant %uint 0
    %u2 = OpConstant %uint 2
    %u3 = OpConstant %uint 3
    %u32 = OpConstant %uint 32
    %rows = OpSpecConstant %uint 16
    %twice = OpSpecConstantOp %uint IMul %rows %u2
    %basic = OpExtInst %void %set 2 %name %u32 %u3 %u0
    %array = OpExtInst %void %set 5 %basic %rows
    %matrix = OpExtInst %void %set 110 %basic %u3 %rows %twice %u2
    %main = OpFunction %void None %procedure
    %start = OpLabel
    OpReturn
    OpFunctionEnd`);
  const sizes = (options) => {
    const all = decode(optimised(module, options));
    const size = (id) => {
      const { op, own } = all.find((it) => [12, 43, 50, 52].includes(it.op) && it.own[2] === id);
      return { 12: "none", 43: own[3], 50: `default ${own[3]}`, 52: "expression" }[op];
    };
    const types = all.filter(({ op, own }) => op === 12 && (own[4] === 5 || own[4] === 110));
    return types.map(({ own }) => [...own.slice(6)].map(size).join());
  };
  expect(sizes({})).toEqual(["default 16", "3,default 16,expression,2"]);
  expect(sizes({ spec: { 0: 8 } })).toEqual(["8", "3,8,16,2"]);
  expect(sizes({ specDefaults: { 0: 4 } })).toEqual(["default 4", "3,default 4,expression,2"]);
  expect(sizes({ specDefaults: { 0: 4 }, freezeSpec: true })).toEqual(["4", "3,4,8,2"]);
  expect(sizes({ removeUnused: true })).toEqual(["0", "3,0,0,2"]);
});
