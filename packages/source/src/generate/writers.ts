// For each struct, and each buffer that holds something else: a type for its values, its size, and a function that writes it.

import { distinctNames } from "../distinct.js";
import type { DataLayout, Struct } from "../reflection/shape.js";
import { type HelperName, helper, scalarSetter, scalarValueType } from "./helpers.js";
import {
  exportedFunction,
  exportedType,
  localFunction,
  type Piece,
  propertyAccess,
  propertyKey,
  stringLiteral,
} from "./syntax.js";

/** The types that the generated code itself names. Keywords need no list, since our names start with a capital. */
const USED_TYPES = ["ArrayBufferLike", "ArrayBufferView", "ArrayLike", "DataView", "Overrides", "Record", "Uint8Array"];
/** The struct in which GLSL's uniforms outside any block are gathered. */
const LOOSE_BLOCK = "gl_DefaultUniformBlock";
const NUMERIC = /^(?:atomic<)?(?:(?:vec|mat(\d)x)(\d+)<?)?(bool|[fiu]\d+|[fhiu])>*$/;

/** How the values of one layout are typed and stored. */
interface Storer {
  readonly type: string;
  /** A function of a view, an offset and a value, which takes `more` arguments after those. */
  readonly callee: string;
  readonly more?: readonly (string | number)[];
}

function callOf({ callee, more = [] }: Storer, at: string, value: string): string {
  return `${callee}(${["view", at, value, ...more].join(", ")})`;
}

/** A buffer that is bound for storage or written to must be of whole words. */
const inWords = (size: number): number => Math.ceil(size / 4) * 4;

function typeName(name: string): string {
  if (name === LOOSE_BLOCK) return "LooseUniforms";
  const plain = name.replace(/\P{IDC}+/gu, "_").replace(/^(?!\p{IDS})/u, "_");
  return plain.replace(/^[a-z]/, (first) => first.toUpperCase());
}

export class Writers {
  readonly pieces: Piece[] = [];
  readonly helpers: Map<string, Piece> = new Map();
  private readonly distinct = distinctNames(USED_TYPES);
  private readonly structs = new Map<string, Storer>();
  private readonly ownNames = new Set<string>();

  /** A struct whose name needs no change keeps it, so that `writeLight` is for `Light` even if `light` comes first. */
  constructor(structs: readonly Struct[]) {
    for (const { name } of structs)
      if (typeName(name) === name && !USED_TYPES.includes(name)) this.ownNames.add(this.distinct(name));
  }

  private use(name: HelperName): string {
    this.helpers.set(name, helper(name));
    return name;
  }

  private storer({ type, size, stride, length, element, rowMajor }: DataLayout): Storer {
    if (element) {
      const inner = this.storer(element);
      const set = inner.more ? `(view, at, value) => ${callOf(inner, "at", "value")}` : inner.callee;
      return {
        type: `ArrayLike<${inner.type}>`,
        callee: this.use("setArray"),
        more: [length || Infinity, stride!, set],
      };
    }
    const struct = this.structs.get(type);
    if (struct) return struct;
    const [, columns, rows, letters] = NUMERIC.exec(type) ?? [];
    if (!letters) throw new TypeError(`the reflection has no struct called ${JSON.stringify(type)}`);
    const scalar = letters === "h" ? "f16" : letters.length === 1 ? `${letters}32` : letters;
    const set = `set${scalar[0].toUpperCase()}${scalar.slice(1)}`;
    this.helpers.set(set, scalarSetter(set, scalar));
    if (!rows) return { type: scalarValueType(scalar), callee: set };
    const list = `ArrayLike<${scalarValueType(scalar)}>`;
    if (!columns) return { type: list, callee: this.use("setVector"), more: [rows, size / Number(rows), set] };
    const strides = [stride!, Number(scalar.slice(1)) / 8];
    if (rowMajor) strides.reverse();
    return { type: list, callee: this.use("setMatrix"), more: [columns, rows, ...strides, set] };
  }

  /** `tail` is the last part of the value, which may be a run-time array. */
  private addFunctions(name: string, storer: Storer, size: number, tail?: DataLayout & { offset: number }): void {
    if (tail?.length === 0) this.use("lengthOf");
    const bytes = `${tail?.offset ? `${tail.offset} + ` : ""}${tail?.stride} * lengthOf(length)`;
    this.pieces.push(
      tail?.length === 0
        ? exportedFunction(
            `The bytes that a buffer needs for a \`${name}\` whose run-time array has this length.`,
            `sizeOf${name}(length«: number»)«: number»`,
            [
              `return Math.max(${inWords(size)}, ${(tail.offset | tail.stride!) % 4 ? `Math.ceil((${bytes}) / 4) * 4` : bytes});`,
            ],
          )
        : exportedFunction(`The bytes that a buffer needs for a \`${name}\`.`, `sizeOf${name}()«: number»`, [
            `return ${inWords(size)};`,
          ]),
      exportedFunction(
        `Writes a \`${name}\` at an offset in bytes, and leaves its padding as it is.`,
        `write${name}(target«: ArrayBufferLike | ArrayBufferView», value«: ${name}», offset«: number» = 0)«: void»`,
        [`const view = ${this.use("viewOf")}(target, offset);`, `${callOf(storer, "offset", "value")};`],
      ),
    );
  }

  /** Structs must come after those that they hold. A buffer for this one needs `size` bytes. */
  addStruct({ name: original, members }: Struct, size: number): void {
    const name = this.ownNames.has(original) ? original : this.distinct(typeName(original));
    const keyOf = distinctNames();
    const fields = members.map((member) => ({ member, key: keyOf(member.name), storer: this.storer(member) }));
    const declared = fields.map(({ member, key, storer }) => {
      const type = member.type.replace(/[^\p{IDC}<>, ]/gu, "_");
      return `  /** \`${type}\` at byte ${member.offset} */\n  readonly ${propertyKey(key)}: ${storer.type};\n`;
    });
    const stores = fields.map(({ member, key, storer }) => {
      const value = `${propertyAccess("value", key)} ?? ${this.use("missing")}(${stringLiteral(`${name}.${key}`)})`;
      return `${callOf(storer, member.offset ? `at + ${member.offset}` : "at", value)};`;
    });
    const storer = { type: name, callee: `store${name}` };
    this.structs.set(original, storer);
    this.pieces.push(
      exportedType(`export interface ${name} {\n${declared.join("")}}`),
      localFunction(`${storer.callee}(view«: DataView», at«: number», value«: ${name}»)«: void»`, stores),
    );
    this.addFunctions(name, storer, size, members.at(-1));
  }

  /** Does nothing for a struct, which has its own functions, or for WGSL's `buffer`, whose bytes have no type. */
  addBuffer(original: string, layout: DataLayout, size: number): void {
    if (this.structs.has(layout.type) || /^buffer(?:<|$)/.test(layout.type)) return;
    const name = this.distinct(typeName(original));
    const storer = this.storer(layout);
    this.pieces.push(exportedType(`export type ${name} = ${storer.type};`));
    this.addFunctions(name, storer, size, { ...layout, offset: 0 });
  }
}
