/** The sizes beyond which a module is refused. Each is at least what the specification asks of every implementation. */
export const wgslLimits = {
  /** In UTF-16 code units. The checked tree takes some 60 bytes for each. */
  sourceLength: 8_388_608,
  /** Operators, calls and brackets around one operand. Each operator of a chain such as `a + b + c` is a level. */
  expressionDepth: 512,
  /** Braces within braces, in a function. */
  blockDepth: 127,
  /** The same, but counting each `else if` of a chain as one more level. */
  statementDepth: 512,
  typeDepth: 255,
  typeBytes: 0xffff_ffff,
  /** Of an array in any address space but `storage`. */
  arrayElements: 65_535,
  structMembers: 16_383,
  parameters: 255,
  caseSelectors: 16_383,
  /** Of one constant value. */
  constantBytes: 16_777_216,
  /** Array elements that zero values and conversions make, over the whole module. */
  constantElements: 4_194_304,
  /** Checking stops at this many errors. Further warnings are left out after this many. */
  diagnostics: 100,
} as const;
