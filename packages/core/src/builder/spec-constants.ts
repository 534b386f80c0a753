// Computes specialisation expressions with ordinary instructions, for a target that has no way to declare them.
import type { Literal, SpecConstant } from "../ir/constant.js";
import type { Def } from "../ir/instr.js";
import type { Builder } from "./builder.js";

/** The constants that some depend on, with themselves. `withInitializers` also follows those of constants that can be set. */
export function specDependencies(
  roots: Iterable<SpecConstant | Literal>,
  withInitializers = false,
): Set<SpecConstant | Literal> {
  const needed = new Set(roots);
  for (const item of needed) {
    if (item.kind === "expression") for (const { source } of item.operands) needed.add(source);
    else if (withInitializers && item.kind === "spec" && item.initializer) needed.add(item.initializer);
  }
  return needed;
}

/**
 * Computes an entry of the shader's table from the constants that can be set. With `withInitializers`, one that has an
 * initialiser is taken to be left unset.
 */
export function expandSpecConstant(b: Builder, root: SpecConstant, withInitializers = false): Def {
  const needed = specDependencies([root], withInitializers);
  const values = new Map<SpecConstant | Literal, Def>();
  const compute = (item: SpecConstant): Def => {
    const { components, bitSize } = item.type;
    if (item.kind === "expression") {
      const operands = item.operands.map(({ source, swizzle }) => ({
        def: source.kind === "literal" ? b.constant(source.values, source.type.bitSize) : values.get(source)!,
        swizzle,
      }));
      return b.alu(item.op, operands, components);
    }
    if (withInitializers && item.initializer) return values.get(item.initializer)!;
    return item.id === undefined
      ? b.constant([item.value], bitSize)
      : b.loadSpecConstant({ specConstant: item, bitSize });
  };
  for (const item of b.shader.specConstants) if (needed.has(item)) values.set(item, compute(item));
  return values.get(root)!;
}
