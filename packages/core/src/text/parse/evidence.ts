// What Mesa's dumps leave out of declarations, worked out from the instructions.
import type { Instr, IntrinsicInstr } from "../../ir/instr.js";
import type { Parameter, ShaderFunction } from "../../ir/shader.js";
import type { Variable } from "../../ir/variable.js";
import { withoutArrays } from "../../types/query.js";
import type { StructType, Type } from "../../types/types.js";

function blockName(type: Type): string {
  return (withoutArrays(type) as StructType).name;
}

/** Gathers evidence as instructions are read. */
export class Evidence {
  /** The parameters that calls and `load_param` imply, with holes. */
  readonly parameters = new Map<ShaderFunction, Parameter[]>();
  /** The sets that `vulkan_resource_index` names: by mode and binding, and also by those and the block's name. */
  private readonly sets = new Map<string, Set<number>>();

  private parametersOf(fn: ShaderFunction): Parameter[] {
    if (!this.parameters.has(fn)) this.parameters.set(fn, []);
    return this.parameters.get(fn)!;
  }

  private noteSet({ indices }: IntrinsicInstr, name = ""): void {
    const key = `${indices.descType!.toLowerCase()} ${indices.binding} ${name}`;
    this.sets.set(key, (this.sets.get(key) ?? new Set<number>()).add(indices.descSet!));
  }

  note(instr: Instr): void {
    if (instr.op === "vulkan_resource_index") this.noteSet(instr);
    else if (instr.op === "load_param") {
      const { numComponents, bitSize, block, indices } = instr;
      this.parametersOf(block.fn)[indices.paramIdx] ??= { numComponents, bitSize };
    } else if (instr.kind === "call") {
      const parameters = this.parametersOf(instr.callee);
      for (const [i, { def }] of instr.srcs.entries()) {
        const { numComponents, bitSize } = def;
        parameters[i] ??=
          def.kind === "deref"
            ? { numComponents, bitSize, mode: def.mode, type: def.type }
            : { numComponents, bitSize };
      }
    } else if (instr.op === "deref_cast") {
      const { def } = instr.srcs[0];
      const index = def.op === "load_vulkan_descriptor" ? def.srcs[0]?.def : undefined;
      if (index?.op === "vulkan_resource_index") this.noteSet(index, blockName(instr.type));
      if (def.op !== "load_param") return;
      const { numComponents, bitSize, block, indices } = def;
      this.parametersOf(block.fn)[indices.paramIdx] = { numComponents, bitSize, mode: instr.mode, type: instr.type };
    }
  }

  /** A buffer gets the set that it is reached through; anything else, the first where its binding is free. */
  assignSets(variables: readonly Variable[], all: readonly Variable[]): void {
    const taken = new Set(all.map(({ descriptorSet, binding }) => `${descriptorSet} ${binding}`));
    const nextFree = new Map<number | undefined, number>();
    const claim = (variable: Variable, set: number): void => {
      variable.descriptorSet = set;
      taken.add(`${set} ${variable.binding}`);
      this.sets.get(`${variable.mode} ${variable.binding} `)?.delete(set);
    };
    for (const byName of [true, false]) {
      for (const variable of variables) {
        const { mode, binding, type } = variable;
        const [set] = this.sets.get(`${mode} ${binding} ${byName ? blockName(type) : ""}`) ?? [];
        if (set !== undefined && variable.descriptorSet === undefined) claim(variable, set);
      }
    }
    for (const variable of variables) {
      if (variable.descriptorSet !== undefined) continue;
      let set = nextFree.get(variable.binding) ?? 0;
      while (taken.has(`${set} ${variable.binding}`)) set++;
      nextFree.set(variable.binding, set);
      claim(variable, set);
    }
  }
}
