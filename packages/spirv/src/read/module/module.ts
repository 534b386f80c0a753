import { type Constant, type ErrorKind, limits, locateError, NirError, type SpecConstant } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import type { Source } from "../body/body.js";
import type { Place } from "../body/locals.js";
import type { DebugReader } from "../debug/reader.js";
import type { Dialect, FullReader } from "../dialect.js";
import { decodeString } from "./binary.js";
import type { Decorated } from "./decorations.js";
import type { Lines } from "./lines.js";
import type { TypeInfo } from "./types.js";

/** How the instructions of an imported set are read. */
export type InstructionSet = "glsl" | "printf" | "ignored";

/** What the scan learns of a function. */
export interface FunctionInfo {
  readonly at: number;
  /** The offset of its `OpFunctionEnd`. */
  end: number;
  instructions: number;
  /** The offsets of its calls. */
  readonly calls: number[];
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** A module's words, and what is known of each id. */
export class Module {
  /** The offset of the instruction being read, which errors name. */
  at = 0;
  readonly bound: number;
  /** The offset of the instruction that defines each id. */
  readonly offsets: Int32Array;
  /** The id of each value's type. */
  readonly typeIds: Int32Array;
  /** The offset of each id's `OpName`. */
  readonly names: Int32Array;
  /** The offset of each label's terminator. */
  readonly terminators: Int32Array;
  /** The offset of each label's merge instruction, if it has one. */
  readonly merges: Int32Array;
  /** The label of the block that defines each value; 0 outside blocks. */
  readonly homes: Int32Array;
  /** Bits of `Flag`. */
  readonly flags: Uint8Array;
  readonly decorations: (Decorated | undefined)[];
  readonly types: (TypeInfo | undefined)[];
  readonly constants: (Constant | undefined)[];
  /** Each id's value in the function that last made one. */
  readonly defs: (Source | undefined)[];
  /** What each pointer to a local points to, if that may be held as values. */
  readonly places: (Place | undefined)[];
  readonly functions = new Map<number, FunctionInfo>();
  readonly sets = new Map<number, InstructionSet>();
  /** How many constants each composite holds in all. */
  readonly constantSizes = new Map<Constant, number>();
  readonly specConstants: SpecConstant[] = [];
  /** The ids of the global variables. */
  readonly variables: number[] = [];
  /** Offsets of instructions. */
  readonly forwardPointers: number[] = [];
  readonly entryPoints: number[] = [];
  /** The offsets of each entry function's execution modes. */
  readonly modes = new Map<number, number[]>();
  readonly capabilities: number[] = [];
  readonly extensions: string[] = [];
  readonly warnings = new Set<string>();
  /** The offsets of the decorations of each id, once a decoration group needs them. */
  groups: Map<number, number[]> | undefined = undefined;
  /** For each type, the last other one that was found to be alike. */
  twins: Map<TypeInfo, TypeInfo> | undefined = undefined;
  /** Only a module that has source lines pays for them. */
  lines: Lines | undefined = undefined;
  debug: DebugReader | undefined = undefined;
  /** The id of the set that `DebugLine` belongs to. */
  debugSet = -1;
  memoryModel = -1;
  /** The id of the constant that is the `WorkgroupSize` built-in. */
  workgroupSize = 0;
  /** Something is decorated as volatile or coherent. */
  hasSharedAccess = false;
  readonly full: FullReader | undefined;
  private spent = 0;

  constructor(
    readonly words: Int32Array,
    readonly simplify: boolean,
    readonly dialect: Dialect,
  ) {
    const bound = words[3];
    // The header may claim a bound that is far beyond the ids in use.
    const likely = Math.min(bound, words.length);
    this.bound = bound;
    const tables = new ArrayBuffer(bound * 25);
    this.offsets = new Int32Array(tables, 0, bound);
    this.typeIds = new Int32Array(tables, bound * 4, bound);
    this.names = new Int32Array(tables, bound * 8, bound);
    this.terminators = new Int32Array(tables, bound * 12, bound);
    this.merges = new Int32Array(tables, bound * 16, bound);
    this.homes = new Int32Array(tables, bound * 20, bound);
    this.flags = new Uint8Array(tables, bound * 24, bound);
    this.decorations = new Array(likely);
    this.types = new Array(likely);
    this.constants = new Array(likely);
    this.defs = new Array(likely);
    this.places = new Array(likely);
    this.full = dialect.full?.(this);
  }

  fail(reason: string, kind: ErrorKind = "input"): never {
    const { at } = this;
    const error = new NirError(
      kind,
      reason,
      at ? { word: at, opcode: this.dialect.opcodeName(this.words[at] & 0xffff) } : {},
    );
    throw locateError(error, this.lines?.at(at));
  }

  unsupported(what: string): never {
    this.fail(`${what} is not supported`, "unsupported");
  }

  warn(message: string): void {
    this.warnings.add(message);
  }

  /** Counts instructions that are about to be built; entry points that share a function each get a copy. */
  spend(instructions: number): void {
    this.spent += instructions;
    if (this.spent > limits.instructions)
      this.fail(`the module is over the limit of ${limits.instructions} instructions`);
  }

  /** The offset after the instruction at `at`. */
  end(at: number): number {
    return at + (this.words[at] >>> 16);
  }

  /** A word that the instruction being read need not have. */
  operand(offset: number): number {
    return offset < this.end(this.at) ? this.words[offset] : this.fail("an operand is missing");
  }

  checkId(id: number): number {
    return id > 0 && id < this.bound ? id : this.fail(`the id ${id >>> 0} is not below the bound of ${this.bound}`);
  }

  /** The offset of an id's definition. */
  offsetOf(id: number): number {
    return this.offsets[this.checkId(id)] || this.fail(`%${id} is not defined`);
  }

  opcodeOf(id: number): Op {
    return this.words[this.offsetOf(id)] & 0xffff;
  }

  /** Refuses an id that is not what its user needs. */
  expected(id: number, what: string): never {
    this.fail(`%${id} must be ${what}, not an ${this.dialect.opcodeName(this.opcodeOf(id))}`);
  }

  type(id: number): TypeInfo {
    return this.types[id] ?? this.expected(id, "a type that is already declared");
  }

  /** The type of the value that an id names. */
  typeOf(id: number): TypeInfo {
    return (
      this.types[this.typeIds[id]] ?? (this.typeIds[id] ? this.type(this.typeIds[id]) : this.expected(id, "a value"))
    );
  }

  /** The string at `start`, within the instruction at `at`. */
  string(at: number, start: number): string {
    const end = this.end(at);
    // A long name may be asked for at every call.
    if (end - start > 64) this.spend((end - start) >> 4);
    const text = decodeString(this.words, start, end);
    if (text !== undefined) return text;
    this.at = at;
    this.fail("a string has no end");
  }

  name(id: number): string {
    const at = this.names[id];
    return at ? this.string(at, at + 2) : "";
  }

  /** The bits of an integer constant, as a number. */
  integer(id: number): number {
    const constant = this.constants[id];
    if (constant?.kind === "literal" && constant.type.kind === "scalar") return Number(constant.values[0]);
    if (constant?.kind === "spec" || constant?.kind === "expression")
      this.unsupported("a specialisation constant here");
    this.expected(id, "an integer constant");
  }

  /** Whether an instruction has no meaning, and may stand anywhere. */
  isIgnored(at: number): boolean {
    const op = this.words[at] & 0xffff;
    if (op === Op.ExtInst || op === Op.ExtInstWithForwardRefsKHR)
      return this.sets.get(this.words[at + 3]) === "ignored";
    return op === Op.Line || op === Op.NoLine || op === Op.Nop;
  }
}
