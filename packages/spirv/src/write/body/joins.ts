import { type Block, blockPhis, type Def, firstInstr, identitySwizzle, type PhiInstr, phiSrc } from "@nir/core";
import { Capability, Op, StorageClass } from "../../grammar/enums.js";
import type { SpvType } from "../module/types.js";
import { Value } from "../module/value.js";
import { type FunctionWriter, VALUE_FLAGS } from "./function-writer.js";
import { Label } from "./labels.js";
import { tokenPhiType } from "./tokens.js";

/** One `OpPhi`: a phi of the IR or, where no type is as wide as that, its components from `start` on. */
interface Slot {
  readonly phi: number;
  readonly start: number;
  readonly type: SpvType;
}

const NO_PHIS: readonly PhiInstr[] = [];

export function phisOf(block: Block): readonly PhiInstr[] {
  return firstInstr(block)?.op === "phi" ? blockPhis(block) : NO_PHIS;
}

/** The type in which a phi or a select carries `count` components; `sample` is one of its sources. */
export function carrierType(f: FunctionWriter, def: Def, sample: Def, count: number): SpvType {
  const { types } = f;
  const { base } = f.typeOf(def);
  if (def.bitSize === 64 && def.numComponents === 1 && base !== "float") {
    const { features } = f.module;
    const origin = f.operands.originType(sample);
    if (origin?.kind === "pointer") return origin;
    if (features.declares(Capability.PhysicalStorageBufferAddresses) && !features.declares(Capability.Int64)) {
      return types.pointer(types.uint(), StorageClass.PhysicalStorageBuffer);
    }
  }
  return types.numeric(base, types.isStorageOnly(base, def.bitSize) ? 32 : def.bitSize, count);
}

/** Makes the phis of a block, which only `pred` leads to in the output, stand for what it gives them. */
export function passThrough(f: FunctionWriter, block: Block, pred: Block): void {
  for (const phi of phisOf(block)) f.operands.alias(phi, phiSrc(phi, pred)!.def);
}

/** A block that several others may branch to, and what each of them gives its phis. */
export class Join {
  readonly preds: Label[] = [];
  /** For each predecessor, a value for each slot. */
  private readonly inputs: Value[] = [];
  /** Where each block is among the sources of the first phi; the others tend to agree. */
  private positions: Map<Block, number> | undefined = undefined;

  constructor(
    private readonly f: FunctionWriter,
    private readonly phis: readonly PhiInstr[],
    readonly label = new Label(),
    readonly slots: Slot[] = [],
  ) {}

  private addSlots(defs: readonly Def[]): void {
    const { f, slots } = this;
    this.phis.forEach((def, phi) => {
      const token = def.numComponents > 4 ? tokenPhiType(f, def) : undefined;
      const type = def.numComponents > 3 && !token ? f.typeOf(def) : undefined;
      if (token) slots.push({ phi, start: 0, type: token });
      else if (type?.kind === "matrix") slots.push({ phi, start: 0, type: f.types.of(type) });
      else {
        for (let start = 0; start < def.numComponents; start += 4) {
          slots.push({ phi, start, type: carrierType(f, def, defs[phi], Math.min(4, def.numComponents - start)) });
        }
      }
    });
  }

  /** What the phis get from a block of the IR. */
  sourcesFrom(pred: Block): readonly Def[] {
    const { phis } = this;
    if (!phis.length) return phis;
    if (phis[0].srcs.length > 8) this.positions ??= new Map(phis[0].srcs.map((src, i) => [src.pred, i]));
    const guess = this.positions?.get(pred) ?? 0;
    return phis.map((phi) => (phi.srcs[guess].pred === pred ? phi.srcs[guess] : phiSrc(phi, pred)!).def);
  }

  /** Notes a branch to here that gives the phis `defs`. */
  arrive(from: Label, defs: readonly Def[]): void {
    this.preds.push(from);
    if (!defs.length) return;
    if (!this.slots.length) this.addSlots(defs);
    for (let i = 0; i < this.slots.length; i++) {
      const { phi, start, type } = this.slots[i];
      const def = defs[phi];
      this.f.instr = this.phis[phi];
      this.f.code.origin = this.phis[phi].origin;
      this.inputs.push(this.f.operands.typed({ def, swizzle: identitySwizzle(def.numComponents) }, type, start));
    }
  }

  /** `arrive`, with a value for each slot. */
  arriveWith(from: Label, values: readonly Value[]): void {
    this.preds.push(from);
    for (const value of values) this.inputs.push(value);
  }

  /** Ends the current block with a branch to here. If the block is empty, the one before it may branch here instead. */
  jump(defs: readonly Def[]): void {
    const { f, label } = this;
    const last = f.label;
    const from = last.skippableFrom();
    if (from && from.otherTarget(last) !== label) {
      from.retarget(last, label);
      f.labels.pop();
      f.current = undefined;
      this.arrive(from, defs);
    } else {
      f.terminate(Op.Branch, undefined, label);
      this.arrive(last, defs);
    }
  }

  /** `jump`, from the end of a block of the IR, if any path gets there. */
  jumpFrom(pred: Block): void {
    if (this.f.current) this.jump(this.sourcesFrom(pred));
  }

  /** A new value of the block for a slot, whose `OpPhi` is yet to be written. */
  private reserve({ type }: Slot): Value {
    return new Value(this.f.code.id(), type, this.label.index);
  }

  reserveAll(): Value[] {
    return this.slots.map((slot) => this.reserve(slot));
  }

  writePhi(slot: number, value: Value): void {
    const { f, preds, inputs, slots } = this;
    const { id, type } = value;
    f.decorate(value, f.flagsAs(this.phis[slots[slot].phi], type) & VALUE_FLAGS);
    const code = f.open(Op.Phi, type);
    for (let i = 0; i < preds.length; i++) code.word(inputs[i * slots.length + slot].id).word(preds[i].id(code));
    code.define(this.label.phis, id);
  }

  /** Goes on in the block, once every branch to it is known. Gives each slot's value, with a phi only where need be. */
  start(): Value[] {
    const { f, inputs, slots } = this;
    f.start(this.label);
    if (!this.preds.length) {
      f.terminate(Op.Unreachable);
      return [];
    }
    return slots.map((slot, i) => {
      let at = i;
      while (at < inputs.length && inputs[at] === inputs[i]) at += slots.length;
      if (at >= inputs.length) return inputs[i];
      const value = this.reserve(slot);
      this.writePhi(i, value);
      return value;
    });
  }

  /** Makes the phis stand for a value for each slot. */
  bind(values: readonly Value[]): void {
    const { slots } = this;
    for (let i = 0, end = 1; i < values.length; i = end++) {
      while (end < slots.length && slots[end].start) end++;
      const phi = this.phis[slots[i].phi];
      if (end - i > 1) this.f.operands.bindAll(phi, values.slice(i, end), 4);
      else this.f.operands.bind(phi, values[i]);
    }
  }

  /** `start`, where the phis are the block's own. */
  enter(): void {
    this.bind(this.start());
  }
}
