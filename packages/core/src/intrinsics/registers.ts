import type { Def, IntrinsicInstr, Shape } from "../ir/instr.js";
import { isBitSize, isWidth } from "../validate/context.js";
import { type Declared, declare, FREE, NONE, reads, STORED, WORD, writes } from "./declare.js";
import { type IntrinsicSet, intrinsicSet } from "./set.js";

/** The shape of what a register holds, or of any other value. */
export function heldShape(def: Def): Shape {
  return def.op === "decl_reg" ? { numComponents: def.indices.regComponents, bitSize: def.indices.regBitSize } : def;
}

// A dump may have register arrays and their accesses. Those are kept opaque, and the two checks pass over them.
function declarationFault(register: IntrinsicInstr): string | undefined {
  const { numComponents, bitSize } = heldShape(register);
  if (!isWidth(numComponents) || !isBitSize(bitSize)) return `a register cannot be ${bitSize}x${numComponents}`;
  for (let use = register.firstUse; use; use = use.nextUse) {
    const { user } = use;
    const isAccess =
      user.kind === "intrinsic" && (user.info.opaque || (user.info.memory === "register" && use === user.srcs.at(-1)));
    if (!isAccess) return "a register can only be loaded and stored";
  }
  return undefined;
}

function accessFault(access: IntrinsicInstr): string | undefined {
  const register = access.srcs[access.srcs.length - 1].def;
  if (register.kind === "intrinsic" && register.info.opaque) return undefined;
  if (register.op !== "decl_reg") return "the last source must be a decl_reg";
  const { numComponents, bitSize } = heldShape(register);
  const value = access.numComponents ? access : access.srcs[0].def;
  if (value.numComponents === numComponents && value.bitSize === bitSize) return undefined;
  return `the register is ${bitSize}x${numComponents}, not ${value.bitSize}x${value.numComponents}`;
}

/** Spelt out, because the type of the instructions that the checks take is derived from it. */
export type RegisterIntrinsics = {
  decl_reg: Declared<0, "regComponents" | "regBitSize" | "divergent">;
  load_reg: Declared<1, never>;
  store_reg: Declared<2, "writeMask", "no result">;
};

const table = (): RegisterIntrinsics => ({
  /** A register, which starts undefined. Unless it is `divergent`, it holds one value for all the lanes that read it together. */
  decl_reg: declare([], WORD, { ...reads("none", "never"), fault: declarationFault }, [
    "regComponents",
    "regBitSize",
    "divergent",
  ]),
  /** What a register holds. */
  load_reg: declare([WORD], FREE, { ...reads("register", "register"), fault: accessFault }),
  /** Stores the components in the write mask to a register. */
  store_reg: declare([STORED, WORD], NONE, { ...writes("register"), fault: accessFault }, ["writeMask"]),
});

/** The intrinsics of registers, for `Builder.intrinsic`. */
export const registerAccess: IntrinsicSet<RegisterIntrinsics> = /* @__PURE__ */ intrinsicSet(table);
