import type { Instr, JumpInstr, Src } from "./instr.js";
import { type Block, blockOrigin, type If, type Loop } from "./nodes.js";
import type { SourceLocation } from "./origin.js";

/**
 * A place between instructions. It sticks to the instruction that follows it, and else to the end of its block, so
 * that what is inserted at one cursor comes out in order. Only phis ever go in front of a block's phis.
 */
export interface Cursor {
  /** @internal */
  readonly block: Block;
  /** @internal */
  readonly next: Instr | undefined;
  /** @internal The location of what it was put beside, which a builder takes over. */
  readonly origin: SourceLocation | undefined;
}

/** Just before an instruction, an if or a loop. */
export function before(at: Instr | If | Loop): Cursor {
  const { origin } = at;
  if (at.kind === "if" || at.kind === "loop") return { block: at.prev as Block, next: undefined, origin };
  return { block: at.block, next: at, origin };
}

/** Just after an instruction, an if or a loop, and after the phis that follow it. */
export function after(at: Instr | If | Loop): Cursor {
  const { origin } = at;
  if (at.kind !== "if" && at.kind !== "loop") return { block: at.block, next: at.next, origin };
  const block = at.next as Block;
  return { block, next: block.first, origin };
}

/** At the start of a block, after its phis. */
export function atStart(block: Block): Cursor {
  return { block, next: block.first, origin: block.first?.origin ?? blockOrigin(block) };
}

/** At the very end of a block. Instructions cannot be inserted there if it ends in a jump. */
export function atEnd(block: Block): Cursor {
  return { block, next: undefined, origin: block.last?.origin ?? blockOrigin(block) };
}

/** At the end of a block, before its jump if it has one. */
export function beforeJump(block: Block): Cursor {
  return { block, next: blockJump(block), origin: block.last?.origin ?? blockOrigin(block) };
}

/** The last place where the value of a source can be computed: for a phi, the end of the predecessor. */
export function beforeSrc(src: Src): Cursor {
  return src.user.kind === "phi" ? beforeJump(srcBlock(src)) : before(src.user);
}

/** The block where a source is read: for a phi the predecessor, and for an if the block before it. */
export function srcBlock(src: Src): Block {
  const { user, tag } = src;
  if (user.kind === "if") return user.prev as Block;
  return user.kind === "phi" ? (tag as Block) : user.block;
}

/** The jump that ends a block, if one does. */
export function blockJump(block: Block): JumpInstr | undefined {
  const { last } = block;
  return last?.kind === "jump" ? last : undefined;
}

/** The block that a cursor is in. */
export function cursorBlock(cursor: Cursor): Block {
  return cursorNext(cursor)?.block ?? cursor.block;
}

/** The instruction that follows a cursor, once removed instructions and phis are passed. */
export function cursorNext(cursor: Cursor): Instr | undefined {
  let { next } = cursor;
  while (next && (next.removed || next.kind === "phi")) next = next.next;
  return next;
}
