// Compilers of HLSL emit code that is not even well typed, such as matrices of integers, and count on its being unused.
import { Glsl, Op, StorageClass } from "../../grammar/enums.js";
import { BRIDGE } from "./bridges.js";
import { type Instruction, isAccessChain, type Listing, storageOf } from "./listing.js";

/** Whether an instruction does nothing but give its result. */
function isPure({ op, operands }: Instruction): boolean {
  if (op === Op.Load) return operands.length === 1;
  if (op === Op.ExtInst) return operands[1] !== Glsl.Modf && operands[1] !== Glsl.Frexp;
  if (op === Op.Variable || op === Op.Undef || op === Op.Phi || op === BRIDGE || isAccessChain(op)) return true;
  return op >= Op.VectorExtractDynamic && op <= Op.FwidthCoarse && op !== Op.ImageWrite;
}

/** The operands that are ids. Where that is not known, all are taken to be, which only keeps more. */
function idsOf({ op, operands }: Instruction): readonly number[] {
  if (op === Op.CompositeExtract || op === Op.Load || op === Op.SelectionMerge) return operands.slice(0, 1);
  if (op === Op.CompositeInsert || op === Op.VectorShuffle || op === Op.Store || op === Op.LoopMerge)
    return operands.slice(0, 2);
  if (op === Op.ExtInst || op === BRIDGE) return operands.slice(2);
  return op === Op.Variable || op === Op.Function ? operands.slice(1) : op === Op.Line ? [] : operands;
}

/** The types that Vulkan lacks, and the declarations that depend on them. */
function findIllFormed(listing: Listing, declarations: readonly Instruction[]): Set<number> {
  const found = new Set<number>();
  for (const { op, id, type, operands } of declarations) {
    const [first, second] = operands;
    const isShort = (op === Op.TypeVector || op === Op.TypeMatrix) && second === 1;
    const isOfIntegers = op === Op.TypeMatrix && listing.get(listing.get(first)?.operands[0] ?? 0)?.op !== Op.TypeFloat;
    const isLoose = op === Op.TypePointer && first === StorageClass.UniformConstant && isPlainData(listing, second);
    const isComposite = op === Op.TypeStruct || op === Op.TypeFunction;
    const parts = isComposite
      ? operands
      : op === Op.TypePointer
        ? [second]
        : op >= Op.TypeMatrix && op <= Op.TypeRuntimeArray
          ? [first]
          : [];
    if (id && (isShort || isOfIntegers || isLoose || [type, ...parts].some((part) => found.has(part)))) found.add(id);
  }
  return found;
}

function isPlainData(listing: Listing, id: number): boolean {
  let type = listing.get(id);
  while (type?.op === Op.TypeArray && (listing.get(type.operands[0])?.at ?? 0) < type.at)
    type = listing.get(type.operands[0]);
  return !!type && (type.op <= Op.TypeMatrix || type.op === Op.TypeStruct);
}

/** Removes the code that nothing depends on, and then the ill-formed declarations. Gives how many of those were variables. */
export function removeDeadCode(listing: Listing): number {
  const { instructions } = listing;
  const start = instructions.findIndex(({ op }) => op === Op.Function);
  const live = new Set<Instruction>();
  /** The local variable that each pointer leads into, and the stores that only it keeps alive. */
  const locals = new Map<number, number>();
  const stores = new Map<number, Instruction[]>();
  const nonSemantic = new Set<Instruction>();
  for (const instruction of instructions.slice(start)) {
    const { op, id, type, operands } = instruction;
    const local = locals.get(operands[0]);
    if (op === Op.Variable && storageOf(listing.get(type)) === StorageClass.Function) locals.set(id, id);
    else if (isAccessChain(op) && local) locals.set(id, local);
    if (op === Op.Store && local) {
      if (!stores.get(local)?.push(instruction)) stores.set(local, [instruction]);
    } else if (op === Op.ExtInst && listing.get(type)?.op === Op.TypeVoid) nonSemantic.add(instruction);
    else if (!isPure(instruction)) live.add(instruction);
  }
  for (const instruction of live) {
    for (const store of stores.get(instruction.id) ?? []) live.add(store);
    for (const id of idsOf(instruction)) {
      const definition = listing.get(id);
      if (definition && definition.at >= instructions[start].at) live.add(definition);
    }
  }
  const illFormed = findIllFormed(listing, instructions.slice(0, start));
  const body = new Set(instructions.slice(start));
  const isGone = (id: number): boolean =>
    illFormed.has(id) || (body.has(listing.get(id)!) && !live.has(listing.get(id)!));
  for (const instruction of nonSemantic) if (!idsOf(instruction).some(isGone)) live.add(instruction);
  listing.commit((instruction) => {
    const { op, id, operands } = instruction;
    if (op === Op.EntryPoint) instruction.operands = withoutInterface(operands, illFormed);
    return body.has(instruction) ? live.has(instruction) : !illFormed.has(id);
  });
  return [...illFormed].filter((id) => listing.get(id)!.op === Op.Variable).length;
}

function withoutInterface(operands: readonly number[], gone: ReadonlySet<number>): number[] {
  // The last word of a name ends with a zero.
  const first = operands.findIndex((word, i) => i > 1 && word >>> 24 === 0) + 1;
  return operands.filter((id, i) => i < first || !gone.has(id));
}
