// What cannot be run is recorded: its operands, and what its pointers lead to, become an event that `check` compares. What
// it gives back depends only on the seed, the lane and how many events came before, so rounding cannot change it.
import { type CallInstr, type Def, type DerefInstr, isReadOnlyMode, type Type, type VariableMode } from "@nir/core";
import { mix, mixText } from "../inputs/seeded.js";
import { isPrivate, type Program } from "../machine/program.js";
import { eachLane, LIVE, type Reg } from "../machine/wave.js";
import { emitTransfer, type Target } from "../memory/copy.js";
import { privatePointer } from "../memory/derefs.js";
import { type Kind, kindOf, kindOfType, U32 } from "../memory/kinds.js";
import { heldAs, isPointerToken } from "../memory/tokens.js";
import { type Hasher, laneHash, type Part, partsAt, seedParts } from "./seeded.js";

export function derefTarget(program: Program, def: Def): Target {
  const { type, mode } = def as DerefInstr;
  return { pointer: program.pointers.get(def)!, type, mode };
}

/** The components that count, of a value of a type. */
export function typedParts(regs: readonly Reg[], type: Type | undefined, fallback: Kind = U32): Part[] {
  if (type?.kind === "opaque") return typedParts(regs.slice(0, heldAs(type).components), heldAs(type));
  const kind =
    type && (type.kind === "pointer" || "base" in type)
      ? kindOfType(type as Parameters<typeof kindOfType>[0])
      : fallback;
  return regs.map((reg) => ({ reg, kind }));
}

function isData({ mode, type }: Target): boolean {
  const others: readonly VariableMode[] = ["shader_in", "shader_out", "system", "image", "opaque"];
  return !others.includes(mode) && type.kind !== "image" && type.kind !== "sampler";
}

/** Registers that get a copy of what a pointer leads to. */
function contents(program: Program, target: Target): [first: Reg, parts: Part[]] {
  const first = program.reserve(program.layout("function_temp").size(target.type) / 4);
  return [first, partsAt(program, target.type, first)];
}

/** What tells one pointer from another in any version of a shader: where it is in a binding, and what is there. */
export function describePointer(program: Program, target: Target): Part[] {
  const { pointer, mode } = target;
  const parts: Part[] = [];
  if (!isPrivate(mode) && mode !== "shared") {
    const name = program.allocate();
    program.emit(
      eachLane((wave, lane) => {
        const handle = wave.need(pointer.handle, lane, "an index");
        wave.set(name, lane, mode === "global" ? handle : mixText(0, program.resources.keyOf(handle)) >>> 0);
      }),
    );
    parts.push({ reg: name, kind: U32 }, { reg: pointer.offset, kind: U32 });
  }
  if (!isData(target)) return parts;
  const [first, held] = contents(program, target);
  emitTransfer(program, target, first, false);
  return [...parts, ...held];
}

/** The hash of the event that a lane has just recorded. */
export function eventHash(name: string, salt = 0): Hasher {
  return (wave, lane) =>
    mix(mix(laneHash(wave, lane, name), wave.execution.events.get(wave.firstInvocation + lane)?.length ?? 0), salt);
}

/** An event that `runsShaders` lets them see what the lane has stored. */
export function emitEvent(program: Program, name: string, parts: readonly Part[], runsShaders = false): void {
  program.emit(
    eachLane((wave, lane) => {
      if (wave.status[lane] !== LIVE) return;
      const cells = parts.map(({ reg, kind }) => ({ kind, bits: wave.get(reg, lane, kind.bitSize) }));
      const invocation = wave.firstInvocation + lane;
      const stores = runsShaders ? wave.execution.storeLog?.take(invocation) : undefined;
      wave.execution.record(invocation, { name, cells, ...(stores && { stores }) });
    }),
  );
}

/** Overwrites the lane's own memory that a pointer leads to. */
export function scramble(program: Program, target: Target, hasher: Hasher, source?: string): void {
  if (!isPrivate(target.mode) || isReadOnlyMode(target.mode)) return;
  const [first, parts] = contents(program, target);
  program.emit(seedParts(parts, hasher, source));
  emitTransfer(program, target, first, true);
}

/** Gives a value of a type seeded components. */
export function seedResult(
  program: Program,
  regs: readonly Reg[],
  type: Type | undefined,
  fallback: Kind,
  hasher: Hasher,
  source?: string,
): void {
  const parts = typedParts(regs, type, fallback);
  program.emit(seedParts(parts, hasher, source));
  program.emit(
    eachLane((wave, lane) => {
      // A pointer leads to the start of a buffer of its own, and a helper, which records nothing, must not loop for ever.
      if (type?.kind === "opaque" && isPointerToken(type)) {
        wave.set(regs[0], lane, 0x8000 | ((hasher(wave, lane) ?? 0) & 0xf));
        wave.set(regs[1], lane, 0);
      } else if (wave.status[lane] !== LIVE && parts[0].kind.bitSize === 1) wave.set(regs[0], lane, 0);
    }),
  );
}

/** The shader's variables of some modes, in an order that no pass changes. */
export function variablesOf(program: Program, isWanted: (mode: VariableMode) => boolean): Target[] {
  const { variables, entryPoint } = program.shader;
  return variables
    .filter(({ mode }) => isWanted(mode))
    .map((it) => ({ ...it, pointer: privatePointer(program, it, entryPoint) }));
}

/** Records the payload or the data that a ray-tracing stage hands back as it ends. */
export function prepareHandBack(program: Program): void {
  for (const target of variablesOf(program, (mode) => mode === "ray_payload_in" || mode === "callable_data_in"))
    emitEvent(program, target.mode, describePointer(program, target));
}

/** The instruction that names a callback chooses its arguments. */
export function seedArguments(program: Program, { callee, srcs }: CallInstr): void {
  const { params } = program.routine(callee);
  for (const [i, { isReturn, mode, type, bitSize }] of callee.params.entries()) {
    if (isReturn) continue;
    if (mode) scramble(program, derefTarget(program, srcs[i].def), eventHash("argument", i));
    else seedResult(program, params[i], type, kindOf("uint", bitSize), eventHash("argument", i));
  }
}
