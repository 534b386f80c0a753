import {
  type AluInstr,
  aluEvaluator,
  type Builder,
  type ConstValue,
  composeSwizzles,
  type Def,
  Flag,
  floatToBits,
  identitySwizzle,
  intToBits,
  isNative,
  type Swizzled,
  singleUse,
  swizzlesEqual,
} from "@nir/core";
import { hasStandardArithmetic } from "./float-safety.js";
import { buildAlu, fitsTarget, isGather, isKnown, materialize, operandSize } from "./values.js";

type Values = readonly ConstValue[];

/** The components that a constant source reads. Zero is as good as any value for `undef`. */
function read({ def, swizzle }: Swizzled): Values {
  return swizzle.map((component) => (def.kind === "load_const" ? def.values[component] : intToBits(0, def.bitSize)));
}

/** What SPIR-V leaves undefined stays for the driver, since shaders that work in practice rely on its answer. */
export function evaluateAlu(alu: AluInstr, srcs: readonly Values[]): Values | undefined {
  const values = aluEvaluator(alu.op, operandSize(alu))(srcs, alu.numComponents);
  return values.includes(undefined) || !hasStandardArithmetic(alu) ? undefined : (values as Values);
}

/** The value of an instruction whose sources are constant or undefined, and of a selection with an undefined arm. */
export function foldConstants(b: Builder, alu: AluInstr): Def | undefined {
  const { srcs } = alu;
  if (alu.op === "bcsel" && (srcs[1].def.kind === "undef" || srcs[2].def.kind === "undef")) {
    return materialize(b, srcs[srcs[1].def.kind === "undef" ? 2 : 1]);
  }
  let defined = false;
  for (let i = 0; i < srcs.length; i++) {
    const { kind } = srcs[i].def;
    if (kind === "load_const") defined = true;
    else if (kind !== "undef") return undefined;
  }
  const isCopy = alu.op === "mov" || isGather(alu);
  // These are how a lowered shader spells the constants that its target lacks. One that only decides an if goes with it.
  if ((isCopy || alu.op === "b2b1") && !fitsTarget(alu) && singleUse(alu)?.user.kind !== "if") return undefined;
  if (!defined && isCopy) return b.undef(alu.numComponents, alu.bitSize);
  const values = evaluateAlu(alu, srcs.map(read));
  return values && b.constant(values, alu.bitSize);
}

/** Whether a value is one of two constants, by a one-bit condition in its first source. */
function isChoice(def: Def): def is AluInstr {
  if (def.kind !== "alu") return false;
  if (def.op === "bcsel") return def.srcs[1].def.kind === "load_const" && def.srcs[2].def.kind === "load_const";
  if (def.srcs[0].def.bitSize !== 1) return false;
  const { family } = def.info;
  return family === "b2f" || family === "b2i" || family === "b2b";
}

function arm({ def, swizzle }: Swizzled, taken: boolean): Values {
  if (def.kind !== "alu") return read({ def, swizzle });
  if (def.op === "bcsel") {
    const src = def.srcs[taken ? 1 : 2];
    return read({ def: src.def, swizzle: composeSwizzles(src.swizzle, swizzle) });
  }
  const one = def.info.family === "b2f" ? floatToBits(1, def.bitSize) : def.info.family === "b2i" ? 1 : -1;
  return swizzle.map(() => intToBits(taken ? one : 0, def.bitSize));
}

/**
 * Folds an operation into both arms of a choice between constants. With the rules for booleans, this removes the
 * comparisons that `opt-phi-to-bool` adds.
 *
 *     %w = b2i32 %p
 *     %c = ine %w, 0        →        %c = bcsel %p, true, false
 */
export function foldChoice(b: Builder, alu: AluInstr): Def | undefined {
  const { srcs } = alu;
  let choice: Swizzled | undefined;
  for (let i = 0; i < srcs.length; i++) {
    const src = srcs[i];
    if (isKnown(src.def)) continue;
    if (!isChoice(src.def) || (choice && (choice.def !== src.def || !swizzlesEqual(choice.swizzle, src.swizzle)))) {
      return undefined;
    }
    choice = src;
  }
  return choice && !alu.info.output.components ? foldArms(b, alu, choice) : undefined;
}

function foldArms(b: Builder, alu: AluInstr, choice: Swizzled): Def | undefined {
  const { srcs, numComponents, bitSize } = alu;
  const [whenTrue, whenFalse] = [true, false].map((taken) =>
    evaluateAlu(
      alu,
      srcs.map((src) => arm(src, taken)),
    ),
  );
  if (!whenTrue || !whenFalse || !isNative(b.shader.info.target, "bcsel", 1, bitSize)) return undefined;
  const [{ def, swizzle }] = choice.def.srcs;
  const arms = [whenTrue, whenFalse].map((values) => ({
    def: b.constant(values, bitSize),
    swizzle: identitySwizzle(numComponents),
  }));
  const condition = { def, swizzle: composeSwizzles(swizzle, choice.swizzle) };
  return buildAlu(b, "bcsel", [condition, ...arms], numComponents, alu.flags & Flag.relaxedPrecision);
}
