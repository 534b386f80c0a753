import {
  Access,
  Builder,
  bitsToFloat,
  createShader,
  expandSpecConstant,
  type Instr,
  instrs,
  isNumericType,
  type NumericType,
  type SpecConstant,
  type SpecValue,
  type StructMember,
  type StructType,
  scalarType,
  type Type,
  uncheckedVariable,
} from "@nir/core";
import { atMost, type Expression, PRIMARY, primary, quote, removeIdleValues, type Statement, Values } from "@nir/emit";
import { AluWriter } from "../emit/alu.js";
import { Module, type SpecialWriter, type TypeUse } from "../emit/module.js";
import { NAME_RULES } from "../emit/reserved.js";
import type { Entry } from "../entry.js";
import { unsupported } from "../unsupported.js";
import { OWN_FUNCTIONS, specialWriter, writeOwnFunction } from "./instructions.js";
import { fitInstructions } from "./prepare.js";

const IDENTIFIER = /^[_\p{XID_Start}]\p{XID_Continue}*$/u;

/** An override-expression can name none of its parts, so one that uses them twice grows with each level. */
const MAX_EXPRESSION = 0x10_0000;

/** The one member of the block that stands for a buffer which was declared without a struct. */
function bareMember(type: Type): StructMember | undefined {
  const isBare = type.kind === "struct" && type.block && !type.name && type.members.length === 1;
  return isBare && !type.members[0].offset ? type.members[0] : undefined;
}

/** A module with a shader that was read from WGSL. Its host knows the entry points and the overrides by their exact names. */
export class NativeModule extends Module {
  override readonly derived = {
    declarations: [],
    length: (root: SpecConstant, table: readonly SpecConstant[]): string =>
      atMost(PRIMARY, this.spell(root, table, scalarType("uint"))),
  };
  /** The names that hide something predeclared. */
  private readonly hiding: string[] = [];
  readonly entryNames = new Map<Entry, string>();

  constructor(minify: boolean, entries: readonly Entry[]) {
    super(minify);
    const own = entries.filter(({ shader }) => shader.info.fromWgsl);
    for (const entry of own) this.entryNames.set(entry, this.exactName(entry.shader.entryPoint.name, "main"));
    for (const { shader } of own)
      for (const constant of shader.specConstants)
        if (constant.kind === "spec") this.declareOverride(constant, shader.specConstants);
  }

  private exactName(name: string, fallback: string): string {
    if (!IDENTIFIER.test(name) || !this.names.claim(name)) return this.names.make(name, fallback, true);
    if (NAME_RULES.isReserved(name) || NAME_RULES.isPredeclared(name)) this.hiding.push(name);
    return name;
  }

  /** An entry of `table` as an override-expression. It is made into code, so that what writes code can spell it. */
  private spell(root: SpecConstant, table: readonly SpecConstant[], type: NumericType): Expression {
    const shader = createShader("compute");
    const result = uncheckedVariable("shader_temp", type);
    shader.specConstants = table as SpecConstant[];
    const b = new Builder(shader);
    const store = b.storeVar(result, expandSpecConstant(b, root));
    fitInstructions(shader);
    removeIdleValues(shader);
    const values = new Values<Module>(this, this.names, shader.entryPoint);
    const write = (instr: Instr): Expression | undefined => {
      // A compiler that evaluates these is what is wanted here, so they are not hidden from it as constants are.
      if (instr.op === "load_spec_constant")
        return { ...this.override(instr.indices.specConstant as SpecValue), isConstant: false };
      if (instr.kind !== "alu" || instr.op === "mov" || (instr.info.family === "vec" && instr.numComponents > 4))
        return undefined;
      return instr.op in OWN_FUNCTIONS ? writeOwnFunction(values, instr) : new AluWriter(values, instr).write();
    };
    for (const instr of instrs(shader)) {
      const value = write(instr);
      if (value && value.text.length > MAX_EXPRESSION) throw unsupported("an override-expression that is this large");
      if (value && instr.kind !== "call" && instr.kind !== "jump") values.set(instr, value);
    }
    return values.readAs(store.srcs[1], type);
  }

  private declareOverride(constant: SpecValue, table: readonly SpecConstant[]): void {
    const { id, name: originalName, type, value, byName, required, initializer } = constant;
    const key = byName ? originalName : id;
    if (key === undefined || this.overrides.has(key)) return;
    const name = this.exactName(originalName, `constant${id}`);
    const initial = initializer ? this.spell(initializer, table, type) : this.literal([value], type);
    const number = type.base === "float" ? bitsToFloat(value, type.bitSize) : Number(value);
    const plain = type.base === "bool" ? number !== 0 : type.base === "int" ? number | 0 : number;
    const heading = `${byName ? "" : `@id(${id}) `}override ${name}: ${this.numeric(type)}`;
    this.overrides.set(key, {
      ...(!byName && { id }),
      name,
      originalName,
      type: this.numeric(type),
      ...(required ? { required } : !initializer && { default: plain }),
      identifier: name,
      declaration: required ? `${heading};` : `${heading} = ${initial.text};`,
    });
  }

  override override(constant: SpecValue): Expression {
    const known = constant.byName || constant.required || constant.initializer;
    const declared = known && this.overrides.get(constant.byName ? constant.name : constant.id!);
    return declared ? primary(declared.identifier, constant.type, true) : super.override(constant);
  }

  /** One that only the other stage of a pipeline has is of no use unless it has an id. */
  override unusedOverride(constant: SpecValue): void {
    if (!constant.byName) super.unusedOverride(constant);
  }

  override type(type: Type, use: TypeUse = {}): string {
    const bare = bareMember(type);
    if (bare) return this.type(bare.type, { ...use, atomic: ((bare.qualifiers?.access ?? 0) & Access.atomic) !== 0 });
    // The output's types nest no deeper than the source's, so the limit for portable output does not apply.
    if (!use.atomic || !isNumericType(type) || type.bitSize !== 64) return super.type(type, { ...use, depth: 0 });
    this.enable("atomic_vec2u_min_max", "atomic-vec2u-min-max");
    return "atomic<vec2u>";
  }

  override member(type: StructType, index: number): string {
    return bareMember(type) ? "" : super.member(type, index);
  }

  override specialWriter(instr: Instr): SpecialWriter | undefined {
    return instr.block.fn.shader.info.fromWgsl ? specialWriter(instr) : undefined;
  }

  override format(statements: readonly Statement[]): string {
    const text = this.hiding.length ? `${statements}` : "";
    for (const name of this.hiding) {
      if (!new RegExp(`(?<!fn |[@.\\w])${name}[(<]|(: |<|-> )${name}\\b`).test(text)) continue;
      throw unsupported(`the name ${quote(name)}`, "the output needs the built-in that it hides, so choose another");
    }
    return super.format(statements);
  }
}
