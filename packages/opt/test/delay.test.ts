import { instrs, parse, validate } from "@nir/core";
import { optDelayVectors } from "@nir/opt";
import { expect, test } from "vitest";

/** The ALU opcodes of a body, in order, after the pass. `%c` is a uniform vector, `%v` and `%x` differ between lanes. */
function order(body, { inLoop = true } = {}) {
  const code = `%c = @load_deref (%member); %v = @load_deref (%input); ${body}; @store_deref (%output, %r)`.replaceAll(
    ";",
    "\n",
  );
  const shader = parse(`shader: MESA_SHADER_FRAGMENT
    decl_struct Block block { vec4 colour offset=0 }
    decl_var ubo Block light
    decl_var shader_in vec4 v (VARYING_SLOT_VAR0)
    decl_var shader_out vec4 result (FRAG_RESULT_DATA0)
    impl main {
      %light = deref_var &light
      %member = deref_struct &%light->colour
      %input = deref_var &v
      %output = deref_var &result
      ${inLoop ? `loop {\n${code}\nbreak\n}` : code}
    }`);
  optDelayVectors(shader);
  validate(shader);
  expect(optDelayVectors(shader)).toBe(false);
  return instrs(shader).flatMap((instr) => (instr.kind === "alu" ? [instr.op] : []));
}

const REST = "32 %y = fcos %v.y; 32x4 %r = fdiv %a, %y.xxxx";
const SCALED = `32 %x = fsin %v.x; 32x4 %n = fneg %c; 32x4 %a = fmul %n, %x.xxxx; ${REST}`;

test("a uniform vector that is scaled waits for its use, with what it is made of", () => {
  expect(order(SCALED)).toEqual(["fsin", "fcos", "fneg", "fmul", "fdiv"]);
});

test("outside a loop, nothing moves", () => {
  expect(order(SCALED, { inLoop: false })).toEqual(["fsin", "fneg", "fmul", "fcos", "fdiv"]);
});

test("a vector whose sources take as many registers stays", () => {
  expect(order(`32x4 %a = fmul %v, %c; ${REST}`)).toEqual(["fmul", "fcos", "fdiv"]);
});
