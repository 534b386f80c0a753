import {
  type AluOp,
  aluScalarEvaluator,
  type BitSize,
  type ConstValue,
  type IntrinsicInstr,
  intToBits,
  reductionIdentity,
} from "@nir/core";
import type { Preparer, Preparers } from "../machine/intrinsics.js";
import { eachLane, type Reg, type Wave } from "../machine/wave.js";

/** An intrinsic that gives the first source as another lane holds it. `index` is the second source, if there is one. */
export function readLane(choose: (lane: number, index: number, instr: IntrinsicInstr, wave: Wave) => number): Preparer {
  return (program, instr) => {
    const from = program.src(instr, 0);
    const index = instr.srcs.length > 1 ? program.src(instr, 1)[0] : program.constant(0);
    const result = program.regs(instr);
    program.emit(
      eachLane((wave, lane) => {
        const other = wave.undef[index + lane] ? -1 : choose(lane, wave.words[index + lane], instr, wave);
        const readable = other >= 0 && other < wave.width && wave.active[other];
        for (let c = 0; c < result.length; c++) {
          if (readable) wave.move(result[c] + lane, from[c] + other, instr.bitSize);
          else wave.undef[result[c] + lane] = 1;
        }
      }),
    );
  };
}

/** Calls `visit` with each run of active lanes that share a cluster, as positions in `wave.lanes`. */
function forEachCluster({ lanes, count }: Wave, size: number, visit: (start: number, end: number) => void): void {
  for (let start = 0, end = 0; start < count; start = end) {
    while (end < count && Math.floor(lanes[end] / size) === Math.floor(lanes[start] / size)) end++;
    visit(start, end);
  }
}

/** A vote over clusters. One lane that holds `deciding` decides it, even beside undefined ones. */
export function vote(deciding: number, size: number): Preparer {
  return (program, instr) => {
    const [from] = program.src(instr, 0);
    const [to] = program.regs(instr);
    program.emit((wave) =>
      forEachCluster(wave, size, (start, end) => {
        let result: number | undefined = 1 - deciding;
        for (let i = start; i < end && result !== deciding; i++) {
          const bits = wave.get(from, wave.lanes[i], 1);
          if (bits === undefined || bits === deciding) result = bits;
        }
        for (let i = start; i < end; i++) wave.set(to, wave.lanes[i], result);
      }),
    );
  };
}

function voteEqual(op: AluOp): Preparer {
  return (program, instr) => {
    const { bitSize } = instr.srcs[0].def;
    const equal = aluScalarEvaluator(op, bitSize)!;
    const from = program.src(instr, 0);
    const [to] = program.regs(instr);
    program.emit((wave) => {
      const lanes = Array.from(wave.lanes.subarray(0, wave.count));
      const values = from.map((reg) => lanes.map((lane) => wave.get(reg, lane, bitSize)));
      const known = values.every((row) => !row.includes(undefined));
      const same = known && values.every((row) => row.every((bits) => equal(bits!, row[0])));
      for (const lane of lanes) wave.set(to, lane, known ? Number(same) : undefined);
    });
  };
}

type Combine = (a: ConstValue | undefined, b: ConstValue | undefined) => ConstValue | undefined;

/** As the ALU instruction would, undefined sources included. */
function combiner(op: AluOp, bitSize: BitSize): Combine {
  const evaluate = aluScalarEvaluator(op, bitSize)!;
  const deciding = op === "iand" || op === "ior" ? intToBits(op === "ior" ? -1 : 0, bitSize) : undefined;
  return (a, b) => (a !== undefined && b !== undefined ? evaluate(a, b) : (a ?? b) === deciding ? deciding : undefined);
}

const scan: Preparer = (program, instr) => {
  const { op, bitSize, indices } = instr;
  const combine = combiner(indices.reductionOp!, bitSize);
  const empty = reductionIdentity(indices.reductionOp!, bitSize);
  for (const [c, from] of program.src(instr, 0).entries()) {
    const to = program.regs(instr)[c];
    program.emit((wave) =>
      forEachCluster(wave, indices.clusterSize || wave.width, (start, end) => {
        let total: ConstValue | undefined = empty;
        for (let i = start; i < end; i++) {
          const before = total;
          const own = wave.get(from, wave.lanes[i], bitSize);
          total = i === start ? own : combine(total, own);
          wave.set(to, wave.lanes[i], op === "exclusive_scan" ? before : total);
        }
        if (op === "reduce") for (let i = start; i < end; i++) wave.set(to, wave.lanes[i], total);
      }),
    );
  }
};

/** Spreads a mask of lanes over the components of a value. */
function setMask(wave: Wave, regs: readonly Reg[], lane: number, bitSize: BitSize, mask?: bigint): void {
  for (const [c, reg] of regs.entries())
    wave.set(reg, lane, mask === undefined ? mask : intToBits(mask >> BigInt(c * bitSize), bitSize));
}

const ballot: Preparer = (program, instr) => {
  const [from] = program.src(instr, 0);
  const result = program.regs(instr);
  program.emit((wave) => {
    const lanes = wave.lanes.subarray(0, wave.count);
    let mask = 0n;
    for (const lane of lanes) if (wave.words[from + lane]) mask |= 1n << BigInt(lane);
    const known = lanes.every((lane) => !wave.undef[from + lane]);
    for (const lane of lanes) setMask(wave, result, lane, instr.bitSize, known ? mask : undefined);
  });
};

/** An intrinsic that asks about a mask, given as one bit for each lane of the subgroup. */
function maskQuery(answer: (bits: number[], lane: number, index: number) => number | undefined): Preparer {
  return (program, instr) => {
    const { bitSize } = instr.srcs[0].def;
    const mask = program.src(instr, 0).slice(0, Math.ceil(program.width / bitSize));
    const index = instr.srcs.length > 1 ? program.src(instr, 1)[0] : program.constant(0);
    const [to] = program.regs(instr);
    program.emit(
      eachLane((wave, lane) => {
        const { words, undef, width } = wave;
        const bits: number[] = [];
        for (let i = 0; i < Math.min(width, mask.length * bitSize); i++) {
          const place = i % bitSize;
          bits.push((words[mask[(i - place) / bitSize] + (place >> 5) * width + lane] >>> place) & 1);
        }
        const known = !undef[index + lane] && mask.every((reg) => !undef[reg + lane]);
        wave.set(to, lane, known ? answer(bits, lane, words[index + lane]) : undefined);
      }),
    );
  };
}

const ones = (bits: readonly number[]): number => bits.filter(Boolean).length;
const found = (position: number): number | undefined => (position < 0 ? undefined : position);

function ofActiveLanes(answer: (wave: Wave, lane: number) => number): Preparer {
  return (program, instr) => {
    const [to] = program.regs(instr);
    program.emit(eachLane((wave, lane) => wave.set(to, lane, answer(wave, lane))));
  };
}

export const subgroupIntrinsics: Preparers = {
  elect: ofActiveLanes((wave, lane) => Number(lane === wave.lanes[0])),
  first_invocation: ofActiveLanes((wave) => wave.lanes[0]),
  last_invocation: ofActiveLanes((wave) => wave.lanes[wave.count - 1]),
  vote_any: vote(1, 64),
  vote_all: vote(0, 64),
  vote_ieq: voteEqual("ieq"),
  vote_feq: voteEqual("feq"),
  ballot,
  inverse_ballot: maskQuery((bits, lane) => bits[lane]),
  ballot_bitfield_extract: maskQuery((bits, _, index) => bits[index]),
  ballot_bit_count_reduce: maskQuery(ones),
  ballot_bit_count_inclusive: maskQuery((bits, lane) => ones(bits.slice(0, lane + 1))),
  ballot_bit_count_exclusive: maskQuery((bits, lane) => ones(bits.slice(0, lane))),
  ballot_find_lsb: maskQuery((bits) => found(bits.indexOf(1))),
  ballot_find_msb: maskQuery((bits) => found(bits.lastIndexOf(1))),
  read_first_invocation: readLane((_lane, _index, _instr, wave) => wave.lanes[0]),
  read_invocation: readLane((_, index) => index),
  shuffle: readLane((_, index) => index),
  shuffle_xor: readLane((lane, mask) => lane ^ mask),
  shuffle_up: readLane((lane, delta) => lane - delta),
  shuffle_down: readLane((lane, delta) => lane + delta),
  rotate: readLane((lane, delta, { indices }, { width }) => {
    const size = Math.min(indices.clusterSize || width, width);
    return lane - (lane % size) + ((lane + delta) % size);
  }),
  reduce: scan,
  inclusive_scan: scan,
  exclusive_scan: scan,
};
