import { cutsShort } from "../check/operators.js";
import { containerOf } from "../check/views.js";
import type { Declaration, Expression, Span, ValueDeclaration, WgslModule } from "../syntax/tree.js";
import { BOOL, I32, IS_FLOAT, type Type } from "../types/types.js";
import { foldCall, foldIndex, foldMember } from "./fold.js";
import { foldBinary, foldUnary } from "./operators.js";
import { Forbidden, fit, type Value, ValueMaker } from "./values.js";

/** Values for overrides, as WebGPU takes them: by `@id` where there is one, and otherwise by name. */
export type WgslConstants = Readonly<Record<string, number | boolean>>;

/** @internal Evaluation failed at a place. */
export class Failure {
  constructor(
    readonly at: Span,
    readonly message: string,
  ) {}
}

export function overrideKey({ name, settings }: ValueDeclaration): string {
  return String(settings.id ?? name);
}

/** Converts a value from the host as WebGPU does: an integer is truncated, but nothing may be out of range. */
function fromHost(given: unknown, type: Type): Value | undefined {
  const x = typeof given === "number" || typeof given === "boolean" ? Number(given) : Number.NaN;
  if (!Number.isFinite(x)) return undefined;
  if (type === BOOL) return x !== 0;
  if (type.components & IS_FLOAT)
    return Math.abs(x) <= (type.size === 2 ? 65504 : 3.4028234663852886e38) ? fit(x, type) : undefined;
  const whole = type === I32 ? x | 0 : x >>> 0;
  return whole === Math.trunc(x) ? whole : undefined;
}

/** @internal Evaluates what depends on overrides, and checks what can be checked of an expression that is partly known. */
export class OverrideEvaluator {
  /** An initializer that fails matters only if its value is used. */
  readonly overrides: Map<Declaration, Value | Failure | undefined> = new Map();
  private readonly maker = new ValueMaker();

  constructor(module: WgslModule, constants: WgslConstants) {
    for (const declaration of module.ordered) {
      if (declaration.kind === "override") this.overrides.set(declaration, this.settle(declaration, constants));
    }
  }

  private settle(override: ValueDeclaration, constants: WgslConstants): Value | Failure | undefined {
    const key = overrideKey(override);
    if (!Object.hasOwn(constants, key)) return override.initializer && this.attempt(override.initializer);
    const { type } = override;
    const given = constants[key];
    const shown = typeof given === "string" ? `the string ${JSON.stringify(given)}` : String(given);
    return (
      fromHost(given, type) ??
      new Failure(override, `the constant "${key}" is ${shown}, which is no value of ${type.name}`)
    );
  }

  attempt(e: Expression): Value | Failure | undefined {
    try {
      return this.evaluate(e);
    } catch (thrown) {
      if (thrown instanceof Failure) return thrown;
      throw thrown;
    }
  }

  private evaluate(e: Expression): Value | undefined {
    try {
      return e.value ?? this.step(e);
    } catch (thrown) {
      throw thrown instanceof Forbidden ? new Failure(e, thrown.message) : thrown;
    }
  }

  private step(e: Expression): Value | undefined {
    switch (e.kind) {
      case "literal":
        return undefined;
      case "identifier": {
        const value = this.overrides.get(e.declaration as Declaration);
        if (value instanceof Failure) throw value;
        return value;
      }
      case "member":
      case "unary": {
        const base = this.evaluate(e.base);
        return base === undefined ? undefined : e.kind === "member" ? foldMember(e, base) : foldUnary(e, base);
      }
      case "index": {
        const { count, countExpression } = containerOf(e);
        const base = this.evaluate(e.base);
        const index = this.evaluate(e.index) as number | undefined;
        const bound = countExpression ? ((this.evaluate(countExpression) as number | undefined) ?? 0) : count;
        return index === undefined ? undefined : foldIndex(base, index, bound);
      }
      case "binary": {
        const left = this.evaluate(e.left);
        if (cutsShort(e, left)) return left;
        const right = this.evaluate(e.right);
        return right === undefined ? undefined : foldBinary(e, left, right);
      }
      case "call": {
        const args = e.args.map((arg) => this.evaluate(arg));
        return e.declaration?.kind === "function" ? undefined : foldCall(e, args, this.maker);
      }
    }
  }
}

/**
 * A function that gives the value of an expression under these constants and the other overrides' defaults. It gives
 * undefined for one that has none: it is not known until the shader runs, lacks a constant, or is faulty.
 */
export function evaluateOverrides(
  module: WgslModule,
  constants: WgslConstants = {},
): (e: Expression) => Value | undefined {
  const evaluator = new OverrideEvaluator(module, constants);
  return (e) => {
    const value = evaluator.attempt(e);
    return value instanceof Failure ? undefined : value;
  };
}
