import { Op } from "../../grammar/enums.js";
import { storeValue } from "../body/aggregates.js";
import type { Body } from "../body/body.js";
import { checkAlike } from "../module/types.js";

function launchMeshes(r: Body, at: number): void {
  const { m, words, b } = r;
  const size = b.alu(
    "vec3",
    [1, 2, 3].map((i) => r.scalar(words[at + i])),
  );
  const payload = m.end(at) > at + 4 ? r.pointer(words[at + 4]) : undefined;
  if (payload && (payload.op !== "deref_var" || payload.mode !== "task_payload"))
    m.expected(words[at + 4], "a task payload");
  if (payload) b.intrinsic("launch_mesh_workgroups_with_payload_deref", [size, payload]);
  else b.intrinsic("launch_mesh_workgroups", [size]);
  b.jump("halt");
}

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
  } else if (op === Op.EmitMeshTasksEXT) launchMeshes(r, at);
  else if (op !== Op.Unreachable) {
    if (op === Op.TerminateInvocation) r.fn.shader.info.spirv.terminateInvocation = true;
    b.intrinsic("terminate", []);
  }
}
