// Stores to the parts of a struct, an array or a matrix wait, so that those that fill it can become one.
import { Access, type SourceLocation } from "@nir/core";
import { Op, StorageClass } from "../../grammar/enums.js";
import { partOf, SMALL, type SpvType } from "../module/types.js";
import type { Value } from "../module/value.js";
import type { FunctionWriter } from "./function-writer.js";
import { construct } from "./gather.js";
import { type Place, placeWithin, pointerTo, withIndex } from "./places.js";

/** What waits to be stored in an object: a value for all of it, or something for some of its parts. */
interface Node {
  value: Value | undefined;
  parts: Map<number, Node> | undefined;
  /** That of the last store to it. */
  origin: SourceLocation | undefined;
}

interface Group extends Node {
  /** Below this, every index is a constant. */
  readonly place: Place;
}

const MAX_GROUPS = 8;
const MAX_PARTS = 0xfff0;
/** Values that wait stay in registers, which a store to a buffer would have freed. */
const MAX_BUFFERED_SCALARS = 16;

function isBuffer(storage: StorageClass): boolean {
  return (
    storage === StorageClass.StorageBuffer ||
    storage === StorageClass.PhysicalStorageBuffer ||
    storage === StorageClass.Uniform
  );
}

function scalarCount(type: SpvType): number {
  if (type.kind === "array") return type.length * scalarCount(type.element!);
  if (type.kind !== "struct") return type.components;
  let count = 0;
  for (let i = 0; i < type.members.length && count <= MAX_BUFFERED_SCALARS; i++) count += scalarCount(type.members[i]);
  return count;
}

/** The largest object that can be stored whole and that a place is a fixed part of. */
function enclosing(place: Place): Place | undefined {
  const { base, indices } = place;
  const { storage } = base.type;
  // Blocks of workgroup memory overlay each other, and a pointer that is a value may lead to any.
  if (storage === StorageClass.Workgroup && (base.home >= 0 || base.type.isUntyped || base.type.element!.decoration))
    return undefined;
  let outer: SpvType | undefined;
  let depth = 0;
  for (let i = 0, type = base.type.element!; i < indices.length; type = partOf(type, indices[i++].literal)) {
    const { literal } = indices[i];
    const isInterface =
      type.decoration || (place.descriptors && !i) || (storage === StorageClass.Output && type.kind === "struct");
    if (literal < 0 || literal >= (type.length || type.members.length) || isInterface || type.holds & SMALL)
      outer = undefined;
    else if (!outer && !(isBuffer(storage) && scalarCount(type) > MAX_BUFFERED_SCALARS)) {
      outer = type;
      depth = i;
    }
  }
  if (!outer || storage === StorageClass.PhysicalStorageBuffer) return undefined;
  return placeWithin(place, indices.slice(0, depth), outer);
}

function samePlace(a: Place, b: Place): boolean {
  return (
    a.base === b.base && a.indices.length === b.indices.length && a.indices.every((index, i) => index === b.indices[i])
  );
}

/** A single part has to be wrapped, which pays only if it is a constant and then needs no chain. */
function isShorterWhole(parts: ReadonlyMap<number, Node>, place: Place): boolean {
  return parts.size > 1 || (!place.indices.length && parts.get(0)?.value?.home === -1);
}

export class PendingStores {
  private groups: Group[] = [];

  constructor(private readonly f: FunctionWriter) {}

  /** Takes a store of all that is at a place, if it can wait. */
  add(place: Place, value: Value, access: number): boolean {
    const whole = (access | place.access) & ~(Access.restrict | Access.writeonly) ? undefined : enclosing(place);
    return !!whole && this.addPart(whole, place, value);
  }

  private addPart(whole: Place, place: Place, value: Value): boolean {
    const { origin } = this.f.code;
    let group = this.groups.find((other) => samePlace(other.place, whole));
    this.flushAliases(place, group);
    if (!group) {
      if (this.groups.length === MAX_GROUPS) this.flush();
      group = { place: whole, value: undefined, parts: undefined, origin };
      this.groups.push(group);
    }
    let node: Node = group;
    for (const { literal: index } of place.indices.slice(whole.indices.length)) {
      if (node.value) return false;
      node.origin = origin;
      node.parts ??= new Map();
      if (!node.parts.has(index)) node.parts.set(index, { value: undefined, parts: undefined, origin });
      node = node.parts.get(index)!;
    }
    node.origin = origin;
    node.value = value;
    node.parts = undefined;
    return true;
  }

  /** Writes the stores that an access to a place must come after, other than those of `except`. */
  flushAliases(place: Place, except?: Group): void {
    if (this.groups.length) this.flushOverlapping(place, except);
  }

  private flushOverlapping({ base }: Place, except: Group | undefined): void {
    const { storage } = base.type;
    // A parameter, or a pointer that is a value, may point to any variable of its class.
    const hasParams = this.f.params.length > 0 || (storage === StorageClass.Workgroup && base.home >= 0);
    this.groups = this.groups.filter((group) => {
      const other = group.place.base;
      const mayOverlap = isBuffer(storage)
        ? isBuffer(other.type.storage)
        : other === base || (hasParams && other.type.storage === storage);
      if (group === except || !mayOverlap) return true;
      this.write(group, group.place);
      return false;
    });
  }

  flush(): void {
    if (!this.groups.length) return;
    for (const group of this.groups) this.write(group, group.place);
    this.groups = [];
  }

  private isFull({ value, parts }: Node, type: SpvType): boolean {
    if (value) return true;
    if (parts!.size !== (type.length || type.members.length) || parts!.size > MAX_PARTS) return false;
    for (const [index, part] of parts!) if (!this.isFull(part, partOf(type, index))) return false;
    return true;
  }

  private build({ value, parts }: Node, type: SpvType): Value {
    if (value) return value;
    return construct(
      this.f,
      type,
      Array.from({ length: parts!.size }, (_, i) => this.build(parts!.get(i)!, partOf(type, i))),
    );
  }

  private write(node: Node, place: Place): void {
    const { f } = this;
    if (node.value || (isShorterWhole(node.parts!, place) && this.isFull(node, place.type))) {
      const { origin } = f.code;
      f.code.origin = node.origin;
      f.code.begin(Op.Store).word(pointerTo(f, place).id).word(this.build(node, place.type).id);
      f.end();
      f.code.origin = origin;
    } else for (const [index, part] of node.parts!) this.write(part, withIndex(f, place, index));
  }
}
