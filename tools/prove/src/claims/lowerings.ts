// The arithmetic of division by constants and of 64-bit integers as pairs, as the lowerings build it.
import { type AluOp, aluInfo, type BitSize, type Def, intToBits } from "@nir/core";
import { type Formula, int64Formulas, optIdivConst } from "@nir/lower";
import type { Claim, Theorem } from "../program.js";
import { Scene } from "./scene.js";

/**
 * The factor for a divisor is found by a search, so each divisor is a claim of its own: all of them at 8 bits, and at the
 * other sizes some for each way that the code can go. 7 needs a factor that is one bit too long, 14 a shift beforehand,
 * and 641 no shift at all. A signed remainder, which is slow to prove, is built on the quotient and needs none of those.
 */
function divisors(op: AluOp, size: BitSize): bigint[] {
  if (size === 8) return Array.from({ length: 255 }, (_, i) => BigInt(i + 1));
  const top = 1n << BigInt(size - 1);
  const factors = op === "irem" || op === "imod" ? [] : [7n, -7n, 10n, 14n, 641n];
  return [1n, -1n, 2n, -4n, 3n, -3n, top - 1n, top, top + 1n, ...factors];
}

function divisionClaim(op: AluOp, size: BitSize, divisor: bigint): Claim {
  const scene = new Scene();
  const { b, program } = scene;
  const result = scene.output(b.alu(op, [scene.input("n", size), b.constant([intToBits(divisor, size)], size)]));
  const before = scene.slots(result());
  if (!optIdivConst(b.shader)) throw new Error(`${op} by ${divisor} was left as it is`);
  return { variant: `${size} by ${divisor}`, grade: "bits", program, before, after: scene.slots(result()) };
}

/** One step of the lowering. What it builds may hold other 64-bit opcodes, which have theorems of their own. */
function formulaClaims(op: AluOp, formula: Formula): Claim[] {
  const { inputs, output, bitSizes } = aluInfo(op);
  const sizes = inputs.every((input) => input.bitSize) ? [32 as const] : bitSizes;
  return sizes.flatMap((size): Claim[] => {
    if (![...inputs, output].some(({ type, bitSize }) => type !== "float" && (bitSize || size) === 64)) return [];
    const scene = new Scene();
    const operands = inputs.map((input, i) => scene.input("abcd"[i], input.bitSize || size));
    const before = scene.slots(scene.b.alu(op, operands));
    const after = scene.slots(formula<Def>(scene.b, ...(operands as [Def, Def, Def, Def])));
    return [{ variant: `${size}`, grade: "bits", program: scene.program, before, after }];
  });
}

export function loweringTheorems(): Theorem[] {
  const byConstants = (["udiv", "umod", "idiv", "irem", "imod"] as const).map((op) => ({
    name: `opt-idiv-const: ${op}`,
    claims: () => aluInfo(op).bitSizes.flatMap((size) => divisors(op, size).map((d) => divisionClaim(op, size, d))),
  }));
  const pairs = (Object.entries(int64Formulas()) as [AluOp, Formula][])
    .map(([op, formula]) => ({ name: `lower-int64: ${op}`, claims: () => formulaClaims(op, formula) }))
    .filter(({ claims }) => claims().length > 0);
  return [...byConstants, ...pairs];
}
