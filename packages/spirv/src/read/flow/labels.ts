// The module's blocks, and the phis on the edges between them.
import { addPhiSrc, type Block, type Def, type DerefInstr, Flag, type Loop, type PhiInstr } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { loadValue, storeValue } from "../body/aggregates.js";
import type { Body } from "../body/body.js";
import type { FunctionInfo } from "../module/module.js";
import { checkAlike, dataType, plainType, type TypeInfo } from "../module/types.js";
import { type Joined, valueAt } from "./joins.js";

/** What a branch to a label means at this point. */
export enum Role {
  /** The block's code goes here. */
  Fresh,
  /** It ends a selection or a case: the branch's list ends, and the block's code comes later. */
  Forward,
  Break,
  Continue,
  /** Its code has been placed, so that no other branch may lead to it. */
  Placed,
}

interface Phi extends Joined {
  readonly at: number;
  readonly info: TypeInfo;
  /** Value ids, by the label that they come from. */
  readonly incoming: Map<number, number>;
  /** A struct or an array goes through a local. */
  readonly local: DerefInstr | undefined;
}

export interface Label {
  readonly id: number;
  /** The offset of its first instruction that is not a phi. */
  readonly start: number;
  readonly terminator: number;
  /** The offset of its `OpSelectionMerge` or `OpLoopMerge`, or 0. */
  readonly merge: number;
  readonly phis: readonly Phi[];
  role: Role;
  /** The innermost loop where it took its role. No branch from an inner loop may lead to it. */
  loop: Loop | undefined;
  /** A block that dominates every branch to it. */
  origin: Block | undefined;
  /** The blocks from which it has been branched to. */
  ends: Block[];
}

function readPhi(r: Body, at: number): Phi {
  const { m, words } = r;
  const info = m.type(words[at + 1]);
  const incoming = new Map<number, number>();
  for (let next = at + 3; next < m.end(at); next += 2) incoming.set(m.operand(next + 1), words[next]);
  if (info.isOpaque) m.unsupported("a phi of images or samplers");
  if (dataType(m, info) && info.isUnsized) m.fail("a run-time array cannot be a value");
  const local = info.components ? undefined : r.newRoot(r.local(plainType(info)));
  const flags = m.flags[words[at + 2]] & (Flag.relaxedPrecision | Flag.nonUniform);
  return { values: new Map(), numComponents: info.components, bitSize: info.bitSize, flags, at, info, incoming, local };
}

export function readLabel(r: Body, source: FunctionInfo, id: number): Label {
  const { m, words } = r;
  const user = m.at;
  const at = m.offsetOf(id);
  if (m.opcodeOf(id) !== Op.Label || at < source.at || at > source.end) m.expected(id, "a label of this function");
  const terminator = m.terminators[id];
  const phis: Phi[] = [];
  let start = m.end(at);
  for (; (words[start] & 0xffff) === Op.Phi || m.isIgnored(start); start = m.end(start)) {
    m.at = start;
    if ((words[start] & 0xffff) === Op.Phi) phis.push(readPhi(r, start));
  }
  m.at = user;
  return {
    id,
    start,
    terminator,
    merge: m.merges[id],
    phis,
    role: Role.Fresh,
    loop: undefined,
    origin: undefined,
    ends: [],
  };
}

/** Gives the phis of `to` their values for a branch from `from`, which is made here. */
export function takeEdge(r: Body, from: Label, to: Label): void {
  const { m } = r;
  const user = m.at;
  r.b.flags = 0;
  r.dominators.branch(from.id, to.id);
  for (const phi of to.phis) {
    m.at = phi.at;
    const id = phi.incoming.get(from.id) ?? m.fail(`there is no value for the branch from %${from.id}`);
    checkAlike(m, m.typeOf(id), phi.info);
    if (phi.local) storeValue(r, phi.local, r.value(id, phi.info));
    else phi.values.set(r.block, r.def(id));
  }
  m.at = user;
}

function arrived(r: Body, label: Label, phi: Phi, block: Block): Def {
  return valueAt(r, phi, block, (other) =>
    other === label.origin ? r.undef(phi.numComponents, phi.bitSize) : undefined,
  );
}

function define(r: Body, phi: Phi, def: Def | undefined): void {
  r.m.at = phi.at;
  r.defineValue(phi.at, def ?? loadValue(r, phi.local!, phi.info));
}

/** Defines the phis of a block whose code starts here. */
export function definePhis(r: Body, label: Label): void {
  for (const phi of label.phis) define(r, phi, phi.local ? undefined : arrived(r, label, phi, r.block));
}

/** Defines the phis of a loop's header, which starts here, and gives the function that adds their back edges. */
export function defineLoopPhis(r: Body, header: Label, before: Block, loop: Loop): () => void {
  const made = header.phis.map((phi): PhiInstr | undefined => {
    r.b.flags = phi.flags;
    const instr = phi.local ? undefined : r.b.phi(phi.numComponents, phi.bitSize);
    if (instr) addPhiSrc(instr, before, arrived(r, header, phi, before));
    phi.values.clear();
    return instr;
  });
  r.b.flags = 0;
  for (let i = 0; i < made.length; i++) define(r, header.phis[i], made[i]);
  header.origin = loop.body.first;
  return () => {
    made.forEach((instr, i) => {
      const latch = loop.continueList!.last;
      if (instr && latch.succs[0] === loop.body.first)
        addPhiSrc(instr, latch, arrived(r, header, header.phis[i], latch));
    });
  };
}
