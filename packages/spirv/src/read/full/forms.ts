// Describes what is declared outside functions as the operands of forms.
import { type Annotation, limits, type OpaqueOperand, type OpaqueType, opaqueType } from "@nir/core";
import { Decoration, Op } from "../../grammar/enums.js";
import { enumerant } from "../../grammar/syntax.js";
import { CONSTANT, isForm } from "../../mapping/forms.js";
import { decorated, decoratedMember } from "../module/decorations.js";
import { append, type Module } from "../module/module.js";
import { Decoded, type Operand } from "./operands.js";

/** These are flags of the IR's instruction, or hints that are dropped. */
const NOT_CARRIED: readonly number[] = [
  Decoration.RelaxedPrecision,
  Decoration.NonUniform,
  Decoration.Uniform,
  Decoration.UniformId,
  Decoration.CounterBuffer,
];

export function isUnknownDecoration(decoration: number): boolean {
  return !enumerant("Decoration", decoration)?.isCommon;
}

export class Forms {
  /** The offsets of each id's decorations, less those of members that have no ids. */
  private readonly decorations = new Map<number, number[]>();
  private readonly made = new Map<number, OpaqueType>();
  private readonly annotated = new Set<number>();
  private depth = 0;

  constructor(private readonly m: Module) {}

  /** Takes note of an instruction of the annotation section, and tells whether the common reader must not see it. */
  noteDecoration(op: Op, at: number): boolean {
    const { m, decorations } = this;
    const { words } = m;
    if (op === Op.GroupDecorate) {
      const group = decorations.get(words[at + 1]) ?? [];
      m.spend(group.length * (m.end(at) - at));
      for (let next = at + 2; next < m.end(at); next++)
        for (const offset of group) append(decorations, words[next], offset);
    } else if (op === Op.MemberDecorateIdEXT || !NOT_CARRIED.includes(words[at + 2])) {
      append(decorations, words[at + 1], at);
      return op === Op.DecorateId || op === Op.MemberDecorateIdEXT;
    }
    return false;
  }

  /** The first decoration of an id itself that `accepts` takes. */
  findDecoration(id: number, accepts: (decoration: number) => boolean): number | undefined {
    return this.decorations
      .get(id)
      ?.map((at) => this.m.words[at + 2])
      .find(accepts);
  }

  /** The one literal of a decoration, if an id has that. */
  literalOf(id: number, decoration: Decoration): number | undefined {
    const at = this.decorations.get(id)?.find((offset) => this.m.words[offset + 2] === decoration);
    return at && this.m.words[at + 3];
  }

  /** An id's decorations, as the last operands of its form. */
  tail(id: number): OpaqueType[] {
    return (this.decorations.get(id) ?? []).map((at) => {
      const { syntax, operands } = new Decoded(this.m, at);
      return opaqueType(syntax.name, this.operands(operands.slice(1)));
    });
  }

  /** Adds the decorations whose operands are ids to the annotations of a variable or a struct, once those are declared. */
  annotate(id: number): void {
    const { m } = this;
    if (this.annotated.has(id)) return;
    this.annotated.add(id);
    for (const at of this.decorations.get(id) ?? []) {
      const op = m.words[at] & 0xffff;
      if (op !== Op.DecorateId && op !== Op.MemberDecorateIdEXT) continue;
      const isOwn = op === Op.DecorateId;
      const target = isOwn ? decorated(m, id) : decoratedMember(m, id, m.words[at + 2]);
      const [decoration, ...rest] = this.operands(new Decoded(m, at).operands.slice(isOwn ? 1 : 2));
      const operands = rest.map((it) => (typeof it !== "object" || isForm(it) ? it : opaqueType(CONSTANT, [it])));
      const annotation: Annotation = { decoration: decoration as number, operands };
      target.fields = { ...target.fields, annotations: [...(target.fields?.annotations ?? []), annotation] };
    }
  }

  operands(operands: readonly Operand[]): OpaqueOperand[] {
    return operands.map((operand) => (typeof operand === "object" ? this.operand(operand.id) : operand));
  }

  /** What stands for a type, a constant, a string or an instruction set. */
  operand(id: number): OpaqueOperand {
    const { m } = this;
    const constant = m.constants[id];
    // A literal does not know the type of a null pointer or token.
    const isPlain = constant?.kind === "literal" && constant.type === m.typeOf(id).type;
    if (isPlain || constant?.kind === "spec" || constant?.kind === "expression") return constant;
    return m.types[id]?.type ?? this.form(id);
  }

  /** The form of an instruction outside functions. */
  form(id: number): OpaqueType {
    const { m } = this;
    let form = this.made.get(id);
    if (form) return form;
    const at = m.offsetOf(id);
    const op = m.opcodeOf(id);
    const isDeclaration = op !== Op.Variable && op !== Op.UntypedVariableKHR && op !== Op.Label && op !== Op.Function;
    if (!isDeclaration || (m.homes[id] && op !== Op.Undef)) m.expected(id, "a type or a constant");
    if (++this.depth > limits.typeDepth) m.fail(`declarations are nested deeper than the limit of ${limits.typeDepth}`);
    const { syntax, operands } = new Decoded(m, at);
    const type = syntax.hasType ? [this.operand(m.words[at + 1])] : [];
    form = opaqueType(syntax.name, [...type, ...this.operands(operands), ...this.tail(id)]);
    this.depth--;
    this.made.set(id, form);
    return form;
  }
}
