import {
  type Block,
  Builder,
  before,
  constIndex,
  type DerefInstr,
  firstInstr,
  forEachBlock,
  type Instr,
  type IntrinsicInstr,
  isReadOnlyMode,
  nextInstr,
  removeWithSources,
  requireCore,
  type Scalar,
  type Shader,
} from "@nir/core";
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

/** The vector that a store writes one component of, or else its own deref; and the first component written. */
function target(store: Store): [DerefInstr, number] {
  const deref = store.srcs[0].def as DerefInstr;
  const parent = deref.op === "deref_array" ? (deref.srcs[0].def as DerefInstr) : undefined;
  if (parent?.type.kind !== "vector" || parent.type.bitSize < 32 || parent.mode === "global") return [deref, 0];
  const index = constIndex(deref.srcs[1].def);
  return index !== undefined && index < parent.type.length ? [parent, index] : [deref, 0];
}

class StoreScan {
  changed = false;
  private pending: Pending[] = [];

  constructor(private readonly combine: boolean) {}

  scan(block: Block): void {
    if (this.pending.length) this.pending = [];
    for (let instr = firstInstr(block); instr; instr = nextInstr(instr)) {
      if (instr.op === "store_deref") this.visitStore(instr);
      else if (this.pending.length && (instr.kind === "intrinsic" || instr.kind === "call")) this.visitOther(instr);
    }
  }

  private forgetOverlapping(deref: DerefInstr, except?: DerefInstr): void {
    const region = regionOf(deref);
    const survives = (it: Pending): boolean =>
      it.deref === except || (!!region && !!it.region && (it.region !== region || !mayOverlap(it.deref, deref)));
    if (!this.pending.every(survives)) this.pending = this.pending.filter(survives);
  }

  private visitOther(instr: Instr): void {
    const info = instr.kind === "intrinsic" ? instr.info : undefined;
    // A store before a discard happens in lanes where one after it does not. Lowered accesses name no deref.
    const readsUnnamed = info?.memory !== "none" && info?.memory !== "deref" && !info?.canReorder;
    if (!info || info.opaque) this.pending = [];
    else if (isFence(instr) || info.discard || readsUnnamed)
      this.pending = this.pending.filter((it) => !isSharedMode(it.deref.mode));
    for (const { def } of instr.srcs)
      if (def.kind === "deref" && !isReadOnlyMode(def.mode)) this.forgetOverlapping(def);
  }

  private visitStore(store: Store): void {
    const [deref, first] = target(store);
    if (isOrdered(deref, store.indices.access)) {
      this.visitOther(store);
      return;
    }
    // Combining moves stores later, so they must not pass another that may be to the same place.
    this.forgetOverlapping(store.srcs[0].def as DerefInstr, deref);
    let place = this.pending.find((it) => it.deref === deref);
    if (!place) {
      place = { deref, region: regionOf(deref), stores: [], values: [] };
      if (this.pending.push(place) > MAX_PENDING) this.pending.shift();
    }
    const { def } = store.srcs[1];
    const { stores, values } = place;
    for (let i = 0; i < def.numComponents; i++) {
      if (!((store.indices.writeMask >> i) & 1)) continue;
      const old = stores[first + i];
      stores[first + i] = store;
      values[first + i] = { def, component: i };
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
    const whole = b.storeDeref(deref, b.vec(values), { access: last.indices.access, alignMul: last.indices.alignMul });
    for (const store of new Set(stores)) this.remove(store!);
    stores.fill(whole);
    for (let i = 0; i < values.length; i++) values[i] = { def: whole.srcs[1].def, component: i };
  }
}

function scanStores(shader: Shader, combine: boolean): boolean {
  const scan = new StoreScan(combine);
  forEachBlock(shader, (block) => scan.scan(block));
  return scan.changed;
}

/** Removes a store that later ones in its block overwrite before anything can read it. */
export function optDeadWrites(shader: Shader): boolean {
  requireCore(shader, "@nir/opt", "0.1.0");
  return scanStores(shader, false);
}

/** `optDeadWrites`, which also joins the stores that together write a whole vector into one. */
export function optCombineStores(shader: Shader): boolean {
  requireCore(shader, "@nir/opt", "0.1.0");
  return scanStores(shader, true);
}
