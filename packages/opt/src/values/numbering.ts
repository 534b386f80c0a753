import {
  atStart,
  type Block,
  BlockMap,
  before,
  blockJump,
  type CfList,
  canReorder,
  type Def,
  Flag,
  FloatFlag,
  type If,
  type Instr,
  isResourceMode,
  moveInstr,
  nextNode,
  prevNode,
  replaceInstr,
  type ShaderFunction,
  setFlags,
} from "@nir/core";
import { encloses } from "../control/tree.js";
import { ValueTable } from "./table.js";

/** Flags that allow something hold for a merged value only if they held for both. The others demand something. */
const PERMISSIONS = Flag.relaxedPrecision | Flag.noSignedWrap | Flag.noUnsignedWrap | FloatFlag.fast;

/** Whether a value picks from an array of descriptors, by an index that all active lanes must agree on. */
function needsUniformIndex(def: Def): boolean {
  if (def.op !== "deref_array" && def.op !== "vulkan_resource_index") return false;
  if (def.flags & Flag.nonUniform || def.srcs[def.srcs.length - 1].def.kind === "load_const") return false;
  let root: Def = def;
  while (root.op === "deref_array") root = root.srcs[0].def;
  if (root.op === "deref_cast" && root.srcs[0].def.op === "load_param") return isResourceMode(root.mode);
  return root.kind !== "deref" || (root.op === "deref_var" && root.variable.binding !== undefined);
}

/** Global value numbering. Show it a function's instructions in order. */
export class Numbering {
  /** A value has moved out of a branch, where an earlier instruction might now use it. */
  hasMoved = false;
  private readonly table = new ValueTable();
  /** How many places have been passed where a lane may leave, stop or become a helper. */
  private exits = 0;
  /** That count, at the end of each block before an `if`. */
  private exitsBefore: BlockMap<number> | undefined = undefined;
  /** The subgroup operations since the active lanes last changed. */
  private subgroupOps: Def[] = [];

  constructor(private readonly fn: ShaderFunction) {}

  endBlock(block: Block): void {
    if (this.subgroupOps.length) this.subgroupOps = [];
    if (nextNode(block)?.kind !== "if") return;
    this.exitsBefore ??= new BlockMap(this.fn);
    this.exitsBefore.set(block, this.exits);
  }

  /** Replaces an instruction with an equal, earlier one, if there is one that can serve. Returns whether it did. */
  visit(instr: Instr): boolean {
    // One that involves other lanes and must stay, such as a trace, may end or regroup them.
    const mayLeave = instr.kind === "intrinsic" && instr.info.readsOtherLanes && !instr.info.canEliminate;
    if (mayLeave || !instr.numComponents) {
      if (instr.kind === "intrinsic" && !instr.info.discard && !mayLeave) return false;
      this.exits++;
      this.subgroupOps = [];
      return false;
    }
    const def = instr as Def;
    const isPure = def.kind === "alu" || canReorder(def);
    if (
      !isPure &&
      def.kind === "intrinsic" &&
      !(def.info.canEliminate && def.info.readsOtherLanes && def.info.memory === "none")
    )
      return false;
    const earlier = this.table.intern(def);
    if (earlier !== def && (isPure ? this.makeAvailable(earlier, def) : this.seesSameLanes(earlier, def))) {
      if (earlier.flags !== def.flags)
        setFlags(earlier, ((earlier.flags | def.flags) & ~PERMISSIONS) | (earlier.flags & def.flags));
      replaceInstr(def, earlier);
      return true;
    }
    if (earlier !== def) this.table.supersede(def);
    if (!isPure && def.kind === "intrinsic") this.subgroupOps.push(def);
    return false;
  }

  /**
   * A subgroup operation needs the very same active lanes. A derivative only needs its quad, and wherever a later one
   * has that, so had one that dominates it in the same iteration.
   */
  private seesSameLanes(earlier: Def, def: Def): boolean {
    if (def.kind === "phi") return true;
    if (def.kind === "intrinsic" && !def.info.derivative) return this.subgroupOps.lastIndexOf(earlier) >= 0;
    return encloses(earlier.block.list, def.block.list);
  }

  /** Whether `earlier` dominates `def`, once it has moved up where that costs no path anything. */
  private makeAvailable(earlier: Def, def: Def): boolean {
    const start = this.fn.body.first;
    if (earlier.block === def.block || earlier.block === start) return true;
    if (!def.srcs.length && def.kind !== "intrinsic") {
      moveInstr(earlier, atStart(start));
      return true;
    }
    if (encloses(earlier.block.list, def.block.list)) return true;
    const branch = this.commonBranch(earlier.block.list, def.block.list);
    if (!branch || blockJump(prevNode(branch)) || this.exitsBefore?.get(prevNode(branch)) !== this.exits) return false;
    // An index may be uniform among the lanes of each branch, and yet differ between the two.
    if (branch.elseList === def.block.list && needsUniformIndex(def)) return false;
    moveInstr(earlier, before(branch));
    this.hasMoved = true;
    return true;
  }

  /** The `if` around `inner` after whose start every path reaches `inner` or `later`. */
  private commonBranch(inner: CfList, later: CfList): If | undefined {
    let { owner } = inner;
    if (owner?.kind === "if" && owner.elseList === later) return owner;
    while (owner?.kind === "if" && owner.list !== later) owner = owner.list.owner;
    return owner?.kind === "if" ? owner : undefined;
  }
}
