import { runPasses } from "@nir/compiler";
import { run } from "@nir/interp";
import { projectShaders } from "@nir/shaders";
import { readSpirv, writeSpirv } from "@nir/spirv";
import { describe, expect, test } from "vitest";
import { fixture, glsl, inspect, roundTrip, written } from "./inspect.js";

function words(shader, u32) {
  return run(shader, { workgroups: [1, 1, 1], buffers: { "0.0": { u32 } } }).buffers["0.0"].u32;
}

/** The opcodes of each loop's continue construct, which ends at the branch back to the header. */
function continueConstructs(bytes) {
  const { blocks, loops } = inspect(bytes);
  return loops.map(({ header, target }) => {
    const start = blocks.findIndex(({ id }) => id === target);
    const end = blocks.findIndex(({ targets }, i) => i >= start && targets.includes(header));
    return blocks.slice(start, end + 1).flatMap(({ ops }) => ops);
  });
}

describe.each([false, true])("with optimize: %s", (optimize) => {
  test("a branch from inside a switch straight to the loop's exit", () => {
    const [shader] = roundTrip(fixture("switch-leaves-loop"), { optimize }).shaders;
    expect(words(shader, [0, 1, 2, 3, 1, 1, 1, 1])).toEqual([112, 100, 2, 3, 1, 1, 1, 1]);
    expect(words(shader, [0, 1, 2, 2, 2, 2, 2, 1])).toEqual([26, 100, 2, 2, 2, 2, 2, 100]);
  });

  test("a loop step that calls a function that discards", () => {
    const source = glsl(
      `layout(location = 0) in vec4 v; layout(location = 0) out vec4 color;
      float advance(float x) { if (x > v.y + 2.0) discard; return x + 1.0; }
      void main() {
        color = vec4(0);
        for (float x = 0.0; x < v.x * 4.0 && x < 9.0; x = advance(x)) { if (x == 1.0) continue; color += v * x; }
      }`,
      "frag",
    );
    const { shaders } = readSpirv(source);
    runPasses(shaders, { optimize, passes: ["inline-functions"] });
    const output = written(shaders, {}, readSpirv(source).shaders);
    expect(output.count("Kill")).toBeGreaterThan(0);
    expect(continueConstructs(output.bytes).flat()).not.toContain("Kill");
    const discards = (input) => run(output.shaders[0], { size: [2, 2], inputs: { 0: input } }).discarded[0];
    expect([discards([2, 0, 0, 0]), discards([0.5, 0, 0, 0])]).toEqual([true, false]);
    roundTrip(source, { optimize });
  });

  test("a shadow sampler and a non-uniform index as parameters", () => {
    const output = roundTrip(fixture("bindless.frag"), { optimize });
    const marked = output.decorated("NonUniform");
    expect(output.count("ImageSampleDrefImplicitLod")).toBe(1);
    for (const op of ["ImageSampleImplicitLod", "ImageSampleDrefImplicitLod", "AtomicIAdd"]) {
      for (const [, , operand] of output.find(op)) expect(marked).toContain(operand);
    }
    for (const [, , image] of output.find("ImageSampleProjDrefImplicitLod")) expect(marked).not.toContain(image);
    expect(output.capabilities).toEqual(inspect(fixture("bindless.frag")).capabilities);
  });

  test("two uniform blocks of one shape with different names", () => {
    const source = glsl(
      `layout(binding = 0) uniform Near { vec4 tint; } near; layout(binding = 1) uniform Far { vec4 haze; } far;
      layout(location = 0) out vec4 color;
      void main() { color = near.tint - far.haze; }`,
      "frag",
    );
    const [{ variables }] = roundTrip(source, { optimize }).shaders;
    const blocks = variables.filter(({ mode }) => mode === "ubo");
    expect(blocks.map(({ name, binding, type }) => [name, binding, type.name, type.members[0].name])).toEqual([
      ["near", 0, "Near", "tint"],
      ["far", 1, "Far", "haze"],
    ]);
  });

  test("a private variable shared by two entry points", () => {
    const output = roundTrip(fixture("shared-private"), { optimize });
    expect(output.shaders.map((shader) => [shader.entryPoint.name, words(shader, [0])[0]])).toEqual([
      ["once", 10],
      ["twice", 20],
    ]);
    expect(output.storageClasses.filter((name) => name !== "Function").sort()).toEqual(
      optimize ? ["StorageBuffer"] : ["Private", "StorageBuffer"],
    );
  });

  test("a storage buffer of SPIR-V 1.0 has the Uniform class and is written", () => {
    const source = glsl(
      `layout(local_size_x = 1) in; layout(binding = 0) buffer Data { uint a, b; };
      void main() { uint old = a; a = old + 1; b = a + old; }`,
      "comp",
      "1.0",
    );
    const output = roundTrip(source, { optimize });
    expect([output.version, output.storageClasses[0], output.extensions]).toEqual(["1.0", "Uniform", []]);
    expect(output.decorated("BufferBlock")).toHaveLength(1);
    expect(words(output.shaders[0], [4, 0])).toEqual([5, 9]);
    const newer = roundTrip(source, { optimize, targetEnv: "vulkan1.2" });
    expect([newer.version, newer.storageClasses[0], newer.decorated("BufferBlock")]).toEqual([
      "1.5",
      "StorageBuffer",
      [],
    ]);
  });

  test.each(["small-storage.comp", "linked-list.comp", "copies.comp"])("%s needs no new capability", (name) => {
    const output = roundTrip(fixture(name), { optimize });
    expect(output.capabilities).toEqual(inspect(fixture(name)).capabilities);
  });

  test.each(["spv1.0", "spv1.4", "spv1.6"])("structs are copied between layouts in %s", (targetEnv) => {
    const output = roundTrip(fixture("copies.comp"), { optimize, targetEnv });
    expect(output.count("CopyLogical") > 0).toBe(targetEnv !== "spv1.0");
    expect(output.count("ExecutionModeId")).toBe(Number(targetEnv === "spv1.6"));
    expect(output.decorated("SpecId")).toHaveLength(inspect(fixture("copies.comp")).decorated("SpecId").length);
  });
});

test("the same shader gives the same bytes, whatever was written before it", () => {
  const modules = projectShaders().map((shader) => readSpirv(shader.spirv()).shaders);
  const first = modules.map((shaders) => Buffer.from(writeSpirv(shaders)).toString("base64"));
  const again = modules.toReversed().map((shaders) => Buffer.from(writeSpirv(shaders)).toString("base64"));
  expect(again.reverse()).toEqual(first);
});
