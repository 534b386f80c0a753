import {
  type AluInstr,
  type AluOp,
  blockJump,
  blockPhis,
  type CfList,
  type Def,
  firstUse,
  hasUses,
  type If,
  type Instr,
  identitySwizzle,
  isEmptyList,
  locateError,
  nextNode,
  type PhiInstr,
  type ShaderFunction,
} from "@nir/core";
import { type Expression, negation, primary, RELATION } from "../text/expression.js";
import type { Language } from "../text/language.js";
import type { Statement } from "../text/lines.js";
import { assignAll } from "../text/parallel.js";
import { assignment, ifStatement, loopStatement } from "../text/statements.js";
import type { Calls } from "./calls.js";
import { Coalescer, type Holder } from "./coalesce.js";
import { isRepeated, Plan, sourceName } from "./plan.js";
import {
  type Copy,
  type IfStep,
  type LoopStep,
  recoverSteps,
  type Step,
  type Steps,
  type SwitchStep,
  stepOrigin,
} from "./steps.js";
import { isTransparent, type Values } from "./values.js";

/** The comparisons that have an exact opposite. */
const REVERSIBLE: readonly AluOp[] = ["ilt", "ult", "ige", "uge", "ieq", "ine", "fneu"];

const MAX_FOLDED_LENGTH = 72;

/** How a language writes the instructions of one function. */
export interface InstrWriter {
  /** An instruction with a result, or a call whose result is loaded, as an expression. Statements go into `out`. */
  write(instr: Instr, out: Statement[]): Expression | undefined;
  /** A comparison, with the opposite answer. */
  opposite(comparison: AluInstr): Expression;
  /** The statement that computes a value that nothing uses. */
  drop(def: Def, value: Expression): string;
  /** The statement that leaves the function, with its result if that is a plain value. */
  exit(value?: Def): string;
  /** Whether a jump leaves the function, or a discard is written so that it does. */
  returnsAt(instr: Instr): boolean;
}

/** Whether a value that could be folded into its one user reads better with a name. */
function wantsName(def: Def, { text, type }: Expression): boolean {
  const user = firstUse(def)!.user as Instr;
  const isGathered = user.kind === "alu" && user.info.family === "vec";
  // A constructor would spell a matrix out for each column, and that of a matrix holds up to four expressions.
  if (isGathered && type.kind === "matrix") return true;
  const isAssigned = user.op === "store_deref" || user.op === "phi";
  return !isAssigned && text.length * (isGathered && user.numComponents > 4 ? 3 : 1) > MAX_FOLDED_LENGTH;
}

function shapeOf(type: Expression["type"]): string {
  return `${type.components} ${type.kind === "matrix" && type.length}`;
}

class BodyWriter {
  private readonly language: Language;
  /** The statements so far of each list that is being written. A construct joins them only once it is complete. */
  private readonly open = new Map<CfList, Statement[]>();
  private readonly variables = new Map<Holder, Expression>();
  /** For each line that declares a variable, its name. */
  private readonly declared = new Map<Statement, string>();
  /** For each line that only leaves a loop, the condition under which it does not. */
  private readonly exits = new Map<Statement, string>();

  constructor(
    private readonly values: Values,
    private readonly writer: InstrWriter,
    private readonly plan: Plan,
    private readonly coalescer: Coalescer,
  ) {
    this.language = values.module;
  }

  private declare(
    wanted: string | undefined,
    type: Expression["type"],
    scope: CfList,
    initial?: Expression,
  ): Expression {
    const name = this.values.names.make(wanted, "v");
    const line = this.language.declare(name, type, initial?.text, true);
    this.open.get(scope)!.push(line);
    this.declared.set(line, name);
    return primary(name, type);
  }

  private name(wanted: string | undefined, { text, type }: Expression, out: Statement[]): Expression {
    const name = this.values.names.make(wanted, "t");
    out.push(this.language.declare(name, type, text, false));
    return primary(name, type);
  }

  /** The variable of a phi or of a value that shares one, which is declared when it is first needed. */
  private variable(def: Def, initial?: Expression): Expression {
    const holder = this.coalescer.holderOf(def)!;
    const variable =
      this.variables.get(holder) ?? this.declare(holder.name, this.values.typeFor(holder.phi), holder.scope, initial);
    this.variables.set(holder, variable);
    return variable;
  }

  /** Whether a value's variable is yet to be declared, at the end of these statements. */
  private startsIn(def: Def, out: Statement[]): boolean {
    const holder = this.coalescer.holderOf(def)!;
    return !this.variables.has(holder) && this.open.get(holder.scope) === out;
  }

  /** What is assigned to the variable of `to` to give it a value. */
  private valueFor(to: Def, def: Def): Expression {
    return this.values.readAs({ def, swizzle: identitySwizzle(def.numComponents) }, this.values.typeFor(to));
  }

  private define(def: Def, value: Expression, out: Statement[]): void {
    const { values } = this;
    const scope = this.plan.scopeOf(def);
    const holder = this.coalescer.holderOf(def);
    let result = value;
    if (!hasUses(def)) out.push(this.writer.drop(def, value));
    else if (isRepeated(def) || (this.plan.isFolded(def) && !wantsName(def, value))) result = value;
    else if (holder) {
      const fits = shapeOf(value.type) === shapeOf(values.typeFor(holder.phi));
      // Taking a value apart would write it more than once.
      values.set(def, fits ? value : this.name(undefined, value, out));
      this.copy([[holder.phi as PhiInstr, def]], out);
      result = this.variable(def);
    } else if (this.open.get(scope) === out) result = this.name(sourceName(def), value, out);
    else {
      result = this.declare(sourceName(def), value.type, scope);
      out.push(assignment(result.text, value));
    }
    values.set(def, result);
  }

  private enter(phis: readonly PhiInstr[]): void {
    for (const phi of phis) this.values.set(phi, this.variable(phi));
  }

  private copy(copies: readonly Copy[], out: Statement[]): void {
    const pending = new Map<string, Expression>();
    for (const [phi, def] of copies) {
      if (def.kind === "undef") continue;
      const value = this.valueFor(this.coalescer.holderOf(phi)!.phi, def);
      const isNew = this.startsIn(phi, out);
      const { text } = this.variable(phi, isNew ? value : undefined);
      if (!isNew && text !== value.text) pending.set(text, value);
    }
    assignAll(pending, (value) => this.name("next", value, out).text, out);
  }

  private writeStep(step: Step, out: Statement[]): void {
    if (step.kind === "if") this.writeIf(step, out);
    else if (step.kind === "switch") this.writeSwitch(step, out);
    else if (step.kind === "loop") this.writeLoop(step, out);
    else if (step.kind === "copies") this.copy(step.copies, out);
    else if (step.kind === "return") out.push(this.writer.exit(step.value));
    else if (step.kind === "jump") out.push(`${step.op};`);
    else if (step.kind !== "deref" && !isTransparent(step as Def)) {
      const value = this.writer.write(this.plan.calls?.callAt(step) ?? step, out);
      if (value) this.define(step as Def, value, out);
    }
  }

  writeList({ list, steps }: Omit<Steps, "exits">): Statement[] {
    const out: Statement[] = [];
    this.open.set(list, out);
    for (const step of steps) {
      try {
        this.writeStep(step, out);
        this.language.trace?.(step, out, list);
      } catch (error) {
        throw locateError(error, stepOrigin(step));
      }
    }
    return out;
  }

  private writeIf({ node, arms }: IfStep, out: Statement[]): void {
    const condition = this.values.read(node.condition, "bool");
    // A new variable starts with what an empty branch would give it.
    const plain = arms.findLast(({ list }) => isEmptyList(list));
    const last = plain?.steps[0];
    const copies = last?.kind === "copies" ? last.copies : [];
    const late = copies.filter(([phi]) => !this.startsIn(phi, out));
    this.copy(
      copies.filter(([phi]) => this.startsIn(phi, out)),
      out,
    );
    const [onTrue, onFalse] = arms.map((arm) =>
      this.writeList(arm === plain ? { ...arm, steps: [{ kind: "copies", copies: late }] } : arm),
    );
    const opposite = this.opposite(node, condition);
    this.enter(blockPhis(nextNode(node)));
    if (!onTrue.length && !onFalse.length) return;
    const lines = onTrue.length
      ? ifStatement(this.language, condition, onTrue, onFalse)
      : ifStatement(this.language, opposite, onFalse, []);
    if (`${lines[0]}`.endsWith("{ break; }")) this.exits.set(lines[0], (onTrue.length ? opposite : condition).text);
    out.push(...lines);
  }

  /** A comparison that is written in the `if` itself is turned round, where NaN does not stand in the way. */
  private opposite({ condition: { def } }: If, condition: Expression): Expression {
    const canTurn = def.kind === "alu" && condition.level === RELATION && REVERSIBLE.includes(def.op);
    return canTurn ? this.writer.opposite(def) : negation(condition);
  }

  private writeLoop({ node, body, isEndless }: LoopStep, out: Statement[]): void {
    const { language } = this;
    const phis = blockPhis(node.body.first);
    this.enter(phis);
    const lines = this.writeList(body);
    this.enter(blockPhis(nextNode(node)));
    const continues = node.body.first.preds.some((pred) => blockJump(pred));
    const counters = phis
      .filter((phi) => !continues && this.coalescer.holderOf(phi)!.extent === node.body)
      .map((phi) => this.variable(phi).text);
    if (isEndless) lines.unshift(`if ${language.subject("false")} { break; }`);
    loopStatement(language, lines, this.exits.get(lines[0]), counters, this.declared, out);
  }

  private writeSwitch({ found, prelude, arms, cases }: SwitchStep, out: Statement[]): void {
    const { values, language } = this;
    const { selector } = found;
    for (const block of found.prelude) this.open.set(block.list, out);
    for (const step of prelude) this.writeStep(step, out);
    for (const [phi, def] of found.aliases) values.set(phi, this.valueFor(phi, def));
    const { text, type } = values.integer({ def: selector.def, swizzle: [selector.component] });
    const lines = cases.flatMap(({ values: matches, isDefault }, i) =>
      language.switchCase(
        isDefault ? [] : matches.map((bits) => language.literal([bits], type).text),
        this.writeList(arms[i]),
      ),
    );
    this.enter(found.results.map((result) => result.phi));
    out.push(`switch ${language.subject(text)} {`, lines, "}");
  }
}

/** The statements of a function that has no continue lists. */
export function writeBody(
  fn: ShaderFunction,
  calls: Calls | undefined,
  values: Values,
  writer: InstrWriter,
): Statement[] {
  const plan = new Plan(fn, calls, !values.module.minify);
  const steps = recoverSteps(fn, values.module, plan, (instr) => writer.returnsAt(instr));
  const body = new BodyWriter(values, writer, plan, new Coalescer(steps, plan)).writeList(steps);
  if (body.at(-1) === "return;") body.pop();
  return body;
}
