import {
  type ArrayType,
  arrayLength,
  type Constant,
  childType,
  evaluateSpecConstant,
  isNumericType,
  type StructType,
  type Type,
} from "@nir/core";
import { Names, roundUp, type Statement } from "@nir/emit";
import { unsupported } from "../unsupported.js";
import type { Module } from "./module.js";
import { isAllowed, MEMBER_RULES } from "./reserved.js";
import { endOf, fieldsOf, isSplit, MAX_NESTING, nesting, storedMatrix } from "./std140.js";

/** The one member of the struct that holds an array in an array, which GLSL ES 3.00 lacks. */
export const ITEMS = "items";

const MAX_ELEMENTS = 65535;

/** The names of a struct's members, and of the columns of those that a block holds apart. */
interface Members {
  readonly names: readonly string[];
  readonly columns: readonly (readonly string[])[];
}

/** Members that fill a gap. No other name ends in an underscore. */
function padding(from: number, to: number): string[] {
  const lines: string[] = [];
  for (let at = from; at < to; ) {
    const rows = at % 16 ? 0 : Math.floor((to - at) / 16);
    lines.push(rows ? `uvec4 pad${at}_${rows > 1 ? `[${rows}]` : ""};` : `uint pad${at}_;`);
    at += rows ? 16 * rows : 4;
  }
  return lines;
}

/** Spells types and constants, and declares the structs that they need. What is `inBlock` has the offsets of its type. */
export class Types {
  readonly declarations: Statement[] = [];
  /** The names of structs, by what they say. */
  private readonly shared = new Map<string, string>();
  private readonly declared = new Map<StructType, Map<number, string>>();
  private readonly members = new Map<StructType, Members>();

  /** With `keepsNames`, an application or the other stage may know structs and members by name. */
  constructor(
    private readonly module: Module,
    private readonly keepsNames: boolean,
  ) {}

  membersOf(type: StructType): Members {
    let members = this.members.get(type);
    if (members) return members;
    const scope = new Names(MEMBER_RULES, this.module.minify && !this.keepsNames);
    const isKept = type.members.map(
      ({ name }) => this.keepsNames && isAllowed(MEMBER_RULES, name) && scope.claim(name),
    );
    // A block with no name only wraps what WGSL declares without a struct.
    const isBare = type.block && !type.name && type.members.length === 1;
    const names = type.members.map(({ name }, i) =>
      isKept[i] ? name : scope.make(isBare ? "value" : name, `member${i}`),
    );
    const columns = type.members.map(({ type: inner }, i) =>
      Array.from({ length: isSplit(inner) && inner.stride ? storedMatrix(inner).length : 0 }, (_, column) =>
        scope.make(`${names[i]}_${column}`, ""),
      ),
    );
    members = { names, columns };
    this.members.set(type, members);
    return members;
  }

  /** The members of a struct in a block, or of the block itself. `size` is the stride of the array that it is in. */
  blockMembers(type: StructType, size = 0): string[] {
    const { names, columns } = this.membersOf(type);
    const lines = fieldsOf(type).flatMap(({ type: inner, offset, member, column, gap = offset }) => [
      ...padding(gap, offset),
      `${this.declaration(inner, column === undefined ? names[member] : columns[member][column], true)};`,
    ]);
    const end = endOf(type);
    return [...(lines.length ? lines : padding(0, 4)), ...padding(roundUp(end, 16) < size ? end : size, size)];
  }

  private declareStruct(wanted: string, body: string[]): string {
    const key = `${wanted} ${body}`;
    let name = this.shared.get(key);
    if (!name) {
      name = this.module.names.make(wanted, "Data", this.keepsNames);
      this.shared.set(key, name);
      this.declarations.push(`struct ${name} {`, body, "};", "");
    }
    return name;
  }

  private plainMembers(type: StructType): string[] {
    const { names } = this.membersOf(type);
    return names.length ? type.members.map((it, i) => `${this.declaration(it.type, names[i])};`) : padding(0, 4);
  }

  private struct(type: StructType, inBlock: boolean, size: number): string {
    const forms = this.declared.get(type) ?? new Map<number, string>();
    const form = inBlock ? size : -1;
    this.declared.set(type, forms);
    if (!forms.has(form))
      forms.set(form, this.declareStruct(type.name, inBlock ? this.blockMembers(type, size) : this.plainMembers(type)));
    return forms.get(form)!;
  }

  private element({ element, stride }: ArrayType, inBlock: boolean): string {
    if (element.kind === "struct") return this.struct(element, inBlock, stride);
    if (element.kind !== "array") return this.name(element, inBlock);
    return this.declareStruct("Array", [`${this.declaration(element, ITEMS, inBlock)};`]);
  }

  name(type: Type, inBlock = false): string {
    if (isNumericType(type)) return this.module.numeric(inBlock && type.kind === "matrix" ? storedMatrix(type) : type);
    if (nesting(type) > MAX_NESTING) throw unsupported(`a type nested more than ${MAX_NESTING} deep`);
    if (type.kind === "struct") return this.struct(type, inBlock, 0);
    if (type.kind !== "array")
      throw unsupported(type.kind === "pointer" ? "a buffer device address" : "a texture or sampler in a variable");
    const length = arrayLength(type);
    if (!length || length > MAX_ELEMENTS)
      throw unsupported(length ? `an array of ${length} elements` : "a run-time array");
    return `${this.element(type, inBlock)}[${length}]`;
  }

  /** A type with a name, as in `float weights[3]`. */
  declaration(type: Type, name: string, inBlock = false): string {
    const spelt = this.name(type, inBlock);
    const bracket = type.kind === "array" ? spelt.indexOf("[") : spelt.length;
    return `${spelt.slice(0, bracket)} ${name}${spelt.slice(bracket)}`;
  }

  constant(constant: Constant, type: Type): string {
    if (isNumericType(type)) {
      const isZero = constant.kind === "zero" || constant.kind === "composite";
      return this.module.literal(isZero ? new Array(type.components).fill(0) : evaluateSpecConstant(constant), type)
        .text;
    }
    const name = this.name(type);
    const length = type.kind === "struct" ? type.members.length : arrayLength(type as ArrayType);
    const wrapper = type.kind === "array" && type.element.kind === "array" && this.element(type, false);
    const parts = Array.from({ length }, (_, i) => {
      const inner = childType(type, type.kind === "struct" ? i : undefined);
      const text = this.constant(constant.kind === "composite" ? constant.elements[i] : constant, inner);
      return wrapper ? `${wrapper}(${text})` : text;
    });
    return `${name}(${parts.join(", ") || "0u"})`;
  }
}
