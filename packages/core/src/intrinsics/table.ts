import { usageError } from "../errors.js";
import { equalData } from "../ir/data.js";
import { registerSlot } from "../ir/slots.js";
import { type IntrinsicDeclaration, type IntrinsicInfo, systemValueSlot } from "./declare.js";
import { findIndexInfo, type IndexName, type Indices, indexDefault } from "./indices.js";
import { ioIntrinsics } from "./io.js";
import { memoryIntrinsics } from "./memory.js";
import { subgroupIntrinsics } from "./subgroup.js";
import { systemIntrinsics } from "./system.js";

export type BuiltInIntrinsics = typeof memoryIntrinsics &
  typeof ioIntrinsics &
  typeof subgroupIntrinsics &
  typeof systemIntrinsics;

/**
 * Every intrinsic's declaration, by name. To give one of your own a type, merge it in:
 * `declare module "@nir/core" { interface IntrinsicTable { my_op: typeof myOp } }`.
 */
export interface IntrinsicTable extends BuiltInIntrinsics {}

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
    defaults: [],
  };
}

const infos = /* @__PURE__ */ (() => {
  const all = Object.entries({ ...memoryIntrinsics, ...ioIntrinsics, ...subgroupIntrinsics, ...systemIntrinsics });
  return new Map(all.map(([name, declared], id) => [name, describe(name, id, declared)]));
})();

/** What is known of the intrinsic with this name, if there is one. */
export function findIntrinsicInfo(name: string): IntrinsicInfo | undefined {
  return infos.get(name);
}

/** The properties of an intrinsic. */
export function intrinsicInfo(op: IntrinsicOp): IntrinsicInfo {
  const info = infos.get(op);
  if (!info) throw usageError(`there is no intrinsic "${op}"; declare it with registerIntrinsic`);
  return info;
}

/** Every intrinsic, registered ones included. */
export function intrinsicOps(): IntrinsicOp[] {
  return [...infos.keys()] as IntrinsicOp[];
}

/** The intrinsic that reads a system value, such as `SYSTEM_VALUE_FRONT_FACE`, if one does. */
export function systemValueIntrinsic(slot: string | undefined): IntrinsicInfo | undefined {
  const name = slot === "SYSTEM_VALUE_VERTICES_IN" ? "patch_vertices_in" : slot?.slice(13).toLowerCase();
  const info = infos.get(`load_${name}`);
  return info?.systemValue === slot ? info : undefined;
}

/**
 * Declares a back end's own intrinsic, for the parser, the validator, the analyses and `Builder.intrinsic`.
 * Declaring one again in the same way has no effect.
 */
export function registerIntrinsic(name: string, declaration: IntrinsicDeclaration): IntrinsicInfo {
  if (!/^[a-z]\w*$/.test(name)) throw usageError(`"${name}" cannot name an intrinsic: use letters, digits and _`);
  const known = infos.get(name);
  const info = describe(name, known?.id ?? infos.size, declaration);
  const unknown = [...info.indices, ...info.extraIndices].find((index) => !findIndexInfo(index));
  if (unknown) throw usageError(`there is no index "${unknown}"; declare it with registerIndex`);
  if (known && !equalData({ ...known, defaults: 0 }, { ...info, defaults: 0 })) {
    throw usageError(`the intrinsic "${name}" is already declared in another way`);
  }
  if (!known) infos.set(name, info);
  if (info.systemValue) registerSlot(info.systemValue);
  return known ?? info;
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
