import { Op } from "../../grammar/enums.js";
import { storeValue } from "../body/aggregates.js";
import type { Body } from "../body/body.js";
import { readFeature } from "../body/instruction.js";
import { checkAlike } from "../module/types.js";

/** Reads a terminator that leads to no block. Where no lane goes on, the IR's path does, and needs no jump. */
export function readExit(r: Body, op: Op, at: number): void {
  const { m, b, result } = r;
  if (op === Op.Return || op === Op.ReturnValue) {
    if ((op === Op.Return) !== !result) m.fail(`the function returns ${result ? "a value" : "nothing"}`);
    if (result) {
      checkAlike(m, m.typeOf(r.words[at + 1]), result.info);
      storeValue(r, result.deref, r.value(r.words[at + 1], result.info));
    }
    b.jump("return");
  } else if (op === Op.Kill || op === Op.TerminateInvocation) {
    if (op === Op.TerminateInvocation) r.fn.shader.info.spirv.terminateInvocation = true;
    b.intrinsic("terminate", []);
  } else if (op !== Op.Unreachable) readFeature(r, op, at);
}
