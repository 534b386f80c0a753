// A specialisation constant of SPIR-V has a literal for its default. One that has an initialiser, as a WGSL override may,
// is written as that expression: in the code, which can do any arithmetic, and as a constant only where it is a length.
import {
  expandSpecConstant,
  instrsOfKind,
  rewriteIntrinsics,
  type Shader,
  type SpecConstant,
  specDependencies,
} from "@nir/core";
import { unsupported } from "../code.js";

export function hasInitializer(constant: SpecConstant): boolean {
  return constant.kind === "spec" && constant.initializer !== undefined;
}

/** Leaves in the table only what can be set, and what lengths need. */
export function expandInitializers(shader: Shader): void {
  const lengths = [
    ...(shader.info.workgroupSize ?? []),
    ...shader.variables.map(({ type }) => (type.kind === "array" ? type.length : 0)),
  ].filter((length) => typeof length !== "number");
  const loaded = instrsOfKind(shader, "intrinsic").flatMap(({ indices }) => indices.specConstant ?? []);
  for (const item of specDependencies([...lengths, ...loaded], true)) {
    if (item.kind !== "spec" || !item.initializer || item.byName) continue;
    throw unsupported(
      `the override ${JSON.stringify(item.name)} has an id and a default that depends on others, which SPIR-V cannot express; choose its value with the option spec (--spec ${item.id}=VALUE), or remove its @id`,
    );
  }
  rewriteIntrinsics(shader, (b, { indices: { specConstant } }) => {
    const isDerived = specConstant && (specConstant.kind === "expression" || specConstant.initializer);
    return isDerived && expandSpecConstant(b, specConstant, true);
  });
  const needed = specDependencies(lengths, true);
  shader.specConstants = shader.specConstants.filter((it) => needed.has(it) || (it.kind === "spec" && !it.initializer));
}
