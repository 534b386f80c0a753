// The run-time form of instructions and sources: one shape each, whatever the kind, so that loops over them stay
// monomorphic. The interfaces in instr.ts are views of these.

import type { BitSize } from "../alu/index.js";
import type { Type } from "../types/types.js";
import { newArray } from "./data.js";
import type { Def, Instr, Shape, Src } from "./instr.js";
import type { Block, If } from "./nodes.js";
import type { SourceLocation } from "./origin.js";
import { identitySwizzle } from "./swizzle.js";
import type { VariableMode } from "./variable.js";

export const NO_SRCS: Src[] = /* @__PURE__ */ newArray(0);

export class InstrNode {
  declare kind: Instr["kind"];
  declare op: string;
  declare info: unknown;
  declare srcs: Src[];
  declare numComponents: number;
  declare bitSize: BitSize;
  declare flags: number;
  declare data: unknown;
  declare type: Type | undefined;
  declare mode: VariableMode | undefined;
  declare block: Block | undefined;
  declare prev: Instr | undefined;
  declare next: Instr | undefined;
  declare firstUse: Src | undefined;
  declare id: number;
  declare removed: boolean;
  declare name: string | undefined;
  declare origin: SourceLocation | undefined;

  constructor(kind: Instr["kind"], op: string, info: unknown, numComponents: number, bitSize: BitSize, data: unknown) {
    this.kind = kind;
    this.op = op;
    this.info = info;
    this.srcs = NO_SRCS;
    // One width that V8 holds as a double would change the shape of every instruction, and box the field in each.
    this.numComponents = numComponents | 0;
    this.bitSize = (bitSize | 0) as BitSize;
    this.flags = 0;
    this.data = data;
    this.type = undefined;
    this.mode = undefined;
    this.block = undefined;
    this.prev = undefined;
    this.next = undefined;
    this.firstUse = undefined;
    this.id = -1;
    this.removed = false;
    this.name = undefined;
    this.origin = undefined;
  }

  get exact(): boolean {
    return (this.flags & 1) !== 0;
  }
  get variable(): unknown {
    return this.data;
  }
  get member(): unknown {
    return this.data;
  }
  get layout(): unknown {
    return this.data;
  }
  get callee(): unknown {
    return this.data;
  }
  get params(): unknown {
    return this.data;
  }
  get indices(): unknown {
    return this.data;
  }
  get values(): unknown {
    return this.data;
  }
}

/** A new source is at once on its value's use list. */
export class SrcNode implements Src {
  declare def: Def;
  declare swizzle: readonly number[];
  declare user: Instr | If;
  declare tag: Src["tag"];
  declare prevUse: Src | undefined;
  declare nextUse: Src | undefined;

  constructor(user: InstrNode | Instr | If, def: Def, swizzle: readonly number[], tag: Src["tag"]) {
    const first = def.firstUse;
    this.def = def;
    this.swizzle = swizzle;
    this.user = user as Instr;
    this.tag = tag;
    this.prevUse = undefined;
    this.nextUse = first;
    if (first) first.prevUse = this;
    def.firstUse = this;
  }

  get pred(): unknown {
    return this.tag;
  }
  get kind(): unknown {
    return this.tag;
  }
}

/** A new source that reads the whole of a value. */
export function plainSrc(user: InstrNode | Instr | If, def: Def, tag?: Src["tag"]): SrcNode {
  return new SrcNode(user, def, identitySwizzle(def.numComponents), tag);
}

/** Puts a source on the use list of `def`. */
export function linkUse(src: Src, def: Def): void {
  const first = def.firstUse;
  (src as SrcNode).def = def;
  src.prevUse = undefined;
  src.nextUse = first;
  if (first) first.prevUse = src;
  def.firstUse = src;
}

/** Takes a source off its value's use list. */
export function unlinkUse(src: Src): void {
  const { prevUse, nextUse } = src;
  if (prevUse) prevUse.nextUse = nextUse;
  else src.def.firstUse = nextUse;
  if (nextUse) nextUse.prevUse = prevUse;
}

/** Puts an instruction into a block's list, before `next` or else last. */
export function linkInstr(node: InstrNode | Instr, block: Block, next: Instr | undefined): void {
  const instr = node as Instr;
  const prev = next ? next.prev : block.last;
  const { fn } = block;
  if (instr.id < 0) (node as InstrNode).id = fn.numInstrIds++;
  (node as InstrNode).block = block;
  instr.prev = prev;
  instr.next = next;
  if (prev) prev.next = instr;
  else block.first = instr;
  if (next) next.prev = instr;
  else block.last = instr;
  fn.version++;
}

/** Takes an instruction out of its block's list. */
export function unlinkInstr(instr: Instr): void {
  const { block, prev, next } = instr;
  block.fn.shader.debug?.unlink(instr);
  if (prev) prev.next = next;
  else block.first = next;
  if (next) next.prev = prev;
  else block.last = prev;
  block.fn.version++;
}

/** A new undefined value shaped like `def`, at the start of the function that holds `block`. */
export function undefLike(def: Shape, block: Block): Def {
  const undef = new InstrNode("undef", "undef", undefined, def.numComponents, def.bitSize, undefined);
  const start = block.fn.body.first;
  linkInstr(undef, start, start.first);
  return undef as Def;
}
