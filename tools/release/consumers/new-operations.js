// Usage: node new-operations.js PASS_PACKAGE...
// The passes were built before core had future_halve, or future_quad_mirror, which reads other lanes.
import assert from "node:assert/strict";
import { instrs, PassRunner, parse } from "@nir/core";
import { loadPass } from "./load-pass.js";

const shader = parse(`shader: MESA_SHADER_FRAGMENT
io_lowered: true
decl_var uniform INTERP_MODE_NONE none sampler2D image (~0, 0, 0)
decl_function main (0 params)

impl main {
    block b0:
    32    %zero = load_const (0x00000000)
    32    %one = load_const (0x00000001)
    32    %image = deref_var &image (uniform sampler2D)
    32x2  %uv = @load_input (%zero) (base=0, component=0, dest_type=float32, io location=VARYING_SLOT_VAR0 slots=1)
    32x4  %shared = (float32)tex %image (texture_deref), %image (sampler_deref), %uv (coord), 2D
    32x4  %own = (float32)tex %image (texture_deref), %image (sampler_deref), %uv (coord), 2D
    32x4  %halved = future_halve %shared
    32x4  %mirrored = @future_quad_mirror (%halved)
    32x2  %otherUv = @future_quad_mirror (%uv)
    1     %left = flt %uv.x, %zero
    32    %bit = b2i32 %left
    32    %half = future_halve %bit
    if %left {
        block b1:
        32x4  %stays = (float32)tex %image (texture_deref), %image (sampler_deref), %otherUv (coord), 2D
        32x4  %hoisted = (float32)tex %image (texture_deref), %image (sampler_deref), %uv (coord), 2D
        32x4  %both = fadd %stays, %hoisted
              @store_output (%both, %zero) (base=1, wrmask=xyzw, component=0, src_type=float32, io location=FRAG_RESULT_DATA1 slots=1)
    } else {
        block b2:
    }
    block b3:
    32    %number = phi b1: %half, b2: %one
    32    %flag = phi b1: %bit, b2: %zero
    32    %lane = @future_quad_mirror (%flag)
    32    %first = @shuffle (%number, %zero)
    32    %other = @future_quad_mirror (%number)
    32    %chosen = bcsel %left, %first, %other
    32x4  %ownHalved = future_halve %own
    32x4  %result = vec4 %ownHalved.x, %mirrored.x, %chosen, %lane
          @store_output (%result, %zero) (base=0, wrmask=xyzw, component=0, src_type=float32, io location=FRAG_RESULT_DATA0 slots=1)
    block b4:
}
`);

const withOp = (op) => instrs(shader).filter((instr) => instr.op === op);
const count = () => ["future_halve", "future_quad_mirror", "shuffle"].map((op) => withOp(op).length);
const before = count();
const [shared, own, stays, hoisted] = withOp("tex");

const runner = new PassRunner({ validate: true });
for (const name of process.argv.slice(2)) {
  const { pass, options } = await loadPass(name, true);
  runner.run(pass, shader, options);
}

assert.deepEqual(count(), before, "a new operation was removed or rewritten");
assert(!shared.params.skipHelpers, "helpers need a texel that another lane reads");
assert(own.params.skipHelpers, "a new ALU opcode is no reason to keep helpers");
const isHoisted = (tex) => tex.srcs.some(({ kind }) => kind === "backend1");
assert(!isHoisted(stays), "a coordinate from another lane cannot be loaded again");
assert(isHoisted(hoisted), "a plain input still can");
const phiSizes = withOp("phi").map(({ bitSize }) => bitSize);
assert.deepEqual(phiSizes.sort(), [1, 32], "only the phi that the new opcode does not feed is a boolean");
