import {
  type Def,
  type DerefInstr,
  declaredAccess,
  Flag,
  type Indices,
  type Type as IrType,
  type ResultShape,
  scalarType,
} from "@nir/core";
import { FunctionBuilder, type Numeric, type Place, type Value } from "@nir/front";
import type { Expression, Variable } from "../../check/tree.js";
import type { Type } from "../../language/types.js";
import { bitsOf, ZERO } from "../constants.js";
import type { Instance, Module } from "../module.js";
import { isRelaxed } from "../types.js";

/** A struct that holds samplers, or an array of such structs. */
export interface Mixed {
  readonly kind: "mixed";
  readonly data: Place | undefined;
  readonly handles: readonly DerefInstr[];
}

/** An operation takes the highest precision of its operands. Constants and booleans have none. */
export const Precision = { none: 0, relaxed: 1, high: 2 } as const;

export function precisionOf(flags: number): number {
  return isRelaxed(flags) ? Precision.relaxed : Precision.high;
}

/** Arrays of more scalars than this are gone through by a loop. */
const MAX_UNROLLED = 64;

/** One function on its way to the IR. */
export abstract class Body extends FunctionBuilder {
  readonly places: Map<Variable, Place | Mixed> = new Map();
  /** The highest precision among the operands that the current expression has evaluated. */
  precision: number = Precision.none;
  /** What is assigned to `precise` variables. */
  readonly precise: Def[] = [];
  /** Whether the innermost loop chooses among samplers. */
  indexesSamplers = false;
  readonly isWebGl: boolean;

  constructor(
    readonly module: Module,
    readonly instance: Instance,
  ) {
    super(instance.fn);
    this.isWebGl = module.checked.dialect.isWebGl;
  }

  /** Evaluates an expression. What a `void` one gives means nothing. */
  abstract value(expression: Expression): Value;

  numeric(expression: Expression): Numeric {
    return this.value(expression) as Numeric;
  }

  /** Evaluates an operand whose precision has no bearing on the result, such as an index. */
  aside(expression: Expression): Def {
    const { precision } = this;
    const def = this.def(this.value(expression));
    this.precision = precision;
    return def;
  }

  /** Gives the next instructions the location of a place in the source. */
  standAt(at: number): void {
    this.b.origin = this.module.checked.origin(at);
  }

  /** Makes the next instructions those of an expression whose operands have been evaluated. */
  begin({ at, type }: Expression): void {
    this.standAt(at);
    this.b.flags = this.precision === Precision.relaxed && type.base && type.bitSize === 32 ? Flag.relaxedPrecision : 0;
  }

  typeOf(type: Type): IrType {
    return this.module.types.plain(type);
  }

  /** One number, as a scalar of a numeric type. */
  number(value: number, type: Type): Def {
    return this.literal(bitsOf([value], type), type.bitSize);
  }

  /** The components of an argument that the IR holds as numbers, and that therefore cannot be specialised. */
  known({ kind, value, at }: Expression): number[] {
    if (kind !== "constant")
      this.module.checked.refuse("unsupported", at, "a specialisation constant here is not supported");
    return (value as number[]).flat();
  }

  /** An intrinsic whose name is worked out from that of a function. */
  intrinsic(op: string, srcs: readonly Def[], options?: Partial<Indices> & ResultShape): Def {
    return this.b.intrinsic(op as "debug_printf", srcs, options);
  }

  zero(type: Type): Value {
    return this.constant(ZERO, this.typeOf(type));
  }

  protected override accessOf(deref: DerefInstr): number {
    const { mode } = deref;
    return (
      super.accessOf(deref) | (mode === "ssbo" || mode === "global" || mode === "shared" ? declaredAccess(deref) : 0)
    );
  }

  /** The bits of `Access` for an atomic. */
  atomicAccess(deref: DerefInstr): number {
    return this.accessOf(deref);
  }

  /** Builds code for each member, element or column of a type. */
  forEachPart(type: Type, at: number, visit: (index: number | Def, part: Type) => void): void {
    const { kind, members, element, length, specLength } = type;
    if (kind !== "array" || (!specLength && type.components <= MAX_UNROLLED)) {
      for (let i = 0; i < (members.length || length); i++) {
        this.module.spend(at);
        visit(i, members[i]?.type ?? element);
      }
      return;
    }
    const end = specLength ? this.aside(specLength) : this.int(length);
    const counter = this.local(scalarType("int"), "", this.int(0));
    this.loop(() => {
      const index = this.def(this.load(counter));
      this.breakUnless(this.b.ilt(index, end));
      visit(index, element);
      this.store(counter, this.b.iadd(index, this.int(1)));
    });
  }

  /** What is assigned to `precise` variables, once the function is finished. */
  preciseValues(): Def[] {
    return this.precise.map((def) => this.ssa.resolve(def));
  }
}
