import { compile, readShaders, runPasses, writeShaders } from "@nir/compiler";
import { clone, type Instr, instrs, instrsOfKind, parse, print, type Shader, validate } from "@nir/core";
import { assertSame } from "@nir/interp/testing";
import {
  findScalarFaults,
  lowerAluToScalar,
  lowerForTarget,
  lowerIo,
  lowerIoToScalar,
  lowerOpcodes,
  lowerPhisToScalar,
  lowerSubgroups,
} from "@nir/lower";
import { optPeepholeSelect, optSimplify, optVectorize, removeUnused } from "@nir/opt";
import { census, compute, fragment, read, TO_SSA, transform } from "@nir/shaders/snippets";
import { describe, expect, test } from "vitest";

/** A compute shader as text, with `%i` for the lane and `%out` for a descriptor. */
function text(body: string, head = ""): Shader {
  return parse(`shader: MESA_SHADER_COMPUTE
workgroup_size: 8, 1, 1
${head}
impl main {
  32 %i = @load_local_invocation_index
  32 %zero = load_const (0)
  32 %stride = load_const (32)
  32 %at = imul %i, %stride
  32x2 %index = @vulkan_resource_index (%zero) (desc_set=0, binding=0, desc_type=SSBO)
  32x2 %out = @load_vulkan_descriptor (%index) (desc_type=SSBO)
  ${body}
}`);
}

function changed(shader: Shader, edit: (copy: Shader) => unknown): Shader {
  const copy = clone(shader);
  edit(copy);
  validate(copy);
  assertSame(shader, copy, { trials: 3 });
  return copy;
}

const widths = (shader: Shader, op: Instr["op"]) =>
  instrs(shader)
    .filter((it) => it.op === op)
    .map((it) => it.numComponents);

describe("explicit memory", () => {
  test("workgroup variables are placed one after another, with booleans as words", () => {
    const body = `flags[i] = x > 1; turns[i] = mat2x3(f); if (i == 0) total = 0; barrier();
      atomicAdd(total, x); barrier(); r = total + int(flags[7 - i]) + int(turns[i ^ 1][1][1]);`;
    const shader = compute(body, "shared bool flags[8]; shared mat2x3 turns[8]; shared int total;");
    const { shader: after, count } = transform(shader, [...TO_SSA, "lower-explicit-io:shared"]);
    expect([after.info.sharedSize, count("shared_atomic"), count("deref_var")]).toEqual([32 + 252 + 4, 1, 1]);
    expect(after.variables.some(({ mode }) => mode === "shared")).toBe(false);
  });

  test("zeroed workgroup memory is cleared by all lanes, before a barrier", () => {
    const shader = compute("r = tile[i * 2 + 2] + 1;", "shared int tile[19];");
    shader.variables.find(({ mode }) => mode === "shared")!.initializer = { kind: "zero" };
    const { count } = transform(shader, [...TO_SSA, "lower-explicit-io:shared"]);
    expect([count("loop"), count("store_shared"), count("barrier")]).toEqual([1, 1, 1]);
  });

  test("a volatile variable's accesses stay volatile", () => {
    const shader = compute("tile[i] = x; r = tile[i];", "shared int tile[8];");
    shader.variables.find(({ mode }) => mode === "shared")!.access = 2;
    expect(transform(shader, ["preset-scalar"]).text).toMatch(/@load_shared .*access=volatile/);
  });

  test("a table becomes constant data, which the text keeps", () => {
    const shader = compute("r = primes[i % 5];", "const int primes[5] = int[](2, 3, 5, 7, -11);");
    const after = parse(transform(shader, ["preset-scalar"]).text);
    expect(after.info.constantData).toEqual([2, 3, 5, 7, 2 ** 32 - 11]);
    assertSame(shader, after, { trials: 1 });
  });

  test.each(["lower-vars-to-scratch", "lower-indirect-derefs", "lower-explicit-io:shared"])(
    "%s keeps robust access",
    (pass) => {
      const shader = compute(
        "int a[3] = int[](x, 5, 6); tile[i] = x; barrier(); r = a[i] + tile[i * 2];",
        "shared int tile[8];",
      );
      shader.info.robustAccess = true;
      expect(transform(shader, [pass]).count("umin")).toBeGreaterThan(1);
    },
  );

  test("push constants leave their size", () => {
    const shader = compute("r = int(a.x + b);", "layout(push_constant) uniform Push { vec4 a; float b; };");
    expect(transform(shader, [...TO_SSA, "lower-explicit-io"]).shader.info.pushConstantSize).toBe(20);
  });

  test("a short indexed local becomes selects, and a long one scratch memory", () => {
    const body = `int few[3] = int[](x, 1, 2); few[i % 3] += 5; ivec3 many[9];
      for (int k = 0; k < 9; k++) many[k] = ivec3(k * x); r = few[(i + 1) % 3] + few[i % 3] + many[i][i % 3];`;
    const passes = [...TO_SSA, "lower-indirect-derefs:maxLength=3", "lower-vars-to-ssa", "lower-vars-to-scratch"];
    const { shader, count } = transform(compute(body), passes);
    expect([shader.info.scratchSize, count("locals"), count("load_scratch")]).toEqual([8 * 16 + 12, 0, 1]);
  });

  test("a variable whose address goes to a call, or whose length is open, stays", () => {
    const declarations =
      "layout(constant_id = 0) const int n = 8; shared int open[n]; void bump(inout int a[2]) { a[1]++; }";
    const shader = compute("int pair[2] = int[](x, x); bump(pair); open[i] = pair[i & 1]; r = open[i];", declarations);
    const after = transform(shader, ["lower-explicit-io:shared", "lower-vars-to-scratch"]).shader;
    expect([after.info.sharedSize, after.entryPoint.locals.length]).toEqual([undefined, 1]);
  });

  test("a task's payload is laid out as std430", () => {
    const shader = parse(`shader: MESA_SHADER_TASK
workgroup_size: 1, 1, 1
decl_struct Inner {
  vec4 a
  float b
}
decl_struct Payload {
  Inner inner
  uint last
}
decl_var task_payload INTERP_MODE_NONE none Payload payload
impl main {
  32 %p = deref_var &payload
  32 %last = deref_struct &%p->last
  32 %seven = load_const (7)
  @store_deref (%last, %seven) (wrmask=x)
  32x3 %grid = load_const (1, 2, 3)
  @launch_mesh_workgroups_with_payload_deref (%grid, %p)
}`);
    const { shader: after, text: lowered } = transform(shader, ["lower-explicit-io:taskPayload"]);
    expect(after.info.taskPayloadSize).toBe(36);
    expect(lowered).toMatch(
      /@store_task_payload \(%\d+ \(0x7\), %\d+ \(0x20\)\)[\s\S]*@launch_mesh_workgroups .*range=36/,
    );
  });
});

describe("descriptors", () => {
  test("may be cast to their parts, as Mesa's are", () => {
    const body = `32 %both = deref_var &sheet
      32 %texture = deref_cast (texture2D *)%both (uniform texture2D)
      32 %sampler = deref_cast (sampler *)%both (uniform sampler)
      32x2 %uv = load_const (0x3e000000, 0x3f000000)
      32x4 %texel = (float32)txl %texture (texture_deref), %sampler (sampler_deref), %uv (coord), %zero (lod), 2D
      @store_ssbo (%texel, %out, %at) (wrmask=xyzw)`;
    const { count } = transform(text(body, "decl_var uniform INTERP_MODE_NONE none sampler2D sheet (~0, 0, 1) set=0"), [
      "lower-samplers",
    ]);
    expect([count("deref_cast"), count("deref_var")]).toEqual([0, 0]);
  });

  const shader = fragment(
    `color = texture(image, uv.xy) + texture(sampler2D(pages[k], smooth_), uv.xy) + texture(sampler2D(pages[2], smooth_), uv.zw);
     color += vec4(imageLoad(canvas[k], ivec2(1)) + imageSize(canvas[1]).x);`,
    `layout(binding = 3) uniform texture2D pages[3]; layout(set = 1, binding = 0) uniform sampler smooth_;
     layout(binding = 5, r32i) uniform iimage2D canvas[2]; layout(binding = 6) uniform Block { bool second; };
     #define k int(second)`,
  );

  test.each(["handle", "index"])(
    "by %s mean the same after the text is read and unused variables are removed",
    (by) => {
      const after = parse(transform(shader, [...TO_SSA, `lower-samplers:by=${by}`, `lower-images:by=${by}`]).text);
      removeUnused(after);
      assertSame(shader, after, { trials: 2 });
      expect(after.variables.length).toBe(shader.variables.length);
      expect([after.info.textureSlots, after.info.imageSlots]).toEqual(
        by === "index" ? [5, 2] : [undefined, undefined],
      );
      expect(census(after)(by === "index" ? "image_load" : "bindless_image_load")).toBe(1);
    },
  );

  test.each(["lower-samplers", "lower-samplers:by=index", "lower-images", "lower-images:by=index"])(
    "writers refuse what %s makes",
    (pass) => {
      const plain = "color = texture(image, uv.xy) + imageLoad(canvas, ivec2(1));";
      const after = fragment(plain, "layout(binding = 1, r32f) uniform readonly image2D canvas;");
      runPasses(after, { passes: [...TO_SSA, pass] });
      for (const to of ["spirv", "wgsl"] as const)
        expect(() => writeShaders([clone(after)], { to })).toThrow(/lowered/);
    },
  );
});

test.each([
  "lower-explicit-io:buffers=false,shared",
  "lower-vars-to-scratch",
  "lower-explicit-io:buffers=false,constant",
])("writers refuse what %s makes", (pass) => {
  const shader = compute(
    "int a[2]; a[i & 1] = t[i & 1]; s = a[0]; barrier(); r = s;",
    "shared int s; const int t[2] = int[](4, 5);",
  );
  runPasses(shader, { optimize: true, passes: [pass] });
  for (const to of ["spirv", "wgsl"] as const) expect(() => writeShaders([clone(shader)], { to })).toThrow(/lowered/);
});

describe("lowerTex", () => {
  test.each([
    ["textureProj(image, vec3(uv.xy, 2.0 + abs(uv.z)))", /projector/],
    ["texelFetchOffset(image, ivec2(3), 1, ivec2(-2, 1))", /\(offset\)/],
    ["textureGatherOffsets(image, uv.xy, ivec2[](ivec2(-3, 0), ivec2(1, 2), ivec2(0), ivec2(7, -8)), 2)", /offset/],
    ["textureGrad(image, uv.xy, vec2(0), vec2(0))", /txd/],
    ["textureGrad(sky, uv.xyz - 0.4, uv.zxy * 0.2, uv.wzx * 0.1)", /txd/],
    ["vec4(textureSize(layers, int(abs(uv.x) * 9.0) % 7), 0)", /txs .* %\d+ \(lod\)/],
  ])("%s", (expression, gone) => {
    const declarations =
      "layout(binding = 1) uniform samplerCube sky; layout(binding = 2) uniform sampler2DArray layers;";
    const shader = fragment(`color = ${expression};`, declarations);
    expect(transform(shader, TO_SSA).text).toMatch(gone);
    expect(transform(shader, [...TO_SSA, "lower-tex"]).text).not.toMatch(gone);
  });

  test("a sample of several levels keeps its offset", () => {
    const shader = fragment("color = textureLodOffset(image, uv.xy, 1.5, ivec2(1));");
    expect(transform(shader, [...TO_SSA, "lower-tex"]).text).toContain("(offset)");
  });
});

describe("widths", () => {
  const loop = transform(
    compute("vec4 v = vectors[i]; for (int k = 0; k < x % 4; k++) v = v * f + v.yzwx; vectors[i] = v;"),
    [...TO_SSA, "lower-explicit-io"],
  ).shader;

  test("a callback picks the width of each instruction, and 0 leaves it", () => {
    const after = changed(loop, (it) => {
      lowerAluToScalar(it, { width: ({ op }) => (op === "fmul" ? 3 : 0) });
      lowerPhisToScalar(it, { width: 2 });
      lowerIoToScalar(it, { width: ({ op }) => Number(op === "store_ssbo") });
    });
    expect([widths(after, "fmul"), widths(after, "fadd")]).toEqual([[3, 1], [4]]);
    expect(Math.max(...widths(after, "phi"))).toBe(2);
    expect([widths(after, "load_ssbo").includes(4), census(after)("store_ssbo")]).toEqual([true, 5]);
  });

  test.each([-1, 1.5, "2", () => undefined])("the width %s is refused", (width) => {
    expect(() => lowerAluToScalar(clone(loop), { width: width as never })).toThrow(
      /width must (be|give) a whole number/,
    );
  });
});

describe("lowerIo", () => {
  const shader = transform(
    fragment("color = uv + rows[1];", "layout(location = 3) noperspective centroid in vec4 rows[2];"),
    TO_SSA,
  ).shader;
  const loads = (it: Shader) => instrsOfKind(it, "intrinsic").filter(({ op }) => op.endsWith("input"));

  test("keeps the driver locations and constant offsets that it is told to", () => {
    const after = changed(shader, (it) => {
      it.variables.find(({ name }) => name === "rows")!.driverLocation = 9;
      lowerIo(it, { locations: "given", foldOffsets: false });
    });
    expect([loads(after).map(({ indices }) => indices.base), after.info.numInputs]).toEqual([[0, 9], 11]);
  });

  test("can leave interpolation to the machine", () => {
    const after = changed(shader, (it) => lowerIo(it, { barycentrics: false }));
    expect(loads(after).map(({ op, indices }) => `${op} ${indices.io!.flags}`)).toEqual([
      "load_input smooth",
      "load_input noperspective,centroid",
    ]);
  });
});

test.each([4, 64])(
  "subgroup operations from shuffles and ballots are right with lanes missing, among %d",
  (subgroupSize) => {
    const shader = read(`
    #extension GL_KHR_shader_subgroup_arithmetic : enable
    #extension GL_KHR_shader_subgroup_clustered : enable
    #extension GL_KHR_shader_subgroup_ballot : enable
    layout(local_size_x = 64) in;
    layout(binding = 0) buffer Data { int given[64]; ivec4 results[64]; uvec4 masks[64]; };
    void main() {
      uint i = gl_LocalInvocationIndex; int x = given[i];
      if (i % 5 == 0 || (i > 20 && i < 41)) return;
      uvec4 odd = subgroupBallot((x & 1) == 1);
      results[i] = ivec4(subgroupExclusiveMin(x), subgroupAdd(x), subgroupClusteredMax(x, 4), subgroupBroadcastFirst(x));
      masks[i] = uvec4(gl_SubgroupGtMask.xy, subgroupBallotExclusiveBitCount(odd), subgroupBallotFindMSB(gl_SubgroupLeMask));
    }`);
    const after = clone(shader);
    runPasses(after, { passes: [...TO_SSA, "lower-system-values"] });
    lowerSubgroups(after);
    assertSame(shader, after, { trials: 2, inputs: { subgroupSize } });
    const left = instrsOfKind(after, "intrinsic").filter(
      ({ op, info }) => info.readsOtherLanes || /mask|ballot/.test(op),
    );
    expect(new Set(left.map(({ op }) => op))).toEqual(new Set(["ballot", "shuffle"]));
  },
);

describe("sizes", () => {
  const store = (name: string, offset = "%at") => `@store_ssbo (${name}, %out, ${offset}) (wrmask=x)`;
  const bytes = "8 %low = u2u8 %i\n 8 %k = load_const (0x7d)\n 8 %x = iadd %low, %k";

  test.each([
    "8 %r = iadd_sat %x, %x",
    "8 %r = uadd_carry %x, %x",
    "8 %minus = load_const (0xff)\n8 %r = idivisor %x, %minus",
    "8 %r = imul_high %x, %k",
    "8 %r = ishr %x, %at",
    "8 %r = bitfield_reverse %x",
    "32 %r = ufind_msb_rev %x",
    "8 %r = @exclusive_scan (%x) (reduction_op=imin)",
    "16 %r = i2f16 %x",
  ])("%s is done in 32 bits", (line) => {
    const { shader } = transform(text(`${bytes}\n${line}\n${store("%r")}`), ["lower-bit-size"]);
    const small = instrs(shader).filter((it) => [8, 16].includes(it.bitSize) && it.kind !== "load_const");
    expect(small.filter(({ op }) => !/^(u2u8|f2f16)$/.test(op))).toEqual([]);
  });

  test("no 64-bit value is left of a branch on integers in a buffer", () => {
    const shader = text(`64 %x = @load_ssbo (%out, %at)
      64 %big = load_const (0xfffffffe00000001)
      1 %c = ult %x, %big
      if %c {
        block b1:
        64 %m = imul %x, %big
      } else {
        block b2:
      }
      block b3:
      64 %p = phi b1: %m, b2: %x
      64 %r = @quad_swap_diagonal (%p)
      ${store("%r")}`);
    const { shader: after } = transform(shader, ["lower-int64", "opt-simplify"]);
    expect(instrs(after).filter(({ bitSize }) => bitSize === 64)).toEqual([]);
  });

  test("a boolean keeps one bit only on its way into an if", () => {
    const shader = compute(
      "bool seen = false; for (int k = 0; k < x % 5; k++) seen = seen != isnan(f / float(k)); r = seen ? 3 : x;",
    );
    const { shader: after } = transform(shader, [...TO_SSA, "lower-bool-to-int32"]);
    expect(
      new Set(
        instrs(after)
          .filter(({ bitSize }) => bitSize === 1)
          .map(({ op }) => op),
      ),
    ).toEqual(new Set(["b2b1"]));
  });

  test.each(["fsign", "fsat", "fceil", "ftrunc", "ffract"])(
    "%s keeps its results for zeros, infinities and NaN",
    (op) => {
      const shader =
        text(`32x8 %x = load_const (0x0, 0x80000000, 0x7f800000, 0xff800000, 0x7fc00000, 0xbf000000, 0x3fc00000, 0x1)
      32x8 %r = ${op} %x
      @store_ssbo (%r, %out, %at) (wrmask=abcdefgh)`);
      const after = clone(shader);
      lowerOpcodes(after);
      assertSame(shader, after, { exact: true, trials: 1 });
      expect(census(after)(op)).toBe(0);
    },
  );
});

describe("a target", () => {
  const source = compute(
    "uint n = uint(x); r = int(n % uint(x + 9)); vectors[i] = vectors[i] * f; if (f > 1.0) r = -r;",
  );
  const shader = transform(source, TO_SSA).shader;
  const target = { vectorWidth: 1, lacks: ["umod", "bool1"] } as const;
  const lowered = changed(shader, (it) => lowerForTarget(it, target));

  test("is kept in the text", () => {
    expect(parse(print(lowered)).info.target).toEqual(target);
  });

  test.each([
    ["umod", optSimplify, 0],
    ["bcsel", optPeepholeSelect, 0],
    ["fmul", optVectorize, 4],
  ] as const)("keeps the optimiser from making %s again", (op, pass, count) => {
    const [kept, free] = [clone(lowered), clone(lowered)];
    free.info.target = undefined;
    for (const it of [kept, free]) {
      optSimplify(it);
      pass(it);
    }
    expect([census(kept)(op), census(free)(op)]).toEqual([count, 1]);
  });

  test.each([
    [{ lacks: ["int46"] }, /did you mean "int/],
    [{ vectorWidth: 0 }, /from 1 to 16/],
    [{ lack: [] }, /did you mean "lacks"/],
    [{ lacks: ["fmul"] }, /the target lacks fmul, which nothing here can stand for/],
  ])("%j is refused", (wrong, message) => {
    expect(() => lowerForTarget(clone(shader), wrong as never)).toThrow(message);
  });
});

describe("the scalar preset", () => {
  const shader = fragment(
    "vec3 sum = vec3(0); for (float k = 0.0; k < uv.w * 3.0; k++) sum += shade(k); color = vec4(sum, 1);",
    "layout(binding = 1) uniform samplerCube sky; vec3 shade(float k) { return textureLod(sky, normalize(uv.xyz + k), 0.0).rgb; }",
  );

  test("findScalarFaults names each thing that is left", () => {
    const [ssa] = readShaders(print(shader));
    runPasses(ssa, { passes: ["lower-vars-to-ssa"] });
    const messages = new Set(findScalarFaults(ssa).map(({ message }) => message));
    for (const message of [
      "a phi is left",
      "a call is left",
      'a deref of "uv" is left',
      "fadd is left as vector arithmetic",
      "a constant or undefined vector is left",
    ])
      expect(messages).toContain(message);
  });

  test.each([[["scalar"]], [["amd", "scalar"]], [["scalar", "scalar:lowerBool"]]] as const)(
    "%j leaves none",
    (preset) => {
      const after = parse(compile(print(shader), { preset }).output);
      expect(findScalarFaults(after)).toEqual([]);
      assertSame(shader, after, { trials: 2 });
    },
  );

  test("what it cannot lower is refused", () => {
    const loose = text(
      "32 %p = deref_var &scale\n32 %v = @load_deref (%p)\n@store_ssbo (%v, %out, %at) (wrmask=x)",
      "decl_var uniform INTERP_MODE_NONE none float scale (0, 0, 0)",
    );
    expect(() => runPasses(loose, { preset: "scalar" })).toThrow(
      'cannot lower this shader: a deref of "scale" is left',
    );
  });
});
