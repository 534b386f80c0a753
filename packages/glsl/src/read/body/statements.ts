import type { If, Loop } from "@nir/core";
import type { Place, Value } from "@nir/front";
import type { Expression, Statement } from "../../check/tree.js";
import { bitsOf } from "../constants.js";
import { Body, Precision } from "./body.js";
import { declareParameters } from "./calls.js";
import { clearOutputs, finishOutputs } from "./conventions.js";
import { discard, evaluate } from "./expressions.js";
import { declareLocal, notePrecise, placeOfVariable } from "./places.js";

type StatementOf<Kind> = Extract<Statement, { readonly kind: Kind }>;

/** The checker limits branches and operators each on its own, and together they could exhaust the stack. */
const MAX_DEPTH = 1250;

export class FunctionReader extends Body {
  /** The statements and expressions that are being built. */
  private depth = 0;

  value(expression: Expression): Value {
    const outer = this.precision;
    if (++this.depth + expression.height > MAX_DEPTH)
      this.module.checked.refuse("input", expression.at, `this is nested too deeply (the limit is ${MAX_DEPTH})`);
    this.precision = Precision.none;
    const value = evaluate(this, expression);
    this.depth--;
    this.b.flags = 0;
    if (outer > this.precision || expression.type.base === "bool") this.precision = outer;
    return value;
  }

  private get isMain(): boolean {
    return this.fn === this.fn.shader.entryPoint;
  }

  /** Builds the whole function. */
  build(): void {
    const { at, body, returnType } = this.instance.source;
    this.standAt(at);
    declareParameters(this);
    if (this.isMain) this.start();
    this.statements(body!);
    if (this.isReachable && this.isMain) finishOutputs(this);
    else if (this.isReachable && this.isWebGl && returnType.kind !== "void") this.return(this.zero(returnType));
    this.finish();
  }

  /** What happens before the first statement of `main`. */
  private start(): void {
    if (this.isWebGl) clearOutputs(this);
    for (const variable of this.module.checked.variables) {
      const { storage, initializer, flags } = variable;
      if (storage !== "global" || !initializer || initializer.kind === "constant") continue;
      const value = this.value(initializer);
      notePrecise(this, flags, value);
      this.store(placeOfVariable(this, variable) as Place, value);
    }
  }

  private statements(list: readonly Statement[]): void {
    this.depth++;
    for (let i = 0; i < list.length && this.isReachable; i++) this.statement(list[i]);
    this.depth--;
  }

  private statement(statement: Statement): void {
    const { at } = statement;
    this.standAt(at);
    switch (statement.kind) {
      case "expression":
        discard(this, statement.expression);
        break;
      case "declare": {
        const { variable } = statement;
        const { type, initializer, flags } = variable;
        const initial = initializer ? this.value(initializer) : this.isWebGl ? this.zero(type) : undefined;
        if (initial) notePrecise(this, flags, initial);
        declareLocal(this, variable, type, initial);
        break;
      }
      case "if": {
        const { expression, body, otherwise, hint } = statement;
        const condition = this.value(expression);
        this.standAt(at);
        const node = this.if(
          condition,
          () => this.statements(body),
          () => this.statements(otherwise),
        );
        if (hint?.endsWith("flatten")) node.control = hint as If["control"];
        break;
      }
      case "while":
      case "do":
        this.repeat(statement);
        break;
      case "switch":
        this.choose(statement);
        break;
      case "return": {
        const { expression } = statement;
        const result = expression && this.value(expression);
        const value = expression?.type.kind === "void" ? undefined : result;
        if (value) notePrecise(this, this.instance.source.flags, value);
        this.standAt(at);
        if (this.isMain) finishOutputs(this);
        this.return(value);
        break;
      }
      case "break":
      case "continue":
        this[statement.kind]();
        break;
      default:
        if (statement.kind === "terminateInvocation") this.fn.shader.info.spirv.terminateInvocation = true;
        this.b.intrinsic(statement.kind === "demote" ? "demote" : "terminate", []);
    }
  }

  private repeat({ kind, expression, body, step, hint }: StatementOf<"while" | "do">): void {
    const isEndless = !expression || (expression.kind === "constant" && expression.value[0]);
    const test = (): void => {
      if (!isEndless) this.breakUnless(this.value(expression));
    };
    const outer = this.indexesSamplers;
    this.indexesSamplers = false;
    const node = this.loop(
      () => {
        if (kind === "while") test();
        this.statements(body);
      },
      kind === "do" ? test : step && (() => discard(this, step)),
    );
    // WebGL lets a loop's counter choose a sampler only because the loop can be unrolled.
    if (this.isWebGl && this.indexesSamplers) node.control = "unroll";
    else if (hint?.endsWith("unroll")) node.control = hint as Loop["control"];
    this.indexesSamplers ||= outer;
  }

  private choose({ expression, cases, at }: StatementOf<"switch">): void {
    const selector = this.numeric(expression);
    this.standAt(at);
    this.switch(
      selector,
      cases.map(({ labels, isDefault, body }) => ({
        values: bitsOf(labels, expression.type),
        isDefault,
        fallsThrough: !body.some(({ kind }) => kind === "break" || kind === "continue" || kind === "return"),
        body: () => this.statements(body),
      })),
    );
  }
}
