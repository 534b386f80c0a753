import {
  arrayType,
  Builder,
  before,
  forEachInstr,
  refreshDerefs,
  replaceInstr,
  type Shader,
  type Type,
  type VariableMode,
  withLayout,
  withoutArrays,
} from "@nir/core";
import { checkShader } from "../require-core.js";

export function isBufferMode(mode: VariableMode | undefined): mode is "ubo" | "ssbo" | "push_const" {
  return mode === "ubo" || mode === "ssbo" || mode === "push_const";
}

/** The arrays around a block count descriptors, and have no stride. Push constants have no descriptors. */
function blockLayout(type: Type, mode: VariableMode): Type {
  if (type.kind !== "array" || mode === "push_const") return withLayout(type, mode);
  const element = blockLayout(type.element, mode);
  return element === type.element ? type : arrayType(element, type.length);
}

/** A pointer may be to blocks, or to a part of one. */
function pointeeLayout(type: Type, mode: VariableMode): Type {
  const inner = withoutArrays(type);
  return inner.kind === "struct" && inner.block ? blockLayout(type, mode) : withLayout(type, mode);
}

/**
 * Gives uniform buffers, storage buffers and push constants the offsets and strides that they lack, as `withLayout`
 * does. Those are the ones that `writeSpirv` and the interpreter take them to have.
 */
export function assignBufferLayouts(shader: Shader): boolean {
  checkShader(shader);
  let changed = false;
  for (const variable of shader.variables) {
    const { type, mode } = variable;
    if (isBufferMode(mode)) variable.type = blockLayout(type, mode);
    changed ||= variable.type !== type;
  }
  for (const fn of shader.functions) {
    fn.params = fn.params.map((parameter) => {
      const type = parameter.type && isBufferMode(parameter.mode) && pointeeLayout(parameter.type, parameter.mode);
      if (!type || type === parameter.type) return parameter;
      changed = true;
      return { ...parameter, type };
    });
  }
  forEachInstr(shader, (cast) => {
    if (cast.op !== "deref_cast" || !isBufferMode(cast.mode)) return;
    const type = pointeeLayout(cast.type, cast.mode);
    if (type === cast.type) return;
    const b = new Builder(before(cast));
    b.flags = cast.flags;
    replaceInstr(cast, b.derefCast(cast.srcs[0].def, cast.mode, type, cast.layout));
    changed = true;
  });
  if (changed) for (const fn of shader.functions) refreshDerefs(fn);
  return changed;
}
