// The optimiser's rewrite rules as theorems. A pattern is built as IR at each size and width that it can have, and the
// optimiser's own matcher and planner then make its replacement and its condition. Only the constants stay unknown.
import { type AluInstr, type AluOp, aluInfo, aluOps, type BitSize, type Def, floatToBits, intToBits } from "@nir/core";
import {
  type Change,
  type Expression,
  instantiateRule,
  type Operation,
  type Rule,
  type Variable,
} from "@nir/opt/rules";
import type { Claim, Grade, Program, Slot, Theorem } from "../program.js";
import { product } from "./product.js";
import { Scene } from "./scene.js";

const VARIABLE_NAMES = "abcklmpqd";
const SIZES: readonly BitSize[] = [1, 8, 16, 32, 64];
const WIDTHS = [1, 2, 3, 4, 5, 8, 16];
const GRADES: Readonly<Record<Change, Grade>> = {
  nothing: "bits",
  zeroSign: "zeroSign",
  rounding: "reals",
  nonFinite: "reals",
};

function spell(source: Expression): string {
  if (typeof source === "number") return Object.is(source, -0) ? "-0" : `${source}`;
  if ("slot" in source) return VARIABLE_NAMES[source.slot];
  if ("float" in source) return source.float.toFixed(1);
  if ("sizeOf" in source) return `size(${spell(source.sizeOf)})`;
  if ("once" in source) return spell(source.once);
  return `${source[0]}(${(source.slice(1) as Expression[]).map(spell).join(", ")})`;
}

/** A part of a pattern with every size and width decided. */
type Shaped = { readonly size: BitSize; readonly width: number } & (
  | { readonly variable: Variable }
  | { readonly literal: number; readonly isFloat: boolean }
  | { readonly op: AluOp; readonly operands: readonly Shaped[] }
);

function members(name: string): AluOp[] {
  const named = aluOps().filter((op) => op === name);
  return named.length ? named : aluOps().filter((op) => aluInfo(op).family === name);
}

/** The ways in which an expression can have a result of this size and width. */
function shapes(source: Expression, size: BitSize, width: number, isFloat: boolean): Shaped[] {
  if (typeof source === "number") return [{ size, width, literal: source, isFloat }];
  if ("float" in source) return size < 16 ? [] : [{ size, width, literal: source.float, isFloat: true }];
  if ("slot" in source) return source.accepts === "boolean" && size !== 1 ? [] : [{ size, width, variable: source }];
  if ("sizeOf" in source) throw new Error("a pattern cannot hold a size");
  const [name, ...operands] = "once" in source ? source.once : source;
  return members(name).flatMap((op) => {
    const { inputs, output, bitSizes } = aluInfo(op);
    if ((output.bitSize || size) !== size || (output.components > 1 && output.components !== width)) return [];
    const isFree = output.bitSize && inputs.some((input) => !input.bitSize);
    return (isFree ? bitSizes : bitSizes.filter((one) => one === size)).flatMap((unsized) =>
      product(
        inputs.map((input, i) =>
          shapes(operands[i], input.bitSize || unsized, input.components || width, input.type === "float"),
        ),
      ).map((chosen) => ({ size, width, op, operands: chosen })),
    );
  });
}

function parts(shaped: Shaped): Shaped[] {
  return [shaped, ...("op" in shaped ? shaped.operands.flatMap(parts) : [])];
}

function typeName({ size, width }: Shaped): string {
  return `${size}${width > 1 ? `x${width}` : ""}`;
}

/** Whether each variable has one size and width throughout. */
function isConsistent(shaped: Shaped): boolean {
  const uses = parts(shaped).filter((part) => "variable" in part);
  return uses.every((use) =>
    uses.every((other) => other.variable !== use.variable || typeName(other) === typeName(use)),
  );
}

/** Components do not mix unless an opcode has a fixed width, so the narrowest root that fits stands for the wider ones. */
function instances(pattern: Operation): Shaped[] {
  const byOpcodes = new Map<string, Shaped>();
  for (const size of SIZES)
    for (const width of WIDTHS)
      for (const shaped of shapes(pattern, size, width, false).filter(isConsistent)) {
        const key = parts(shaped).map((part) => ("op" in part ? part.op + part.size : part.size));
        if (!byOpcodes.has(`${key}`)) byOpcodes.set(`${key}`, shaped);
      }
  return [...byOpcodes.values()];
}

function buildPattern(scene: Scene, shaped: Shaped, variables: Map<Variable, Def>): Def {
  const { b } = scene;
  const { size, width } = shaped;
  if ("literal" in shaped)
    return b.constant(new Array(width).fill((shaped.isFloat ? floatToBits : intToBits)(shaped.literal, size)), size);
  if ("variable" in shaped) {
    const { variable } = shaped;
    const def = variables.get(variable) ?? scene.input(spell(variable), size, width, variable.accepts !== "constant");
    variables.set(variable, def);
    return def;
  }
  const operands = shaped.operands.map((operand) => buildPattern(scene, operand, variables));
  return b.alu(shaped.op, operands, aluInfo(shaped.op).output.components || width);
}

/** What the steps from `first` on make of constants alone. The optimiser folds those, and gives up if one is undefined. */
function foldedSlots(program: Program, first: number): Slot[] {
  const constants = program.inputs.filter((input) => !input.mayBeUndefined).map(({ slot }) => slot);
  const known = new Set([...constants, ...program.constants.keys()]);
  return program.steps.slice(first).flatMap(({ operands, results }) => {
    if (!operands.flat().every((slot) => known.has(slot))) return [];
    for (const slot of results) known.add(slot);
    return results;
  });
}

function claimOf(rule: Rule, shaped: Shaped): Claim[] {
  const scene = new Scene();
  const { b, program } = scene;
  const variables = new Map<Variable, Def>();
  const root = buildPattern(scene, shaped, variables) as AluInstr;
  const instance = instantiateRule(b, rule, root);
  if (!instance) return [];

  const before = scene.slots(root);
  const patternSteps = program.steps.length;
  const after = scene.slots(instance.replacement);
  const conditions = instance.condition && scene.slots(instance.condition);
  const variant = [...new Set(parts(shaped).map(typeName))].join(" ");
  const given = foldedSlots(program, patternSteps);
  return [{ variant, grade: GRADES[rule.changes], program, before, after, conditions, given }];
}

export function ruleTheorem(rule: Rule): Theorem {
  const { pattern, replacement, condition } = rule;
  return {
    name: `${spell(pattern)} → ${spell(replacement)}${condition ? ` if ${spell(condition)}` : ""}`,
    claims: () => instances(pattern).flatMap((shaped) => claimOf(rule, shaped)),
  };
}
