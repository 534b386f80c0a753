// The links of a function's tree, its instruction lists and its edges. Nothing here trusts a link before checking it.
import type { Instr } from "../ir/instr.js";
import type { Block, CfList, CfNode, If, Loop } from "../ir/nodes.js";
import type { ShaderFunction } from "../ir/shader.js";
import type { Context } from "./context.js";

/** What a function was found to hold, by id. */
export interface Contents {
  /** In the order of the text, without the end block. */
  readonly order: Block[];
  readonly blocks: (Block | undefined)[];
  readonly instrs: (Instr | undefined)[];
  /** Each instruction's place in the text. */
  readonly positions: Int32Array;
}

/** A list to walk from `node` on, the innermost loop around it, and whether that is by its continue list. */
type Visit = [node: CfNode, list: CfList, loop: Loop | undefined, continuing: boolean];

function expectedSuccs(c: Context, block: Block, loop: Loop | undefined, continuing: boolean): readonly unknown[] {
  const { last, list, fn } = block;
  const next = block.next as If | Loop | undefined;
  if (last?.kind === "jump") {
    c.subject = last;
    if (last.op === "return" || last.op === "halt") return [fn.endBlock];
    if (!loop) c.fault(`a ${last.op} must be inside a loop`);
    else if (last.op === "break") return [loop.next];
    else if (continuing) c.fault("a continue list cannot hold a continue");
    else return [(loop.continueList ?? loop.body).first];
    return block.succs;
  }
  if (next) return next.kind === "if" ? [next.thenList.first, next.elseList.first] : [next.body.first];
  const owner = list.owner!;
  if (owner.kind !== "loop") return [owner.kind === "if" ? owner.next : fn.endBlock];
  return [(list === owner.body ? (owner.continueList ?? list) : owner.body).first];
}

function checkEdges(c: Context, fn: ShaderFunction, { order, blocks }: Contents): void {
  const counts = new Int32Array(blocks.length);
  const seenFrom = new Int32Array(blocks.length).fill(-1);
  for (const block of order) for (const succ of block.succs) counts[succ.id]++;
  for (const block of [...order, fn.endBlock]) {
    let sound = block.preds.length === counts[block.id];
    for (const pred of block.preds) {
      sound &&= blocks[pred.id] === pred && pred.succs.includes(block) && seenFrom[pred.id] !== block.id;
      seenFrom[pred.id] = block.id;
    }
    c.subject = block;
    if (!sound) c.fault("the predecessors are not the blocks that lead here");
  }
  if (fn.endBlock.first || fn.endBlock.succs.length) c.fault("the end block must be empty and lead nowhere");
}

/** Checks the links and the edges. When a link is broken, nothing more can be checked and nothing is returned. */
export function checkStructure(c: Context, fn: ShaderFunction): Contents | undefined {
  const order: Block[] = [];
  const blocks = new Array<Block | undefined>(fn.numBlockIds);
  const instrs = new Array<Instr | undefined>(fn.numInstrIds);
  const positions = new Int32Array(fn.numInstrIds);
  const stack: Visit[] = [];
  let position = 0;
  const enter = (list: CfList, owner: CfList["owner"], loop: Loop | undefined, continuing: boolean): boolean => {
    stack.push([list.first, list, loop, continuing]);
    return list.owner === owner && list.first.kind === "block" && !list.first.prev;
  };
  const record = (block: Block): boolean => {
    if (blocks[block.id] || !(block.id < blocks.length)) return false;
    blocks[block.id] = block;
    order.push(block);
    let prev: Instr | undefined;
    for (let instr = block.first; instr; prev = instr, instr = instr.next) {
      const { id } = instr;
      if (instr.prev !== prev || instr.block !== block || instr.removed) return false;
      if (instrs[id] || !(id >= 0 && id < instrs.length)) return false;
      instrs[id] = instr;
      positions[id] = position++;
    }
    return block.last === prev;
  };
  blocks[fn.endBlock.id] = fn.endBlock;
  let linked = enter(fn.body, fn, undefined, false);
  while (linked && stack.length) {
    const [node, list, loop, continuing] = stack.pop()!;
    const { next } = node;
    c.subject = node;
    linked = node.fn === fn && node.list === list;
    linked &&= next ? next.prev === node && (next.kind === "block") !== (node.kind === "block") : node === list.last;
    if (next) stack.push([next, list, loop, continuing]);
    if (node.kind === "if") {
      linked &&= enter(node.elseList, node, loop, continuing) && enter(node.thenList, node, loop, continuing);
    } else if (node.kind === "loop") {
      linked &&=
        (!node.continueList || enter(node.continueList, node, node, true)) && enter(node.body, node, node, false);
    } else if (linked && record(node)) {
      const expected = expectedSuccs(c, node, loop, continuing);
      c.subject = node;
      if (expected.length !== node.succs.length || node.succs.some((succ, i) => succ !== expected[i])) {
        c.fault("the successors are not the blocks that control goes to");
      }
    } else linked = false;
  }
  if (!linked) {
    c.fault("the links of a block, its instructions or the control flow around it are broken");
    c.tangled = true;
    return undefined;
  }
  const contents = { order, blocks, instrs, positions };
  checkEdges(c, fn, contents);
  return contents;
}
