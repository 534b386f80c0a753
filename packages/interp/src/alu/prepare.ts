import {
  type AluInstr,
  type AluOp,
  aluEvaluator,
  aluScalarEvaluator,
  type BitSize,
  type ConstValue,
  isVecOp,
} from "@nir/core";
import type { Program } from "../machine/program.js";
import { eachLane, type Reg, type Step } from "../machine/wave.js";
import { indexedStep, logicStep, selectStep } from "./choices.js";
import { controlResults, controlSources } from "./float-controls.js";
import { dotStep, type Fallback, kernelOf } from "./kernels.js";
import { breakTies, isFormula, isRounded, mayIgnoreNans, nudgeResults, nudgeSources, replaceNans } from "./nudge.js";

type Vector = readonly Reg[];

/** Computes one component in one lane with core's evaluator. `sizes` are those of the sources. */
function evaluated(op: AluOp, unsized: BitSize, d: Reg, srcs: Vector, sizes: readonly BitSize[]): Fallback {
  const evaluate = aluScalarEvaluator(op, unsized)!;
  return (wave, lane) => {
    const a = wave.get(srcs[0], lane, sizes[0]);
    const b = srcs.length > 1 ? wave.get(srcs[1], lane, sizes[1]) : 0;
    const c = srcs.length > 2 ? wave.get(srcs[2], lane, sizes[2]) : 0;
    const e = srcs.length > 3 ? wave.get(srcs[3], lane, sizes[3]) : 0;
    const known = a !== undefined && b !== undefined && c !== undefined && e !== undefined;
    wave.set(d, lane, known ? evaluate(a, b, c, e) : undefined);
  };
}

function componentStep(op: AluOp, unsized: BitSize, d: Reg, srcs: Vector, sizes: readonly BitSize[]): Step {
  const [a, b = a, c = a] = srcs;
  if (op === "bcsel" || op === "b32csel") return selectStep(d, a, b, c, unsized);
  if (op === "iand" || op === "ior") return logicStep(op === "iand", d, a, b, unsized);
  const fallback = evaluated(op, unsized, d, srcs, sizes);
  const kernel = unsized === 32 ? kernelOf(op) : undefined;
  return kernel ? kernel(op, d, a, b, c, fallback) : eachLane(fallback);
}

/** An opcode with operands of fixed widths. Lanes often agree, so a result is kept until a source differs. */
function wholeStep(op: AluOp, unsized: BitSize, d: Vector, srcs: readonly Vector[], sizes: readonly BitSize[]): Step {
  const evaluate = aluEvaluator(op, unsized);
  const values = srcs.map((regs) => regs.map((): ConstValue | undefined => undefined));
  let result: (ConstValue | undefined)[] = [];
  return eachLane((wave, lane) => {
    let same = true;
    let known = true;
    for (let s = 0; s < srcs.length; s++) {
      for (let c = 0; c < srcs[s].length; c++) {
        const bits = wave.get(srcs[s][c], lane, sizes[s]);
        same &&= bits === values[s][c];
        known &&= bits !== undefined;
        values[s][c] = bits;
      }
    }
    if (!same) result = known ? evaluate(values as ConstValue[][], d.length) : [];
    for (let c = 0; c < d.length; c++) wave.set(d[c], lane, result[c]);
  });
}

/** Products of matrices and vectors, as one dot product for each result, so that each is defined by itself. */
function prepareProduct(program: Program, d: Vector, [a, b]: readonly Vector[], inner: number, size: BitSize): void {
  const rows = a.length / inner;
  for (const [i, reg] of d.entries()) {
    const start = Math.floor(i / rows) * inner;
    const factors = [a.filter((_, j) => j % rows === i % rows), b.slice(start, start + inner)];
    if (size === 32) program.emit(dotStep(reg, factors[0], factors[1]));
    else if (inner === 1) program.emit(componentStep("fmul", size, reg, factors.flat(), [size, size]));
    else program.emit(wholeStep(`fdot${inner}` as AluOp, size, [reg], factors, [size, size]));
  }
}

/** The 32-bit geometric functions, from the fast paths of their steps. Returns whether it knew the opcode. */
function prepareGeometry(program: Program, family: string | undefined, d: Vector, [a, b]: readonly Vector[]): boolean {
  const apply = (op: AluOp, srcs: Vector, to = program.allocate()): Reg => {
    program.emit(componentStep(op, 32, to, srcs, [32, 32]));
    return to;
  };
  const dot = (x: Vector, y: Vector): Reg => {
    const to = program.allocate();
    program.emit(dotStep(to, x, y));
    return to;
  };
  const length = (x: Vector, to?: Reg): Reg => (x.length > 1 ? apply("fsqrt", [dot(x, x)], to) : apply("fabs", x, to));
  if (family === "flength") length(a, d[0]);
  else if (family === "fdistance") {
    const difference = a.map((x, i) => apply("fsub", [x, b[i]]));
    length(difference, d[0]);
  } else if (family === "fnormalize") {
    const divisor = length(a);
    program.emit(({ floats, undef, lanes, count }) => {
      for (let i = 0; i < count; i++) if (floats[divisor + lanes[i]] === 0) undef[divisor + lanes[i]] = 1;
    });
    for (const [i, to] of d.entries()) apply("fdiv", [a[i], divisor], to);
  } else if (family === "freflect") {
    const cosine = dot(a, b);
    const twice = apply("fadd", [cosine, cosine]);
    for (const [i, to] of d.entries()) apply("fsub", [a[i], apply("fmul", [b[i], twice])], to);
  } else return false;
  return true;
}

/** The length of the sums in a product of matrices or vectors; `undefined` for another opcode. */
function innerLength({ family, shape }: AluInstr["info"]): number | undefined {
  if (family === "fmat_mul" || family === "fmat_mul_vec") return shape![0];
  if (family === "fvec_mul_mat") return shape![1];
  return family === "fmat_scale" || family === "fouter_product" ? 1 : undefined;
}

function prepareOperation(program: Program, alu: AluInstr, d: Vector, srcs: readonly Vector[]): void {
  const { name: op, inputs, output, family } = alu.info;
  const sizes = alu.srcs.map((src) => src.def.bitSize);
  const unsized = sizes[inputs.findIndex((input) => !input.bitSize)] ?? alu.bitSize;
  const inner = innerLength(alu.info);
  const [a, b, c] = srcs;
  if (!output.components) {
    for (const [i, reg] of d.entries()) {
      const operands = srcs.map((regs) => regs[i]);
      program.emit(componentStep(op, unsized, reg, operands, sizes));
    }
  } else if (inner) prepareProduct(program, d, srcs, inner, unsized);
  else if (family === "fdot" && unsized === 32) program.emit(dotStep(d[0], a, b));
  else if (family === "vector_extract") program.emit(indexedStep(d[0], b[0], unsized, (index) => a[index]));
  else if (family === "vector_insert") {
    for (const [i, reg] of d.entries())
      program.emit(
        indexedStep(reg, c[0], unsized, (index) => (index === i ? b[0] : index < a.length ? a[i] : undefined)),
      );
  } else if (unsized !== 32 || !prepareGeometry(program, family, d, srcs))
    program.emit(wholeStep(op, unsized, d, srcs, sizes));
}

/** The registers of a result that only rearranges its sources. */
function rearranged({ op, info }: AluInstr, srcs: readonly Vector[]): Vector | undefined {
  if (op === "mov" || isVecOp(op)) return srcs.flat();
  if (info.family !== "ftranspose") return undefined;
  const [columns, rows] = info.shape!;
  return srcs[0].map((_, i) => srcs[0][(i % columns) * rows + Math.floor(i / columns)]);
}

function undefineWideShifts(program: Program, { bitSize }: AluInstr, d: Vector, counts: Vector): void {
  program.emit(
    eachLane(({ words, undef }, lane) => {
      for (let c = 0; c < d.length; c++) if (words[counts[c] + lane] >= bitSize) undef[d[c] + lane] = 1;
    }),
  );
}

export function prepareAlu(program: Program, alu: AluInstr): void {
  let srcs = alu.srcs.map((src) => program.swizzled(src));
  const shared = rearranged(alu, srcs);
  if (shared) {
    program.alias(alu, shared);
    return;
  }
  srcs = controlSources(program, alu, srcs);
  const nudge = program.options.nudge && isRounded(alu);
  if (nudge && isFormula(alu)) srcs = srcs.map((regs, i) => nudgeSources(program, regs, alu.srcs[i].def.bitSize));
  if (program.options.nudge && mayIgnoreNans(program.shader, alu))
    srcs = srcs.map((regs, i, all) => replaceNans(program, regs, alu.srcs[i].def.bitSize, all[(i + 1) % all.length]));
  if (program.options.nudge && alu.op === "fround") srcs = [breakTies(program, srcs[0], alu.bitSize)];
  prepareOperation(program, alu, program.regs(alu), srcs);
  if (program.options.strictShifts && /^(ishl|ishr|ushr)$/.test(alu.op))
    undefineWideShifts(program, alu, program.regs(alu), srcs[1]);
  controlResults(program, alu, program.regs(alu), srcs);
  if (nudge) nudgeResults(program, alu, program.regs(alu), srcs);
}
