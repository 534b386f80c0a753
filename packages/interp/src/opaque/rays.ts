// No ray is traced. Each trace, call and step of a query is an event, and what comes back is seeded.
import { findSizedType, type IntrinsicInstr } from "@nir/core";
import { mixText } from "../inputs/seeded.js";
import type { Preparer, Preparers } from "../machine/intrinsics.js";
import type { Program } from "../machine/program.js";
import { eachLane } from "../machine/wave.js";
import { emitStore } from "../memory/access.js";
import { placeOf } from "../memory/copy.js";
import { kindOf, U32 } from "../memory/kinds.js";
import { derefTarget, describePointer, emitEvent, eventHash, scramble, seedResult, variablesOf } from "./events.js";
import { hashParts, type Part } from "./seeded.js";

const RUNNING_SHADERS = ["trace_ray", "execute_callable", "report_ray_intersection"];

function operandsOf(program: Program, { srcs, info, op }: IntrinsicInstr): Part[] {
  return srcs.flatMap(({ def }, i) => {
    // A query's state follows from the events so far.
    if (info.srcs[i].deref) return op.startsWith("rq_") ? [] : describePointer(program, derefTarget(program, def));
    const kind = kindOf(info.srcs[i].type ?? "uint", def.bitSize);
    return program
      .regs(def)
      .slice(0, def.numComponents > 4 ? 2 : undefined)
      .map((reg) => ({ reg, kind }));
  });
}

function record(program: Program, instr: IntrinsicInstr, more: readonly Part[] = []): void {
  emitEvent(program, instr.op, [...operandsOf(program, instr), ...more], RUNNING_SHADERS.includes(instr.op));
  if (instr.numComponents) seedResult(program, program.regs(instr), undefined, kindOf("bool", 1), eventHash(instr.op));
}

const call: Preparer = (program, instr) => {
  record(program, instr);
  scramble(program, derefTarget(program, instr.srcs.at(-1)!.def), eventHash(instr.op), instr.op);
};

/** The query's token holds the hash of the last thing that was done to it. */
const step: Preparer = (program, instr) => {
  const query = derefTarget(program, instr.srcs[0].def);
  const state = program.allocate();
  const hasher = eventHash(instr.op);
  record(program, instr, instr.op === "rq_initialize" ? [] : describePointer(program, query));
  program.emit(eachLane((wave, lane) => wave.set(state, lane, hasher(wave, lane)! >>> 0)));
  emitStore(program, placeOf(program, query), [state, state]);
};

export const rayIntrinsics: Preparers = {
  trace_ray: call,
  execute_callable: call,
  report_ray_intersection(program, instr) {
    const attributes = variablesOf(program, (mode) => mode === "ray_hit_attrib");
    record(
      program,
      instr,
      attributes.flatMap((target) => describePointer(program, target)),
    );
  },
  ignore_ray_intersection: record,
  terminate_ray: record,
  rq_initialize: step,
  rq_proceed: step,
  rq_terminate: step,
  rq_generate_intersection: step,
  rq_confirm_intersection: step,
  rq_load(program, instr) {
    const { rayQueryValue, committed, destType } = instr.indices;
    const state = describePointer(program, derefTarget(program, instr.srcs[0].def));
    const start = mixText(0, `${rayQueryValue} ${committed}`);
    const source = `${committed ? "committed" : "candidate"} ${rayQueryValue}`;
    const kind = kindOf(findSizedType(destType)?.base ?? U32.base, instr.bitSize);
    seedResult(
      program,
      program.regs(instr),
      undefined,
      kind,
      (wave, lane) => hashParts(wave, lane, start, state),
      source,
    );
  },
};
