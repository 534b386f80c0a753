// What only SPIR-V can hold is refused by the name that its author knows.
import { compile } from "@nir/compiler";
import { describe, expect, test } from "vitest";

const SCENE = "decl_var uniform INTERP_MODE_NONE none spv<TypeAccelerationStructureKHR> scene (~0, 0, 0) set=0";
const FLOAT_OUT = "decl_var shader_out INTERP_MODE_NONE none float color (FRAG_RESULT_DATA0.x, 0, 0)";
const shader = (stage, declarations, body) => `shader: MESA_SHADER_${stage}\n${declarations}\nimpl main {\n${body}\n}`;
const writing = (value) =>
  shader(
    "FRAGMENT",
    FLOAT_OUT,
    `32 %one = load_const (1.0)
    32 %value = ${value}
    32 %out = deref_var &color (shader_out float)
    @store_deref (%out, %value) (wrmask=x)`,
  );
const QUERY = `32 %scene = deref_var &scene (uniform spv<TypeAccelerationStructureKHR>)
  32 %query = deref_var &query (shader_temp spv<TypeRayQueryKHR>)
  1 %more = @rq_proceed (%query)`;

describe.each(["wgsl", "glsl"])("as %s", (to) => {
  test.each([
    ["an any_hit shader", shader("ANY_HIT", "", "")],
    ["a tessellation shader", shader("TESS_EVAL", "", "")],
    ["a ray query", shader("FRAGMENT", `${SCENE}\ndecl_var INTERP_MODE_NONE none spv<TypeRayQueryKHR> query`, QUERY)],
    [
      'an instruction of "SPV_AMD_gcn_shader"',
      writing(
        '@opaque_op (%one) (form=spv<ExtInst, float, spv<ExtInstImport, "SPV_AMD_gcn_shader">, 1, spv<src, float>>)',
      ),
    ],
    [
      "SPIR-V's OpRoundFToTF32INTEL",
      writing("@opaque_op (%one) (form=spv<RoundFToTF32INTEL, float, spv<src, float>>)"),
    ],
  ])("%s", (feature, text) => {
    expect(() => compile(text, { to })).toThrow(
      expect.objectContaining({ kind: "unsupported", reason: expect.stringMatching(`^${feature} cannot be written`) }),
    );
  });
});
