import {
  after,
  atStart,
  type Block,
  Builder,
  beforeJump,
  beforeSrc,
  blockPhis,
  cloneInstr,
  type Def,
  type DerefInstr,
  derefPath,
  dominatorTree,
  forEachInstr,
  replaceInstr,
  type ShaderFunction,
  type Src,
  scalarType,
  setSrc,
  srcBlock,
  uncheckedVariable,
  uses,
  type Variable,
  vectorType,
} from "@nir/core";
import { promoteVariables } from "../variables/vars-to-ssa.js";

/**
 * Lets a pass move control flow about without minding SSA: it keeps what it must in temporary variables, and `finish`
 * does the same for each value that no longer dominates a use, and then turns them all into phis.
 */
export class SsaRepair {
  private readonly temporaries = new Set<Variable>();

  constructor(private readonly fn: ShaderFunction) {}

  private add(variable: Variable): Variable {
    this.fn.locals.push(variable);
    this.temporaries.add(variable);
    return variable;
  }

  flag(name: string): Variable {
    return this.add(uncheckedVariable("function_temp", scalarType("bool"), name));
  }

  temporary({ bitSize, numComponents, name }: Def): Variable {
    return this.add(
      uncheckedVariable("function_temp", vectorType(bitSize === 1 ? "bool" : "uint", bitSize, numComponents), name),
    );
  }

  /** Replaces a block's phis with stores in its predecessors, so that its edges may change. */
  spillPhis(block: Block): void {
    const b = new Builder(atStart(block));
    const phis = blockPhis(block);
    const variables = phis.map((phi) => this.temporary(phi));
    const loads = variables.map((variable) => b.loadVar(variable));
    phis.forEach((phi, i) => {
      for (const src of phi.srcs) new Builder(beforeJump(src.pred)).storeVar(variables[i], src.def);
    });
    for (let i = 0; i < phis.length; i++) replaceInstr(phis[i], loads[i]);
  }

  private strayUses(def: Def): Src[] {
    const tree = dominatorTree(this.fn);
    return uses(def).filter((use) => !tree.dominates(def.block, srcBlock(use)));
  }

  /** A pointer cannot go through a phi, so its chain is made again where it is used. */
  private rebuild(use: Src): void {
    let parent: Def | undefined;
    for (const step of derefPath(use.def as DerefInstr)) {
      parent = cloneInstr(
        step,
        beforeSrc(use),
        step.srcs.map((src, i) => (i === 0 && parent) || src.def),
      );
    }
    setSrc(use, parent!);
    const root = derefPath(parent as DerefInstr)[0];
    if (root.srcs[0]?.def.kind === "deref") this.rebuild(root.srcs[0]);
  }

  finish(): void {
    forEachInstr(this.fn, (def) => {
      if (def.kind === "deref") for (const use of this.strayUses(def)) this.rebuild(use);
    });
    forEachInstr(this.fn, (instr) => {
      if (!instr.numComponents || instr.kind === "deref") return;
      const def = instr as Def;
      const stray = this.strayUses(def);
      if (!stray.length) return;
      // What needs no sources is simply made again, and so stays a constant or a parameter.
      const isFree = def.kind === "load_const" || def.kind === "undef" || def.op === "load_param";
      const variable = isFree ? undefined : this.temporary(def);
      if (variable) new Builder(after(def)).storeVar(variable, def);
      for (const use of stray)
        setSrc(use, variable ? new Builder(beforeSrc(use)).loadVar(variable) : cloneInstr(def, beforeSrc(use)));
    });
    promoteVariables(this.fn, (variable) => this.temporaries.has(variable));
  }
}
