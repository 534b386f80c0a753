import { seededRandom } from "../scene/random.js";
import { decodeModule, encodeModule, type Instruction, stringAt } from "./module.js";

/** Operations whose last bits are the implementation's choice, or change when an optimiser regroups them. */
const ROUNDING = /^(F(Add|Sub|Mul|Div|Mod|Rem)|Dot|\w+Times\w+|DPd\w+|Fwidth\w*|ImageSample\w+)$/;
/** GLSL.std.450 from `Radians` to `InverseSqrt`, `FMix`, `SmoothStep`, `Fma`, and `Length` to `Refract`. */
const isRoundingFunction = (number: number): boolean =>
  (number >= 11 && number <= 32) || [46, 49, 50].includes(number) || (number >= 66 && number <= 72);

/** `Asin`, `Acos`, `Atan` and `Atan2`, which Vulkan lets be wrong by 4,096 units in the last place. */
const ROUGH_FUNCTIONS = [16, 17, 18, 25];

const STEPS = [-4, -3, -2, -1, 1, 2, 3, 4];
const ROUGH_STEPS = STEPS.map((step) => step * 1024);

/**
 * Scales each rounded 32-bit result of a module by a few units in the last place, up or down as the seed says.
 * An output that this moves far is ill-conditioned: no two compilers need agree on it.
 */
export function nudgeFloats(bytes: Uint8Array, seed: number): Uint8Array {
  const module = decodeModule(bytes);
  const random = seededRandom(seed);
  const float = module.instructions.find(({ op, operands }) => op === "TypeFloat" && operands[0] === 32)?.id;
  if (float === undefined) return bytes;
  let { bound } = module;
  const factors = [...STEPS, ...ROUGH_STEPS].map((step): Instruction => {
    const operands = [...new Uint32Array(Float32Array.of(1 + step * 2 ** -23).buffer)];
    return { op: "Constant", type: float, id: bound++, operands };
  });
  const scaleOps = new Map([[float, "FMul"]]);
  const instructions: Instruction[] = [];
  for (const instruction of module.instructions) {
    const { op, type, id, operands } = instruction;
    if (op === "TypeVector" && operands[0] === float) scaleOps.set(id, "VectorTimesScalar");
    const scaleOp = scaleOps.get(type);
    if (scaleOp && (ROUNDING.test(op) || (op === "ExtInst" && isRoundingFunction(operands[1])))) {
      const rough = op === "ExtInst" && ROUGH_FUNCTIONS.includes(operands[1]);
      const factor = factors[Math.floor((Number(rough) + random()) * STEPS.length)];
      instructions.push({ ...instruction, id: bound }, { op: scaleOp, type, id, operands: [bound++, factor.id] });
    } else instructions.push(instruction, ...(id === float ? factors : []));
  }
  return encodeModule({ ...module, bound, instructions });
}

/** Replaces the last instruction with opcode `from` by `to`, which takes the same operands: a miscompilation. */
export function swapLastOpcode(bytes: Uint8Array, from: string, to: string): Uint8Array {
  const module = decodeModule(bytes);
  const index = module.instructions.findLastIndex(({ op }) => op === from);
  if (index < 0) throw new Error(`the module has no Op${from}`);
  const instructions = module.instructions.with(index, { ...module.instructions[index], op: to });
  return encodeModule({ ...module, instructions });
}

const FP_ROUNDING_MODE = 39;

/** Gives the conversions of a module these `FPRoundingMode`s in turn, which GLSL cannot do. */
export function withRoundingModes(bytes: Uint8Array, modes: readonly number[]): Uint8Array {
  const module = decodeModule(bytes);
  const decorations = module.instructions
    .filter(({ op }) => op === "FConvert")
    .map(({ id }, index) => ({ op: "Decorate", type: 0, id: 0, operands: [id, FP_ROUNDING_MODE, modes[index]] }));
  const at = module.instructions.findIndex(({ op }) => op === "Decorate");
  return encodeModule({ ...module, instructions: module.instructions.toSpliced(at, 0, ...decorations) });
}

const DONT_INLINE = 2;

/** Marks every function but the entry points `DontInline`, which GLSL cannot do. */
export function withoutInlining(bytes: Uint8Array): Uint8Array {
  const module = decodeModule(bytes);
  const entries = module.instructions.flatMap(({ op, operands }) => (op === "EntryPoint" ? [operands[1]] : []));
  const instructions = module.instructions.map((it) =>
    it.op === "Function" && !entries.includes(it.id) ? { ...it, operands: [DONT_INLINE, it.operands[1]] } : it,
  );
  return encodeModule({ ...module, instructions });
}

/**
 * Gives a module of glslang's one more entry point for each of these functions, with the modes and the interface of the
 * first. Each is a new function that calls it, since no function may be both called and an entry point.
 */
export function withEntryPoints(bytes: Uint8Array, names: readonly string[]): Uint8Array {
  const module = decodeModule(bytes);
  const all = module.instructions;
  const main = all.find(({ op }) => op === "EntryPoint")!;
  const header = all.find(({ id }) => id === main.operands[1])!;
  const variables = main.operands.slice(stringAt(main.operands, 2)[1]);
  const idOf = (index: number): number => module.bound + 3 * index;
  const bodies = names.flatMap((name, i): Instruction[] => {
    const named = all.find(({ op, operands }) => op === "Name" && stringAt(operands, 1)[0] === `${name}(`)!;
    return [
      { ...header, id: idOf(i) },
      { op: "Label", type: 0, id: idOf(i) + 1, operands: [] },
      { op: "FunctionCall", type: header.type, id: idOf(i) + 2, operands: [named.operands[0]] },
      ...["Return", "FunctionEnd"].map((op) => ({ op, type: 0, id: 0, operands: [] })),
    ];
  });
  const repeated = all.flatMap((it) => {
    if (it.op === "ExecutionMode")
      return [it, ...names.map((_, i) => ({ ...it, operands: it.operands.with(0, idOf(i)) }))];
    if (it !== main) return [it];
    const entries = names.map((name, i) => {
      const text = new Uint32Array((name.length >> 2) + 1);
      Buffer.from(text.buffer).write(name);
      return { ...it, operands: [it.operands[0], idOf(i), ...text, ...variables] };
    });
    return [it, ...entries];
  });
  return encodeModule({ ...module, bound: idOf(names.length), instructions: [...repeated, ...bodies] });
}
