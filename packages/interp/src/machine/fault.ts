import { type Instr, NirError } from "@nir/core";

/** A run that could not go on: the shader did something that has no meaning, or it used up a budget. */
export class ShaderFault extends NirError {
  constructor(
    /** Later versions may add kinds. */
    readonly fault: "undefined" | "out-of-bounds" | "steps" | "memory",
    reason: string,
    /** The instruction that faulted; none for a branch or a budget. */
    readonly instr?: Instr,
  ) {
    super("input", reason);
  }
}

/** What a step throws. The scheduler, which knows the instruction, makes a `ShaderFault` of it. */
export class Trap {
  constructor(
    readonly fault: "undefined" | "out-of-bounds",
    readonly lane: number,
    readonly reason: string,
  ) {}
}

/** Counts the bytes that a run allocates. */
export class MemoryBudget {
  constructor(
    readonly limit: number,
    public used = 0,
  ) {}

  /** Call before allocating. */
  charge(bytes: number, what: string): void {
    this.used += bytes;
    if (this.used <= this.limit) return;
    const limit = this.limit >= 2 ** 20 ? `${Math.round(this.limit / 2 ** 20)} MiB` : `${this.limit} bytes`;
    throw new ShaderFault("memory", `the memory budget of ${limit} is too small for ${what}`);
  }
}

/** A name from a shader or an input, made safe to show in a message. */
export function quote(text: string): string {
  const quoted = JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
  return quoted.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
