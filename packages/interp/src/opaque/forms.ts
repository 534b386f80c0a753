// The intrinsics whose form says what they are. Pointers as values are followed for real. A lane holds a few components of a
// cooperative matrix, and arithmetic on them gives seeded numbers that depend on its operands.
import {
  type Def,
  type IntrinsicInstr,
  intToBits,
  isTypeOperand,
  type OpaqueOperand,
  type OpaqueType,
  type Type,
} from "@nir/core";
import { mix, mixText } from "../inputs/seeded.js";
import type { Preparer, Preparers } from "../machine/intrinsics.js";
import type { Program } from "../machine/program.js";
import { eachLane, type Reg } from "../machine/wave.js";
import { emitLoad, emitStore, type Place } from "../memory/access.js";
import type { Target } from "../memory/copy.js";
import { valuePointer } from "../memory/derefs.js";
import { U32 } from "../memory/kinds.js";
import { constantBits, HELD_COMPONENTS, isPointerToken } from "../memory/tokens.js";
import {
  derefTarget,
  describePointer,
  emitEvent,
  eventHash,
  scramble,
  seedResult,
  typedParts,
  variablesOf,
} from "./events.js";
import { hashParts, type Part, seededPart } from "./seeded.js";

/** An operand, the same whether it is a constant in the form or a source that holds that constant. */
interface Operand {
  readonly parts: readonly Part[];
  readonly type?: Type | undefined;
  /** What it points to, if the instruction may write there. */
  readonly target?: Target;
}

const DECORATION_ARRAY_STRIDE = 6;

function constantParts(program: Program, operand: OpaqueOperand): Part[] {
  if (typeof operand !== "object")
    return [{ reg: program.constant(typeof operand === "string" ? mixText(0, operand) >>> 0 : operand), kind: U32 }];
  if (!isTypeOperand(operand)) {
    const regs = constantBits(operand, program.spec).map((bits) => program.constant(bits));
    return typedParts(regs, (operand.kind === "spec" && operand.form?.element) || operand.type);
  }
  if (operand.kind !== "opaque" || operand.name.startsWith("Type")) return [];
  const { name, element, operands } = operand;
  if (!element || (name !== "ConstantNull" && name !== "Undef"))
    return operands.flatMap((it) => constantParts(program, it));
  const parts: Part[] = [];
  program.layout("function_temp").forEachComponent(element, 0, (_, kind, zero) => {
    parts.push({ reg: name === "Undef" ? program.undefinedReg : program.constant(zero), kind });
  });
  return parts;
}

/** The operands after the result type. Unless it `looks`, a pointer has no parts. */
function operandsOf(program: Program, { srcs, indices, numComponents }: IntrinsicInstr, looks = true): Operand[] {
  const defs = srcs.map(({ def }) => def);
  const pointer = (): Target => derefTarget(program, defs.shift()!);
  return indices.form!.operands.slice(numComponents ? 1 : 0).map((operand): Operand => {
    const { name, element: type } =
      typeof operand === "object" && operand.kind === "opaque" ? operand : ({} as Partial<OpaqueType>);
    if (name === "src" || name === "callback") {
      const def = defs.shift()!;
      return { parts: typedParts(program.regs(def), type, program.likelyKind(def)), type };
    }
    if (name === "sampled") return { parts: [pointer(), pointer()].flatMap((it) => describePointer(program, it)) };
    if (name === "load") return { parts: describePointer(program, pointer()) };
    if (name !== "pointer") return { parts: constantParts(program, operand), type };
    const target = pointer();
    return { parts: looks ? describePointer(program, target) : [], target };
  });
}

/** The handles of pointers differ from one version of a shader to the next. */
function comparable(operands: readonly Operand[]): Part[] {
  return operands.flatMap(({ parts, type }) => (type?.kind === "opaque" && isPointerToken(type) ? [] : parts));
}

const opaque: Preparer = (program, instr) => {
  const { name, element } = instr.indices.form!;
  const operands = operandsOf(program, instr);
  // An instruction that takes no pointer may name a payload by its location.
  const isByLocation = /^(Trace|ExecuteCallable)/.test(name) && !operands.some(({ target }) => target);
  const payloads = isByLocation ? variablesOf(program, (mode) => /^(ray_payload|callable_data)/.test(mode)) : [];
  emitEvent(program, `Op${name}`, [...comparable(operands), ...payloads.flatMap((it) => describePointer(program, it))]);
  const written = [...operands.flatMap(({ target }) => target ?? []), ...payloads];
  // A struct or an array is given back through the last source.
  if (!instr.numComponents && (element?.kind === "struct" || element?.kind === "array"))
    written.push(derefTarget(program, instr.srcs.at(-1)!.def));
  for (const [i, target] of written.entries()) scramble(program, target, eventHash(name, i + 1));
  if (instr.numComponents) seedResult(program, program.regs(instr), element, U32, eventHash(name));
};

/** Gives a token the registers of its first words. */
function aliasToken(program: Program, token: Def, regs: readonly Reg[]): void {
  program.alias(
    token,
    Array.from({ length: token.numComponents }, (_, i) => regs[i] ?? program.undefinedReg),
  );
}

/** Makes each component of the result from the same one of each matrix, and from all of the other operands. */
function emitHashed(program: Program, instr: IntrinsicInstr, operands: readonly Operand[]): void {
  const { name, element } = instr.indices.form!;
  for (const [c, { reg, kind }] of typedParts(program.regs(instr), element).entries()) {
    const parts = operands.flatMap((it) =>
      it.parts.length === HELD_COMPONENTS ? it.parts[c % HELD_COMPONENTS] : it.parts,
    );
    program.emit(
      eachLane((wave, lane) => {
        const hash = hashParts(wave, lane, mix(mixText(0, name), c), parts);
        wave.set(reg, lane, hash === undefined ? hash : seededPart(wave, hash, kind));
      }),
    );
  }
}

/** The first components of the matrix that a pointer leads to. */
function matrixPlace(program: Program, { target, parts: [address] }: Operand, { kind }: Part): Place {
  const { mode, pointer } = target ?? { mode: "global", pointer: valuePointer(program, [address.reg], true) };
  return { mode, pointer, kind, offsets: Array.from({ length: HELD_COMPONENTS }, (_, i) => i * kind.bytes) };
}

const componentwise: Preparer = (program, instr) => {
  const { name } = instr.indices.form!;
  const operands = operandsOf(program, instr);
  const [first, second, third] = operands.map(({ parts }) => parts.map(({ reg }) => reg));
  const index = (regs: readonly Reg[]): number => Number(program.constantIn(regs[0])) % HELD_COMPONENTS;
  const isWide = instr.bitSize === 64 || operands.some(({ parts }) => parts[0]?.kind.bitSize === 64);
  if (name === "CooperativeMatrixLengthKHR") program.alias(instr, [program.constant(HELD_COMPONENTS)]);
  else if (isWide) emitHashed(program, instr, operands);
  else if (name === "CompositeExtract") program.alias(instr, [first[index(second)]]);
  else if (name === "CompositeInsert") aliasToken(program, instr, second.with(index(third), first[0]));
  else if (name.startsWith("CompositeConstruct")) aliasToken(program, instr, new Array(HELD_COMPONENTS).fill(first[0]));
  else emitHashed(program, instr, operands);
};

/** What `OpPtrDiff` counts in. */
function strideOf(program: Program, pointer: Type | undefined): number {
  const { operands = [] } = pointer?.kind === "opaque" ? pointer : {};
  for (const it of operands)
    if (typeof it === "object" && it.kind === "opaque" && it.operands[0] === DECORATION_ARRAY_STRIDE)
      return Number(it.operands[1]);
  return isTypeOperand(operands[1]) ? program.layout("shared").size(operands[1]) : 1;
}

const onPointers: Preparer = (program, instr) => {
  const { name } = instr.indices.form!;
  const operands = operandsOf(program, instr, false);
  const [first, second, third] = operands.map(({ parts }) => parts.map(({ reg }) => reg));
  const { target, type } = operands[0];
  if (target) {
    aliasToken(program, instr, [
      target.pointer.handle,
      name === "BufferPointerEXT" ? program.constant(0) : target.pointer.offset,
    ]);
    return;
  }
  const result = program.regs(instr);
  const stride = strideOf(program, type);
  program.emit(
    eachLane((wave, lane) => {
      const word = (reg: Reg): number => wave.need(reg, lane, "an operand of a pointer instruction");
      if (name === "Select") {
        const chosen = word(first[0]) ? second : third;
        for (const c of [0, 1]) wave.move(result[c] + lane, chosen[c] + lane, 32);
      } else if (name === "PtrDiff")
        wave.set(result[0], lane, intToBits(Math.trunc((word(first[1]) - word(second[1])) / stride), instr.bitSize));
      else
        wave.set(
          result[0],
          lane,
          Number([0, 1].every((c) => word(first[c]) === word(second[c])) === (name === "PtrEqual")),
        );
    }),
  );
};

export const formIntrinsics: Preparers = {
  opaque_op: opaque,
  opaque_effect: opaque,
  cmat_load(program, instr) {
    const [pointer, ...rest] = operandsOf(program, instr, false);
    const [part] = typedParts(program.regs(instr), instr.indices.form!.element);
    const regs = program.allocateVector(HELD_COMPONENTS, 32);
    emitLoad(program, matrixPlace(program, pointer, part), regs);
    // The layout and the stride follow; the memory operands do not change what is read.
    emitHashed(program, instr, [{ parts: regs.map((reg) => ({ ...part, reg })) }, ...rest.slice(0, 2)]);
  },
  cmat_store(program, instr) {
    const [pointer, matrix, ...rest] = operandsOf(program, instr, false);
    emitEvent(program, instr.op, comparable([matrix, ...rest]));
    emitStore(
      program,
      matrixPlace(program, pointer, matrix.parts[0]),
      matrix.parts.map(({ reg }) => reg),
    );
  },
  cmat_muladd: (program, instr) => emitHashed(program, instr, operandsOf(program, instr)),
  cmat_op: componentwise,
  pointer_token: onPointers,
  pointer_op: onPointers,
};
