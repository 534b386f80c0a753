import type { AluInstr, Def, Instr, IntrinsicInstr, ShaderFunction, Variable } from "@nir/core";
import {
  type Calls,
  type Expression,
  type InstrWriter,
  ifStatement,
  type Names,
  type Statement,
  Values,
  writeBody,
} from "@nir/emit";
import { AluWriter } from "./alu.js";
import { IntrinsicWriter, type Place } from "./intrinsics.js";
import type { Memory } from "./memory.js";
import type { Module } from "./module.js";

/** What the functions of one entry point share. */
export interface Program {
  readonly module: Module;
  readonly memory: Memory;
  /** Those of the entry point, among which are its inputs. */
  readonly entryNames: Names;
  readonly returnsAt: InstrWriter["returnsAt"];
}

/** The line or lines that open a function. */
export function heading(name: string, parameters: readonly string[], result: string, isTall: boolean): Statement[] {
  const close = `)${result && ` -> ${result}`} {`;
  return isTall
    ? [`fn ${name}(`, parameters.map((it) => `${it},`), close]
    : [`fn ${name}(${parameters.join(", ")}${close}`];
}

/** Writes a function that has no parameters and makes no calls. */
export class FunctionWriter implements InstrWriter {
  readonly returnsAt: InstrWriter["returnsAt"];
  protected readonly values: Values<Module>;
  protected readonly intrinsics: IntrinsicWriter;

  /** `result` is what it returns where no plain value is given. */
  constructor(
    protected readonly program: Program,
    protected readonly fn: ShaderFunction,
    protected readonly names: Names,
    protected result: string,
    protected readonly calls?: Calls,
  ) {
    this.returnsAt = program.returnsAt;
    this.values = new Values(program.module, names, fn);
    this.intrinsics = new IntrinsicWriter(this.values, (root) => this.placeOf(root));
  }

  protected placeOf(root: Variable | number): Place {
    return this.program.memory.places.get(root as Variable)!;
  }

  write(instr: Instr, out: Statement[]): Expression | undefined {
    const { values } = this;
    const special = values.module.specialWriter?.(instr);
    if (special) return special(instr, values, this.intrinsics, out);
    if (instr.kind === "alu") return new AluWriter(values, instr).write();
    if (instr.kind === "tex") return this.intrinsics.texture(instr);
    const intrinsic = instr as IntrinsicInstr;
    if (!intrinsic.info.discard) return this.intrinsics.write(intrinsic, out);
    const lines = this.returnsAt(instr) ? ["discard;", this.exit()] : ["discard;"];
    const [condition] = intrinsic.srcs;
    out.push(...(condition ? ifStatement(values.module, values.read(condition, "bool"), lines, []) : lines));
    return undefined;
  }

  opposite(comparison: AluInstr): Expression {
    return new AluWriter(this.values, comparison).write(true);
  }

  drop(def: Def, value: Expression): string {
    return `${def.op === "deref_atomic" ? "" : "_ = "}${value.text};`;
  }

  exit(): string {
    return this.result ? `return ${this.result};` : "return;";
  }

  /** Its locals and its statements. */
  body(): Statement[] {
    const { fn, program } = this;
    return [...program.memory.declareLocals(fn, this.names), ...writeBody(fn, this.calls, this.values, this)];
  }
}
