import { Access, aboutVariable, instrs, type Shader, type ShaderFunction, type Variable } from "@nir/core";
import type { Names, Statement } from "@nir/emit";
import type { Place } from "./intrinsics.js";
import type { Module } from "./module.js";
import type { Uses } from "./resources.js";

/** Declares the variables of one entry point and its callees. */
export class Memory {
  readonly places = new Map<Variable, Place>();
  /** How many of these variables have had each declaration. */
  private readonly copies = new Map<string, number>();
  /** Tables that are not constant expressions. Each function that reads one has its own. */
  private readonly tables = new Set<Variable>();

  /** Only the variables that are `used` are declared. */
  constructor(
    private readonly module: Module,
    private readonly shader: Shader,
    private readonly used: ReadonlySet<Variable>,
    private readonly uses: Uses,
  ) {}

  /** Declares a variable in the module. Entry points that declare one alike share it, so that they can share functions. */
  addGlobal(
    variable: Variable,
    wanted: string,
    fallback: string,
    before: string,
    after: string,
    isConstant = false,
  ): string {
    const { module, copies } = this;
    const key = `${before} ${wanted}${after}`;
    const copy = copies.get(key) ?? 0;
    copies.set(key, copy + 1);
    const text = module.share(module.globals, wanted, fallback, (name) => [`${before} ${name}${after};`], copy);
    this.places.set(variable, { text, type: variable.type, isConstant });
    return text;
  }

  /** What is left for a function to do goes into `out`. With no `names`, a variable that would need one is a table. */
  private declare(variable: Variable, out: Statement[], names?: Names): void {
    const { module } = this;
    const { mode, type, initializer } = variable;
    const use = { atomic: (variable.access & Access.atomic) !== 0 };
    const typeName =
      mode === "shared" && type.kind === "array" && typeof type.length !== "number"
        ? `array<${module.type(type.element, { ...use, depth: 1 })}, ${module.derived.length(type.length, this.shader.specConstants)}>`
        : module.type(type, use);
    const initial = initializer && mode !== "shared" ? module.constant(initializer, type) : undefined;
    const isConstant = initial?.isConstant === true && !this.uses.written.has(variable);
    const fallback = mode === "constant" ? "table" : "local";
    if (isConstant || mode === "shared" || mode === "shader_temp") {
      const kind = isConstant ? "const" : mode === "shared" ? "var<workgroup>" : "var<private>";
      const rest = `: ${typeName}${initial?.isConstant ? ` = ${initial.text}` : ""}`;
      const name = this.addGlobal(variable, variable.name, fallback, kind, rest, isConstant);
      if (initial && !initial.isConstant) out.push(`${name} = ${initial.text};`);
    } else if (names) {
      const name = names.make(variable.name, fallback);
      out.push(initial ? `var ${name} = ${initial.text};` : `var ${name}: ${typeName};`);
      this.places.set(variable, { text: name, type, isConstant });
    } else this.tables.add(variable);
  }

  /** Declares the shader's variables that have no place yet. Gives what the entry point must do to start them. */
  declareGlobals(): Statement[] {
    const out: Statement[] = [];
    for (const it of this.shader.variables)
      if (this.used.has(it) && !this.places.has(it)) aboutVariable(this.shader, it, () => this.declare(it, out));
    return out;
  }

  declareLocals(fn: ShaderFunction, names: Names): Statement[] {
    const out: Statement[] = [];
    const locals = new Set(fn.locals.filter((it) => this.used.has(it)));
    for (const it of this.tables.size ? instrs(fn) : [])
      if (it.op === "deref_var" && this.tables.has(it.variable)) locals.add(it.variable);
    for (const local of locals) aboutVariable(this.shader, local, () => this.declare(local, out, names));
    return out;
  }
}
