// Shrinking a program leaves whole statements. This goes on from there, one instruction or construct at a time.
import {
  Builder,
  before,
  blockJump,
  type CfNode,
  canEliminate,
  clone,
  type Def,
  findFaults,
  forEachBlock,
  hasUses,
  type Instr,
  inlineBranch,
  instrs,
  nextNode,
  removeCfNode,
  removeWithSources,
  replaceUses,
  type Shader,
} from "@nir/core";

/** Makes a shader smaller in one way. */
type Cut = () => void;

function replaceWith(def: Def, make: (b: Builder) => Def): Cut {
  return () => {
    replaceUses(def, make(new Builder(before(def))));
    removeWithSources(def);
  };
}

function instrCuts(instr: Instr): Cut[] {
  if (!hasUses(instr)) return instr.kind === "jump" && instr.op === "break" ? [] : [() => removeWithSources(instr)];
  if (instr.kind === "deref" || !instr.srcs.length) return [];
  const def = instr as Def;
  const alike = def.srcs.filter(
    (src) =>
      src.def.bitSize === def.bitSize &&
      src.def.numComponents === def.numComponents &&
      src.def.kind !== "deref" &&
      src.def !== def,
  );
  return [
    replaceWith(def, (b) => b.zero(def.numComponents, def.bitSize)),
    ...alike.map((src) => replaceWith(def, () => src.def)),
  ];
}

function nodeCuts(node: CfNode | undefined): Cut[] {
  if (node?.kind === "loop") return [() => removeCfNode(node)];
  if (node?.kind !== "if") return [];
  return [node.thenList, node.elseList]
    .filter(({ last }) => !blockJump(last))
    .map((list) => () => inlineBranch(node, list));
}

/** Every cut, in the same order on every copy of a shader. */
function cutsOf(shader: Shader): Cut[] {
  const cuts = instrs(shader).flatMap(instrCuts);
  forEachBlock(shader, (block) => cuts.push(...nodeCuts(nextNode(block))));
  return cuts;
}

function removeDeadCode(shader: Shader): void {
  for (const instr of instrs(shader))
    if (!instr.removed && !hasUses(instr) && canEliminate(instr)) removeWithSources(instr);
}

function removeUnusedDeclarations(shader: Shader): void {
  const all = instrs(shader);
  const used = new Set<unknown>(
    all.map((instr) => (instr.op === "deref_var" ? instr.variable : instr.kind === "call" && instr.callee)),
  );
  shader.functions = shader.functions.filter((fn) => fn === shader.entryPoint || used.has(fn));
  shader.variables = shader.variables.filter((variable) => used.has(variable));
  for (const fn of shader.functions) fn.locals = fn.locals.filter((variable) => used.has(variable));
}

function effectsOf(shader: Shader): Instr[] {
  return instrs(shader).filter((instr) => !instr.numComponents && instr.kind !== "jump");
}

/** A version of `shader` that still `fails`, from which no single cut can be made. */
export function reduce(shader: Shader, fails: (candidate: Shader) => boolean): Shader {
  let best = shader;
  const attempt = (edit: (copy: Shader) => void): boolean => {
    const copy = clone(best);
    edit(copy);
    if (findFaults(copy).length || !fails(clone(copy))) return false;
    best = copy;
    return true;
  };
  attempt(removeDeadCode);
  // Most of a shader has nothing to do with its failure, so effects first go many at a time.
  for (let count = effectsOf(best).length; count > 1; count >>= 1) {
    for (let start = 0; start < effectsOf(best).length; ) {
      if (
        !attempt((copy) =>
          effectsOf(copy)
            .slice(start, start + count)
            .forEach(removeWithSources),
        )
      )
        start += count;
    }
  }
  for (let progress = true; progress; ) {
    progress = false;
    attempt(removeUnusedDeclarations);
    for (let i = cutsOf(best).length - 1; i >= 0; i--) {
      if (!attempt((copy) => cutsOf(copy)[i]())) continue;
      progress = true;
      i = Math.min(i, cutsOf(best).length);
    }
  }
  return best;
}
