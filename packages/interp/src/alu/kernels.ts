// Fast paths for common 32-bit operations. Each handles the ordinary cases only, and hands a lane to core's evaluator
// (`fallback`) whenever its result is not finite or might be undefined. A test holds them equal to the evaluators.
import type { AluOp } from "@nir/core";
import type { Reg, Step, Wave } from "../machine/wave.js";

export type Fallback = (wave: Wave, lane: number) => void;

/** Makes the step for one component. A source that the opcode lacks repeats the first. */
export type Kernel = (op: AluOp, d: Reg, a: Reg, b: Reg, c: Reg, fallback: Fallback) => Step;

const { fround } = Math;
const DEFER = Number.NaN;

/** The product is exact in a double, so rounding twice can only go wrong when the sum lands on a tie. */
function fused(x: number, y: number, z: number): number {
  const sum = x * y + z;
  const error = sum - fround(sum);
  return error !== 0 && fround(sum + error) === sum + error ? DEFER : sum;
}

function smoothstep(from: number, to: number, x: number): number {
  const ratio = fround(fround(x - from) / fround(to - from));
  const t = Math.min(Math.max(ratio, 0), 1);
  return from === to ? DEFER : fround(t * t) * fround(3 - 2 * t);
}

/** These two are most of what a shader does, so they get a loop with nothing else in it. */
const sumOrProduct: Kernel = (op, d, a, b, _c, fallback) => {
  const isSum = op === "fadd";
  return (wave) => {
    const { floats, undef, lanes, count } = wave;
    for (let i = 0; i < count; i++) {
      const lane = lanes[i];
      const r = isSum ? floats[a + lane] + floats[b + lane] : floats[a + lane] * floats[b + lane];
      undef[d + lane] = undef[a + lane] | undef[b + lane];
      floats[d + lane] = r;
      if (Number.isNaN(r)) fallback(wave, lane);
    }
  };
};

const arithmetic: Kernel = (op, d, a, b, c, fallback) => (wave) => {
  const { floats, undef, lanes, count } = wave;
  for (let i = 0; i < count; i++) {
    const lane = lanes[i];
    const x = floats[a + lane];
    const y = floats[b + lane];
    let r: number;
    if (op === "fsub") r = x - y;
    else if (op === "fdiv") r = x / y;
    else if (op === "fneg") r = -x;
    else if (op === "fmax") r = Math.max(x, y);
    else if (op === "fmin") r = Math.min(x, y);
    else if (op === "fabs") r = Math.abs(x);
    else if (op === "ffma") r = fused(x, y, floats[c + lane]);
    else r = fround(x * fround(1 - floats[c + lane])) + fround(y * floats[c + lane]);
    undef[d + lane] = undef[a + lane] | undef[b + lane] | undef[c + lane];
    floats[d + lane] = r;
    if (r - r !== 0) fallback(wave, lane);
  }
};

const functions: Kernel = (op, d, a, b, c, fallback) => (wave) => {
  const { floats, undef, lanes, count } = wave;
  for (let i = 0; i < count; i++) {
    const lane = lanes[i];
    const x = floats[a + lane];
    const y = floats[b + lane];
    const z = floats[c + lane];
    let r: number;
    if (op === "fsqrt") r = Math.sqrt(x);
    else if (op === "ffloor") r = Math.floor(x);
    else if (op === "ffract") r = x - Math.floor(x);
    else if (op === "fsat") r = Math.min(Math.max(x, 0), 1);
    else if (op === "fclamp") r = y > z ? DEFER : Math.min(Math.max(x, y), z);
    else if (op === "fstep") r = y < x ? 0 : 1;
    else if (op === "frcp") r = 1 / x;
    else if (op === "frsq") r = 1 / Math.sqrt(x);
    else if (op === "fsin") r = Math.sin(x);
    else if (op === "fcos") r = Math.cos(x);
    else if (op === "fpow") r = x > 0 ? x ** y : DEFER;
    else if (op === "fmod") r = x - fround(y * Math.floor(fround(x / y)));
    else if (op === "fexp2") r = 2 ** x;
    else if (op === "fexp") r = Math.exp(x);
    else if (op === "flog2") r = Math.log2(x);
    else r = smoothstep(x, y, z);
    undef[d + lane] = undef[a + lane] | undef[b + lane] | undef[c + lane];
    floats[d + lane] = r;
    if (r - r !== 0) fallback(wave, lane);
  }
};

const floatTests: Kernel = (op, d, a, b) => (wave) => {
  const { floats, words, undef, lanes, count } = wave;
  for (let i = 0; i < count; i++) {
    const lane = lanes[i];
    const x = floats[a + lane];
    const y = floats[b + lane];
    const holds = op === "flt" ? x < y : op === "fge" ? x >= y : op === "feq" ? x === y : x !== y;
    words[d + lane] = holds ? 1 : 0;
    undef[d + lane] = undef[a + lane] | undef[b + lane];
  }
};

const integers: Kernel = (op, d, a, b) => (wave) => {
  const { ints, undef, lanes, count } = wave;
  for (let i = 0; i < count; i++) {
    const lane = lanes[i];
    const x = ints[a + lane];
    const y = ints[b + lane];
    let r: number;
    if (op === "iadd") r = (x + y) | 0;
    else if (op === "ieq") r = x === y ? 1 : 0;
    else if (op === "ine") r = x !== y ? 1 : 0;
    else if (op === "ilt") r = x < y ? 1 : 0;
    else if (op === "ige") r = x >= y ? 1 : 0;
    else if (op === "ult") r = x >>> 0 < y >>> 0 ? 1 : 0;
    else if (op === "uge") r = x >>> 0 >= y >>> 0 ? 1 : 0;
    else if (op === "imul") r = Math.imul(x, y);
    else if (op === "isub") r = (x - y) | 0;
    else if (op === "ixor") r = x ^ y;
    else if (op === "ishl") r = x << y;
    else if (op === "ushr") r = (x >>> y) | 0;
    else r = x >> y;
    ints[d + lane] = r;
    undef[d + lane] = undef[a + lane] | undef[b + lane];
  }
};

const conversions: Kernel = (op, d, a, _b, _c, fallback) => (wave) => {
  const { ints, words, floats, undef, lanes, count } = wave;
  for (let i = 0; i < count; i++) {
    const lane = lanes[i];
    undef[d + lane] = undef[a + lane];
    if (op === "i2f32") floats[d + lane] = ints[a + lane];
    else if (op === "u2f32") floats[d + lane] = words[a + lane];
    else if (floats[a + lane] >= 0 && floats[a + lane] < 0x7fffffff) ints[d + lane] = floats[a + lane];
    else fallback(wave, lane);
  }
};

const FAMILIES: readonly (readonly [Kernel, string])[] = [
  [sumOrProduct, "fmul fadd"],
  [arithmetic, "fsub fdiv fneg fmax fmin fabs ffma flrp"],
  [functions, "fsqrt ffloor ffract fsat fclamp fstep frcp frsq fsin fcos fpow fmod fexp2 fexp flog2 fsmoothstep"],
  [floatTests, "flt fge feq fneu"],
  [integers, "iadd ieq ine ilt ige ult uge imul isub ixor ishl ushr ishr"],
  [conversions, "i2f32 u2f32 f2i32 f2u32"],
];

let kernels: Map<string, Kernel> | undefined;

/** The fast path of an opcode whose sources have 32 bits, if it has one. */
export function kernelOf(op: AluOp): Kernel | undefined {
  kernels ??= new Map(FAMILIES.flatMap(([kernel, ops]) => ops.split(" ").map((name) => [name, kernel] as const)));
  return kernels.get(op);
}

/** A 32-bit dot product, summed from the first component with each step rounded. */
export function dotStep(d: Reg, a: readonly Reg[], b: readonly Reg[]): Step {
  return ({ floats, words, undef, lanes, count }) => {
    for (let i = 0; i < count; i++) {
      const lane = lanes[i];
      let sum = -0;
      let unknown = 0;
      for (let c = 0; c < a.length; c++) {
        sum = fround(sum + fround(floats[a[c] + lane] * floats[b[c] + lane]));
        unknown |= undef[a[c] + lane] | undef[b[c] + lane];
      }
      undef[d + lane] = unknown;
      if (Number.isNaN(sum)) words[d + lane] = 0x7fc00000;
      else floats[d + lane] = sum;
    }
  };
}
