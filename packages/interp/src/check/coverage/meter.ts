// Measures which blocks a run reaches, and on which sides of each threshold its values fall.
import { type AluInstr, type Block, forEachInstr, type Instr, type Shader } from "@nir/core";
import type { Instrument } from "../../machine/instrument.js";
import type { Program } from "../../machine/program.js";
import { LIVE, type Reg, type Wave } from "../../machine/wave.js";
import { decode, F32, I32, type Kind, U32 } from "../../memory/kinds.js";
import { orderOf, thresholdsOf } from "./thresholds.js";

/** What one run, or several, of a shader or a linked pair did. */
export class Footprint {
  /** Each with one invocation that ran it. */
  readonly blocks = new Map<Block, number>();
  /** The orders seen at each of an instruction's thresholds, at three bits each. */
  readonly orders = new Map<AluInstr, number>();

  /** Takes in another footprint. Returns how many blocks were new. */
  add({ blocks, orders }: Footprint): number {
    const { size } = this.blocks;
    for (const [block, invocation] of blocks) this.blocks.set(block, invocation);
    for (const [alu, seen] of orders) this.orders.set(alu, seen | (this.orders.get(alu) ?? 0));
    return this.blocks.size - size;
  }

  ordersAt(alu: AluInstr, threshold: number): number {
    return ((this.orders.get(alu) ?? 0) >> (3 * threshold)) & 7;
  }
}

const HELPER_OPS = ["demote", "is_helper_invocation", "load_helper_invocation", "load_sample_mask_in"];

/** What a helper computes is thrown away, so it only counts in a shader with code that is meant for helpers. */
function hasHelperCode(shader: Shader): boolean {
  let found = shader.variables.some(({ location }) => /_(HELPER_INVOCATION|SAMPLE_MASK_IN)$/.test(location ?? ""));
  if (shader.stage === "fragment")
    forEachInstr(shader, ({ op }) => {
      found ||= HELPER_OPS.includes(op);
    });
  return found;
}

function read(wave: Wave, reg: Reg, lane: number, kind: Kind): number | bigint {
  if (kind === F32) return wave.floats[reg + lane];
  if (kind === I32) return wave.ints[reg + lane];
  return kind === U32 ? wave.words[reg + lane] : decode(kind, wave.get(reg, lane, kind.bitSize)!);
}

export class Meter implements Instrument {
  /** Where the run that is under way is recorded. */
  footprint = new Footprint();
  private readonly countsHelpers: boolean;

  constructor(shaders: readonly Shader[]) {
    this.countsHelpers = shaders.some(hasHelperCode);
  }

  enter(program: Program, block: Block): void {
    program.emit(({ lanes, count, status, firstInvocation, execution }) => {
      const { blocks } = this.footprint;
      if (blocks.has(block)) return;
      // Each seed names another lane, so that steering has several to start from.
      for (let i = 0; i < count; i++) {
        const lane = lanes[(i + 5 * execution.launch.seed) % count];
        if (status[lane] !== LIVE && !this.countsHelpers) continue;
        blocks.set(block, firstInvocation + lane);
        return;
      }
    });
  }

  after(program: Program, instr: Instr): void {
    if (instr.kind !== "alu") return;
    const thresholds = thresholdsOf(instr).map(({ kind, component, src, limit, orders }) => ({
      kind,
      orders,
      a: program.swizzled(instr.srcs[src])[component],
      b: "src" in limit ? program.swizzled(instr.srcs[limit.src])[component] : program.constant(limit.bits),
    }));
    if (!thresholds.length) return;
    program.emit((wave) => {
      const { lanes, count, status, undef } = wave;
      const before = this.footprint.orders.get(instr) ?? 0;
      let seen = before;
      for (let t = 0; t < thresholds.length; t++) {
        const { kind, a, b, orders } = thresholds[t];
        for (let i = 0; i < count && ((seen >> (3 * t)) & orders) !== orders; i++) {
          const lane = lanes[i];
          if (undef[a + lane] || undef[b + lane] || (status[lane] !== LIVE && !this.countsHelpers)) continue;
          seen |= orderOf(read(wave, a, lane, kind), read(wave, b, lane, kind)) << (3 * t);
        }
      }
      if (seen !== before) this.footprint.orders.set(instr, seen);
    });
  }
}
