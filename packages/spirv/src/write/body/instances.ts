// The functions of the module. One of the IR is written once for each way in which it is called, and serves every
// shader that has an equal one.
import { functionNumbering, type ShaderFunction } from "@nir/core";
import { unsupported } from "../code.js";
import type { Value } from "../module/value.js";
import type { Question, ShaderContext } from "./context.js";
import type { Place } from "./places.js";

/** What a call gives for a parameter. */
export interface Argument {
  /** A value; or a pointer and then the indices from it; or nothing, for the result. */
  readonly values: readonly Value[];
  /** What the values point to, unless they are one plain value. */
  readonly place: Place | undefined;
  /** Those of the values that are declared outside functions need no passing. */
  readonly isChain: boolean;
}

export function isPassed({ isChain }: Argument, value: Value): boolean {
  return !isChain || value.home >= 0;
}

/** What another shader has to know to call a function. Once its own is written, this includes all that it calls. */
class Reach {
  readonly callees = new Set<Instance>();
  /** The variables outside functions that it uses, which an entry point that reaches it has to list. */
  readonly variables = new Set<Value>();
  /** What its code depends on of the shader that it was written for. */
  readonly answers = new Map<Question<unknown>, unknown>();
}

/** One function of the output. */
export interface Instance {
  readonly fn: ShaderFunction;
  readonly id: number;
  readonly args: readonly Argument[];
  /** Only where other shaders may call it. */
  readonly reach: Reach | undefined;
}

/** What the shaders of a module have written, by the function's number and its arguments. */
export class SharedFunctions {
  readonly numbering = functionNumbering();
  readonly written = new Map<string, Instance[]>();
}

const MAX_INSTANCES = 65536;

/** The functions that one shader needs. */
export class Instances {
  /** Those that it has to write, from its entry point on. */
  readonly own: Instance[];
  /** Made at the first call, since most shaders have none. */
  private numbers: Map<ShaderFunction, number> | undefined = undefined;
  private written: Map<string, Instance[]> | undefined = undefined;

  constructor(
    private readonly context: ShaderContext,
    private readonly shared: SharedFunctions | undefined,
  ) {
    this.own = [{ fn: context.shader.entryPoint, id: context.module.code.id(), args: [], reach: undefined }];
  }

  private number(): Map<ShaderFunction, number> {
    const { shader, globals, signatures } = this.context;
    if (!this.shared) return new Map(shader.functions.map((fn, i) => [fn, i]));
    const { results, byValue } = signatures!;
    return this.shared.numbering(shader, (item) =>
      "body" in item ? `${results.functions.has(item)} ${byValue.get(item) ?? ""}` : globals.pointerOf(item).id,
    );
  }

  /** The function to call with these arguments. */
  of(fn: ShaderFunction, args: readonly Argument[]): Instance {
    const { context, own, shared } = this;
    this.numbers ??= this.number();
    this.written ??= shared?.written ?? new Map();
    let key = `${this.numbers.get(fn)}:`;
    for (const arg of args) {
      for (const value of arg.values) key += isPassed(arg, value) ? `${value.type.id} ` : `=${value.id} `;
      key += `${arg.place?.access},`;
    }
    const known = this.written.get(key) ?? [];
    for (const instance of known) {
      if (instance.fn.shader === fn.shader) return instance;
      const { answers, variables } = instance.reach!;
      if ([...answers].some(([question, answer]) => question(context) !== answer)) continue;
      for (const variable of variables) context.globals.used?.add(variable);
      return instance;
    }
    if (own.length > MAX_INSTANCES + fn.shader.functions.length) {
      throw unsupported("the calls pass too many different pointers; inline them first");
    }
    const instance = { fn, id: context.module.code.id(), args, reach: shared && new Reach() };
    this.written.set(key, [...known, instance]);
    own.push(instance);
    return instance;
  }

  /** Hands what each function uses and depends on to its callers, once all are written, for later shaders to reuse. */
  finish(): void {
    const { numbers, own, shared } = this;
    if (!shared || !numbers) return;
    for (const { reach } of own.slice(1).sort((a, b) => numbers.get(a.fn)! - numbers.get(b.fn)!)) {
      const { callees, variables, answers } = reach!;
      for (const callee of callees) {
        for (const variable of callee.reach!.variables) variables.add(variable);
        for (const [question, answer] of callee.reach!.answers) answers.set(question, answer);
      }
    }
  }
}
