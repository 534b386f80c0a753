// Turns the rows of the table of built-in functions into overloads, one name at a time, as a shader calls them.
import type { Scalar } from "./arithmetic.js";
import type { Needs } from "./dialect.js";
import { arrayOf, BOOL, INT, shaped, type Type, typeNamed } from "./types.js";

export type Direction = "in" | "out" | "inout";

/**
 * What a parameter is for, where that is more than a value. `memory` is the place that an atomic works on, and
 * `interpolant` an input. `constant`, `offset`, `offsets` and `component` are constant expressions, apart from a
 * gather's `offset`. `out` and `texel` are results.
 */
export type Role =
  | ""
  | "out"
  | "memory"
  | "interpolant"
  | "constant"
  | "image"
  | "coord"
  | "compare"
  | "lod"
  | "sample"
  | "ddx"
  | "ddy"
  | "offset"
  | "offsets"
  | "minLod"
  | "texel"
  | "bias"
  | "component";

export interface BuiltinParameter {
  readonly type: Type;
  readonly direction: Direction;
  readonly role: Role;
}

/** Computes a call from the components of its arguments. `first` is the type of the first of them. */
export type Fold = (args: number[][], result: Type, first: Type) => Scalar[];

/** One overload of a built-in function. */
export interface Builtin {
  /** The modern name: `texture2DLodEXT` is `textureLod`. */
  readonly name: string;
  readonly returnType: Type;
  readonly parameters: readonly BuiltinParameter[];
  readonly needs: Needs;
  readonly fold: Fold | undefined;
}

/** Gives the signatures for a first argument of an opaque type. Each may end in `;` and needs that replace the row's. */
export type OpaqueSignatures = (name: string, type: Type) => string[];

/**
 * A row of the table. Signatures are set apart by spaces, and a parameter may have a role, as in `T(T,out:T)`. A capital
 * letter is a type that varies: `S` is each of `scalars`, and `T` is that or a vector of it. `V` is only a vector, and
 * `T3` has three components. `B` and `I` are booleans and ints of the same size. `M` is a matrix, `N` its
 * transpose, `C` its column and `R` its row, and `Q` is a square matrix. Other types, such as `i16vec#`, have the size
 * of `T` in the place of `#`.
 */
export interface Row {
  readonly needs: Needs;
  readonly scalars: string;
  readonly signatures: string | OpaqueSignatures;
  readonly fold: Fold | undefined;
}

function typeOf(text: string, scalar: Type, size: number, columns: number): Type {
  switch (text[0]) {
    case "S":
      return scalar;
    case "T":
    case "V":
    case "C":
      return shaped(scalar, Number(text[1] ?? size));
    case "R":
      return shaped(scalar, columns);
    case "B":
      return shaped(BOOL, size);
    case "I":
      return shaped(INT, size);
    case "M":
      return shaped(scalar, size, columns);
    case "N":
      return shaped(scalar, columns, size);
    case "Q":
      return shaped(scalar, size, size);
  }
  const named = typeNamed(text.replace("#", "4"));
  return text.endsWith("#") ? shaped(named.scalar, size) : named;
}

function expand(name: string, signature: string, row: Row, needs: Needs, overloads: Builtin[]): void {
  const [result, ...parameters] = signature.match(/[\w:#]+/g)!;
  const varies = /\b[TBI]\b|#/.test(signature);
  const isVector = /\b[VMQ]\b/.test(signature);
  const maxColumns = /\bM\b/.test(signature) ? 4 : 2;
  for (const scalarName of row.scalars.split(" ")) {
    const scalar = typeNamed(scalarName);
    for (let size = isVector ? 2 : 1; size <= (varies || isVector ? 4 : 1); size++) {
      for (let columns = 2; columns <= maxColumns; columns++) {
        const parameterOf = (text: string): BuiltinParameter => {
          const colon = text.indexOf(":");
          const role = (colon < 0 ? "" : text.slice(0, colon)) as Role;
          const type = typeOf(text.slice(colon + 1), scalar, size, columns);
          const direction = role === "out" || role === "texel" ? "out" : role === "memory" ? "inout" : "in";
          return { type: role === "offsets" ? arrayOf(type, 4) : type, direction, role };
        };
        const returnType = typeOf(result, scalar, size, columns);
        overloads.push({ name, returnType, parameters: parameters.map(parameterOf), needs, fold: row.fold });
      }
    }
  }
}

export function expandRows(name: string, rows: readonly Row[], opaque: Type | undefined): Builtin[] {
  const overloads: Builtin[] = [];
  for (const row of rows) {
    const { signatures } = row;
    if (typeof signatures === "string") {
      for (const signature of signatures.split(" ")) expand(name, signature, row, row.needs, overloads);
    } else if (opaque) {
      for (const text of signatures(name, opaque)) {
        const [signature, needs = row.needs] = text.split(";");
        expand(name.replace(/2D|Cube|EXT$/g, ""), signature, row, needs, overloads);
      }
    }
  }
  return overloads;
}
