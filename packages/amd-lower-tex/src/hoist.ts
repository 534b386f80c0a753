import {
  Builder,
  before,
  type CfList,
  type CfNode,
  type Divergence,
  divergence,
  firstInstr,
  type If,
  type Instr,
  type IntrinsicInstr,
  instrs,
  type Loop,
  nextInstr,
  nextNode,
  replaceInstr,
  type Shader,
  setTexSrc,
  type TexInstr,
  texSrc,
  texSrcRole,
} from "@nir/core";
import { lowerCoord, unloweredCoord } from "./coordinates.js";
import { movableComponents, rebuild } from "./movable.js";
import type { AmdLowerTexOptions } from "./options.js";

const OPS: readonly string[] = ["tex", "txb", "lod"];
const DIMS: readonly string[] = ["1D", "2D", "3D", "Cube", "External"];
/** The sources that each take a register ahead of the coordinate. */
const LEADING_SRCS: readonly string[] = ["offset", "bias", "comparator"];

/** How many registers come ahead of the coordinate, or `undefined` if a source has no place in a hoisted access. */
function leadingRegisters(tex: TexInstr): number | undefined {
  let count = 0;
  for (const { kind } of tex.srcs) {
    if (LEADING_SRCS.includes(kind)) count++;
    else if (kind !== "coord" && texSrcRole(kind) !== "descriptor") return undefined;
  }
  return count;
}

class Hoister {
  changed = false;
  private readonly divergence: Divergence;
  /** What hoisted values go in front of: a member of the body's outermost list. */
  private point!: Instr | If | Loop;
  /** A divergent terminate has been met, so the whole quad runs nowhere after `point`. */
  private pointIsFinal = false;

  constructor(
    private readonly shader: Shader,
    private readonly options: Required<AmdLowerTexOptions>,
  ) {
    this.divergence = divergence(shader.entryPoint);
  }

  /**
   * Visits a list that is in `divergent` control flow or not, and that lanes have been `terminated` before or not.
   * Returns whether they have been by its end.
   */
  visitList(list: CfList, divergent: boolean, terminatedBefore: boolean): boolean {
    const outermost = list.owner?.kind === "function";
    let terminated = terminatedBefore;
    for (let node: CfNode | undefined = list.first; node; node = nextNode(node)) {
      if (node.kind !== "block") {
        if (outermost && !this.pointIsFinal) this.point = node;
        terminated = this.visitConstruct(node, divergent, terminated);
        continue;
      }
      for (let instr = firstInstr(node); instr; instr = nextInstr(instr)) {
        // The rest of the list never runs.
        if (instr.kind === "jump") return terminated;
        if (instr.kind === "intrinsic" && instr.info.discard === "terminate") {
          if (!divergent && !instr.srcs.some((src) => this.divergence.isSrcDivergent(src))) continue;
          if (outermost && !this.pointIsFinal) this.point = instr;
          terminated = this.pointIsFinal = true;
        } else if (divergent || terminated) {
          if (instr.kind === "tex") this.hoistTex(instr);
          else if (instr.kind === "intrinsic" && instr.info.derivative) this.hoistDerivative(instr);
        }
      }
    }
    return terminated;
  }

  private visitConstruct(node: If | Loop, divergent: boolean, terminated: boolean): boolean {
    if (node.kind === "loop") {
      const afterBody = this.visitList(node.body, true, terminated);
      return node.continueList ? this.visitList(node.continueList, true, afterBody) : afterBody;
    }
    const inside = divergent || this.divergence.isNodeDivergent(node);
    const afterThen = this.visitList(node.thenList, inside, terminated);
    return this.visitList(node.elseList, inside, terminated) || afterThen;
  }

  /** Takes registers from the budget and returns a builder at the hoist point, unless too few are left. */
  private reserve(registers: number): Builder | undefined {
    const { info } = this.shader;
    if (info.wqmVgprs + registers > this.options.maxWqmVgprs) return undefined;
    info.wqmVgprs += registers;
    this.changed = true;
    return new Builder(before(this.point));
  }

  private hoistTex(tex: TexInstr): void {
    const coord = unloweredCoord(tex);
    const leading = leadingRegisters(tex);
    if (!coord || leading === undefined || !OPS.includes(tex.op) || !DIMS.includes(tex.params.dim)) return;
    const components = movableComponents(coord);
    const b = components && this.reserve(leading + (tex.params.dim === "Cube" ? 3 : components.length));
    if (!b) return;

    const lowered = lowerCoord(b, tex, rebuild(b, components), this.options);
    setTexSrc(tex, "backend1", b.strictWqmCoordAmd(lowered, { base: 4 * leading }));
    setTexSrc(tex, "backend2", texSrc(tex, "offset")?.def);
    setTexSrc(tex, "coord", undefined);
    setTexSrc(tex, "offset", undefined);
  }

  private hoistDerivative(derivative: IntrinsicInstr): void {
    const { info, indices, srcs } = derivative;
    const components = srcs.length === 1 ? movableComponents(srcs[0].def) : undefined;
    const b = components && this.reserve(components.length);
    if (!b) return;
    const value = rebuild(b, components);
    b.flags = derivative.flags;
    replaceInstr(derivative, b.intrinsic(info, [value], indices));
  }
}

/** Hand-written text may leave out the header that says so. */
function hasLoweredInputs({ info, entryPoint }: Shader): boolean {
  return info.ioLowered || !instrs(entryPoint).some((instr) => instr.kind === "deref" && instr.mode === "shader_in");
}

/** Moves the derivatives of inputs, implicit ones too, out of places where part of a quad may be inactive. */
export function hoistDerivatives(shader: Shader, options: Required<AmdLowerTexOptions>): boolean {
  if (shader.stage !== "fragment" || !hasLoweredInputs(shader)) return false;
  const hoister = new Hoister(shader, options);
  hoister.visitList(shader.entryPoint.body, false, false);
  return hoister.changed;
}
