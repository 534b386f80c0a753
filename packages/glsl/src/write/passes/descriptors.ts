// GLSL ES 3.00 indexes samplers and blocks only with constants, so any other index becomes a choice among the elements.
import {
  type ArrayType,
  arrayLength,
  Builder,
  before,
  cloneInstr,
  constIndex,
  type Def,
  type DerefInstr,
  derefPath,
  derefVariable,
  hasImplicitDerivatives,
  type Instr,
  instrOrigin,
  instrs,
  isResourceMode,
  locateError,
  replaceInstr,
  type Shader,
  setSrc,
} from "@nir/core";
import { removeIdleValues, varyingDescriptors } from "@nir/emit";
import { LACKED, lackedVariable, unsupported } from "../unsupported.js";

/** The textures that WebGL2 guarantees a stage. */
const MAX_ELEMENTS = 16;

/** The first step, of any of a read's pointers, that picks a descriptor at run time. */
function varyingStep(read: Instr): DerefInstr | undefined {
  if (read.kind !== "tex" && read.op !== "load_deref") return undefined;
  for (const { def } of read.srcs) {
    if (def.kind !== "deref" || !isResourceMode(def.mode) || def.mode === "ssbo") continue;
    for (const step of derefPath(def).slice(1)) {
      if (step.op !== "deref_array") break;
      if (constIndex(step.srcs[1].def) === undefined) return step;
    }
  }
  return undefined;
}

/** A copy of a read that takes one element in place of `step`. */
function readElement(b: Builder, read: Def, step: DerefInstr, element: number): Def {
  const follow = (parent: DerefInstr, it: DerefInstr): DerefInstr =>
    it === step ? b.derefArray(parent, element) : b.derefLike(parent, it);
  const pointers = read.srcs.map(({ def }) => {
    const path = def.kind === "deref" ? derefPath(def) : [];
    return path.includes(step) ? path.reduce(follow) : undefined;
  });
  const copy = cloneInstr(read, b.cursor);
  for (const [at, pointer] of pointers.entries()) if (pointer) setSrc(copy.srcs[at], pointer);
  return copy;
}

function choose(read: Def, step: DerefInstr): void {
  const length = arrayLength((step.srcs[0].def as DerefInstr).type as ArrayType);
  if (!length || length > MAX_ELEMENTS) {
    const feature = length
      ? `a varying index into more than ${MAX_ELEMENTS} descriptors`
      : "a descriptor array with no length";
    throw locateError(unsupported(feature), read.origin);
  }
  const b = new Builder(before(read));
  const index = step.srcs[1].def;
  // Lanes that choose differently would part, and lose their derivatives, so then all elements are read.
  const readsAll =
    read.kind === "tex" &&
    hasImplicitDerivatives(read) &&
    (read.params.textureNonUniform || read.params.samplerNonUniform);
  const from = (element: number): Def => {
    const own = (): Def => readElement(b, read, step, element);
    if (element === length - 1) return own();
    const isChosen = b.ieq(index, element);
    return readsAll ? b.bcsel(isChosen, own(), from(element + 1)) : b.if(isChosen, own, () => from(element + 1));
  };
  replaceInstr(read, from(0));
}

export function chooseDescriptors(shader: Shader): void {
  if (!shader.variables.some(({ mode, type }) => isResourceMode(mode) && type.kind === "array")) return;
  // A read may have several such steps.
  for (let reads = instrs(shader).filter(varyingStep); reads.length; reads = instrs(shader).filter(varyingStep))
    for (const read of reads.reverse()) choose(read as Def, varyingStep(read)!);
  removeIdleValues(shader);
  const storage = varyingDescriptors(shader).find(({ mode }) => LACKED[mode]);
  if (storage) throw locateError(lackedVariable(derefVariable(storage)!), instrOrigin(storage));
}
