import { type Builder, type Def, heldShape, type IntrinsicInstr, registerAccess, type Shape } from "@nir/core";

/** A `decl_reg`, which stands for its register. */
export type Register = IntrinsicInstr<"decl_reg">;

/** Declares a register. Say that it is not `divergent` only if the lanes that load it together always find one value. */
export function declReg(b: Builder, { numComponents, bitSize }: Shape, divergent = true): Register {
  return b.intrinsic(registerAccess("decl_reg"), [], { regComponents: numComponents, regBitSize: bitSize, divergent });
}

/** Reads a register. */
export function loadReg(b: Builder, register: Register): IntrinsicInstr<"load_reg"> {
  return b.intrinsic(registerAccess("load_reg"), [register], heldShape(register));
}

/** Writes the components of `value` that `writeMask` selects, by default all, to a register of its shape. */
export function storeReg(b: Builder, value: Def, register: Register, writeMask?: number): IntrinsicInstr<"store_reg"> {
  return b.intrinsic(
    registerAccess("store_reg"),
    [value, register],
    writeMask === undefined ? undefined : { writeMask },
  );
}
