import {
  createFunction,
  type Def,
  type DerefInstr,
  lastInstr,
  type Parameter,
  prevNode,
  removeInstr,
  type Shader,
  type ShaderFunction,
  type Type,
  type VariableMode,
} from "@nir/core";
import type { Place } from "./places.js";
import { StatementBuilder } from "./statements.js";
import { isAggregate, isAggregateType, plainType, shapeOf, type Value } from "./values.js";

/** A parameter as the source has it. */
export interface SourceParameter extends Pick<Parameter, "name" | "precision"> {
  readonly type: Type;
  /** Set for a pointer, an `out` parameter (`function_temp`), an image or a sampler: the mode of its argument. */
  readonly mode?: VariableMode;
}

/** An argument that the callee may write. It gets a local, which is copied back after the call. */
export interface CopiedArgument {
  readonly kind: "copied";
  readonly place: Place;
  /** Whether the callee sees the old value. */
  readonly isRead: boolean;
}

function parameter({ name, precision, type, mode }: SourceParameter): Parameter {
  const pointsTo = mode ?? (isAggregateType(type) ? "function_temp" : undefined);
  const shape = pointsTo ? { numComponents: 1, bitSize: 32 as const } : shapeOf(type);
  return { ...shape, name, precision, type: mode && mode !== "function_temp" ? type : plainType(type), mode: pointsTo };
}

/** Adds a function with an empty body. Its result, and each struct or array, goes through a pointer. */
export function declareFunction(
  shader: Shader,
  name: string,
  params: readonly SourceParameter[],
  result?: SourceParameter,
): ShaderFunction {
  const first = result ? [{ ...parameter({ ...result, mode: "function_temp" }), isReturn: true }] : [];
  return createFunction(shader, name, [...first, ...params.map(parameter)]);
}

/**
 * Builds the body of one function from a checked tree, statement by statement in the order of the source.
 *
 *     const f = new FunctionBuilder(shader.entryPoint);
 *     const x = f.local(scalarType("int"), "x", f.int(0));
 *     f.if(condition, () => f.store(x, f.int(1)));
 *     f.store(f.root(output), f.load(x));
 *     f.finish();
 */
export class FunctionBuilder extends StatementBuilder {
  /** For each parameter of the source, its value, or the deref of what it points to. */
  readonly params: Def[] = this.fn.params.map(({ numComponents, bitSize, mode, type }, paramIdx) => {
    const def = this.b.loadParam({ paramIdx, numComponents, bitSize });
    return mode ? this.b.derefCast(def, mode, type!) : def;
  });
  private readonly result = this.fn.params[0]?.isReturn ? (this.params.shift() as DerefInstr) : undefined;

  /** The value of a parameter that was declared with no `mode`, or that is an image or a sampler. */
  argument(index: number): Value {
    const def = this.params[index];
    return def.kind === "deref" ? this.read(def, true) : def;
  }

  private pass(arg: Value | CopiedArgument, { type, mode }: Parameter): Def {
    if (arg.kind === "copied") return arg.isRead ? this.spill(this.load(arg.place), type!) : this.temporary(type!);
    if (!isAggregate(arg)) return this.def(arg);
    if (mode !== "function_temp") return this.locate(arg);
    const isSettled = arg.kind === "loaded" && arg.load.time === Infinity && arg.load.deref.mode === mode;
    return isSettled ? this.locate(arg) : this.spill(arg, type!);
  }

  /** Calls what `declareFunction` made, and gives its result. A deref is passed as it is, and may be written. */
  call(callee: ShaderFunction, args: readonly (Value | CopiedArgument)[]): Value | undefined {
    const [first] = callee.params;
    const result = first?.isReturn ? this.temporary(first.type!, "return_tmp") : undefined;
    const srcs = args.map((arg, i) => this.pass(arg, callee.params[result ? i + 1 : i]));
    this.b.call(callee, result ? [result, ...srcs] : srcs);
    this.noteWrite();
    const value = result && this.read(result, true);
    for (const [i, arg] of args.entries()) {
      if (arg.kind === "copied") this.store(arg.place, this.read(srcs[i] as DerefInstr, true));
      else if (arg.kind === "deref") this.noteWrite(arg);
    }
    return value;
  }

  return(value?: Value): void {
    if (value) this.write(this.result!, value);
    this.b.jump("return");
    this.isReachable = false;
  }

  /** Drops the returns that lead where the end does, and adds the phis. Call it once. */
  finish(): void {
    const ends = [this.fn.body.last];
    for (const block of ends) {
      const last = lastInstr(block);
      const node = prevNode(block);
      if (last?.op === "return") removeInstr(last);
      else if (!last && node?.kind === "if") ends.push(node.thenList.last, node.elseList.last);
    }
    this.ssa.finish();
  }
}
