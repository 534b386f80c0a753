import {
  type DerefInstr,
  identitySwizzle,
  isIoMode,
  removeWithSources,
  rewriteIntrinsics,
  type Shader,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { expandCopies } from "../variables/copies.js";

/**
 * Makes each access to an input or an output reach one element or column: copies are expanded, and a matrix is loaded and
 * stored column by column. `lower-io-arrays` can then split the variable.
 */
export function lowerIoToColumns(shader: Shader): boolean {
  checkShader(shader);
  const expanded = expandCopies(shader, (deref) => isIoMode(deref.mode));
  const split = rewriteIntrinsics(shader, (b, access) => {
    const deref =
      access.op === "load_deref" || access.op === "store_deref" ? (access.srcs[0].def as DerefInstr) : undefined;
    if (deref?.type.kind !== "matrix" || !isIoMode(deref.mode)) return false;
    const columns = identitySwizzle(deref.type.length);
    const rows = identitySwizzle(deref.type.element.length);
    const options = access.indices;
    if (access.op !== "store_deref") {
      const loads = columns.map((column) => b.loadDeref(b.derefArray(deref, column), options));
      return b.vec(loads.flatMap((def) => rows.map((component) => ({ def, component }))));
    }
    for (const column of columns) {
      const writeMask = (access.indices.writeMask >> (column * rows.length)) & ((1 << rows.length) - 1);
      const swizzle = rows.map((row) => column * rows.length + row);
      if (writeMask)
        b.storeDeref(b.derefArray(deref, column), { def: access.srcs[1].def, swizzle }, { ...options, writeMask });
    }
    removeWithSources(access);
    return true;
  });
  return expanded || split;
}
