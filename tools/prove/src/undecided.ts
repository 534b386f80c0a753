const EVERY_VARIANT = /./;

/**
 * What the solver cannot decide with the effort that it is given: a theorem's name, and a pattern for its variants, which
 * name sizes and widths. The folder tests these instead. A theorem that is undecided and not listed here fails the run,
 * and so does an entry that names nothing.
 */
export const UNDECIDED: Readonly<Record<string, RegExp>> = {
  "udiv(a, k) → ushr(a, find_lsb(k)) if ieq(bit_count(k), 1)": /64/,
  "umod(a, k) → iand(a, isub(k, 1)) if ieq(bit_count(k), 1)": /64/,
  "imod(a, k) → iand(a, isub(k, 1)) if iand(ieq(bit_count(k), 1), ilt(0, k))": /64/,
  ...Object.fromEntries(
    ["ishr", "ushr"].map((op) => [
      `${op}(${op}(a, k), l) → ${op}(a, iadd(k, l)) if iand(ult(ior(k, l), size(a)), ult(iadd(k, l), size(a)))`,
      /64/,
    ]),
  ),
  "ffma(a, 1, b) → fadd(a, b)": EVERY_VARIANT,
  "ffma(a, -1, b) → fsub(b, a)": EVERY_VARIANT,
  "ffma(a, b, 0) → fmul(a, b)": EVERY_VARIANT,
  "fmul(fsign(a), a) → fabs(a)": /64/,
  "fmul(fsign(a), fabs(a)) → a": /64/,
  "fneg(fdot(fneg(a), b)) → fdot(a, b)": /x(?!2)/,
  "fneg(fcross(a, b)) → fcross(b, a)": /32|64/,
  "fneg(freflect(fneg(a), b)) → freflect(a, b)": /x|32|64/,
  "freflect(a, fneg(b)) → freflect(a, b)": /x|32|64/,
  "fdistance(a, 0) → flength(a)": /(32|64)x[34]/,
  "fabs(fsmoothstep(a, b, c)) → fsmoothstep(a, b, c)": /32|64/,
  "f2i(ftrunc(a)) → f2i(a)": /^64$/,
  ...Object.fromEntries(
    [
      "imul",
      "imul_high",
      "udiv",
      "idiv",
      "irem",
      "imod",
      "ubitfield_extract",
      "ibitfield_extract",
      "u2f32",
      "i2f32",
      "u2f64",
      "i2f64",
    ].map((op) => [`lower-int64: ${op}`, EVERY_VARIANT]),
  ),
  "lower-int64: f2u64": /32|64/,
  "lower-int64: f2i64": /32|64/,
};
