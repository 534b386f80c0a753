// Work on whole variables: copies, and the initialisers of outputs.

import {
  type Constant,
  type DerefInstr,
  evaluateSpecConstant,
  type IntrinsicInstr,
  intToBits,
  type NumericType,
  type PointerType,
  type Type,
  type VariableMode,
} from "@nir/core";
import { isPrivate, type Pointer, type Program } from "../machine/program.js";
import type { Reg, Wave } from "../machine/wave.js";
import { loadVariableInput } from "../stages/inputs.js";
import { emitLoad, emitStore, locateStep, type Place, readLocated, takesHelperStores, writeLocated } from "./access.js";
import { selectElement, selectMember, variablePointer } from "./derefs.js";
import { type Kind, kindOfType } from "./kinds.js";
import { held } from "./tokens.js";

/** A pointer with its type. */
export interface Target {
  readonly pointer: Pointer;
  readonly type: Type;
  readonly mode: VariableMode;
}

export function targetOf(program: Program, instr: IntrinsicInstr, position: number): Target {
  const deref = instr.srcs[position].def as DerefInstr;
  return { pointer: program.pointers.get(deref)!, type: deref.type, mode: deref.mode };
}

/** The components of a target that fits in one value. */
export function placeOf(program: Program, { pointer, type, mode }: Target): Place {
  const leaf = held(type) as NumericType | PointerType;
  return { mode, pointer, kind: kindOfType(leaf), offsets: program.layout(mode).componentOffsets(leaf, pointer.step) };
}

/** The members or elements of a target; `undefined` if it fits in one value. */
function partsOf(program: Program, { pointer, type, mode }: Target): Target[] | undefined {
  if (type.kind === "struct")
    return type.members.map((part, i) => ({
      mode,
      type: part.type,
      pointer: selectMember(program, pointer, type, mode, i),
    }));
  if (type.kind !== "array") return undefined;
  return Array.from({ length: program.layout(mode).length(type) }, (_, i) => ({
    mode,
    type: type.element,
    pointer: selectElement(program, pointer, type, mode, program.constant(i)),
  }));
}

/** Inputs and outputs are small, and their parts may lie anywhere, so they are copied value by value. */
function copyByParts(program: Program, to: Target, from: Target, source: DerefInstr): void {
  const parts = partsOf(program, from);
  if (parts) {
    for (const [i, part] of partsOf(program, to)!.entries()) copyByParts(program, part, parts[i], source);
    return;
  }
  const place = placeOf(program, from);
  const regs = program.allocateVector(place.offsets.length, place.kind.bitSize);
  if (from.mode === "shader_in") loadVariableInput(program, place, regs, source);
  else emitLoad(program, place, regs);
  emitStore(program, placeOf(program, to), regs);
}

/** Moves every component of a target to or from consecutive registers, in one step however large it is. */
export function emitTransfer(program: Program, target: Target, first: Reg, isStore: boolean): void {
  const { mode, pointer, type } = target;
  const { width } = program;
  const layout = program.layout(mode);
  const parts: { reg: Reg; offset: number; kind: Kind }[] = [];
  let next = first;
  let extent = 0;
  const add = (offset: number, kind: Kind): void => {
    parts.push({ reg: next, offset, kind });
    next += kind.bytes === 8 ? 2 * width : width;
    extent = Math.max(extent, offset + kind.bytes);
  };
  if (type.kind === "vector") for (const offset of placeOf(program, target).offsets) add(offset, kindOfType(type));
  else layout.forEachComponent(type, 0, add);
  const inRegisters = (wave: Wave): void => {
    for (let i = 0; i < wave.count; i++) {
      const lane = wave.lanes[i];
      const start = (wave.need(pointer.offset, lane, "an index") / 4) * width + lane;
      for (const { reg, offset, kind } of parts) {
        if (isStore) wave.move(start + (offset / 4) * width, reg + lane, kind.bitSize);
        else wave.move(reg + lane, start + (offset / 4) * width, kind.bitSize);
      }
    }
  };
  const inMemory = (wave: Wave): void => {
    for (const { reg, offset, kind } of parts) {
      if (isStore) writeLocated(wave, reg, offset, kind, takesHelperStores(mode));
      else readLocated(wave, reg, offset, kind);
    }
  };
  if (!isPrivate(mode)) program.emit(locateStep(target, extent));
  program.emit(isPrivate(mode) ? inRegisters : inMemory);
  program.segment.cost += parts.length >> 2;
}

export function prepareCopy(program: Program, copy: IntrinsicInstr): void {
  const [to, from] = [targetOf(program, copy, 0), targetOf(program, copy, 1)];
  const isInterface = ({ mode }: Target): boolean => mode === "shader_in" || mode === "shader_out" || mode === "system";
  const words = program.layout("function_temp").size(from.type) / 4;
  if (isInterface(to) || isInterface(from)) {
    program.budget.charge(words * 1024, "a copy of an input or output");
    copyByParts(program, to, from, copy.srcs[1].def as DerefInstr);
    return;
  }
  const first = program.reserve(words);
  emitTransfer(program, from, first, false);
  emitTransfer(program, to, first, true);
}

function initialise(program: Program, target: Target, value: Constant): void {
  const parts = partsOf(program, target);
  for (const [i, part] of parts?.entries() ?? [])
    initialise(program, part, value.kind === "composite" ? value.elements[i] : value);
  if (parts || value.kind === "composite") return;
  const place = placeOf(program, target);
  const zero = intToBits(0, place.kind.bitSize);
  const bits = value.kind === "zero" ? place.offsets.map(() => zero) : evaluateSpecConstant(value, program.spec);
  const regs = bits.map((component) => program.constant(component));
  emitStore(program, place, regs);
}

export function prepareOutputInitialisers(program: Program): void {
  for (const variable of program.shader.variables) {
    const { mode, type, initializer } = variable;
    if (mode !== "shader_out" || !initializer) continue;
    program.budget.charge(program.layout(mode).size(type) * 256, "the initialiser of an output");
    initialise(program, { mode, type, pointer: variablePointer(program, variable) }, initializer);
  }
}
