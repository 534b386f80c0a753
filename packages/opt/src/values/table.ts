import { type Def, hashInstr, instrsEqual, type Variable } from "@nir/core";

/** A set of instructions by what they compute. Open addressing, since `Map` is the slowest part of numbering. */
export class ValueTable {
  private values: (Def | undefined)[] = new Array(256);
  private hashes: number[] = new Array(256);
  /** Inlining makes many variables that are alike in all but identity, so their hashes would be too. */
  private readonly variables = new Map<Variable, Def>();
  private count = 0;
  /** Where `intern` last found a value. */
  private found = 0;

  /** The live value that equals `def`; if there is none, `def` goes in and comes back. */
  intern(def: Def): Def {
    if (def.op === "deref_var") {
      const { variable } = def;
      const known = this.variables.get(variable);
      if (known && !known.removed) return known;
      this.variables.set(variable, def);
      return def;
    }
    const { values, hashes } = this;
    const mask = values.length - 1;
    const hash = hashInstr(def);
    let at = hash & mask;
    for (let other = values[at]; other; other = values[at]) {
      if (hashes[at] === hash && !other.removed && (other === def || instrsEqual(other, def))) {
        this.found = at;
        return other;
      }
      at = (at + 1) & mask;
    }
    values[at] = def;
    hashes[at] = hash;
    if (++this.count * 2 > mask) this.grow();
    return def;
  }

  /** Puts `def` in place of the value that `intern` has just given. */
  supersede(def: Def): void {
    this.values[this.found] = def;
  }

  private grow(): void {
    const { values, hashes } = this;
    const mask = values.length * 4 - 1;
    this.values = new Array(mask + 1);
    this.hashes = new Array(mask + 1);
    for (let i = 0; i < values.length; i++) {
      if (!values[i]) continue;
      let at = hashes[i] & mask;
      while (this.values[at]) at = (at + 1) & mask;
      this.values[at] = values[i];
      this.hashes[at] = hashes[i];
    }
  }
}
