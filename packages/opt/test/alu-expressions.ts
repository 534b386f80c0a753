import {
  aluEvaluator,
  type BaseType,
  Builder,
  bitsToFloat,
  type ConstValue,
  createShader,
  createVariable,
  type Def,
  type DerefVarInstr,
  Flag,
  instrs,
  isPlain,
  type Operand,
  type Shader,
  type Swizzled,
  vectorType,
} from "@nir/core";
import { operandSize } from "../src/algebra/values.js";

/** Builds a function that reads variables and writes results. */
export class ExpressionBuilder extends Builder {
  constructor() {
    super(createShader("compute"));
  }

  private variable(name: string, base: BaseType, width: number, bitSize: Def["bitSize"]) {
    const variable = createVariable("shader_temp", vectorType(bitSize === 1 ? "bool" : base, bitSize, width), name);
    this.shader.variables.push(variable);
    return variable;
  }

  input(name: string, width = 1, bitSize: Def["bitSize"] = 32): Def {
    return this.loadVar(this.variable(name, "uint", width, bitSize));
  }

  output(operand: Operand) {
    const def = this.value(operand);
    this.storeVar(this.variable("result", "uint", def.numComponents, def.bitSize), def);
  }

  /** `pick(v, "zy")` is `v.zy`. */
  pick(def: Def, letters: string): Swizzled {
    return { def, swizzle: [...letters].map((letter) => "xyzw".indexOf(letter)) };
  }
}

export function outputs(shader: Shader): Def[] {
  return instrs(shader).flatMap((instr) => (instr.op === "store_deref" ? [instr.srcs[1].def] : []));
}

export function inputName(def: Def) {
  return (def.srcs[0].def as DerefVarInstr).variable.name;
}

/** A value as a formula. `!` marks an exact instruction and `~` one of relaxed precision. */
export function show(def: Def): string {
  return showSwizzled({ def, swizzle: [...Array(def.numComponents).keys()] }, true);
}

function showSwizzled(value: Swizzled, whole = isPlain(value)): string {
  const { def, swizzle } = value;
  if (def.kind === "load_const") {
    const parts = swizzle.map((i) => {
      const bits = def.values[i];
      return def.bitSize === 32 && bits > 0xffffff && bits < 0xffffff00 ? bitsToFloat(bits, 32).toFixed(1) : `${bits}`;
    });
    return new Set(parts).size > 1 ? `(${parts.join(", ")})` : parts[0];
  }
  const marks = (def.exact ? "!" : "") + (def.flags & Flag.relaxedPrecision ? "~" : "");
  const call = `${def.op}${marks}(${def.srcs.map((src) => (def.kind === "intrinsic" ? "" : showSwizzled(src))).join(", ")})`;
  const text = def.kind === "intrinsic" ? inputName(def) : def.kind === "undef" ? "undef" : call;
  return whole ? text : `${text}.${swizzle.map((i) => "xyzw"[i]).join("")}`;
}

export type Values = (ConstValue | undefined)[];

/** Evaluates straight-line arithmetic, given its inputs in `known`. An undefined component spoils all of a result. */
export function evaluate(def: Def, known: Map<Def, Values>): Values {
  if (def.kind === "load_const") return [...def.values];
  if (def.kind !== "alu" || known.has(def)) return known.get(def)!;
  const srcs = def.srcs.map((src) => src.swizzle.map((component) => evaluate(src.def, known)[component]));
  const values = srcs.some((src) => src.includes(undefined))
    ? new Array(def.numComponents).fill(undefined)
    : aluEvaluator(def.op, operandSize(def))(srcs as ConstValue[][], def.numComponents);
  known.set(def, values);
  return values;
}

/** Returns a function that picks from lists in a repeatable way. */
export function picker(start: number) {
  let seed = start;
  return <T>(choices: readonly T[]): T => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return choices[(seed >>> 8) % choices.length];
  };
}
