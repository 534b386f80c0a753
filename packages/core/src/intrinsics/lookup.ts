// Asking for any intrinsic by name. A bundle that does so holds every optional set.
import { usageError } from "../errors.js";
import { equalData } from "../ir/data.js";
import { registerSlot } from "../ir/slot-names.js";
import type { IntrinsicDeclaration, IntrinsicInfo } from "./declare.js";
import { findIndexInfo } from "./indices.js";
import { declareOptionalIntrinsics } from "./optional.js";
import { declaredIntrinsic, declaredIntrinsics, declareIntrinsic, type IntrinsicOp } from "./table.js";

/** What is known of the intrinsic with this name, if there is one. */
export function findIntrinsicInfo(name: string): IntrinsicInfo | undefined {
  declareOptionalIntrinsics();
  return declaredIntrinsics().get(name);
}

/** The properties of an intrinsic. */
export function intrinsicInfo<Op extends IntrinsicOp>(op: Op): IntrinsicInfo<Op> {
  declareOptionalIntrinsics();
  return declaredIntrinsic(op) as IntrinsicInfo<Op>;
}

/** Every intrinsic, registered ones included. */
export function intrinsicOps(): IntrinsicOp[] {
  declareOptionalIntrinsics();
  return [...declaredIntrinsics().keys()] as IntrinsicOp[];
}

/**
 * Declares a back end's own intrinsic, for the parser, the validator, the analyses and `Builder.intrinsic`.
 * Declaring one again in the same way has no effect.
 */
export function registerIntrinsic(name: string, declaration: IntrinsicDeclaration): IntrinsicInfo {
  if (!/^[a-z]\w*$/.test(name)) throw usageError(`"${name}" cannot name an intrinsic: use letters, digits and _`);
  const { indices = [], extraIndices = [] } = declaration;
  const unknown = [...indices, ...extraIndices].find((index) => !findIndexInfo(index));
  if (unknown) throw usageError(`there is no index "${unknown}"; declare it with registerIndex`);
  const known = findIntrinsicInfo(name);
  const info = declareIntrinsic(name, declaration);
  if (known && !equalData({ ...known, defaults: 0 }, { ...info, defaults: 0 })) {
    throw usageError(`the intrinsic "${name}" is already declared in another way`);
  }
  if (info.systemValue) registerSlot(info.systemValue);
  return known ?? info;
}
