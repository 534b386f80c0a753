import {
  type Annotation,
  aboutVariable,
  arrayType,
  type Constant,
  evaluateSpecConstant,
  type IntrinsicInstr,
  type Literal,
  NirError,
  type OpaqueType,
  pointerType,
  type Qualifiers,
  refreshDerefs,
  rewriteInstrs,
  type Shader,
  type SpecConstant,
  type SpecValues,
  setIndices,
  type Type,
  uncheckedStruct,
} from "@nir/core";
import { checkShader } from "../require-core.js";

/** Rewrites everything that can mention a specialisation constant. */
class Freezer {
  readonly constants = new Map<SpecConstant, SpecConstant | Literal>();
  private readonly types = new Map<Type, Type>();

  /** The table has each expression after its operands. */
  constructor(table: readonly SpecConstant[], values: SpecValues | undefined, defaults?: SpecValues) {
    for (const constant of table) {
      let now: SpecConstant = constant;
      if (constant.kind === "expression" && constant.operands.some(({ source }) => this.constant(source) !== source)) {
        now = {
          ...constant,
          operands: constant.operands.map((it) => ({ ...it, source: this.constant(it.source) as Literal })),
        };
      }
      const initial = constant.kind === "spec" && constant.initializer && this.constants.get(constant.initializer);
      if (initial && initial.kind !== "spec") {
        const [value] = evaluateSpecConstant(initial);
        now = { ...constant, value, initializer: initial.kind === "literal" ? undefined : initial };
      }
      if (now.kind === "spec" && defaults?.has(now.id!))
        now = { ...now, value: defaults.get(now.id!)!, initializer: undefined };
      if (constant.kind === "spec" && constant.form)
        now = { ...constant, form: this.type(constant.form) as OpaqueType };
      const isKnown =
        now.kind === "spec"
          ? !now.form && (!values || (now.id !== undefined && values.has(now.id)))
          : now.operands.every((it) => it.source.kind === "literal");
      if (isKnown)
        this.constants.set(constant, { kind: "literal", type: now.type, values: evaluateSpecConstant(now, values) });
      else if (now !== constant) this.constants.set(constant, now);
    }
  }

  constant(constant: Constant): Constant {
    if (constant.kind === "composite")
      return { kind: "composite", elements: constant.elements.map((it) => this.constant(it)) };
    return this.constants.get(constant as SpecConstant) ?? constant;
  }

  length(length: number | SpecConstant): number | SpecConstant {
    const now = typeof length === "number" ? undefined : this.constants.get(length);
    if (now?.kind !== "literal") return now ?? length;
    const count = Number(now.values[0]);
    if (count < 1 || count >= 2 ** 31) {
      throw new NirError(
        evaluateSpecConstant(length as SpecConstant)[0] === now.values[0] ? "input" : "usage",
        `${(length as SpecConstant).name || "an unnamed constant"} is a specialised length, so it must be positive`,
      );
    }
    return count;
  }

  annotations({ annotations = [] }: Partial<Qualifiers>): Annotation[] {
    return annotations.map(({ decoration, operands }) => ({
      decoration,
      operands: operands.map((it) => (typeof it === "object" ? (this.type(it) as OpaqueType) : it)),
    }));
  }

  type(type: Type): Type {
    let now = this.types.get(type);
    if (now) return now;
    if (type.kind === "array") now = arrayType(this.type(type.element), this.length(type.length), type.stride);
    else if (type.kind === "pointer") now = pointerType(() => this.type(type.pointee), type.stride);
    else if (type.kind === "opaque")
      now = type.map(
        (it) => this.type(it),
        (it) => this.constant(it) as Literal,
      );
    else if (type.kind !== "struct") now = type;
    else
      now = uncheckedStruct(
        type.name,
        type.members.map((it) => ({
          ...it,
          type: this.type(it.type),
          qualifiers: it.qualifiers?.annotations
            ? { ...it.qualifiers, annotations: this.annotations(it.qualifiers) }
            : it.qualifiers,
        })),
        type.block,
        this.annotations(type),
      );
    this.types.set(type, now);
    return now;
  }
}

/**
 * Turns specialisation constants into plain ones: those whose ids are in `values`, at those bits, or without `values`
 * all of them, at their defaults. Expressions, array lengths, initialisers and the workgroup size follow.
 */
export function freezeSpecConstants(shader: Shader, values?: SpecValues): boolean {
  checkShader(shader);
  return rewriteConstants(shader, new Freezer(shader.specConstants, values));
}

/** Gives the specialisation constants whose ids are in `values` those bits as their defaults. */
export function setSpecDefaults(shader: Shader, values: SpecValues): boolean {
  checkShader(shader);
  return rewriteConstants(shader, new Freezer(shader.specConstants, new Map(), values));
}

function rewriteConstants(shader: Shader, freezer: Freezer): boolean {
  const { constants } = freezer;
  if (!constants.size) return false;
  const variables = [...shader.variables, ...shader.functions.flatMap((fn) => fn.locals)];
  // A length that is refused must leave the shader as it was.
  const types = variables.map((variable) => aboutVariable(shader, variable, () => freezer.type(variable.type)));
  shader.info.workgroupSize = shader.info.workgroupSize?.map((length) => freezer.length(length));
  shader.debug &&= shader.debug.specialise(constants);
  shader.specConstants = shader.specConstants
    .map((it) => constants.get(it) ?? it)
    .filter((it) => it.kind !== "literal");
  variables.forEach((variable, i) => {
    variable.type = types[i];
    variable.annotations = freezer.annotations(variable);
    variable.initializer &&= freezer.constant(variable.initializer);
  });
  rewriteInstrs(shader, (b, instr) => {
    if (instr.op === "deref_cast")
      return b.derefCast(instr.srcs[0].def, instr.mode, freezer.type(instr.type), instr.layout);
    if (instr.kind === "intrinsic" && instr.indices.form)
      setIndices(instr as IntrinsicInstr<"opaque_op">, { form: freezer.type(instr.indices.form) as OpaqueType });
    const now = instr.op === "load_spec_constant" ? constants.get(instr.indices.specConstant) : undefined;
    if (now?.kind === "literal") return b.constant(now.values, instr.bitSize);
    if (now && instr.op === "load_spec_constant") setIndices(instr, { specConstant: now });
    return false;
  });
  for (const fn of shader.functions) {
    fn.params = fn.params.map((param) => (param.type ? { ...param, type: freezer.type(param.type) } : param));
    refreshDerefs(fn);
  }
  return true;
}
