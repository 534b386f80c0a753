// Each pass keeps the meaning of a shader, as the interpreter judges it.
import { Builder, clone, createVariable, parse, print, scalarType, structType, validate } from "@nir/core";
import { assertSame } from "@nir/interp/testing";
import { inlineFunctions, lowerSystemValues, lowerVarsToSsa } from "@nir/lower";
import { census, compute, fragment, read } from "@nir/shaders/snippets";
import {
  fitBufferLayouts,
  flattenIoBlocks,
  inferAtomicTypes,
  lowerMissingAlu,
  lowerMissingOperations,
  lowerVaryings,
  splitCombinedSamplers,
  splitDescriptorArrays,
  writeWgsl,
} from "@nir/wgsl";
import { describe, expect, test } from "vitest";

describe("the passes keep meaning", () => {
  function apply(shader, ...passes) {
    inlineFunctions(shader);
    lowerVarsToSsa(shader);
    const after = clone(shader);
    for (const pass of passes) {
      expect(pass(after)).toBe(true);
      validate(after);
      expect(pass(after)).toBe(false);
    }
    assertSame(shader, after);
    return after;
  }

  test("padded arrays and row-major matrices", () => {
    const blocks = `layout(binding = 1, std140) uniform U { float weights[3]; mat2 turn; layout(row_major) mat3x2 skew; };
      layout(binding = 2, std140, row_major) buffer S { mat2x3 stored[8]; };`;
    const body =
      "stored[i] = transpose(skew); stored[i][x & 1] *= weights[x & 1]; r = int(dot(turn * skew[x & 1], vec2(stored[i][1].z, f)) * 8.0);";
    expect(writeWgsl(apply(compute(body, blocks), fitBufferLayouts)).code).toMatch(/@size\(16\) value: f32/);
  });

  test("a layout that WGSL has no type for", () => {
    const block =
      "#extension GL_EXT_scalar_block_layout : enable\nlayout(binding = 1, scalar) buffer S { float head; vec3 points[]; };";
    expect(
      writeWgsl(apply(compute("points[i] += head; r = points.length();", block), fitBufferLayouts)).code,
    ).toContain("words: array<u32>");
  });

  test("matrices, nested arrays and atomics in such a layout", () => {
    const blocks = `#extension GL_EXT_scalar_block_layout : enable
      struct Item { int count; vec3 at[2]; mat2x3 turn; };
      layout(binding = 1, scalar) buffer S { float head; Item items[8]; layout(row_major) mat3x2 skews[8]; };
      layout(binding = 2, scalar) uniform U { float first; vec3 steps[2]; layout(row_major) mat2x3 m; Item item; };`;
    const body = `items[i] = item; items[i].at[x & 1].zx = steps[i & 1].xy + m[x & 1].yz; items[i].turn[x & 1][i % 3] = m[1].z;
      skews[i] = transpose(m); skews[i][i % 3] *= head; r = atomicAdd(items[i].count, x) + int(skews[i][1][x & 1] * 8.0);`;
    const { code } = writeWgsl(apply(compute(body, blocks), fitBufferLayouts));
    expect(code).toMatch(/words: array<atomic<u32>>/);
    expect(code).toMatch(/words: array<vec4u, \d+>/);
  });

  test("an array of buffers keeps its layout until it is split", () => {
    const shader = compute("r = int(u[1].w[x & 1]);", "layout(binding = 1) uniform U { float w[2]; } u[2];");
    expect(fitBufferLayouts(shader)).toBe(false);
    expect([splitDescriptorArrays(shader), fitBufferLayouts(shader)]).toEqual([true, true]);
  });

  test("a pass that changes variables refuses a call that is given one", () => {
    const shader = fragment("color = tap(image);", "vec4 tap(sampler2D s) { return texture(s, uv.xy); }");
    expect(() => splitCombinedSamplers(shader)).toThrow(/run inline-functions first/);
  });

  test("atomic types", () => {
    const { code } = writeWgsl(
      apply(compute("atomicAdd(spare[0], x); atomicMax(best, i);", "shared uint best;"), inferAtomicTypes),
    );
    expect(code).toContain("spare: array<atomic<i32>, 16>");
    expect(code).toContain("var<workgroup> best: atomic<u32>");
    expect(code).toContain("given: array<i32, 8>");
  });

  test("blocks, and varyings that are indexed or share a location", () => {
    const source = `layout(location = 0) in mat2 m; layout(location = 2) in int k; layout(location = 0) out Out { vec2 taps[2]; } o;
      layout(location = 2) out float a; layout(location = 2, component = 2) out vec2 b;
      void main() { gl_Position = vec4(m); o.taps[0] = m[0]; o.taps[1] = m[1]; o.taps[k & 1] *= 2.0; a = m[1].x; b = m[k & 1]; }`;
    const { reflection } = writeWgsl(apply(read(source, "vert"), flattenIoBlocks, lowerVaryings));
    expect(reflection.entryPoints[0].outputs.map((it) => `${it.location} ${it.type}`).sort()).toEqual([
      "0 vec2f",
      "1 vec2f",
      "2 vec4f",
    ]);
  });

  test("missing functions", () => {
    const body = `uint carry, high, low; int top, bottom; umulExtended(x * 0x1234567, 0xfedcba98u, high, low); imulExtended(x * 0x7654321, -77777777, top, bottom);
      r = int(uaddCarry(high, 0xf0000000u, carry) + carry) + top + x % -3 + int(isnan(f)) + int(isinf(f * 1e38 * 1e38));
      vectors[i] = vec4(inverse(mat2(3, f, -f, 2))) + mod(f, 0.75);`;
    const count = census(apply(compute(body), lowerMissingAlu));
    expect(
      ["umul_high", "imul_high", "uadd_carry", "imod", "fisnan", "fisinf", "finverse2", "fmod"].map(count),
    ).toEqual(Array(8).fill(0));
  });

  test.each([2, 3, 4])("the inverse and the outer product of side %i", (side) => {
    const entries = Array.from(
      { length: side * side },
      (_, k) => `${k % (side + 1) ? "" : "9.0 + "}sin(float(i + ${k * k}))`,
    );
    const body = `mat${side} m = inverse(mat${side}(${entries})) + outerProduct(vec${side}(vec4(i, 1, 2, 3)), vec${side}(vec4(4, 5, i, 6)) / 64.0);
      r = 0; for (int k = 0; k < ${side * side}; k++) r = r * 31 + int(floor(m[k / ${side}][k % ${side}] * 1000.0));`;
    const shader = apply(compute(body), lowerMissingAlu);
    expect(print(shader)).not.toMatch(/finverse|fouter/);
  });

  test("products of transposes", () => {
    const block = "layout(binding = 1) readonly buffer U { mat4x3 p; mat3x2 q; vec3 s, t; };";
    const body = `mat2x4 both = transpose(p) * transpose(q); mat3x2 rows = mat3x2(s.x, t.z, s.y, t.y, s.z, t.x);
      vectors[i] = both[x & 1] + transpose(p) * s + (vec4(f) * transpose(p)).xyzz + (rows * t).xyxy;`;
    const shader = apply(compute(body, block), lowerMissingAlu);
    expect(writeWgsl(shader).code.match(/transpose\(.*/g)).toEqual(["transpose(u.q * u.p);"]);
  });

  test("geometry on scalars, and a component chosen at run time", () => {
    const body = `vec4 v = vec4(normalize(f + 0.3), reflect(f, 1.0), refract(sign(f), -1.0, 0.5), faceforward(f, 2.0, float(x)));
      v[x & 3] += 1.0; vectors[i] = v;`;
    const shader = apply(compute(body), lowerMissingAlu);
    expect(print(shader)).not.toMatch(/f(normalize|reflect|refract|faceforward)1|vector_insert/);
  });

  test("searches of ballots", () => {
    const body = `uvec4 votes = subgroupBallot(x > 0) | uvec4(4, 1, 2, 3);
      r = int(subgroupBallotFindLSB(votes) + 256 * subgroupBallotFindMSB(votes));`;
    const shader = compute(body, "#extension GL_KHR_shader_subgroup_ballot : enable\n");
    expect(writeWgsl(apply(shader, lowerMissingOperations)).code).toContain("firstLeadingBit");
  });

  test("counts of ballots", () => {
    const body = `uvec4 votes = subgroupBallot(x > 0) | uvec4(0xf0000005u, 1, 2, 3);
      r = int(subgroupBallotBitCount(votes) + 256 * subgroupBallotExclusiveBitCount(votes) + 65536 * subgroupBallotInclusiveBitCount(votes));`;
    const shader = compute(body, "#extension GL_KHR_shader_subgroup_ballot : enable\n");
    expect(writeWgsl(apply(shader, lowerMissingOperations)).code).toContain("countOneBits");
  });

  test.each(["quad_broadcast (%value, %index)", "ballot_bitfield_extract (%votes, %index)"])(
    "a 16-bit lane index in %s",
    (call) => {
      const shader = parse(`shader: MESA_SHADER_COMPUTE
workgroup_size: 4, 1, 1
impl main {
  %value = @load_subgroup_invocation
  %index = u2u16 %value
  %first = @elect
  32x4 %votes = @ballot (%first)
  %result = @${call}
}`);
      expect(lowerMissingOperations(shader)).toBe(true);
      validate(shader);
      expect(print(shader)).toMatch(/u2u32 %\w+/);
    },
  );

  test("system values that are read with intrinsics", () => {
    const shader = compute("r = x;");
    expect(lowerSystemValues(shader)).toBe(true);
    expect(writeWgsl(apply(shader, lowerMissingOperations)).code).toContain("@builtin(local_invocation_index)");
  });

  test("projection and offsets", () => {
    const body =
      "color = textureProj(image, vec3(uv.xy, 2.0)) + texelFetchOffset(image, ivec2(1), 0, ivec2(1, 0)) + textureGatherOffsets(image, uv.xy, ivec2[](ivec2(0), ivec2(1), ivec2(2, 0), ivec2(0, 3)));";
    expect(print(apply(fragment(body), lowerMissingOperations))).not.toContain("projector");
  });
});

test("a struct that is in a buffer 2 ** 60 times is measured once", () => {
  const shader = compute("r = int(f);");
  let type = scalarType("float");
  for (let depth = 0; depth < 60; depth++)
    type = structType(
      `S${depth}`,
      ["a", "b"].map((name) => ({ name, type, offset: 0 })),
    );
  const variable = createVariable("ubo", type, "nested", { binding: 7 });
  const sink = createVariable("shared", scalarType("float"), "sink");
  shader.variables.push(variable, sink);
  const b = new Builder(shader);
  let deref = b.derefVar(variable);
  while (deref.type.kind === "struct") deref = b.derefStruct(deref, 0);
  b.storeVar(sink, b.loadDeref(deref));
  expect(writeWgsl(shader).code).toContain("words: array<vec4u, 1>");
});
