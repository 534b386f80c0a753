import type { BitSize } from "../alu/index.js";
import type { SpecConstant } from "../ir/constant.js";
import type { Def, Shape } from "../ir/instr.js";
import type { Shader, ShaderFunction } from "../ir/shader.js";
import { slotFault } from "../ir/slot-names.js";
import type { Variable } from "../ir/variable.js";
import type { Subject } from "../text/index.js";
import type { Type } from "../types/types.js";
import type { Fault } from "./index.js";

export function isBitSize(size: number): size is BitSize {
  return size === 32 || size === 1 || size === 16 || size === 64 || size === 8;
}

export function isWidth(count: number): boolean {
  return (count | 0) === count && count >= 1 && count <= 16;
}

/** Whether a constant's component has the form that its size asks for. */
export function fitsBits(bits: unknown, bitSize: number): boolean {
  if (bitSize === 64) return typeof bits === "bigint" && bits === BigInt.asUintN(64, bits);
  return typeof bits === "number" && bits >>> 0 === bits && bits < 2 ** bitSize;
}

/** Whether these are the components of a constant of this shape. */
export function holdsBits({ numComponents, bitSize }: Shape, values: readonly unknown[]): boolean {
  return values.length === numComponents && values.every((bits) => fitsBits(bits, bitSize));
}

/** What the checks share: the faults so far, and what the shader declares. */
export class Context {
  readonly faults: Fault[] = [];
  /** What is being checked. */
  subject: Subject | undefined = undefined;
  readonly specConstants = new Set<SpecConstant>();
  readonly functions = new Set<ShaderFunction>();
  /** Each variable's function, or `undefined` for one of the shader's. */
  readonly variables = new Map<Variable, ShaderFunction | undefined>();
  /** The nesting depth of each type that has been checked. */
  readonly typeDepths = new Map<Type, number>();
  /** Types behind pointers, which wait their turn since they may form cycles. */
  readonly pointees: Type[] = [];
  /** The derefs that have no address. */
  readonly pointers: Def[] = [];
  /** Each function's `load_param` instructions, by parameter. */
  readonly parameterLoads = new Map<ShaderFunction, Def[][]>();
  /** Every use list can be followed. */
  usesAreSound = true;
  /** Walking the shader might never end. */
  tangled = false;

  constructor(private readonly shader: Shader) {}

  fault(message: string): false {
    this.faults.push({ message, subject: this.subject });
    return false;
  }

  /** Checks a shape; a width or a size of 0 or `undefined` allows any. */
  shape(what: string | number, found: Shape, components: number | undefined, bitSize: number | undefined): void {
    if ((components || found.numComponents) === found.numComponents && (bitSize || found.bitSize) === found.bitSize)
      return;
    const wanted = `${bitSize || found.bitSize}x${components || found.numComponents}`;
    const name = typeof what === "number" ? `source ${what}` : what;
    this.fault(`${name} must be ${wanted}, not ${found.bitSize}x${found.numComponents}`);
  }

  slot(slot: string | undefined): void {
    const fault = slotFault(slot, this.shader);
    if (fault) this.fault(fault);
  }

  spec(constant: SpecConstant): boolean {
    return this.specConstants.has(constant) || this.fault("a specialisation constant is not declared before its use");
  }
}
