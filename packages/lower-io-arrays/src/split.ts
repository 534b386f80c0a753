import {
  arrayType,
  Builder,
  before,
  createVariable,
  type DerefInstr,
  offsetSlot,
  removeInstr,
  replaceInstr,
  type Shader,
  setSrc,
  type Variable,
} from "@nir/core";
import type { ElementAccess, Layout, Varying } from "./survey.js";

/** The decision to split a variable. */
export interface Split {
  readonly varying: Varying;
  readonly layout: Layout;
  /** The numbers of the elements that get a variable. */
  readonly elements: Set<number>;
}

/** Plans to give a variable to each element that is accessed, unless the variable stays whole or has no elements. */
export function planSplit(varying: Varying): Split | undefined {
  const { layout, accesses } = varying;
  if (!layout?.lengths.length) return undefined;
  const elements = new Set<number>();
  for (const { element } of accesses) if (element !== undefined) elements.add(element);
  return { varying, layout, elements };
}

function elementVariable(whole: Variable, { outer, elementType, locations }: Layout, element: number): Variable {
  const type = outer ? arrayType(elementType, outer.length, outer.stride) : elementType;
  const variable = createVariable(whole.mode, type, whole.name, whole);
  variable.location = offsetSlot(whole.location!, element * locations);
  const { components, bitSize } = elementType;
  if (variable.xfbOffset !== undefined) variable.xfbOffset += element * components * (bitSize === 1 ? 4 : bitSize / 8);
  return variable;
}

function redirect({ intrinsic, element, keptSteps }: ElementAccess, variables: ReadonlyMap<number, Variable>): void {
  const b = new Builder(before(intrinsic));
  if (element !== undefined) {
    const [pointer] = intrinsic.srcs;
    b.flags = pointer.def.flags;
    let deref: DerefInstr = b.derefVar(variables.get(element)!);
    for (const step of keptSteps) deref = b.derefLike(deref, step);
    setSrc(pointer, deref);
  } else if (intrinsic.op === "store_deref") removeInstr(intrinsic);
  else replaceInstr(intrinsic, b.zero(intrinsic.numComponents, intrinsic.bitSize));
}

/** Carries out the splits that concern something, and returns whether there were any. */
export function applySplits(shader: Shader, splits: readonly (Split | undefined)[]): boolean {
  const replacements = new Map<Variable, Variable[]>();
  for (const split of splits) {
    if (!split || !(split.varying.accesses.length || split.elements.size)) continue;
    const { variable, accesses, derefs } = split.varying;
    // Declaring a `sample` input makes a shader run for each sample, even if every access is out of bounds.
    if (variable.sample && !split.elements.size) split.elements.add(0);
    const elements = [...split.elements].sort((a, b) => a - b);
    const variables = new Map(elements.map((element) => [element, elementVariable(variable, split.layout, element)]));
    for (const access of accesses) redirect(access, variables);
    for (const deref of derefs.reverse()) removeInstr(deref);
    replacements.set(variable, [...variables.values()]);
  }
  if (!replacements.size) return false;
  shader.variables = shader.variables.flatMap((variable) => replacements.get(variable) ?? variable);
  return true;
}
