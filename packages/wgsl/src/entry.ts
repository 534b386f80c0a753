import {
  Access,
  isResourceMode,
  runsPerSample,
  type Shader,
  type SpecConstant,
  type Type,
  type Variable,
  withoutArrays,
} from "@nir/core";
import { DRAW_PARAMETERS_BINDING } from "@nir/emit";
import type { BindingKind } from "@nir/source";
import type { RegisterKind } from "./bindings.js";

/** An entry point on its way to WGSL, with what the passes would otherwise make the writer forget. */
export interface Entry {
  readonly shader: Shader;
  readonly perSample: boolean;
  /** Those that it had before any were frozen. */
  readonly specConstants: readonly SpecConstant[];
  /** What a resource was, or was split from. */
  originOf(variable: Variable): {
    readonly kind: BindingKind;
    readonly register: RegisterKind;
    readonly originalName: string;
    readonly type: Type;
  };
}

export function isDeclaredReadOnly({ access, type }: Variable): boolean {
  const block = withoutArrays(type);
  const members = block.kind === "struct" ? block.members : [];
  return !!(
    access & Access.readonly ||
    (members.length && members.every((it) => (it.qualifiers?.access ?? 0) & Access.readonly))
  );
}

function nameOf({ name, type }: Variable): string {
  const inner = withoutArrays(type);
  return name || (inner.kind === "struct" ? inner.name : "");
}

export function startEntry(shader: Shader): Entry {
  const originals = new Map(shader.variables.map((variable) => [variable, { ...variable }]));
  const originOf: Entry["originOf"] = (variable) => {
    const { mode, type, name, descriptorSet, binding, index } = variable;
    const isDrawParameters = !originals.has(variable) && binding === DRAW_PARAMETERS_BINDING && index === undefined;
    const source =
      originals.get(variable) ??
      [...originals.values()].find(
        (it) =>
          isResourceMode(it.mode) &&
          it.descriptorSet === descriptorSet &&
          it.binding === binding &&
          name.startsWith(`${it.name}_`),
      );
    let kind: BindingKind = mode === "ssbo" ? "buffer" : type.kind === "sampler" ? "sampler" : "texture";
    if (mode === "ubo")
      kind = source?.mode === "push_const" ? "push-constants" : isDrawParameters ? "draw-parameters" : "buffer";
    const declared = (source ?? variable).type;
    const isWritable = mode === "image" || (mode === "ssbo" && !isDeclaredReadOnly(source ?? variable));
    return {
      kind,
      register: kind === "sampler" ? "s" : mode === "ubo" ? "b" : isWritable ? "u" : "t",
      originalName: source ? nameOf(source) : "",
      type: index === undefined ? declared : withoutArrays(declared),
    };
  };
  return { shader, perSample: runsPerSample(shader), specConstants: shader.specConstants, originOf };
}
