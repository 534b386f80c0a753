import {
  type Block,
  blockJump,
  type CfList,
  type CfNode,
  canEliminate,
  firstInstr,
  type If,
  type Instr,
  InstrSet,
  type Loop,
  nextBlock,
  nextInstr,
  nextNode,
  prevNode,
  removeCfNode,
  removeInstr,
  requireCore,
  rewriteFunctions,
  type Shader,
  type ShaderFunction,
} from "@nir/core";

/** Marks what has an effect, the values that it needs, and the branches that decide whether it runs. */
class Liveness {
  readonly instrs: InstrSet;
  readonly nodes = new Set<If | Loop>();
  private readonly work: Instr[] = [];

  constructor(fn: ShaderFunction) {
    this.instrs = new InstrSet(fn);
    for (let block: Block | undefined = fn.body.first; block; block = nextBlock(block)) {
      for (let instr = firstInstr(block); instr; instr = nextInstr(instr)) {
        if (!canEliminate(instr) && instr.op !== "break" && instr.op !== "continue") this.mark(instr);
      }
      // A loop with no way out stays one.
      const next = nextNode(block);
      if (next?.kind === "loop" && !nextNode(next).preds.length) this.markNode(next);
    }
    let list: CfList | undefined;
    for (let instr = this.work.pop(); instr; instr = this.work.pop()) {
      const { srcs, block } = instr;
      for (let i = 0; i < srcs.length; i++) this.mark(srcs[i].def);
      if (instr.kind === "phi") this.markNode(prevNode(block));
      if (block.list === list) continue;
      list = block.list;
      this.markNode(list.owner);
    }
  }

  private mark(instr: Instr): void {
    if (this.instrs.add(instr)) this.work.push(instr);
  }

  private markNode(from: CfList["owner"]): void {
    for (let node = from; node && node.kind !== "function" && !this.nodes.has(node); node = node.list.owner) {
      this.nodes.add(node);
      if (node.kind === "if") {
        this.mark(node.condition.def);
        continue;
      }
      for (const pred of nextNode(node).preds) this.mark(blockJump(pred)!);
      for (const pred of (node.continueList ?? node.body).first.preds) {
        const jump = blockJump(pred);
        if (jump) this.mark(jump);
      }
    }
  }
}

function sweep(list: CfList | undefined, live: Liveness, dead: (If | Loop)[]): boolean {
  let changed = false;
  for (let node: CfNode | undefined = list?.first; node; node = nextNode(node)) {
    if (node.kind === "block") {
      for (let instr = firstInstr(node); instr; instr = nextInstr(instr)) {
        if (live.instrs.has(instr)) continue;
        removeInstr(instr);
        changed = true;
      }
    } else if (!live.nodes.has(node)) dead.push(node);
    else {
      if (sweep(node.kind === "if" ? node.thenList : node.body, live, dead)) changed = true;
      if (sweep(node.kind === "if" ? node.elseList : node.continueList, live, dead)) changed = true;
    }
  }
  return changed;
}

function removeDead(fn: ShaderFunction): boolean {
  const dead: (If | Loop)[] = [];
  const live = new Liveness(fn);
  const changed = sweep(fn.body, live, dead);
  // Removing a node that follows a jump takes the next block with it, and what only that block used is then dead.
  const cutsMore = dead.some((node) => blockJump(prevNode(node)));
  for (const node of dead) removeCfNode(node);
  // Where one dead node used another's value, an undefined one has been made for it at the start.
  const first = firstInstr(fn.body.first);
  if (cutsMore || (first && !live.instrs.has(first))) removeDead(fn);
  return changed || dead.length > 0;
}

/** Removes the instructions, ifs and loops that no store, discard or other effect depends on. */
export function optDce(shader: Shader): boolean {
  requireCore(shader, "@nir/opt", "0.1.0");
  return rewriteFunctions(shader, removeDead);
}
