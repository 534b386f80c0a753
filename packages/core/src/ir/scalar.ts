import type { ConstValue } from "../alu/index.js";
import type { AluInstr, Def, Swizzled } from "./instr.js";

/** One component of a value. */
export interface Scalar {
  readonly def: Def;
  readonly component: number;
}

/** Where a component really comes from, followed back through `mov` and `vecN`. */
export function chaseScalar(def: Def, component = 0): Scalar {
  let at = def;
  let index = component;
  while (at.kind === "alu" && (at.op === "mov" || at.info.family === "vec")) {
    const src = at.srcs[at.op === "mov" ? 0 : index];
    index = src.swizzle[at.op === "mov" ? index : 0];
    at = src.def;
  }
  return { def: at, component: index };
}

/** `chaseScalar` of the component that a source gives as its `index`th. */
export function chaseSrc(src: Swizzled, index = 0): Scalar {
  return chaseScalar(src.def, src.swizzle[index]);
}

/** For a component of a per-component ALU result, `chaseScalar` of what its `src`th source gave. */
export function chaseAluSrc(scalar: Scalar, src: number): Scalar {
  return chaseSrc((scalar.def as AluInstr).srcs[src], scalar.component);
}

export function scalarsEqual(a: Scalar, b: Scalar): boolean {
  return a.def === b.def && a.component === b.component;
}

/** The bits of a component if, followed through `mov` and `vecN`, it is a constant. */
export function constValue(def: Def, component = 0): ConstValue | undefined {
  if (def.kind !== "alu") return def.kind === "load_const" ? def.values[component] : undefined;
  const scalar = chaseScalar(def, component);
  return scalar.def.kind === "load_const" ? scalar.def.values[scalar.component] : undefined;
}

/** `constValue` as an unsigned number, for an index or a count. */
export function constIndex(def: Def, component = 0): number | undefined {
  const bits = constValue(def, component);
  // The shift changes no value. It makes a small integer of one that an array held as a double.
  return typeof bits === "bigint" ? Number(bits) : bits === undefined ? bits : bits >>> 0;
}
