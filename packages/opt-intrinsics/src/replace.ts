import { type AluInstr, Builder, before, type Def, Flag, removeWithSources, replaceUses } from "@nir/core";

/** Replaces an instruction with what `build` makes just before it, and removes what only it used. */
export function replaceAlu(alu: AluInstr, build: (b: Builder) => Def): void {
  const b = new Builder(before(alu));
  b.flags = alu.flags & ~(Flag.noSignedWrap | Flag.noUnsignedWrap);
  const replacement = build(b);
  replacement.name ??= alu.name;
  replaceUses(alu, replacement);
  removeWithSources(alu);
}
