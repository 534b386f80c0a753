import {
  blockJump,
  type CfList,
  type CfNode,
  type DerefInstr,
  derefPath,
  derefVariable,
  Flag,
  forEachInstr,
  hasInvariantMember,
  hasInvariantOutputs,
  type If,
  type Instr,
  type Loop,
  nextNode,
  prevNode,
  type Shader,
  type Src,
  setFlags,
  uses,
  type Variable,
} from "@nir/core";
import { checkShader } from "../require-core.js";

function isInvariantOutput(deref: DerefInstr): boolean {
  if (deref.mode !== "shader_out") return false;
  const path = derefPath(deref);
  const isInvariant = (step: DerefInstr, i: number): boolean | undefined => {
    const parent = path[i - 1]?.type;
    if (step.op === "deref_var") return step.variable.invariant;
    return step.op === "deref_struct" && parent?.kind === "struct" && parent.members[step.member].qualifiers?.invariant;
  };
  return path.some(isInvariant) || hasInvariantMember(deref.type);
}

/** The sources through which an instruction may read memory. */
function readSources(instr: Instr): readonly Src[] {
  if (instr.op === "copy_deref") return [instr.srcs[1]];
  return instr.kind === "call" || (instr.kind === "intrinsic" && instr.numComponents) ? instr.srcs : [];
}

/** Walks back from the invariant stores through values, memory and the branches that decide what runs. */
class Slice {
  changed = false;
  private readonly seen = new Set<Instr | If | Loop | Variable | undefined>();
  private readonly work: Instr[] = [];
  /** By variable; under `undefined`, those through a cast. */
  private readonly writes = new Map<Variable | undefined, Instr[]>();

  constructor(shader: Shader) {
    const exits: Instr[] = [];
    forEachInstr(shader, (instr) => {
      // What a call passes and returns is not followed, so all of it counts.
      if (instr.kind === "call" || instr.op === "return" || instr.op === "halt") exits.push(instr);
      const target = instr.kind === "intrinsic" && !instr.info.canEliminate ? instr.srcs[0]?.def : undefined;
      if (target?.kind !== "deref") return;
      const variable = derefVariable(target);
      const writes = this.writes.get(variable) ?? [];
      writes.push(instr);
      this.writes.set(variable, writes);
      if (isInvariantOutput(target) || !variable) this.add(instr);
    });
    for (const instr of exits) this.add(instr);
    for (let instr = this.work.pop(); instr; instr = this.work.pop()) this.visit(instr);
  }

  private isNew(item: Instr | If | Loop | Variable | undefined): boolean {
    return !this.seen.has(item) && Boolean(this.seen.add(item));
  }

  private add(instr: Instr): void {
    if (this.isNew(instr)) this.work.push(instr);
  }

  private addJumps(list: CfList | undefined): void {
    for (let node: CfNode | undefined = list?.first; node; node = nextNode(node)) {
      const jump = node.kind === "block" ? blockJump(node) : undefined;
      if (jump) this.add(jump);
      if (node.kind !== "if") continue;
      this.addJumps(node.thenList);
      this.addJumps(node.elseList);
    }
  }

  private addControl(from: CfList["owner"]): void {
    for (let node = from; node && node.kind !== "function" && this.isNew(node); node = node.list.owner) {
      if (node.kind === "if") this.add(node.condition.def);
      else for (const list of [node.body, node.continueList]) this.addJumps(list);
    }
  }

  private visit(instr: Instr): void {
    if (instr.kind === "alu" && !instr.exact && instr.info.inputs.some((input) => input.type === "float")) {
      setFlags(instr, instr.flags | Flag.exact);
      this.changed = true;
    }
    for (const src of instr.srcs) this.add(src.def);
    this.addControl(instr.block.list.owner);
    if (instr.kind === "phi") this.addControl(prevNode(instr.block));
    if (instr.op === "decl_reg") for (const { user } of uses(instr)) this.add(user as Instr);
    for (const { def } of readSources(instr)) {
      const variable = def.kind === "deref" ? derefVariable(def) : undefined;
      if (variable && this.isNew(variable)) for (const write of this.writes.get(variable) ?? []) this.add(write);
    }
  }
}

/**
 * Marks as `exact` the float arithmetic that an invariant output depends on, so that two shaders that compute it alike
 * still do once they are optimised. Run it before any algebra; after inlining it marks the least.
 */
export function propagateInvariant(shader: Shader): boolean {
  checkShader(shader);
  return hasInvariantOutputs(shader) && new Slice(shader).changed;
}
