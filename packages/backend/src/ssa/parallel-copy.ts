import type { Builder, Def } from "@nir/core";
import { loadReg, type Register, storeReg } from "../registers.js";

/**
 * Makes copies that must seem to happen at once. `copies` gives each register its source, which is another register or a
 * value, and is used up. Each load is followed by its store, but for one load in each cycle, which is held until its end.
 */
export function parallelCopy(b: Builder, copies: Map<Register, Def>): void {
  /** How many of the copies that are left read each register. */
  const readers = new Map<Def, number>();
  for (const source of copies.values()) readers.set(source, (readers.get(source) ?? 0) + 1);

  /** Makes a copy, and then each that was only waiting for the one before it to read its register. */
  function copyChain(first: Register, saved?: Def): void {
    for (let to = first; copies.has(to) && !readers.get(to); ) {
      const source = copies.get(to)!;
      copies.delete(to);
      if (source.op !== "decl_reg") return void storeReg(b, source, to);
      storeReg(b, saved && source === first ? saved : loadReg(b, source), to);
      readers.set(source, readers.get(source)! - 1);
      to = source;
    }
  }

  for (const to of copies.keys()) copyChain(to);
  // Only cycles are left.
  for (const to of copies.keys()) {
    readers.set(to, 0);
    copyChain(to, loadReg(b, to));
  }
}
