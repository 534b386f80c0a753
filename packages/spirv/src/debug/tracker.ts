import {
  type Block,
  type Builder,
  type CloneMap,
  type Cursor,
  chaseScalar,
  constIndex,
  cursorBlock,
  cursorNext,
  type DebugInfo,
  type Def,
  type DerefInstr,
  derefPath,
  firstInstr,
  type If,
  type Instr,
  identitySwizzle,
  isNumericType,
  type Literal,
  type Loop,
  lastInstr,
  type NumericType,
  nextBlock,
  nextInstr,
  nextNode,
  type PhiInstr,
  prevInstr,
  prevNode,
  type Scalar,
  type Shader,
  type ShaderFunction,
  type SourceLocation,
  type SpecConstant,
  type SsaVariable,
  type Swizzled,
  type Variable,
} from "@nir/core";
import {
  isInScope,
  type Lane,
  type Lanes,
  type Mark,
  type Part,
  placeInFrame,
  samePart,
  type ValueMark,
  within,
} from "./marks.js";
import { type DebugNode, isSourceVariable, type SourceRecord } from "./nodes.js";

/** What a mark comes just after. A block stands for its start and its phis. */
export type Anchor = Instr | Block;

/** What can stand for a node: a variable, the cast of a pointer parameter, or a function. */
export type Holder = Variable | Def | ShaderFunction;

function anchorBefore(block: Block, next: Instr | undefined): Anchor {
  const previous = next ? prevInstr(next) : lastInstr(block);
  return previous && previous.kind !== "phi" ? previous : block;
}

export function holderOf(root: DerefInstr): Holder {
  return root.op === "deref_var" ? root.variable : root;
}

/** The indices of a chain of derefs, as far as they are constant. */
function indicesOf(steps: readonly DerefInstr[]): number[] {
  const indices: number[] = [];
  for (const step of steps.slice(1)) {
    const index = step.op === "deref_struct" ? step.member : constIndex(step.srcs[1].def);
    if (index === undefined) break;
    indices.push(index);
  }
  return indices;
}

/** A module's debug information, kept in step with its shaders and their copies while passes change them. */
export class Tracker implements DebugInfo {
  private readonly marks = new WeakMap<Anchor, Mark[]>();
  private readonly holdings = new WeakMap<Holder, Part[]>();
  private readonly followers = new WeakMap<Def, Lane[]>();
  private readonly held = new WeakMap<SsaVariable, { parts: readonly Part[]; type: NumericType }>();
  /** The derefs whose stores `assign` has seen. */
  private readonly promoted = new WeakSet<Def>();
  /** What has taken the place of specialisation constants, each time that some were set. */
  private readonly replacements: readonly ReadonlyMap<SpecConstant, SpecConstant | Literal>[] = [];

  constructor(
    readonly sources: readonly SourceRecord[],
    /** The instructions outside functions, in order. */
    readonly nodes: readonly DebugNode[],
  ) {}

  /** The new tracker shares all else with this one. */
  specialise(constants: ReadonlyMap<SpecConstant, SpecConstant | Literal>): Tracker {
    const replacements = [...this.replacements, constants];
    return Object.assign(new Tracker(this.sources, this.nodes), this as object, { replacements });
  }

  /** What a specialisation constant of the input has become. */
  current(constant: SpecConstant): SpecConstant | Literal {
    return this.replacements.reduce<SpecConstant | Literal>(
      (now, constants) => constants.get(now as SpecConstant) ?? now,
      constant,
    );
  }

  marksAt(anchor: Anchor): readonly Mark[] | undefined {
    return this.marks.get(anchor);
  }

  partsOf(holder: Holder): readonly Part[] {
    return this.holdings.get(holder) ?? [];
  }

  declare(holder: Holder, part: Part): void {
    const parts = this.partsOf(holder);
    if (!parts.some((other) => samePart(other, part))) this.holdings.set(holder, [...parts, part]);
  }

  declareHeld(variable: SsaVariable, parts: readonly Part[], type: NumericType): void {
    this.held.set(variable, { parts: [...(this.held.get(variable)?.parts ?? []), ...parts], type });
  }

  add(cursor: Cursor, mark: Mark): void {
    this.append(anchorBefore(cursorBlock(cursor), cursorNext(cursor)), [mark]);
  }

  /** Starts to follow a value. */
  follow({ def, swizzle }: Swizzled, type: NumericType): Lanes {
    const lanes = swizzle.map((component) => this.point({ scalar: undefined }, chaseScalar(def, component)));
    return { kind: "lanes", type, lanes };
  }

  private followWhole(def: Def, type: NumericType): Lanes {
    return this.follow({ def, swizzle: identitySwizzle(def.numComponents) }, type);
  }

  private point(lane: Lane, scalar: Scalar | undefined): Lane {
    lane.scalar = scalar;
    if (scalar && !this.followers.get(scalar.def)?.push(lane)) this.followers.set(scalar.def, [lane]);
    return lane;
  }

  private takeFollowers(def: Def): readonly Lane[] {
    const lanes = this.followers.get(def);
    this.followers.delete(def);
    return lanes ?? [];
  }

  private append(anchor: Anchor, added: readonly Mark[]): void {
    if (!added.length) return;
    const marks = this.marks.get(anchor);
    if (marks) for (const mark of added) marks.push(mark);
    else this.marks.set(anchor, [...added]);
  }

  private take(anchor: Anchor): Mark[] {
    const marks = this.marks.get(anchor);
    this.marks.delete(anchor);
    return marks ?? [];
  }

  /** Puts the marks of one anchor after those of another. */
  private slide(from: Anchor, to: Anchor): void {
    if (!this.marks.has(from)) return;
    const [earlier, later] = [this.take(to), this.take(from)];
    // A walk backwards over dead code hands an ever longer list on, which must not be copied each time.
    const keepsLater = earlier.length < later.length;
    if (keepsLater) for (const mark of earlier.reverse()) later.unshift(mark);
    else for (const mark of later) earlier.push(mark);
    this.marks.set(to, keepsLater ? later : earlier);
  }

  /** The source variables that a chain of derefs leads into. */
  private partsAt(steps: readonly DerefInstr[]): Part[] {
    const parts = this.partsOf(holderOf(steps[0])).filter(({ node }) => isSourceVariable(node));
    return parts.map((part) => within(part, indicesOf(steps)));
  }

  private assigned(parts: readonly Part[], origin: SourceLocation | undefined, value: Lanes | undefined): Mark[] {
    // Memory that has been passed to several inlined calls is a parameter only within each.
    const live = parts.length > 1 ? parts.filter((part) => placeInFrame(part, origin)) : parts;
    return (live.length ? live : parts).map((part) => ({ kind: "assign", origin, part, value }));
  }

  /** A store that goes still happens in the source. */
  private noteStore(store: Instr): void {
    const deref = store.srcs[0].def;
    if (deref.kind !== "deref" || this.promoted.has(deref)) return;
    const steps = derefPath(deref);
    const { type } = deref;
    const { def } = store.srcs[1];
    const isWhole = store.op === "store_deref" && store.indices.writeMask === (1 << def.numComponents) - 1;
    const isKnown = isWhole && indicesOf(steps).length === steps.length - 1 && isNumericType(type);
    const parts = this.partsAt(steps);
    if (!parts.length) return;
    const marks = this.assigned(parts, store.origin, isKnown ? this.followWhole(def, type) : undefined);
    this.append(anchorBefore(store.block, store), marks);
  }

  unlink(instr: Instr): void {
    if (instr.removed && instr.op === "store_deref") this.noteStore(instr);
    this.slide(instr, anchorBefore(instr.block, instr));
  }

  replace(def: Def, replacement: Def): void {
    const fits = def.numComponents === replacement.numComponents && def.bitSize === replacement.bitSize;
    for (const lane of this.takeFollowers(def))
      this.point(lane, fits ? chaseScalar(replacement, lane.scalar!.component) : undefined);
    // A part of a variable has become a variable, or a parameter has.
    if (def.kind !== "deref" || (replacement.op !== "deref_var" && replacement.op !== "deref_cast")) return;
    const steps = derefPath(def);
    if (holderOf(steps[0]) === holderOf(replacement) || indicesOf(steps).length < steps.length - 1) return;
    for (const part of this.partsAt(steps)) this.declare(holderOf(replacement), part);
  }

  change(def: Def): void {
    for (const lane of this.takeFollowers(def)) lane.scalar = undefined;
  }

  move(from: Block, to: Block, next?: Instr): void {
    this.slide(from, anchorBefore(to, next));
  }

  private marksWithin(node: If | Loop): Mark[] {
    const anchors: Anchor[] = [];
    for (let block = nextBlock(prevNode(node))!; block !== nextNode(node); block = nextBlock(block)!) {
      anchors.push(block);
      for (let instr = firstInstr(block); instr; instr = nextInstr(instr)) anchors.push(instr);
    }
    return anchors.flatMap((anchor) => this.marks.get(anchor) ?? []);
  }

  /**
   * What the deleted code assigned is not known after it, unless the marks of its phis, which follow, say otherwise.
   * Where selects have taken the place of an `if`, the lines of both branches are passed, with the selected values.
   */
  remove(node: If | Loop): void {
    const [start, end] = [prevNode(node), nextNode(node)];
    const last = lastInstr(start);
    const select =
      node.kind === "if" && last?.op === "bcsel" && last.srcs[0].def === node.condition.def ? last : undefined;
    const joins = (this.marks.get(end) ?? []).filter((mark) => mark.kind === "join") as ValueMark[];
    const left: ValueMark[] = [];
    for (const mark of this.marksWithin(node)) {
      if (mark.kind === "leave" && select && select.origin?.line === node.origin?.line) select.origin = mark.origin;
      if (mark.kind !== "assign" && mark.kind !== "join") continue;
      const { part } = mark;
      if (!isInScope(part, node.origin)) continue;
      if (select && mark.kind === "assign")
        left.push({ ...mark, value: joins.find((it) => samePart(it.part, part))?.value });
      else if (!left.some((it) => samePart(it.part, part)))
        left.push({ kind: "join", origin: node.origin, part, value: undefined });
    }
    this.append(anchorBefore(start, undefined), left);
    this.move(end, start);
  }

  private copyMark(mark: Mark, { values, origins }: CloneMap): Mark {
    const origin = origins ? origins(mark.origin) : mark.origin;
    const copyLanes = (value: Lanes): Lanes => ({
      ...value,
      lanes: value.lanes.map(({ scalar }) => {
        const def = scalar && (values.get(scalar.def) ?? scalar.def);
        return this.point({ scalar }, def && chaseScalar(def, scalar!.component));
      }),
    });
    if (mark.kind === "leave") return { ...mark, origin };
    if (mark.kind === "other")
      return { ...mark, origin, operands: mark.operands.map((it) => (it?.kind === "lanes" ? copyLanes(it) : it)) };
    const part = calledFrom(mark.part, origins);
    if (mark.kind === "declare") return { ...mark, origin, part };
    return { ...mark, origin, part, value: mark.value && copyLanes(mark.value) };
  }

  copy(blocks: ReadonlyMap<Block, Block>, map: CloneMap): void {
    const inherit = (to: Holder, from: Holder): void => {
      for (const part of this.partsOf(from)) this.declare(to, calledFrom(part, map.origins));
    };
    const copyMarks = (from: Anchor, to: Anchor): void =>
      this.append(to, this.marks.get(from)?.map((mark) => this.copyMark(mark, map)) ?? []);
    map.variables?.forEach(inherit);
    map.functions?.forEach(inherit);
    for (const [block, to] of blocks) {
      copyMarks(block, to);
      // An instruction that already stood for another has no copy.
      let next = firstInstr(to);
      for (let instr = firstInstr(block); instr; instr = nextInstr(instr)) {
        const copy = instr.numComponents ? map.values.get(instr as Def) : next;
        if (copy && copy === next) next = nextInstr(copy);
        if (instr.op === "deref_cast" && (copy?.op === "deref_var" || copy?.op === "deref_cast"))
          inherit(holderOf(copy), instr);
        copyMarks(instr, anchorBefore(to, next));
      }
    }
  }

  hold(variable: SsaVariable, deref: DerefInstr): void {
    this.promoted.add(deref);
    if (this.held.has(variable)) return;
    const steps = derefPath(deref);
    const whole = steps.findIndex(({ type }) => isNumericType(type));
    if (whole < 0) return;
    this.declareHeld(variable, this.partsAt(steps.slice(0, whole + 1)), steps[whole].type as NumericType);
  }

  assign(variable: SsaVariable, value: Def, { cursor, origin }: Builder): void {
    const { parts, type } = this.held.get(variable) ?? {};
    if (!parts?.length) return;
    for (const mark of this.assigned(parts, origin, this.followWhole(value, type!))) this.add(cursor, mark);
  }

  join(variable: SsaVariable, phi: PhiInstr): void {
    const { parts = [], type } = this.held.get(variable) ?? {};
    const { origin, block } = phi;
    for (const part of parts) {
      const later = this.take(block);
      later.unshift({ kind: "join", origin, part, value: this.followWhole(phi, type!) });
      this.marks.set(block, later);
    }
  }
}

/** A local variable as it is in a copy of its function. A global one is the same in every call. */
function calledFrom(part: Part, origins: CloneMap["origins"]): Part {
  return origins && part.origin ? { ...part, origin: origins(part.origin) } : part;
}

export function trackerOf({ debug }: Shader): Tracker | undefined {
  return debug instanceof Tracker ? debug : undefined;
}
