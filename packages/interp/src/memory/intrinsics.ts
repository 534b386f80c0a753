import { type ArrayType, type Def, type DerefInstr, findAtomicInfo, type IntrinsicInstr } from "@nir/core";
import type { Preparer, Preparers } from "../machine/intrinsics.js";
import { isPrivate, type Pointer, type Program } from "../machine/program.js";
import { eachLane, type Reg } from "../machine/wave.js";
import { loadVariableInput } from "../stages/inputs.js";
import { atomicStep, emitLoad, emitStore, locateStep, type Place } from "./access.js";
import { placeOf, prepareCopy, targetOf } from "./copy.js";
import { advance, valuePointer } from "./derefs.js";
import { type Kind, kindOf } from "./kinds.js";
import { ELEMENTS, PAYLOAD, PUSH_CONSTANTS, type Resource } from "./resources.js";

/** How a lowered intrinsic says where: `first` is the position of the first source that does. */
type Addressing = (program: Program, instr: IntrinsicInstr, first: number) => Pick<Place, "mode" | "pointer">;

/** Lowered offsets wrap, as the additions that make them do. */
function add(program: Program, a: Reg, b: Reg): Reg {
  if (program.constantIn(a) === 0) return b;
  const d = program.allocate();
  program.emit(
    eachLane(({ words, undef }, lane) => {
      words[d + lane] = words[a + lane] + words[b + lane];
      undef[d + lane] = undef[a + lane] || undef[b + lane];
    }),
  );
  return d;
}

const inBuffer: Addressing = (program, instr, first) => {
  const start = valuePointer(program, program.src(instr, first), false);
  return { mode: "ssbo", pointer: { ...start, offset: add(program, start.offset, program.src(instr, first + 1)[0]) } };
};

const atAddress: Addressing = (program, instr, first) => ({
  mode: "global",
  pointer: valuePointer(program, program.src(instr, first), true),
});

/** Memory that is one block. Its size is a field of the shader's info, or else `fallback`. */
function inBlock(
  mode: Place["mode"],
  space: Resource["space"],
  name: string,
  field?: "sharedSize" | "scratchSize" | "taskPayloadSize",
  fallback = 0,
): Addressing {
  return (program, instr, first) => {
    const size = (field && program.shader.info[field]) || fallback;
    const handle = program.constant(program.resources.get(space, name, size).handle);
    const offset = add(program, program.constant(instr.indices.base ?? 0), program.src(instr, first)[0]);
    return { mode, pointer: { handle, offset, outerLevels: 0 } };
  };
}

const inShared = inBlock("shared", "workgroup", "lowered", "sharedSize", 0x10000);
const inPayload = inBlock("task_payload", "payload", PAYLOAD, "taskPayloadSize", 0x4000);
// The mode `constant` is for variables, which are in registers.
const inConstantData = inBlock("ubo", "constant", "constant data");
const inScratch = inBlock("scratch", "scratch", "scratch", "scratchSize", 0x1000);

function packed(program: Program, def: Def): Pick<Place, "kind" | "offsets"> {
  const kind = program.likelyKind(def);
  return { kind, offsets: program.regs(def).map((_, c) => c * kind.bytes) };
}

function load(addressing: Addressing): Preparer {
  return (program, instr) =>
    emitLoad(program, { ...addressing(program, instr, 0), ...packed(program, instr) }, program.regs(instr));
}

function store(addressing: Addressing): Preparer {
  return (program, instr) => {
    const place = { ...addressing(program, instr, 1), ...packed(program, instr.srcs[0].def) };
    emitStore(program, place, program.src(instr, 0), instr.indices.writeMask);
  };
}

/** The kind that an atomic works on, and the registers of its operands, which are its last sources. */
export function atomicOperands(program: Program, instr: IntrinsicInstr): [Kind, Reg[]] {
  const { type } = findAtomicInfo(instr.indices.atomicOp!)!;
  const kind = kindOf(type === "any" ? "uint" : type, instr.bitSize);
  return [kind, instr.srcs.slice(instr.info.compareSrc >= 0 ? -2 : -1).map(({ def }) => program.regs(def)[0])];
}

/** Nothing else can see a private variable, so an atomic on one goes through the lane's scratch memory. */
function privateAtomic(program: Program, instr: IntrinsicInstr, place: Place, emit: (at: Place) => void): void {
  const { handle } = program.resources.get("scratch", "atomics", 8);
  const pointer: Pointer = { handle: program.constant(handle), offset: program.constant(0), outerLevels: 0 };
  const spare: Place = { ...place, mode: "scratch", pointer };
  const regs = [program.allocate(instr.bitSize)];
  emitLoad(program, place, regs);
  emitStore(program, spare, regs);
  emit(spare);
  emitLoad(program, spare, regs);
  emitStore(program, place, regs);
}

function atomic(addressing: Addressing): Preparer {
  return (program, instr) => {
    const [kind, operands] = atomicOperands(program, instr);
    const place = { ...addressing(program, instr, 0), kind, offsets: [0] };
    const emit = (at: Place): void => {
      program.emit(locateStep(at, kind.bytes));
      program.emit(atomicStep(program, instr.indices.atomicOp!, kind, program.regs(instr)[0], operands));
    };
    if (place.mode !== "scratch" && isPrivate(place.mode)) privateAtomic(program, instr, place, emit);
    else emit(place);
  };
}

/** How many whole strides lie between a pointer and the end of its buffer. */
function emitRemainder(
  program: Program,
  instr: IntrinsicInstr,
  place: Pick<Place, "mode" | "pointer">,
  stride: number,
): void {
  const [d] = program.regs(instr);
  program.emit(locateStep(place, 0));
  program.emit(
    eachLane((wave, lane) => wave.set(d, lane, Math.floor((wave.memories[lane].size - wave.offsets[lane]) / stride))),
  );
}

/** A descriptor is a handle and a byte offset, as in Mesa's dumps. */
function defineDescriptor(program: Program, instr: IntrinsicInstr, handle: Reg, index: Reg, low: number): void {
  const regs = [advance(program, handle, index, 1, ELEMENTS, low)];
  while (regs.length < instr.numComponents) regs.push(program.constant(0));
  program.alias(instr, regs);
}

export const memoryIntrinsics: Preparers = {
  load_deref(program, instr) {
    const place = placeOf(program, targetOf(program, instr, 0));
    if (place.mode !== "shader_in") emitLoad(program, place, program.regs(instr));
    else loadVariableInput(program, place, program.regs(instr), instr.srcs[0].def as DerefInstr);
  },
  store_deref: (program, instr) =>
    emitStore(program, placeOf(program, targetOf(program, instr, 0)), program.src(instr, 1), instr.indices.writeMask),
  copy_deref: prepareCopy,
  deref_atomic: atomic(targetOf),
  deref_atomic_swap: atomic(targetOf),
  deref_buffer_array_length(program, instr) {
    const target = targetOf(program, instr, 0);
    emitRemainder(program, instr, target, program.layout(target.mode).stride(target.type as ArrayType));
  },
  vulkan_resource_index(program, instr) {
    const { handle } = program.resources.get("binding", `${instr.indices.descSet}.${instr.indices.binding}`);
    defineDescriptor(program, instr, program.constant(handle), program.src(instr, 0)[0], 0);
  },
  vulkan_resource_reindex: (program, instr) =>
    defineDescriptor(program, instr, program.src(instr, 0)[0], program.src(instr, 1)[0], -ELEMENTS),
  load_vulkan_descriptor: (program, instr) =>
    defineDescriptor(program, instr, program.src(instr, 0)[0], program.constant(0), 0),
  get_ssbo_size: (program, instr) =>
    emitRemainder(program, instr, { mode: "ssbo", pointer: valuePointer(program, program.src(instr, 0), false) }, 1),
  load_push_constant: load(inBlock("push_const", "binding", PUSH_CONSTANTS)),
  load_ubo: load(inBuffer),
  load_ssbo: load(inBuffer),
  store_ssbo: store(inBuffer),
  ssbo_atomic: atomic(inBuffer),
  ssbo_atomic_swap: atomic(inBuffer),
  load_shared: load(inShared),
  store_shared: store(inShared),
  shared_atomic: atomic(inShared),
  shared_atomic_swap: atomic(inShared),
  load_constant: load(inConstantData),
  load_task_payload: load(inPayload),
  store_task_payload: store(inPayload),
  task_payload_atomic: atomic(inPayload),
  task_payload_atomic_swap: atomic(inPayload),
  load_scratch: load(inScratch),
  store_scratch: store(inScratch),
  load_global: load(atAddress),
  store_global: store(atAddress),
  global_atomic: atomic(atAddress),
  global_atomic_swap: atomic(atAddress),
};
