// Only a global pointer has an address. Any other must not be used as a number, however it gets there.

import type { Def, Instr, Src, TexSrc } from "../ir/instr.js";
import { DEREF_SOURCES } from "../tex/table.js";
import type { Context } from "./context.js";

function takesPointer(src: Src): boolean {
  const { user } = src;
  if (user.kind === "deref") return user.srcs[0] === src && user.mode !== "global";
  if (user.kind === "tex") return DEREF_SOURCES.includes((src as TexSrc).kind);
  if (user.kind !== "intrinsic") return false;
  return (
    user.info.opaque || !!user.indices.form || user.info.srcs.some(({ deref }, i) => deref && user.srcs[i] === src)
  );
}

/** Follows each pointer with no address through phis and registers and into callees, where removing those would put it. */
export function checkPointers(c: Context): void {
  const pointers = new Set<Def>(c.pointers);
  for (const pointer of pointers) {
    for (let use = pointer.firstUse; use; use = use.nextUse) {
      const user = use.user as Instr;
      c.subject = user;
      if (user.kind === "phi" || user.op === "load_reg") pointers.add(user);
      else if (user.op === "store_reg") pointers.add(user.srcs[1].def);
      else if (user.kind === "call") {
        const loads = c.parameterLoads.get(user.callee)?.[user.srcs.indexOf(use)];
        for (const load of loads?.splice(0) ?? []) pointers.add(load);
      } else if (!takesPointer(use)) c.fault("only a global deref can be used as a number");
    }
  }
}
