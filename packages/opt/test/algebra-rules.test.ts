import {
  type AluInstr,
  aluFamilyOp,
  aluInfo,
  type BitSize,
  Builder,
  before,
  bitsToFloat,
  type ConstValue,
  createShader,
  type Def,
  Flag,
  findAluInfo,
  floatToBits,
  instrs,
  intToBits,
  setFlags,
} from "@nir/core";
import { describe, expect, test } from "vitest";
import { RuleSet } from "../src/algebra/rewrite.js";
import { a, type Expression, exact, inexact, type Operation, type Rule } from "../src/algebra/rule.js";
import { allRules } from "../src/algebra/rules/index.js";
import { sharedInfo } from "../src/algebra/terms.js";
import { evaluate, picker, type Values } from "./alu-expressions.js";

const SIZES = [1, 8, 16, 32, 64] as const;
const ORDINARY = [0, 1, -1, 2, -2, 0.5, -0.5, 3, 0.3, -1.7, 5.25, 11.1];
const SPECIAL = [-0, Number.NaN, Infinity, -Infinity];
const INTEGERS = [0, 1, -1, 2, -2, 3, 4, 7, 8, 15, 16, 24, 31, 32, 63, 100, 255, -256];

const pick = picker(1);

function pools(size: BitSize) {
  const top = 1n << BigInt(size - 1);
  const integers = [...INTEGERS, top, top - 1n, top + 1n, 0x9e3779b97f4a7c15n].map((x) => intToBits(x, size));
  if (size < 16) return { integers, ordinary: integers, floats: integers };
  const ordinary = ORDINARY.map((x) => floatToBits(x, size));
  const special = SPECIAL.map((x) => floatToBits(x, size));
  const extremes = [1n, top + 1n, BigInt(special[2]) - 1n, BigInt(special[3]) - 1n].map((x) => intToBits(x, size));
  return { integers, ordinary, floats: [...ordinary, ...special, ...special, ...extremes] };
}
const POOLS = new Map(SIZES.map((size) => [size, pools(size)]));

function show(source: Expression): string {
  if (typeof source === "number") return Object.is(source, -0) ? "-0" : `${source}`;
  if ("slot" in source) return "abcklmpqd"[source.slot];
  if ("float" in source) return source.float.toFixed(1);
  if ("sizeOf" in source) return `size(${show(source.sizeOf)})`;
  return "once" in source
    ? show(source.once)
    : `${source[0]}(${(source.slice(1) as Expression[]).map(show).join(", ")})`;
}

/** Builds a pattern, with `undef` standing for its variables, or gives nothing if these sizes do not suit it. */
function instantiate(rule: Rule, sizes: readonly BitSize[], width: number) {
  const b = new Builder(createShader("compute"));
  const variables = new Map<number, Def>();
  const floats = new Set<Def>();

  function operation([name, ...operands]: Operation, width: number, size: BitSize, depth: number) {
    const op = findAluInfo(name)?.name ?? aluFamilyOp(name, sharedInfo(name).output.components ? 3 : size);
    if (!op) return undefined;
    const { inputs, output, bitSizes } = aluInfo(op);
    const open = output.bitSize && inputs.some((input) => !input.bitSize);
    const unsized = open ? sizes[Math.min(depth + 1, 2)] : output.bitSize ? 32 : size;
    if ((output.bitSize || size) !== size || !bitSizes.includes(unsized)) return undefined;
    const srcs = inputs.map(({ components, bitSize, type }, i) =>
      operand(operands[i], components || width, bitSize || unsized, type === "float", depth + (open ? 1 : 0)),
    );
    return srcs.includes(undefined) ? undefined : b.alu(op, srcs as Def[], width);
  }

  function operand(source: Expression, width: number, size: BitSize, isFloat: boolean, depth: number): Def | undefined {
    if (typeof source === "number") return isFloat ? b.float(source, size) : b.int(source, size);
    if ("float" in source) return size < 16 ? undefined : b.float(source.float, size);
    if ("sizeOf" in source) throw new Error("a pattern cannot hold a size");
    if (!("slot" in source)) return operation("once" in source ? source.once : source, width, size, depth);
    const pool = POOLS.get(size)![!isFloat ? "integers" : rule.changes === "nothing" ? "floats" : "ordinary"];
    const def =
      variables.get(source.slot) ??
      (source.accepts === "constant" ? b.constant([pick(pool)], size) : b.undef(width, size));
    variables.set(source.slot, def);
    if (isFloat) floats.add(def);
    return def.bitSize !== size || (source.accepts === "boolean" && size !== 1) ? undefined : def;
  }

  const root = operation(rule.pattern, width, sizes[0], 0);
  return root && { b, root, variables: [...variables.values()], floats };
}

/** Whether a result is as near to the pattern's as the rule says, on inputs that are all ordinary or not. */
function keepsPromise(
  { changes }: Rule,
  size: BitSize,
  old: ConstValue,
  now: ConstValue | undefined,
  ordinary: boolean,
) {
  if (old === now) return true;
  if (now === undefined || size < 16) return false;
  const [x, y] = [bitsToFloat(old, size), bitsToFloat(now, size)];
  if (changes === "nothing") return false;
  if (x === y) return true;
  if (changes === "zeroSign") return false;
  if (!ordinary || !Number.isFinite(x)) return true;
  return Math.abs(x - y) <= (size === 16 ? 2e-2 : size === 32 ? 1e-5 : 1e-13) * Math.max(4, Math.abs(x));
}

/** Any NaN may stand for another. */
function canonical(values: Values, size: BitSize, isFloat: boolean): Values {
  return values.map((x) => (isFloat && x !== undefined ? floatToBits(bitsToFloat(x, size), size) : x));
}

function compare(
  rule: Rule,
  { root, variables, floats }: NonNullable<ReturnType<typeof instantiate>>,
  result: Def,
  trials: number,
) {
  const isFloat =
    root.info.output.type === "float" || variables.some((v) => floats.has(v) && v.bitSize === root.bitSize);
  for (let trial = 0; trial < trials; trial++) {
    const ordinary = trial % 3 === 0;
    const known = new Map<Def, Values>();
    for (const def of variables) {
      const pool = POOLS.get(def.bitSize as 1)![!floats.has(def) ? "integers" : ordinary ? "ordinary" : "floats"];
      known.set(
        def,
        def.kind === "load_const" ? [...def.values] : Array.from({ length: def.numComponents }, () => pick(pool)),
      );
    }
    const [old, now] = [root, result].map((def) => canonical(evaluate(def, known), root.bitSize, isFloat));
    if (old.every((x, i) => x === undefined || keepsPromise(rule, root.bitSize, x, now[i], ordinary))) continue;
    return `${root.bitSize} bits, from ${variables.map((def) => `[${known.get(def)}]`)}: ${old} became ${now}`;
  }
  return undefined;
}

/** Applies a rule at every combination of sizes that suits it, and reports the first fault. */
function check(rule: Rule) {
  const rules = new RuleSet([rule]);
  const seen = new Set<string>();
  // Geometric functions are built for three components, which whatever is around them must have too.
  const width = /dot|length|distance|normalize|reflect|cross|ball|bany/.test(show(rule.pattern)) ? 3 : 1;
  let fired = 0;
  for (const sizes of SIZES.flatMap((x) => SIZES.flatMap((y) => SIZES.map((z) => [x, y, z])))) {
    const sample = instantiate(rule, sizes, 3);
    const signature = sample && `${instrs(sample.b.shader).map((instr) => instr.bitSize)}`;
    if (!signature || seen.has(signature)) continue;
    seen.add(signature);
    const builds = sample.variables.some((def) => def.kind === "load_const") ? (rule.condition ? 120 : 30) : 2;
    for (let i = 0; i < builds; i++) {
      const made = instantiate(rule, sizes, i % 2 ? 3 : width)!;
      made.b.cursor = before(made.root);
      const result = rules.rewrite(made.b, made.root);
      if (!result) continue;
      fired++;
      if (result.bitSize !== made.root.bitSize || result.numComponents !== made.root.numComponents)
        return "wrong shape";
      const fault = compare(rule, made, result, builds > 2 ? 6 : 100);
      if (fault) return fault;
    }
  }
  return fired ? undefined : "never applies";
}

const name = (rule: Rule) => `${show(rule.pattern)} → ${show(rule.replacement)}`;

test("both sides of every rule agree, at each size, as closely as the rule says", () => {
  const faults = allRules().map((rule) => [name(rule), check(rule)]);
  expect(faults.filter(([, fault]) => fault).map((line) => line.join(": "))).toEqual([]);
});

describe("that check rejects", () => {
  test.each(
    [
      exact(["fadd", a, 0], a),
      exact(["fmul", a, 0], 0),
      exact(["feq", a, a], -1),
      exact(["idiv", a, 2], ["ishr", a, 1]),
      exact(["ige", ["iabs", a], 0], -1),
      inexact("zeroSign", ["fsub", a, a], 0),
      inexact("rounding", ["fsqrt", ["fmul", a, a]], a),
      inexact("rounding", ["fdiv", 1, ["fsqrt", a]], ["frsq", a]),
    ].map((rule) => [name(rule), rule] as const),
  )("%s", (_, rule) => {
    expect(check(rule)).toMatch(/became/);
  });
});

test("no inexact rule applies when any instruction that it matches is exact", () => {
  const applied = allRules().filter((rule) => {
    const made =
      rule.changes === "nothing" ? undefined : instantiate(rule, [32, rule.pattern[0] === "bcsel" ? 32 : 1, 32], 3);
    if (!made) return false;
    const matched = instrs(made.b.shader).filter((instr): instr is AluInstr => instr.kind === "alu");
    return matched.some((marked) => {
      for (const alu of matched) setFlags(alu, alu === marked ? Flag.exact : 0);
      return new RuleSet([rule]).rewrite(made.b, made.root);
    });
  });
  expect(applied.map(name)).toEqual([]);
});

test("no rule fuses a multiply and an add", () => {
  const fusing = allRules().filter(
    (rule) => show(rule.replacement).includes("ffma") && !show(rule.pattern).includes("ffma"),
  );
  expect(fusing.map(name)).toEqual([]);
});
