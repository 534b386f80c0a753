// Recovers the statements that a function is written as: its switches, the copies that stand for its phis, and no code
// that cannot be reached.
import {
  type Block,
  blockInstrs,
  blockJump,
  blockPhis,
  type CfList,
  type Def,
  type If,
  type Instr,
  instrOrigin,
  isEmptyList,
  type Loop,
  listNodes,
  locateError,
  nextNode,
  type PhiInstr,
  phiSrc,
  prevNode,
  recoverSwitch,
  type ShaderFunction,
  type SourceLocation,
  type Switch,
} from "@nir/core";
import { unsupportedIn } from "../target.js";
import type { Language } from "../text/language.js";
import type { Plan } from "./plan.js";

export type Copy = readonly [phi: PhiInstr, value: Def];

/** What is written for a list. */
export interface Steps {
  readonly list: CfList;
  readonly steps: Step[];
  /** The ways out of it, as bits. */
  exits: number;
}

export interface IfStep {
  readonly kind: "if";
  readonly node: If;
  readonly arms: readonly Steps[];
}

export interface SwitchStep {
  readonly kind: "switch";
  readonly found: Switch;
  readonly prelude: readonly Step[];
  /** One for each of `cases`, which are those with a way in. */
  readonly arms: readonly Steps[];
  readonly cases: Switch["cases"];
}

export interface LoopStep {
  readonly kind: "loop";
  readonly node: Loop;
  readonly body: Steps;
  /** It has no way out. Compilers refuse that, so it is written with a `break` that is never taken. */
  readonly isEndless: boolean;
}

/** An instruction is never a phi, and as a jump only `break` or `continue`. Copies happen all at once. */
export type Step =
  | Instr
  | IfStep
  | SwitchStep
  | LoopStep
  | { readonly kind: "copies"; readonly copies: readonly Copy[] }
  | { readonly kind: "return"; readonly value?: Def };

/** Where in the source a message about a step should point. */
export function stepOrigin(step: Step): SourceLocation | undefined {
  if (step.kind === "if" || step.kind === "loop") return step.node.origin;
  if (step.kind === "switch") return step.arms[0].list.owner?.origin;
  if (step.kind === "copies") return step.copies[0]?.[0].origin;
  return step.kind === "return" ? undefined : instrOrigin(step);
}

const NEXT = 1;
/** Only an endless loop leads to the end, which a compiler takes to be reachable. */
const SEEMS_NEXT = 2;
const BREAKS = 4;
const RETURNS = 8;

/** Whether a list holds a `break` of the loop around it. */
function breaksOut(list: CfList): boolean {
  return listNodes(list).some((node) =>
    node.kind === "block"
      ? blockJump(node)?.op === "break"
      : node.kind === "if" && (breaksOut(node.thenList) || breaksOut(node.elseList)),
  );
}

class Recovery {
  /** What a switch has made needless. */
  private readonly skipped = new Set<Instr>();
  /** The blocks before ifs that were part of a switch already, since trying each again would take quadratic time. */
  private readonly plainIfs = new Set<Block>();
  private depth = 0;

  constructor(
    private readonly language: Language,
    private readonly plan: Plan,
    private readonly returnsAt: (instr: Instr) => boolean,
  ) {}

  private findSwitch(node: If): Switch | undefined {
    const found = this.plainIfs.has(prevNode(node)) ? undefined : recoverSwitch(node);
    for (const block of found?.prelude ?? []) this.plainIfs.add(block);
    if (
      !found ||
      found.cases.length < 4 ||
      found.selector.def.bitSize !== 32 ||
      // The tests may be far from the ifs, where the selector was folded into them or had an inner scope.
      !this.plan.isNamedIn(found.selector.def, node.list) ||
      // A `break` would leave only the switch, and a case with no way in may define what later code names.
      found.cases.some(({ body, values, isDefault }) =>
        values.length || isDefault ? breaksOut(body) : !isEmptyList(body),
      )
    )
      return undefined;
    for (const test of found.tests) this.skipped.add(test);
    return found;
  }

  /** Returns whether the end of the block is reached. */
  private addInstrs(block: Block, into: Omit<Steps, "list">): boolean {
    for (const instr of blockInstrs(block)) {
      if (instr.kind === "phi" || instr.kind === "jump" || this.skipped.has(instr) || this.plan.calls?.isOmitted(instr))
        continue;
      into.steps.push(instr);
      if (!this.returnsAt(instr)) continue;
      into.exits |= RETURNS;
      if (!instr.srcs.length) return false;
    }
    return true;
  }

  private switchStep(found: Switch): SwitchStep {
    const prelude = { steps: [], exits: 0 };
    for (const block of found.prelude) this.addInstrs(block, prelude);
    const cases = found.cases.filter(({ values, isDefault }) => values.length || isDefault);
    const copies = (at: number): Copy[] => found.results.map(({ phi, values }) => [phi, values[at]]);
    const arms = found.cases.flatMap(({ values, isDefault, body }, at) =>
      values.length || isDefault ? this.recover(body, copies(at)) : [],
    );
    return { kind: "switch", found, prelude: prelude.steps, arms, cases };
  }

  /** Returns the ways out of what it adds. */
  private addNode(node: If | Loop, found: Switch | undefined, steps: Step[]): number {
    if (node.kind === "loop") {
      const body = this.recover(node.body);
      const isEndless = !(body.exits & (BREAKS | RETURNS));
      steps.push({ kind: "loop", node, body, isEndless });
      return isEndless ? SEEMS_NEXT : (body.exits & RETURNS) | (body.exits & BREAKS && NEXT);
    }
    const step: IfStep | SwitchStep = found
      ? this.switchStep(found)
      : { kind: "if", node, arms: [this.recover(node.thenList), this.recover(node.elseList)] };
    steps.push(step);
    return step.arms.reduce((exits, arm) => exits | arm.exits, 0);
  }

  /** `last` stands for the copies at the list's end. */
  recover(list: CfList, last?: readonly Copy[]): Steps {
    const { maxDepth } = this.language;
    if (++this.depth > maxDepth)
      throw locateError(
        unsupportedIn(this.language, `control flow nested more than ${maxDepth} deep`),
        list.owner?.origin,
      );
    const result: Steps = { list, steps: [], exits: 0 };
    const { steps } = result;
    for (let block = list.first; ; ) {
      const jump = blockJump(block);
      const node: If | Loop | undefined = jump ? undefined : nextNode(block);
      const found: Switch | undefined = node?.kind === "if" ? this.findSwitch(node) : undefined;
      if (!this.addInstrs(block, result)) break;
      const phis = block.succs.length === 1 ? blockPhis(block.succs[0]) : [];
      const copies = !node && !jump && last ? last : phis.map((phi): Copy => [phi, phiSrc(phi, block)!.def]);
      if (copies.length) steps.push({ kind: "copies", copies });
      if (!node) {
        const returns = jump ? this.returnsAt(jump) : list === block.fn.body;
        if (returns || jump)
          steps.push(returns ? { kind: "return", value: this.plan.calls?.returnedBy(block) } : jump!);
        result.exits |= returns ? RETURNS : !jump ? NEXT : jump.op === "break" ? BREAKS : 0;
        break;
      }
      const exits = this.addNode(node, found, steps);
      result.exits |= exits & NEXT ? exits & (BREAKS | RETURNS) : exits;
      if (!(exits & NEXT)) break;
      block = found?.end ?? nextNode(node);
    }
    this.depth--;
    return result;
  }
}

/** The steps of a function with no continue lists. `returnsAt` tells the jumps and the discards that leave it. */
export function recoverSteps(
  fn: ShaderFunction,
  language: Language,
  plan: Plan,
  returnsAt: (instr: Instr) => boolean,
): Steps {
  const body = new Recovery(language, plan, returnsAt).recover(fn.body);
  if (body.exits & SEEMS_NEXT) body.steps.push({ kind: "return" });
  return body;
}
