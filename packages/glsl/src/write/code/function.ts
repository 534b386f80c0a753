import {
  type AluInstr,
  arrayLength,
  type CallInstr,
  type Def,
  type DerefInstr,
  derefPath,
  type Instr,
  type IntrinsicInstr,
  identitySwizzle,
  isNumericType,
  type NumericType,
  type ShaderFunction,
  type Type,
  type Variable,
} from "@nir/core";
import {
  assignment,
  type Calls,
  call,
  type Expression,
  type InstrWriter,
  ifStatement,
  type Names,
  primary,
  rootOf,
  type Statement,
  unary,
  Values,
  writeBody,
} from "@nir/emit";
import type { Samplers } from "../interface/samplers.js";
import { unsupported } from "../unsupported.js";
import { AluWriter } from "./alu.js";
import type { Memory } from "./memory.js";
import type { Module, Relaxed } from "./module.js";
import { elementOf, indexInto, memberOf, type Place } from "./places.js";
import { isRelaxed, type Precisions } from "./precision.js";
import { TextureWriter } from "./textures.js";
import type { Types } from "./types.js";

/** Parameters that are longer together get a line each. */
const MAX_HEADING = 90;

/** A function that has been written. */
interface Callee {
  readonly name: string;
  /** By position, the parameters that it has in GLSL. */
  readonly parameters: ReadonlyMap<number, Type>;
}

/** What the functions of a shader share. */
export interface Program {
  readonly module: Module;
  readonly types: Types;
  readonly memory: Memory;
  readonly samplers: Samplers;
  readonly calls: Calls | undefined;
  readonly callees: Map<ShaderFunction, Callee>;
  /** Only if the shader has something of medium precision. */
  readonly precisions: Precisions | undefined;
  /** The variable that a demoted lane sets, if it must go on for the sake of derivatives. */
  readonly demoted: string | undefined;
  /** WebGL counts rows the other way from the shader. */
  readonly isUpsideDown: boolean;
}

/** What WebGL2 lacks that an intrinsic stands for. */
function featureOf({ op, info, indices }: IntrinsicInstr): string {
  if (info.memory === "shader_in") return "interpolation at another position";
  if (op === "barrier") return "a barrier";
  if (op.endsWith("helper_invocation")) return "a query for helper lanes";
  if (indices.atomicOp) return "an atomic operation";
  return info.readsOtherLanes ? `the subgroup operation ${op}` : `the intrinsic ${op}`;
}

/** Writes one function, whose callees have been written. */
export class FunctionWriter implements InstrWriter {
  private readonly values: Values<Module>;
  /** By position. */
  private readonly parameters = new Map<number, Place>();
  /** What it returns where no plain value is given. */
  private result: (() => string) | undefined = undefined;

  constructor(
    private readonly program: Program,
    private readonly fn: ShaderFunction,
    private readonly names: Names,
  ) {
    this.values = new Values(program.module, names, fn);
  }

  private select(parent: Place, step: DerefInstr): Place {
    const { type } = parent;
    if (step.op === "deref_struct") return memberOf(this.program.types, parent, step.member);
    // The sample mask is an array only in the IR.
    if (type.kind !== "array" && type.kind !== "vector" && type.kind !== "matrix") return parent;
    return elementOf(
      parent,
      indexInto(this.values, step.srcs[1], type.kind === "array" ? arrayLength(type) : type.length),
    );
  }

  private place(def: Def): Place {
    const root = rootOf(def);
    const start =
      typeof root === "number" ? this.parameters.get(root) : this.program.memory.places.get(root as Variable);
    if (!start) throw unsupported("a pointer cast");
    return derefPath(def as DerefInstr)
      .slice(1)
      .reduce((parent, step) => this.select(parent, step), start);
  }

  private load(def: Def): Expression {
    const { text, type, isConstant } = this.place(def);
    if (!isNumericType(type)) throw unsupported("a buffer device address");
    // A block may hold what GLSL has no type for, as long as it is not read.
    this.program.module.numeric(type);
    return primary(text, type, isConstant);
  }

  private store({ srcs: [pointer, value], indices }: IntrinsicInstr<"store_deref">, out: Statement[]): void {
    const { text, type } = this.load(pointer.def);
    if (indices.writeMask === (1 << type.components) - 1) {
      out.push(assignment(text, this.values.readAs(value, type)));
      return;
    }
    const rows = type.kind === "matrix" ? type.element.length : type.components;
    for (let first = 0; first < type.components; first += rows) {
      const written = identitySwizzle(rows).filter((row) => (indices.writeMask >> (first + row)) & 1);
      if (!written.length) continue;
      const part = this.values.read({ def: value.def, swizzle: written.map((row) => first + row) }, type.base);
      const column = type.kind === "matrix" ? `[${first / rows}]` : "";
      out.push(assignment(`${text}${column}.${written.map((row) => "xyzw"[row]).join("")}`, part));
    }
  }

  private derivative({ op, srcs }: IntrinsicInstr): Expression {
    const { stage } = this.fn.shader;
    if (stage !== "fragment") throw unsupported(`a derivative in a ${stage} shader`);
    const value = this.values.read(srcs[0], "float");
    const isVertical = op.startsWith("ddy");
    const slope = { ...call(isVertical ? "dFdy" : "dFdx", [value], value.type), isConstant: false };
    return isVertical && this.program.isUpsideDown ? unary("-", slope) : slope;
  }

  private discard({ info, srcs: [condition] }: IntrinsicInstr, out: Statement[]): void {
    const { module, demoted } = this.program;
    const { stage } = this.fn.shader;
    if (stage !== "fragment") throw unsupported(`a discard in a ${stage} shader`);
    const lines = [demoted && info.discard === "demote" ? `${demoted} = true;` : "discard;"];
    out.push(...(condition ? ifStatement(module, this.values.read(condition, "bool"), lines, []) : lines));
  }

  private intrinsic(intrinsic: IntrinsicInstr, out: Statement[]): Expression | undefined {
    const { op, info, srcs, indices } = intrinsic;
    if (op === "load_deref") return this.load(srcs[0].def);
    if (info.derivative) return this.derivative(intrinsic);
    if (op === "load_param") {
      const place = this.fn.params[indices.paramIdx].mode ? undefined : this.parameters.get(indices.paramIdx);
      return place && primary(place.text, place.type as NumericType);
    }
    if (op === "store_deref") this.store(intrinsic, out);
    else if (op === "copy_deref") out.push(`${this.place(srcs[0].def).text} = ${this.place(srcs[1].def).text};`);
    else if (info.discard) this.discard(intrinsic, out);
    else throw unsupported(featureOf(intrinsic));
    return undefined;
  }

  private whole(def: Def, type: Type): string {
    return this.values.readAs({ def, swizzle: identitySwizzle(def.numComponents) }, type as NumericType).text;
  }

  private call(instr: CallInstr, out: Statement[]): Expression | undefined {
    const { callee, srcs } = instr;
    const calls = this.program.calls!;
    const { name, parameters } = this.program.callees.get(callee)!;
    const args = [...parameters].map(([at, type]) =>
      callee.params[at].mode ? this.place(srcs[at].def).text : this.whole(srcs[at].def, type),
    );
    const text = `${name}(${args.join(", ")})`;
    const result = calls.results.functions.get(callee);
    if (calls.isOmitted(instr)) return primary(text, result!.type as NumericType);
    const target = result && !calls.results.loads.has(instr) && this.place(srcs[result.index].def);
    out.push(target ? `${target.text} = ${text};` : `${text};`);
    return undefined;
  }

  private expression(instr: Instr, out: Statement[]): Expression | undefined {
    const { values, program } = this;
    if (instr.kind === "alu") return new AluWriter(values, instr, program.precisions?.mustWiden(instr)).write();
    if (instr.kind === "tex") return new TextureWriter(values, instr, program.samplers.of(instr)).write();
    return instr.kind === "call" ? this.call(instr, out) : this.intrinsic(instr as IntrinsicInstr, out);
  }

  write(instr: Instr, out: Statement[]): Expression | undefined {
    const value = this.expression(instr, out);
    const { precisions } = this.program;
    if (!value || !precisions) return value;
    if (instr.kind !== "call") precisions.of(instr as Def);
    const type: Relaxed = { ...value.type, isRelaxed: isRelaxed(instr) && value.type.base === "float" };
    return { ...value, type };
  }

  opposite(comparison: AluInstr): Expression {
    return new AluWriter(this.values, comparison).write(true);
  }

  drop(_: Def, value: Expression): string {
    return `${value.text};`;
  }

  exit(value?: Def): string {
    if (value) return `return ${this.whole(value, this.program.calls!.results.functions.get(this.fn)!.type)};`;
    return this.result ? `return ${this.result()};` : "return;";
  }

  returnsAt({ op }: Instr): boolean {
    return op === "return" || op === "halt";
  }

  /** Its locals and its statements. */
  body(): Statement[] {
    const { fn, program } = this;
    return [...program.memory.declareLocals(fn, this.names), ...writeBody(fn, program.calls, this.values, this)];
  }

  /** Adds a function other than the entry point to the module. */
  declare(): void {
    const { fn, names, program } = this;
    const { module, types } = program;
    const { params, written } = program.calls!.signatures.get(fn)!;
    const result = program.calls!.results.functions.get(fn);
    const name = module.names.make(fn.name, "f");
    const parameters = new Map<number, Type>();
    const add = (at: number, wanted: string | undefined, type: Type): string => {
      const text = names.make(wanted, "arg");
      this.parameters.set(at, { text, type });
      return types.declaration(type, text);
    };
    const list = fn.params.flatMap(({ name: wanted, mode, type: pointee }, at) => {
      const load = params.get(at);
      if (!load || at === result?.index) return [];
      const type = mode ? pointee! : this.values.typeFor(load);
      parameters.set(at, type);
      return (written.has(at) ? "inout " : "") + add(at, wanted, type);
    });
    const start = result && !result.values ? [`${add(result.index, "result", result.type)};`] : [];
    if (result)
      this.result = () => this.parameters.get(result.index)?.text ?? types.constant({ kind: "zero" }, result.type);
    const opening = `${result ? types.name(result.type) : "void"} ${name}(`;
    const heading =
      list.join().length > MAX_HEADING
        ? [opening, list.map((it, i) => (i < list.length - 1 ? `${it},` : it)), ") {"]
        : [`${opening}${list.join(", ")}) {`];
    const body = [...start, ...this.body()];
    module.functions.push(...heading, body, "}", "");
    program.callees.set(fn, { name, parameters });
  }
}
