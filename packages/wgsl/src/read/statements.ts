import type { Numeric, Place, Value } from "@nir/front";
import type * as tree from "@nir/wgsl-source";
import { ExpressionReader } from "./expressions.js";
import type { Instance } from "./program.js";
import { ZERO } from "./types.js";

/** Reads the body of a function. */
export class StatementReader extends ExpressionReader {
  /** Gives a `let` or a parameter its value. */
  protected bind(declaration: tree.ValueDeclaration, value: Value): void {
    const isComputed = value.kind === "alu" || value.kind === "tex" || value.kind === "intrinsic";
    if (isComputed && value.op !== "load_spec_constant") value.name ??= declaration.name;
    this.values.set(declaration, value);
  }

  private declare(declaration: tree.ValueDeclaration): void {
    const { kind, name, initializer } = declaration;
    if (kind === "const") return;
    if (declaration.type.kind === "pointer") this.places.set(declaration, this.place(initializer!));
    else if (kind === "let") this.bind(declaration, this.value(initializer!));
    else {
      const type = this.types.of(declaration.type);
      const initial = initializer ? this.value(initializer) : this.constant(ZERO, type);
      this.places.set(declaration, this.local(type, name, initial));
    }
  }

  private repeat({ initializer, expression, body, continuing }: tree.Loop): void {
    const { origin } = this.b;
    if (initializer) this.statement(initializer);
    this.b.origin = origin;
    this.loop(
      () => {
        if (expression) this.breakUnless(this.value(expression));
        this.statement(body);
      },
      continuing && ((): void => this.statement(continuing)),
    );
  }

  private choose({ expression, clauses }: tree.Switch): void {
    const cases = clauses.map(({ selectors, isDefault, body }) => ({
      values: selectors.map((it) => Number(it.value) >>> 0),
      isDefault,
      body: (): void => this.statement(body),
    }));
    this.switch(this.numeric(expression), cases);
  }

  protected statement(s: tree.Statement): void {
    if (s.kind === "block") {
      for (let i = 0; i < s.statements.length && this.isReachable; i++) this.statement(s.statements[i]);
      return;
    }
    this.b.origin = this.program.module.origin(s);
    switch (s.kind) {
      case "declare":
        this.declare(s.declaration);
        break;
      case "assign":
        this.store(this.place(s.target), this.value(s.expression));
        break;
      case "compound":
      case "increment": {
        const target = this.place(s.expression.left);
        this.store(target, this.operate(s.expression, this.load(target) as Numeric));
        break;
      }
      case "phony":
        if (s.expression.type.kind === "pointer") this.place(s.expression);
        else if (s.expression.value === undefined) this.value(s.expression);
        break;
      case "call":
        this.invoke(s.expression);
        break;
      case "if": {
        const { body, otherwise } = s;
        this.if(
          this.value(s.expression),
          () => this.statement(body),
          otherwise && ((): void => this.statement(otherwise)),
        );
        break;
      }
      case "switch":
        this.choose(s);
        break;
      case "loop":
      case "for":
      case "while":
        this.repeat(s);
        break;
      case "break-if":
        this.if(this.value(s.expression), () => this.break());
        break;
      case "break":
        this.break();
        break;
      case "continue":
        this.continue();
        break;
      case "return":
        this.return(s.expression && this.value(s.expression));
        break;
      case "discard":
        this.b.demote();
        break;
    }
  }

  /** Reads a function that is called. */
  readFunction({ declaration, fixed }: Instance): void {
    let next = 0;
    declaration.parameters.forEach((parameter, i) => {
      const arg = fixed[i];
      if (arg) {
        const root: Place = this.root(arg.variable);
        const follow = (place: Place, member: number | undefined): Place =>
          this.access(place, member ?? this.params[next++]);
        this.places.set(parameter, arg.steps.reduce(follow, root));
      } else if (parameter.type.kind === "pointer") this.places.set(parameter, this.params[next++] as Place);
      else this.values.set(parameter, this.argument(next++));
    });
    this.statement(declaration.body);
    this.finish();
  }
}
