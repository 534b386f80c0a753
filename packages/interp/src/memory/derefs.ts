// A deref becomes a `Pointer`. Constant parts of a chain are folded here, and cost nothing at run time. A bad index only
// marks the pointer: the fault comes when it is used, since a pass may compute a deref ahead of the test that guards it.

import {
  type ConstValue,
  type DerefCastInstr,
  type DerefInstr,
  isArrayedIo,
  isWorkgroupBlock,
  type Qualifiers,
  type Shader,
  type ShaderFunction,
  type StructType,
  type Type,
  uses,
  type Variable,
  type VariableMode,
  withoutArrays,
} from "@nir/core";
import { isPrivate, type Pointer, type Program } from "../machine/program.js";
import { copyStep, eachLane, OUT_OF_BOUNDS, type Reg, type Step } from "../machine/wave.js";
import { seedStep } from "../opaque/seeded.js";
import { SLOT_BYTES, slotAddress } from "../stages/slots.js";
import { bindingKey, ELEMENTS, PAYLOAD } from "./resources.js";
import { hasComponents, heldAs } from "./tokens.js";

/** The bound of a run-time array's index; the access is checked against the size of the buffer. */
const UNBOUNDED = 2 ** 31;

/** Whether the caller of a ray-tracing stage has filled a variable. */
export function isGiven({ stage }: Shader, { mode }: Variable): boolean {
  return (
    mode === "ray_payload_in" || mode === "callable_data_in" || (mode === "ray_hit_attrib" && stage !== "intersection")
  );
}

/** Undefines a variable's registers, or gives them its initialiser, in every lane. */
function resetStep(program: Program, variable: Variable, first: Reg, count: number): Step {
  const { width } = program;
  const { initializer, type, mode } = variable;
  if (isGiven(program.shader, variable)) return seedStep(program, type, first, mode);
  if (!initializer) return ({ undef }) => undef.fill(1, first, first + count * width);
  const values: [Reg, ConstValue][] = [];
  program
    .layout(mode)
    .forEachComponent(type, 0, (at, _, bits) => values.push([first + (at / 4) * width, bits]), initializer);
  return (wave) => {
    for (const [reg, bits] of values) for (let lane = 0; lane < width; lane++) wave.set(reg, lane, bits);
  };
}

export function privatePointer(program: Program, variable: Variable, fn: ShaderFunction): Pointer {
  let offset = program.privates.get(variable);
  if (offset === undefined) {
    const count = program.layout(variable.mode).size(variable.type) / 4;
    const first = program.reserve(count);
    const owner = variable.mode === "function_temp" ? fn : program.shader.entryPoint;
    program.routine(owner).prologue.push(resetStep(program, variable, first, count));
    offset = (first / program.width) * 4;
    program.privates.set(variable, offset);
  }
  return { handle: program.constant(0), offset: program.constant(offset), outerLevels: 0 };
}

function arrayDepth(type: Type): number {
  return type.kind === "array" ? 1 + arrayDepth(type.element) : 0;
}

/** Where an input or output of this type starts. Its family is made large enough to hold it. */
function slotPointer(program: Program, mode: VariableMode, type: Type, at: Partial<Qualifiers>, name: string): Pointer {
  const { family, offset } = slotAddress(at.location ?? `${name}_`, at.component, at.index === 1);
  const size = program.layout(mode).size(type);
  const end = Math.ceil((offset + size) / SLOT_BYTES) * SLOT_BYTES;
  const { handle } = program.resources.get(mode === "shader_in" ? "input" : "output", family, end);
  const step = at.compact ? 4 : undefined;
  return { handle: program.constant(handle), offset: program.constant(offset), outerLevels: 0, step };
}

export function variablePointer(program: Program, variable: Variable): Pointer {
  const { mode, type, location, name } = variable;
  const { resources, shader } = program;
  const at = (handle: number, outerLevels = 0): Pointer => ({
    handle: program.constant(handle),
    offset: program.constant(0),
    outerLevels,
  });
  if (mode === "shader_in" || mode === "shader_out") {
    const arrayed = type.kind === "array" && isArrayedIo(variable, shader.stage);
    return {
      ...slotPointer(program, mode, arrayed ? type.element : type, variable, name),
      outerLevels: Number(arrayed),
    };
  }
  if (mode === "system") return at(resources.get("system", location ?? name).handle);
  if (mode === "task_payload") return at(resources.get("payload", PAYLOAD, program.layout(mode).size(type)).handle);
  if (mode === "shared") {
    // Workgroup blocks with an explicit layout overlay each other.
    const key = isWorkgroupBlock(variable) ? "blocks" : `${shader.variables.indexOf(variable)}`;
    const resource = resources.get("workgroup", key, program.layout(mode).size(type));
    if (variable.initializer) resource.initialised.add(variable);
    return at(resource.handle);
  }
  const inner = withoutArrays(type).kind;
  const isDescriptor = mode === "ubo" || mode === "ssbo" || inner === "image" || inner === "sampler";
  return at(resources.get("binding", bindingKey(variable)).handle, isDescriptor ? arrayDepth(type) : 0);
}

/** A register that holds `base + index·scale`, for a signed index that must be at least `low` and below `limit`. */
export function advance(program: Program, base: Reg, index: Reg, scale: number, limit: number, low = 0): Reg {
  const start = program.constantIn(base);
  const fixed = program.constantIn(index);
  if (fixed === 0 && limit > 0) return base;
  if (typeof start === "number" && typeof fixed === "number" && fixed < limit && start + fixed * scale < 2 ** 32)
    return program.constant(start + fixed * scale);
  const d = program.allocate();
  program.emit(({ words, ints, undef, lanes, count }) => {
    for (let i = 0; i < count; i++) {
      const lane = lanes[i];
      const n = ints[index + lane];
      const sum = words[base + lane] + n * scale;
      const inside = n >= low && n < limit && sum >= 0 && sum < 2 ** 32;
      words[d + lane] = sum;
      undef[d + lane] = undef[base + lane] || undef[index + lane] || (inside ? 0 : OUT_OF_BOUNDS);
    }
  });
  return d;
}

export function selectElement(program: Program, parent: Pointer, type: Type, mode: VariableMode, index: Reg): Pointer {
  const layout = program.layout(mode);
  const { handle, offset, outerLevels, step } = parent;
  const moved = (stride: number, length: number, childStep?: number): Pointer => ({
    handle,
    offset: advance(program, offset, index, stride, length),
    outerLevels: 0,
    step: childStep,
    stride,
  });
  if (type.kind === "matrix") return moved(layout.stride(type), type.length, layout.rowStride(type));
  if (type.kind === "vector") return moved(step ?? layout.componentSize(type), type.length);
  if (type.kind === "opaque") {
    // The lane holds only a few components, and each element of anything else is taken for a descriptor.
    if (!hasComponents(type))
      return isPrivate(mode) ? parent : { ...parent, handle: advance(program, handle, index, 1, ELEMENTS) };
    const words = heldAs(type);
    const isWide = type.element?.kind === "scalar" && type.element.bitSize === 64;
    const wrapped = program.allocate();
    program.emit(
      eachLane((wave, lane) =>
        wave.set(
          wrapped,
          lane,
          wave.undef[index + lane] ? undefined : (wave.words[index + lane] << Number(isWide)) % words.components,
        ),
      ),
    );
    return selectElement(program, parent, words, mode, wrapped);
  }
  if (type.kind !== "array") return parent;
  const length = type.length === 0 ? UNBOUNDED : layout.length(type);
  if (!outerLevels) return moved(step ?? layout.stride(type), length);
  let scale = 1;
  for (
    let inner = type.element, level = 1;
    inner.kind === "array" && level < outerLevels;
    inner = inner.element, level++
  )
    scale *= layout.length(inner);
  const element = advance(program, handle, index, scale, Math.min(length, ELEMENTS / scale));
  return { ...parent, handle: element, outerLevels: outerLevels - 1 };
}

export function selectMember(
  program: Program,
  parent: Pointer,
  type: StructType,
  mode: VariableMode,
  member: number,
): Pointer {
  const layout = program.layout(mode);
  const { qualifiers = {}, name } = type.members[member];
  const shift = (base: Reg, bytes: number): Reg => advance(program, base, program.constant(bytes), 1, UNBOUNDED);
  const step = qualifiers.compact ? 4 : undefined;
  const isSlot = mode === "shader_in" || mode === "shader_out";
  // A member without a location of its own follows the last that has one.
  const anchor = isSlot ? type.members.findLastIndex((other, i) => i <= member && other.qualifiers?.location) : -1;
  if (anchor < 0) {
    const bytes = layout.memberOffset(type, member) + (isSlot ? 4 * (qualifiers.component ?? 0) : 0);
    return { handle: parent.handle, offset: shift(parent.offset, bytes), outerLevels: 0, step };
  }
  const placed = { ...qualifiers, location: type.members[anchor].qualifiers!.location };
  const start = slotPointer(program, mode, anchor === member ? type.members[member].type : type, placed, name);
  const handle = program.allocate();
  program.emit(
    eachLane(({ words, undef }, lane) => {
      words[handle + lane] = words[start.handle + lane] + (words[parent.handle + lane] % ELEMENTS);
      undef[handle + lane] = undef[parent.handle + lane] || undef[parent.offset + lane];
    }),
  );
  const offset = shift(start.offset, layout.memberOffset(type, member) - layout.memberOffset(type, anchor));
  return { handle, offset, outerLevels: 0, step };
}

/** The pointer that a device address or a descriptor is. */
export function valuePointer(program: Program, regs: readonly Reg[], isAddress: boolean): Pointer {
  if (!isAddress) return { handle: regs[0], offset: regs[1] ?? program.constant(0), outerLevels: 0 };
  if (regs.length > 1) return { handle: regs[1], offset: regs[0], outerLevels: 0 };
  const handle = program.allocate();
  program.emit(
    eachLane(({ words, undef, width }, lane) => {
      words[handle + lane] = words[regs[0] + width + lane];
      undef[handle + lane] = undef[regs[0] + lane];
    }),
  );
  return { handle, offset: regs[0], outerLevels: 0 };
}

function castPointer(program: Program, cast: DerefCastInstr): Pointer {
  const { def } = cast.srcs[0];
  const { mode, type } = cast;
  const outerLevels = mode === "uniform" || mode === "image" ? arrayDepth(type) : 0;
  const own = { outerLevels, stride: cast.layout.stride || undefined };
  if (def.kind === "deref") return { ...program.pointers.get(def)!, step: undefined, ...own };
  const regs = program.regs(def);
  if (mode === "global" || regs.length > 1) return { ...valuePointer(program, regs, mode === "global"), ...own };
  if (isPrivate(mode)) return { handle: program.constant(0), offset: regs[0], ...own };
  const [handle, offset] = program.allocateVector(2, 32);
  program.emit(
    eachLane(({ words, undef, execution }, lane) => {
      const unboxed = undef[regs[0] + lane] ? undefined : execution.unbox(words[regs[0] + lane]);
      [words[handle + lane], words[offset + lane]] = unboxed ?? [0, 0];
      undef[handle + lane] = undef[offset + lane] = undef[regs[0] + lane] || (unboxed ? 0 : 1);
    }),
  );
  return { handle, offset, ...own };
}

/** Gives a deref a value that `castPointer` turns back into it, for a call, a phi or arithmetic on an address. */
function defineValue(program: Program, deref: DerefInstr, { handle, offset }: Pointer): void {
  const isAddress = deref.mode === "global";
  if (deref.numComponents > 1) program.alias(deref, isAddress ? [offset, handle] : [handle, offset]);
  else if (isPrivate(deref.mode)) program.alias(deref, [offset]);
  else {
    const d = program.allocate(64);
    program.alias(deref, [d]);
    program.emit(copyStep([d, d + program.width], [offset, handle], 32));
    program.emit(
      eachLane(({ words, undef, execution }, lane) => {
        undef[d + lane] ||= undef[handle + lane];
        if (!isAddress) words[d + lane] = execution.box(words[handle + lane], words[offset + lane]);
      }),
    );
  }
}

function isUsedAsValue(deref: DerefInstr): boolean {
  for (const use of uses(deref)) {
    const { user } = use;
    const followed = user.kind === "intrinsic" && user.info.srcs[user.srcs.indexOf(use)]?.deref;
    if (!followed && user.kind !== "deref" && user.kind !== "tex") return true;
  }
  return false;
}

/** An index as a signed 32-bit register. A wider one that does not fit is out of bounds. */
function indexOf(program: Program, deref: DerefInstr): Reg {
  const { bitSize } = deref.srcs[1].def;
  const [index] = program.src(deref, 1);
  if (bitSize === 32) return index;
  const d = program.allocate();
  program.emit(
    eachLane(({ ints, undef, width }, lane) => {
      const unused = Math.max(32 - bitSize, 0);
      ints[d + lane] = (ints[index + lane] << unused) >> unused;
      const fits = bitSize < 64 || ints[index + width + lane] === ints[d + lane] >> 31;
      undef[d + lane] = undef[index + lane] || (fits ? 0 : OUT_OF_BOUNDS);
    }),
  );
  return d;
}

function pointerOf(program: Program, deref: DerefInstr): Pointer {
  const { mode } = deref;
  if (deref.op === "deref_cast") return castPointer(program, deref);
  if (deref.op === "deref_var")
    return isPrivate(mode)
      ? privatePointer(program, deref.variable, deref.block.fn)
      : variablePointer(program, deref.variable);
  const from = deref.srcs[0].def as DerefInstr;
  const parent = program.pointers.get(from)!;
  if (deref.op === "deref_struct") return selectMember(program, parent, from.type as StructType, mode, deref.member);
  if (deref.op === "deref_array") return selectElement(program, parent, from.type, mode, indexOf(program, deref));
  const stride = parent.stride ?? program.layout(mode).size(deref.type);
  return { ...parent, offset: advance(program, parent.offset, indexOf(program, deref), stride, UNBOUNDED, -UNBOUNDED) };
}

export function prepareDeref(program: Program, deref: DerefInstr): void {
  const pointer = pointerOf(program, deref);
  program.pointers.set(deref, pointer);
  if (isUsedAsValue(deref)) defineValue(program, deref, pointer);
}
