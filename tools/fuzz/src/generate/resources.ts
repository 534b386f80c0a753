import {
  Access,
  arrayType,
  createVariable,
  genericSlot,
  matrixType,
  type Shader,
  type SpecConstant,
  scalarType,
  structType,
  type Type,
  type Variable,
  type VariableMode,
  vectorType,
} from "@nir/core";

export const FLOAT = scalarType("float");
export const UINT = scalarType("uint");
export const BOOL = scalarType("bool");
export const VEC4 = vectorType("float", 32, 4);

/** The invocations of a compute shader's workgroup. */
export const LANES = 8;
/** The vertices of a patch, and of the primitive that a geometry shader takes. */
export const CORNERS = 3;
/** How many integers, and how many floats, an invocation can give as results. */
export const RESULTS = 16;

function block(name: string, ...members: [type: Type, offset: number][]): Type {
  return structType(
    name,
    members.map(([type, offset], i) => ({ name: `m${i}`, type, offset })),
    true,
  );
}

/** Integers, then floats. */
function words(name: string, count: number): Type {
  return block(name, [arrayType(UINT, count, 4), 0], [arrayType(FLOAT, count, 4), 4 * count]);
}

/** A shader's global variables. Each is declared when it is first asked for, which keeps shrunk shaders small. */
export class Resources {
  private readonly declared = new Map<string, Variable>();

  constructor(readonly shader: Shader) {}

  declare(name: string, mode: VariableMode, type: Type, fields?: Partial<Variable>): Variable {
    let variable = this.declared.get(name);
    if (!variable) {
      variable = createVariable(mode, type, name, fields);
      this.declared.set(name, variable);
      this.shader.variables.push(variable);
    }
    return variable;
  }

  private buffer(name: string, mode: VariableMode, binding: number, type: Type, access = 0): Variable {
    return this.declare(name, mode, type, { descriptorSet: 0, binding, access });
  }

  /** Four integers and four floats for each lane. */
  get source(): Variable {
    return this.buffer("source", "ssbo", 0, words("Source", 4 * LANES), Access.readonly);
  }

  get results(): Variable {
    return this.buffer("results", "ssbo", 1, words("Results", RESULTS * LANES));
  }

  /** Four integers for each lane to read and write, a vector for each, and four counters that all share. */
  get work(): Variable {
    const type = block(
      "Work",
      [arrayType(UINT, 4 * LANES, 4), 0],
      [arrayType(VEC4, LANES, 16), 16 * LANES],
      [arrayType(UINT, 4, 4), 32 * LANES],
    );
    return this.buffer("work", "ssbo", 2, type);
  }

  /** Integer vectors, float vectors, a row-major matrix and a column-major one. */
  get uniforms(): Variable {
    const type = block(
      "Uniforms",
      [arrayType(vectorType("uint", 32, 4), 2, 16), 0],
      [arrayType(VEC4, 4, 16), 32],
      [matrixType(3, 3, 32, 16, true), 96],
      [matrixType(4, 2, 32, 16), 144],
    );
    return this.buffer("uniforms", "ubo", 3, type);
  }

  get pushConstants(): Variable {
    return this.declare("push", "push_const", block("Push", [UINT, 0], [FLOAT, 4]));
  }

  get specConstant(): SpecConstant {
    const { specConstants } = this.shader;
    if (!specConstants.length) specConstants.push({ kind: "spec", name: "setting", type: UINT, id: 0, value: 3 });
    return specConstants[0];
  }

  /** An input or output at a numbered location. */
  io(
    name: string,
    mode: "shader_in" | "shader_out",
    type: Type,
    location: number,
    fields?: Partial<Variable>,
  ): Variable {
    const slot = genericSlot(this.shader.stage, mode, location, fields?.patch);
    return this.declare(name, mode, type, { ...fields, location: slot });
  }
}
