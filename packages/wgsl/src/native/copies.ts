import {
  type DerefInstr,
  derefVariable,
  enclosingLoop,
  forEachInstr,
  isIoMode,
  removeInstr,
  type Shader,
  type Type,
  type Variable,
} from "@nir/core";
import { oncePerStruct } from "@nir/emit";
import { lowerVarCopies } from "@nir/lower";
import { findUses } from "../emit/resources.js";
import { alignOf, roundUp, sizeOf } from "../layout.js";

const structPadding = /* @__PURE__ */ oncePerStruct(({ members }) => {
  let end = 0;
  const isPadded = members.some(({ type, offset }) => {
    const natural = roundUp(end, alignOf(type));
    end = natural + sizeOf(type);
    return hasPadding(type) || (offset ?? natural) !== natural;
  });
  return Number(isPadded);
});

/** Whether a type is declared with `@size` in a buffer, and is so not the one that the same source type has elsewhere. */
function hasPadding(type: Type): boolean {
  if (type.kind !== "array") return type.kind === "struct" && structPadding(type) > 0;
  return hasPadding(type.element) || padsElements(type);
}

function padsElements(type: Type): boolean {
  return type.kind === "array" && type.stride > roundUp(sizeOf(type.element), alignOf(type));
}

/** An element holds the padding of its array, and so has a type of its own too. */
function isUnlike({ op, mode, type, srcs }: DerefInstr): boolean {
  if (isIoMode(mode) || mode === "system" || hasPadding(type)) return true;
  return op === "deref_array" && padsElements((srcs[0].def as DerefInstr).type);
}

/** Expands the copies whose sides WGSL would not take for one type. The rest stay assignments, however large. */
export function expandUnlikeCopies(shader: Shader): void {
  lowerVarCopies(shader, { only: isUnlike });
}

/** WGSL starts each variable as zero by itself. Nothing may read initialisers after this. */
export function dropZeroing(shader: Shader): void {
  const variables = [...shader.variables, ...shader.functions.flatMap((fn) => fn.locals)];
  const zeroed = variables.filter((it) => it.initializer?.kind === "zero");
  if (!zeroed.length) return;
  const { written } = findUses(shader);
  const zeros = new Set<Variable | undefined>(zeroed.filter((it) => !written.has(it) && it.mode !== "shared"));
  const touched = new Set<Variable | undefined>();
  if (zeros.size) {
    forEachInstr(shader, (instr) => {
      if (instr.kind === "deref") return;
      const [to, from] = instr.op === "copy_deref" ? instr.srcs.map((src) => src.def as DerefInstr) : [];
      const local = to?.op === "deref_var" && to.mode === "function_temp" ? to.variable : undefined;
      const isFresh = local && !local.initializer && !touched.has(local) && !enclosingLoop(instr.block);
      if (isFresh && zeros.has(derefVariable(from))) removeInstr(instr);
      else for (const { def } of instr.srcs) if (def.kind === "deref") touched.add(derefVariable(def));
    });
  }
  for (const variable of zeroed) if (!zeros.has(variable)) variable.initializer = undefined;
}
