// Intrinsics that end lanes, or whose effect is an event rather than a write to memory.
import type { IntrinsicInstr } from "@nir/core";
import type { Cell } from "../machine/execution.js";
import type { Preparer, Preparers } from "../machine/intrinsics.js";
import type { Program } from "../machine/program.js";
import { ENDED, eachLane, HELPER, LIVE, type Wave } from "../machine/wave.js";
import { kindOf } from "../memory/kinds.js";

function discard(becomes: typeof HELPER | typeof ENDED): Preparer {
  return (program, instr) => {
    const condition = instr.srcs.length ? program.src(instr, 0)[0] : program.constant(1);
    program.emit((wave) => {
      for (let i = 0; i < wave.count; i++) {
        const lane = wave.lanes[i];
        if (wave.status[lane] === becomes || !wave.need(condition, lane, "the condition")) continue;
        if (wave.status[lane] === LIVE)
          wave.execution.discarded.set(wave.firstInvocation + lane, wave.execution.origin);
        wave.status[lane] = becomes;
      }
      wave.dropEnded();
    });
  };
}

/** Reads the first `count` sources of an intrinsic in one lane. */
function cellsOf(
  program: Program,
  instr: IntrinsicInstr,
  count: number,
  typed: boolean,
): (wave: Wave, lane: number) => Cell[] {
  const sources = instr.srcs.slice(0, count).flatMap(({ def }) => {
    const kind = typed ? program.likelyKind(def) : kindOf("uint", def.bitSize);
    return program.regs(def).map((reg) => ({ reg, kind }));
  });
  return (wave, lane) => sources.map(({ reg, kind }) => ({ kind, bits: wave.get(reg, lane, kind.bitSize) }));
}

/** An event that a workgroup has once, with the values of the first invocation to reach it. */
function groupEvent(name: string, count: number): Preparer {
  return (program, instr) => {
    const cells = cellsOf(program, instr, count, false);
    program.emit((wave) => {
      const { execution, firstInvocation, firstLocal, lanes } = wave;
      const owner = firstInvocation - firstLocal;
      if (wave.count && !execution.groupEvents.has(owner))
        execution.groupEvents.set(owner, [{ name, cells: cells(wave, lanes[0]) }]);
    });
  };
}

const emitVertex: Preparer = (program, { indices }) =>
  program.emit(
    eachLane(({ execution, rows, firstInvocation }, lane) => {
      // A vertex beyond the declared number is dropped.
      if ((rows[lane] + 1) % execution.launch.rows === 0) return;
      rows[lane]++;
      execution.record(firstInvocation + lane, { name: "emit_vertex", stream: indices.streamId, cells: [] });
    }),
  );

const nothing: Preparer = () => {};

export const effectIntrinsics: Preparers = {
  terminate: discard(ENDED),
  terminate_if: discard(ENDED),
  demote: discard(HELPER),
  demote_if: discard(HELPER),
  is_helper_invocation(program, instr) {
    const [d] = program.regs(instr);
    program.emit(eachLane((wave, lane) => wave.set(d, lane, Number(wave.status[lane] === HELPER))));
  },
  // Fragments never overlap here.
  begin_invocation_interlock: nothing,
  end_invocation_interlock: nothing,
  // No two runs need agree on the time, so it stands still.
  shader_clock: (program, instr) => program.alias(instr, [program.constant(0), program.constant(0)]),
  debug_printf(program, instr) {
    const cells = cellsOf(program, instr, instr.srcs.length, true);
    program.emit(
      eachLane((wave, lane) => {
        if (wave.status[lane] !== LIVE) return;
        const event = { name: instr.op, text: instr.indices.text, cells: cells(wave, lane) };
        wave.execution.record(wave.firstInvocation + lane, event);
      }),
    );
  },
  emit_vertex: emitVertex,
  end_primitive: (program, { op, indices }) =>
    program.emit(
      eachLane(({ execution, firstInvocation }, lane) =>
        execution.record(firstInvocation + lane, { name: op, stream: indices.streamId, cells: [] }),
      ),
    ),
  set_vertex_and_primitive_count: groupEvent("set_vertex_and_primitive_count", 2),
  launch_mesh_workgroups: groupEvent("launch_mesh_workgroups", 1),
  launch_mesh_workgroups_with_payload_deref: groupEvent("launch_mesh_workgroups", 1),
};
