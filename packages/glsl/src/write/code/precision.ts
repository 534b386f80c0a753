// In GLSL ES an operation has the highest precision among its operands, where in the IR it has its own.
import {
  type AluInstr,
  type Def,
  type DerefInstr,
  derefVariable,
  Flag,
  type Instr,
  texSrc,
  type Variable,
  withoutArrays,
} from "@nir/core";
import { scalarsOf } from "@nir/emit";

/** A constant or a boolean has none. */
const NONE = 0;
const MEDIUM = 1;
const HIGH = 2;

export function isRelaxed({ flags }: Instr): boolean {
  return (flags & Flag.relaxedPrecision) !== 0;
}

/** Integers always have high precision, since a cast between their signs would show their width. */
export function isMedium({ precision, type, mode, location }: Variable): boolean {
  if (location === "SYSTEM_VALUE_POINT_COORD") return true;
  if ((precision !== "mediump" && precision !== "lowp") || mode === "ubo" || mode === "push_const") return false;
  const inner = withoutArrays(type);
  return (inner.kind === "image" ? inner.element : (inner as { base?: string })).base === "float";
}

/** What a declaration starts with. The default is high. */
export function precisionOf(variable: Variable): string {
  return isMedium(variable) ? "mediump " : "";
}

/** Knows the least precision that the expression of each value may have. Values must be asked about in order. */
export class Precisions {
  private readonly known = new Map<Def, number>();

  private amongSources({ srcs }: Instr): number {
    return Math.max(NONE, ...srcs.flatMap(scalarsOf).map(({ def }) => this.of(def)));
  }

  private work(def: Def): number {
    if (def.kind === "load_const" || def.kind === "undef" || def.bitSize === 1) return NONE;
    if (def.kind === "phi") return HIGH;
    if (isRelaxed(def)) return MEDIUM;
    if (def.kind === "alu") return this.mustWiden(def) ? HIGH : this.amongSources(def);
    if (def.kind === "intrinsic" && def.info.derivative) return this.amongSources(def);
    const isTexel = def.kind === "tex" && !def.info.query;
    const pointer = isTexel ? texSrc(def, "texture_deref") : def.op === "load_deref" ? def.srcs[0] : undefined;
    const variable = pointer && derefVariable(pointer.def as DerefInstr);
    return variable && isMedium(variable) ? MEDIUM : HIGH;
  }

  of(def: Def): number {
    if (!this.known.has(def)) this.known.set(def, this.work(def));
    return this.known.get(def)!;
  }

  /** Whether an operation that is not relaxed would be done in medium precision. Moving and comparing lose nothing. */
  mustWiden(alu: AluInstr): boolean {
    return !isRelaxed(alu) && alu.bitSize > 1 && alu.info.output.type !== "any" && this.amongSources(alu) === MEDIUM;
  }
}
