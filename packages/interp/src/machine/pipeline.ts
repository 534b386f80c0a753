import { clone, lowerRobustAccess, type Shader, type SpecValues } from "@nir/core";
import type { Inputs } from "../inputs/format.js";
import { DEFAULT_SUBGROUP_SIZE, type Scene } from "../inputs/scene.js";
import { Execution, type ExecutionOptions } from "./execution.js";
import type { MachineOptions } from "./options.js";
import { prepare } from "./prepare.js";
import type { Program } from "./program.js";

/** Of what `robustAccess` allows, the interpreter does what the writers spell out, so that their output compares equal. */
export function withClamps(shader: Shader): Shader {
  if (!shader.info.robustAccess) return shader;
  const copy = clone(shader);
  lowerRobustAccess(copy);
  return copy;
}

/** One shader, or a producer and its consumer, each as `withClamps` gives it, prepared to run many times. */
export class Pipeline {
  private readonly programs: readonly Program[];

  constructor(shaders: readonly Shader[], inputs: Inputs, spec: SpecValues, options: MachineOptions) {
    const { subgroupSize = DEFAULT_SUBGROUP_SIZE, reverse = false, strictShifts } = inputs;
    const all = { ...options, reverse: reverse !== Boolean(options.reverse), strictShifts };
    this.programs = shaders.map((shader) => prepare(shader, subgroupSize, spec, all));
  }

  /** Runs each stage in turn. Throws a `ShaderFault` if one cannot go on. */
  run(scene: Scene, options: ExecutionOptions = {}): Execution[] {
    const executions: Execution[] = [];
    for (const program of this.programs)
      executions.push(new Execution(program, scene, { ...options, producer: executions.at(-1) }).run());
    return executions;
  }
}
