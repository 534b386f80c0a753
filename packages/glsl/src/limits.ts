/** The sizes at which a shader is refused, so that no input can exhaust the stack, the memory or the time. */
export const glslLimits = {
  includeDepth: 64,
  includes: 10_000,
  /** Of all included files together, counting each inclusion. */
  includedCharacters: 16_777_216,
  /** Tokens that macros take and give, beyond eight for each character of source. */
  macroTokens: 500_000,
  tokenLength: 1024,
  /** Of brackets, statements, types and calls of macros. */
  nesting: 200,
  /** Operators in one chain, and branches in one chain of `else if`. */
  chain: 1000,
  /** Functions of one name. Each call may be compared with them all. */
  overloads: 256,
  /** Scalars in one type. */
  typeSize: 268_435_456,
  /** Scalars in one constant. */
  constantSize: 1_048_576,
  /** Checking stops after this many errors. */
  errors: 20,
} as const;
