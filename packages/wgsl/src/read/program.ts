import {
  Access,
  type Shader,
  type ShaderFunction,
  scalarType,
  type Type,
  uncheckedVariable,
  type Variable,
  type VariableMode,
} from "@nir/core";
import { declareFunction, type SourceParameter } from "@nir/front";
import type * as tree from "@nir/wgsl-source";
import type { ModuleReader } from "./module.js";
import { atomicAccess, ZERO } from "./types.js";

const MODES: Readonly<Record<string, VariableMode>> = {
  private: "shader_temp",
  workgroup: "shared",
  uniform: "ubo",
  storage: "ssbo",
  immediate: "push_const",
};

function accessBits(access: string | undefined): number {
  return access === "read" ? Access.readonly : access === "write" ? Access.writeonly : 0;
}

/**
 * A texture, a sampler, or a pointer to anything but a local, as an argument. The callee is read once for each such variable
 * and path, and takes only the path's indices, since no target can pass these everywhere that WGSL can.
 */
export interface FixedArgument {
  readonly variable: Variable;
  /** A member of a struct, or `undefined` for an index. */
  readonly steps: readonly (number | undefined)[];
}

/** A function that is called, with what each of its parameters is fixed to. */
export interface Instance {
  readonly declaration: tree.FunctionDeclaration;
  readonly fn: ShaderFunction;
  readonly fixed: readonly (FixedArgument | undefined)[];
}

/** One entry point's shader while it is built. */
export class Program {
  readonly variables: Map<tree.Declaration, Variable> = new Map();
  /** In the order of their first calls. Reading one adds those that it calls. */
  readonly instances: Map<string, Instance> = new Map();
  /** The kinds of memory that some barrier orders. */
  readonly ordered: Set<VariableMode> = new Set();
  private readonly numbers = new Map<Variable, number>();

  constructor(
    readonly module: ModuleReader,
    readonly shader: Shader,
  ) {}

  private storeType(declaration: tree.ValueDeclaration, mode: VariableMode | undefined): Type {
    const { types } = this.module;
    const { type, name } = declaration;
    if (type.kind === "buffer")
      this.module.unsupported(
        declaration,
        "a buffer view cannot be compiled yet; declare the variable with the type that it holds",
      );
    return mode === "ubo" || mode === "ssbo" || mode === "push_const" ? types.block(type, name) : types.of(type);
  }

  /** Adds a variable of module scope. The entry point stores an initial value that depends on overrides. */
  declare(declaration: tree.ValueDeclaration): void {
    const { name, space, settings, initializer: initial } = declaration;
    const type = this.storeType(declaration, MODES[space!]);
    const mode = MODES[space!] ?? (type.kind === "image" && type.usage === "storage" ? "image" : "uniform");
    const variable = uncheckedVariable(mode, type, name);
    variable.origin = this.module.origin(declaration);
    variable.descriptorSet = settings.group;
    variable.binding = settings.binding;
    if (mode === "ssbo" || mode === "image")
      variable.access = accessBits((mode === "ssbo" ? declaration : declaration.type).access);
    else if (mode === "shared") variable.access = atomicAccess(declaration.type);
    if (initial?.value !== undefined) variable.initializer = this.module.types.constant(initial.value, type);
    else if (!initial && (mode === "shared" || mode === "shader_temp")) variable.initializer = ZERO;
    this.numbers.set(variable, this.variables.size);
    this.variables.set(declaration, variable);
    this.shader.variables.push(variable);
  }

  callee(declaration: tree.FunctionDeclaration, fixed: Instance["fixed"]): ShaderFunction {
    let key = declaration.name;
    for (const arg of fixed) if (arg) key += ` ${this.numbers.get(arg.variable)}:${arg.steps}`;
    const known = this.instances.get(key);
    if (known) return known.fn;
    const { types } = this.module;
    const params = declaration.parameters.flatMap(({ name, type }, i): SourceParameter[] => {
      const indices = fixed[i]?.steps.filter((step) => step === undefined);
      if (indices) return indices.map(() => ({ name: `${name}_index`, type: scalarType("uint") }));
      return [
        type.kind === "pointer"
          ? { name, type: types.of(type.element), mode: "function_temp" }
          : { name, type: types.of(type) },
      ];
    });
    const result = declaration.type.kind === "void" ? undefined : { type: types.of(declaration.type) };
    const fn = declareFunction(this.shader, declaration.name, params, result);
    this.instances.set(key, { declaration, fn, fixed });
    return fn;
  }
}
