// Writes an operation that GLSL lacks as a function, whose body is the operation's formula in the IR:
//
//     int irem(int x, int y) {
//       return x - x / y * y;
//     }
import {
  type AluInstr,
  type AluOp,
  Builder,
  createLeanShader,
  type Def,
  type NumericType,
  uncheckedVariable,
} from "@nir/core";
import {
  type Expression,
  type InstrWriter,
  primary,
  removeIdleValues,
  type Statement,
  Values,
  writeBody,
} from "@nir/emit";
import { expandMissing, fitAlu } from "../passes/formulas.js";
import { unsupported } from "../unsupported.js";
import type { Module } from "./module.js";

type WriteAlu = (values: Values<Module>, alu: AluInstr) => Expression;

function spell(
  module: Module,
  name: string,
  op: AluOp,
  types: readonly NumericType[],
  result: NumericType,
  writeAlu: WriteAlu,
): Statement[] {
  const shader = createLeanShader("fragment");
  const b = new Builder(shader);
  const names = module.names.scope();
  const parameters = types.map((type, i) => primary(names.make("xyzw"[i], ""), type));
  const loads: Def[] = types.map((type) => b.loadVar(uncheckedVariable("shader_in", type)));
  const value = expandMissing(b, b.alu(op, loads));
  if (!value) throw unsupported(`the operation ${op}`);
  b.storeVar(uncheckedVariable("shader_out", result), value);
  removeIdleValues(shader);
  fitAlu(shader);
  removeIdleValues(shader);
  const values = new Values(module, names, shader.entryPoint);
  // The body is one block of arithmetic, between the loads and the store.
  const writer: Pick<InstrWriter, "write" | "exit" | "returnsAt"> = {
    write(instr, out) {
      if (instr.kind === "alu") return writeAlu(values, instr);
      if (instr.op === "store_deref") out.push(`return ${values.readAs(instr.srcs[1], result).text};`);
      return parameters[loads.indexOf(instr as Def)];
    },
    exit: () => "return;",
    returnsAt: () => false,
  };
  const list = parameters.map(({ text, type }) => `${module.numeric(type)} ${text}`).join(", ");
  return [
    `${module.numeric(result)} ${name}(${list}) {`,
    writeBody(shader.entryPoint, undefined, values, writer as InstrWriter),
    "}",
  ];
}

/** A call of the function that stands for `op` on arguments of these types. */
export function outlined(
  module: Module,
  op: AluOp,
  args: readonly Expression[],
  result: NumericType,
  writeAlu: WriteAlu,
): Expression {
  const types = args.map(({ type }) => type);
  const overload = types.map((type) => module.numeric(type)).join();
  const name = module.helper(op, overload, (it) => spell(module, it, op, types, result, writeAlu));
  return primary(`${name}(${args.map(({ text }) => text).join(", ")})`, result);
}
