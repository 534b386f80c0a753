import type { BitSize } from "../bits.js";
import {
  type AluDeclaration,
  type AluOperand,
  ANY,
  ANY_SIGN,
  BOOL,
  binary,
  COMMUTES,
  FLOAT,
  family,
  INT,
  type Lane,
  LOGICAL,
  lanewise,
  operand,
  UINT,
  whole,
} from "../declare.js";

type Test = (a: number, b: number) => boolean;

const less: Test = (a, b) => a < b;
const atLeast: Test = (a, b) => a >= b;
const equal: Test = (a, b) => a === b;
const unequal: Test = (a, b) => a !== b;
const unordered: Test = (a, b) => Number.isNaN(a) || Number.isNaN(b);
const select: Lane = (condition, a, b) => (condition ? a : b);

const WIDTHS = [2, 3, 4, 5, 8, 16] as const;
const BOOL32 = operand("bool", 32);

/** Declares a comparison, and beside it the form with a 32-bit result that drivers' dumps have. */
function comparison<const Name extends string>(
  name: Name,
  type: AluOperand,
  test: Test,
  flags?: number,
): Record<Name | `${Name}32`, AluDeclaration<2>> {
  return {
    [name]: lanewise([type, type], BOOL, test, flags),
    ...family(name, [32], () => lanewise([type, type], BOOL32, test, flags)),
  } as Record<Name | `${Name}32`, AluDeclaration<2>>;
}

function reduction(type: AluOperand, all: boolean, bitSize: BitSize): (width: number) => AluDeclaration<2> {
  return (width) => {
    const source = operand(type.type, 0, width);
    return whole(
      [source, source],
      operand("bool", bitSize, 1),
      ([a, b]) => a.every((x, i) => x === b[i]) === all,
      COMMUTES | LOGICAL,
    );
  };
}

/** Comparisons and selection. "Greater than" and "at most" are `lt` and `ge` with the sources swapped. */
export const compareOps = {
  /** `a < b`; false with a NaN. */
  ...comparison("flt", FLOAT, less),
  /** `a >= b`; false with a NaN. */
  ...comparison("fge", FLOAT, atLeast),
  /** `a == b`; false with a NaN. */
  ...comparison("feq", FLOAT, equal, COMMUTES),
  /** `a != b`; false with a NaN. */
  ...comparison("fneo", FLOAT, (a, b) => a < b || a > b, COMMUTES),
  /** `a < b`; true with a NaN. */
  ...comparison("fltu", FLOAT, (a, b) => !(a >= b)),
  /** `a >= b`; true with a NaN. */
  ...comparison("fgeu", FLOAT, (a, b) => !(a < b)),
  /** `a == b`; true with a NaN. */
  ...comparison("fequ", FLOAT, (a, b) => !(a < b || a > b), COMMUTES),
  /** `a != b`; true with a NaN. */
  ...comparison("fneu", FLOAT, unequal, COMMUTES),
  /** Neither source is a NaN. */
  ...comparison("ford", FLOAT, (a, b) => !unordered(a, b), COMMUTES),
  /** Either source is a NaN. */
  ...comparison("funord", FLOAT, unordered, COMMUTES),
  /** `a < b`, signed. */
  ...comparison("ilt", INT, less),
  /** `a >= b`, signed. */
  ...comparison("ige", INT, atLeast),
  /** `a < b`, unsigned. */
  ...comparison("ult", UINT, less),
  /** `a >= b`, unsigned. */
  ...comparison("uge", UINT, atLeast),
  /** `a == b`, on integers or booleans. */
  ...comparison("ieq", INT, equal, COMMUTES | LOGICAL | ANY_SIGN),
  /** `a != b`, on integers or booleans. */
  ...comparison("ine", INT, unequal, COMMUTES | LOGICAL | ANY_SIGN),
  /** Whether `a` is a NaN. */
  fisnan: lanewise([FLOAT], BOOL, Number.isNaN),
  /** Whether `a` is an infinity. */
  fisinf: lanewise([FLOAT], BOOL, (a) => Math.abs(a) === Infinity),
  /** Whether `a` is neither an infinity nor a NaN. */
  fisfinite: lanewise([FLOAT], BOOL, Number.isFinite),
  /** `fisfinite` with a 32-bit result. */
  ...family("fisfinite", [32], () => lanewise([FLOAT], BOOL32, Number.isFinite)),
  /** 1.0 when `a < b`, else 0.0. */
  slt: binary(FLOAT, less),
  /** 1.0 when `a >= b`, else 0.0. */
  sge: binary(FLOAT, atLeast),

  /** `b` where `a` is true, else `c`. */
  bcsel: lanewise([BOOL, ANY, ANY], ANY, select),
  /** `bcsel` with a 32-bit condition. */
  b32csel: lanewise([BOOL32, ANY, ANY], ANY, select),

  /** Whether every component of a boolean vector is true. */
  ...family("ball", WIDTHS, (n) => whole([operand("bool", 1, n)], operand("bool", 1, 1), ([a]) => a.every(Boolean))),
  /** Whether any component of a boolean vector is true. */
  ...family("bany", WIDTHS, (n) => whole([operand("bool", 1, n)], operand("bool", 1, 1), ([a]) => a.some(Boolean))),
  /** Whether `ieq` holds for every component. */
  ...family("ball_iequal", WIDTHS, reduction(INT, true, 1)),
  /** Whether `feq` holds for every component. */
  ...family("ball_fequal", WIDTHS, reduction(FLOAT, true, 1)),
  /** Whether `ine` holds for any component. */
  ...family("bany_inequal", WIDTHS, reduction(INT, false, 1)),
  /** Whether `fneu` holds for any component. */
  ...family("bany_fnequal", WIDTHS, reduction(FLOAT, false, 1)),
  /** `ball_iequal` with a 32-bit result. */
  ...family("b32all_iequal", WIDTHS, reduction(INT, true, 32)),
  /** `ball_fequal` with a 32-bit result. */
  ...family("b32all_fequal", WIDTHS, reduction(FLOAT, true, 32)),
  /** `bany_inequal` with a 32-bit result. */
  ...family("b32any_inequal", WIDTHS, reduction(INT, false, 32)),
  /** `bany_fnequal` with a 32-bit result. */
  ...family("b32any_fnequal", WIDTHS, reduction(FLOAT, false, 32)),
};
