import {
  Builder,
  before,
  beforeSrc,
  componentsRead,
  composeSwizzles,
  type Def,
  definePass,
  firstUse,
  hasUses,
  identitySwizzle,
  isPlain,
  nextUse,
  type PassDescriptor,
  type PhiInstr,
  removeWithSources,
  rewriteFunctions,
  type Scalar,
  type Shader,
  type Src,
  type Swizzled,
  setFlags,
  setShape,
  setSrc,
  shortlists,
  singleUse,
  uses,
  vecOp,
} from "@nir/core";
import { isForBackEnd, isGather, isKnown } from "../algebra/values.js";
import { untilStable } from "../repeat.js";
import { checkShader } from "../require-core.js";
import { gatherCost, isResizable, isWhole, readCost } from "./cost.js";

/** How far back to look for the constructor or constant that makes narrowing free. */
const MAX_DEPTH = 6;

function through({ def, swizzle }: Swizzled, kept: readonly number[]): Swizzled {
  return { def, swizzle: composeSwizzles(swizzle, kept) };
}

function lanesOf({ srcs }: Def, kept: readonly number[]): Scalar[] {
  return kept.map((i) => ({ def: srcs[i].def, component: srcs[i].swizzle[0] }));
}

function isConstructor(def: Def): boolean {
  return def.kind === "alu" && isGather(def);
}

/** What is added by computing only the components `kept` of a value. */
function narrowingCost(def: Def, kept: readonly number[], depth: number): number {
  if (isConstructor(def))
    return gatherCost(lanesOf(def, kept)) - gatherCost(lanesOf(def, identitySwizzle(def.numComponents)));
  if (depth > MAX_DEPTH || !(def.kind === "phi" || isResizable(def)) || def.exact) return Infinity;
  const user = def.kind === "alu" ? def : undefined;
  let cost = 0;
  for (const src of def.srcs) {
    const narrowed = through(src, kept);
    const upstream =
      singleUse(src.def) && src.def.kind !== "phi" ? narrowingCost(src.def, narrowed.swizzle, depth + 1) : Infinity;
    cost += Math.min(readCost(narrowed, user), upstream) - readCost(src, user);
  }
  return cost;
}

/** The components to keep: in the order in which the users read them if they agree, and else in their own. */
function layout(def: Def, users: readonly Src[]): readonly number[] {
  const { swizzle } = users[0];
  const distinct = swizzle.every((component, i) => swizzle.indexOf(component) === i);
  if (distinct && users.every((use) => use.swizzle === swizzle)) return swizzle;
  const mask = componentsRead(def);
  return identitySwizzle(def.numComponents).filter((component) => mask & (1 << component));
}

/** Whether some user would lose a shuffle. One that is itself a shuffle of two values loses nothing. */
function savesShuffle(users: readonly Src[], kept: readonly number[]): boolean {
  return users.some(({ swizzle, user }) => {
    if (kept.length === 1) return true;
    return !isConstructor(user as Def) && swizzle.length === kept.length && swizzle.every((c, i) => c === kept[i]);
  });
}

function narrowPhi(b: Builder, phi: PhiInstr, kept: readonly number[]): void {
  for (const src of phi.srcs) {
    b.cursor = beforeSrc(src);
    setSrc(src, b.swizzle(src.def, kept));
  }
}

/** Returns the value that now holds the kept components. */
function narrow(b: Builder, def: Def, kept: readonly number[]): Def {
  b.flags = 0;
  if (def.kind === "phi") narrowPhi(b, def, kept);
  else if (isResizable(def)) for (const src of def.srcs) setSrc(src, src.def, composeSwizzles(src.swizzle, kept));
  else {
    b.cursor = before(def);
    if (def.kind === "load_const")
      return b.constant(
        kept.map((i) => def.values[i]),
        def.bitSize,
      );
    if (def.kind !== "alu") return b.undef(kept.length, def.bitSize);
    const gathered = b.alu(vecOp(kept.length), lanesOf(def, kept));
    setFlags(gathered, def.flags);
    return gathered;
  }
  setShape(def, kept.length);
  return def;
}

function shrink(b: Builder, def: Def, always: boolean): boolean {
  for (let use = firstUse(def); use; use = nextUse(use)) if (use.user.kind !== "alu" || isPlain(use)) return false;
  if (!hasUses(def) || !(def.kind === "phi" || isResizable(def) || isConstructor(def) || isKnown(def))) return false;
  const users = uses(def);
  const kept = layout(def, users);
  if (isWhole({ def, swizzle: kept }) || (kept.length > 4 && !always)) return false;
  const gain = savesShuffle(users, kept) ? 1 : 0;
  const narrower = kept.length < def.numComponents;
  if (always ? !narrower : narrowingCost(def, kept, 0) > gain - (narrower ? 0 : 1)) return false;
  const result = narrow(b, def, kept);
  for (const use of users)
    setSrc(
      use,
      result,
      use.swizzle.map((component) => kept.indexOf(component)),
    );
  if (result !== def) removeWithSources(def);
  return true;
}

/**
 * Narrows arithmetic, constructors and phis to the components that are read. Before a shader is lowered for a back
 * end, it does so only where that does not lengthen its SPIR-V.
 *
 *     32x4 %m = fmul %a, %k                 32x2 %m = fmul %a.zw, %k.zw
 *     32x2 %s = fadd %m.zw, %b        →     32x2 %s = fadd %m, %b
 */
export function optShrinkVectors(shader: Shader): boolean {
  checkShader(shader);
  const b = new Builder(shader);
  const always = isForBackEnd(shader);
  return rewriteFunctions(shader, (fn) =>
    untilStable(() => {
      const { vectors } = shortlists(fn);
      let changed = false;
      for (let i = vectors.length - 1; i >= 0; i--) {
        const def = vectors[i];
        if (!def.removed && (always || def.kind === "alu" || def.kind === "phi") && shrink(b, def, always))
          changed = true;
      }
      return changed;
    }),
  );
}

export const optShrinkVectorsPass: PassDescriptor = /* @__PURE__ */ definePass({
  name: "opt-shrink-vectors",
  summary: "Narrow vectors to the components that are read",
  run: optShrinkVectors,
});
