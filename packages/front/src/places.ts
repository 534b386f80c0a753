import {
  childType,
  composeSwizzles,
  type Def,
  type DerefInstr,
  identitySwizzle,
  type NumericType,
  SsaBuilder,
  type SsaVariable,
  type StructType,
  type Type,
  vectorType,
} from "@nir/core";
import { AggregateBuilder } from "./aggregates.js";
import { elementComponents, fitsInValues, type Numeric, scalars, shapeOf, swizzle, type Value } from "./values.js";

/** Some components of a scalar, a vector or a matrix. */
export interface Selection {
  readonly kind: "selection";
  readonly type: Type;
  readonly whole: Place;
  readonly components: readonly number[];
}

/** What can be assigned to: memory, a local that is held as SSA values, or a part of either. */
export type Place =
  | DerefInstr
  | Selection
  | { readonly kind: "held"; readonly type: Type; readonly variable: SsaVariable }
  | { readonly kind: "members"; readonly type: StructType; readonly members: readonly Place[] }
  /** The component or the column that a run-time index chooses, of what is no deref. */
  | { readonly kind: "indexed"; readonly type: Type; readonly whole: Place; readonly index: Def };

/** The part of `FunctionBuilder` that declares locals, and loads and stores places. */
export class PlaceBuilder extends AggregateBuilder {
  protected readonly ssa: SsaBuilder = new SsaBuilder(this.b);
  /** How many loops are around the cursor. */
  protected loopDepth = 0;

  private hold(type: Type, name: string): Place {
    if (type.kind !== "struct")
      return { kind: "held", type, variable: this.ssa.declare(shapeOf(type), name, this.b.flags) };
    const members = type.members.map((member) => this.hold(member.type, name && `${name}_${member.name}`));
    return { kind: "members", type, members };
  }

  /** Declares a local at the cursor. It is held as SSA values unless it has an array or is large. */
  local(type: Type, name: string, initial?: Value): Place {
    const place = fitsInValues(type) ? this.hold(type, name) : this.temporary(type, name);
    // Outside loops a declaration is reached once in a call, so its constant can be there from the start.
    if (place.kind === "deref" && place.op === "deref_var" && initial?.kind === "constant" && !this.loopDepth)
      place.variable.initializer = initial.constant;
    else if (initial) this.store(place, initial);
    return place;
  }

  private selection(whole: Place, type: Type, components: readonly number[]): Selection {
    return whole.kind === "selection"
      ? { ...whole, type, components: composeSwizzles(whole.components, components) }
      : { kind: "selection", type, whole, components };
  }

  /** A member, an element, a column or a component of a place. An index that is a number must be in range. */
  access(whole: Place, index: number | Def): Place {
    if (whole.kind === "deref") return this.child(whole, index);
    if (whole.kind === "members") return whole.members[index as number];
    const type = childType(whole.type);
    if (typeof index === "number") return this.selection(whole, type, elementComponents(type, index));
    if (whole.kind !== "selection" || whole.whole.kind !== "deref") return { kind: "indexed", type, whole, index };
    // Storing a swizzle back would write components that another lane may own.
    return this.child(whole.whole, this.def(this.part(this.literal(whole.components), whole.type, index)));
  }

  /** Some components of a place that holds a scalar or a vector. */
  select(whole: Place, components: readonly number[]): Place {
    const { base, bitSize, kind } = whole.type as NumericType;
    if (components.length === 1) return kind === "scalar" ? whole : this.access(whole, components[0]);
    return this.selection(whole, vectorType(base, bitSize, components.length), components);
  }

  load(place: Place): Value {
    switch (place.kind) {
      case "deref":
        return this.read(place);
      case "held":
        return this.ssa.load(place.variable);
      case "selection":
        return swizzle(this.load(place.whole) as Numeric, place.components);
      case "indexed":
        return this.part(this.load(place.whole), place.whole.type, place.index);
      case "members":
        return this.composite(
          place.type,
          place.members.map((member) => this.load(member)),
        );
    }
  }

  private storeSelection({ whole, components }: Selection, value: Numeric): void {
    const positions = identitySwizzle(shapeOf(whole.type).numComponents).map((i) => components.indexOf(i));
    if (whole.kind === "deref") {
      const spread = positions.map((at) => Math.max(at, 0));
      const writeMask = components.reduce((mask, i) => mask | (1 << i), 0);
      this.write(whole, swizzle(value, spread), writeMask);
      return;
    }
    const old = positions.includes(-1) ? scalars(this.load(whole) as Numeric) : [];
    const given = scalars(value);
    this.store(whole, this.b.vec(positions.map((at, i) => given[at] ?? old[i])));
  }

  private storeIndexed(whole: Place, index: Def, value: Value): void {
    const { type } = whole;
    const old = this.load(whole) as Numeric;
    if (type.kind === "vector") {
      this.store(whole, this.b.alu(`vector_insert${type.length as 2}`, [old, value as Numeric, index]));
      return;
    }
    const matrix = this.spill(old, type);
    this.write(this.child(matrix, index), value);
    this.store(whole, this.read(matrix));
  }

  store(place: Place, value: Value): void {
    if (place.kind === "deref") this.write(place, value);
    else if (place.kind === "held") this.ssa.store(place.variable, value as Numeric);
    else if (place.kind === "selection") this.storeSelection(place, value as Numeric);
    else if (place.kind === "indexed") this.storeIndexed(place.whole, place.index, value);
    else for (let i = 0; i < place.members.length; i++) this.store(place.members[i], this.part(value, place.type, i));
  }
}
