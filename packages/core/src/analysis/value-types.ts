import { type BaseType, findAluInfo } from "../alu/index.js";
import { findSizedType } from "../intrinsics/indices.js";
import type { AluInstr, Def, DerefInstr, IntrinsicInstr, Src } from "../ir/instr.js";
import type { ShaderFunction } from "../ir/shader.js";
import { InstrMap } from "../ir/side-tables.js";
import { isNumericType } from "../types/query.js";
import { matrixType, type NumericType, type Type, vectorType } from "../types/types.js";

/** How a target language computes on integers. */
export interface ValueTypeOptions {
  /** An `iadd`, `iand` and the like may mix signed and unsigned sources and results, as in SPIR-V. Default `false`. */
  readonly mixedSigns?: boolean;
}

/** What one end of a use says: a type, only a base, any integer, "the same as the user's result", or nothing. */
type Hint = Type | BaseType | "integer" | "same" | undefined;

/** The columns of an opcode's matrix at a source's position, or at -1 of its result; else 0. */
export function matrixColumns({ info: { family, shape } }: AluInstr, at: number): number {
  if (family === "fmat_mul") return shape![at ? 2 : 0];
  if (family === "ftranspose") return shape![at < 0 ? 1 : 0];
  if (family === "fmat_scale" || family === "finverse") return at < 1 ? shape![0] : 0;
  const only = family === "fouter_product" ? -1 : family === "fvec_mul_mat" ? 1 : 0;
  return at === only && (only || family === "fmat_mul_vec" || family === "fdeterminant") ? shape![0] : 0;
}

function aluHint(alu: AluInstr, at: number): Hint {
  const { type, bitSize, components } = at < 0 ? alu.info.output : alu.info.inputs[at];
  if (type === "any") return "same";
  if (type !== "float") return !bitSize && alu.info.anySign ? "integer" : type;
  const columns = components > 3 && matrixColumns(alu, at);
  return columns ? matrixType(columns, (components / columns) | 0, alu.bitSize) : type;
}

/** What an intrinsic says of a source, or at -1 of its result. */
export function intrinsicHint(instr: IntrinsicInstr, at: number): Hint {
  const { info, indices, srcs } = instr;
  const first = srcs.length ? srcs[0].def : undefined;
  const reduced = indices.reductionOp && findAluInfo(indices.reductionOp)?.output.type;
  if (info.derivative || instr.op === "vote_feq" || reduced === "float") return "float";
  if (indices.form) return at < 0 ? indices.form.element : undefined;
  if (info.srcs[0]?.deref && instr.op !== "rq_load") {
    const { type } = first as DerefInstr;
    const isData = at < 0 ? info.result?.like !== undefined || indices.destType : at === info.storedSrc;
    if (isData) return type.kind === "image" ? type.element.base : type;
    return type.kind === "image" ? "int" : undefined;
  }
  if (info.result?.like === 0 && at < 1) return "same";
  if (at >= 0) return undefined;
  if (instr.op === "load_param") return instr.block.fn.params[instr.indices.paramIdx].type;
  if (indices.destType) return findSizedType(indices.destType)?.base;
  return indices.specConstant?.type ?? info.result?.type ?? "uint";
}

/** What an instruction itself says of its result. */
function resultHint(def: Def): Hint {
  if (def.kind === "alu") return aluHint(def, -1);
  if (def.kind === "intrinsic") return intrinsicHint(def, -1);
  return def.kind === "tex" ? findSizedType(def.params.destType)?.base : def.kind === "deref" ? "uint" : "same";
}

function useHint(use: Src, at: number): Hint {
  const { user } = use;
  if (user.kind === "alu") return aluHint(user, at);
  if (user.kind === "intrinsic") return intrinsicHint(user, at);
  if (user.kind === "call") return user.callee.params[at].type;
  if (user.kind === "tex") return user.info.coord === "float" && use.tag !== "offset" ? "float" : "int";
  return user.kind === "phi" ? "same" : undefined;
}

/**
 * Gives a function's values the types that a typed language needs, so that few uses need a bitcast. An instruction
 * that fixes its result's type gets that one; values joined by phis, moves, selects and the like share the type that
 * most of their sources and uses have. A constant can take any type at each use, so it joins nothing.
 *
 * Types are worked out on request, and hold until the function is edited. A matrix type has no layout; a value of
 * more than four components that nothing uses as a matrix is a vector.
 */
export function valueTypes(fn: ShaderFunction, options?: ValueTypeOptions): (def: Def) => NumericType {
  const known = new InstrMap<NumericType>(fn);
  const joins = (hint: Hint): boolean => hint === "same" || (hint === "integer" && !options?.mixedSigns);

  function infer(start: Def): void {
    const group = [start];
    const votes = { int: 0, uint: 0, float: 0, bool: 0 };
    const columns: number[] = [];
    let integer = false;
    const vote = (hint: Hint, weight: number): void => {
      if (hint === "integer") votes.int += weight / 64;
      else if (typeof hint === "string") votes[hint as BaseType] += hint === "same" ? 0 : weight;
      else if (hint && isNumericType(hint)) {
        votes[hint.base] += weight;
        if (hint.kind === "matrix") columns[hint.components] ??= hint.length;
      }
    };
    const join = (def: Def): void => {
      if (known.get(def)) return;
      known.set(def, vectorType("bool", 1, 1));
      group.push(def);
    };
    known.set(start, vectorType("bool", 1, 1));
    for (const def of group) {
      const own = resultHint(def);
      const open = own === "same" || own === "integer";
      integer ||= own === "integer";
      if (!open) {
        vote(own, 1);
        break;
      }
      for (let i = 0; i < def.srcs.length; i++) {
        const source = def.srcs[i].def;
        const wanted = useHint(def.srcs[i], i);
        if (source.op === "load_const" || source.op === "undef" || (wanted !== "same" && wanted !== own)) continue;
        const given = resultHint(source);
        if (given !== "same" && given !== "integer") vote(given, joins(wanted) ? 1 : 1 / 16);
        else if (joins(wanted)) join(source);
      }
      const isConstant = def.op === "load_const" || def.op === "undef";
      for (let use = def.firstUse; use; use = use.nextUse) {
        const user = use.user as Def;
        const wanted = user.op === "phi" ? "same" : useHint(use, (user.srcs as readonly Src[]).indexOf(use));
        if (!isConstant && joins(wanted) && resultHint(user) === wanted) join(user);
        else vote(wanted, 1);
      }
    }
    const { int, uint, float } = votes;
    const base = !integer && float && float >= int + uint ? "float" : int > uint ? "int" : "uint";
    for (const def of group) {
      const { bitSize, numComponents } = def;
      const count = base === "float" && columns[numComponents];
      const type = count && matrixType(count, (numComponents / count) | 0, bitSize);
      known.set(def, type || vectorType(base, bitSize, numComponents));
    }
  }

  return (def) => {
    if (def.bitSize === 1) return vectorType("bool", 1, def.numComponents);
    if (!known.get(def)) infer(def);
    return known.get(def)!;
  };
}
