import { locateError } from "../errors.js";
import type { Instr, PhiInstr } from "./instr.js";
import { type Block, type CfList, type CfNode, nextBlock } from "./nodes.js";
import { instrOrigin, type SourceLocation } from "./origin.js";
import type { Shader, ShaderFunction } from "./shader.js";
import type { Variable } from "./variable.js";

/** With `nextInstr`, walks a block without allocating. */
export function firstInstr(block: Block): Instr | undefined {
  return block.first;
}

export function lastInstr(block: Block): Instr | undefined {
  return block.last;
}

/** The next instruction of the block. It also works on an instruction that has just been removed. */
export function nextInstr(instr: Instr): Instr | undefined {
  let { next } = instr;
  while (next?.removed) next = next.next;
  return next;
}

/** The previous instruction of the block. It also works on an instruction that has just been removed. */
export function prevInstr(instr: Instr): Instr | undefined {
  let { prev } = instr;
  while (prev?.removed) prev = prev.prev;
  return prev;
}

/** A block's instructions, as an array that later edits leave alone. */
export function blockInstrs(block: Block): Instr[] {
  const all: Instr[] = [];
  for (let instr = block.first; instr; instr = instr.next) all.push(instr);
  return all;
}

/** A block's phis, as an array that later edits leave alone. */
export function blockPhis(block: Block): PhiInstr[] {
  const all: PhiInstr[] = [];
  for (let instr = block.first; instr?.kind === "phi"; instr = instr.next) all.push(instr);
  return all;
}

/** The nodes of a list, as an array that later edits leave alone. */
export function listNodes(list: CfList): CfNode[] {
  const all: CfNode[] = [];
  for (let node: CfNode | undefined = list.first; node; node = node.next) all.push(node);
  return all;
}

/** Something that holds blocks. */
export type Region = Shader | ShaderFunction | CfList;

/**
 * Calls `visit` on each block, at any depth, in the order of the text. `visit` may insert control flow into its block,
 * and the new blocks are not visited.
 */
export function forEachBlock(region: Region, visit: (block: Block) => void): void {
  if ("functions" in region) {
    for (const fn of region.functions) forEachBlock(fn, visit);
    return;
  }
  const list = "body" in region ? region.body : region;
  for (let block: Block | undefined = list.first, next: Block | undefined; block; block = next) {
    next = block === list.last ? undefined : nextBlock(block);
    visit(block);
  }
}

/**
 * Calls `visit` on each instruction, in the order of the text. `visit` may remove any instruction, and insert
 * instructions and control flow; what it inserts right before or after its own instruction is not visited.
 * A `NirError` that it throws comes to name the source location of its instruction.
 */
export function forEachInstr(region: Region, visit: (instr: Instr) => void): void {
  forEachBlock(region, (block) => {
    for (let instr = block.first, next = instr; instr; instr = next) {
      next = instr.next;
      try {
        if (!instr.removed) visit(instr);
      } catch (error) {
        throw locateError(error, instrOrigin(instr));
      }
    }
  });
}

/** Every instruction in the order of the text, as an array that later edits leave alone. */
export function instrs(region: Region): Instr[] {
  return instrsOfKind(region, undefined);
}

/** Those of `instrs` that have one kind, or all for `undefined`. It makes no call for each instruction that it passes. */
export function instrsOfKind<Kind extends Instr["kind"]>(
  region: Region,
  kind: Kind | undefined,
): Extract<Instr, { kind: Kind }>[] {
  const all: Instr[] = [];
  forEachBlock(region, (block) => {
    for (let instr = block.first; instr; instr = instr.next) if (!kind || instr.kind === kind) all.push(instr);
  });
  return all as Extract<Instr, { kind: Kind }>[];
}

/** Where a message about a variable should point: at its declaration or, as compilers seldom record that, at a use. */
export function variableOrigin(shader: Shader, variable: Variable): SourceLocation | undefined {
  let { origin } = variable;
  forEachInstr(shader, (instr) => {
    if (instr.op === "deref_var" && instr.variable === variable) origin ??= instrOrigin(instr);
  });
  return origin;
}

/** Runs `work`, and makes a `NirError` from it name where a variable is declared or used. */
export function aboutVariable<Result>(shader: Shader, variable: Variable, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw locateError(error, variableOrigin(shader, variable));
  }
}

export function countInstrs(region: Region): number {
  let count = 0;
  forEachBlock(region, (block) => {
    for (let instr = block.first; instr; instr = instr.next) count++;
  });
  return count;
}
