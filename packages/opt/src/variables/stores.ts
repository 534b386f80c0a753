import {
  type Block,
  Builder,
  before,
  type CallInstr,
  constIndex,
  type DerefInstr,
  firstInstr,
  forEachBlock,
  type IntrinsicInstr,
  isReadOnlyMode,
  nextInstr,
  removeWithSources,
  type Scalar,
  type Shader,
  type ShaderFunction,
  shortlists,
  singleUse,
} from "@nir/core";
import { rewriteWithEffects, type Summaries } from "../calls/effects.js";
import { untilStable } from "../repeat.js";
import { checkShader } from "../require-core.js";
import { isFence, isOrdered, isSharedMode, type MemoryRegion, mayOverlap, regionOf } from "./alias.js";

type Store = IntrinsicInstr<"store_deref">;

/** The most places whose stores are followed at once, which keeps the walk linear. */
const MAX_PENDING = 16;

/** The stores to one scalar, vector or matrix that nothing has read yet. */
interface Pending {
  readonly deref: DerefInstr;
  readonly region: MemoryRegion | undefined;
  /** By component: the latest store, and what it stored. */
  readonly stores: (Store | undefined)[];
  readonly values: Scalar[];
}

/** The component of a vector that a deref points to, where the vector may be stored in its place; else -1. */
function componentOf(deref: DerefInstr): number {
  const parent = deref.op === "deref_array" ? (deref.srcs[0].def as DerefInstr) : undefined;
  if (parent?.type.kind !== "vector" || parent.type.bitSize < 32 || parent.mode === "global") return -1;
  const index = constIndex(deref.srcs[1].def);
  return index !== undefined && index < parent.type.length ? index : -1;
}

class StoreScan {
  changed = false;
  private pending: Pending[] = [];

  constructor(
    private readonly combine: boolean,
    private readonly callees?: Summaries,
  ) {}

  scan(block: Block): void {
    if (this.pending.length) this.pending = [];
    for (let instr = firstInstr(block); instr; instr = nextInstr(instr)) {
      if (instr.op === "store_deref") this.visitStore(instr);
      else if (!this.pending.length) continue;
      else if (instr.kind === "intrinsic") this.visitOther(instr);
      else if (instr.kind === "call") this.forgetSeen(instr);
    }
  }

  private forgetOverlapping(deref: DerefInstr, except?: DerefInstr): void {
    const region = regionOf(deref);
    const survives = (it: Pending): boolean =>
      it.deref === except || (!!region && !!it.region && (it.region !== region || !mayOverlap(it.deref, deref)));
    if (!this.pending.every(survives)) this.pending = this.pending.filter(survives);
  }

  private forgetSeen(call: CallInstr): void {
    this.pending = this.pending.filter(({ deref }) => this.callees?.ignores(call, deref));
  }

  private visitOther(instr: IntrinsicInstr): void {
    const { info } = instr;
    // A store before a discard happens in lanes where one after it does not. Lowered accesses name no deref.
    const readsUnnamed = info.memory !== "none" && info.memory !== "deref" && !info.canReorder;
    if (info.opaque) this.pending = [];
    else if (isFence(instr) || info.discard || readsUnnamed)
      this.pending = this.pending.filter((it) => !isSharedMode(it.deref.mode));
    for (const { def } of instr.srcs)
      if (def.kind === "deref" && !isReadOnlyMode(def.mode)) this.forgetOverlapping(def);
  }

  private visitStore(store: Store): void {
    const address = store.srcs[0].def as DerefInstr;
    const first = componentOf(address);
    const deref = first < 0 ? address : (address.srcs[0].def as DerefInstr);
    // Most places are stored to once, and then there is nothing to follow.
    if (first < 0 && singleUse(deref) && !this.pending.length) return;
    if (isOrdered(deref, store.indices.access)) {
      this.visitOther(store);
      return;
    }
    // Combining moves stores later, so they must not pass another that may be to the same place.
    this.forgetOverlapping(address, deref);
    let place = this.pending.find((it) => it.deref === deref);
    if (!place) {
      place = { deref, region: regionOf(deref), stores: [], values: [] };
      if (this.pending.push(place) > MAX_PENDING) this.pending.shift();
    }
    const { def } = store.srcs[1];
    const { stores, values } = place;
    for (let i = 0; i < def.numComponents; i++) {
      if (!((store.indices.writeMask >> i) & 1)) continue;
      const at = first < 0 ? i : first;
      const old = stores[at];
      stores[at] = store;
      values[at] = { def, component: i };
      if (old && !stores.includes(old)) this.remove(old);
    }
    if (this.combine) this.combineStores(place, store);
  }

  private remove(store: Store): void {
    removeWithSources(store);
    this.changed = true;
  }

  private combineStores({ deref, stores, values }: Pending, last: Store): void {
    const { type } = deref;
    if (type.kind !== "vector" || type.bitSize < 32 || stores.length < type.length || stores.includes(undefined))
      return;
    if (stores.every((store) => store === last)) return;
    const b = new Builder(before(last));
    const access = stores.reduce((bits, store) => bits | store!.indices.access, 0);
    const whole = b.storeDeref(deref, b.vec(values), { access, alignMul: last.indices.alignMul });
    for (const store of new Set(stores)) this.remove(store!);
    stores.fill(whole);
    for (let i = 0; i < values.length; i++) values[i] = { def: whole.srcs[1].def, component: i };
  }
}

/** Whether a store is to a component, or to a deref with other uses. Stores are told apart by their derefs. */
function mayMeetAnother({ op, srcs }: IntrinsicInstr): boolean {
  return op === "store_deref" && (!singleUse(srcs[0].def) || componentOf(srcs[0].def as DerefInstr) >= 0);
}

export function scanStores(fn: ShaderFunction, callees?: Summaries, combine = true): boolean {
  // A load that only fed a removed store may have stood between two others.
  return untilStable(() => {
    if (!shortlists(fn).intrinsics.some(mayMeetAnother)) return false;
    const scan = new StoreScan(combine, callees);
    forEachBlock(fn, (block) => scan.scan(block));
    return scan.changed;
  });
}

/** Removes a store that later ones in its block overwrite before anything can read it. */
export function optDeadWrites(shader: Shader): boolean {
  checkShader(shader);
  return rewriteWithEffects(shader, (fn, callees) => scanStores(fn, callees, false));
}

/** `optDeadWrites`, which also joins the stores that together write a whole vector into one. */
export function optCombineStores(shader: Shader): boolean {
  checkShader(shader);
  return rewriteWithEffects(shader, scanStores);
}
