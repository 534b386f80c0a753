// Dawn runs the same kinds of shader in the conformance run's `values` set.
import { spirvToWgsl } from "@nir/compiler";
import { writeWgsl } from "@nir/wgsl";
import { describe, expect, test } from "vitest";
import { compute, fixture, graphics, shaderOf } from "./glsl.js";

const COHERENT = "layout(binding = 0) coherent buffer Data { uint flag, count, data[64]; vec2 pair; };";
const SCOPES = `#extension GL_KHR_memory_scope_semantics : require\n${COHERENT}`;
const SUBGROUPS = "#extension GL_KHR_shader_subgroup_arithmetic : require\n";

/** The last workgroup to finish adds up what the others wrote. */
const lastWorkgroup = (fence) => `
  data[gl_WorkGroupID.x] = i; ${fence}; barrier();
  if (i == 0 && atomicAdd(count, 1) == gl_NumWorkGroups.x - 1) flag = data[0] + data[1];`;

describe.each([true, false])("with optimize %s", (optimize) => {
  const wgsl = (spirv, options = {}) => spirvToWgsl(spirv, { optimize, ...options }).output;

  test.each([
    ["acquire-release.comp", "an acquire or a release", () => fixture("acquire-release.comp")],
    ["spin-wait.comp", "memory ordering between workgroups", () => fixture("spin-wait.comp")],
    [
      "a last workgroup",
      "memory ordering between workgroups",
      () => compute(COHERENT, lastWorkgroup("memoryBarrierBuffer()")),
    ],
    [
      "a flag that is read once",
      "memory ordering between workgroups",
      () =>
        compute(
          COHERENT,
          "if (gl_WorkGroupID.x == 0) { count = 4; memoryBarrier(); flag = 1; } else if (flag == 1) data[i] = count;",
        ),
    ],
    [
      "a wait beside a barrier",
      "memory ordering between workgroups",
      () =>
        compute(
          COHERENT,
          "data[i] = 1; memoryBarrierBuffer(); barrier(); flag = 1; while (flag != 2) {} count = data[9];",
        ),
    ],
    [
      "a wait on an image",
      "a volatile or awaited value",
      () =>
        compute(
          "layout(binding = 0, r32ui) coherent uniform uimage2D image;",
          "if (i == 0) imageStore(image, ivec2(0), uvec4(1)); while (imageLoad(image, ivec2(0)).x == 0) {}",
        ),
    ],
  ])("%s is refused as %s, unless the loss is accepted", (_, feature, spirv) => {
    const reason = expect.stringMatching(`^${feature}.*--accept-loss memory-order`);
    expect(() => wgsl(spirv())).toThrow(expect.objectContaining({ kind: "unsupported", reason }));
    const { warnings } = spirvToWgsl(spirv(), { optimize, acceptLoss: ["memory-order"] });
    expect(warnings).toEqual([expect.stringContaining(feature)]);
  });

  test.each([
    ["the everyday barrier", "data[i] = i; memoryBarrierBuffer(); barrier(); count = data[3 - i];"],
    [
      "a reduction",
      "for (uint s = 2; s > 0; s /= 2) { if (i < s) data[i] += data[i + s]; memoryBarrier(); barrier(); } if (i == 0) atomicAdd(count, data[0]);",
    ],
    [
      "a slot that is taken after the data is read",
      "data[i] = i; memoryBarrierBuffer(); barrier(); uint x = data[3 - i]; data[8 + atomicAdd(count, 1)] = x;",
    ],
    ["a barrier for one workgroup", lastWorkgroup("groupMemoryBarrier()")],
  ])("%s translates", (_, body) => {
    const code = wgsl(compute(COHERENT, body));
    expect(code).toContain("storageBarrier();");
    expect(code).toContain("data: array<u32, 64>");
  });

  test("a barrier promises other workgroups nothing of a buffer that is not coherent", () => {
    const spirv = compute(COHERENT.replace("coherent", ""), lastWorkgroup("memoryBarrierBuffer()"));
    expect(wgsl(spirv)).toContain("storageBarrier();");
  });

  test("a release that has nothing to order translates", () => {
    const body = "atomicAdd(count, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);";
    expect(wgsl(compute(SCOPES, body))).toContain("atomicAdd(");
  });

  test("a loop waits on an atomic", () => {
    const code = wgsl(compute(COHERENT, "if (i == 0) flag = 1; while (flag == 0) {} count = 1;"));
    expect(code).toMatch(/flag: atomic<u32>,\s+count: u32.*atomicStore.*(loop|while).*atomicLoad/s);
    expect(wgsl(compute(COHERENT, "if (i == 0) pair = vec2(1); while (pair.y == 0.0) {}"))).toContain(
      "pair: array<atomic<u32>, 2>",
    );
  });

  const FLOATS = "layout(binding = 0) coherent buffer Data { uint n; float a[4], sum[4], flag; };";

  test.each([
    ["sums into one place", "for (uint k = 0; k < n; k++) sum[i] += a[k];"],
    ["keeps a maximum in one place", "for (uint k = 0; k < n; k++) if (a[k] > sum[i]) sum[i] = a[k];"],
    [
      "searches",
      "for (uint k = 0; k < n; k++) for (uint j = 0; j < n; j++) if (a[j + k] > 1.0) return; sum[i] = a[0];",
    ],
  ])("a loop that %s after the everyday barrier is no wait", (_, loop) => {
    const code = wgsl(compute(FLOATS, `a[i] = i; memoryBarrierBuffer(); barrier(); ${loop}`));
    expect(code).toContain("storageBarrier();");
    expect(code).not.toContain("atomic");
  });

  test("a loop that sums into a coherent image is no wait", () => {
    const image = `${FLOATS} layout(binding = 1, r32f) coherent uniform image2D image;`;
    const body = "for (uint k = 0; k < n; k++) imageStore(image, ivec2(i), imageLoad(image, ivec2(i)) + a[k]);";
    expect(wgsl(compute(image, body))).toContain("textureStore(");
  });

  test.each([
    [
      "an inner loop",
      "for (bool ok = false; !ok; ) { ok = true; for (uint k = 0; k < n; k++) if (a[k] == 0.0) ok = false; }",
    ],
    ["an inner loop's exit", "for (uint k = 0; k < n; ) for (k = 0; k < n; k++) if (a[k] == 0.0) break;"],
    ["a continue", "while (true) { if (a[0] == 0.0) continue; sum[i] = 1.0; if (n > 0) break; }"],
    ["a return", "while (true) if (a[0] != 0.0) return;"],
    ["a local array", "float seen[4] = float[](0, 0, 0, 0); while (seen[n] == 0.0) seen[i] = a[0];"],
    ["another member", "while (flag == 0.0) if (a[0] != 0.0) flag = 1.0;"],
  ])("a loop waits on a float through %s", (_, loop) => {
    expect(wgsl(compute(FLOATS, `a[i] = 1.0; ${loop}`))).toContain("a: array<atomic<u32>, 4>");
  });

  test("volatile accesses are atomic, where the shader writes", () => {
    const code = wgsl(compute("layout(binding = 0) volatile buffer Data { float a, b; };", "a = b; a = a + a;"));
    expect(code).toMatch(/a: atomic<u32>,\s+b: f32/);
    expect([code.match(/atomicLoad/g).length, code.match(/atomicStore/g).length]).toEqual([2, 2]);
  });

  test("lanes that share a vector store to an array", () => {
    expect(wgsl(fixture("lanes-share-a-vector.comp"))).toMatch(/v: array<u32, 4>.*\.v\[\w+\] = 7u;/s);
    const shared = "shared vec3 s[2]; shared mat2 m; shared vec2 whole; layout(binding = 0) buffer Data { vec3 r; };";
    const body =
      "s[i / 2][i % 2] = 1.0; if (i == 0) m[0].y = 2.0; whole = vec2(i); barrier(); r = s[1] + (m * whole).x;";
    const code = wgsl(compute(shared, body));
    expect(code).toContain("s: array<array<f32, 3>, 2>");
    expect(code).toContain("m: array<array<f32, 2>, 2>");
    expect(code).toMatch(/r: vec3f.*whole: vec2f/s);
  });

  test("lanes that write the columns of a row-major matrix store to arrays", () => {
    const code = wgsl(compute("layout(binding = 0, row_major) buffer Data { mat4x2 m; };", "m[i] = vec2(i);"));
    expect(code).toContain("m: array<array<f32, 4>, 2>");
  });

  test("an atomic on a component leaves the other members their signs", () => {
    expect(wgsl(fixture("atomic-on-component.comp"))).toMatch(/v: array<atomic<u32>, 2>,\s+i: atomic<i32>.*atomicMin/s);
  });

  test("a lane that has discarded does not retry a compare-and-swap", () => {
    const slot = "layout(binding = 0) buffer Data { int slot; };";
    const code = wgsl(
      graphics("frag", slot, "if (uv.x > 0.0) discard; color = vec4(atomicCompSwap(slot, gl_SampleMaskIn[0], 7));"),
    );
    expect(code).toMatch(/(isLive\w*) = (false|isLive && !t);.*if \1 \{.*atomicCompareExchangeWeak/s);
    expect(code.match(/@builtin\(sample_mask\)/g)).toHaveLength(1);
  });

  test("a lane that has ended takes no part in a subgroup operation", () => {
    const code = wgsl(graphics("frag", SUBGROUPS, "if (uv.x > 0.0) discard; color = subgroupAdd(uv);"));
    expect(code).toMatch(/discard;\s+return out;.*subgroupAdd/s);
  });
});

test("reconvergence is refused only where subgroup operations meet branches", () => {
  const write = (body, options = {}) => {
    const shader = shaderOf(compute(SUBGROUPS + COHERENT, body));
    shader.info.maximallyReconverges = true;
    return writeWgsl(shader, options).code;
  };
  const both = "if (i > 1) flag = 1; data[i] = subgroupAdd(i);";
  expect(() => write(both)).toThrow(/^the reconvergence .*--accept-loss reconvergence/);
  expect(write(both, { acceptLoss: ["reconvergence"] })).toContain("subgroupAdd");
  expect(write("data[i] = subgroupAdd(i);")).toContain("subgroupAdd");
  expect(write("if (i > 1) flag = 1;")).toContain("flag = 1u");
});
