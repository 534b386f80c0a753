// What the writer must know of a whole shader before it declares anything.
import {
  componentsRead,
  constIndex,
  type Def,
  type DerefInstr,
  derefVariable,
  enclosingLoop,
  forEachInstr,
  type Instr,
  readsOtherLanes,
  type Shader,
  type TexInstr,
  uses,
  type Variable,
} from "@nir/core";
import { isMedium, isRelaxed } from "./code/precision.js";

export interface Survey {
  /** The variables that are used, each with the derefs of its whole. */
  readonly used: Map<Variable, DerefInstr[]>;
  readonly written: Set<Variable | undefined>;
  readonly textures: TexInstr[];
  /** Something has medium precision. */
  readonly relaxes: boolean;
  /** A derivative may be taken after a lane is demoted, and GLSL's `discard` would leave that undefined. */
  readonly needsHelpers: boolean;
}

export function surveyShader(shader: Shader): Survey {
  const used: Survey["used"] = new Map();
  const written: Survey["written"] = new Set();
  const textures: TexInstr[] = [];
  const demotions: Instr[] = [];
  let relaxes = false;
  let differentiates = false;
  let follows = false;
  forEachInstr(shader, (instr) => {
    relaxes ||= isRelaxed(instr);
    if (instr.kind === "alu") return;
    if (instr.op === "deref_var") {
      if (!used.get(instr.variable)?.push(instr)) used.set(instr.variable, [instr]);
    } else if (instr.kind === "call") {
      for (const { def } of instr.srcs) if (def.kind === "deref") written.add(derefVariable(def));
    } else if (readsOtherLanes(instr)) {
      differentiates = true;
      follows ||= demotions.length > 0;
    } else if (instr.op === "store_deref" || instr.op === "copy_deref")
      written.add(derefVariable(instr.srcs[0].def as DerefInstr));
    else if (instr.kind === "intrinsic" && instr.info.discard === "demote") demotions.push(instr);
    if (instr.kind === "tex") textures.push(instr);
  });
  // The order of the instructions is that in which they run only within one function, and outside loops.
  const mayFollow = ({ block }: Instr): boolean => shader.functions.length > 1 || !!enclosingLoop(block);
  return {
    used,
    written,
    textures,
    relaxes: relaxes || [...used.keys()].some(isMedium),
    needsHelpers: follows || (differentiates && demotions.some(mayFollow)),
  };
}

/** Whether the second component of a vector is read through any of these derefs of it. */
export function readsY(derefs: readonly Def[]): boolean {
  return derefs.flatMap(uses).some(({ user }) => {
    const instr = user as Instr;
    if (instr.op === "deref_array") return (constIndex(instr.srcs[1].def) ?? 1) === 1;
    return instr.op !== "load_deref" || (componentsRead(instr) & 2) !== 0;
  });
}
