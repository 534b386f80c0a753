// Writes the intrinsics whose form says what they are.
import type { Def, DerefInstr, IntrinsicInstr, OpaqueOperand, OpaqueType, Src } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { isDecoration, isForm, Placeholder } from "../../mapping/forms.js";
import { unsupported } from "../code.js";
import { addWritten, strideOf, type Written } from "../module/forms.js";
import { Value } from "../module/value.js";
import { theShader } from "./context.js";
import { type FunctionWriter, VALUE_FLAGS } from "./function-writer.js";
import { combine, loadHandle, withoutSampler } from "./images.js";
import { loadWhole, storeWhole } from "./memory.js";
import { pointerAs, pointerTo } from "./places.js";
import { accessedPlace } from "./pointers.js";

/** Hands out an instruction's sources in turn. */
class Sources {
  private next = 0;

  constructor(private readonly srcs: readonly Src[]) {}

  take(): Src {
    if (this.next === this.srcs.length) throw unsupported("its form has more placeholders than it has sources");
    return this.srcs[this.next++];
  }

  deref(): DerefInstr {
    const { def } = this.take();
    if (def.kind !== "deref") throw unsupported(`its form needs source ${this.next - 1} to be a deref`);
    return def;
  }
}

function pointerOperand(f: FunctionWriter, deref: Def, type: OpaqueOperand | undefined): Value {
  const place = accessedPlace(f, deref, 0);
  return isForm(type)
    ? pointerAs(f, place, type.name === "TypeUntypedPointerKHR", strideOf(type))
    : pointerTo(f, place);
}

function loadOperand(f: FunctionWriter, deref: DerefInstr, { element = deref.type }: OpaqueType): Value {
  if (element.kind !== "image" && element.kind !== "sampler") return loadWhole(f, deref, f.types.of(element), 0, {});
  const handle = loadHandle(f, accessedPlace(f, deref, 0));
  return element.kind === "image" && element.usage === "combined" ? handle : withoutSampler(f, handle);
}

function writeOperand(f: FunctionWriter, operand: OpaqueOperand, srcs: Sources): Written {
  if (!isForm(operand)) return f.module.forms.written(operand);
  const handle = (): Value => loadHandle(f, accessedPlace(f, srcs.deref(), 0));
  switch (operand.name) {
    case Placeholder.value:
      if (!operand.element) throw unsupported("a source in its form has no type");
      return f.operands.typed(srcs.take(), f.types.of(operand.element)).id;
    case Placeholder.pointer:
      return pointerOperand(f, srcs.deref(), operand.element).id;
    case Placeholder.load:
      return loadOperand(f, srcs.deref(), operand).id;
    case Placeholder.sampled:
      return combine(f, handle(), handle()).id;
    case Placeholder.callback:
      return f.operands.callback(srcs.take()).id;
    default:
      return f.module.forms.written(operand);
  }
}

const endsBlock = (operand: OpaqueOperand): boolean => isForm(operand) && operand.name === Placeholder.ends;

/** Writes an instruction that has no result, in the section where it belongs. */
function writeStatement(f: FunctionWriter, form: OpaqueType, opcode: Op, operands: readonly Written[]): void {
  const { module, code } = f;
  if (form.operands.some(endsBlock)) f.terminate(opcode, operands as number[]);
  else if (opcode === Op.ExecutionMode || opcode === Op.ExecutionModeId) {
    if (f.fn !== f.ask(theShader).entryPoint) throw unsupported("only the entry point can have an execution mode");
    addWritten(code.begin(opcode, f.id), operands).end(module.modes);
  } else if (form.name === "SamplerImageAddressingModeNV") {
    // It follows the memory model, once for all entry points.
    if (!module.entryPoints.head) addWritten(code.begin(opcode), operands).end(module.entryPoints);
  } else {
    addWritten(code.begin(opcode), operands);
    f.end();
  }
}

export function writeForm(f: FunctionWriter, instr: IntrinsicInstr, form: OpaqueType): void {
  const { forms } = f.module;
  const { value: opcode, hasType } = forms.syntax(form);
  const srcs = new Sources(instr.srcs);
  const operands = form.operands
    .filter((it) => !isDecoration(it) && !endsBlock(it))
    .map((it) => writeOperand(f, it, srcs));
  if (!hasType) {
    writeStatement(f, form, opcode, operands);
    return;
  }
  if (!form.element) throw unsupported("its form has no result type");
  const type = f.types.of(form.element);
  if (instr.op === "pointer_token") {
    // The pointer already has this type, and only the variable itself can be passed to a function.
    f.operands.bind(instr, new Value(operands[1] as number, type, f.label.index));
    return;
  }
  addWritten(f.code.value(opcode, type.id), operands.slice(1));
  const value = f.close(type, instr.flags & VALUE_FLAGS);
  forms.decorate(value.id, form);
  if (instr.numComponents) f.operands.bind(instr, value);
  else if (type.kind !== "void") storeWhole(f, srcs.deref(), value, 0, {});
}
