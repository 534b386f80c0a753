// A long `else if` chain, or a function of many early returns once it is inlined, nests one level for each test, and source
// languages limit nesting. What lies too deep moves out behind the outermost `if`, under a flag:
//
//     if a { A } else { if b { B } else { C } D }      →      if a { A } else { d = true; if b { B } else { c = true } }
//                                                             if c { C }
//                                                             if d { D }
import {
  after,
  atEnd,
  atStart,
  type Block,
  Builder,
  before,
  beforeJump,
  blockPhis,
  type CfList,
  type CfNode,
  type Cursor,
  checkOptionRules,
  extractCf,
  firstInstr,
  forEachBlock,
  type If,
  insertCf,
  nextNode,
  type PhiInstr,
  prevNode,
  removeInstr,
  replaceInstr,
  rewriteFunctions,
  type Shader,
  type ShaderFunction,
  singleUse,
  type Variable,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { SsaRepair } from "./repair.js";

export interface NestingOptions {
  /** How deep lists may nest, where that of the function is the first. A function that keeps to it is left as it is. Default 60. */
  readonly maxDepth?: number;
}

/** The share of the depth that one run of ifs may take. The rest is for loops, which cannot be cut, and the ifs in those. */
const RUN_SHARE = 4;

/** How deep the lists in this one nest, and the most ifs that nest with no loop between them, `above` of which are around it. */
function measure(list: CfList, above = 0): { depth: number; run: number } {
  let depth = 0;
  let run = above;
  for (let node: CfNode | undefined = list.first; node; node = nextNode(node)) {
    if (node.kind === "block") continue;
    for (const inner of node.kind === "if" ? [node.thenList, node.elseList] : [node.body, node.continueList]) {
      if (!inner) continue;
      const found = measure(inner, node.kind === "if" ? above + 1 : 0);
      depth = Math.max(depth, found.depth);
      run = Math.max(run, found.run);
    }
  }
  return { depth: depth + 1, run };
}

/** Collects the branches that lie `levels` ifs down from `node`, in no further loop, and still hold control flow. */
function findBranches(node: If, levels: number, found: CfList[]): void {
  for (const list of [node.thenList, node.elseList]) {
    if (levels > 1) {
      for (let inner: CfNode | undefined = list.first; inner; inner = nextNode(inner))
        if (inner.kind === "if") findBranches(inner, levels - 1, found);
    } else if (list.first !== list.last) found.push(list);
  }
}

class Flattener {
  constructor(
    private readonly repair: SsaRepair,
    private readonly run: number,
  ) {}

  /** Moves a branch out, and with it all that would have run after it inside `outer`. */
  private moveOut(branch: CfList, outer: If): void {
    let last = outer;
    const defer = (start: Cursor, list: CfList, reached: () => Cursor): void => {
      const fragment = extractCf(start, atEnd(list.last));
      const flag = this.repair.flag("reached");
      new Builder(before(outer)).storeVar(flag, false);
      new Builder(reached()).storeVar(flag, true);
      const b = new Builder(after(last));
      last = b.pushIf(b.loadVar(flag));
      insertCf(atEnd(last.thenList.last), fragment);
    };
    defer(atStart(branch.first), branch, () => atStart(branch.first));
    for (let node = branch.owner as If; node !== outer; node = node.list.owner as If) {
      const { list } = node;
      // A jump inside the node skips the deferred code too, so its flag can be set beforehand.
      if (nextNode(node) !== list.last || firstInstr(list.last)) defer(after(node), list, () => before(node));
    }
  }

  /** With `isInRun`, the list is a branch of an `if` that has been cut to size. */
  flatten(list: CfList, isInRun = false): void {
    for (let node: CfNode | undefined = list.first; node; node = nextNode(node)) {
      if (node.kind === "loop") {
        this.flatten(node.body);
        if (node.continueList) this.flatten(node.continueList);
      } else if (node.kind === "if") {
        const branches: CfList[] = [];
        if (!isInRun) findBranches(node, this.run, branches);
        // The last goes first, so that none is carried off as what follows another. This loop meets the new ifs next.
        for (const branch of branches.reverse()) this.moveOut(branch, node);
        this.flatten(node.thenList, true);
        this.flatten(node.elseList, true);
      }
    }
  }
}

/** Stores a phi's value where it is decided, which may be in the branches of an inner `if` whose own phi only passes it on. */
function storeSources(phi: PhiInstr, variable: Variable, passing: PhiInstr[]): void {
  for (const { def, pred } of phi.srcs) {
    if (def.kind === "phi" && def.block === pred && prevNode(pred)?.kind === "if" && singleUse(def)) {
      passing.push(def);
      storeSources(def, variable, passing);
    } else new Builder(beforeJump(pred)).storeVar(variable, def);
  }
}

/** As `spillPhis`, but a chain of phis shares one variable, so that no copy follows each `else if` and needs a flag. */
function spillChains(block: Block, repair: SsaRepair): void {
  const b = new Builder(atStart(block));
  const phis = blockPhis(block);
  const variables = phis.map((phi) => repair.temporary(phi));
  const loads = variables.map((variable) => b.loadVar(variable));
  const passing: PhiInstr[] = [];
  for (const [i, phi] of phis.entries()) storeSources(phi, variables[i], passing);
  for (const [i, phi] of phis.entries()) replaceInstr(phi, loads[i]);
  for (const phi of passing) removeInstr(phi);
}

function limitNestingIn(fn: ShaderFunction, maxDepth: number): boolean {
  const maxRun = Math.max(Math.floor(maxDepth / RUN_SHARE), 2);
  const { depth, run } = measure(fn.body);
  if (depth <= maxDepth || run <= maxRun) return false;
  const repair = new SsaRepair(fn);
  const blocks: Block[] = [];
  forEachBlock(fn, (block) => blocks.push(block));
  for (const block of blocks.reverse()) spillChains(block, repair);
  new Flattener(repair, maxRun).flatten(fn.body);
  repair.finish();
  return true;
}

/** Cuts deeply nested ifs into pieces that follow one another. Loops stay as they are, so enough of them still pass the limit. */
export function limitNesting(shader: Shader, options: NestingOptions = {}): boolean {
  checkShader(shader);
  checkOptionRules(options, { maxDepth: ["a whole number", Number.isInteger] });
  return rewriteFunctions(shader, (fn) => limitNestingIn(fn, options.maxDepth ?? 60));
}
