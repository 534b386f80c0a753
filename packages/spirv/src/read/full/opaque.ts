// Reads an instruction as an intrinsic with a form.
import {
  createFunction,
  type Def,
  type FormIntrinsics,
  type OpaqueOperand,
  opaqueType,
  type Parameter,
  spirvForms,
  TOKEN,
} from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { Placeholder } from "../../mapping/forms.js";
import { loadValue, PLAIN, spill } from "../body/aggregates.js";
import { parametersOf } from "../body/calls.js";
import { dataType, plainType } from "../module/types.js";
import { type FullBody, isLogicalPointer } from "./body.js";
import { Decoded } from "./operands.js";

/**
 * A function that an instruction names is called just before it, with undefined arguments, and gives it a source. That keeps
 * the function for as long as the instruction, and shows the passes its effects.
 */
function callBack(r: FullBody, id: number): Def {
  const { m, b, entry, words } = r;
  const source = m.functions.get(id)!;
  const returned = m.type(words[source.at + 1]);
  if (!returned.components) m.unsupported("naming a function that returns no single value");
  const result = r.newRoot(r.local(plainType(returned)));
  const params: Parameter[] = [{ numComponents: 1, bitSize: 32, type: result.type, mode: result.mode, isReturn: true }];
  const srcs: Def[] = [result];
  for (const at of parametersOf(m, source)) {
    const info = m.type(words[at + 1]);
    const type = dataType(m, info) && plainType(info);
    const def = info.components ? r.undef(info.components, info.bitSize) : r.newRoot(r.local(type));
    const name = m.name(words[at + 2]) || undefined;
    const { numComponents, bitSize } = def;
    params.push({ numComponents, bitSize, name, type, mode: info.components ? undefined : "function_temp" });
    srcs.push(def);
  }
  let fn = entry.functions.get(`callback ${id}`);
  if (fn === r.fn) m.fail("the function names itself");
  if (!fn) {
    m.spend(source.instructions);
    fn = createFunction(entry.shader, m.name(id) || `function${id}`, params);
    fn.control = "callback";
    entry.functions.set(`callback ${id}`, fn);
    entry.waiting.push({ source, fn, args: [] });
  }
  b.call(fn, srcs);
  r.hasCalled = true;
  return b.intrinsic("load_deref", [result]);
}

/** What stands for an id in an instruction's form. Its sources are added to `srcs`. */
function operandOf(r: FullBody, id: number, srcs: Def[], takesTokens: boolean): OpaqueOperand {
  const { m, forms } = r;
  const op = m.opcodeOf(id);
  const placeholder = (name: string, defs: readonly Def[], hasType = true): OpaqueOperand => {
    srcs.push(...defs);
    return opaqueType(name, hasType ? [forms.operand(m.typeIds[id])] : []);
  };
  if (op === Op.Function) return placeholder(Placeholder.callback, [callBack(r, id)], false);
  // Many operands must be constants, and no pass can change what is in the form.
  if (!m.typeIds[id] || m.constants[id] || op === Op.Undef || r.declarations.unreadable.has(id))
    return forms.operand(id);
  const info = m.typeOf(id);
  const other = r.other(id);
  if (other?.kind === "sampled")
    return placeholder(Placeholder.sampled, [r.reach(other.texture), r.reach(other.sampler)], false);
  if (other?.kind === "texel") return placeholder(Placeholder.value, [readForm(r, new Decoded(m, m.offsets[id]))]);
  if (info.isOpaque) return placeholder(Placeholder.load, [r.handle(id)]);
  if (isLogicalPointer(info) && !takesTokens) return placeholder(Placeholder.pointer, [r.pointer(id)]);
  if (info.components) return placeholder(Placeholder.value, [r.def(id)]);
  return placeholder(Placeholder.load, [spill(r, r.value(id, info), info)]);
}

/** Reads an instruction as `op`, or else with every hazard. `more` ends its form. */
export function readForm(
  r: FullBody,
  decoded: Decoded,
  op?: keyof FormIntrinsics,
  more: readonly OpaqueOperand[] = [],
): Def {
  const { m, b, forms } = r;
  const { at, syntax, result } = decoded;
  const info = syntax.hasType ? m.typeOf(result) : undefined;
  if (info?.isOpaque) m.unsupported("an image or a sampler as the result of this instruction");
  if (result && !info) m.fail("this instruction is out of place");
  const { flags } = b;
  const srcs: Def[] = [];
  const takesTokens = op === "pointer_op" && syntax.isCommon;
  b.flags = 0;
  const operands = decoded.operands.map((it) => (typeof it === "object" ? operandOf(r, it.id, srcs, takesTokens) : it));
  b.flags = flags;
  const type = info ? [forms.operand(info.id)] : [];
  const form = opaqueType(syntax.name, [...type, ...operands, ...forms.tail(result), ...more]);

  const isPointer = info && isLogicalPointer(info);
  const shape = isPointer
    ? TOKEN
    : info?.components
      ? { numComponents: info.components, bitSize: info.bitSize }
      : undefined;
  const stored = info && !shape && info.op !== Op.TypeVoid && dataType(m, info) && r.newRoot(r.local(plainType(info)));
  if (stored) srcs.push(stored);
  const instr = b.intrinsic(spirvForms(op ?? (shape ? "opaque_op" : "opaque_effect")), srcs, { form, ...shape });
  if (!instr.info.canEliminate) r.clobber();
  if (stored) r.defineValue(at, loadValue(r, stored, info, PLAIN, true));
  else if (isPointer) m.defs[result] = instr;
  else if (shape) r.define(at, instr);
  return instr;
}
