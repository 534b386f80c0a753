import {
  type AluInstr,
  type Def,
  firstUse,
  floatToBits,
  InstrMap,
  intToBits,
  type LoadConstInstr,
  nextUse,
  type PhiInstr,
} from "@nir/core";

// The ways in which a wide value can hold a boolean. A set of forms is these bits together.

/** 0 or 1. */
export const ONE = 1;
/** 0 or -1. */
export const MASK = 2;
/** 0.0 or 1.0. */
export const FLOAT = 4;
const ALL = ONE | MASK | FLOAT;

type FormsOf = (def: Def) => number;

/** Gives a result's forms from its sources'. Each only shrinks when they do, which is why the solver ends. */
type Rule = (alu: AluInstr, formsOf: FormsOf) => number;

const common: Rule = ({ srcs }, formsOf) => formsOf(srcs[0].def) & formsOf(srcs[1].def);
const commonFloat: Rule = (alu, formsOf) => common(alu, formsOf) & FLOAT;
const select: Rule = ({ srcs }, formsOf) => formsOf(srcs[1].def) & formsOf(srcs[2].def);
const not: Rule = ({ srcs }, formsOf) => formsOf(srcs[0].def) & MASK;

const negate: Rule = ({ srcs }, formsOf) => {
  const a = formsOf(srcs[0].def);
  return (a & ONE ? MASK : 0) | (a & MASK ? ONE : 0);
};

const and: Rule = ({ srcs }, formsOf) => {
  const a = formsOf(srcs[0].def);
  const b = formsOf(srcs[1].def);
  return (a & b) | (a & MASK ? b : 0) | (b & MASK ? a : 0);
};

function ruleOf(def: Def): Rule | undefined {
  switch (def.op) {
    case "ineg":
      return negate;
    case "inot":
      return not;
    case "iand":
      return and;
    case "bcsel":
      return select;
    case "imin":
    case "imax":
    case "umin":
    case "umax":
    case "ior":
    case "ixor":
      return common;
    case "fmin":
    case "fmax":
    case "fmul":
    case "fmulz":
      return commonFloat;
    default:
      return undefined;
  }
}

function constantForms({ values, bitSize }: LoadConstInstr): number {
  let forms = ALL;
  for (const bits of values) {
    if (!bits) continue;
    if (bits === intToBits(1, bitSize)) forms &= ONE;
    else if (bits === intToBits(-1, bitSize)) forms &= MASK;
    else forms &= bitSize >= 16 && bits === floatToBits(1, bitSize) ? FLOAT : 0;
  }
  return forms;
}

/** The most that a value can fit, without looking at its sources. */
function bestForms(def: Def): number {
  if (def.kind === "load_const") return constantForms(def);
  if (def.kind !== "alu") return def.kind === "phi" || def.kind === "undef" ? ALL : 0;
  const { family } = def.info;
  if (family === "b2i") return ONE;
  if (family === "b2b") return MASK;
  if (family === "b2f") return FLOAT;
  return ruleOf(def) ? ALL : 0;
}

/** A quick test that rules out nearly every phi of an ordinary shader, and never one that fits a form. */
export function mayFit({ srcs }: PhiInstr): boolean {
  let forms = ALL;
  for (let i = 0; forms && i < srcs.length; i++) forms &= bestForms(srcs[i].def);
  return forms !== 0;
}

/**
 * Finds the forms of some phis of one function: the largest solution, reached by assuming the best and narrowing.
 * A value narrows at most three times, and each time costs one step for each of its uses.
 */
export function solveForms(phis: readonly PhiInstr[]): FormsOf {
  const forms = new InstrMap<number>(phis[0].block.fn);
  const formsOf: FormsOf = (def) => forms.get(def) ?? 0;
  const work: Def[] = [];
  const reach = (def: Def): void => {
    if (def.bitSize === 1 || forms.get(def) !== undefined) return;
    forms.set(def, bestForms(def));
    work.push(def);
  };

  phis.forEach(reach);
  for (const def of work) {
    if (def.kind === "phi" || ruleOf(def)) for (const src of def.srcs) reach(src.def);
  }

  for (let def = work.pop(); def; def = work.pop()) {
    for (let use = firstUse(def); use; use = nextUse(use)) {
      const { user } = use;
      if (user.kind !== "phi" && user.kind !== "alu") continue;
      const old = formsOf(user);
      if (!old) continue;
      const narrowed = old & (user.kind === "phi" ? formsOf(def) : (ruleOf(user)?.(user, formsOf) ?? ALL));
      if (narrowed === old) continue;
      forms.set(user, narrowed);
      work.push(user);
    }
  }
  return formsOf;
}
