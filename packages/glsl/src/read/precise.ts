import {
  type Def,
  type DerefInstr,
  derefPath,
  Flag,
  forEachInstr,
  type Instr,
  type ShaderFunction,
  setFlags,
} from "@nir/core";

/**
 * Forbids regrouping and fusing in the float arithmetic of a function that `precise` values come from, through variables
 * too. As GLSL says, that stops at a call: a callee's own arithmetic is precise only if it says so.
 */
export function markPrecise(fn: ShaderFunction, values: readonly Def[]): void {
  const stores = new Map<DerefInstr, Instr[]>();
  forEachInstr(fn, (instr) => {
    if (instr.op !== "store_deref" && instr.op !== "copy_deref") return;
    const [root] = derefPath(instr.srcs[0].def as DerefInstr);
    if (!stores.has(root)) stores.set(root, []);
    stores.get(root)!.push(instr);
  });
  const reached = new Set<Instr>(values);
  for (const instr of reached) {
    if (instr.kind === "alu" && instr.info.output.type === "float")
      setFlags(instr, instr.flags | Flag.exact | Flag.noContraction);
    for (const { def } of instr.srcs) reached.add(def);
    for (const store of stores.get(instr as DerefInstr) ?? []) reached.add(store);
  }
}
