// Where values go, so that the checker sees them.
import { arrayType, type Def, type DerefInstr, vectorType } from "@nir/core";
import type { Emitter, ValueType } from "./emitter.js";
import { RESULTS } from "./resources.js";

type ResultBase = "uint" | "float";

function nextResult(e: Emitter, base: ResultBase): DerefInstr {
  const { resources, shared } = e;
  const index = shared.results[base]++ % RESULTS;
  if (e.stage === "compute") return e.path(resources.results, base === "uint" ? 0 : 1, e.laneWord(RESULTS, index));
  const vector = vectorType(base, 32, 4);
  const first = base === "uint" ? RESULTS / 4 : 0;
  const [row, component] = [index >> 2, index & 3];
  if (shared.arrayOutputs)
    return e.path(resources.io(`${base}s`, "shader_out", arrayType(vector, RESULTS / 4), first), row, component);
  return e.path(resources.io(`${base}s${row}`, "shader_out", vector, first + row), component);
}

/** One 32-bit integer that depends on every bit of an integer or boolean value. */
function digest(e: Emitter, def: Def): Def {
  const { b } = e;
  let words = def;
  if (def.bitSize === 1) words = b.b2i32(def);
  else if (def.bitSize === 64) words = b.u2u32(b.ixor(def, b.ushr(def, 32)));
  else if (def.bitSize !== 32) words = b.u2u32(def);
  let sum = b.channel(words, 0);
  for (let i = 1; i < def.numComponents; i++) sum = b.iadd(b.imul(sum, 31), { def: words, component: i });
  return sum;
}

/** Makes a value, which may be undefined, one of the shader's results. Earlier stages have only their varyings. */
export function observe(e: Emitter, def: Def, type: ValueType): void {
  const { b, dice } = e;
  if (e.feedsNext) return;
  if (type.base !== "float") {
    b.storeDeref(nextResult(e, "uint"), digest(e, def));
    return;
  }
  const floats = def.bitSize === 32 ? def : b.f2f32(def);
  const first = dice.below(def.numComponents);
  for (let i = 0; i < Math.min(def.numComponents, 2); i++) {
    b.storeDeref(nextResult(e, "float"), b.channel(floats, (first + i) % def.numComponents));
  }
}

/** Observes a value, and lets later statements use it if it is `defined`. */
export function produce(e: Emitter, def: Def, type: ValueType, defined = true): void {
  if (defined) e.keep(def, type);
  if (!defined || e.dice.percent(75)) observe(e, def, type);
}
