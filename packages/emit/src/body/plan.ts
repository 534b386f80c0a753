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
  isPlain,
  lastInstr,
  nextUse,
  prevInstr,
  readsOtherLanes,
  type ShaderFunction,
  type Src,
  srcBlock,
} from "@nir/core";
import type { Calls } from "./calls.js";
import { isTransparent } from "./values.js";

/** What glslang calls an argument, and the SPIR-V reader a result. */
const MADE_UP = /^(param|return_tmp)$/;

/** The name that the source gave a value. */
export function sourceName({ name }: Def): string | undefined {
  return name && !MADE_UP.test(name) ? name : undefined;
}

function parentOf({ owner }: CfList): CfList | undefined {
  return owner?.kind === "function" ? undefined : owner?.list;
}

/** The innermost list that holds two. */
export function commonList(a: CfList, b: CfList): CfList {
  if (a === b) return a;
  const around = new Set<CfList | undefined>();
  for (let list: CfList | undefined = a; list; list = parentOf(list)) around.add(list);
  let list = b;
  while (!around.has(list)) list = parentOf(list)!;
  return list;
}

/** Whether a value is spelt out at every use: it is no more than a name, a path or a swizzle. */
export function isRepeated(def: Def): boolean {
  if (def.kind === "deref" || def.op === "load_spec_constant" || def.op === "load_param" || isTransparent(def))
    return true;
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

  /** With `keepNames`, a value that the source named gets a `let` even if it is used once. */
  constructor(
    fn: ShaderFunction,
    readonly calls: Calls | undefined,
    private readonly keepNames: boolean,
  ) {
    this.folded = new InstrSet(fn);
    this.scopes = new InstrMap(fn);
    this.effects = new InstrMap(fn);
    for (const block of blockOrder(fn).blocks.toReversed()) {
      let effects = 0;
      for (let instr = lastInstr(block); instr; instr = prevInstr(instr)) {
        if (!canEliminate(instr) && instr.kind !== "jump" && !(instr.kind === "call" && calls?.isPure(instr)))
          effects++;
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

  /** Whether a value can be read in a list although no instruction uses it there. */
  isNamedIn(def: Def, list: CfList): boolean {
    const scope = this.scopeOf(def);
    return !this.isFolded(def) && commonList(scope, list) === scope;
  }

  private visit(def: Def, block: Block): void {
    let scope = block.list;
    for (let use = firstUse(def); use; use = nextUse(use)) {
      const { user } = use;
      const isThrough = user.kind !== "if" && user.numComponents > 0 && isRepeated(user as Def);
      scope = commonList(scope, isThrough ? this.scopeOf(user as Def) : srcBlock(use).list);
    }
    this.scopes.set(def, scope);
    if (def.kind !== "phi" && this.canFold(def, block)) this.folded.add(def);
  }

  private canFold(def: Def, block: Block): boolean {
    const use = onlyUse(def);
    const call = this.calls?.callAt(def);
    // Under `&&`, an operation across lanes would run in only some of them.
    if (
      !use ||
      srcBlock(use) !== block ||
      !canEliminate(def) ||
      (call && !this.calls!.isPure(call)) ||
      readsOtherLanes(def) ||
      (def.numComponents > 4 && !isPlain(use))
    )
      return false;
    const { user } = use;
    if (user.kind === "if" || user.kind === "phi") return this.effects.get(def) === 0;
    if (this.keepNames && sourceName(def) && !isRepeated(def)) return false;
    if (user.numComponents && isRepeated(user as Def) && !this.folded.has(user)) return false;
    return this.effects.get(def) === this.effects.get(user) && !isWrittenInParts(user);
  }
}

/** Whether an instruction becomes several statements, the first of which could change what a later one reads. */
function isWrittenInParts(instr: Instr): boolean {
  if (instr.op === "store_deref") return instr.indices.writeMask !== (1 << instr.srcs[1].def.numComponents) - 1;
  return instr.op === "deref_atomic_swap";
}
