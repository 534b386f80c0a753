// Usage: node run-pass.js PASS_PACKAGE. Runs its descriptor on a shader that has work for each pass.
import assert from "node:assert/strict";
import { PassRunner, parse, print } from "@nir/core";
import { loadPass } from "./load-pass.js";

const shader = parse(`shader: MESA_SHADER_FRAGMENT
decl_var uniform INTERP_MODE_NONE none samplerCube sky (~0, 0, 0)
decl_var shader_in INTERP_MODE_NONE none vec3[2] rays (VARYING_SLOT_VAR0.xyz, 0, 0)
decl_var shader_out INTERP_MODE_NONE none vec4 color (FRAG_RESULT_DATA0.xyzw, 0, 0)
decl_function main (0 params)

impl main {
    block b0:
    32    %zero = load_const (0x00000000)
    32    %one = load_const (0x00000001)
    32    %rays = deref_var &rays (shader_in vec3[2])
    32    %second = deref_array &(*%rays)[1] (shader_in vec3)
    32x3  %ray = @load_deref (%second) (access=none)
    32    %sky = deref_var &sky (uniform samplerCube)
    32x4  %texel = (float32)tex %sky (texture_deref), %sky (sampler_deref), %ray (coord), Cube
    1     %down = flt %ray.y, %zero
    if %down {
        block b1:
    } else {
        block b2:
    }
    block b3:
    32    %flag = phi b1: %one, b2: %zero
    32    %before = @exclusive_scan (%flag) (reduction_op=iadd)
    32    %count = iadd %before, %flag
    32    %weight = u2f32 %count
    32x4  %scaled = fmul %texel, %weight.xxxx
    32    %color = deref_var &color (shader_out vec4)
          @store_deref (%color, %scaled) (wrmask=xyzw, access=none)
    block b4:
}
`);

const { pass, options } = await loadPass(process.argv[2]);
const runner = new PassRunner({ validate: true });
const before = print(shader);
assert(runner.run(pass, shader, options), `${pass.name} finds nothing to do: add work for it to this shader`);
assert.notEqual(print(shader), before);
assert(!runner.run(pass, shader, options), "a second run changed the shader");
