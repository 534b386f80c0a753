import {
  Builder,
  before,
  type Def,
  definePass,
  Flag,
  forEachInstr,
  heldShape,
  type PassDescriptor,
  removeInstr,
  replaceUses,
  rewriteFunctions,
  type Shader,
  type ShaderFunction,
  SsaBuilder,
  type SsaVariable,
  setFlags,
  uses,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { isImmediate } from "../values.js";

function convert(fn: ShaderFunction): boolean {
  const b = new Builder(fn);
  const ssa = new SsaBuilder(b);
  const variables = new Map<Def, SsaVariable>();
  const nonUniform: Def[] = [];
  forEachInstr(fn, (instr) => {
    if (instr.op === "decl_reg") {
      const isOpaque = uses(instr).some(({ user }) => user.kind === "intrinsic" && user.info.opaque);
      if (!isOpaque) variables.set(instr, ssa.declare(heldShape(instr), instr.name));
    }
    if (instr.op !== "load_reg" && instr.op !== "store_reg") return;
    const variable = variables.get(instr.srcs[instr.srcs.length - 1].def);
    if (!variable) return;
    b.cursor = before(instr);
    if (instr.op === "store_reg") ssa.store(variable, instr.srcs[0].def, 0, instr.indices.writeMask);
    else {
      const value = ssa.load(variable);
      replaceUses(instr, value);
      if (instr.flags & Flag.nonUniform) nonUniform.push(value);
    }
    removeInstr(instr);
  });
  ssa.finish();
  for (const loaded of nonUniform) {
    const value = ssa.resolve(loaded);
    if (!isImmediate(value)) setFlags(value, value.flags | Flag.nonUniform);
  }
  for (const register of variables.keys()) removeInstr(register);
  return variables.size > 0;
}

/**
 * Goes back into SSA: each `load_reg` becomes the value that was stored, with phis where several may have been.
 *
 *     if %c { @store_reg (%a, %r) } else { @store_reg (%b, %r) }        if %c { } else { }
 *     %x = @load_reg (%r)                                          →    %x = phi %a, %b
 */
export function lowerRegIntrinsicsToSsa(shader: Shader): boolean {
  checkShader(shader);
  return rewriteFunctions(shader, convert);
}

export const lowerRegIntrinsicsToSsaPass: PassDescriptor = /* @__PURE__ */ definePass({
  name: "lower-reg-intrinsics-to-ssa",
  summary: "Replace registers with values and phis",
  run: lowerRegIntrinsicsToSsa,
});
