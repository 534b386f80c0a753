// A module's non-semantic instructions, in a form that needs no ids, so that they can wait beside the IR for the writer.
import type { Constant, Literal, SourceLocation, SpecConstant, Type } from "@nir/core";
import { Op } from "../grammar/enums.js";

/** The instructions of `NonSemantic.Shader.DebugInfo`, in any of its versions, that are not just copied. */
export enum Debug {
  None = 0,
  CompilationUnit = 1,
  TypeArray = 5,
  GlobalVariable = 18,
  Function = 20,
  LexicalBlock = 21,
  LexicalBlockDiscriminator = 22,
  Scope = 23,
  NoScope = 24,
  InlinedAt = 25,
  LocalVariable = 26,
  InlinedVariable = 27,
  Declare = 28,
  Value = 29,
  Operation = 30,
  Expression = 31,
  Source = 35,
  FunctionDefinition = 101,
  Line = 103,
  NoLine = 104,
  TypeVectorId = 109,
  TypeCooperativeMatrix = 110,
}

/** An `OpString`. Its words are kept as they are, since source text need not be valid UTF-8. */
export interface Text {
  readonly kind: "text";
  readonly words: readonly number[];
}

/** `OpTypeVoid` has no `type`. */
export interface TypeOperand {
  readonly kind: "type";
  readonly type: Type | undefined;
}

/** A constant struct or array, all of whose numbers have 32 bits. */
export interface Table {
  readonly kind: "table";
  readonly type: Type;
  readonly constant: Constant;
}

/** `undefined` is something that cannot be carried over. */
export type Operand = DebugNode | Text | TypeOperand | Table | Literal | SpecConstant | undefined;

/** An extended instruction; or, with `OpVariable` or `OpFunction`, a stand-in for one that such an instruction names. */
export interface DebugNode {
  readonly kind: "node";
  readonly op: Op;
  /** The name of its instruction set, and its number there. */
  readonly set: string;
  readonly number: number;
  /** Its number again if the set is that of debug information, and else -1. */
  readonly debug: Debug | -1;
  type: Operand;
  operands: readonly Operand[];
}

/** The `detail` of a source location. */
export interface Detail {
  readonly scope: DebugNode | undefined;
  /** The `DebugSource` of a `DebugLine`; an `OpLine` has none. */
  readonly source: DebugNode | undefined;
  readonly lineEnd: number;
  readonly columnEnd: number;
}

/** `OpSource`, or one of the instructions that go with it. */
export interface SourceRecord {
  readonly op: Op;
  readonly operands: readonly (number | Text)[];
}

export function detailOf(origin: SourceLocation | undefined): Detail | undefined {
  return origin?.detail as Detail | undefined;
}

export function asNode(operand: Operand): DebugNode | undefined {
  return operand?.kind === "node" && operand.op !== Op.Variable && operand.op !== Op.Function ? operand : undefined;
}

export function asNumber(operand: Operand): number {
  return operand?.kind === "literal" ? Number(operand.values[0]) : 0;
}

export function isSourceVariable({ debug }: DebugNode): boolean {
  return debug === Debug.LocalVariable || debug === Debug.GlobalVariable;
}

/** The scope around a variable or a lexical block. */
export function parentScope({ debug, operands }: DebugNode): DebugNode | undefined {
  if (debug === Debug.LexicalBlock) return asNode(operands[3]);
  if (debug === Debug.LexicalBlockDiscriminator) return asNode(operands[2]);
  return debug === Debug.LocalVariable || debug === Debug.GlobalVariable ? asNode(operands[5]) : undefined;
}

/** Where a variable, a function or a lexical block is declared. */
export function declaredAt({ debug, operands }: DebugNode): [source: DebugNode | undefined, line: number] {
  const first = debug === Debug.LexicalBlock ? 0 : 2;
  const source = asNode(operands[first]);
  return source?.debug === Debug.Source ? [source, asNumber(operands[first + 1])] : [undefined, 0];
}
