import {
  type Block,
  Builder,
  before,
  type CallInstr,
  type CfList,
  type CfNode,
  constIndex,
  type Def,
  type DerefInstr,
  dominatorTree,
  Flag,
  firstInstr,
  forEachInstr,
  type Instr,
  InstrMap,
  type IntrinsicInstr,
  identitySwizzle,
  isReadOnlyMode,
  type Loop,
  nextInstr,
  nextNode,
  removeWithSources,
  replaceInstr,
  type ShaderFunction,
  setFlags,
  shortlists,
  singleUse,
} from "@nir/core";
import { localOf, origin, type Summaries } from "../calls/effects.js";
import { isFence, isGroupMemory, isOrdered, isSharedMode, type MemoryRegion, mayOverlap, regionOf } from "./alias.js";

/** A value is forgotten after this many other writes to its region, which keeps the walk linear. */
const MAX_WRITES_CHECKED = 24;

/** What a deref is known to hold. */
interface Known {
  readonly value: Def;
  readonly block: Block;
  /** How many writes to its region, and how many fences, had been passed. */
  readonly writes: number;
  readonly fences: number;
}

function sharesDeref({ op, srcs }: Instr): boolean {
  return (op === "load_deref" || op === "store_deref") && !singleUse(srcs[0].def);
}

/** Reuses loaded and stored values. Derefs are told apart by identity, so it finds most after value numbering. */
export class Forwarding {
  private changed = false;
  /** No deref with a second use has been accessed, so nothing is known yet that a write could spoil. */
  private isIdle = true;
  private readonly known: InstrMap<Known>;
  private readonly writes = new Map<MemoryRegion, DerefInstr[]>();
  /** Those that order memory that other lanes see, and those that may change anything. */
  private sharedFences = 0;
  private totalFences = 0;
  /** The calls and writes through parameters that may change anything but this function's locals. */
  private outerFences = 0;
  /** The writes to named memory that a parameter may point to. */
  private outerWrites = 0;
  /** The loops that have been entered. One may be waiting for another lane to write the memory of their group. */
  private loops = 0;

  constructor(
    private readonly fn: ShaderFunction,
    private readonly callees?: Summaries,
  ) {
    this.known = new InstrMap(fn);
  }

  run(): boolean {
    if (shortlists(this.fn).intrinsics.some(sharesDeref)) this.walk(this.fn.body);
    return this.changed;
  }

  private walk(list: CfList | undefined): void {
    for (let node: CfNode | undefined = list?.first; node; node = nextNode(node)) {
      if (node.kind === "block") {
        for (let instr = firstInstr(node); instr; instr = nextInstr(instr))
          if (instr.kind === "intrinsic" || instr.kind === "call") this.visit(instr);
        continue;
      }
      if (node.kind === "loop") this.anticipate(node);
      this.walk(node.kind === "if" ? node.thenList : node.body);
      this.walk(node.kind === "if" ? node.elseList : node.continueList);
    }
  }

  /** What a loop writes, its earlier iterations have written before any of its loads. */
  private anticipate(loop: Loop): void {
    if (this.isIdle || loop.body.first.preds.length < 2) return;
    this.loops++;
    for (const list of [loop.body, loop.continueList]) if (list) forEachInstr(list, (instr) => this.noteWrites(instr));
  }

  private noteWrites(instr: Instr): void {
    if (instr.kind === "call") this.noteCall(instr);
    if (instr.kind !== "intrinsic") return;
    if (instr.info.opaque) this.totalFences++;
    else if (isFence(instr)) this.sharedFences++;
    if (instr.info.canEliminate || instr.info.memory === "image") return;
    for (let i = 0, { srcs } = instr; i < (instr.op === "copy_deref" ? 1 : srcs.length); i++)
      if (srcs[i].def.kind === "deref") this.noteWrite(srcs[i].def);
  }

  private noteCall(call: CallInstr): void {
    const effects = this.callees?.get(call.callee);
    if (!effects) this.totalFences++;
    else if (effects.acts) this.outerFences++;
    for (const pointer of this.callees?.written(call) ?? []) this.noteWrite(pointer);
  }

  private noteWrite(pointer: Def): void {
    const region = pointer.kind === "deref" && regionOf(pointer);
    if (region) {
      if (!this.writes.get(region)?.push(pointer)) this.writes.set(region, [pointer]);
      if (pointer.mode !== "function_temp") this.outerWrites++;
    } else if (origin(pointer).op === "load_param") this.outerFences++;
    else this.totalFences++;
  }

  private fences(deref: DerefInstr): number {
    const { mode } = deref;
    if (isReadOnlyMode(mode)) return 0;
    if (mode === "function_temp" && localOf(deref)) return this.totalFences;
    const fences = this.totalFences + this.outerFences;
    if (!regionOf(deref)) return fences + this.sharedFences + this.loops + this.outerWrites;
    const waits = isGroupMemory(mode, this.fn.shader.stage) ? this.loops : 0;
    return fences + (isSharedMode(mode) ? this.sharedFences : 0) + waits;
  }

  private remember(deref: DerefInstr, value: Def, block: Block): void {
    if (singleUse(deref)) return;
    const region = regionOf(deref);
    if (region || (deref.mode === "function_temp" && origin(deref).op === "load_param"))
      this.known.set(deref, {
        value,
        block,
        writes: this.writes.get(region!)?.length ?? 0,
        fences: this.fences(deref),
      });
  }

  /** What `whole` is known to hold, as far as its `part` goes. */
  private recall(whole: DerefInstr, part: DerefInstr, block: Block): Def | undefined {
    const known = this.known.get(whole);
    if (!known || known.value.removed || known.fences !== this.fences(whole)) return undefined;
    const writes = this.writes.get(regionOf(whole)!) ?? [];
    if (writes.length - known.writes > MAX_WRITES_CHECKED) return undefined;
    for (let i = known.writes; i < writes.length; i++) if (mayOverlap(writes[i], part)) return undefined;
    if (known.block === block) return known.value;
    const tree = dominatorTree(this.fn);
    return tree.isReachable(block) && tree.dominates(known.block, block) ? known.value : undefined;
  }

  /** A component or a column, from what its vector or matrix is known to hold. */
  private recallPart(load: IntrinsicInstr, deref: DerefInstr): Def | undefined {
    const parent = deref.op === "deref_array" ? (deref.srcs[0].def as DerefInstr) : undefined;
    if (parent?.type.kind !== "vector" && parent?.type.kind !== "matrix") return undefined;
    const index = constIndex(deref.srcs[1].def);
    const whole =
      index !== undefined && index < parent.type.length && load.bitSize >= 32 && this.recall(parent, deref, load.block);
    if (!whole) return undefined;
    const { numComponents } = load;
    return new Builder(before(load)).swizzle(
      whole,
      identitySwizzle(numComponents).map((i) => index * numComponents + i),
    );
  }

  private visit(instr: Instr): void {
    this.isIdle &&= !sharesDeref(instr);
    if (this.isIdle) return;
    if (instr.op === "load_deref") this.visitLoad(instr);
    else if (instr.op === "store_deref") this.visitStore(instr);
    else this.noteWrites(instr);
  }

  private visitLoad(load: IntrinsicInstr<"load_deref">): void {
    const deref = load.srcs[0].def as DerefInstr;
    if (isOrdered(deref, load.indices.access) || deref.mode === "system") {
      this.noteWrites(load);
      return;
    }
    const value = this.recall(deref, deref, load.block) ?? this.recallPart(load, deref);
    if (!value) {
      this.remember(deref, load, load.block);
      return;
    }
    if (load.flags & Flag.nonUniform && value.kind !== "load_const") setFlags(value, value.flags | Flag.nonUniform);
    replaceInstr(load, value);
    this.changed = true;
  }

  private visitStore(store: IntrinsicInstr<"store_deref">): void {
    const deref = store.srcs[0].def as DerefInstr;
    const { def } = store.srcs[1];
    const isPlain = store.indices.writeMask === (1 << def.numComponents) - 1 && !isOrdered(deref, store.indices.access);
    // A helper lane's store to a buffer has no effect, so there the value cannot be read back.
    const takesEffect = this.fn.shader.stage !== "fragment" || regionOf(deref) !== "buffers";
    if (isPlain && !isSharedMode(deref.mode) && this.recall(deref, deref, store.block) === def) {
      removeWithSources(store);
      this.changed = true;
      return;
    }
    this.noteWrites(store);
    if (isPlain && takesEffect) this.remember(deref, def, store.block);
  }
}
