import { wgslLimits } from "../limits.js";
import type { Expression } from "../syntax/tree.js";
import {
  ABSTRACT,
  ABSTRACT_INT,
  type Access,
  type AddressSpace,
  CONSTRUCTIBLE,
  commonScalar,
  F32,
  HAS_ARRAY,
  HAS_LONG_ARRAY,
  I32,
  matrixOf,
  newType,
  OVERRIDE_SIZED,
  RUNTIME_SIZED,
  resultStruct,
  roundUp,
  type Type,
  VOID,
  vectorOf,
} from "./types.js";

/** The types of which there is no end, and which therefore last only as long as their module. */
export class TypeTable {
  private readonly made = new Map<Type, Map<unknown, Type>>();

  private madeFrom(element: Type): Map<unknown, Type> {
    let types = this.made.get(element);
    if (!types) {
      types = new Map();
      this.made.set(element, types);
    }
    return types;
  }

  /** An array, or a buffer if the element is `VOID`. A count of 0 makes it runtime-sized. */
  arrayOf(element: Type, count: number | Expression): Type {
    const known = typeof count === "number";
    // Two counts that depend on overrides are equal only if both are the name of the same one.
    const named = !known && count.kind === "identifier";
    const key = named ? count.declaration : count;
    const types = this.madeFrom(element);
    let type = types.get(key);
    if (type) return type;

    const fixed = known ? count : 0;
    const sizing = !known ? OVERRIDE_SIZED : count === 0 ? RUNTIME_SIZED : 0;
    const written = known ? count : named ? count.name : "an override expression";
    if (element === VOID) {
      type = newType("buffer", count ? `buffer<${written}>` : "buffer", sizing, undefined, fixed);
      type.size = fixed;
    } else {
      const inherited = sizing ? element.traits & ~CONSTRUCTIBLE : element.traits;
      const traits = inherited | sizing | HAS_ARRAY | (fixed > wgslLimits.arrayElements ? HAS_LONG_ARRAY : 0);
      type = newType("array", `array<${element.name}${count ? `, ${written}` : ""}>`, traits, element, fixed);
      type.align = element.align;
      type.stride = roundUp(element.align, element.size);
      type.size = (fixed || 1) * type.stride;
    }
    if (!known) type.countExpression = count;
    types.set(key, type);
    return type;
  }

  pointerTo(element: Type, space: AddressSpace, access: Access): Type {
    const types = this.madeFrom(element);
    const key = space === "storage" ? access : space;
    let type = types.get(key);
    if (type) return type;
    type = newType("pointer", `ptr<${space}, ${element.name}${key === space ? "" : `, ${access}`}>`, 0, element);
    type.space = space;
    type.access = access;
    types.set(key, type);
    return type;
  }

  /** The type of the same shape that is made of another scalar. */
  withScalar(type: Type, scalar: Type): Type {
    if (type.scalar === scalar) return type;
    switch (type.kind) {
      case "matrix":
        return matrixOf(scalar, type.count, type.element.count);
      case "array":
        return this.arrayOf(this.withScalar(type.element, scalar), type.count);
      case "struct":
        return resultStruct(
          type.members[1].name === "exp" ? "frexp" : "modf",
          vectorOf(scalar, type.members[0].type.count),
        );
      default:
        return vectorOf(scalar, type.count);
    }
  }

  /** Whether a value of one type converts to the other by itself. */
  converts(from: Type, to: Type): boolean {
    if (from === to) return true;
    if (!(from.traits & ABSTRACT) || commonScalar(from.scalar, to.scalar) !== to.scalar) return false;
    return from.kind === to.kind && from.count === to.count && this.withScalar(from, to.scalar) === to;
  }

  concrete(type: Type): Type {
    return type.traits & ABSTRACT ? this.withScalar(type, type.scalar === ABSTRACT_INT ? I32 : F32) : type;
  }
}
