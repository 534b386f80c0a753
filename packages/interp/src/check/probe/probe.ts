// Code that was reached can still go wrong on other values. Probing traces one invocation through both versions, searches
// the arithmetic in which they differ for inputs that part them, and runs trials on those. It then runs what a trace cannot
// judge: wide integers in every lane, long loops, and subgroups of other sizes and in the opposite order.
import { type Block, type ConstValue, forEachInstr, type Shader } from "@nir/core";
import { hasControl } from "../../alu/float-controls.js";
import { heedsNans } from "../../alu/nudge.js";
import type { Inputs } from "../../inputs/format.js";
import { DEFAULT_SUBGROUP_SIZE, specValuesOf } from "../../inputs/scene.js";
import { decode, encode, isInteger } from "../../memory/kinds.js";
import { Launch } from "../../stages/launch.js";
import type { Territory } from "../coverage/ledger.js";
import { Circuit } from "../steer/circuit.js";
import { type Dial, MAX_ELEMENTS, type Settings, withSettings } from "../steer/dials.js";
import type { Lab, Specimen } from "../steer/lab.js";
import type { Trial } from "../trial.js";
import { Hunt, type Specials } from "./hunt.js";
import { type Lead, Model, naturalKind } from "./model.js";
import { criticalCount, Suspects } from "./suspects.js";
import { specialBits, wideBits } from "./values.js";

/** Probing a stage may take this share of the work of the seeded trials, and this many steps for each that was asked for. */
const SHARE = 0.75;
const STEPS_PER_TRIAL = 2500;
/** How many invocations are traced, each for code that those before it did not run. */
const MAX_PATHS = 6;
/** The share of the work that is left which the search on one path may take. */
const HUNTING_SHARE = 0.6;
/** How many trials a lead gets. */
const CHANCES = 2;
/** In steps, what it takes to find a move and judge it, and to hash an operation. */
const MOVE_COST = 15;
const HASHING_COST = 2;
/** How many trials give wide values to every lane, and how many values are tried for each input of one. */
const WIDE_TRIALS = 3;
const WIDE_DRAWS = 6;
/** Seeded run-time arrays mostly have this many elements. */
const SEEDED_ELEMENTS = 256;
/** The first count that a loop is given, which is past 8 bits, and how many inputs are tried for it. */
const LONG_COUNT = 300;
const MAX_BOUNDS = 3;
/** Beyond this, the rounding of a term is no longer lost in the tolerance of a result near zero. */
const LARGE_FLOAT = 16;

/** The sizes of the floats whose NaNs, infinities and zeros a shader asks to have kept, or tests for. */
function keptSizes(shader: Shader): Set<number> {
  const sizes = new Set(([16, 32, 64] as const).filter((it) => hasControl(shader, "signedZeroInfNanPreserve", it)));
  forEachInstr(shader, (instr) => {
    if (instr.kind === "alu" && instr.info.inputs[0].type === "float" && heedsNans(shader, instr))
      sizes.add(instr.srcs[0].def.bitSize as 32);
  });
  return sizes;
}

function isLargeFloat({ dial, value }: { dial: Dial; value: number | bigint }): boolean {
  const kind = naturalKind(dial);
  return kind.base === "float" && Math.abs(Number(decode(kind, encode(dial.kind, value)))) > LARGE_FLOAT;
}

export class Probe {
  private readonly specials: Specials;
  /** The work that each stage gets, and the total after which nothing more is begun for this one. */
  private allowance = 0;
  private limit = 0;

  constructor(
    private readonly lab: Lab,
    private readonly exact: boolean,
  ) {
    const sizes = new Set(lab.contest.sides[0].flatMap((shader) => [...keptSizes(shader)]));
    const allows = (dial: Dial): boolean => {
      const { base, bitSize } = naturalKind(dial);
      return base === "float" && !dial.settle && (exact || sizes.has(bitSize));
    };
    this.specials = { allows, withDenormals: exact };
  }

  /** `seededWork` is what the `seeded` trials took. */
  *trials(seeded: number, seededWork: number): Generator<Trial> {
    const { contest, ledger } = this.lab;
    const stages = ledger.territories.length / 2;
    this.allowance = (SHARE * seededWork + seeded * STEPS_PER_TRIAL) / stages;
    for (let stage = 0; stage < stages; stage++) {
      this.limit = contest.work + this.allowance;
      yield* this.stage([ledger.territories[stage], ledger.territories[stages + stage]]);
    }
  }

  private *stage(pair: readonly Territory[]): Generator<Trial> {
    const { lab } = this;
    const { contest } = lab;
    const suspects = new Suspects(pair.map(({ flow }) => flow));
    const sound = lab.specimens.filter(({ trial }) => trial.outcome.kind === "same");
    const counted = suspects.ofCounts();
    const blocks = [...counted.map(({ block }) => block), ...suspects.blocks()];
    const traced = new Set<Block>();
    let paths = 0;
    // Operands that have changed places leave no suspect, so some path is traced in any case.
    for (const block of [...blocks, pair[0].flow.shader.entryPoint.body.first]) {
      const side = Number(block.fn.shader !== pair[0].flow.shader);
      const start = traced.has(block) ? undefined : sound.find(({ trial }) => trial.footprints[side].blocks.has(block));
      if (!start) continue;
      if (++paths > MAX_PATHS || contest.work > this.limit) break;
      const invocation = start.trial.footprints[side].blocks.get(block)!;
      const traces = pair.map((territory) => lab.trace(territory, start, invocation));
      const counts = counted.filter(
        (it) => !traced.has(it.block) && traces.some((trace) => trace.blocks.has(it.block)),
      );
      for (const trace of traces) for (const own of trace.blocks) traced.add(own);
      const model = new Model(traces, { shader: pair[0].flow.shader, exact: this.exact });
      contest.work += HASHING_COST * (traces[0].operations + traces[1].operations);
      yield* this.follow(model, start);
      if (suspects.instrs.length) yield* this.widen(model, start, paths > 1 ? 1 : WIDE_TRIALS);
      // Where a formula has replaced a loop, any of its arithmetic may depend on the count.
      const wary = model.hasLoneLoop() ? suspects.ofIntegers() : counts;
      const critical = wary.reduce((most, alu) => Math.max(most, criticalCount(alu)), 0);
      if (wary.length) yield* this.lengthen(model, start, critical);
    }
    if (!sound.length) return;
    const barriers = suspects.barriers();
    const reached = sound.map(
      ({ trial }) => barriers.filter(({ block }) => trial.footprints[0].blocks.has(block)).length,
    );
    const start = sound[reached.indexOf(Math.max(...reached))];
    yield* this.regroup(start, barriers.length > 0, suspects.mindSubgroupSize());
  }

  /** Runs a trial for each lead. */
  private *follow(model: Model, start: Specimen): Generator<Trial> {
    const { contest } = this.lab;
    const limit = contest.work + HUNTING_SHARE * Math.max(this.limit - contest.work, this.allowance / 2);
    const chances = new Map<Lead, number>();
    let charged = model.work;
    for (const lead of new Hunt(this.lab, model, this.specials).leads()) {
      contest.work += MOVE_COST + model.work - charged;
      charged = model.work;
      if (lead) {
        const [settings, elements] = [new Map([...model.extents(), ...model.settings()]), model.elements()];
        model.rollBack();
        chances.set(lead, (chances.get(lead) ?? 0) + 1);
        if (chances.get(lead) === CHANCES) model.retire(lead);
        yield* this.run(start, settings, elements);
      }
      if (contest.work > limit) break;
    }
    model.rollBack();
  }

  /**
   * Atomics, subgroup operations and images are beyond a model, and so are ids that no input sets. These trials give each lane
   * other wide integers, and special floats where they must be kept. The model keeps indices in bounds and loops short.
   */
  private *widen(model: Model, start: Specimen, rounds: number): Generator<Trial> {
    const { dice, constants, contest } = this.lab;
    const { allows, withDenormals } = this.specials;
    const integers = [...model.dials.values()].filter((dial) => isInteger(naturalKind(dial)));
    const floats = [...model.dials.values()].filter(allows);
    for (let round = 0; round < rounds && (!round || contest.work < this.limit); round++) {
      const settings = new Map<string, { dial: Dial; value: number | bigint }>();
      const { work } = model;
      for (const dial of [...integers, ...(round ? floats.filter(() => !dice.below(2)) : [])]) {
        const kind = naturalKind(dial);
        const mark = model.mark();
        // The last round may leave the path, as other lanes do anyway.
        const fits = (bits: ConstValue): boolean => {
          model.rollBack(mark);
          return (
            model.assign(dial, bits) &&
            model.isSafe(SEEDED_ELEMENTS) &&
            (round === WIDE_TRIALS - 1 || model.keepsPath())
          );
        };
        const draw = (): ConstValue =>
          isInteger(kind) ? wideBits(dice, kind, constants) : specialBits(dice, kind, withDenormals);
        const values = Array.from({ length: WIDE_DRAWS }, draw).filter(fits);
        if (!values.length) model.rollBack(mark);
        else if (fits(values[0])) {
          for (const sibling of dial.siblings?.() ?? []) {
            if (model.dials.has(sibling.id) || (!isInteger(kind) && dice.below(2))) continue;
            const bits = values.length === WIDE_DRAWS ? draw() : dice.pick(values);
            settings.set(sibling.id, { dial: sibling, value: decode(sibling.kind, bits) });
          }
        }
      }
      const all = new Map([...settings, ...model.settings()]);
      model.rollBack();
      contest.work += model.work - work;
      if (all.size) yield* this.run(start, all, 0, false);
    }
  }

  /** Gives the inputs that end a loop a count past `critical`, or as near to it as the budget of steps allows. */
  private *lengthen(model: Model, start: Specimen, critical: number): Generator<Trial> {
    const { contest } = this.lab;
    const exits = model.traces[0].sinks.flatMap(({ isExit, term }) => (isExit ? [term] : []));
    const dials = [...new Circuit([[exits, SEEDED_ELEMENTS]]).inputs.keys()].flatMap((id) => model.dials.get(id) ?? []);
    const settingOf = (dial: Dial, count: number): Settings => {
      const bits = encode(naturalKind(dial), dial.settle?.(count) ?? count);
      return new Map([[dial.id, { dial, value: decode(dial.kind, bits) }]]);
    };
    for (const dial of dials.slice(0, MAX_BOUNDS)) {
      const { trial } = yield* this.run(start, settingOf(dial, LONG_COUNT), LONG_COUNT + 2, true, contest.limit());
      if (trial.outcome.kind !== "same" || trial.steps < start.trial.steps + LONG_COUNT) continue;
      const count = Math.min(2 * critical + 2, Math.floor((0.95 * LONG_COUNT * contest.limit()) / trial.steps));
      if (count > LONG_COUNT) yield* this.run(start, settingOf(dial, count), count + 2, true, contest.limit());
      return;
    }
  }

  /**
   * A mask may be too short for a large subgroup. Lanes run in step, so a barrier that is lost, or that an access has crossed,
   * only shows between small ones, and only when the subgroup that should wait goes first.
   */
  private *regroup({ base, settings }: Specimen, hasBarriers: boolean, mindsSize: boolean): Generator<Trial> {
    const infos = this.lab.contest.sides.flat().map(({ info }) => info);
    const isFixed = base.subgroupSize || infos.some((info) => info.requiredSubgroupSize);
    const sizes = (isFixed ? [] : mindsSize ? [4, 64] : hasBarriers ? [4] : []).filter((size) =>
      infos.every(({ target }) => size <= (target?.maxSubgroupSize ?? Infinity)),
    );
    const changes: Inputs[] = sizes.map((subgroupSize) => ({ subgroupSize }));
    if (hasBarriers && base.reverse === undefined) changes.push({ ...changes[0], reverse: true });
    for (const change of changes)
      yield* this.lab.run({ ...base, ...change }, settings, { reseeds: 0, maxSteps: this.lab.contest.limit() });
  }

  /** With `grows`, run-time arrays get at least `elements`, and one for each invocation up to those that run. */
  private run(
    start: Specimen,
    found: Settings,
    elements: number,
    grows = true,
    maxSteps = this.lab.maxSteps,
  ): Generator<Trial, Specimen> {
    const { contest } = this.lab;
    const settings = new Map([...start.settings, ...found]);
    const inputs = withSettings(start.base, settings, (it) => contest.scene(it), 0);
    const [shader] = contest.sides[0];
    const { firstWorkgroup, workgroups, groupSize } = new Launch(
      shader,
      inputs,
      specValuesOf(contest.sides.flat(), inputs),
      DEFAULT_SUBGROUP_SIZE,
    );
    const dispatched = workgroups.reduce((total, count, i) => total * (firstWorkgroup[i] + count), groupSize);
    const needed = Math.max(
      elements > SEEDED_ELEMENTS ? elements + groupSize : elements,
      inputs.firstWorkgroup ? dispatched : 0,
    );
    return this.lab.run(start.base, settings, {
      reseeds: 0,
      elements: grows ? Math.min(needed, MAX_ELEMENTS) : 0,
      maxSteps,
      hasLargeFloats: [...found.values()].some(isLargeFloat),
    });
  }
}
