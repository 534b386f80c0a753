import {
  bitsToFloat,
  type Constant,
  type ConstValue,
  type DerefInstr,
  expandSpecConstant,
  forEachInstr,
  rewriteIntrinsics,
  type Shader,
  type SpecConstant,
  type SpecValue,
  specDependencies,
  type Type,
  type Variable,
} from "@nir/core";
import { quote } from "@nir/emit";
import { freezeSpecConstants } from "@nir/lower";
import { isOverrideStep } from "../emit/overrides.js";
import { checkShader, unsupported, type WarningOptions } from "../unsupported.js";

const MAX_ID = 65535;

function canOverride({ type, value }: SpecValue): boolean {
  return type.base === "float"
    ? type.bitSize <= 32 && Number.isFinite(bitsToFloat(value, type.bitSize))
    : type.bitSize === 32 || type.bitSize === 1;
}

/** The specialisation constants behind what WGSL needs to know when the module is made. */
function findFixed(shader: Shader): SpecValue[] {
  const needed = new Set<Constant | Type>();
  const loaded: SpecConstant[] = [];
  const used = new Set<Variable>();
  // Lengths that an override-expression may give.
  const lengths = [...(shader.info.workgroupSize ?? [])];
  forEachInstr(shader, (instr) => {
    const offset = instr.kind === "tex" ? instr.srcs.find((src) => src.kind === "offset")?.def : undefined;
    if (offset?.op === "load_spec_constant") needed.add(offset.indices.specConstant);
    if (instr.op === "load_spec_constant") loaded.push(instr.indices.specConstant);
    if (instr.op === "deref_var") used.add(instr.variable);
    // An array with such a length cannot be assigned.
    if (instr.op === "copy_deref") for (const { def } of instr.srcs) needed.add((def as DerefInstr).type);
  });
  for (const variable of [...shader.variables, ...shader.functions.flatMap((fn) => fn.locals)]) {
    const { mode, type, initializer } = variable;
    if (!used.has(variable) && mode !== "shader_out") continue;
    const isOpen = mode === "shared" && type.kind === "array";
    if (isOpen) lengths.push(type.length);
    needed.add(isOpen ? type.element : type);
    if (initializer) needed.add(initializer);
  }
  const open = lengths.filter((length) => typeof length !== "number");
  for (const item of specDependencies(open)) if (item.kind === "expression" && !isOverrideStep(item)) needed.add(item);
  for (const item of specDependencies([...open, ...loaded]))
    if (item.kind === "spec" && !canOverride(item)) needed.add(item);
  for (const item of shader.specConstants) if (item.kind === "spec" && (item.id ?? 0) > MAX_ID) needed.add(item);
  for (const item of needed) {
    if (item.kind === "expression") for (const { source } of item.operands) needed.add(source);
    else if (item.kind === "composite") for (const element of item.elements) needed.add(element);
    else if (item.kind === "struct") for (const member of item.members) needed.add(member.type);
    else if (item.kind === "array") needed.add(item.element).add(typeof item.length === "number" ? item : item.length);
  }
  return [...needed].filter((item) => item.kind === "spec");
}

/** `lowerSpecToOverrides` for the shaders of one module, where an id that one of them freezes must not be set for another. */
export function lowerModuleSpecs(shaders: readonly Shader[], options: WarningOptions): boolean {
  const specialised = shaders.filter((shader) => shader.specConstants.length);
  const fixed = new Map(specialised.flatMap(findFixed).map((constant) => [constant.id, constant.name]));
  fixed.delete(undefined);
  for (const [id, name] of fixed) {
    options.onWarning?.(
      `the specialisation constant ${id} (${quote(name)}) is frozen at its default, since WGSL needs a constant there`,
    );
  }
  const lower = (shader: Shader): boolean => {
    const values = new Map<number, ConstValue>();
    for (const constant of shader.specConstants) {
      if (constant.kind !== "spec" || !fixed.has(constant.id)) continue;
      const { id, value } = constant;
      if ((values.get(id!) ?? value) !== value)
        throw unsupported("a specialisation id with two defaults", `choose the value of ${id} with the option spec`);
      values.set(id!, value);
    }
    const frozen = values.size > 0 && freezeSpecConstants(shader, values);
    const expanded = rewriteIntrinsics(shader, (b, load) => {
      const constant = load.op === "load_spec_constant" ? load.indices.specConstant : undefined;
      return (
        constant && (constant.kind === "expression" || constant.id === undefined) && expandSpecConstant(b, constant)
      );
    });
    return frozen || expanded;
  };
  return specialised.filter(lower).length > 0;
}

/**
 * Leaves only the specialisation constants that can be an `override`. One that an initialiser, a texel offset or an array
 * length depends on is frozen at its default, with a warning; but the outer length of a workgroup array may stay.
 * Expressions that the code reads become ordinary arithmetic.
 */
export function lowerSpecToOverrides(shader: Shader, options: WarningOptions = {}): boolean {
  checkShader(shader);
  return lowerModuleSpecs([shader], options);
}
