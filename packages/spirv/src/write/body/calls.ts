// Calls. SPIR-V passes few kinds of pointer: where an argument cannot be passed, the callee gets the indices of its
// chain and makes the chain itself.
import { Access, type CallInstr, type Parameter, type Src } from "@nir/core";
import { Op, StorageClass } from "../../grammar/enums.js";
import { localType } from "../module/variables.js";
import { readArgument, writeResult } from "./aggregates.js";
import { type FunctionWriter, VALUE_FLAGS } from "./function-writer.js";
import { type Argument, isPassed } from "./instances.js";
import { parameterPlace, placeOf, pointerTo, requireIndexing } from "./pointers.js";

const RESULT: Argument = { values: [], place: undefined, isChain: false };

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

export function writeCall(f: FunctionWriter, call: CallInstr): void {
  const { callee, srcs } = call;
  const { results, byValue } = f.context.signatures!;
  const result = results.functions.get(callee);
  const args = callee.params.map((param, i): Argument => {
    if (i === result?.index) return RESULT;
    if (!byValue.get(callee)?.includes(i)) return argument(f, srcs[i], param);
    const value = readArgument(f, call, srcs[i].def, localType(f.module, param.type!));
    return { values: [value], place: undefined, isChain: false };
  });
  const instance = f.instances.of(callee, args);
  f.instance.reach?.callees.add(instance);
  const type = result ? localType(f.module, result.type) : f.types.void();
  const code = f.open(Op.FunctionCall, type).word(instance.id);
  for (const arg of args) for (const value of arg.values) if (isPassed(arg, value)) code.word(value.id);
  const loads = results.loads.get(call);
  const value = f.close(type, loads?.length ? loads.reduce((all, load) => all & load.flags, VALUE_FLAGS) : 0);
  if (loads) for (const load of loads) f.operands.bind(load, value);
  else if (result) writeResult(f, call, srcs[result.index].def, value);
}
