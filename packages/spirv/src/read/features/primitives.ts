// The stages that work on whole primitives: tessellation, geometry, task and mesh.
import { Op } from "../../grammar/enums.js";
import { setPrimitiveMode } from "../../mapping/modes.js";
import type { Body } from "../body/body.js";
import type { Feature } from "../dialect.js";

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

function readInstruction(r: Body, op: Op, at: number): boolean {
  const { m, words, b } = r;
  if (op >= Op.EmitVertex && op <= Op.EndStreamPrimitive) {
    const emits = op === Op.EmitVertex || op === Op.EmitStreamVertex;
    const streamId = op >= Op.EmitStreamVertex ? m.integer(words[at + 1]) : 0;
    b.intrinsic(emits ? "emit_vertex" : "end_primitive", [], { streamId });
    r.clobber();
  } else if (op === Op.SetMeshOutputsEXT) {
    b.intrinsic("set_vertex_and_primitive_count", [r.scalar(words[at + 1]), r.scalar(words[at + 2]), r.undef(1, 32)]);
  } else if (op === Op.EmitMeshTasksEXT) launchMeshes(r, at);
  else return false;
  return true;
}

export const primitiveStages: Feature = {
  stages: ["tess_ctrl", "tess_eval", "geometry", "task", "mesh"],
  mode: setPrimitiveMode,
  instruction: readInstruction,
};
