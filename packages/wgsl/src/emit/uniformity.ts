// A cautious model of WGSL's uniformity analysis: whatever it calls uniform, WGSL does too. A function is judged once, for
// all its calls together.
import {
  Access,
  type Block,
  type CallInstr,
  type CfList,
  type CfNode,
  callGraph,
  type DerefInstr,
  derefVariable,
  firstInstr,
  type If,
  type Instr,
  isReadOnlyMode,
  type Loop,
  nextInstr,
  nextNode,
  type Parameter,
  type Shader,
  type ShaderFunction,
  type Slot,
  type Variable,
} from "@nir/core";
import { rootOf } from "@nir/emit";

/** The built-ins that WGSL's analysis takes to be uniform. */
const UNIFORM_SLOTS: readonly (Slot | undefined)[] = [
  "SYSTEM_VALUE_WORKGROUP_ID",
  "SYSTEM_VALUE_NUM_WORKGROUPS",
  "SYSTEM_VALUE_WORKGROUP_SIZE",
  "SYSTEM_VALUE_NUM_SUBGROUPS",
];

/** The loads that `fitBarriers` has chosen to be a `workgroupUniformLoad`. */
export const uniformLoads: WeakSet<Instr> = /* @__PURE__ */ new WeakSet();

/** WGSL has no volatile memory, so in a shader that was read from it a volatile read is a `workgroupUniformLoad` too. */
export function isUniformLoad(instr: Instr): boolean {
  const access =
    instr.op === "load_deref" ? instr.indices.access : instr.op === "copy_deref" ? instr.indices.srcAccess : 0;
  return instr.block.fn.shader.info.fromWgsl ? (access & Access.volatile) !== 0 : uniformLoads.has(instr);
}

/** Whether all the lanes of a workgroup must reach an instruction together, which no diagnostic filter can waive. */
export function needsUniformity(instr: Instr): boolean {
  return instr.op === "barrier" || isUniformLoad(instr);
}

/** The ways out of a list other than its end: bits for a jump within a loop, and for a return. */
const JUMPS = 1;
const RETURNS = 2;

/** The variable, or the parameter, that a pointer leads into. */
function memoryOf(deref: DerefInstr): Variable | Parameter | undefined {
  const root = rootOf(deref);
  return typeof root === "number" ? deref.block.fn.params[root] : root;
}

export class Uniformity {
  /** Values, locals, parameters, blocks, functions' starts and loops' later iterations that may differ between invocations. */
  private readonly varying = new Set<Instr | Variable | Parameter | Block | ShaderFunction | Loop | undefined>();
  private exits = 0;

  constructor(
    shader: Shader,
    private readonly returnsAt: (instr: Instr) => boolean,
  ) {
    const functions = [...callGraph(shader).keys()].reverse();
    for (let size = -1; size !== this.varying.size; ) {
      size = this.varying.size;
      for (const fn of functions) this.walk(fn.body, this.varying.has(fn));
    }
  }

  varies(item: Instr | Block): boolean {
    return this.varying.has(item);
  }

  private memoryVaries(deref: DerefInstr): boolean {
    const variable = derefVariable(deref);
    if (variable?.location === "SYSTEM_VALUE_SUBGROUP_SIZE") return deref.block.fn.shader.stage !== "compute";
    if (deref.mode === "system") return !UNIFORM_SLOTS.includes(variable?.location);
    if (deref.mode === "function_temp") return this.varying.has(memoryOf(deref));
    return deref.mode === "ssbo" || deref.mode === "image"
      ? !((variable?.access ?? 0) & Access.readonly)
      : deref.mode === "shader_in" || !isReadOnlyMode(deref.mode);
  }

  private visitCall({ callee, srcs }: CallInstr, inVarying: boolean): void {
    const { varying } = this;
    if (inVarying) varying.add(callee);
    const endsApart = callee.endBlock.preds.some((block) => varying.has(block));
    srcs.forEach(({ def }, at) => {
      const param = callee.params[at];
      if (varying.has(def) || (def.kind === "deref" && this.memoryVaries(def))) varying.add(param);
      if (def.kind === "deref" && (endsApart || varying.has(param))) varying.add(memoryOf(def));
    });
  }

  private visit(instr: Instr, inVarying: boolean): void {
    const readsMemory =
      instr.kind !== "deref" &&
      instr.op !== "deref_buffer_array_length" &&
      instr.op !== "image_deref_size" &&
      !isUniformLoad(instr);
    let varies =
      inVarying ||
      instr.srcs.some(
        ({ def }) => this.varying.has(def) || (def.kind === "deref" && readsMemory && this.memoryVaries(def)),
      );
    if (instr.kind === "phi") varies ||= instr.srcs.some((src) => this.varying.has(src.pred));
    else if (instr.op === "load_param") varies ||= this.varying.has(instr.block.fn.params[instr.indices.paramIdx]);
    else if (instr.kind === "tex") varies ||= instr.info.implicitDerivatives;
    else if (instr.kind === "intrinsic") varies ||= instr.info.readsOtherLanes;
    if (varies) this.varying.add(instr);
    if (varies && (instr.op === "store_deref" || instr.op === "copy_deref"))
      this.varying.add(memoryOf(instr.srcs[0].def as DerefInstr));
    if (instr.kind === "call") this.visitCall(instr, inVarying);
    if (this.returnsAt(instr)) this.exits |= RETURNS;
    else if (instr.kind === "jump") this.exits |= JUMPS;
  }

  /** Returns whether control flow varies at the end of what is inside the node. */
  private walkInside(node: If | Loop, inVarying: boolean): boolean {
    if (node.kind === "if") {
      const inside = inVarying || this.varying.has(node.condition.def);
      return [node.thenList, node.elseList].filter((list) => this.walk(list, inside)).length > 0;
    }
    const atEnd = this.walk(node.body, inVarying || this.varying.has(node));
    if (atEnd) this.varying.add(node);
    this.exits &= RETURNS;
    return atEnd;
  }

  private walk(list: CfList, atStart: boolean): boolean {
    let inVarying = atStart;
    for (let node: CfNode | undefined = list.first; node; node = nextNode(node)) {
      if (node.kind === "block") {
        for (let instr = firstInstr(node); instr; instr = nextInstr(instr)) {
          this.visit(instr, inVarying);
          // A conditional discard that also returns is an `if` in the output.
          inVarying ||= instr.kind !== "jump" && this.returnsAt(instr);
        }
        if (inVarying) this.varying.add(node);
        continue;
      }
      const before = this.exits;
      this.exits = 0;
      const inside = this.walkInside(node, inVarying);
      // Invocations meet again only after a statement that has no other way out.
      if (this.exits) inVarying = inside;
      this.exits |= before;
    }
    return inVarying;
  }
}

/** The analysis of a compute shader, which no discard can leave. */
export function computeUniformity(shader: Shader): Uniformity {
  return new Uniformity(shader, ({ op }) => op === "return" || op === "halt");
}
