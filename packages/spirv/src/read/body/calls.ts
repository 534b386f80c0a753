import { createFunction, type Def, type DerefInstr, Flag, type Parameter, type ShaderFunction } from "@nir/core";
import { FunctionControl, Op } from "../../grammar/enums.js";
import type { Argument, Waiting } from "../entry.js";
import type { FunctionInfo, Module } from "../module/module.js";
import { checkAlike, dataType, plainType, type TypeInfo } from "../module/types.js";
import { loadValue, PLAIN, spill } from "./aggregates.js";
import type { Body } from "./body.js";

/** The offsets of a function's `OpFunctionParameter`s. */
export function parametersOf(m: Module, source: FunctionInfo): number[] {
  const offsets: number[] = [];
  for (let at = m.end(source.at); (m.words[at] & 0xffff) !== Op.Label; at = m.end(at)) {
    if (!m.isIgnored(at)) offsets.push(at);
  }
  return offsets;
}

/** What a function returns, unless that is nothing. */
function resultOf(m: Module, source: FunctionInfo): TypeInfo | undefined {
  const info = m.type(m.words[source.at + 1]);
  if (info.op === Op.TypeVoid) return undefined;
  if (info.isOpaque) m.unsupported("returning an image or a sampler");
  return dataType(m, info) && info.isUnsized ? m.fail("a run-time array cannot be returned") : info;
}

function precisionOf(m: Module, at: number): Parameter["precision"] {
  return m.flags[m.words[at + 2]] & Flag.relaxedPrecision ? "mediump" : undefined;
}

/** The IR's arguments for one of SPIR-V's. */
function argumentsOf(r: Body, id: number, info: TypeInfo): Def[] {
  const pair = r.other(id);
  checkAlike(r.m, r.m.typeOf(id), info);
  if (pair?.kind === "sampled") return [r.reach(pair.texture), r.reach(pair.sampler)];
  if (info.isOpaque) return [r.handle(id)];
  if (info.components) return [r.def(id)];
  return [info.storage >= 0 ? r.pointer(id) : spill(r, r.value(id, info), info)];
}

/**
 * A function is read once for each way in which it is given images, samplers and memory, since SPIR-V's types say
 * less of those than the IR's do.
 */
function calleeFor(
  r: Body,
  id: number,
  params: readonly Parameter[],
  args: readonly (Argument | undefined)[],
): ShaderFunction {
  const { m, entry } = r;
  let key = String(id);
  params.forEach(({ mode, type }, i) => {
    key += ` ${mode}${type?.kind === "image" ? type.usage : ""}${args[i]?.nonUniform}${args[i]?.access}${args[i]?.isPaired}`;
  });
  let fn = entry.functions.get(key);
  if (!fn) {
    const source = m.functions.get(id)!;
    if (entry.called.has(source)) m.spend(source.instructions);
    fn = createFunction(entry.shader, m.name(id) || `function${id}`, params);
    const control = m.words[source.at + 3];
    if (control & FunctionControl.DontInline) fn.control = "dont_inline";
    else if (control & FunctionControl.Inline) fn.control = "inline";
    entry.called.add(source);
    entry.functions.set(key, fn);
    entry.waiting.push({ source, fn, args });
  }
  return fn;
}

export function readCall(r: Body, at: number): void {
  const { m, words } = r;
  const source = m.functions.get(words[at + 3])!;
  const declared = parametersOf(m, source);
  const returned = resultOf(m, source);
  if (declared.length !== m.end(at) - at - 4) m.fail(`the function takes ${declared.length} arguments`);
  checkAlike(m, m.type(words[at + 1]), m.type(words[source.at + 1]));
  const result = returned && r.newRoot(r.local(plainType(returned), "return_tmp"));
  const srcs: Def[] = result ? [result] : [];
  const params: Parameter[] = result
    ? [
        {
          numComponents: 1,
          bitSize: 32,
          type: result.type,
          mode: result.mode,
          isReturn: true,
          precision: precisionOf(m, source.at),
        },
      ]
    : [];
  const args: (Argument | undefined)[] = result ? [undefined] : [];
  declared.forEach((offset, i) => {
    const info = m.type(words[offset + 1]);
    const name = m.name(words[offset + 2]) || undefined;
    const defs = argumentsOf(r, words[at + 4 + i], info);
    for (const def of defs) {
      const { numComponents, bitSize } = def;
      const deref = info.components ? undefined : (def as DerefInstr);
      srcs.push(def);
      params.push({
        numComponents,
        bitSize,
        name,
        type: (deref ?? info).type,
        mode: deref?.mode,
        precision: precisionOf(m, offset),
      });
      const nonUniform = (def.flags & Flag.nonUniform) !== 0;
      args.push(deref && { nonUniform, access: r.declaredAccess(deref), isPaired: defs.length > 1 });
    }
  });
  r.b.call(calleeFor(r, words[at + 3], params, args), srcs);
  r.clobber();
  r.hasCalled = true;
  if (result) r.defineValue(at, loadValue(r, result, returned, PLAIN, true));
}

/** Gives a function's parameters their values, and gives the offset of its first label. */
export function readParameters(r: Body, { source, fn, args }: Waiting): number {
  const { m, words, b } = r;
  let paramIdx = 0;
  const next = (): Def => {
    const { numComponents, bitSize, mode, type } =
      fn.params[paramIdx] ?? m.fail("an entry point takes and returns nothing");
    const argument = args[paramIdx];
    const def = b.intrinsic("load_param", [], { paramIdx: paramIdx++, numComponents, bitSize });
    if (!mode) return def;
    if (argument?.nonUniform) b.flags |= Flag.nonUniform;
    const deref = b.derefCast(def, mode, type!);
    const access = (argument?.access ?? 0) | (m.decorations[words[m.at + 2]]?.fields?.access ?? 0);
    if (access) r.paramAccess.set(deref, access);
    return deref;
  };
  m.at = source.at;
  const returned = resultOf(m, source);
  if (returned) r.result = { deref: next() as DerefInstr, info: returned };
  for (m.at of parametersOf(m, source)) {
    const { at } = m;
    const info = m.type(words[at + 1]);
    const id = words[at + 2];
    const flags = m.flags[id];
    b.flags = fn.params[paramIdx]?.mode ? flags & Flag.nonUniform : flags;
    const def = next();
    if (args[paramIdx - 1]?.isPaired) {
      r.others.set(id, { kind: "sampled", texture: def as DerefInstr, sampler: next() as DerefInstr });
    } else if (info.components || info.isOpaque || info.storage >= 0) m.defs[id] = def;
    else r.defineValue(at, loadValue(r, def as DerefInstr, info, PLAIN, true));
  }
  let at = source.at;
  while ((words[at] & 0xffff) !== Op.Label) at = m.end(at);
  return at;
}
