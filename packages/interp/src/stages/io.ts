// The intrinsics that interpolate variables, and those of lowered inputs and outputs.
import type { DerefInstr, IntrinsicInstr } from "@nir/core";
import type { Preparer, Preparers } from "../machine/intrinsics.js";
import type { Program } from "../machine/program.js";
import type { Reg } from "../machine/wave.js";
import { emitLoad, emitStore, type Place } from "../memory/access.js";
import { placeOf, targetOf } from "../memory/copy.js";
import { advance } from "../memory/derefs.js";
import { kindOfSized } from "../memory/kinds.js";
import { ELEMENTS } from "../memory/resources.js";
import { barycentric, loadInputStep, loadVariableInput, type Position } from "./inputs.js";
import { SLOT_BYTES, slotAddress } from "./slots.js";
import { prepareSystemValue } from "./system-values.js";

type PositionOf = (regs: readonly Reg[]) => Position;

function interpolateVariable(position: PositionOf): Preparer {
  return (program, instr) => {
    const at = position(instr.srcs.length > 1 ? program.src(instr, 1) : []);
    const place = placeOf(program, targetOf(program, instr, 0));
    loadVariableInput(program, place, program.regs(instr), instr.srcs[0].def as DerefInstr, at);
  };
}

function loadBarycentric(position: PositionOf): Preparer {
  return (program, instr) => {
    const at = position(instr.srcs.length ? program.src(instr, 0) : []);
    program.alias(instr, barycentric(program, at, instr.indices.interpMode));
  };
}

/** What a lowered access reaches. `vertex` is the position of the source that picks a vertex, if there is one. */
function loweredPlace(
  program: Program,
  instr: IntrinsicInstr,
  mode: "shader_in" | "shader_out",
  vertex?: number,
): Place {
  const { io, component, destType, srcType } = instr.indices;
  const { numComponents, bitSize } = srcType ? instr.srcs[0].def : instr;
  const kind = kindOfSized(srcType ?? destType!, bitSize);
  const { family, offset } = slotAddress(io!.location, component, io!.flags?.includes("dualsrc"));
  const offsets = Array.from({ length: numComponents }, (_, c) => c * Math.max(kind.bytes, 4));
  const size = (Math.floor(offset / SLOT_BYTES) + io!.slots + Number(kind.bytes === 8)) * SLOT_BYTES;
  let handle = program.constant(program.resources.get(mode === "shader_in" ? "input" : "output", family, size).handle);
  if (vertex !== undefined) handle = advance(program, handle, program.src(instr, vertex)[0], 1, ELEMENTS);
  const [slot] = program.src(instr, instr.srcs.length - 1);
  const limit = Math.max(io!.slots, 1);
  const pointer = {
    handle,
    offset: advance(program, program.constant(offset), slot, SLOT_BYTES, limit),
    outerLevels: 0,
  };
  return { mode, pointer, kind, offsets };
}

function load(mode: "shader_in" | "shader_out", vertex?: number): Preparer {
  return (program, instr) => emitLoad(program, loweredPlace(program, instr, mode, vertex), program.regs(instr));
}

/** Where barycentrics are not made explicit, an input's flags say how it is interpolated. */
function loadInput(program: Program, instr: IntrinsicInstr): void {
  const flags = instr.indices.io!.flags ?? [];
  const mode = flags.find((flag) => flag === "smooth" || flag === "noperspective");
  const position = flags.find((flag) => flag === "centroid" || flag === "sample") ?? "pixel";
  const place = loweredPlace(program, instr, "shader_in");
  program.emit(loadInputStep(place, program.regs(instr), mode ? barycentric(program, position, mode) : "flat"));
}

function store(vertex?: number): Preparer {
  return (program, instr) =>
    emitStore(
      program,
      loweredPlace(program, instr, "shader_out", vertex),
      program.src(instr, 0),
      instr.indices.writeMask,
    );
}

export const ioIntrinsics: Preparers = {
  interp_deref_at_centroid: interpolateVariable(() => "centroid"),
  interp_deref_at_sample: interpolateVariable(([sample]) => ({ sample })),
  interp_deref_at_offset: interpolateVariable((offset) => ({ offset })),
  interp_deref_at_vertex(program, instr) {
    const place = placeOf(program, targetOf(program, instr, 0));
    const handle = advance(program, place.pointer.handle, program.src(instr, 1)[0], 1, 3);
    emitLoad(program, { ...place, pointer: { ...place.pointer, handle } }, program.regs(instr));
  },
  load_barycentric_pixel: loadBarycentric(() => "pixel"),
  load_barycentric_centroid: loadBarycentric(() => "centroid"),
  load_barycentric_sample: loadBarycentric(() => "sample"),
  load_barycentric_at_sample: loadBarycentric(([sample]) => ({ sample })),
  load_barycentric_at_offset: loadBarycentric((offset) => ({ offset })),
  load_interpolated_input: (program, instr) =>
    program.emit(loadInputStep(loweredPlace(program, instr, "shader_in"), program.regs(instr), program.src(instr, 0))),
  load_barycentric_coord_pixel: (program, instr) =>
    prepareSystemValue(
      program,
      instr,
      `BARYCENTRIC_${instr.indices.interpMode === "noperspective" ? "LINEAR" : "PERSP"}_COORD`,
    ),
  load_input: loadInput,
  load_per_primitive_input: load("shader_in"),
  load_input_vertex: load("shader_in", 0),
  load_per_vertex_input: load("shader_in", 0),
  load_output: load("shader_out"),
  load_per_vertex_output: load("shader_out", 0),
  load_per_primitive_output: load("shader_out", 0),
  store_output: store(),
  store_per_vertex_output: store(1),
  store_per_primitive_output: store(1),
};
