import { findAluInfo } from "../../alu/index.js";
import type { Constant, Literal, SpecConstant, SpecOperand } from "../../ir/constant.js";
import type { Writable } from "../../ir/data.js";
import type { Parameter } from "../../ir/shader.js";
import { textQualifiers } from "../../ir/slot-names.js";
import { ACCESS_WORDS, INTERPOLATIONS, MESA_FORMAT, MODES, NUMBERED, PREFIXES, snakeCase } from "../../ir/spelling.js";
import { identitySwizzle } from "../../ir/swizzle.js";
import {
  type Annotation,
  createVariable,
  isResourceMode,
  type Variable,
  type VariableMode,
} from "../../ir/variable.js";
import { isNumericType, TOKEN, withoutArrays } from "../../types/query.js";
import {
  type NumericType,
  type ScalarType,
  type StructMember,
  type StructType,
  scalarType,
  type Type,
  vectorType,
} from "../../types/types.js";
import { readFlags } from "./indices.js";
import { letterIndices, readBits, readShape, readSwizzle } from "./numbers.js";
import { ANY_NAME, declaredName, type Scanner, shown } from "./scanner.js";
import { type Layout, Structs } from "./structs.js";
import { OPAQUE, TypeReader } from "./types.js";

const PRECISIONS = ["none", "highp", "mediump", "lowp"] as const;
const QUALIFIERS = ["location", "component", "interpolation", "compact", "precision", "access"] as const;
const PLACE = /\((?:"|[\w~+]+(?:\.\w*)?[,)])/y;

type Fields = Partial<Variable> & { offset?: number; set?: number; return?: boolean };
type Key = keyof Fields;

/** Reads the lines that start with `decl_`, other than a function's. */
export class DeclarationReader {
  readonly types: TypeReader;
  readonly structs: Structs;
  /** The variables that have a binding but were given no descriptor set. */
  readonly withoutSet: Variable[] = [];
  /** How many structs deep each declared one is, so that a long chain is refused where it passes the limit. */
  private readonly depths = new Map<Type, number>();

  constructor(private readonly s: Scanner) {
    this.types = new TypeReader(s);
    this.structs = new Structs(s, this.types);
  }

  private fieldValue(key: Key): unknown {
    const { s } = this;
    if (/^(compact|alwaysActive|return)$/.test(key) || PREFIXES.includes(key as "patch")) {
      return !s.eat("=false");
    }
    s.expect("=");
    if (key === "location") return s.slot();
    if (key === "name") return s.name();
    if (key === "interpolation") return s.choice(INTERPOLATIONS);
    if (key === "precision") return s.choice(PRECISIONS);
    if (key === "mode") return s.choice(MODES);
    if (key === "type") return this.types.read();
    if (key === "form") return this.types.opaque();
    if (key === "access") return readFlags(s, ACCESS_WORDS) ?? s.expected("access flags");
    return s.keyword("none") ? undefined : s.integer();
  }

  /** Suffixes of the form `key=value`, `flag` and `decoration(…)`, in any order. */
  private fields(keys: readonly Key[]): Fields {
    const { s } = this;
    const fields: Record<string, unknown> = {};
    const annotations: Annotation[] = [];
    while (s.sees(/\w/y)) {
      if (keys.includes("annotations") && s.eat("decoration(")) {
        const decoration = s.integer();
        s.eat(",");
        annotations.push({
          decoration,
          operands: s.list(")", () => s.string() ?? (s.sees(OPAQUE) ? this.types.opaque() : s.integer())),
        });
        fields.annotations = annotations;
      } else {
        const known = keys.filter((key) => key !== "annotations");
        const words = known.map(snakeCase);
        const key = known[words.indexOf(s.choice(words))];
        fields[key] = this.fieldValue(key);
      }
    }
    return fields;
  }

  private literal(type: NumericType): Literal {
    const { s } = this;
    const item = (): ReturnType<typeof readBits> => readBits(s, type.bitSize, type.base === "float");
    const values = s.eat("{") ? s.list("}", item) : [item()];
    if (values.length !== type.components) s.fail(`expected ${type.components} components, found ${values.length}`);
    return { kind: "literal", type, values };
  }

  private constant(type: Type, depth = 0): Constant {
    const { s } = this;
    this.types.checkDepth(depth);
    if (s.keyword("null")) return { kind: "zero" };
    if (s.peek() === 36) return this.types.spec();
    if (isNumericType(type)) return this.literal(type);
    if (type.kind === "pointer") return this.literal(scalarType("uint", 64));
    if (type.kind === "opaque") return this.literal(vectorType("uint", TOKEN.bitSize, TOKEN.numComponents));
    if (this.types.undeclared.has(type as StructType)) s.fail("a struct with an initialiser needs a decl_struct");
    let count = 0;
    s.expect("{");
    const elements = s.list("}", () => {
      const part = type.kind === "array" ? type.element : type.kind === "struct" && type.members[count++]?.type;
      return this.constant(part || s.expected('"}"'), depth + 1);
    });
    return { kind: "composite", elements };
  }

  private numericType(): NumericType {
    const type = this.types.read();
    return isNumericType(type) ? type : this.s.fail("expected a scalar, vector or matrix type");
  }

  specConstant(): SpecConstant {
    const { s, types } = this;
    const type = this.numericType();
    s.expect("$");
    const label = s.label();
    const name = declaredName(label);
    if (types.specs.has(label)) s.fail(`${shown(label)} is declared twice`);
    const id = s.eat("id=") ? s.integer() : undefined;
    const byName = s.keyword("by_name");
    const required = s.keyword("required");
    const initializer = s.eat("initializer=") ? types.spec() : undefined;
    if (initializer?.kind === "spec") return s.fail("an initialiser must be an expression");
    const form = s.eat("form=") ? types.opaque() : undefined;
    s.expect("=");
    const info = id === undefined ? findAluInfo(s.match(/\w+/y) ?? "") : undefined;
    let constant: SpecConstant;
    if (info) {
      const operands: SpecOperand[] = [];
      do {
        const source = s.peek() === 36 ? types.spec() : this.literal(this.numericType());
        const { components } = source.type;
        operands.push({ source, swizzle: readSwizzle(s, components) ?? identitySwizzle(components) });
      } while (s.eat(","));
      constant = { kind: "expression", name, type, op: info.name, operands };
    } else {
      if (id === undefined) s.at = s.start;
      if (type.kind !== "scalar" && !form) return s.expected("an opcode");
      const [value] = this.literal(scalarType(type.base, type.bitSize)).values;
      const stated = { ...(byName && { byName }), ...(required && { required }), ...(initializer && { initializer }) };
      constant = { kind: "spec", name, type: type as ScalarType, id, value, ...stated, ...(form && { form }) };
    }
    types.specs.set(label, constant);
    return constant;
  }

  struct(): void {
    const { s, types } = this;
    const struct = types.byName(s.label()) as Writable<StructType>;
    const labels = new Map<string, number>();
    const members: StructMember[] = [];
    let depth = 0;
    if (!types.undeclared.has(struct) || struct.members.length) s.fail("this type has been declared or used already");
    struct.block = s.keyword("block");
    const layout = (["std140", "std430"] as Layout[]).find((word) => s.keyword(word));
    struct.annotations = this.fields(["annotations"]).annotations ?? struct.annotations;
    s.expect("{");
    while (!s.eat("}")) {
      if (!s.peek() && (s.nextLine() || s.expected('"}"'))) continue;
      const type = types.read();
      const inner = withoutArrays(type);
      if (types.undeclared.has(inner as StructType)) s.fail("a member's struct must be declared first");
      depth = Math.max(depth, (this.depths.get(inner) ?? 0) + 1);
      types.checkDepth(depth);
      const label = s.label();
      if (labels.has(label)) s.fail(`${shown(label)} is declared twice`);
      const { offset, ...qualifiers } = this.fields(["offset", ...QUALIFIERS, ...PREFIXES, ...NUMBERED, "annotations"]);
      const member: Writable<StructMember> = { name: declaredName(label), type };
      if (offset !== undefined) member.offset = offset;
      if (Object.keys(qualifiers).length) member.qualifiers = qualifiers;
      textQualifiers.add(qualifiers);
      labels.set(label, members.push(member) - 1);
      if (!s.eat(";") && s.peek() !== 125) s.endLine();
    }
    struct.members = layout ? this.structs.placeMembers(members, layout)[0] : members;
    types.undeclared.delete(struct);
    this.depths.set(struct, depth);
    this.structs.labels.set(struct, labels);
  }

  /** Mesa's `(location.components, driver location, binding)`, of which the last two may be left out. */
  private place(variable: Variable): void {
    const { s } = this;
    s.expect("(");
    // Older versions cut an unsigned -1 down to "429".
    if (!s.match(/~0|429\b/y)) variable.location = s.slot();
    variable.component = letterIndices(s.touching(/\.[a-pw-z]*/y)?.slice(1) ?? "")[0] ?? 0;
    if (s.eat(",")) variable.driverLocation = s.integer();
    const binding = s.eat(",") ? s.integer() : undefined;
    if (isResourceMode(variable.mode)) variable.binding = binding;
    s.expect(")");
  }

  /** A variable and its spelling. `unspoken` is the mode that is written as nothing. */
  variable(unspoken: VariableMode): [string, Variable] {
    const { s } = this;
    const before: Fields = { access: 0 };
    const prefixes = PREFIXES.map(snakeCase);
    for (let i = s.oneOf(prefixes); i >= 0; i = s.oneOf(prefixes)) before[PREFIXES[i]] = true;
    const mode = MODES[s.oneOf(MODES)] ?? unspoken;
    if (s.sees(/\w+ +(?:\w+ +)?INTERP_MODE_/y))
      s.fail(`${shown(s.word(""))} variables are not supported`, s.start, "unsupported");
    before.interpolation = INTERPOLATIONS[s.oneOf(INTERPOLATIONS.map((word) => `INTERP_MODE_${word.toUpperCase()}`))];
    for (let bit = 0; bit >= 0; ) {
      bit = s.oneOf(["none", ...ACCESS_WORDS]);
      if (bit > 0) before.access! |= 1 << (bit - 1);
    }
    const format = MESA_FORMAT.test(s.match(/\w+(?= +\w+ *[\w[])/y) ?? "") ? s.text.slice(s.start, s.at) : undefined;
    if (!format) s.at = s.start;
    before.precision = PRECISIONS[s.oneOf(PRECISIONS)];
    const type = this.types.read(format);
    const label = !s.peek() || s.sees(PLACE) ? "" : s.label(ANY_NAME);
    const variable = createVariable(mode, type, declaredName(label), before);
    if (s.sees(PLACE)) this.place(variable);
    const own = [
      "alwaysActive",
      "set",
      "binding",
      "driverLocation",
      "inputAttachmentIndex",
      "form",
      "annotations",
    ] as const;
    const fields = this.fields(["location", "component", "compact", ...NUMBERED, ...own]);
    const { set, ...others } = fields;
    Object.assign(variable, others).descriptorSet = set;
    if (variable.binding !== undefined && isResourceMode(mode) && !("set" in fields)) this.withoutSet.push(variable);
    if (s.eat("=")) variable.initializer = this.constant(type);
    return [label, variable];
  }

  parameter(): Parameter {
    const shape = readShape(this.s) ?? this.s.expected("a size");
    const { return: isReturn, ...fields } = this.fields(["return", "name", "mode", "type", "precision"]);
    return isReturn === undefined ? { ...shape, ...fields } : { ...shape, ...fields, isReturn };
  }
}
