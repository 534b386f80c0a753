// Which instructions feed which, through calls and variables too, with no regard to order.
import {
  type Block,
  type CallInstr,
  callGraph,
  canEliminate,
  type Def,
  derefPath,
  forEachBlock,
  forEachInstr,
  type If,
  type Instr,
  type IntrinsicInstr,
  type Shader,
  type ShaderFunction,
  type Variable,
  type VariableMode,
} from "@nir/core";

/** Whether nothing but the invocation's own code reads or writes this memory. */
export function isLocal(mode: VariableMode): boolean {
  return mode === "function_temp" || mode === "shader_temp" || mode === "constant";
}

/** The `if` of which a block starts a branch. */
export function branchOf(block: Block): If | undefined {
  const { owner, first } = block.list;
  return owner?.kind === "if" && first === block ? owner : undefined;
}

export class Flow {
  /** Those of the functions that the entry point reaches: callers first, and each in the order of the text. */
  readonly blocks: Block[] = [];
  readonly callsOf: ReadonlyMap<ShaderFunction, readonly CallInstr[]>;
  /** Whether there is a pointer to local memory that may lead to any variable. */
  hasLoosePointer = false;
  private readonly writers = new Map<Variable, IntrinsicInstr[]>();
  private readonly roots = new Map<Def, readonly Variable[] | undefined>();

  constructor(readonly shader: Shader) {
    this.callsOf = callGraph(shader);
    for (const fn of [...this.callsOf.keys()].reverse()) {
      forEachBlock(fn, (block) => this.blocks.push(block));
      forEachInstr(fn, (instr) => {
        if (instr.kind === "deref" && isLocal(instr.mode) && !this.variablesAt(instr)) this.hasLoosePointer = true;
        for (const variable of this.written(instr)) {
          if (!this.writers.has(variable)) this.writers.set(variable, []);
          this.writers.get(variable)!.push(instr as IntrinsicInstr);
        }
      });
    }
  }

  /** The values that calls give to a parameter. */
  argumentsOf(param: IntrinsicInstr<"load_param">): { call: CallInstr; def: Def }[] {
    return this.callsOf.get(param.block.fn)!.map((call) => ({ call, def: call.srcs[param.indices.paramIdx].def }));
  }

  /** The variables that a pointer may lead into; `undefined` if they are not known. */
  variablesAt(pointer: Def): readonly Variable[] | undefined {
    if (this.roots.has(pointer)) return this.roots.get(pointer);
    const start = pointer.kind === "deref" ? derefPath(pointer)[0] : pointer;
    let variables: readonly Variable[] | undefined;
    if (start.op === "deref_var") variables = [start.variable];
    else if (start.op === "deref_cast") variables = this.variablesAt(start.srcs[0].def);
    else if (start.op === "load_param") {
      const passed = this.argumentsOf(start).map(({ def }) => this.variablesAt(def));
      variables = passed.includes(undefined) ? undefined : [...new Set((passed as Variable[][]).flat())];
    }
    this.roots.set(pointer, variables);
    return variables;
  }

  writersOf(variable: Variable): readonly IntrinsicInstr[] {
    return this.writers.get(variable) ?? [];
  }

  /** The variables that an instruction may change. */
  written(instr: Instr): readonly Variable[] {
    if (instr.kind !== "intrinsic" || instr.info.canEliminate) return [];
    return this.accessed(instr, 0, isStore(instr) ? 1 : Infinity);
  }

  /** The variables that an instruction may look at. */
  read(instr: Instr): readonly Variable[] {
    return instr.kind === "intrinsic" ? this.accessed(instr, isStore(instr) ? 1 : 0, Infinity) : [];
  }

  /** Whether an instruction matters even if nothing in the shader depends on it. */
  hasEffect(instr: Instr): boolean {
    if (!isStore(instr) || this.hasLoosePointer) return !canEliminate(instr);
    const target = instr.srcs[0].def;
    return target.kind !== "deref" || !isLocal(target.mode);
  }

  private accessed({ srcs }: IntrinsicInstr, from: number, to: number): readonly Variable[] {
    return srcs.slice(from, to).flatMap(({ def }) => (def.kind === "deref" && this.variablesAt(def)) || []);
  }
}

function isStore({ op }: Instr): boolean {
  return op === "store_deref" || op === "copy_deref";
}
