// Functions and calls. SPIR-V passes few kinds of pointer, so a function is written once for each way in which it is
// called: where an argument cannot be passed, the callee gets the indices of its chain and makes the chain itself.
import { Access, type CallInstr, NirError, type Parameter, type ShaderFunction, type Src } from "@nir/core";
import { Decoration, FunctionControl, Op, StorageClass } from "../../grammar/enums.js";
import { type Section, unsupported } from "../code.js";
import { Value } from "../module/module.js";
import { writeList } from "./control-flow.js";
import { FunctionWriter, type ShaderContext } from "./function-writer.js";
import { type Place, parameterPlace, placeAt, placeOf, pointerTo, requireIndexing } from "./pointers.js";

/** What a call gives for a parameter. */
interface Argument {
  /** A value; or a pointer and then the indices from it. */
  readonly values: readonly Value[];
  /** What the values point to, unless they are one plain value. */
  readonly place: Place | undefined;
  /** Those of the values that are declared outside functions need no passing. */
  readonly isChain: boolean;
}

interface Instance {
  readonly fn: ShaderFunction;
  readonly id: number;
  readonly args: readonly Argument[];
}

const MAX_INSTANCES = 65536;

function isPassed({ isChain }: Argument, value: Value): boolean {
  return !isChain || value.home >= 0;
}

/** The functions that a shader's calls need. */
export class Callees {
  readonly instances: Instance[] = [];
  private readonly ids = new Map<ShaderFunction, Map<string, number>>();

  constructor(private readonly context: ShaderContext) {}

  idOf(fn: ShaderFunction, args: readonly Argument[]): number {
    let key = "";
    for (const arg of args) {
      for (const value of arg.values) key += isPassed(arg, value) ? `${value.type.id} ` : `=${value.id} `;
      key += `${arg.place?.access},`;
    }
    const known = this.ids.get(fn) ?? new Map<string, number>();
    let id = known.get(key);
    if (id) return id;
    if (this.instances.length > MAX_INSTANCES + fn.shader.functions.length) {
      throw unsupported("the calls pass too many different pointers; inline them first");
    }
    id = this.context.module.code.id();
    this.ids.set(fn, known.set(key, id));
    this.instances.push({ fn, id, args });
    return id;
  }
}

function argument(f: FunctionWriter, src: Src, param: Parameter): Argument {
  const { def } = src;
  const place = def.kind === "deref" && def.mode !== "global" ? placeOf(f, def) : parameterPlace(f, def);
  if (!place) {
    const address = f.operands.unconverted(src);
    const type = address?.type.kind === "pointer" ? address.type : undefined;
    const declared = param.mode ? undefined : param.type;
    return { values: [f.operands.typed(src, type ?? f.types.of(declared ?? f.typeOf(def)))], place, isChain: false };
  }
  const { storage } = place.base.type;
  const isOwn =
    storage === StorageClass.Function || storage === StorageClass.Private || storage === StorageClass.Workgroup;
  if (storage === StorageClass.UniformConstant ? !(place.access & Access.nonUniform) : isOwn && !place.indices.length) {
    return { values: [pointerTo(f, place)], place, isChain: false };
  }
  requireIndexing(f, place);
  return { values: [place.base, ...place.indices], place, isChain: true };
}

export function writeCall(f: FunctionWriter, { callee, srcs }: CallInstr): void {
  const args = srcs.map((src, i) => argument(f, src, callee.params[i]));
  const type = f.types.void();
  const code = f.open(Op.FunctionCall, type).word(f.callees.idOf(callee, args));
  for (const arg of args) for (const value of arg.values) if (isPassed(arg, value)) code.word(value.id);
  f.close(type);
}

function declareParameter(f: FunctionWriter, arg: Argument, { name }: Parameter, section: Section): Value | Place {
  const { module } = f;
  const [first, ...indices] = arg.values.map((given, i) => {
    if (!isPassed(arg, given)) return given;
    const { type } = given;
    const id = f.open(Op.FunctionParameter, type).define(section);
    if (!i) module.name(id, -1, name);
    if (arg.place) module.markAddressHolder(id, type.element ?? type, []);
    else if (type.kind === "pointer") module.decorate(id, -1, Decoration.Aliased);
    return new Value(id, type, 0);
  });
  if (!arg.place) return first;
  const { type, access, descriptors } = arg.place;
  return arg.isChain ? { base: first, indices, type, home: 0, access, descriptors } : placeAt(first, access);
}

function writeInstance(f: FunctionWriter, { fn, id, args }: Instance): void {
  const { module, code } = f;
  const section = module.functions;
  const result = f.types.void().id;
  code.declare(Op.TypeFunction).word(result);
  for (const arg of args) for (const value of arg.values) if (isPassed(arg, value)) code.word(value.type.id);
  const type = code.share(module.globals, 0);
  code.value(Op.Function, result).word(FunctionControl.None).word(type).define(section, id);
  module.name(id, -1, fn.name);
  for (let i = 0; i < args.length; i++) f.params.push(declareParameter(f, args[i], fn.params[i], section));
  writeList(f, fn.body);
  if (f.current) f.terminate(Op.Return);
  for (const label of f.labels) label.write(code, section, label.index ? label.phis : f.variables);
  code.begin(Op.FunctionEnd).end(section);
}

/** Writes a shader's entry point and all that it calls, and gives the entry point's id. */
export function writeFunctions(context: ShaderContext): number {
  const { entryPoint } = context.shader;
  if (entryPoint.params.length) throw unsupported("an entry point has no parameters");
  const callees = new Callees(context);
  const id = context.module.code.id();
  callees.instances.push({ fn: entryPoint, id, args: [] });
  for (const instance of callees.instances) {
    const f = new FunctionWriter(context, callees, instance.fn, instance.id);
    try {
      writeInstance(f, instance);
    } catch (error) {
      if (!(error instanceof NirError) || !f.instr) throw error;
      throw new NirError(error.kind, `${f.instr.op}: ${error.reason}`);
    }
  }
  return id;
}
