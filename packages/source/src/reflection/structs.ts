import { distinctNames } from "../distinct.js";
import type { DataLayout, Member, Struct } from "./shape.js";

/** A name that a reader of the reflection would take for a built-in type's, or that is no identifier. */
const NEEDS_PREFIX = /^(?:bool|buffer|[fiu]\d+|(?:vec|mat\dx)\d+[fhiu]?)$|^[^\p{XIDS}_]/u;

/** The layout of an array. A `length` of 0 stands for a run-time array. */
export function arrayLayout(element: DataLayout, length: number, stride: number): DataLayout {
  const type = `array<${element.type}${length ? `, ${length}` : ""}>`;
  return { type, size: stride * (length || 1), stride, length, element };
}

/** Collects the structs of a reflection. Equal ones are listed once, and others get names that differ. */
export class StructTable {
  readonly structs: Struct[] = [];
  private readonly byContent = new Map<string, string>();
  private readonly distinct = distinctNames();

  /** Gives the layout by which a member or a binding refers to the struct. */
  add(originalName: string, size: number, members: readonly Member[]): DataLayout {
    const content = JSON.stringify([originalName, size, members]);
    let name = this.byContent.get(content);
    if (!name) {
      const plain = originalName.replace(/\P{XIDC}+/gu, "_") || "Data";
      name = this.distinct(NEEDS_PREFIX.test(plain) ? `my_${plain}` : plain);
      this.byContent.set(content, name);
      this.structs.push({ name, originalName, size, members });
    }
    return { type: name, size };
  }
}

/** Adds another reflection's structs to a table. Gives a function that makes that reflection's layouts refer to the table. */
export function adoptStructs(table: StructTable, structs: readonly Struct[]): (layout: DataLayout) => DataLayout {
  const names = new Map<string, string>();
  const renamed = (layout: DataLayout): DataLayout =>
    layout.element
      ? arrayLayout(renamed(layout.element), layout.length!, layout.stride!)
      : { ...layout, type: names.get(layout.type) ?? layout.type };
  for (const { name, originalName, size, members } of structs) {
    const adopted = members.map((member) => ({ ...member, ...renamed(member) }));
    names.set(name, table.add(originalName, size, adopted).type);
  }
  return renamed;
}
