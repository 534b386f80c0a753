import { usageError } from "../errors.js";
import { cursorBlock } from "../ir/cursor.js";
import type { Def, Shape, Swizzled } from "../ir/instr.js";
import { InstrNode } from "../ir/storage.js";
import { identitySwizzle } from "../ir/swizzle.js";
import type { Builder } from "./builder.js";
import { type Access, initialValue, nameValue, Renamer, resolveLoad, type SsaVariable } from "./rename.js";

/**
 * Builds code with variables that are never in memory: a load gives the value that was stored, and `finish` adds the
 * phis. Control flow is made with the `Builder` as usual. Blocks may be filled in any order, but each from its start
 * to its end, and none may be split in front of a load or a store.
 *
 *     const ssa = new SsaBuilder(b);
 *     const x = ssa.declare({ numComponents: 1, bitSize: 32 }, "x");
 *     ssa.store(x, b.float(1));
 *     b.if(condition, () => ssa.store(x, b.fmul(ssa.load(x), 2)));
 *     b.storeVar(output, ssa.load(x));
 *     ssa.finish();
 */
export class SsaBuilder {
  /** @internal */
  private readonly accesses: Access[] = [];
  /** @internal Some load has a stand-in for its value. */
  private isOpen = false;

  constructor(private readonly b: Builder) {}

  /**
   * A variable of the builder's function. Its values take its name unless they have one, and its phis take `flags`.
   * It starts undefined, or as what `initial` makes at the start of the function if that is ever needed.
   */
  declare({ numComponents, bitSize }: Shape, name = "", flags = 0, initial?: () => Def): SsaVariable {
    return {
      numComponents,
      bitSize,
      name,
      flags,
      initial,
      block: undefined,
      value: undefined,
      lastExposed: -1,
      scopeStart: -1,
      scope: undefined,
    };
  }

  /** The variable's value at the cursor. One from another block is a stand-in, which only sources may keep. */
  load(variable: SsaVariable): Def {
    const block = cursorBlock(this.b.cursor);
    if (variable.block === block) return variable.value!;
    if (!variable.block && block === block.fn.body.first) return initialValue(variable, block);
    // It is in no block's list, and so costs nothing to take out again.
    const standIn = new InstrNode("phi", "phi", undefined, variable.numComponents, variable.bitSize, undefined);
    standIn.block = variable.block = block;
    variable.value = standIn as Def;
    this.isOpen = true;
    this.accesses.push({ variable, block, value: variable.value, isLoad: true });
    return variable.value;
  }

  /** Writes the components of `stored` that `writeMask` selects, by default all, to those from `first` on. */
  store(variable: SsaVariable, stored: Def | Swizzled, first = 0, writeMask = -1): void {
    const { numComponents } = variable;
    const def = (stored as Swizzled).def ?? stored;
    const swizzle = (stored as Swizzled).swizzle ?? identitySwizzle(def.numComponents);
    const written = (writeMask & ((1 << swizzle.length) - 1)) << first;
    if (def.bitSize !== variable.bitSize || first + swizzle.length > numComponents)
      throw usageError("the value does not fit the variable");
    let value: Def;
    if (written === (1 << numComponents) - 1) value = this.b.value(stored);
    else {
      const old = this.load(variable);
      value = this.b.vec(
        identitySwizzle(numComponents).map((i) =>
          (written >> i) & 1 ? { def, component: swizzle[i - first] } : { def: old, component: i },
        ),
      );
    }
    nameValue(value, variable.name);
    variable.block = cursorBlock(this.b.cursor);
    variable.value = value;
    variable.block.fn.shader.debug?.assign(variable, value, this.b);
    this.accesses.push({ variable, block: variable.block, value, isLoad: false });
  }

  /** Adds the phis and replaces the stand-ins. Call it once, when the function's control flow is complete. */
  finish(): void {
    if (this.isOpen) new Renamer(this.b.fn, this.accesses).run();
  }

  /** After `finish`, what has taken the place of a stand-in. Any other value is itself. */
  resolve(value: Def): Def {
    return resolveLoad(value);
  }
}
