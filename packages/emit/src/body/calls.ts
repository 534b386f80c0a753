// What a function needs of its callers. In the IR all but plain values are pointers, the result too:
//
//     f(&result, &table, &count)        is written as        fn f(table: T, count: ptr<function, i32>) -> R
//
// A pointer that is only read is a value. An input of the shader that a function reads is a parameter too.
import {
  after,
  type Block,
  type CallInstr,
  callGraph,
  canEliminate,
  type Def,
  derefPath,
  findResults,
  forEachInstr,
  type Instr,
  moveInstr,
  prevInstr,
  type Results,
  readsOtherLanes,
  replaceInstr,
  type Shader,
  type ShaderFunction,
  setSrc,
  type Variable,
} from "@nir/core";

/** What a function does, itself or through its callees. */
export interface Signature {
  /** The calls to it. */
  readonly calls: readonly CallInstr[];
  /** By position, a `load_param` of each parameter that it uses. */
  readonly params: Map<number, Def>;
  /** The positions of the pointers that it writes through. */
  readonly written: Set<number>;
  /** The inputs and system values that it reads. */
  readonly inputs: Set<Variable>;
  /** It has an effect other than on locals, or depends on other lanes. */
  acts: boolean;
}

/** The variable that a pointer leads into, or the position of the parameter that it comes from. */
export function rootOf(pointer: Def): Variable | number | undefined {
  if (pointer.kind !== "deref") return undefined;
  const [root] = derefPath(pointer);
  if (root.op === "deref_var") return root.variable;
  const { def } = root.srcs[0];
  return def.op === "load_param" ? def.indices.paramIdx : undefined;
}

/** The signature of each function that is called, callees first. */
export function findSignatures(shader: Shader): Map<ShaderFunction, Signature> {
  const signatures = new Map<ShaderFunction, Signature>();
  for (const [fn, calls] of shader.functions.length > 1 ? callGraph(shader) : []) {
    if (!calls.length) continue;
    const own: Signature = { calls, params: new Map(), written: new Set(), inputs: new Set(), acts: false };
    const write = (pointer: Def): void => {
      const root = rootOf(pointer);
      if (typeof root === "number") own.written.add(root);
      else own.acts ||= root?.mode !== "function_temp";
    };
    forEachInstr(fn, (instr) => {
      if (instr.op === "load_param") own.params.set(instr.indices.paramIdx, instr);
      else if (instr.op === "deref_var") {
        if (instr.mode === "shader_in" || instr.mode === "system") own.inputs.add(instr.variable);
      } else if (instr.kind === "call") {
        const { written, inputs, acts } = signatures.get(instr.callee)!;
        for (const at of written) write(instr.srcs[at].def);
        for (const input of inputs) own.inputs.add(input);
        own.acts ||= acts;
      } else if (instr.op === "store_deref" || instr.op === "copy_deref") write(instr.srcs[0].def);
      else if (instr.kind !== "jump") own.acts ||= !canEliminate(instr) || readsOtherLanes(instr);
    });
    signatures.set(fn, own);
  }
  return signatures;
}

/** The calls of a shader that is about to be written. */
export class Calls {
  readonly signatures: ReadonlyMap<ShaderFunction, Signature>;
  readonly results: Results;

  /** Edits the shader, so that one load stands for each result that needs no memory, right after its call. */
  constructor(shader: Shader) {
    this.signatures = findSignatures(shader);
    this.results = findResults(shader);
    for (const [call, [first, ...others]] of this.results.loads) {
      if (!first) continue;
      for (const other of others) replaceInstr(other, first);
      setSrc(first.srcs[0], call.srcs[this.results.functions.get(call.callee)!.index].def);
      moveInstr(first, after(call));
    }
  }

  /** The call that is written in place of a load. */
  callAt(instr: Instr): CallInstr | undefined {
    return instr.op === "load_deref" && this.results.omitted.has(instr) ? (prevInstr(instr) as CallInstr) : undefined;
  }

  /** Whether nothing is written at an instruction, since it only carries a result, or is a call that a load stands for. */
  isOmitted(instr: Instr): boolean {
    const { loads, omitted } = this.results;
    return instr.kind === "call" ? !!loads.get(instr)?.length : instr.op !== "load_deref" && omitted.has(instr);
  }

  /** Whether a call only computes a value, so that it can be part of an expression. */
  isPure(call: CallInstr): boolean {
    const { acts, written } = this.signatures.get(call.callee)!;
    const result = this.results.functions.get(call.callee);
    return !acts && this.results.loads.has(call) && [...written].every((at) => at === result!.index);
  }

  /** The value that a block returns, if its function's result is a plain one and the block gives it. */
  returnedBy(block: Block): Def | undefined {
    return this.results.functions.get(block.fn)?.values?.get(block);
  }
}
