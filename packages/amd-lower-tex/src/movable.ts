// Values that can be made again anywhere, since they depend on nothing that the shader computes.
import { type Builder, chaseScalar, constIndex, type Def, type IntrinsicInstr, type Scalar } from "@nir/core";

/** The load that gives all of a barycentric source, if it is one without sources of its own. */
function barycentricLoad(def: Def): IntrinsicInstr | undefined {
  const { def: x, component: first } = chaseScalar(def, 0);
  const { def: y, component: second } = chaseScalar(def, 1);
  if (x.op !== "load_barycentric_pixel" && x.op !== "load_barycentric_centroid" && x.op !== "load_barycentric_sample") {
    return undefined;
  }
  const alike = y.kind === "intrinsic" && y.op === x.op && y.indices.interpMode === x.indices.interpMode;
  return alike && first === 0 && second === 1 ? x : undefined;
}

function isMovable({ def }: Scalar): boolean {
  switch (def.op) {
    case "load_const":
      return true;
    case "load_input":
    case "load_per_primitive_input":
      return constIndex(def.srcs[0].def) === 0;
    case "load_interpolated_input":
      return constIndex(def.srcs[1].def) === 0 && barycentricLoad(def.srcs[0].def) !== undefined;
    default:
      return false;
  }
}

/** Where each component of a value comes from, if all are 32-bit constants or directly addressed inputs. */
export function movableComponents(def: Def): Scalar[] | undefined {
  if (def.bitSize !== 32) return undefined;
  const components = Array.from({ length: def.numComponents }, (_, i) => chaseScalar(def, i));
  return components.every(isMovable) ? components : undefined;
}

function rebuildComponent(b: Builder, { def, component }: Scalar): Def {
  if (def.kind === "load_const") return b.constant([def.values[component]]);
  const { op, info, indices, srcs } = def as IntrinsicInstr;
  const barycentric = op === "load_interpolated_input" ? barycentricLoad(srcs[0].def) : undefined;
  const operands = barycentric ? [b.intrinsic(barycentric.info, [], barycentric.indices), 0] : [0];
  return b.intrinsic(info, operands, { ...indices, component: (indices.component ?? 0) + component });
}

/** Makes a value again at the cursor, from what `movableComponents` gave. */
export function rebuild(b: Builder, components: readonly Scalar[]): Def {
  return b.vec(components.map((scalar) => rebuildComponent(b, scalar)));
}
