// A target without arrays of descriptors can still choose among their elements:
//
//     color = texture(pages[i], uv);   becomes   dx = ddx(uv); dy = ddy(uv);
//                                                if (i == 0) color = textureGrad(pages[0], uv, dx, dy);
//                                                else color = textureGrad(pages[1], uv, dx, dy);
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
  dimComponents,
  hasImplicitDerivatives,
  type Instr,
  identitySwizzle,
  instrOrigin,
  instrs,
  isResourceMode,
  locateError,
  type NirError,
  removeInstr,
  replaceInstr,
  rewriteAlu,
  type Shader,
  type TexInstr,
  type TexOp,
  type TexSrcKind,
  texSrc,
  type Variable,
} from "@nir/core";
import { leanPasses, optLoops } from "@nir/opt";
import { removeIdleValues } from "./derefs.js";
import { foldAlu } from "./expansions.js";

/** The longest array to choose from. Each element is a binding, and a copy of each access. */
const MAX_CHOICES = 32;

/** Builds a texture instruction like another, with some sources changed or, as `undefined`, left out. */
export function texLike(b: Builder, tex: TexInstr, op: TexOp, changes: Partial<Record<TexSrcKind, Def>>): TexInstr {
  return b.tex(op, { ...Object.fromEntries(tex.srcs.map((src) => [src.kind, src.def])), ...changes }, tex.params);
}

const parentType = (step: DerefInstr): ArrayType => (step.srcs[0].def as DerefInstr).type as ArrayType;

/** The steps into arrays of descriptors that an access takes with an index that is no constant. */
function varyingSteps(access: Instr): DerefInstr[] {
  return access.srcs.flatMap(({ def }) => {
    if (access.kind === "deref" || def.kind !== "deref" || !isResourceMode(def.mode)) return [];
    const path = derefPath(def);
    const descriptor = path.findIndex((step) => step.type.kind !== "array");
    return path.slice(1, descriptor + 1).filter((step) => constIndex(step.srcs[1].def) === undefined);
  });
}

/** The steps of a shader into arrays of descriptors whose index is no constant. */
export function varyingDescriptors(shader: Shader): DerefInstr[] {
  const hasArrays = shader.variables.some((it) => isResourceMode(it.mode) && it.type.kind === "array");
  return hasArrays ? instrs(shader).flatMap(varyingSteps) : [];
}

/** Some values, and all that they are computed from. */
function closure(values: readonly Def[]): Def[] {
  const found = new Set(values);
  for (const { srcs } of found) for (const { def } of srcs) found.add(def);
  return [...found];
}

function comesFromUniforms(index: Def): boolean {
  return closure([index]).every((it) =>
    it.kind === "deref"
      ? it.mode === "ubo" || it.mode === "push_const"
      : it.kind === "alu" || it.op === "load_const" || it.op === "load_deref" || it.op === "load_spec_constant",
  );
}

/** Unrolls the counted loops whose counters index descriptors, so that no choice is left. It brings the optimiser into a bundle. */
export function unrollAroundDescriptors(shader: Shader): void {
  const steps = varyingDescriptors(shader);
  for (const { kind, block } of closure(steps)) {
    const loop = block.list.owner;
    if (kind === "phi" && loop?.kind === "loop" && block === loop.body.first && loop.control === "none")
      loop.control = "unroll";
  }
  if (!steps.length || !leanPasses.plainLoopUnroll(shader)) return;
  optLoops(shader);
  rewriteAlu(shader, foldAlu);
  removeIdleValues(shader);
}

/** The same sample with explicit gradients, if the targets have such a form. */
function withGradients(b: Builder, tex: TexInstr): TexInstr | undefined {
  const { dim, isShadow } = tex.params;
  const isUnusual = tex.srcs.some(({ kind, def }) => kind === "projector" || def.bitSize === 16);
  if (isShadow || isUnusual || dim === "1D" || (tex.op !== "tex" && tex.op !== "txb")) return undefined;
  const position = b.swizzle(texSrc(tex, "coord")!.def, identitySwizzle(dimComponents(dim)));
  const bias = texSrc(tex, "bias");
  const scale = bias && b.fexp2(bias);
  const [ddx, ddy] = [b.ddx(position), b.ddy(position)].map((it) => (scale ? b.fmul(it, scale) : it));
  const sample = texLike(b, tex, "txd", { bias: undefined, ddx, ddy });
  replaceInstr(tex, sample);
  return sample;
}

/** Replaces an access with one for each element that `step` could reach. They are added to `pending`. */
function choose(original: Instr, step: DerefInstr, pending: Instr[]): void {
  const index = step.srcs[1].def;
  const length = arrayLength(parentType(step));
  const b = new Builder(before(original));
  // The lanes of a quad may take different branches, so derivatives come first. Failing that, every element is sampled.
  const needsQuad = original.kind === "tex" && hasImplicitDerivatives(original) && !comesFromUniforms(index);
  const access = (needsQuad && withGradients(b, original)) || original;
  const fixed = varyingSteps(access).filter((it) => it.srcs[1].def === index && arrayLength(parentType(it)) === length);
  b.cursor = before(access);
  const atElement = (element: number): Def => {
    const srcs = access.srcs.map(({ def }) =>
      def.kind === "deref" && derefPath(def).some((it) => fixed.includes(it))
        ? derefPath(def).reduce((parent, it) =>
            fixed.includes(it) ? b.derefArray(parent, element) : b.derefLike(parent, it),
          )
        : def,
    );
    const copy = cloneInstr(access, b.cursor, srcs);
    pending.push(copy);
    return copy as Def;
  };
  const from = (element: number): Def => {
    if (element === length - 1) return atElement(element);
    const isChosen = b.ieq(index, element);
    const [chosen, others] = [(): Def => atElement(element), (): Def => from(element + 1)];
    return needsQuad && access === original ? b.bcsel(isChosen, chosen(), others()) : b.if(isChosen, chosen, others);
  };
  const result = from(0);
  if (result?.numComponents) replaceInstr(access as Def, result);
  else removeInstr(access);
}

/**
 * Leaves only constant indices into arrays of descriptors. An index that is out of range chooses the last element.
 * `refusal` gives the error for an array that has no length, or one above `limit`.
 */
export function chooseDescriptors(
  shader: Shader,
  refusal: (array: Variable, limit: number) => NirError,
  limit: number = MAX_CHOICES,
): boolean {
  if (!varyingDescriptors(shader).length) return false;
  // From the end, since an `if` moves what follows it in its block.
  const pending = instrs(shader);
  for (let access = pending.pop(); access; access = pending.pop()) {
    const [step] = varyingSteps(access);
    if (!step) continue;
    if ((arrayLength(parentType(step)) || Infinity) > limit)
      throw locateError(refusal(derefVariable(step)!, limit), instrOrigin(access));
    choose(access, step, pending);
  }
  removeIdleValues(shader);
  return true;
}
