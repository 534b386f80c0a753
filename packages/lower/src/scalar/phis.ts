import {
  addPhiSrc,
  atStart,
  Builder,
  beforeJump,
  type Cursor,
  cursorBlock,
  type Def,
  definePass,
  instrsOfKind,
  type PassDescriptor,
  type PhiInstr,
  replaceInstr,
  type Shader,
  type Shape,
  uses,
} from "@nir/core";
import { joinAll } from "../alu/expansion.js";
import { checkShader } from "../require-core.js";
import { runsOf, WIDTH, type WidthOptions, widthLimit } from "./width.js";

/** How a value is carried in other phis than its own. */
export interface Reshaping {
  readonly shapes: readonly Shape[];
  /** Makes the values of those shapes, at the end of a predecessor. */
  split(b: Builder, value: Def): Def[];
  /** Makes the value again, after the phis. */
  join(b: Builder, parts: Def[]): Def;
}

/** Only a global pointer is a number that can be taken apart. */
function holdsPointer(phi: PhiInstr): boolean {
  const isPointer = (it: { kind: string; mode?: string }): boolean => it.kind === "deref" && it.mode !== "global";
  return (
    phi.srcs.some(({ def }) => isPointer(def)) ||
    uses(phi).some(({ user }) => isPointer(user) && (user as Def).op === "deref_cast")
  );
}

/** Replaces each phi for which `choose` gives a reshaping. */
export function reshapePhis(shader: Shader, choose: (phi: PhiInstr) => Reshaping | false): boolean {
  const b = new Builder(shader);
  let start: Cursor | undefined;
  for (const phi of instrsOfKind(shader, "phi")) {
    const reshaping = choose(phi);
    if (!reshaping || holdsPointer(phi)) continue;
    b.flags = phi.flags;
    const parts = reshaping.shapes.map(({ numComponents, bitSize }) => b.phi(numComponents, bitSize, phi.block));
    for (const { pred, def } of phi.srcs) {
      b.cursor = beforeJump(pred);
      reshaping.split(b, def).forEach((value, i) => void addPhiSrc(parts[i], pred, value));
    }
    // Finding the end of a block's phis again for each would take quadratic time.
    if (!start || cursorBlock(start) !== phi.block) start = atStart(phi.block);
    b.cursor = start;
    b.origin = phi.origin;
    replaceInstr(phi, reshaping.join(b, parts));
  }
  return start !== undefined;
}

/**
 * Splits the phis of vectors into phis of scalars, or of narrower vectors.
 *
 *     32x2 %v = phi %a, %b        →        32   %x = phi %a.x, %b.x
 *                                          32   %y = phi %a.y, %b.y
 *                                          32x2 %v = vec2 %x, %y
 */
export function lowerPhisToScalar(shader: Shader, options: WidthOptions<PhiInstr> = {}): boolean {
  checkShader(shader);
  const limit = widthLimit(shader, options);
  return reshapePhis(shader, (phi) => {
    const runs = phi.numComponents > 1 ? runsOf(phi.numComponents, limit(phi)) : [];
    return (
      runs.length > 1 && {
        shapes: runs.map(({ length }) => ({ numComponents: length, bitSize: phi.bitSize })),
        split: (b, value) => runs.map((run) => b.swizzle(value, run)),
        join: joinAll,
      }
    );
  });
}

export const lowerPhisToScalarPass: PassDescriptor<WidthOptions<PhiInstr>> = /* @__PURE__ */ definePass<
  WidthOptions<PhiInstr>
>({
  name: "lower-phis-to-scalar",
  summary: "Split the phis of vectors",
  options: { width: WIDTH },
  run: lowerPhisToScalar,
});
