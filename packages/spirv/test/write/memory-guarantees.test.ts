// What a shader asks of memory cannot show in the interpreter, whose lanes take turns, so these tests read the result.
import { readFileSync } from "node:fs";
import { readShaders, runPasses } from "@nir/compiler";
import { Access, clone, instrs, PassRunner, parse, print, setIndices } from "@nir/core";
import { optDce } from "@nir/opt";
import { assembleSpirv, compileGlsl } from "@nir/shaders";
import { census, read } from "@nir/shaders/snippets";
import { writeSpirv } from "@nir/spirv";
import { describe, expect, test } from "vitest";
import { fixture, inspect } from "./inspect.js";

function after(shader, options = { optimize: true }) {
  const copy = clone(shader);
  runPasses([copy], { ...options, runner: new PassRunner({ validate: true }) });
  return copy;
}

const throughSpirv = (shader) => readShaders(writeSpirv(shader))[0];
const withOp = (shader, pattern) => instrs(shader).filter(({ op }) => pattern.test(op));
const glslFixture = (name) =>
  readShaders(compileGlsl(readFileSync(new URL(`../fixtures/write/${name}`, import.meta.url), "utf8"), "comp"))[0];

/** The scopes of the accesses that reach buffers and images. */
function scopes(shader) {
  const isOuter = ({ def }) => def.kind === "deref" && /ssbo|global|image/.test(def.mode);
  const accesses = withOp(shader, /^(load|store|copy)_(deref|ssbo)$|^image_deref_(load|store)$/);
  const outer = accesses.filter(({ op, srcs }) => op.endsWith("ssbo") || srcs.slice(0, 2).some(isOuter));
  return [...new Set(outer.map(({ indices }) => indices.memoryScope))];
}

describe.each(["device-scope-copy.comp", "scoped-accesses.comp"])("%s keeps Device scope", (name) => {
  const [shader] = readShaders(fixture(name));
  test.each([{}, { optimize: true }, { passes: ["lower-var-copies"] }])("through %j and SPIR-V", (options) => {
    expect(scopes(throughSpirv(after(shader, options)))).toEqual(["device"]);
  });
  test("through the amd preset", () => expect(scopes(after(shader, { preset: "amd" }))).toEqual(["device"]));
});

describe("a loop that waits", () => {
  const waiting = (declarations, body) =>
    read(`layout(local_size_x = 64) in; layout(binding = 0) buffer Out { uint result; };
      ${declarations} void main() { ${body} result = 1u; }`);
  const loops = (shader) => [{ optimize: true }, { preset: "amd" }].map((it) => census(after(shader, it))("loop"));
  const SPIN = "while (flag == 0u) {}";

  test("on a coherent buffer stays in the SPIR-V", () => {
    expect(inspect(writeSpirv(after(glslFixture("spin-wait.comp")))).count("LoopMerge")).toBe(1);
  });

  test.each([
    ["a coherent block", "layout(binding = 1) coherent buffer B { uint flag; };", SPIN],
    ["a coherent member", "layout(binding = 1) buffer B { uint other; coherent uint flag; };", SPIN],
    ["a volatile block", "layout(binding = 1) volatile buffer B { uint flag; };", SPIN],
    ["shared memory", "shared uint flag;", `if (gl_LocalInvocationIndex == 0u) flag = 1u; ${SPIN}`],
    [
      "a copy of a struct",
      "struct S { uint a, b; }; layout(binding = 1) coherent buffer B { S s; };",
      "S mine; do { mine = s; } while (mine.b == 0u);",
    ],
    [
      "an image",
      "layout(binding = 1, r32ui) coherent uniform uimage2D image;",
      "while (imageLoad(image, ivec2(0)).x == 0u) {}",
    ],
    [
      "a value from the last iteration, read under an if",
      "layout(binding = 1) coherent buffer B { uint flag; };",
      "uint seen = 0u; for (uint i = 0u; seen == 0u; i++) if (i > 9u) seen = flag;",
    ],
  ])("on %s stays", (_, declarations, body) => expect(loops(waiting(declarations, body))).toEqual([1, 1]));

  test("reads shared memory anew, though the lane knows what it held", () => {
    const shader = after(waiting("shared uint flag;", `flag = gl_LocalInvocationIndex; ${SPIN}`));
    expect(withOp(shader, /^load_deref$/).filter(({ block }) => block.list.owner.kind === "loop")).toHaveLength(1);
  });

  test("is told from one that only reads such memory, in one run of opt-dce", () => {
    const source = waiting(
      "layout(binding = 1) coherent buffer B { uint words[]; };",
      "uint sum = 0u; for (uint i = 0u; i < gl_WorkGroupID.x; i++) sum += words[i];",
    );
    const shader = after(source, { passes: ["lower-vars-to-ssa"] });
    expect([optDce(shader), census(shader)("loop"), optDce(shader)]).toEqual([true, 0, false]);
  });
});

describe("in NIR text", () => {
  const shader = (qualifier, body) =>
    parse(`shader: compute
      workgroup_size: 1, 1, 1
      decl_struct Data block std430 { uint word }
      decl_var ssbo ${qualifier} Data data binding=0 set=0
      impl main {
        %data = deref_var &data
        %p = deref_struct &%data->word
        ${body}
      }`);

  test("a volatile declaration keeps an unused load and a store of nothing, also once they are lowered", () => {
    const source = shader("volatile", "%x = @load_deref (%p)\n32 %u = undefined\n@store_deref (%p, %u)");
    expect(withOp(after(source), /^(load|store)_deref$/)).toHaveLength(2);
    expect(withOp(after(source, { preset: "amd" }), /^(load|store)_ssbo$/)).toHaveLength(2);
    expect(print(after(shader("", "%x = @load_deref (%p)")))).not.toContain("load_deref");
  });

  test("a coherent access keeps its meaning in the Vulkan memory model", () => {
    const source = shader("", "%x = @load_deref (%p) (access=coherent)\n@store_deref (%p, %x) (access=coherent)");
    source.info.spirv.memoryModel = "vulkan";
    const accesses = withOp(throughSpirv(source), /^(load|store)_deref$/);
    expect(accesses.map(({ indices }) => [indices.access, indices.memoryScope])).toEqual([
      [Access.makeVisible | Access.nonPrivate, "queue_family"],
      [Access.makeAvailable | Access.nonPrivate, "queue_family"],
    ]);
  });

  test("a load that makes memory visible stays unused", () => {
    const source = shader("", "%x = @load_deref (%p)");
    setIndices(withOp(source, /^load_deref$/)[0], { access: Access.makeVisible | Access.nonPrivate });
    expect(withOp(after(source), /^load_deref$/)).toHaveLength(1);
  });
});

describe("SPIR-V", () => {
  const module = (decorations, functions) =>
    readShaders(
      assembleSpirv(`
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main"
        OpExecutionMode %main LocalSize 1 1 1
        OpDecorate %Block Block
        OpMemberDecorate %Block 0 Offset 0
        OpMemberDecorate %Block 1 Offset 4
        OpMemberDecorate %Inner 0 Offset 0
        OpDecorate %data DescriptorSet 0
        OpDecorate %data Binding 0
        OpDecorate %image DescriptorSet 0
        OpDecorate %image Binding 1
        ${decorations}
        %void = OpTypeVoid
        %uint = OpTypeInt 32 0
        %zero = OpConstant %uint 0
        %one = OpConstant %uint 1
        %Inner = OpTypeStruct %uint
        %Block = OpTypeStruct %Inner %uint
        %Image = OpTypeImage %uint 0 0 0 0 2 R32ui
        %pImage = OpTypePointer UniformConstant %Image
        %pBlock = OpTypePointer StorageBuffer %Block
        %pInner = OpTypePointer StorageBuffer %Inner
        %pUint = OpTypePointer StorageBuffer %uint
        %data = OpVariable %pBlock StorageBuffer
        %image = OpVariable %pImage UniformConstant
        %Main = OpTypeFunction %void
        %Callee = OpTypeFunction %void %pImage
        %main = OpFunction %void None %Main
        %start = OpLabel
        ${functions}
        OpReturn
        OpFunctionEnd`),
    )[0];

  test.each(["Coherent", "Volatile"])("reads a struct with a %s member once, however often it is used", (word) => {
    const shader = module(
      `OpMemberDecorate %Inner 0 ${word}`,
      `%inner = OpAccessChain %pInner %data %zero
      %value = OpLoad %Inner %inner
      %a = OpCompositeExtract %uint %value 0
      %b = OpCompositeExtract %uint %value 0
      %sum = OpIAdd %uint %a %b
      %result = OpAccessChain %pUint %data %one
      OpStore %result %sum`,
    );
    const loads = withOp(after(shader, { preset: "amd" }), /^load_ssbo$/);
    expect(loads.map(({ indices }) => indices.access)).toEqual([Access[word.toLowerCase()]]);
  });

  test("keeps an image coherent that only a parameter says so of", () => {
    const shader = module(
      "OpDecorate %given Coherent",
      `%called = OpFunctionCall %void %callee %image
      OpReturn
      OpFunctionEnd
      %callee = OpFunction %void None %Callee
      %given = OpFunctionParameter %pImage
      %body = OpLabel
      %handle = OpLoad %Image %given
      OpImageWrite %handle %zero %one
      OpImageWrite %handle %one %one`,
    );
    for (const version of [shader, after(shader)]) {
      expect(inspect(writeSpirv(version)).decorated("Coherent")).toHaveLength(1);
      expect(withOp(throughSpirv(version), /^image_deref_store$/)[0].indices.access).toBe(Access.coherent);
    }
  });
});

test("a volatile read of the helper flag still sees a demote once it is lowered", () => {
  const shader = parse(`shader: fragment
    decl_var system volatile bool helper (SYSTEM_VALUE_HELPER_INVOCATION)
    impl main {
      @demote
      %p = deref_var &helper
      %h = @load_deref (%p)
    }`);
  expect(census(after(shader, { passes: ["lower-system-values"] }))("is_helper_invocation")).toBe(1);
});
