// Loads, stores and atomics through a pointer, for every kind of memory.
import {
  type AluOp,
  type AtomicOp,
  aluScalarEvaluator,
  type BitSize,
  type ConstValue,
  type VariableMode,
} from "@nir/core";
import { Trap } from "../machine/fault.js";
import { isPrivate, type Pointer, type Program } from "../machine/program.js";
import { copyStep, eachLane, HELPER, type Reg, type Step, type Wave } from "../machine/wave.js";
import { loadInputStep } from "../stages/inputs.js";
import { loadSystemValue } from "../stages/system-values.js";
import type { Kind } from "./kinds.js";
import { DEFINED_WORD, type Memory } from "./memory.js";

/** Some components in memory. */
export interface Place {
  readonly mode: VariableMode | "scratch";
  readonly pointer: Pointer;
  readonly kind: Kind;
  /** Of each component, from the pointer. */
  readonly offsets: readonly number[];
}

/** Sets `wave.memories` and `wave.offsets` for an access of `extent` bytes. */
export function locateStep({ mode, pointer }: Pick<Place, "mode" | "pointer">, extent: number): Step {
  const inRows = mode === "shader_out" || mode === "scratch";
  return (wave) => {
    const { lanes, count, memories, offsets, execution } = wave;
    let known = -1;
    let memory!: Memory;
    for (let i = 0; i < count; i++) {
      const lane = lanes[i];
      const handle = wave.need(pointer.handle, lane, "an index");
      let offset = wave.need(pointer.offset, lane, "an index or address");
      if (mode === "global") [memory, offset] = execution.atAddress(handle, offset);
      else if (handle !== known) memory = execution.memory(handle);
      known = handle;
      if (inRows) offset = execution.rowOffset(wave, lane, handle, offset, extent);
      if (offset + extent > memory.size) {
        const reason = `bytes ${offset} to ${offset + extent - 1} are outside the ${memory.size} bytes of ${memory.name}`;
        throw new Trap("out-of-bounds", lane, reason);
      }
      memories[lane] = memory;
      offsets[lane] = offset;
    }
  };
}

function extentOf({ offsets, kind }: Place): number {
  return Math.max(...offsets) + kind.bytes;
}

/** Reads one component at `offset` from where `locateStep` left each lane. */
export function readLocated(wave: Wave, reg: Reg, offset: number, kind: Kind): void {
  const { lanes, count, memories, offsets, words, undef } = wave;
  for (let i = 0; i < count; i++) {
    const lane = lanes[i];
    const memory = memories[lane];
    const at = offsets[lane] + offset;
    if (kind.bitSize === 32 && (at & 3) === 0 && memory.stateWords[at >>> 2] === DEFINED_WORD) {
      words[reg + lane] = memory.words[at >>> 2];
      undef[reg + lane] = 0;
    } else wave.set(reg, lane, memory.read(at, kind));
  }
  const follower = wave.activeFollower;
  follower?.loaded(reg, memories[follower.lane], offsets[follower.lane] + offset, kind);
}

/** The counterpart of `readLocated`. Of lanes that write one place, the last wins. */
export function writeLocated(wave: Wave, reg: Reg, offset: number, kind: Kind, helpersToo: boolean): void {
  const { lanes, count, memories, offsets, status, execution } = wave;
  for (let i = 0; i < count; i++) {
    const lane = lanes[execution.reverse ? count - 1 - i : i];
    if (status[lane] === HELPER && !helpersToo) continue;
    const at = offsets[lane] + offset;
    if (execution.notesWriters) execution.noteWriter(memories[lane], at, kind, wave, lane);
    if (kind.bitSize === 32 && (at & 3) === 0 && !wave.undef[reg + lane])
      memories[lane].writeWord(at, kind, wave.words[reg + lane]);
    else memories[lane].write(at, kind, wave.get(reg, lane, kind.bitSize));
  }
  const follower = wave.activeFollower;
  follower?.stored(reg, memories[follower.lane], offsets[follower.lane] + offset, kind);
}

/** Moves components between registers and a private variable, which is in registers too. */
function privateStep(
  program: Program,
  { pointer, offsets, kind }: Place,
  regs: readonly Reg[],
  isStore: boolean,
): Step {
  const scale = program.width / 4;
  const fixed = program.constantIn(pointer.offset);
  if (fixed !== undefined) {
    const own = offsets.map((offset) => (Number(fixed) + offset) * scale);
    return isStore ? copyStep(own, regs, kind.bitSize) : copyStep(regs, own, kind.bitSize);
  }
  return eachLane((wave, lane) => {
    const start = wave.need(pointer.offset, lane, "an index");
    for (let c = 0; c < regs.length; c++) {
      const own = (start + offsets[c]) * scale + lane;
      if (isStore) wave.move(own, regs[c] + lane, kind.bitSize);
      else wave.move(regs[c] + lane, own, kind.bitSize);
    }
  });
}

export function emitLoad(program: Program, place: Place, all: readonly Reg[]): void {
  const { mode, offsets, kind } = place;
  // A token has more registers than words in memory.
  const regs = all.slice(0, offsets.length);
  if (mode !== "scratch" && isPrivate(mode)) program.emit(privateStep(program, place, regs, false));
  else if (mode === "system") loadSystemValue(program, place, regs);
  else if (mode === "shader_in") program.emit(loadInputStep(place, regs, "flat"));
  else {
    program.emit(locateStep(place, extentOf(place)));
    program.emit((wave) => {
      for (let c = 0; c < regs.length; c++) readLocated(wave, regs[c], offsets[c], kind);
    });
  }
}

/** Whether a helper lane's stores count: they do where the memory is the lane's own. */
export function takesHelperStores(mode: Place["mode"]): boolean {
  return mode === "shader_out" || mode === "scratch";
}

export function emitStore(program: Program, whole: Place, values: readonly Reg[], writeMask = -1): void {
  const written = (_: number, c: number): boolean => ((writeMask >> c) & 1) === 1;
  const place = { ...whole, offsets: whole.offsets.filter(written) };
  const regs = values.slice(0, whole.offsets.length).filter(written);
  const { mode, offsets, kind } = place;
  if (!regs.length) return;
  if (mode !== "scratch" && isPrivate(mode)) program.emit(privateStep(program, place, regs, true));
  else {
    program.emit(locateStep(place, extentOf(place)));
    program.emit((wave) => {
      for (let c = 0; c < regs.length; c++) writeLocated(wave, regs[c], offsets[c], kind, takesHelperStores(mode));
    });
  }
}

type Update = (old: ConstValue, value: ConstValue, replacement: ConstValue | undefined) => ConstValue | undefined;

function updateOf(op: AtomicOp, bitSize: BitSize): Update {
  const alu = (name: AluOp): Update => aluScalarEvaluator(name, bitSize)!;
  const [zero, one] = bitSize === 64 ? [0n, 1n] : [0, 1];
  if (op === "xchg") return (_, value) => value;
  if (op === "inc_wrap") return (old, limit) => (old >= limit ? zero : alu("iadd")(old, one, 0));
  if (op === "dec_wrap") return (old, limit) => (!old || old > limit ? limit : alu("isub")(old, one, 0));
  if (op !== "cmpxchg" && op !== "fcmpxchg") return alu(op);
  const equal = alu(op === "cmpxchg" ? "ieq" : "feq");
  return (old, expected, replacement) => (equal(old, expected, 0) ? replacement : old);
}

/** An atomic at the place that each lane has located; a lane with no memory there gets no result. */
export function atomicStep(program: Program, op: AtomicOp, kind: Kind, d: Reg, [value, next = value]: Reg[]): Step {
  const { bitSize } = kind;
  const update = updateOf(op, bitSize);
  return (wave) => {
    const { lanes, count, memories, offsets } = wave;
    for (let i = 0; i < count; i++) {
      const lane = lanes[program.options.reverse ? count - 1 - i : i];
      if (wave.status[lane] === HELPER || offsets[lane] < 0) {
        wave.set(d, lane, undefined);
        continue;
      }
      const old = memories[lane].read(offsets[lane], kind);
      const operand = wave.get(value, lane, bitSize);
      const known = old !== undefined && operand !== undefined;
      const result = op === "xchg" ? operand : known ? update(old, operand, wave.get(next, lane, bitSize)) : undefined;
      memories[lane].write(offsets[lane], kind, result);
      wave.execution.noteWriter(memories[lane], offsets[lane], kind, wave, lane);
      wave.set(d, lane, old);
    }
  };
}
