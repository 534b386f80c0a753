import {
  type Builder,
  bitsToFloat,
  type Constant,
  type ConstValue,
  type Def,
  forEachInstr,
  type Literal,
  rewriteIntrinsics,
  type Shader,
  type SpecConstant,
  type SpecValue,
  type Type,
} from "@nir/core";
import { freezeSpecConstants } from "@nir/lower";
import { quote, type WarningOptions } from "../unsupported.js";
import { checkShader } from "./check.js";

function canOverride({ id, type, value }: SpecValue): boolean {
  const isKnownType =
    type.base === "float"
      ? type.bitSize <= 32 && Number.isFinite(bitsToFloat(value, type.bitSize))
      : type.bitSize === 32 || type.bitSize === 1;
  return id !== undefined && id < 65536 && isKnownType;
}

/** The specialisation constants behind what WGSL needs to know when the module is made. */
function findFixed(shader: Shader): Set<SpecValue> {
  const needed = new Set<Constant | Type>();
  const { workgroupSize = [] } = shader.info;
  for (const length of workgroupSize)
    if (typeof length !== "number" && length.kind === "expression") needed.add(length);
  for (const constant of shader.specConstants)
    if (constant.kind === "spec" && !canOverride(constant)) needed.add(constant);
  for (const { type, initializer } of [...shader.variables, ...shader.functions.flatMap((fn) => fn.locals)]) {
    needed.add(type);
    if (initializer) needed.add(initializer);
  }
  forEachInstr(shader, (instr) => {
    const offset = instr.kind === "tex" ? instr.srcs.find((src) => src.kind === "offset")?.def : undefined;
    if (offset?.op === "load_spec_constant") needed.add(offset.indices.specConstant);
  });
  for (const item of needed) {
    if (item.kind === "expression") for (const { source } of item.operands) needed.add(source);
    else if (item.kind === "composite") for (const element of item.elements) needed.add(element);
    else if (item.kind === "struct") for (const member of item.members) needed.add(member.type);
    else if (item.kind === "array") needed.add(item.element).add(typeof item.length === "number" ? item : item.length);
  }
  return new Set([...needed].filter((item) => item.kind === "spec"));
}

/** Computes the table's expressions that `root` needs, each once. */
function expand(b: Builder, root: SpecConstant): Def {
  const needed = new Set<SpecConstant | Literal>([root]);
  for (const item of needed) if (item.kind === "expression") for (const { source } of item.operands) needed.add(source);
  const values = new Map<SpecConstant | Literal, Def>();
  for (const item of b.shader.specConstants.filter((constant) => needed.has(constant))) {
    const { components: numComponents, bitSize } = item.type;
    const operands = (item.kind === "expression" ? item.operands : []).map(({ source, swizzle }) => ({
      def: source.kind === "literal" ? b.constant(source.values, source.type.bitSize) : values.get(source)!,
      swizzle,
    }));
    if (item.kind === "expression") values.set(item, b.alu(item.op, operands, numComponents));
    else
      values.set(
        item,
        item.id === undefined ? b.constant([item.value], bitSize) : b.loadSpecConstant({ specConstant: item, bitSize }),
      );
  }
  return values.get(root)!;
}

/**
 * Leaves only the specialisation constants that can be an `override`. One that an array length, an initialiser or a
 * texel offset depends on is frozen at its default, with a warning. Expressions become ordinary arithmetic.
 */
export function lowerSpecToOverrides(shader: Shader, options: WarningOptions = {}): boolean {
  checkShader(shader);
  if (!shader.specConstants.length) return false;
  const fixed = findFixed(shader);
  const values = new Map<number, ConstValue>();
  for (const { id, name, value } of fixed) {
    if (id === undefined) continue;
    values.set(id, value);
    options.onWarning?.(
      `the specialisation constant ${id} (${quote(name)}) is frozen at its default, since WGSL needs a constant there`,
    );
  }
  const frozen = values.size > 0 && freezeSpecConstants(shader, values);
  const expanded = rewriteIntrinsics(shader, (b, load) => {
    const constant = load.op === "load_spec_constant" ? load.indices.specConstant : undefined;
    return constant && (constant.kind === "expression" || constant.id === undefined) && expand(b, constant);
  });
  return frozen || expanded;
}
