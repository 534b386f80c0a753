// The whole grammar, unpacked on first use. Only modules that go beyond the common reader need it.
import { HAS_RESULT, HAS_TYPE, NO_WORDS } from "./lookup.js";
import { ENUMS, INSTRUCTIONS } from "./operands.js";

/** An opcode or an enumerant. */
export interface Syntax {
  readonly value: number;
  readonly name: string;
  /** It needs no capability that the common reader lacks. */
  readonly isCommon: boolean;
  readonly hasType: boolean;
  readonly hasResult: boolean;
  /** Those after the result, in the codes of operands.ts. */
  readonly operands: readonly string[];
}

function unpack(rows: string): Map<number, Syntax> {
  const all = new Map<number, Syntax>();
  for (const row of rows.split(" ")) {
    const [number, name = "", codes = ""] = row.split(":");
    const value = Number.parseInt(number, 10);
    const listed = codes ? codes.split(",") : [];
    const operands = listed.filter((code) => code !== "t" && code !== "r");
    const [hasType, hasResult] = [listed.includes("t"), listed.includes("r")];
    all.set(value, { value, name, isCommon: !number.endsWith("!"), hasType, hasResult, operands });
  }
  return all;
}

let instructions: Map<number, Syntax> | undefined;
let byName: Map<string, Syntax> | undefined;
let shapes: Uint8Array | undefined;
const enumerants: (Map<number, Syntax> | undefined)[] = [];

function allInstructions(): Map<number, Syntax> {
  instructions ??= unpack(INSTRUCTIONS);
  return instructions;
}

export function syntaxOf(opcode: number): Syntax | undefined {
  return allInstructions().get(opcode);
}

/** By the opcode's name, without `Op`. */
export function syntaxNamed(name: string): Syntax | undefined {
  byName ??= new Map([...allInstructions().values()].map((syntax) => [syntax.name, syntax]));
  return byName.get(name);
}

/** A value of the kind at a position in `ENUMS`; for a mask, one bit. */
export function enumerantAt(kind: number, value: number): Syntax | undefined {
  enumerants[kind] ??= unpack(ENUMS[kind][2]);
  return enumerants[kind].get(value);
}

export function enumerant(
  kind: "BuiltIn" | "Decoration" | "ExecutionMode" | "StorageClass",
  value: number,
): Syntax | undefined {
  return enumerantAt(
    ENUMS.findIndex(([name]) => name === kind),
    value,
  );
}

/** `opcodeShapes` for every opcode. */
export function allShapes(): Uint8Array {
  if (!shapes) {
    shapes = new Uint8Array(0x10000);
    for (const { value, hasType, hasResult, operands } of allInstructions().values()) {
      const words = 1 + Number(hasType) + Number(hasResult) + operands.filter((code) => /\w$/.test(code)).length;
      shapes[value] = ((NO_WORDS + words) << 2) | (hasType ? HAS_TYPE : 0) | (hasResult ? HAS_RESULT : 0);
    }
  }
  return shapes;
}
