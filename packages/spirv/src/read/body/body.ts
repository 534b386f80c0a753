import {
  Access,
  after,
  atStart,
  type BitSize,
  type Block,
  Builder,
  type CfList,
  composeSwizzles,
  cursorBlock,
  type Def,
  type DerefInstr,
  type DerefVarInstr,
  derefParent,
  Flag,
  type Instr,
  identitySwizzle,
  type Literal,
  lastInstr,
  repeatSwizzle,
  type ShaderFunction,
  type Shape,
  type SourceLocation,
  type SpecConstant,
  SsaBuilder,
  type Swizzled,
  type Type,
  uncheckedVariable,
  type Variable,
} from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { type Entry, globalVariable } from "../entry.js";
import { Dominators } from "../flow/dominators.js";
import type { Module } from "../module/module.js";
import { isAggregate, type TypeInfo } from "../module/types.js";
import type { Aggregate } from "./aggregates.js";

/** The result of `OpSampledImage`. */
export interface SampledImage {
  readonly kind: "sampled";
  readonly texture: DerefInstr;
  readonly sampler: DerefInstr;
}

/** The result of `OpImageTexelPointer`. */
export interface Texel {
  readonly kind: "texel";
  readonly image: DerefInstr;
  readonly coord: number;
  readonly sample: number;
}

/** Some components of a value. ALU instructions read through it; for any other use, a `mov` is put where it stood. */
interface View extends Swizzled, Shape {
  readonly kind: "view";
  readonly block: Block;
  readonly previous: Instr | undefined;
  readonly origin: SourceLocation | undefined;
  readonly flags: number;
  name: string | undefined;
}

/** What an ALU instruction can read. */
export type Source = Def | View;

/** What an id can stand for. An image or a sampler is the deref that it was loaded through. */
export type Value = Def | Aggregate;

/** One function while its body is read: the builder, and the value of each id. */
export class Body {
  readonly m: Module;
  readonly words: Int32Array;
  readonly b: Builder;
  readonly ssa: SsaBuilder;
  readonly dominators: Dominators;
  /** The values of the ids that are not one IR value. */
  readonly others = new Map<number, Aggregate | SampledImage | Texel>();
  /** Values that are used outside the list that defines them, and so may not dominate their uses. */
  readonly escaped = new Set<Def>();
  /** Counts of writes to function, private and all other memory. */
  readonly writes = [0, 0, 0];
  /** Locals that were given a constant array. */
  readonly filled = new Map<DerefVarInstr, TypeInfo>();
  /** The volatile and coherent bits of what pointer parameters point to. */
  readonly paramAccess = new Map<Def, number>();
  /** Where `OpReturnValue` stores. */
  result: { readonly deref: DerefInstr; readonly info: TypeInfo } | undefined = undefined;
  /** It has made a call, so that private variables may have been used. */
  hasCalled = false;
  private readonly top: Builder;
  private lastShared: Def | undefined = undefined;
  /** Integers by value, and booleans and undefined values under negative keys. */
  private readonly numbers = new Map<number, Def>();
  private readonly roots = new Map<Variable, DerefVarInstr>();

  constructor(
    readonly entry: Entry,
    readonly fn: ShaderFunction,
  ) {
    this.m = entry.m;
    this.words = entry.m.words;
    this.b = new Builder(fn);
    this.ssa = new SsaBuilder(this.b);
    this.top = new Builder(fn);
    this.dominators = new Dominators(entry.m);
  }

  /** The block being filled. */
  get block(): Block {
    return cursorBlock(this.b.cursor);
  }

  /** Gives what is built next the source location of the instruction at `at`. */
  locate(at: number): void {
    this.b.origin = this.m.lines?.at(at);
  }

  /** A builder for something that the whole function shares, which must then be passed to `shared`. */
  private atTop(): Builder {
    this.top.cursor = this.lastShared ? after(this.lastShared) : atStart(this.fn.body.first);
    this.top.origin = undefined;
    return this.top;
  }

  private shared<T extends Def>(def: T): T {
    this.lastShared = def;
    return def;
  }

  /** A 32-bit integer. */
  int(value: number): Def {
    let def = this.numbers.get(value);
    if (!def) {
      def = this.shared(this.atTop().constant([value], 32));
      this.numbers.set(value, def);
    }
    return def;
  }

  bool(value: boolean): Def {
    const key = value ? -1 : -2;
    if (!this.numbers.has(key)) this.numbers.set(key, this.shared(this.atTop().bool(value)));
    return this.numbers.get(key)!;
  }

  undef(numComponents: number, bitSize: BitSize): Def {
    const key = -(bitSize * 32 + numComponents);
    if (!this.numbers.has(key)) this.numbers.set(key, this.shared(this.atTop().undef(numComponents, bitSize)));
    return this.numbers.get(key)!;
  }

  constant(constant: Literal | SpecConstant): Def {
    const { components: numComponents, bitSize } = constant.type;
    const top = this.atTop();
    if (constant.kind === "literal") return this.shared(top.constant(constant.values, bitSize));
    return this.shared(top.intrinsic("load_spec_constant", [], { specConstant: constant, numComponents, bitSize }));
  }

  /** The function's one `deref_var` of a variable. */
  root(variable: Variable): DerefVarInstr {
    let root = this.roots.get(variable);
    if (!root) {
      root = this.newRoot(variable);
      this.roots.set(variable, root);
    }
    return root;
  }

  newRoot(variable: Variable): DerefVarInstr {
    return this.shared(this.atTop().derefVar(variable));
  }

  local(type: Type, name = ""): Variable {
    const variable = uncheckedVariable("function_temp", type, name);
    variable.origin = this.b.origin;
    this.fn.locals.push(variable);
    return variable;
  }

  /** Notes that a value is used here. One from a list around this place dominates it; any other must be checked. */
  reach<T extends Source>(source: T): T {
    const home = source.block.list;
    if (home === this.fn.body) return source;
    let list: CfList = this.block.list;
    while (list !== home) {
      const owner = list.owner!;
      if (owner.kind === "function") {
        this.escaped.add(source.kind === "view" ? source.def : source);
        break;
      }
      list = owner.list;
    }
    return source;
  }

  /** An id's IR value in this function, if it has one so far. */
  private known(id: number): Source | undefined {
    const { m, dominators } = this;
    if (m.homes[id] !== dominators.label) dominators.check(id);
    const source = m.defs[id];
    return source?.block.fn === this.fn ? source : undefined;
  }

  /** An id's value, if it is not one IR value. */
  other(id: number): Aggregate | SampledImage | Texel | undefined {
    this.dominators.check(id);
    return this.others.get(id);
  }

  /** Makes the value of a constant, an undefined value or a global variable, the first time that it is used. */
  private materialise(id: number, what: string): Def {
    const { m } = this;
    const constant = m.constants[id];
    let def: Def;
    if (constant && constant.kind !== "composite" && constant.kind !== "zero") def = this.constant(constant);
    else {
      const op = m.opcodeOf(id);
      if (op === Op.Variable || op === Op.UntypedVariableKHR) def = this.newRoot(globalVariable(this.entry, id));
      else {
        const info = m.typeOf(id);
        if (op !== Op.Undef || !info.components) m.expected(id, `${what} that is defined before this use`);
        def = this.undef(info.components, info.bitSize);
      }
    }
    m.defs[id] = def;
    return def;
  }

  /** A scalar, a vector, a matrix or a device address, for an ALU instruction to read. */
  source(id: number): Source {
    const known = this.known(id);
    if (known?.block.list === this.fn.body && known.kind !== "deref") return known;
    const def = this.m.places[id] ? undefined : (known ?? this.materialise(id, "a scalar, vector or matrix"));
    if (!def || (def.kind === "deref" && def.mode !== "global")) {
      if (this.m.typeOf(id).storage >= 0) this.m.unsupported("a logical pointer as a value (VariablePointers)");
      this.m.unsupported("an image or a sampler as a value");
    }
    return this.reach(def);
  }

  /** The same as a value of its own. */
  def(id: number): Def {
    const source = this.source(id);
    if (source.kind !== "view") return source;
    const b = new Builder(source.previous ? after(source.previous) : atStart(source.block));
    b.origin = source.origin;
    b.flags = source.flags;
    const mov = b.value(source);
    mov.name = source.name;
    this.m.defs[id] = mov;
    return this.reach(mov);
  }

  /** An integer with one component. */
  scalar(id: number): Def {
    const def = this.def(id);
    return def.numComponents === 1 && def.bitSize > 1 ? def : this.m.expected(id, "one integer");
  }

  condition(id: number): Def {
    const def = this.def(id);
    return def.numComponents === 1 && def.bitSize === 1 ? def : this.m.expected(id, "one boolean");
  }

  /** The deref of a pointer, whose type is `info`. */
  pointer(id: number, info: TypeInfo = this.m.typeOf(id)): DerefInstr {
    if (info.storage < 0) this.m.expected(id, "a pointer");
    if (!info.components) return this.reach(this.known(id) ?? this.materialise(id, "a pointer")) as DerefInstr;
    const def = this.def(id);
    const op = this.m.opcodeOf(id);
    // Only a chain knows the layout of a matrix; any other address is what its type says.
    if (def.kind === "deref" && (op === Op.CopyObject || (op >= Op.AccessChain && op <= Op.PtrAccessChain))) return def;
    return this.b.derefCast(def, "global", info.parts[0].type!, { stride: this.m.decorations[info.id]?.stride ?? 0 });
  }

  /** A logical pointer as the first element of an array, which only the full reader has. */
  strided(_base: DerefInstr, _stride: number): DerefInstr {
    return this.m.unsupported("arithmetic on a logical pointer (VariablePointers)");
  }

  /** An image, a sampler, or an array of them. */
  handle(id: number): DerefInstr {
    const def = this.m.typeOf(id).isOpaque ? this.known(id) : undefined;
    return def?.kind === "deref" ? this.reach(def) : this.m.expected(id, "an image or a sampler that has been loaded");
  }

  /** Any data, whose type is `info`. */
  value(id: number, info: TypeInfo): Value {
    if (info.components || !isAggregate(info) || info.isOpaque) return this.def(id);
    const { m } = this;
    const other = this.other(id);
    const constant = m.constants[id];
    if (constant || m.opcodeOf(id) === Op.Undef) return { kind: "constant", info, constant };
    return (other as Aggregate | undefined) ?? m.expected(id, "a composite that is defined before this use");
  }

  /** Gives the instruction at `at` its value, which must have the shape of its result type. */
  define(at: number, def: Source): void {
    const { m, words } = this;
    const info = m.types[words[at + 1]] ?? m.type(words[at + 1]);
    if (def.numComponents !== info.components || def.bitSize !== info.bitSize) {
      m.fail(`the result is ${def.bitSize}x${def.numComponents}, which is not the type %${info.id}`);
    }
    const id = words[at + 2];
    if (m.names[id] && def.block === this.block && def.kind !== "load_const") def.name ??= m.name(id);
    m.defs[id] = def;
  }

  /** `define` for some components of a value. */
  defineSwizzle(at: number, source: Source, components: readonly number[]): void {
    const { b, block } = this;
    const { flags, origin } = b;
    const def = source.kind === "view" ? source.def : source;
    const swizzle = source.kind === "view" ? composeSwizzles(source.swizzle, components) : components;
    const numComponents = swizzle.length;
    if (!this.m.simplify || flags & Flag.nonUniform) this.define(at, b.alu("mov", [{ def, swizzle }], numComponents));
    else if (numComponents === def.numComponents && swizzle.every((component, i) => component === i))
      this.define(at, def);
    else {
      const { bitSize } = def;
      const previous = lastInstr(block);
      const name = undefined;
      this.define(at, { kind: "view", def, swizzle, numComponents, bitSize, block, previous, origin, flags, name });
    }
  }

  /** `define` for `count` components of a value, from `first` on. */
  defineSlice(at: number, source: Source, first: number, count: number): void {
    if (count === source.numComponents) this.define(at, source);
    else this.defineSwizzle(at, source, range(first, count));
  }

  /** `define` for data of any type. */
  defineValue(at: number, value: Value): void {
    if (isDef(value)) this.define(at, value);
    else this.others.set(this.words[at + 2], value);
  }

  /** The volatile and coherent bits of a deref's variable and members. */
  declaredAccess(deref: DerefInstr): number {
    if (!this.m.hasSharedAccess) return 0;
    let access = 0;
    for (let step = deref; ; step = derefParent(step)!) {
      if (step.op === "deref_var" || step.op === "deref_cast") {
        access |= step.op === "deref_var" ? step.variable.access : (this.paramAccess.get(step) ?? 0);
        return access & (Access.volatile | Access.coherent);
      }
      const { type } = derefParent(step)!;
      if (step.op === "deref_struct" && type.kind === "struct")
        access |= type.members[step.member].qualifiers?.access ?? 0;
    }
  }

  /** Notes that any memory may have been written. */
  clobber(): void {
    this.writes[0]++;
    this.writes[1]++;
    this.writes[2]++;
  }
}

export function range(first: number, count: number): readonly number[] {
  return count === 1 ? repeatSwizzle(first, 1) : identitySwizzle(count).map((i) => first + i);
}

export function isDef<T extends Value | Source>(value: T): value is Exclude<T, Aggregate> {
  return value.kind !== "parts" && value.kind !== "constant" && value.kind !== "loaded";
}
