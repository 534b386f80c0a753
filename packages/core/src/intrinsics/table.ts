import { usageError } from "../errors.js";
import { type IntrinsicDeclaration, type IntrinsicInfo, systemValueSlot } from "./declare.js";
import { type IndexName, type Indices, indexDefault } from "./indices.js";
import { ioIntrinsics, type stageIntrinsics } from "./io.js";
import { type loweredMemoryIntrinsics, memoryIntrinsics } from "./memory.js";
import type { OptionalIntrinsics } from "./optional.js";
import { subgroupIntrinsics } from "./subgroup.js";
import { systemIntrinsics, type systemValueIntrinsics } from "./system.js";

/** The intrinsics that `Builder` has methods for. */
export type BuiltInIntrinsics = typeof memoryIntrinsics &
  typeof ioIntrinsics &
  typeof subgroupIntrinsics &
  typeof systemIntrinsics &
  ReturnType<typeof loweredMemoryIntrinsics> &
  ReturnType<typeof stageIntrinsics> &
  ReturnType<typeof systemValueIntrinsics>;

/**
 * Every intrinsic's declaration, by name. To give one of your own a type, merge it in:
 * `declare module "@nir/core" { interface IntrinsicTable { my_op: typeof myOp } }`.
 */
export interface IntrinsicTable extends BuiltInIntrinsics, OptionalIntrinsics {}

/** The name of an intrinsic. The union is open: later versions, back ends and dumps add to it. */
export type IntrinsicOp = keyof IntrinsicTable;

type Named<List> = List extends readonly (infer Name extends IndexName)[] ? Name : never;

/** The names of an intrinsic's indices. */
export type IndexNamesOf<Op extends IntrinsicOp> = IntrinsicTable[Op] extends infer Declaration
  ? Named<Declaration[keyof Declaration & ("indices" | "extraIndices")]>
  : never;

/** An intrinsic's indices. Those that it does not have read as `undefined`. */
export type IndicesOf<Op extends IntrinsicOp> = Pick<Indices, IndexNamesOf<Op>> & Partial<Indices>;

const NONE: readonly never[] = [];

function describe(name: string, id: number, declared: IntrinsicDeclaration): IntrinsicInfo {
  const { srcs } = declared;
  const storedSrc = srcs.findIndex((src) => src.stored);
  const like = declared.result?.like ?? storedSrc;
  return {
    name: name as IntrinsicOp,
    id,
    srcs,
    variadic: declared.variadic ?? false,
    result: declared.result,
    indices: declared.indices ?? NONE,
    extraIndices: declared.extraIndices ?? NONE,
    canEliminate: declared.canEliminate ?? false,
    canReorder: declared.canReorder ?? false,
    readsOtherLanes: declared.readsOtherLanes ?? false,
    divergence: declared.divergence ?? "always",
    memory: declared.memory,
    storedSrc,
    compareSrc: like < storedSrc && declared.indices?.includes("atomicOp") ? like : -1,
    discard: declared.discard,
    derivative: declared.derivative ?? false,
    systemValue: systemValueSlot(name, declared),
    opaque: declared.opaque ?? false,
    fault: declared.fault,
    defaults: [],
  };
}

/** It starts with those that translating a shader for WebGPU can make. `general.ts` and the optional sets add the rest. */
const infos = /* @__PURE__ */ (() => {
  const all = Object.entries({ ...memoryIntrinsics, ...ioIntrinsics, ...subgroupIntrinsics, ...systemIntrinsics });
  return new Map(all.map(([name, declared], id) => [name, describe(name, id, declared)]));
})();

/** Every intrinsic that has been declared so far. */
export function declaredIntrinsics(): ReadonlyMap<string, IntrinsicInfo> {
  return infos;
}

/** `intrinsicInfo` in a smaller bundle, for an intrinsic that a lean shader may hold. */
export function declaredIntrinsic(op: IntrinsicOp): IntrinsicInfo {
  const info = infos.get(op);
  if (info) return info;
  throw usageError(
    `there is no intrinsic "${op}"; declare it with registerIntrinsic, or pass what intrinsicInfo gives`,
  );
}

/** Adds an intrinsic to the table, unless its name is there already, and gives what the declaration says. */
export function declareIntrinsic(name: string, declaration: IntrinsicDeclaration): IntrinsicInfo {
  const known = infos.get(name);
  const info = describe(name, known?.id ?? infos.size, declaration);
  if (!known) infos.set(name, info);
  return info;
}

/**
 * Describes an intrinsic that nothing is known of, without registering it. It has side effects, reads other lanes and
 * takes any sources. Its `text` index holds its own indices as they were written.
 */
export function opaqueIntrinsic(name: string, hasResult: boolean): IntrinsicInfo {
  const result = hasResult ? {} : undefined;
  return describe(name, -1, {
    srcs: [],
    variadic: true,
    result,
    indices: ["text"],
    readsOtherLanes: true,
    opaque: true,
  });
}

/** An intrinsic's default indices, given the width of the value that it stores. The object is shared. */
export function defaultIndices(info: IntrinsicInfo, storedComponents: number): object {
  let indices = info.defaults[storedComponents];
  if (!indices) {
    const entries = [...info.indices, ...info.extraIndices].map((name) => [
      name,
      name === "writeMask" ? (1 << storedComponents) - 1 : indexDefault(name),
    ]);
    indices = Object.fromEntries(entries) as object;
    info.defaults[storedComponents] = indices;
  }
  return indices;
}
