// Calls. SPIR-V passes few kinds of pointer: where an argument cannot be passed, the callee gets the indices of its
// chain and makes the chain itself.

import { Access, type CallInstr, type Parameter, type Src } from "@nir/core";
import { Op, StorageClass } from "../../grammar/enums.js";
import { unsupported } from "../code.js";
import { Value } from "../module/value.js";
import { localType } from "../module/variables.js";
import { readArgument, writeResult } from "./aggregates.js";
import { type FunctionWriter, VALUE_FLAGS } from "./function-writer.js";
import { type Argument, isPassed } from "./instances.js";
import { pointerTo, requireIndexing } from "./places.js";
import { parameterPlace, placeOf } from "./pointers.js";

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

/** The call of a callback is not made. What reads its result gets the function itself, for an instruction to name. */
function nameCallback(f: FunctionWriter, call: CallInstr): void {
  const args = call.callee.params.map(({ isReturn, type }): Argument => {
    if (isReturn) return RESULT;
    if (!type) throw unsupported("each parameter of a callback needs a type");
    return { values: [f.module.constants.undef(localType(f.module, type))], place: undefined, isChain: false };
  });
  const instance = f.instances.of(call.callee, args);
  f.instance.reach?.callees.add(instance);
  for (const load of f.context.signatures!.results.loads.get(call) ?? [])
    f.operands.bind(load, new Value(instance.id, f.types.void(), -1));
}

export function writeCall(f: FunctionWriter, call: CallInstr): void {
  const { callee, srcs } = call;
  if (callee.control === "callback") {
    nameCallback(f, call);
    return;
  }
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
