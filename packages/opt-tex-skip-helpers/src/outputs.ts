import { derefVariable, type IntrinsicInstr, offsetSlot, type Variable } from "@nir/core";

/** The slots that a lowered access may touch, whatever its offset. */
function slotsOf({ indices: { io } }: IntrinsicInstr): string[] | undefined {
  return io && Array.from({ length: Math.max(io.slots, 1) }, (_, i) => offsetSlot(io.location, i));
}

/** The outputs that a shader reads back. Where it cannot tell which output an access means, it assumes the worst. */
export class OutputReads {
  private readonly variables = new Set<Variable>();
  private readonly slots = new Set<string>();
  private unknown = false;

  /** Takes in whatever outputs an intrinsic reads. */
  record(intrinsic: IntrinsicInstr): void {
    const { info, srcs } = intrinsic;
    if (info.memory === "shader_out" && info.result) {
      const slots = slotsOf(intrinsic);
      if (slots) for (const slot of slots) this.slots.add(slot);
      else this.unknown = true;
    }
    const onlyWritesFirst = !info.result && (info.storedSrc >= 0 || intrinsic.op === "copy_deref");
    for (let i = onlyWritesFirst ? 1 : 0; i < srcs.length; i++) {
      const { def } = srcs[i];
      if (def.kind !== "deref" || def.mode !== "shader_out") continue;
      const variable = derefVariable(def);
      if (variable) this.variables.add(variable);
      else this.unknown = true;
    }
  }

  /** Whether what a store writes to an output may be read. */
  sees(store: IntrinsicInstr): boolean {
    const { variables, slots } = this;
    if (this.unknown) return true;
    const target = store.srcs[0].def;
    const variable = target.kind === "deref" ? derefVariable(target) : undefined;
    if (variable) return variables.has(variable) || slots.size > 0;
    return variables.size > 0 || (slotsOf(store)?.some((slot) => slots.has(slot)) ?? slots.size > 0);
  }
}
