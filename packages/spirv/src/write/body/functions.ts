import { type FunctionResult, instrOrigin, locateError, NirError, type Parameter, uncheckedVariable } from "@nir/core";
import { Decoration, FunctionControl, Op } from "../../grammar/enums.js";
import { type Section, unsupported } from "../code.js";
import { Value } from "../module/value.js";
import { declareLocal, localType } from "../module/variables.js";
import type { ShaderContext } from "./context.js";
import { writeList } from "./control-flow.js";
import { FunctionWriter } from "./function-writer.js";
import { type Argument, Instances, isPassed, type SharedFunctions } from "./instances.js";
import { type Place, placeAt } from "./places.js";
import { writeReturn } from "./returns.js";

const CONTROLS = {
  none: FunctionControl.None,
  inline: FunctionControl.Inline,
  dont_inline: FunctionControl.DontInline,
  callback: FunctionControl.None,
};

function declarePrecision({ module }: FunctionWriter, id: number, { precision }: Parameter): void {
  if (precision === "mediump" || precision === "lowp") module.decorate(id, -1, Decoration.RelaxedPrecision);
}

function declareParameter(f: FunctionWriter, arg: Argument, param: Parameter, section: Section): Value | Place {
  const { module } = f;
  const [first, ...indices] = arg.values.map((given, i) => {
    if (!isPassed(arg, given)) return given;
    const { type } = given;
    const id = f.open(Op.FunctionParameter, type).define(section);
    if (!i) module.name(id, -1, param.name);
    if (!arg.isChain) declarePrecision(f, id, param);
    if (arg.place) module.markAddressHolder(id, type.element ?? type, []);
    else if (type.kind === "pointer") module.decorate(id, -1, Decoration.Aliased);
    return new Value(id, type, 0);
  });
  if (!arg.place) return first;
  const { type, access, descriptors } = arg.place;
  return arg.isChain ? { base: first, indices, type, home: 0, access, descriptors } : placeAt(first, access);
}

/** What stands for the parameter that is written as the result: a local, unless each exit has the value at hand. */
function resultPlace(f: FunctionWriter, { index, type, values }: FunctionResult): Place | undefined {
  if (values || f.context.signatures!.byValue.get(f.fn)?.includes(index)) return undefined;
  return placeAt(declareLocal(f.module, uncheckedVariable("function_temp", type), f.variables));
}

/** A callback takes a struct or an array as a value, even if it indexes it at run time. */
function inMemory(f: FunctionWriter, value: Value, { type }: Parameter): Place {
  const local = declareLocal(f.module, uncheckedVariable("function_temp", type!), f.variables);
  f.code.emit(f.label.body, Op.Store, local.id, value.id);
  return placeAt(local);
}

function writeInstance(f: FunctionWriter): void {
  const { module, code, result } = f;
  const { fn, id, args } = f.instance;
  const section = module.functions;
  const returned = (result ? localType(module, result.type) : f.types.void()).id;
  code.declare(Op.TypeFunction, returned);
  if (args.length)
    for (const arg of args) for (const value of arg.values) if (isPassed(arg, value)) code.word(value.type.id);
  const type = code.share(module.globals, 0);
  code.origin = fn.origin;
  code.emit(section, Op.Function, returned, id, CONTROLS[fn.control], type);
  module.name(id, -1, fn.name);
  if (result) declarePrecision(f, id, fn.params[result.index]);
  for (let i = 0; i < args.length; i++) {
    const param = i === result?.index ? resultPlace(f, result) : declareParameter(f, args[i], fn.params[i], section);
    const isAggregate = param instanceof Value && fn.params[i].mode;
    const needsMemory = isAggregate && fn.control === "callback" && !f.context.signatures!.byValue.get(fn)?.includes(i);
    f.params.push(needsMemory ? inMemory(f, param, fn.params[i]) : param);
    if (isAggregate) f.held.set(i, { value: param, parts: undefined });
  }
  writeList(f, fn.body);
  if (f.current) writeReturn(f, fn.body.last);
  const { labels } = f;
  for (let i = 0; i < labels.length; i++) labels[i].write(code, section, i ? labels[i].phis : f.variables);
  code.emit(section, Op.FunctionEnd);
  module.debug?.endFunction(f);
}

/** Writes a shader's entry point, and what it calls unless an earlier shader has. Gives the entry point's id. */
export function writeFunctions(context: ShaderContext, shared: SharedFunctions | undefined): number {
  const { entryPoint } = context.shader;
  if (entryPoint.params.length) throw unsupported("an entry point has no parameters");
  const instances = new Instances(context, shared);
  for (let i = 0; i < instances.own.length; i++) {
    const f = new FunctionWriter(context, instances, instances.own[i]);
    try {
      writeInstance(f);
    } catch (error) {
      const origin = f.code.origin ?? (f.instr && instrOrigin(f.instr));
      if (!(error instanceof NirError) || !f.instr) throw locateError(error, origin);
      throw locateError(new NirError(error.kind, `${f.instr.op}: ${error.reason}`), origin);
    }
  }
  if (shared) instances.finish();
  return instances.own[0].id;
}
