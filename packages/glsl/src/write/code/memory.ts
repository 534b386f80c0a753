import { aboutVariable, arrayLength, packedSize, type Shader, type ShaderFunction, type Variable } from "@nir/core";
import type { Names, Statement } from "@nir/emit";
import type { Survey } from "../survey.js";
import type { Module } from "./module.js";
import { elementOf, memberOf, type Place } from "./places.js";
import { precisionOf } from "./precision.js";
import type { Types } from "./types.js";

/** More bytes of zeros than this are written by a loop, and not by a constructor. */
const MAX_SPELT_ZEROS = 64;

/** Declares private variables, tables and locals. */
export class Memory {
  readonly places = new Map<Variable, Place>();
  readonly globals: Statement[] = [];

  constructor(
    private readonly module: Module,
    private readonly types: Types,
    private readonly shader: Shader,
    private readonly survey: Survey,
  ) {}

  private clear(place: Place, names: Names): Statement[] {
    const { text, type } = place;
    if (packedSize(type) > MAX_SPELT_ZEROS && type.kind === "struct")
      return type.members.flatMap((_, i) => this.clear(memberOf(this.types, place, i), names));
    if (packedSize(type) <= MAX_SPELT_ZEROS || type.kind !== "array")
      return [`${text} = ${this.types.constant({ kind: "zero" }, type)};`];
    const i = names.make("i", "");
    return [`for (int ${i} = 0; ${i} < ${arrayLength(type)}; ${i}++) {`, this.clear(elementOf(place, i), names), "}"];
  }

  /** Gives what a function that has `names` must do at its start. */
  private declare(variable: Variable, names: Names): Statement[] {
    const { types } = this;
    const { name, mode, type, initializer } = variable;
    const isCleared = initializer?.kind === "zero" && packedSize(type) > MAX_SPELT_ZEROS;
    const isConstant = !!initializer && !isCleared && !this.survey.written.has(variable);
    const isGlobal = isConstant || mode !== "function_temp";
    const fallback = !isGlobal
      ? "local"
      : mode === "shader_temp"
        ? "global"
        : initializer?.kind === "zero"
          ? "zeros"
          : "table";
    const text = (isGlobal ? this.module.names : names).make(name, fallback);
    const value = initializer && !isCleared ? ` = ${types.constant(initializer, type)}` : "";
    const line = `${isConstant ? "const " : ""}${precisionOf(variable)}${types.declaration(type, text)}${value};`;
    const place = { text, type, isConstant };
    this.places.set(variable, place);
    if (isGlobal) this.globals.push(line);
    return [...(isGlobal ? [] : [line]), ...(isCleared ? this.clear(place, names) : [])];
  }

  private declareAll(variables: readonly Variable[], names: Names): Statement[] {
    return variables
      .filter((it) => this.survey.used.has(it))
      .flatMap((it) => aboutVariable(this.shader, it, () => this.declare(it, names)));
  }

  /** Gives what `main`, which has `names`, must do to start them. */
  declareGlobals(names: Names): Statement[] {
    return this.declareAll(
      this.shader.variables.filter(({ mode }) => mode === "shader_temp" || mode === "constant"),
      names,
    );
  }

  declareLocals(fn: ShaderFunction, names: Names): Statement[] {
    return this.declareAll(fn.locals, names);
  }
}
