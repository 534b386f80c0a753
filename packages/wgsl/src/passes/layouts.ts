import {
  type ArrayType,
  aboutVariable,
  aluFamilyOp,
  arrayType,
  type Builder,
  type Def,
  type DerefInstr,
  derefPath,
  derefVariable,
  type IntrinsicInstr,
  identitySwizzle,
  type MatrixType,
  matrixType,
  type Shader,
  type StructMember,
  type StructType,
  setSrc,
  type Type,
  uncheckedStruct,
} from "@nir/core";
import { byComponent, checkAccesses, concatenate, lowerToWords, retype, usedVariables } from "@nir/emit";
import { alignOf, columnStride, roundUp, sizeOf } from "../layout.js";
import { WGSL } from "../unsupported.js";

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
      element = uncheckedStruct("Padded", [{ name: "value", type: element, offset: 0 }]);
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
    return members.every((member, i) => member === type.members[i])
      ? type
      : uncheckedStruct(type.name, members, type.block);
  }
}

/** Redirects an access of a buffer to its fitted type. */
function remap(b: Builder, access: IntrinsicInstr, deref: DerefInstr, wrappers: ReadonlySet<Type>): Def | true {
  const unwrap = (it: DerefInstr): DerefInstr => (wrappers.has(it.type) ? b.derefStruct(it, 0) : it);
  const follow = (from: DerefInstr, steps: readonly DerefInstr[]): DerefInstr =>
    steps.reduce((parent, step) => unwrap(b.derefLike(parent, step)), from);
  const path = derefPath(deref);
  const at = path.findIndex((step) => step.type.kind === "matrix");
  const matrix = path[at]?.type as MatrixType | undefined;
  const stored = follow(b.derefVar(derefVariable(deref)!), path.slice(1, matrix && at + 1));
  const inner = matrix ? path.slice(at + 1) : [];
  const rowMajor = matrix?.rowMajor;
  if (!matrix || (rowMajor ? inner.length === 2 : inner.length || stored.type.kind !== "array")) {
    setSrc(access.srcs[0], follow(stored, rowMajor ? inner.reverse() : inner));
    return true;
  }
  const rows = matrix.element.length;
  // A store to the matrix, or an access to one column of a row-major one, touches each stored vector in part.
  if (access.op !== "load_deref" || inner.length) {
    return byComponent(b, access, (i) => {
      const indices = [inner[0]?.srcs[1].def ?? Math.floor(i / rows), i % rows];
      if (rowMajor) indices.reverse();
      return b.derefArray(unwrap(b.derefArray(stored, indices[0])), indices[1]);
    });
  }
  const load = (from: DerefInstr): Def => b.loadDeref(from, { access: access.indices.access });
  const whole =
    stored.type.kind === "matrix"
      ? load(stored)
      : concatenate(
          b,
          identitySwizzle(rowMajor ? rows : matrix.length).map((i) => load(unwrap(b.derefArray(stored, i)))),
        );
  return rowMajor ? b.alu(aluFamilyOp("ftranspose", rows, matrix.length)!, [whole]) : whole;
}

/**
 * Gives each buffer a type that WGSL lays out over the same bytes: elements are padded to their stride, row-major
 * matrices transposed, and matrices with another stride become arrays. A layout that no type has becomes an array of
 * words. Arrays of descriptors are left alone, so split them first.
 */
export function fitBufferLayouts(shader: Shader): boolean {
  checkAccesses(shader, "fit-buffer-layouts", WGSL);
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
    if (!type) aboutVariable(shader, variable, () => lowerToWords(shader, variable, WGSL));
    else retype(shader, variable, type, WGSL, (b, access, deref) => remap(b, access, deref, fitter.wrappers));
  }
  return changed;
}
