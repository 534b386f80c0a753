// JavaScript cannot tell `1` from `1.0`, and values have no types. This works out what a plain number stands for.
import { aluInfo, type BaseType, type BitSize, bitsToFloat, type ConstValue, intToBits } from "../alu/index.js";
import { intrinsicHint } from "../analysis/value-types.js";
import { usageError } from "../errors.js";
import type { IntrinsicInfo } from "../intrinsics/declare.js";
import { findAtomicInfo, findSizedType, type Indices, indexDefault } from "../intrinsics/indices.js";
import type { Def, DerefInstr } from "../ir/instr.js";
import { chaseScalar, type Scalar } from "../ir/scalar.js";
import { isNumericType } from "../types/query.js";
import type { Type } from "../types/types.js";

/** How a source is read. `any` is for bits that are only moved. */
export interface Reading {
  readonly base?: BaseType | "any";
  readonly bitSize?: BitSize;
  readonly components?: number;
  readonly kind?: Type["kind"];
}

/** Whether a component was made as an integer, looking through `depth` selects and phis. */
function isInteger({ def: start, component: first }: Scalar, depth: number): boolean {
  const { def, component } = chaseScalar(start, first);
  if (def.kind === "load_const") {
    // As a float, a small positive integer is a denormal and a small negative one a NaN.
    const size = Math.abs(bitsToFloat(def.values[component], def.bitSize));
    return size !== 0 && !(size >= 2 ** (def.bitSize === 16 ? -14 : def.bitSize === 32 ? -126 : -1022));
  }
  if (def.op === "bcsel" || def.kind === "phi") {
    const arms = depth ? def.srcs.slice(-2) : [];
    return arms.some((src) => isInteger({ def: src.def, component: src.swizzle[component] }, depth - 1));
  }
  let hint: unknown = def.kind === "alu" ? def.info.output.type : def.kind === "deref" && "uint";
  if (def.kind === "tex") hint = findSizedType(def.params.destType)?.base;
  else if (def.kind === "intrinsic") {
    const own = intrinsicHint(def, -1);
    // For want of better, the hint calls raw memory and a back end's own intrinsics unsigned.
    if (own === "uint") return !!(def.info.systemValue ?? def.indices.destType);
    hint = typeof own === "object" && isNumericType(own) ? own.base : own;
  }
  return hint === "int" || hint === "uint";
}

/**
 * The type of the numbers among operands that are moved together, or `any` if nothing tells. That a value was made as a
 * float tells nothing: a pass over integer code meets such values wherever the shader has a bitcast.
 */
export function typeAmong(peers: readonly (Scalar | number | bigint | boolean)[]): BaseType | "any" {
  if (peers.some((it) => (typeof it === "object" ? isInteger(it, 4) : typeof it === "bigint"))) return "int";
  return peers.some((it) => typeof it === "number" && !Number.isInteger(it)) ? "float" : "any";
}

/** The type of a number that `user` only moves. Zero has the same bits either way. */
export function ownType(value: number, bitSize: BitSize, user: string): BaseType {
  if (Object.is(value, 0) || bitSize < 16) return "int";
  if (!Number.isInteger(value)) return "float";
  const args = `${value || "-0"}${bitSize === 32 ? "" : `, ${bitSize}`}`;
  throw usageError(
    `${user} cannot tell if ${value} is a float or an integer; write b.float(${args}) or b.int(${args})`,
  );
}

/** The low bits of a whole number. */
export function wholeBits(value: number | bigint, bitSize: BitSize): ConstValue {
  if (typeof value === "bigint" || Number.isInteger(value)) return intToBits(value, bitSize);
  throw usageError(`${value} is read as an integer here; make a float with Builder.float`);
}

/** How a value of a type is read. */
export function typeReading(type: Type): Reading {
  if (type.kind === "pointer") return { base: "uint", bitSize: 64 };
  return isNumericType(type) ? type : {};
}

/** How an intrinsic reads a source, by its table entry, what it points to and its indices. */
export function srcReading(
  info: IntrinsicInfo,
  at: number,
  srcs: readonly unknown[],
  options: Partial<Indices> = {},
): Reading {
  const src = info.srcs[at] ?? {};
  const index = <Name extends keyof Indices>(name: Name): Indices[Name] | undefined =>
    info.indices.includes(name) ? (options[name] ?? (indexDefault(name) as Indices[Name])) : undefined;
  const atomicOp = index("atomicOp");
  // A swap compares with the source before the one that it stores.
  const isData = src.stored || (atomicOp && at === info.result?.like);
  const type = isData && info.srcs[0].deref ? (srcs[0] as DerefInstr).type : undefined;
  if (type?.kind === "image") return atomicOp ? type.element : { ...type.element, components: 4 };
  if (type) return typeReading(type);
  if (isData && atomicOp) {
    const bitSize = (srcs[at === info.storedSrc ? info.result!.like! : info.storedSrc] as Def).bitSize;
    return { base: findAtomicInfo(atomicOp)?.type, bitSize };
  }
  const sized = isData && findSizedType(index("srcType"));
  if (sized) return sized;
  const reductionOp = at ? undefined : index("reductionOp");
  return { ...src, base: reductionOp ? aluInfo(reductionOp).inputs[0].type : src.address ? "int" : src.type };
}
