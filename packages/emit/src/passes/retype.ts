import {
  type Builder,
  type Def,
  type DerefInstr,
  derefVariable,
  type IntrinsicInstr,
  identitySwizzle,
  removeInstr,
  rewriteIntrinsics,
  type Shader,
  type Type,
  type Variable,
} from "@nir/core";
import { lowerVarCopies } from "@nir/lower";
import { type Target, unsupportedIn } from "../target.js";
import { removeIdleValues } from "./derefs.js";

/** Makes a load or a store one component at a time, each at its `place`. Gives what `retype` wants of a rewrite. */
export function byComponent(b: Builder, access: IntrinsicInstr, place: (i: number) => DerefInstr): Def | true {
  const { op, srcs, indices } = access;
  const options = { access: indices.access };
  if (op !== "store_deref")
    return b.vec(identitySwizzle(access.numComponents).map((i) => b.loadDeref(place(i), options)));
  for (const i of srcs[1].swizzle)
    if ((indices.writeMask! >> i) & 1) b.storeDeref(place(i), b.channel(srcs[1].def, i), options);
  removeInstr(access);
  return true;
}

/** Gives a variable another type. `rewrite` gets each access that is not a copy, with its deref of the old type. */
export function retype(
  shader: Shader,
  variable: Variable,
  type: Type,
  target: Target,
  rewrite: (b: Builder, access: IntrinsicInstr, deref: DerefInstr) => Def | true,
): void {
  const isInside = (def: Def | undefined): def is DerefInstr =>
    def?.kind === "deref" && derefVariable(def) === variable;
  lowerVarCopies(shader, { only: isInside });
  variable.type = type;
  rewriteIntrinsics(shader, (b, access) => {
    const [first, second] = access.srcs.map((src) => src.def);
    if (access.op === "copy_deref" && [first, second].some(isInside))
      throw unsupportedIn(target, "a copy of an array whose length can be specialised");
    return isInside(first) && rewrite(b, access, first);
  });
  removeIdleValues(shader);
}
