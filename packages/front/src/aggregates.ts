import {
  Access,
  after,
  atStart,
  type BitSize,
  Builder,
  type Constant,
  type ConstValue,
  childType,
  cursorBlock,
  type Def,
  type DerefInstr,
  type DerefVarInstr,
  declaredAccess,
  derefPath,
  Flag,
  identitySwizzle,
  intToBits,
  isReadOnlyMode,
  lastInstr,
  requireCore,
  type Shader,
  type ShaderFunction,
  type Type,
  uncheckedVariable,
  type Variable,
} from "@nir/core";
import {
  type Aggregate,
  elementComponents,
  fitsInValues,
  isAggregate,
  isAggregateType,
  type Load,
  type Numeric,
  plainType,
  type Site,
  shapeOf,
  swizzle,
  type Value,
} from "./values.js";

/** The read-only variables that hold each shader's constant arrays. One zero stands for every type's, so those go by type. */
const tables = /* @__PURE__ */ new WeakMap<Shader, Map<Constant | Type, Variable>>();

/** The part of `FunctionBuilder` that makes constants, and moves structs and arrays about. */
export class AggregateBuilder {
  /** Stands at the end of the code so far. Set its `origin` and `flags` as you go. */
  readonly b: Builder;
  private readonly top: Builder;
  private readonly shared = new Map<number | string | Variable | Constant, Def>();
  /** Counts writes. A load that has been put off is stale if its memory was written at a later time. */
  private time = 0;
  /** When each local was last written, by the root of its derefs. Under `undefined`, any other memory. */
  private readonly written = new Map<DerefInstr | undefined, number>();
  private allWritten = 0;

  constructor(readonly fn: ShaderFunction) {
    requireCore(fn.shader, "@nir/front", "next");
    this.b = new Builder(fn);
    this.top = new Builder(fn);
  }

  /** A value that the whole function shares. It has no sources and no location, and goes before all else. */
  private once<Made extends Def>(key: number | string | Variable | Constant, make: (b: Builder) => Made): Made {
    let def = this.shared.get(key);
    if (!def) {
      this.top.cursor = atStart(this.fn.body.first);
      this.top.origin = undefined;
      def = make(this.top);
      this.shared.set(key, def);
    }
    return def as Made;
  }

  /** A constant with these bits. */
  literal(values: readonly ConstValue[], bitSize: BitSize = 32): Def {
    const key = bitSize === 32 && values.length === 1 ? (values[0] as number) : `${bitSize} ${values}`;
    return this.shared.get(key) ?? this.once(key, (b) => b.constant(values, bitSize));
  }

  int(value: number): Def {
    return this.literal([value >>> 0]);
  }

  bool(value: boolean): Def {
    return this.literal([value ? 1 : 0], 1);
  }

  /** A constant of any type, or a specialisation constant that is in the shader's table. */
  constant(constant: Constant, type: Type): Value {
    if (constant.kind === "literal") return this.literal(constant.values, constant.type.bitSize);
    if (constant.kind === "composite" || isAggregateType(type)) return { kind: "constant", type, constant };
    const shape = shapeOf(type);
    if (constant.kind !== "zero")
      return this.once(constant, (b) => b.loadSpecConstant({ specConstant: constant, ...shape }));
    const zero = intToBits(0, shape.bitSize);
    return this.literal(
      identitySwizzle(shape.numComponents).map(() => zero),
      shape.bitSize,
    );
  }

  /** The deref of a whole variable. */
  root(variable: Variable): DerefVarInstr {
    return (this.shared.get(variable) as DerefVarInstr) ?? this.once(variable, (b) => b.derefVar(variable));
  }

  /** A new local in memory. */
  temporary(type: Type, name = ""): DerefVarInstr {
    const variable = uncheckedVariable("function_temp", plainType(type), name);
    variable.origin = this.b.origin;
    this.fn.locals.push(variable);
    return this.root(variable);
  }

  /** A value as one `Def`, which intrinsics, derefs and phis need. ALU instructions take a `Numeric` as it is. */
  def(value: Value): Def {
    return this.b.value(value as Numeric);
  }

  /** The bits of `Access` for a load or a store. With `canReorder`, nothing writes the memory while the shader runs. */
  protected accessOf({ flags, mode }: DerefInstr): number {
    return flags & Flag.nonUniform && (mode === "ssbo" || mode === "ubo") ? Access.nonUniform : 0;
  }

  /** Says that `deref`, or else any memory but the locals, may have changed. Call it after a barrier or an atomic. */
  noteWrite(deref?: DerefInstr): void {
    this.written.set(deref && this.memoryOf(deref), ++this.time);
  }

  /** A loop may write anything before the next time round. */
  protected noteLoop(): void {
    this.allWritten = ++this.time;
  }

  private memoryOf(deref: DerefInstr): DerefInstr | undefined {
    return deref.mode === "function_temp" ? derefPath(deref)[0] : undefined;
  }

  private site(): Site {
    const block = cursorBlock(this.b.cursor);
    // What the function shares goes before its first instruction, and so must what is put here later.
    const previous = lastInstr(block) ?? (block === this.fn.body.first ? this.int(0) : undefined);
    return { block, previous, origin: this.b.origin };
  }

  /** Fills a new local at a site that has been passed. */
  private fillAt(site: Site, type: Type, fill: (local: DerefInstr) => void): DerefInstr {
    const { b } = this;
    const { cursor, flags, origin } = b;
    b.cursor = site.previous ? after(site.previous) : atStart(site.block);
    b.flags = 0;
    b.origin = site.origin;
    const local = this.temporary(type);
    fill(local);
    b.cursor = cursor;
    b.flags = flags;
    b.origin = origin;
    return local;
  }

  private copy(to: DerefInstr, from: DerefInstr): void {
    this.b.intrinsic("copy_deref", [to, from], { dstAccess: this.accessOf(to), srcAccess: this.accessOf(from) });
  }

  private snapshot(load: Load): void {
    load.deref = this.fillAt(load, load.deref.type, (local) => this.copy(local, load.deref));
    load.time = Infinity;
  }

  /** A member, an element, a column or a component of what a deref points to. */
  protected child(deref: DerefInstr, index: number | Def): DerefInstr {
    const { b } = this;
    const { flags } = b;
    b.flags |= deref.flags & Flag.nonUniform;
    const child =
      deref.type.kind === "struct"
        ? b.derefStruct(deref, index as number)
        : b.derefArray(deref, typeof index === "number" ? this.int(index) : index);
    b.flags = flags;
    return child;
  }

  private table(constant: Constant, type: Type): DerefInstr {
    const { shader } = this.fn;
    const known = tables.get(shader) ?? new Map<Constant | Type, Variable>();
    const key = constant.kind === "zero" ? plainType(type) : constant;
    if (!known.has(key)) {
      const variable = uncheckedVariable("constant", plainType(type), "", { initializer: constant });
      shader.variables.push(variable);
      tables.set(shader, known.set(key, variable));
    }
    return this.root(known.get(key)!);
  }

  /** Memory that holds an aggregate now. It must not be written. */
  locate(value: Aggregate): DerefInstr {
    if (value.kind === "constant") return this.table(value.constant, value.type);
    if (value.kind === "parts") {
      value.deref ??= this.fillAt(value, value.type, (local) => this.write(local, value));
      return value.deref;
    }
    const { load } = value;
    if (load.time < Math.max(this.allWritten, this.written.get(this.memoryOf(load.deref)) ?? 0)) this.snapshot(load);
    return value.path.reduce<DerefInstr>((deref, index) => this.child(deref, index), load.deref);
  }

  /** Loads any type from memory. Memory that `isSettled` is never written again. */
  protected read(deref: DerefInstr, isSettled = false): Value {
    const { type } = deref;
    if (type.kind === "image" || type.kind === "sampler") return deref;
    const access = this.accessOf(deref);
    if (!isAggregateType(type)) return this.b.intrinsic("load_deref", [deref], access ? { access } : undefined);
    const stays = isSettled || isReadOnlyMode(deref.mode) || access & Access.canReorder;
    const load: Load = { ...this.site(), deref, time: stays ? Infinity : this.time };
    // Other lanes may write volatile or coherent memory at any time, so its load can be neither put off nor repeated.
    if (!stays && declaredAccess(deref)) this.snapshot(load);
    return { kind: "loaded", type, load, path: [] };
  }

  /** Stores any type to memory. */
  protected write(deref: DerefInstr, value: Value, writeMask?: number): void {
    if (!isAggregate(value)) {
      const access = this.accessOf(deref);
      this.b.intrinsic(
        "store_deref",
        [deref, this.def(value)],
        access || writeMask ? { access, writeMask } : undefined,
      );
    } else if (value.kind === "parts") {
      for (let i = 0; i < value.parts.length; i++) this.write(this.child(deref, i), value.parts[i]);
    } else if (value.kind === "constant" && value.type.kind === "struct" && fitsInValues(value.type)) {
      for (let i = 0; i < value.type.members.length; i++)
        this.write(this.child(deref, i), this.part(value, value.type, i));
    } else this.copy(deref, this.locate(value));
    this.noteWrite(deref);
  }

  /** A new local that holds a value. */
  spill(value: Value, type: Type): DerefInstr {
    const local = this.temporary(type);
    this.write(local, value);
    return local;
  }

  /** A struct or an array with these members or elements. */
  composite(type: Type, parts: readonly Value[]): Value {
    const value: Aggregate = { kind: "parts", ...this.site(), type, parts, deref: undefined };
    // Nested ones could otherwise share parts, and be written out exponentially often.
    const isNested = !fitsInValues(type) && parts.some((part) => part.kind === "parts" && !fitsInValues(part.type));
    return isNested ? this.read(this.locate(value), true) : value;
  }

  /** A member, an element, a column or a component of a value of `type`. An index that is a number must be in range. */
  part(whole: Value, type: Type, index: number | Def): Value {
    const inner = childType(type, type.kind === "struct" ? (index as number) : undefined);
    if (!isAggregate(whole)) {
      if (typeof index === "number") return swizzle(whole, elementComponents(inner, index));
      if (type.kind === "vector") return this.b.alu(`vector_extract${type.length as 2}`, [whole, index]);
      return this.read(this.child(this.spill(whole, type), index));
    }
    if (whole.kind === "loaded" && isAggregateType(inner))
      return { ...whole, type: inner, path: [...whole.path, index] };
    if (whole.kind === "loaded" || typeof index !== "number")
      return this.read(this.child(this.locate(whole), index), true);
    if (whole.kind === "parts") return whole.parts[index];
    return this.constant(whole.constant.kind === "composite" ? whole.constant.elements[index] : whole.constant, inner);
  }
}
