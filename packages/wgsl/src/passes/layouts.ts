import {
  type ArrayType,
  aluFamilyOp,
  arrayType,
  type Builder,
  type Def,
  type DerefInstr,
  derefPath,
  type IntrinsicInstr,
  identitySwizzle,
  type MatrixType,
  matrixType,
  removeInstr,
  type Shader,
  type StructMember,
  type StructType,
  setSrc,
  structType,
  type Type,
  type Variable,
} from "@nir/core";
import { alignOf, columnStride, roundUp, sizeOf } from "../layout.js";
import { checkAccesses } from "./check.js";
import { retype, usedVariables } from "./derefs.js";
import { concatenate } from "./matrices.js";
import { lowerToWords } from "./words.js";

/** Finds types that WGSL lays out over the same bytes. `undefined` means that there is none. */
class Fitter {
  /** The structs that only pad an element to its array's stride. */
  readonly wrappers = new Set<Type>();
  private readonly structs = new Map<Type, Type | undefined>();

  constructor(private readonly isUniform: boolean) {}

  fit(type: Type): Type | undefined {
    if (type.kind === "array") return this.fitArray(type);
    if (type.kind === "matrix") return this.fitMatrix(type);
    if (type.kind !== "struct") return type;
    if (!this.structs.has(type)) this.structs.set(type, this.fitStruct(type));
    return this.structs.get(type);
  }

  private fitArray(type: ArrayType): Type | undefined {
    const { length, stride } = type;
    let element = this.fit(type.element);
    if (!element || stride < sizeOf(element) || stride % (this.isUniform ? 16 : alignOf(element))) return undefined;
    // A struct is padded by the size of its last member.
    if (element.kind !== "struct" && stride !== roundUp(sizeOf(element), alignOf(element))) {
      element = structType("Padded", [{ name: "value", type: element, offset: 0 }]);
      this.wrappers.add(element);
    }
    return element === type.element ? type : arrayType(element, length, stride);
  }

  private fitMatrix(type: MatrixType): Type | undefined {
    const { length, element, bitSize, stride, rowMajor } = type;
    const stored = rowMajor ? matrixType(element.length, length, bitSize, stride) : type;
    return stride === columnStride(stored) ? stored : this.fitArray(arrayType(stored.element, stored.length, stride));
  }

  private fitStruct(type: StructType): Type | undefined {
    const members: StructMember[] = [];
    let end = 0;
    for (const member of type.members) {
      const inner = this.fit(member.type);
      const { offset = -1 } = member;
      const unit = this.isUniform && (inner?.kind === "struct" || inner?.kind === "array") ? 16 : 1;
      if (!inner || offset < end || offset % Math.max(alignOf(inner), unit) || (!members.length && offset % 4))
        return undefined;
      end = offset + roundUp(sizeOf(inner), unit);
      members.push(inner === member.type ? member : { ...member, type: inner });
    }
    return members.every((member, i) => member === type.members[i]) ? type : structType(type.name, members, type.block);
  }
}

/** Redirects the accesses of a buffer to its fitted type. */
class Remapper {
  constructor(
    private readonly b: Builder,
    private readonly wrappers: ReadonlySet<Type>,
    private readonly access: IntrinsicInstr,
  ) {}

  private unwrap(deref: DerefInstr): DerefInstr {
    return this.wrappers.has(deref.type) ? this.b.derefStruct(deref, 0) : deref;
  }

  private follow(from: DerefInstr, steps: readonly DerefInstr[]): DerefInstr {
    return steps.reduce((parent, step) => this.unwrap(this.b.derefLike(parent, step)), from);
  }

  /** The value that replaces the access, or else `true`. */
  run(variable: Variable, path: readonly DerefInstr[]): Def | true {
    const { b, access } = this;
    const at = path.findIndex((step) => step.type.kind === "matrix");
    const matrix = path[at]?.type as MatrixType | undefined;
    const stored = this.follow(b.derefVar(variable), path.slice(1, matrix ? at + 1 : undefined));
    const inner = matrix ? path.slice(at + 1) : [];
    if (!matrix?.rowMajor && (inner.length || stored.type.kind !== "array" || !matrix))
      setSrc(access.srcs[0], this.follow(stored, inner));
    else if (inner.length === 2) setSrc(access.srcs[0], this.follow(stored, inner.reverse()));
    else if (access.op === "load_deref" && !inner.length) return this.loadMatrix(stored, matrix!);
    else return this.byComponent(stored, matrix!, inner[0]);
    return true;
  }

  private loadMatrix(stored: DerefInstr, { rowMajor, length, element }: MatrixType): Def {
    const { b } = this;
    const [vectors, width] = rowMajor ? [element.length, length] : [length, element.length];
    const load = (i: number): Def => b.loadDeref(this.unwrap(b.derefArray(stored, i)));
    const whole =
      stored.type.kind === "matrix" ? b.loadDeref(stored) : concatenate(b, identitySwizzle(vectors).map(load));
    return rowMajor ? b.alu(aluFamilyOp("ftranspose", vectors, width)!, [whole]) : whole;
  }

  /** Loads or stores a matrix, or the one column that `column` selects. */
  private byComponent(
    stored: DerefInstr,
    { rowMajor, element }: MatrixType,
    column: DerefInstr | undefined,
  ): Def | true {
    const { b, access } = this;
    const place = (i: number): DerefInstr => {
      const indices = [column?.srcs[1].def ?? Math.floor(i / element.length), i % element.length];
      if (rowMajor) indices.reverse();
      return b.derefArray(this.unwrap(b.derefArray(stored, indices[0])), indices[1]);
    };
    if (access.op !== "store_deref")
      return b.vec(identitySwizzle(access.numComponents).map((i) => b.loadDeref(place(i))));
    const { def } = access.srcs[1];
    for (const i of identitySwizzle(def.numComponents))
      if ((access.indices.writeMask >> i) & 1) b.storeDeref(place(i), b.channel(def, i));
    removeInstr(access);
    return true;
  }
}

/**
 * Gives each buffer a type that WGSL lays out over the same bytes: elements are padded to their stride, row-major
 * matrices transposed, and matrices with another stride become arrays. A layout that no type has becomes an array of
 * words. Arrays of descriptors are left alone, so split them first.
 */
export function fitBufferLayouts(shader: Shader): boolean {
  checkAccesses(shader);
  const fitters = { ubo: new Fitter(true), ssbo: new Fitter(false) };
  const used = usedVariables(shader);
  let changed = false;
  for (const variable of shader.variables.slice()) {
    const { mode } = variable;
    const isBuffer = (mode === "ubo" || mode === "ssbo") && variable.type.kind !== "array";
    const fitter = isBuffer && used.has(variable) && fitters[mode];
    const type = fitter ? fitter.fit(variable.type) : variable.type;
    if (!fitter || type === variable.type) continue;
    changed = true;
    if (!type) lowerToWords(shader, variable);
    else
      retype(shader, variable, type, (b, access, deref) =>
        new Remapper(b, fitter.wrappers, access).run(variable, derefPath(deref)),
      );
  }
  return changed;
}
