import {
  type Block,
  blockInstrs,
  blockJump,
  blockPhis,
  type CfList,
  type Def,
  dominance,
  firstUse,
  hasUses,
  type If,
  type Instr,
  identitySwizzle,
  isEmptyList,
  type Loop,
  listNodes,
  nextNode,
  type PhiInstr,
  phiSrc,
  prevNode,
  recoverSwitch,
  type ShaderFunction,
  type Switch,
} from "@nir/core";
import { unsupported } from "../unsupported.js";
import { AluWriter } from "./alu.js";
import { type Expression, negation, primary, RELATION } from "./expression.js";
import type { IntrinsicWriter } from "./intrinsics.js";
import { isRepeated, Plan } from "./plan.js";
import { assignment, ifStatement, loopStatement } from "./statements.js";
import type { Statement } from "./text.js";
import { isTransparent, type Values } from "./values.js";

/** WGSL allows 127 nested statements, and an `if` with its braces counts as two. */
const MAX_DEPTH = 60;
const MAX_FOLDED_LENGTH = 72;

/** What the body needs to know of its entry point. */
export interface BodyContext {
  readonly values: Values;
  readonly intrinsics: IntrinsicWriter;
  /** The statement that leaves the function. */
  readonly exit: string;
  returnsAt(instr: Instr): boolean;
}

type Copy = readonly [phi: PhiInstr, value: Def];

/** Whether a list holds a `break` of the loop around it. */
function breaksOut(list: CfList): boolean {
  return listNodes(list).some((node) =>
    node.kind === "block"
      ? blockJump(node)?.op === "break"
      : node.kind === "if" && (breaksOut(node.thenList) || breaksOut(node.elseList)),
  );
}

/** Whether a value that could be folded into its one user reads better with a name. */
function wantsName(def: Def, { text, type }: Expression): boolean {
  const user = firstUse(def)!.user as Instr;
  const isGathered = user.kind === "alu" && user.info.family === "vec";
  // A constructor would spell a matrix out for each column, and that of a matrix holds up to four expressions.
  if (isGathered && type.kind === "matrix") return true;
  return text.length * (isGathered && user.numComponents > 4 ? 3 : 1) > MAX_FOLDED_LENGTH && user.op !== "store_deref";
}

function identifiers(text: string): string[] {
  return text.match(/(?<![.\w])[A-Za-z]\w*/g) ?? [];
}

/** Writes the statements of an entry point. */
export class BodyWriter {
  private readonly values: Values;
  private readonly plan: Plan;
  /** The statements so far of each list that is being written. A construct joins them only once it is complete. */
  private readonly open = new Map<CfList, Statement[]>();
  private readonly variables = new Map<PhiInstr, Expression>();
  /** What a switch has made needless. */
  private readonly skipped = new Set<Instr>();
  /** For each line that only leaves a loop, the condition under which it does not. */
  private readonly exits = new Map<Statement, string>();
  /** The blocks before ifs that were part of a switch already, since trying each again would take quadratic time. */
  private readonly plainIfs = new Set<Block>();
  private depth = 0;

  constructor(
    fn: ShaderFunction,
    private readonly context: BodyContext,
  ) {
    this.values = context.values;
    this.plan = new Plan(fn, !context.values.module.minify);
  }

  private declare(def: Def, type: Expression["type"], scope: CfList, initial?: Expression): Expression {
    const { module } = this.values;
    const name = module.names.make(def.name, "v");
    this.open.get(scope)!.push(initial ? `var ${name} = ${initial.text};` : `var ${name}: ${module.numeric(type)};`);
    return primary(name, type);
  }

  private define(def: Def, value: Expression, out: Statement[]): void {
    const scope = this.plan.scopeOf(def);
    let result = value;
    if (!hasUses(def)) out.push(`${def.op === "deref_atomic" ? "" : "_ = "}${value.text};`);
    else if (isRepeated(def) || (this.plan.isFolded(def) && !wantsName(def, value))) result = value;
    else if (this.open.get(scope) === out) {
      result = primary(this.values.module.names.make(def.name, "t"), value.type);
      out.push(`let ${result.text} = ${value.text};`);
    } else {
      result = this.declare(def, value.type, scope);
      out.push(`${result.text} = ${value.text};`);
    }
    this.values.set(def, result);
  }

  private writeInstrs(block: Block, out: Statement[]): void {
    const { values, context } = this;
    for (const instr of blockInstrs(block)) {
      if (
        instr.kind === "phi" ||
        instr.kind === "jump" ||
        instr.kind === "deref" ||
        this.skipped.has(instr) ||
        isTransparent(instr as Def)
      )
        continue;
      if (instr.kind === "alu") this.define(instr, new AluWriter(values, instr).write(), out);
      else if (instr.kind === "tex") this.define(instr, context.intrinsics.texture(instr), out);
      else if (instr.kind === "intrinsic" && instr.info.discard) {
        const lines = context.returnsAt(instr) ? ["discard;", context.exit] : ["discard;"];
        out.push(...(instr.srcs.length ? ifStatement(values.read(instr.srcs[0], "bool"), lines, []) : lines));
      } else if (instr.kind === "intrinsic") {
        const value = context.intrinsics.write(instr, out);
        if (value) this.define(instr, value, out);
      }
    }
  }

  /** The list where a phi's variable is declared: around the if or loop that assigns it. */
  private scopeOf(phi: PhiInstr): CfList {
    const scope = this.plan.scopeOf(phi);
    return scope === phi.block.list && !prevNode(phi.block) ? (scope.owner as Loop).list : scope;
  }

  private valueFor(phi: PhiInstr, def: Def): Expression {
    return this.values.readAs(
      { def, swizzle: identitySwizzle(def.numComponents) },
      this.values.typeFor(this.plan.leaderOf(phi)),
    );
  }

  /** A phi's variable, which is declared when it is first needed. */
  private variable(phi: PhiInstr, initial?: Expression): Expression {
    const leader = this.plan.leaderOf(phi);
    const variable =
      this.variables.get(leader) ?? this.declare(leader, this.values.typeFor(leader), this.scopeOf(leader), initial);
    this.variables.set(leader, variable);
    return variable;
  }

  private enter(phis: readonly PhiInstr[]): void {
    for (const phi of phis) this.values.set(phi, this.variable(phi));
  }

  /** Assigns as if all at once: a variable is overwritten only after all that read it, and a cycle goes through a `let`. */
  private copy(copies: readonly Copy[], out: Statement[]): void {
    const pending = new Map<string, Expression>();
    for (const [phi, def] of copies.filter(([, value]) => value.kind !== "undef")) {
      const value = this.valueFor(phi, def);
      const isNew =
        !this.variables.has(this.plan.leaderOf(phi)) && this.open.get(this.scopeOf(this.plan.leaderOf(phi))) === out;
      const { text } = this.variable(phi, isNew ? value : undefined);
      if (!isNew && text !== value.text) pending.set(text, value);
    }
    const readers = new Map<string, number>();
    const reads = (target: string): string[] =>
      identifiers(pending.get(target)!.text).filter((name) => name !== target && pending.has(name));
    for (const target of pending.keys())
      for (const name of reads(target)) readers.set(name, (readers.get(name) ?? 0) + 1);
    const ready = new Set([...pending.keys()].filter((target) => !readers.get(target)));
    for (const target of ready) {
      for (const name of reads(target)) if (readers.set(name, readers.get(name)! - 1).get(name) === 0) ready.add(name);
      out.push(assignment(target, pending.get(target)!));
      pending.delete(target);
    }
    const saved = [...pending].map(([target, value]) => [
      target,
      this.values.module.names.make("next", ""),
      value.text,
    ]);
    for (const [, name, text] of saved) out.push(`let ${name} = ${text};`);
    for (const [target, name] of saved) out.push(`${target} = ${name};`);
  }

  private copiesAfter(block: Block): Copy[] {
    return block.succs.length === 1 ? blockPhis(block.succs[0]).map((phi) => [phi, phiSrc(phi, block)!.def]) : [];
  }

  /** `last` stands for the copies at the list's end. */
  writeList(list: CfList, last?: readonly Copy[]): Statement[] {
    if (++this.depth > MAX_DEPTH) throw unsupported(`control flow nested more than ${MAX_DEPTH} deep`);
    const out: Statement[] = [];
    this.open.set(list, out);
    for (let block = list.first; dominance(block.fn).isReachable(block); ) {
      const node: If | Loop | undefined = nextNode(block);
      const jump = blockJump(block);
      const cases: Switch | undefined = node?.kind === "if" && !jump ? this.findSwitch(node) : undefined;
      this.writeInstrs(block, out);
      this.copy(!node && last && !jump ? last : this.copiesAfter(block), out);
      if (jump) out.push(this.context.returnsAt(jump) ? this.context.exit : `${jump.op};`);
      if (!node || jump) break;
      if (cases) this.writeSwitch(cases, out);
      else if (node.kind === "if") this.writeIf(node, out);
      else this.writeLoop(node, out);
      this.enter(cases ? cases.results.map((result) => result.phi) : blockPhis(nextNode(node)));
      block = cases?.end ?? nextNode(node);
    }
    this.depth--;
    return out;
  }

  private writeIf(node: If, out: Statement[]): void {
    const condition = this.values.read(node.condition, "bool");
    const { thenList, elseList } = node;
    // With no else, its values are assigned first and the then branch overwrites them.
    const isEarly = isEmptyList(elseList) && !blockJump(thenList.last);
    if (isEarly) this.copy(this.copiesAfter(elseList.last), out);
    const onTrue = this.writeList(thenList);
    const onFalse = isEarly ? [] : this.writeList(elseList);
    for (const phi of blockPhis(nextNode(node))) this.variable(phi);
    const isInverted = !onTrue.length && onFalse.length > 0;
    const [taken, other] = isInverted
      ? [this.opposite(node, condition), condition]
      : [condition, this.opposite(node, condition)];
    const lines = isInverted ? ifStatement(taken, onFalse, []) : ifStatement(taken, onTrue, onFalse);
    if (`${lines[0]}`.endsWith("{ break; }")) this.exits.set(lines[0], other.text);
    out.push(...lines);
  }

  /** A comparison that is written in the `if` itself is turned round, where NaN does not stand in the way. */
  private opposite({ condition: { def } }: If, condition: Expression): Expression {
    const canTurn = def.kind === "alu" && condition.level === RELATION && /^([iu](lt|ge)|ieq|ine|fneu)$/.test(def.op);
    return canTurn ? new AluWriter(this.values, def).write(true) : negation(condition);
  }

  private writeLoop(loop: Loop, out: Statement[]): void {
    const phis = blockPhis(loop.body.first);
    this.enter(phis);
    const body = this.writeList(loop.body);
    for (const phi of blockPhis(nextNode(loop))) this.variable(phi);
    const continues = loop.body.first.preds.some((pred) => blockJump(pred));
    const counters = phis
      .filter((phi) => !continues && this.plan.scopeOf(phi) === loop.body)
      .map((phi) => this.variable(phi).text);
    // WGSL refuses a loop that plainly never ends.
    if (!nextNode(loop).preds.some((pred) => dominance(loop.fn).isReachable(pred))) body.unshift("if false { break; }");
    loopStatement(body, this.exits.get(body[0]), counters, out);
  }

  private findSwitch(node: If): Switch | undefined {
    const found = this.plainIfs.has(prevNode(node)) ? undefined : recoverSwitch(node);
    for (const block of found?.prelude ?? []) this.plainIfs.add(block);
    // In WGSL, a `break` in a case would leave only the switch.
    if (
      !found ||
      found.cases.length < 4 ||
      found.selector.def.bitSize !== 32 ||
      found.cases.some(({ body }) => breaksOut(body))
    )
      return undefined;
    for (const test of found.tests) this.skipped.add(test);
    return found;
  }

  private writeSwitch({ selector, cases, prelude, aliases, results }: Switch, out: Statement[]): void {
    const { values } = this;
    for (const block of prelude) {
      this.open.set(block.list, out);
      this.writeInstrs(block, out);
    }
    for (const [phi, def] of aliases) values.set(phi, this.valueFor(phi, def));
    const value = values.integer({ def: selector.def, swizzle: [selector.component] });
    const lines: Statement[] = [];
    for (const [i, { values: matches, isDefault, body }] of cases.entries()) {
      const labels = matches.map((bits) => values.module.literal([bits], value.type).text);
      if (!labels.length && !isDefault) continue;
      lines.push(
        isDefault ? "default {" : `case ${labels.join(", ")} {`,
        this.writeList(
          body,
          results.map((it) => [it.phi, it.values[i]]),
        ),
        "}",
      );
    }
    for (const { phi } of results) this.variable(phi);
    out.push(`switch ${value.text} {`, lines, "}");
  }
}
