import {
  after,
  atEnd,
  atStart,
  type Block,
  Builder,
  blockJump,
  type CfList,
  type Cursor,
  deleteCf,
  extractCf,
  firstInstr,
  foldJumps,
  type If,
  insertCf,
  type Loop,
  listNodes,
  nextNode,
  removeInstr,
  rewriteFunctions,
  type Shader,
  type ShaderFunction,
  type Variable,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { SsaRepair } from "./repair.js";

/** Replaces returns with a flag that skips the rest of the function. */
class FlaggedReturns {
  private readonly b: Builder;

  constructor(
    fn: ShaderFunction,
    private readonly returned: Variable,
  ) {
    this.b = new Builder(atStart(fn.body.first));
    this.b.storeVar(returned, false);
  }

  private replaceReturn(block: Block, inLoop: boolean): boolean {
    const { b } = this;
    if (blockJump(block)?.op !== "return") return false;
    if (nextNode(block)) deleteCf(extractCf(atEnd(block), atEnd(block.list.last)));
    removeInstr(blockJump(block)!);
    b.cursor = atEnd(block);
    b.storeVar(this.returned, true);
    if (inLoop) b.jump("break");
    return true;
  }

  private lowerNode(node: If | Loop, inLoop: boolean): boolean {
    const lists = node.kind === "if" ? [node.thenList, node.elseList] : [node.body, node.continueList];
    return lists.filter((list) => list && this.lowerList(list, inLoop || node.kind === "loop")).length > 0;
  }

  /** Runs what lies between a node and `end` only if the function has not returned. */
  private guard(node: If | Loop, end: Cursor): void {
    const { b } = this;
    if (nextNode(node) === node.list.last && !firstInstr(node.list.last)) return;
    const rest = extractCf(after(node), end);
    b.cursor = after(node);
    insertCf(atEnd(b.pushIf(b.loadVar(this.returned)).elseList.last), rest);
  }

  /** Returns whether the list held a return. Guards follow one another, so the depth does not grow with their number. */
  lowerList(list: CfList, inLoop: boolean): boolean {
    const { b } = this;
    let found = false;
    let later: If | Loop | undefined;
    for (const node of listNodes(list).reverse()) {
      if (node.kind === "block") {
        if (!this.replaceReturn(node, inLoop)) continue;
        later = undefined;
      } else if (!this.lowerNode(node, inLoop)) continue;
      else if (!inLoop) {
        this.guard(node, later ? after(later) : atEnd(list.last));
        later = node;
      } else if (node.kind === "loop") {
        b.cursor = after(node);
        b.if(b.loadVar(this.returned), () => b.jump("break"));
      }
      found = true;
    }
    return found;
  }
}

/** Leaves a function with no `return`. */
export function lowerReturnsIn(fn: ShaderFunction): boolean {
  const returns = (): boolean => fn.endBlock.preds.some((block) => blockJump(block)?.op === "return");
  if (!returns()) return false;
  foldJumps(fn);
  if (!returns()) return true;
  const repair = new SsaRepair(fn);
  new FlaggedReturns(fn, repair.flag("returned")).lowerList(fn.body, false);
  repair.finish();
  return true;
}

/**
 * Removes every `return`. Where the rest of the function can move into an else branch it does, and otherwise a flag
 * skips it.
 */
export function lowerReturns(shader: Shader): boolean {
  checkShader(shader);
  return rewriteFunctions(shader, lowerReturnsIn);
}
