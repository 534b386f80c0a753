import type { Constant, ConstValue } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import type { Module } from "./module.js";
import { specConstantAs } from "./spec-constants.js";
import { SMALL, type SpvType } from "./types.js";
import { literalWords, type Value } from "./value.js";

/** The module's constants. Equal ones are the same value. */
export class Constants {
  /** Specialisation constants, by the IR's object and, so that shaders share them, by what is said of them. */
  specs: Map<Constant | string, Value> | undefined = undefined;
  private readonly indices: (Value | undefined)[] = new Array(16);
  private composites: Map<Constant, Value> | undefined = undefined;

  constructor(private readonly module: Module) {}

  /** Closes the open instruction, which is a constant. */
  share(type: SpvType): Value {
    const { module } = this;
    if (type.holds & SMALL) module.types.requireArithmetic(type.holds);
    return module.share(module.globals, 0, type, -1);
  }

  scalar(type: SpvType, bits: ConstValue): Value {
    const { code } = this.module;
    if (type.bitSize === 1) code.value(bits ? Op.ConstantTrue : Op.ConstantFalse, type.id);
    else if (type.bitSize === 32) code.value(Op.Constant, type.id, bits as number);
    else code.value(Op.Constant, type.id).all(literalWords(type, bits));
    return this.share(type);
  }

  uint(value: number): Value {
    const { indices } = this;
    let constant = value < indices.length ? indices[value] : undefined;
    if (constant) return constant;
    constant = this.scalar(this.module.types.uint(), value);
    constant.literal = value | 0;
    if (value < indices.length) indices[value] = constant;
    return constant;
  }

  /** A scalar, a vector or a matrix, from the components of `values` that start at `start`. */
  numeric(type: SpvType, values: readonly ConstValue[], start = 0): Value {
    const { element } = type;
    if (type.kind === "opaque") return this.of({ kind: "zero" }, type);
    if (!element) return this.scalar(type, values[start]);
    const code = this.module.code.value(Op.ConstantComposite, type.id);
    for (let i = 0; i < type.length; i++) code.word(this.numeric(element, values, start + i * element.components).id);
    return this.share(type);
  }

  /** A scalar or a vector with the same bits in each component. */
  repeated(type: SpvType, bits: ConstValue): Value {
    return this.numeric(type, [bits, bits, bits, bits]);
  }

  composite(type: SpvType, parts: readonly Value[]): Value {
    let isSpec = false;
    for (let i = 0; i < parts.length; i++) isSpec ||= parts[i].isSpec;
    const code = this.module.code.value(isSpec ? Op.SpecConstantComposite : Op.ConstantComposite, type.id);
    for (let i = 0; i < parts.length; i++) code.word(parts[i].id);
    const value = this.share(type);
    value.isSpec = isSpec;
    return value;
  }

  undef(type: SpvType): Value {
    this.module.code.value(Op.Undef, type.id);
    return this.share(type);
  }

  /** An initialiser. */
  of(constant: Constant, type: SpvType): Value {
    if (constant.kind === "literal") return this.numeric(type, constant.values);
    if (constant.kind === "zero") {
      this.module.code.value(Op.ConstantNull, type.id);
      return this.share(type);
    }
    if (constant.kind !== "composite") return specConstantAs(this.module, constant, type);
    const known = this.composites?.get(constant);
    if (known?.type === type) return known;
    const parts = constant.elements.map((element, i) => this.of(element, type.element ?? type.members[i]));
    const value = this.composite(type, parts);
    this.composites ??= new Map();
    this.composites.set(constant, value);
    return value;
  }
}
