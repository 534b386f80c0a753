// A proof is only as good as the solver's meaning of each opcode, so those are compared with the folder's.
import { type AluOp, aluInfo, type BitSize, bitsToFloat, type ConstValue } from "@nir/core";
import { THEORIES } from "./decide.js";
import { compileProgram, type Values } from "./fold.js";
import { Program, type Slot } from "./program.js";
import { all, call, encodeProgram, equal, type MakeTheory, NoMeaning, not, Query, type Term } from "./query.js";
import { edgeValues, Samples } from "./samples.js";
import type { Solve } from "./solver.js";
import { rational } from "./theories/reals.js";

const EFFORT = 20_000_000;
/** Sets of operands for each opcode and size. A wide opcode gets fewer, since each has many components. */
const TRIALS = 96;
const REAL_TRIALS = 12;
/** The theory of reals is told the result in doubles, to within this. */
const REAL_TOLERANCE = 1e-9;

/** Operands for an opcode: every edge value in each place, and then random ones. */
function operandSets(op: AluOp, size: BitSize, areReal: boolean): ConstValue[][][] {
  const { inputs } = aluInfo(op);
  const samples = new Samples(`${op} ${size}`);
  const count = Math.ceil((areReal ? REAL_TRIALS : TRIALS) / Math.max(1, inputs[0].components / 2));
  return Array.from({ length: count }, (_, trial) => {
    const operands = inputs.map(({ type, bitSize, components }, i) => {
      const [own, isFloat] = [bitSize || size, type === "float"];
      const edges = edgeValues(own, isFloat);
      return Array.from({ length: components || 1 }, () => {
        if (areReal) return own === 1 ? samples.below(2) : samples.moderate(own);
        if (trial >= count / 2) return samples.next(own, isFloat);
        return i === 0 && !components ? edges[trial % edges.length] : samples.edge(own, isFloat);
      });
    });
    // Equal operands are an edge too, and chance seldom gives them.
    if (trial % 8 === 7 && inputs[1] === inputs[0]) operands[1] = operands[0];
    return operands;
  });
}

function isCloseReal(value: unknown, expected: number): Term {
  const error = call("abs", call("-", (value as { term: Term }).term, rational(expected)));
  return call("<=", error, rational(REAL_TOLERANCE * Math.max(1, Math.abs(expected))));
}

/** The facts that say that a theory gives what the folder gives, for each set of operands. */
function agreement(op: AluOp, size: BitSize, makeTheory: MakeTheory, sets: readonly ConstValue[][][]): Query {
  const { inputs } = aluInfo(op);
  const program = new Program();
  const results: Slot[] = sets.flatMap((operands) =>
    program.apply(
      op,
      operands.map((values, i) => values.map((bits) => program.constant(bits, inputs[i].bitSize || size))),
    ),
  );
  const expected: Values = [];
  compileProgram(program)(expected);
  const query = new Query();
  const theory = makeTheory(query);
  const { values, defined } = encodeProgram(query, theory, program);
  for (const slot of results) {
    const bits = expected[slot];
    if (bits === undefined) query.assert(not(defined[slot]));
    else if (makeTheory === THEORIES.reals && program.sizes[slot] > 1)
      query.assert(all(defined[slot], isCloseReal(values[slot], bitsToFloat(bits, program.sizes[slot]))));
    else {
      const isAlike = theory.alike(values[slot], theory.constant(bits, program.sizes[slot]), "bits");
      query.assert(all(defined[slot], equal(isAlike, "true")));
    }
  }
  return query;
}

/**
 * Operands on which a theory's meaning of an opcode is not the folder's, if any are found. A function that the theory knows
 * only in part passes if what it knows does not contradict the folder.
 */
export async function findWrongMeaning(
  op: AluOp,
  size: BitSize,
  makeTheory: MakeTheory,
  solve: Solve,
): Promise<string | undefined> {
  const agrees = async (sets: readonly ConstValue[][][]): Promise<boolean> =>
    (await solve(agreement(op, size, makeTheory, sets).toString(), EFFORT)).kind === "model";
  const sets = operandSets(op, size, makeTheory === THEORIES.reals);
  try {
    if (await agrees(sets)) return undefined;
  } catch (error) {
    if (error instanceof NoMeaning) return undefined;
    throw error;
  }
  for (const operands of sets)
    if (!(await agrees([operands])))
      return operands.map((values) => values.map((x) => `0x${x.toString(16)}`)).join("; ");
  return "several sets of operands together";
}
