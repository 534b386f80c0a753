import {
  type BaseType,
  type ConstValue,
  type Def,
  InstrMap,
  type MatrixType,
  matrixType,
  type NumericType,
  type Scalar,
  type ShaderFunction,
  type Swizzled,
  singleUse,
  valueTypes,
  vectorType,
} from "@nir/core";
import { unsupportedIn } from "../target.js";
import { atMost, call, type Expression, PRIMARY, primary, reshaped } from "../text/expression.js";
import type { Language } from "../text/language.js";
import type { Names } from "../text/names.js";

/** Whether a value is only a coordinate that a language may take in pieces: with its layer apart, or without its padding. */
function isSplitCoordinate(def: Def): boolean {
  const use = singleUse(def);
  const user = use?.user;
  if (user?.kind === "intrinsic") return user.info.memory === "image" && user.srcs[1] === use;
  return user?.kind === "tex" && user.params.isArray;
}

/** Whether a value has no expression of its own: whoever reads it picks the components from where they were made. */
export function isTransparent(def: Def): boolean {
  return (
    def.kind === "load_const" ||
    def.kind === "undef" ||
    def.op === "mov" ||
    (def.kind === "alu" && def.info.family === "vec" && (def.numComponents > 4 || isSplitCoordinate(def)))
  );
}

function chase({ def, component }: Scalar): Scalar {
  let at = { def, component };
  while (at.def.kind === "alu" && isTransparent(at.def)) {
    const src = at.def.srcs[at.def.op === "mov" ? 0 : at.component];
    at = { def: src.def, component: src.swizzle[at.def.op === "mov" ? at.component : 0] };
  }
  return at;
}

export function scalarsOf({ def, swizzle }: Swizzled): Scalar[] {
  return swizzle.map((component) => chase({ def, component }));
}

function bitsOf({ def, component }: Scalar): ConstValue | undefined {
  return def.kind === "load_const" ? def.values[component] : def.kind === "undef" ? 0 : undefined;
}

/** The bits of some components, if all are constant. An undefined one is zero. */
export function constantBits(src: Swizzled): number[] | undefined {
  const bits = scalarsOf(src).map(bitsOf);
  return bits.includes(undefined) ? undefined : bits.map(Number);
}

/** The expression of each value so far, and ways to read them as the types that their uses need. */
export class Values<Module extends Language = Language> {
  private readonly expressions: InstrMap<Expression>;
  private readonly inferred: (def: Def) => NumericType;

  constructor(
    readonly module: Module,
    /** Those of the function. */
    readonly names: Names,
    fn: ShaderFunction,
  ) {
    this.expressions = new InstrMap(fn);
    this.inferred = valueTypes(fn);
  }

  set(def: Def, expression: Expression): void {
    this.expressions.set(def, expression);
  }

  /** Only a pointer has no expression. */
  private held(def: Def): Expression {
    const expression = this.expressions.get(def);
    if (expression) return expression;
    throw unsupportedIn(this.module, "a pointer that is used as a value");
  }

  /** The type that suits a value whose instruction leaves it open. Only a matrix can hold more than four components. */
  typeFor(def: Def): NumericType {
    const type = this.inferred(def);
    const { components, bitSize } = type;
    // The only 16-bit numbers that the languages can hold are floats.
    if (bitSize === 16 && type.base !== "float") return reshaped(type, "float");
    const rows = components % 4 ? 3 : 4;
    return type.kind === "vector" && components > 4 && components % rows === 0 && components !== 15
      ? matrixType(components / rows, rows, bitSize)
      : type;
  }

  /** How the first of these that is not a constant is held, if any is. */
  heldAs(...srcs: Swizzled[]): BaseType | undefined {
    for (const src of srcs) {
      const scalar = scalarsOf(src).find((it) => bitsOf(it) === undefined);
      if (scalar) return this.held(scalar.def).type.base;
    }
    return undefined;
  }

  /** Components of one value, which for a matrix lie in one column. */
  private pick(run: readonly Scalar[]): Expression {
    const whole = this.held(run[0].def);
    const { type } = whole;
    if (type.kind === "scalar" && run.length === 1) return whole;
    const rows = type.kind === "matrix" ? type.element.length : type.components;
    const column = type.kind === "matrix" ? `[${Math.floor(run[0].component / rows)}]` : "";
    const letters = run.map(({ component }) => "xyzw"[component % rows]).join("");
    const picked = vectorType(type.base, type.bitSize, run.length);
    if (letters === "xyzw".slice(0, rows))
      return column ? primary(atMost(PRIMARY, whole) + column, picked, whole.isConstant) : whole;
    if (type.kind === "scalar") return call(this.module.numeric(picked), [whole], picked);
    return primary(`${atMost(PRIMARY, whole)}${column}.${letters}`, picked, whole.isConstant);
  }

  private continues(previous: Scalar, next: Scalar): boolean {
    const type = previous.def === next.def ? this.expressions.get(next.def)?.type : undefined;
    if (type?.kind !== "matrix") return type?.kind === "vector";
    return Math.floor(previous.component / type.element.length) === Math.floor(next.component / type.element.length);
  }

  private gatherMatrix(parts: readonly Scalar[], type: MatrixType): Expression {
    const { length, element } = type;
    const rows = element.length;
    const [first] = parts;
    const whole = this.expressions.get(first.def);
    const isSame =
      whole?.type.kind === "matrix" && whole.type.length === length && whole.type.components === parts.length;
    if (isSame && parts.every(({ def, component }, i) => def === first.def && component === i)) return whole;
    const columns = Array.from({ length }, (_, i) => this.gather(parts.slice(i * rows, (i + 1) * rows), element));
    return call(this.module.numeric(type), columns, type);
  }

  /** A scalar, vector or matrix of these components. */
  gather(parts: readonly Scalar[], type: NumericType): Expression {
    const { module } = this;
    const bits = parts.map(bitsOf);
    if (!bits.includes(undefined)) return module.literal(bits as ConstValue[], type);
    if (type.kind === "matrix") return this.gatherMatrix(parts, type);
    const [first] = parts;
    if (parts.length === 1) return module.cast(this.pick(parts), type.base);
    const runs: Scalar[][] = [];
    const isSplat = parts.every(({ def, component }) => def === first.def && component === first.component);
    for (const part of parts) {
      const run = runs.at(-1);
      if (run && (isSplat || this.continues(run[run.length - 1], part))) run.push(part);
      else runs.push([part]);
    }
    const pieces = runs.map((run) =>
      bitsOf(run[0]) === undefined
        ? module.cast(this.pick(run), type.base)
        : this.gather(run, reshaped(type, type.base, 1)),
    );
    return pieces.length === 1 ? pieces[0] : call(module.numeric(type), pieces, type);
  }

  /** A source, read as `base`. */
  read(src: Swizzled, base: BaseType): Expression {
    const { bitSize } = src.def;
    return this.gather(scalarsOf(src), vectorType(bitSize === 1 ? "bool" : base, bitSize, src.swizzle.length));
  }

  /** `count` components of a source, from `first`. */
  part({ def, swizzle }: Swizzled, first: number, count: number, base: BaseType): Expression {
    return this.read({ def, swizzle: swizzle.slice(first, first + count) }, base);
  }

  readAs(src: Swizzled, type: NumericType): Expression {
    return this.gather(scalarsOf(src), type);
  }

  /** A source where either kind of integer will do. */
  integer(src: Swizzled): Expression {
    return this.read(src, this.heldAs(src) === "uint" ? "uint" : "int");
  }
}
