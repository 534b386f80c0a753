// The register allocator. A function may have only 50,000 locals, so a value that dies in its own block hands its locals on.
import { liveness } from "@nir/backend";
import { heldShape } from "@nir/core";
import { typeOf } from "./wasm.js";

export class Locals {
  /** The type of each local, from the first parameter on. */
  types;
  #assigned = new Map();
  #free = { [typeOf(32)]: [], [typeOf(64)]: [] };
  #live;

  constructor(fn, params) {
    this.types = [...params];
    this.#live = liveness(fn);
  }

  /** Only such a value is dead, on every path, from its last use until it is next written. */
  #isBrief(def) {
    return def.op !== "decl_reg" && !this.#live.isLiveOut(def, def.block);
  }

  /** A local for each component of a value, or of what a register holds. */
  of(def) {
    if (!this.#assigned.has(def)) {
      const { numComponents, bitSize } = heldShape(def);
      const free = this.#isBrief(def) ? this.#free[typeOf(bitSize)] : [];
      const take = () => free.pop() ?? this.types.push(typeOf(bitSize)) - 1;
      this.#assigned.set(def, Array.from({ length: numComponents }, take));
    }
    return this.#assigned.get(def);
  }

  /** Frees the locals of the values that an instruction was the last to read. */
  release({ srcs, block }) {
    for (const src of srcs) {
      const { def } = src;
      // Code that nothing reaches may read a value again, long after its last use.
      if (def.block === block && this.#assigned.has(def) && this.#isBrief(def) && this.#live.isLastUse(src))
        this.#free[typeOf(def.bitSize)].push(...this.#assigned.get(def));
    }
  }
}
