import type { Severity } from "@nir/source";
import { Forbidden, ValueMaker } from "../constants/values.js";
import { ENABLE_EXTENSIONS } from "../extensions.js";
import { quote, type Reporter, recover } from "../report.js";
import type {
  Declaration,
  Expression,
  FunctionDeclaration,
  LateCheck,
  Loop,
  ShaderStage,
  Span,
  ValueDeclaration,
} from "../syntax/tree.js";
import { TypeTable } from "../types/table.js";

export const READ = 1;
export const WRITE = 2;

/** What the diagnostic filters in force make of each rule. */
export type Filters = Readonly<Record<string, Severity | "off">>;

/** Something in a function, or in one that it calls, that a shader stage does not allow. */
export interface Restriction {
  readonly at: Span;
  readonly what: string;
}

/** What the callers of a function need to know of its body. */
export interface FunctionFacts {
  /** Its place among the functions, callees first. */
  readonly index: number;
  readonly callees: FunctionFacts[];
  /** `READ` and `WRITE`, for its pointer parameters and for the module-scope variables that it names itself. */
  readonly accesses: Map<ValueDeclaration, number>;
  /** The first thing that each stage does not allow. */
  restrictions: Partial<Record<ShaderStage, Restriction>> | undefined;
  /** The `SCOPE` bits of the uniformity that it and its callees ask for. */
  scopes: number;
  /** It and its callees have no error that left part of them unchecked. */
  complete: boolean;
}

/** A loop or switch around the statement that is being checked. */
export interface Enclosing {
  readonly outer: Enclosing | undefined;
  /** Undefined for a switch. */
  readonly loop: Loop | undefined;
  firstContinue: Span | undefined;
  inContinuing: boolean;
}

export function newFacts(index: number): FunctionFacts {
  return { index, callees: [], accesses: new Map(), restrictions: undefined, scopes: 0, complete: true };
}

/** The state of checking one module. */
export class Checker {
  readonly types: TypeTable = new TypeTable();
  readonly values: ValueMaker = new ValueMaker();
  readonly enabled: Set<string> = new Set();
  readonly globals: Map<string, Declaration> = new Map();
  readonly functions: Map<FunctionDeclaration, FunctionFacts> = new Map();
  /** For a module-scope variable, `READ` and `WRITE` for each function and its callees, as far as that was needed. */
  readonly reachedAccesses: Map<ValueDeclaration, number[]> = new Map();
  readonly factsInOrder: FunctionFacts[] = [];
  readonly overrideIds: Map<number, ValueDeclaration> = new Map();
  filters: Filters = {};

  /** The module-scope declaration that is being checked, and its facts if it is a function. */
  owner: Declaration | undefined = undefined;
  facts: FunctionFacts = newFacts(-1);
  /** The function's parameters and locals so far. */
  locals: ValueDeclaration[] = [];
  /** Its variables and pointer parameters, each time that one may be written. */
  assigned: ValueDeclaration[] = [];
  enclosing: Enclosing | undefined = undefined;
  /** How many `continuing` blocks that a `continue` leads to are around. */
  skippingLoops = 0;

  depth = 0;
  /** False in the right operand of an `&&` or `||` that a constant cuts short. */
  evaluates = true;
  /** The outermost expression depends on an override somewhere. */
  sawOverride = false;

  /**
   * `features` is undefined if every extension is allowed. `checkOperand` is `checkValue`, by which calls, operators and
   * types reach the expressions within them without their files importing one another in a circle.
   */
  constructor(
    readonly reporter: Reporter,
    private readonly features: ReadonlySet<string> | undefined,
    readonly checkOperand: (c: Checker, e: Expression) => void,
  ) {}

  supports(extension: string): boolean {
    return this.features?.has(extension) ?? true;
  }

  /** Reports it if an extension is not enabled, or not among the features. */
  require(extension: string, at: Span, what: string): void {
    if (ENABLE_EXTENSIONS.includes(extension)) {
      if (this.enabled.has(extension)) return;
      this.reporter.error(at, `${what} needs "enable ${extension};" at the top of the module`);
      // Once is enough.
      this.enabled.add(extension);
    } else if (!this.supports(extension)) {
      this.reporter.error(
        at,
        `${what} needs the language extension ${quote(extension)}, which is not among the features`,
      );
    }
  }

  checkLater(check: LateCheck): void {
    const owner = this.owner as Declaration;
    owner.lateChecks ??= [];
    owner.lateChecks.push(check);
  }

  /** For a `catch` around evaluation. */
  refuse(thrown: unknown, at: Span): never {
    if (thrown instanceof Forbidden) this.reporter.fail(at, thrown.message);
    throw thrown;
  }

  /** Records that the current function can be used only in some stages. */
  restrict(allowed: readonly ShaderStage[], at: Span, what: string): void {
    this.facts.restrictions ??= {};
    for (const stage of ["vertex", "fragment", "compute"] as const) {
      if (!allowed.includes(stage)) this.facts.restrictions[stage] ??= { at, what };
    }
  }

  /** Runs a part of checking whose failure should not hide other errors, and says whether it finished. */
  attempt(check: () => void): boolean {
    try {
      check();
      return true;
    } catch (thrown) {
      this.recover(thrown);
      return false;
    }
  }

  /** For a `catch` from which checking goes on. */
  recover(thrown: unknown): void {
    recover(thrown);
    this.depth = 0;
    this.evaluates = true;
    this.facts.complete = false;
  }
}
