// Decides, before anything is written, which values are folded into their one use and where the others are declared.
import {
  type Block,
  blockOrder,
  type CfList,
  canEliminate,
  type Def,
  firstUse,
  type Instr,
  InstrMap,
  InstrSet,
  isEmptyList,
  isPlain,
  lastInstr,
  nextUse,
  type PhiInstr,
  prevInstr,
  prevNode,
  readsOtherLanes,
  type ShaderFunction,
  type Src,
  singleUse,
  srcBlock,
} from "@nir/core";
import { isTransparent } from "./values.js";

/** What glslang calls an argument, and the SPIR-V reader a result. */
const MADE_UP = /^(param|return_tmp)$/;

function parentOf({ owner }: CfList): CfList | undefined {
  return owner?.kind === "function" ? undefined : owner?.list;
}

function commonList(a: CfList, b: CfList): CfList {
  if (a === b) return a;
  const around = new Set<CfList | undefined>();
  for (let list: CfList | undefined = a; list; list = parentOf(list)) around.add(list);
  let list = b;
  while (!around.has(list)) list = parentOf(list)!;
  return list;
}

/** Whether a value is spelt out at every use: it is no more than a name, a path or a swizzle. */
export function isRepeated(def: Def): boolean {
  if (def.kind === "deref" || def.op === "load_spec_constant" || isTransparent(def)) return true;
  const source = def.op === "load_deref" ? def.srcs[0].def : undefined;
  return source?.op === "deref_var" && (source.mode === "shader_in" || source.mode === "system");
}

/** The one use of a value. Neighbouring sources of one constructor are one swizzle, and so count as one. */
function onlyUse(def: Def): Src | undefined {
  const use = firstUse(def);
  const user = use?.user;
  if (!use || !nextUse(use)) return use;
  if (user?.kind !== "alu" || user.info.family !== "vec" || def.numComponents < 2) return undefined;
  for (let other: Src | undefined = use; other; other = nextUse(other)) if (other.user !== user) return undefined;
  return user.srcs.filter((src, i) => src.def === def && user.srcs[i - 1]?.def !== def).length === 1 ? use : undefined;
}

export class Plan {
  private readonly folded: InstrSet;
  private readonly scopes: InstrMap<CfList>;
  /** How many effects follow an instruction in its block. */
  private readonly effects: InstrMap<number>;
  private readonly leaders: InstrMap<PhiInstr>;

  /** With `keepNames`, a value that the source named gets a `let` even if it is used once. */
  constructor(
    fn: ShaderFunction,
    private readonly keepNames: boolean,
  ) {
    this.folded = new InstrSet(fn);
    this.scopes = new InstrMap(fn);
    this.effects = new InstrMap(fn);
    this.leaders = new InstrMap(fn);
    for (const block of blockOrder(fn).blocks.toReversed()) {
      let effects = 0;
      for (let instr = lastInstr(block); instr; instr = prevInstr(instr)) {
        if (!canEliminate(instr) && instr.kind !== "jump") effects++;
        this.effects.set(instr, effects);
        if (instr.numComponents) this.visit(instr as Def, block);
      }
    }
  }

  /** Whether a value's expression is written where it is used. No effect lies between the two places. */
  isFolded(def: Def): boolean {
    return this.folded.has(def);
  }

  /** The innermost list that holds a value and all its uses. */
  scopeOf(def: Def): CfList {
    return this.scopes.get(def)!;
  }

  /** The phi whose variable a phi shares. */
  leaderOf(phi: PhiInstr): PhiInstr {
    return this.leaders.get(phi) ?? phi;
  }

  private visit(def: Def, block: Block): void {
    let scope = block.list;
    for (let use = firstUse(def); use; use = nextUse(use)) {
      const { user } = use;
      const isThrough = user.kind !== "if" && user.numComponents > 0 && isRepeated(user as Def);
      scope = commonList(scope, isThrough ? this.scopeOf(user as Def) : srcBlock(use).list);
    }
    this.scopes.set(def, scope);
    if (def.kind === "phi") this.shareVariables(def);
    else if (this.canFold(def, block)) this.folded.add(def);
  }

  private canFold(def: Def, block: Block): boolean {
    const use = onlyUse(def);
    // Under `&&`, an operation across lanes would run in only some of them.
    if (
      !use ||
      srcBlock(use) !== block ||
      !canEliminate(def) ||
      readsOtherLanes(def) ||
      (def.numComponents > 4 && !isPlain(use))
    )
      return false;
    const { user } = use;
    if (user.kind === "if" || user.kind === "phi") return this.effects.get(def) === 0;
    if (this.keepNames && def.name && !MADE_UP.test(def.name) && !isRepeated(def)) return false;
    if (user.numComponents && isRepeated(user as Def) && !this.folded.has(user)) return false;
    return this.effects.get(def) === this.effects.get(user) && !isWrittenInParts(user);
  }

  /** A phi whose only use is this one, after an `if`, can be the same variable. One from before the `if` only if that has no else. */
  private shareVariables(phi: PhiInstr): void {
    const node = prevNode(phi.block);
    for (const { def, pred } of node?.kind === "if" ? phi.srcs : []) {
      if (def.kind !== "phi" || !singleUse(def) || prevNode(def.block)?.kind !== "if" || node?.kind !== "if") continue;
      const isBefore = def.block === prevNode(node) && pred === node.elseList.last && isEmptyList(node.elseList);
      if (def.block === pred || isBefore) this.leaders.set(def, this.leaderOf(phi));
    }
  }
}

/** Whether an instruction becomes several statements, the first of which could change what a later one reads. */
function isWrittenInParts(instr: Instr): boolean {
  if (instr.op === "store_deref") return instr.indices.writeMask !== (1 << instr.srcs[1].def.numComponents) - 1;
  return instr.op === "deref_atomic_swap";
}
