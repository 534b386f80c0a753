// What the writer needs for a shader that still has calls. A program that inlines everything does not bundle it.
import {
  type CallInstr,
  type Def,
  type Instr,
  identitySwizzle,
  instrs,
  type NumericType,
  type Shader,
  type ShaderFunction,
  type Variable,
} from "@nir/core";
import { argumentList, Calls, type Expression, type Names, primary, rootOf, type Statement } from "@nir/emit";
import { showsDemotion } from "../calls.js";
import { unsupported } from "../unsupported.js";
import { FunctionWriter, heading, type Program } from "./function.js";
import type { Place } from "./intrinsics.js";

const MAX_PARAMETERS = 255;
/** Parameters that are longer together get a line each. */
const MAX_HEADING = 80;

/** A function that has been written, with how a caller spells each of its arguments. */
interface Callee {
  readonly name: string;
  readonly args: readonly ((caller: CallingWriter, call: CallInstr) => Expression | string)[];
}

/** Writes any function whose callees have been written. */
class CallingWriter extends FunctionWriter {
  declare protected readonly calls: Calls;
  /** Its parameters by position, and the inputs that it is given. */
  private readonly places = new Map<Variable | number, Place>();
  /** The names of its pointers, by position. */
  private readonly pointers = new Map<Variable | number | undefined, string>();

  constructor(
    program: Program,
    fn: ShaderFunction,
    names: Names,
    result: string,
    calls: Calls,
    private readonly callees: Map<ShaderFunction, Callee>,
  ) {
    super(program, fn, names, result, calls);
  }

  protected override placeOf(root: Variable | number): Place {
    return this.places.get(root) ?? super.placeOf(root);
  }

  private read(def: Def, type: NumericType): Expression {
    return this.values.readAs({ def, swizzle: identitySwizzle(def.numComponents) }, type);
  }

  private call(call: CallInstr, out: Statement[]): Expression | undefined {
    const { calls } = this;
    const { name, args } = this.callees.get(call.callee)!;
    const text = `${name}(${argumentList(args.map((arg) => arg(this, call)))})`;
    const result = calls.results.functions.get(call.callee);
    if (calls.isOmitted(call)) return primary(text, result!.type as NumericType);
    const isStored = result && !calls.results.loads.has(call);
    out.push(`${isStored ? `${this.intrinsics.place(call.srcs[result.index].def).text} = ` : ""}${text};`);
    return undefined;
  }

  override write(instr: Instr, out: Statement[]): Expression | undefined {
    if (instr.kind === "call") return this.call(instr, out);
    if (instr.op !== "load_param") return super.write(instr, out);
    const at = instr.indices.paramIdx;
    const { text, type } = this.placeOf(at);
    return this.fn.params[at].mode ? undefined : primary(text, type as NumericType);
  }

  override exit(value?: Def): string {
    const type = this.calls.results.functions.get(this.fn)?.type;
    return value ? `return ${this.read(value, type as NumericType).text};` : super.exit();
  }

  /** Adds a function other than the entry point to the module, unless the module has the same one. */
  declare(): void {
    const { fn, names, places, program, calls } = this;
    const { module } = program;
    const { params, written, inputs } = calls.signatures.get(fn)!;
    const result = calls.results.functions.get(fn);
    const parameters: string[] = [];
    const args: Callee["args"][number][] = [];
    const add = (root: Variable | number, wanted: string | undefined, type: Place["type"], isPointer = false): void => {
      const name = names.make(wanted, "arg");
      parameters.push(`${name}: ${isPointer ? `ptr<function, ${module.type(type)}>` : module.type(type)}`);
      places.set(root, { text: isPointer ? `(*${name})` : name, type, isConstant: false });
      if (isPointer) this.pointers.set(root, name);
    };
    fn.params.forEach(({ name, mode, type: pointee }, at) => {
      const load = params.get(at);
      if (!load || at === result?.index) return;
      const type = mode ? pointee! : this.values.typeFor(load);
      add(at, name, type, written.has(at));
      args.push((caller, { srcs }) => {
        const { def } = srcs[at];
        if (!mode) return caller.read(def, type as NumericType);
        const { text } = caller.intrinsics.place(def);
        return written.has(at) ? (caller.pointers.get(rootOf(def)) ?? `&${text}`) : text;
      });
    });
    for (const input of inputs) {
      const { type, text } = this.placeOf(input);
      add(input, program.entryNames.readable(text), type);
      args.push((caller) => caller.placeOf(input).text);
    }
    if (parameters.length > MAX_PARAMETERS) throw unsupported(`a function of ${parameters.length} parameters`);
    const type = result ? module.type(result.type) : "";
    const start: Statement[] = [];
    if (result?.values) this.result = `${type}()`;
    else if (result) {
      this.result = names.make("result", "");
      places.set(result.index, { text: this.result, type: result.type, isConstant: false });
      start.push(`var ${this.result}: ${type};`);
    }
    const body = [...start, ...this.body()];
    const isTall = parameters.join().length > MAX_HEADING;
    const spell = (name: string): Statement[] => [...heading(name, parameters, type, isTall), body, "}", ""];
    this.callees.set(fn, { name: module.share(module.functions, fn.name, "f", spell), args });
  }
}

/** The functions that an entry point calls. */
export interface Callees {
  /** Among these are the locals that only carry a result, and need no declaration. */
  readonly omitted: ReadonlySet<Instr | Variable>;
  /** Whether a lane that was only demoted could show in one of them. */
  readonly showDemotion: boolean;
  readonly useOutputs: boolean;
  /** Adds them to the module, and gives the writer of the entry point's body. */
  declare(program: Program, result: string): FunctionWriter;
}

export function findCallees(shader: Shader): Callees | undefined {
  if (shader.functions.length === 1) return undefined;
  const calls = new Calls(shader);
  const functions = [...calls.signatures.keys()];
  return {
    omitted: calls.results.omitted,
    showDemotion: functions.some(showsDemotion),
    useOutputs: functions.flatMap(instrs).some((it) => it.op === "deref_var" && it.mode === "shader_out"),
    declare(program: Program, result: string): FunctionWriter {
      const written = new Map<ShaderFunction, Callee>();
      for (const fn of functions)
        new CallingWriter(program, fn, program.module.names.scope(), "", calls, written).declare();
      return new CallingWriter(program, shader.entryPoint, program.entryNames, result, calls, written);
    },
  };
}
