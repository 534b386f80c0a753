import { Access, derefVariable, Flag, print, Semantics, type Shader, type StructType, withoutArrays } from "@nir/core";
import { readSpirv } from "@nir/spirv";
import { describe, expect, test } from "vitest";
import { find, fixture, fragment, read, variable } from "./modules.js";

const members = (shader: Shader, name: string) => (withoutArrays(variable(shader, name).type) as StructType).members;
const slots = (shader: Shader, mode: string) => shader.variables.filter((v) => v.mode === mode).map((v) => v.location);

describe("interfaces", () => {
  test("of a geometry shader with transform feedback", () => {
    const shader = read(fixture("feedback.geom"));
    expect(shader.info).toMatchObject({
      spirv: { version: "1.5" },
      gs: { inputPrimitive: "triangles_adjacency", outputPrimitive: "points", verticesOut: 3, invocations: 2 },
      hasTransformFeedbackVaryings: true,
    });
    expect(variable(shader, "weight")).toMatchObject({
      location: "VARYING_SLOT_VAR1",
      component: 2,
      xfbOffset: 4,
      alwaysActive: true,
    });
    expect(variable(shader, "captured")).toMatchObject({ stream: 1, xfbBuffer: 1, xfbStride: 32, alwaysActive: true });
    expect(members(shader, "captured")[0].qualifiers).toEqual({ xfbOffset: 8 });
    expect(members(shader, "corners")[1].qualifiers).toEqual({ location: "VARYING_SLOT_VAR3", interpolation: "flat" });
    expect(members(shader, "").map((member) => member.qualifiers)).toEqual([
      { location: "VARYING_SLOT_POS", invariant: true },
      { location: "VARYING_SLOT_CLIP_DIST0", compact: true },
    ]);
    expect(slots(shader, "system")).toEqual(["SYSTEM_VALUE_INVOCATION_ID", "SYSTEM_VALUE_PRIMITIVE_ID"]);
    expect(find(shader, "emit_vertex").map(({ indices }) => indices.streamId)).toEqual([1, 0]);
    expect(find(shader, "fadd")[0].flags).toBe(Flag.exact | Flag.noContraction);
    expect(shader.entryPoint.locals.find(({ name }) => name === "rough")?.precision).toBe("mediump");
  });

  test("of a tessellation control shader", () => {
    const shader = read(fixture("patches.tesc"));
    expect(shader.info.tess.tcsVerticesOut).toBe(4);
    expect(variable(shader, "bent").patch).toBe(false);
    expect(variable(shader, "shares")).toMatchObject({ patch: true, location: "VARYING_SLOT_PATCH2" });
    expect(variable(shader, "gl_TessLevelOuter")).toMatchObject({ patch: true, compact: true });
  });

  test("of task and mesh shaders", () => {
    const task = read(fixture("launch.task"));
    const mesh = read(fixture("lines.mesh"));
    expect(find(task, "launch_mesh_workgroups_with_payload_deref")[0].srcs[1].def).toMatchObject({
      mode: "task_payload",
    });
    expect(find(task, "halt")).toHaveLength(1);
    expect(mesh.info.mesh).toEqual({ maxVerticesOut: 2, maxPrimitivesOut: 1, primitiveType: "lines" });
    expect(variable(mesh, "tint").perPrimitive).toBe(true);
    expect(variable(mesh, "gl_PrimitiveLineIndicesEXT").location).toBe("VARYING_SLOT_PRIMITIVE_INDICES");
  });

  test("of a fragment shader", () => {
    const shader = read(fixture("helpers.frag"));
    expect(shader.info.fs).toMatchObject({ requireFullQuads: true, depthLayout: "greater", originUpperLeft: true });
    expect(variable(shader, "corners").interpolation).toBe("explicit");
    expect(variable(shader, "colour")).toMatchObject({ location: "FRAG_RESULT_DATA0", index: 1 });
    expect(slots(shader, "shader_in")).toContain("VARYING_SLOT_PRIMITIVE_ID");
    expect(slots(shader, "shader_out")).toContain("FRAG_RESULT_SAMPLE_MASK");
    expect(slots(shader, "system")).toContain("SYSTEM_VALUE_SAMPLE_MASK_IN");
  });

  test("keep the decorations that the IR has no use for", () => {
    const shader = read(
      fragment({ decorations: 'OpName %out "out"\nOpDecorateString %out UserSemantic "SV_Tärget"' }, "1.4"),
    );
    expect(variable(shader, "out").annotations).toEqual([{ decoration: 5635, operands: ["SV_Tärget"] }]);
  });
});

test("each entry point is a shader of its own, with the variables that it uses", () => {
  const { shaders, version, warnings } = readSpirv(fixture("entry-points"));
  const [first, second] = shaders;
  expect([version, warnings, first.entryPoint.name, second.entryPoint.name]).toEqual(["1.0", [], "first", "second"]);
  expect(shaders.map(({ variables }) => variables.map(({ mode, name }) => `${mode} ${name}`))).toEqual([
    ["ssbo data", "ubo far", "shader_temp counter"],
    ["ssbo data", "ubo near", "shader_temp counter"],
  ]);
  expect(variable(first, "counter")).not.toBe(variable(second, "counter"));
  expect(variable(first, "far")).toMatchObject({
    descriptorSet: 0,
    binding: 2,
    type: { name: "Far", block: true, members: [{ offset: 0 }] },
  });
});

describe("images", () => {
  const shader = read(fixture("images.frag"));
  const kinds = (tex: { srcs: readonly { kind: string }[] }) => tex.srcs.map(({ kind }) => kind).slice(2);

  test("keep their operands", () => {
    const [sparse] = find(shader, "txb");
    expect([sparse.params.isSparse, sparse.numComponents, kinds(sparse)]).toEqual([
      true,
      5,
      ["coord", "bias", "min_lod"],
    ]);
    expect(kinds(find(shader, "txd")[0])).toEqual(["coord", "projector", "ddx", "ddy", "offset"]);
    expect(find(shader, "tg4")[0].params).toMatchObject({ component: 2, gatherOffsets: [-1, 2, 3, -4, 0, 0, 1, 1] });
    expect(find(shader, "txf_ms")[0].params).toMatchObject({ dim: "2D-MSAA", isArray: true, destType: "int32" });
    expect(find(shader, "image_deref_load").map(({ indices }) => indices.imageDim)).toEqual(["Subpass", "2D-MSAA"]);
    expect(variable(shader, "attached").inputAttachmentIndex).toBe(2);
  });

  test("compare before they swap", () => {
    const [swap] = find(shader, "image_deref_atomic_swap");
    expect(swap.srcs.slice(3).map(({ def }) => def.kind === "load_const" && def.values[0])).toEqual([5, 9]);
    expect(swap.indices).toMatchObject({ format: "r32_uint", access: Access.coherent, atomicOp: "cmpxchg" });
  });

  test("stay shadow and non-uniform through parameters", () => {
    expect(find(shader, "tex").map(({ params }) => [params.isShadow, params.textureNonUniform])).toEqual([
      [true, true],
      [true, false],
    ]);
    const fetches = find(shader, "txf").filter(({ block }) => block.fn !== shader.entryPoint);
    expect(fetches.map(({ params }) => params.textureNonUniform)).toEqual([true, false]);
  });

  const types = `%Image = OpTypeImage %float 2D 0 0 0 1 Unknown\n%Sampler = OpTypeSampler\n%Both = OpTypeSampledImage %Image
    %vec4 = OpTypeVector %float 4\n%uvec2 = OpTypeVector %uint 2\n%4 = OpConstant %uint 4\n%Offsets = OpTypeArray %uvec2 %4
    %at = OpConstantNull %vec4\n%takesBoth = OpTypeFunction %void %Both
    %imagePointer = OpTypePointer UniformConstant %Image\n%image = OpVariable %imagePointer UniformConstant
    %samplerPointer = OpTypePointer UniformConstant %Sampler\n%sampler = OpVariable %samplerPointer UniformConstant`;
  const both = "%i = OpLoad %Image %image\n%s = OpLoad %Sampler %sampler\n%both = OpSampledImage %Both %i %s";

  test("pass a texture and a sampler that were joined as two arguments", () => {
    const functions = `%f = OpFunction %void None %takesBoth\n%given = OpFunctionParameter %Both\n%fStart = OpLabel
      %texel = OpImageSampleImplicitLod %vec4 %given %at\nOpReturn\nOpFunctionEnd`;
    const joined = read(fragment({ types, body: `${both}\n%r = OpFunctionCall %void %f %both`, functions }));
    expect(joined.functions[1].params.map(({ type }) => type?.kind)).toEqual(["image", "sampler"]);
  });

  test("keep full precision in the coordinate of a relaxed result", () => {
    const body = `${both}\n%texel = OpImageSampleProjImplicitLod %vec4 %both %at`;
    const [tex] = find(read(fragment({ decorations: "OpDecorate %texel RelaxedPrecision", types, body })), "tex");
    expect([tex.flags, ...tex.srcs.map(({ def }) => def.flags)]).toEqual([Flag.relaxedPrecision, 0, 0, 0, 0]);
  });

  test("gather four times for four offsets that are not constant", () => {
    const body = `${both}\n%o = OpCompositeConstruct %uvec2 %x %x\n%all = OpCompositeConstruct %Offsets %o %o %o %o
      %texel = OpImageGather %vec4 %both %at %1 Offsets %all`;
    expect(find(read(fragment({ types, body })), "tg4").map(kinds)).toEqual(Array(4).fill(["coord", "offset"]));
  });
});

test("layouts, addresses and the Vulkan memory model are kept", () => {
  const shader = read(fixture("memory.comp"));
  const node = members(shader, "roots")[0].type;
  const next = node.kind === "pointer" && (node.pointee as StructType).members[0].type;
  expect(next).toBe(node);
  expect(shader.info.spirv.memoryModel).toBe("vulkan");
  expect(members(shader, "data")[0].type).toMatchObject({ stride: 24, element: { rowMajor: true, stride: 8 } });
  expect(find(shader, "store_deref")[0].indices).toMatchObject({
    access: Access.atomic,
    memoryScope: "workgroup",
    memorySemantics: Semantics.release,
    memoryModes: ["shared"],
  });
  expect(find(shader, "barrier")[1].indices).toMatchObject({
    executionScope: "none",
    memoryModes: ["image", "ssbo", "global"],
  });
  expect(find(shader, "copy_deref").at(-1)!.indices).toEqual({
    dstAccess: Access.makeAvailable | Access.nonPrivate,
    srcAccess: 0,
    alignMul: 8,
    memoryScope: "device",
  });
  expect(find(shader, "debug_printf")[0].indices.text).toBe("größe %u");
});

test("a private array that was loaded keeps its first value", () => {
  const types = `%Array = OpTypeArray %uint %1\n%pointer = OpTypePointer Private %Array\n%ones = OpConstantComposite %Array %1
    %zeros = OpConstantNull %Array\n%array = OpVariable %pointer Private %zeros`;
  const body =
    "%old = OpLoad %Array %array\nOpStore %array %ones\n%y = OpCompositeExtract %uint %old 0\nOpStore %out %y";
  const shader = read(fragment({ types, body }));
  expect(shader.variables.find(({ mode }) => mode === "shader_temp")?.initializer).toEqual({ kind: "zero" });
  expect(find(shader, "copy_deref").map(({ srcs }) => srcs[1].def)).toMatchObject([
    { mode: "shader_temp" },
    { mode: "constant" },
  ]);
});

test("specialisation constants are kept, unused ones too", () => {
  const { specConstants, info } = read(fixture("specialised.comp"));
  expect(specConstants.flatMap((constant) => (constant.kind === "spec" ? [constant.id] : []))).toEqual([0, 1, 2, 7, 3]);
  expect(info.workgroupSize).toMatchObject([{ id: 7 }, 1, 1]);
});

test("whole structs are copied, and constant arrays are read in place", () => {
  const shader = read(fixture("composites.comp"));
  const modes = (instr: { srcs: readonly { def: object }[] }) =>
    instr.srcs.map(({ def }) => "mode" in def && def.mode).join();
  expect(find(shader, "copy_deref").map(modes)).toEqual([
    "ssbo,ssbo",
    "function_temp,ssbo",
    "ssbo,function_temp",
    "function_temp,constant",
  ]);
  const roots = find(shader, "deref_array").map((deref) => derefVariable(deref));
  expect(roots.find((root) => root?.mode === "constant")?.initializer).toMatchObject({ elements: { length: 5 } });
  expect(variable(shader, "counters").initializer).toMatchObject({ elements: [{ values: [40] }, { values: [50] }] });
});

test("debug information changes nothing in the IR, and is no reason to warn", () => {
  const notes: string[] = [];
  const { shaders, warnings } = readSpirv(fixture("composites.debug"), { onWarning: (note) => notes.push(note) });
  const code = (shader: Shader) => print(shader, { stripLocations: true }).replace(/.*?(?=decl_function)/s, "");
  expect([notes, warnings]).toEqual([[], []]);
  expect(code(shaders[0])).toBe(code(read(fixture("composites.comp"))));
});

test("hints that the IR has no place for are dropped with a note", () => {
  const warnings = (functionControl: string, loopControl: string) => {
    const body = `OpBranch %head
      %head = OpLabel
      OpLoopMerge %end %head ${loopControl}
      OpBranchConditional %c %head %end
      %end = OpLabel`;
    const functions = `%f = OpFunction %void ${functionControl} %procedure\n%only = OpLabel\nOpReturn\nOpFunctionEnd`;
    return readSpirv(fragment({ body, functions }, "1.4")).warnings;
  };
  expect(warnings("None", "DontUnroll")).toEqual([]);
  expect(warnings("DontInline", "Unroll")).toEqual([]);
  expect(warnings("None", "DependencyInfinite")).toEqual(["loop hints other than Unroll and DontUnroll were dropped"]);
});

test("float controls make the arithmetic of their size exact", () => {
  const shader = read(
    fragment(
      {
        head: "OpCapability Float16\nOpCapability SignedZeroInfNanPreserve",
        modes: "OpExecutionMode %main SignedZeroInfNanPreserve 16",
        decorations: "OpDecorate %h FPRoundingMode RTZ",
        types: "%half = OpTypeFloat 16",
        body: "%f = OpConvertUToF %float %x\n%g = OpFAdd %float %f %f\n%h = OpFConvert %half %g\n%i = OpFAdd %half %h %h",
      },
      "1.4",
    ),
  );
  expect(shader.info.floatControls.signedZeroInfNanPreserve).toEqual([16]);
  expect([...find(shader, "fadd"), ...find(shader, "f2f16_rtz")].map(({ exact }) => exact)).toEqual([
    false,
    true,
    true,
  ]);
});
