// The debug information outside functions. It has no meaning, so what is malformed in it is passed over.
import { type Constant, isNumericType } from "@nir/core";
import type { Debug, DebugNode, Operand, SourceRecord, Text } from "../../debug/nodes.js";
import { Op, StorageClass } from "../../grammar/enums.js";
import { HEADER_WORDS } from "../../grammar/lookup.js";
import { decodeString } from "../module/binary.js";
import type { Module } from "../module/module.js";
import { plainType } from "../module/types.js";

/** Whether a constant can be written whatever becomes of the shader's capabilities and specialisation constants. */
function isPlain(constant: Constant): boolean {
  if (constant.kind === "composite") return constant.elements.every(isPlain);
  return constant.kind === "literal" && (constant.type.bitSize === 32 || constant.type.bitSize === 1);
}

/** The operands of a module's non-semantic instructions, by id. */
export class Declarations {
  readonly nodes: DebugNode[] = [];
  /** The stand-ins for the global variables and the functions that nodes name. */
  readonly standIns = new Map<number, DebugNode>();
  private readonly made = new Map<number, DebugNode | Text>();
  /** The names of the non-semantic sets. */
  private readonly sets = new Map<number, string>();

  constructor(private readonly m: Module) {
    const { words } = m;
    for (const [id, kind] of m.sets) {
      const name = m.string(m.offsets[id], m.offsets[id] + 2);
      if (kind === "ignored" && name.startsWith("NonSemantic.")) this.sets.set(id, name);
    }
    if (!this.sets.size) return;
    // An instruction may name one that follows it, so all are made before any gets its operands.
    const offsets: number[] = [];
    for (let at = HEADER_WORDS; at < words.length; at = m.end(at)) {
      if ((words[at] & 0xffff) === Op.Function) at = m.functions.get(words[at + 2])!.end;
      const node = this.newNode(at);
      if (!node) continue;
      offsets.push(at);
      this.nodes.push(node);
    }
    this.nodes.forEach((node, i) => {
      node.operands = this.operandIds(offsets[i]).map((id) => this.operand(id));
    });
  }

  get isEmpty(): boolean {
    return !this.sets.size;
  }

  /** The number of an instruction of the debug set, or else -1. */
  debugNumber(at: number): Debug | -1 {
    const { m } = this;
    return this.isNonSemantic(at) && m.words[at + 3] === m.debugSet ? m.words[at + 4] : -1;
  }

  isNonSemantic(at: number): boolean {
    const op = this.m.words[at] & 0xffff;
    return (op === Op.ExtInst || op === Op.ExtInstWithForwardRefsKHR) && this.sets.has(this.m.words[at + 3]);
  }

  operandIds(at: number): number[] {
    return Array.from(this.m.words.subarray(at + 5, this.m.end(at)));
  }

  /** The node of a non-semantic instruction, as yet without operands. */
  newNode(at: number): DebugNode | undefined {
    if (!this.isNonSemantic(at)) return undefined;
    const { words } = this.m;
    const node: DebugNode = {
      kind: "node",
      op: words[at] & 0xffff,
      set: this.sets.get(words[at + 3])!,
      number: words[at + 4],
      debug: this.debugNumber(at),
      type: this.operand(words[at + 1]),
      operands: [],
    };
    this.made.set(words[at + 2], node);
    return node;
  }

  /** What an id stands for, unless it is a value that a function computes. */
  operand(id: number): Operand {
    const { m } = this;
    const at = m.offsets[id];
    const known = this.made.get(id) ?? this.standIns.get(id);
    if (known || !at) return known;
    const op = m.words[at] & 0xffff;
    const constant = m.constants[id];
    const type = m.types[id]?.type;
    if (constant?.kind === "composite" && isPlain(constant))
      return { kind: "table", type: plainType(m.typeOf(id)), constant };
    if (constant) return constant.kind === "composite" || constant.kind === "zero" ? undefined : constant;
    if (op === Op.TypeVoid || (type && isNumericType(type))) return { kind: "type", type };
    if (op === Op.String && decodeString(m.words, at + 2, m.end(at)) !== undefined)
      this.made.set(id, { kind: "text", words: Array.from(m.words.subarray(at + 2, m.end(at))) });
    else if (op === Op.Function || (op === Op.Variable && m.words[at + 3] !== StorageClass.Function))
      this.standIns.set(id, { kind: "node", op, set: "", number: 0, debug: -1, type: undefined, operands: [] });
    return this.made.get(id) ?? this.standIns.get(id);
  }

  /** The `OpSource` instructions, and those that go with them. */
  sources(): SourceRecord[] {
    const { m } = this;
    return sourceOffsets(m).map((at) => {
      const op = m.words[at] & 0xffff;
      const operands: (number | Text)[] = Array.from(m.words.subarray(at + 1, m.end(at)));
      if (op !== Op.Source || operands.length < 3) return { op, operands };
      const file = this.operand(m.words[at + 3]);
      operands[2] = file?.kind === "text" ? file : { kind: "text", words: [0] };
      return { op, operands };
    });
  }
}

/** Those in front of the first `last`, or of the types. */
export function sourceOffsets({ words }: Module, last?: Op): number[] {
  const offsets: number[] = [];
  for (let at = HEADER_WORDS; words[at] >>> 16; at += words[at] >>> 16) {
    const op = words[at] & 0xffff;
    if (op === last || op === Op.Decorate || (op >= Op.TypeVoid && op <= Op.Variable)) break;
    if ((op >= Op.SourceContinued && op <= Op.SourceExtension) || op === Op.ModuleProcessed) offsets.push(at);
  }
  return offsets;
}
