import {
  Access,
  blockOrder,
  createVariable,
  evaluateSpecConstant,
  genericIndex,
  type Instr,
  instrs,
  isResourceMode,
  prevNode,
  readsOtherLanes,
  type Shader,
  type Variable,
  vectorType,
} from "@nir/core";
import { type BindingKind, type BindingMap, place } from "../bindings.js";
import { usedVariables } from "../passes/derefs.js";
import type { Binding, EntryPoint, LayoutEntry, LocatedValue } from "../reflection.js";
import { quote, unsupported } from "../unsupported.js";
import { BodyWriter } from "./body.js";
import { describePort } from "./interface.js";
import { IntrinsicWriter, type Place } from "./intrinsics.js";
import type { Module } from "./module.js";
import { Names } from "./names.js";
import { describeResource, findUses, type Uses } from "./resources.js";
import type { Statement } from "./text.js";
import { Uniformity } from "./uniformity.js";
import { Values } from "./values.js";

const VISIBILITY = { vertex: 1, fragment: 2, compute: 4 };

/** Writes one shader that the passes have made fit: its variables and its function. */
export class EntryPointWriter {
  readonly globals: Statement[] = [];
  readonly bindings: (readonly [Binding, LayoutEntry])[] = [];
  private readonly stage: EntryPoint["stage"];
  private readonly places = new Map<Variable, Place>();
  private readonly used: Set<Variable>;
  private readonly uses: Uses;
  private readonly prologue: Statement[] = [];
  private readonly located = { inputs: [] as LocatedValue[], outputs: [] as LocatedValue[] };
  /** The position of the block after the last loop. */
  private readonly loopsEnd: number;

  constructor(
    private readonly module: Module,
    private readonly shader: Shader,
    private readonly name: string,
  ) {
    this.stage = shader.stage as EntryPoint["stage"];
    this.used = usedVariables(shader);
    this.uses = findUses(shader);
    this.loopsEnd = blockOrder(shader.entryPoint).blocks.findLastIndex((block) => prevNode(block)?.kind === "loop");
  }

  /** WGSL's `discard` only demotes. A lane that was to end must also return if a loop could otherwise keep it for ever. */
  private readonly returnsAt = (instr: Instr): boolean => {
    if (instr.kind !== "intrinsic") return instr.op === "return" || instr.op === "halt";
    return instr.info.discard === "terminate" && blockOrder(instr.block.fn).indexOf(instr.block) < this.loopsEnd;
  };

  declareResources(kindOf: (variable: Variable) => BindingKind, map: BindingMap): void {
    const { module } = this;
    const taken = new Map<string, Variable>();
    for (const variable of this.shader.variables.filter((it) => isResourceMode(it.mode) && this.used.has(it))) {
      if (this.stage === "vertex" && this.uses.written.has(variable))
        throw unsupported("a write to storage from a vertex shader");
      const { space, type, entry } = describeResource(module, variable, this.uses);
      const placement = place(variable, kindOf(variable), map);
      const where = `@group(${placement.group}) @binding(${placement.binding})`;
      if (taken.has(where))
        throw unsupported(
          "two resources at one binding",
          `${quote(taken.get(where)!.name)} and ${quote(variable.name)} are both at ${where}`,
        );
      taken.set(where, variable);
      const blockName =
        variable.type.kind === "struct" ? variable.type.name.replace(/^[A-Z]+/, (start) => start.toLowerCase()) : "";
      const name = module.names.make(variable.name || blockName, "buffer");
      this.globals.push(`${where} var${space} ${name}: ${type};`);
      this.places.set(variable, { text: name, type: variable.type, isConstant: false });
      this.bindings.push([
        { name, ...placement },
        { binding: placement.binding, visibility: VISIBILITY[this.stage], ...entry },
      ]);
    }
  }

  private declareMemory(variable: Variable): void {
    const { module } = this;
    const { mode, type, initializer } = variable;
    const name = module.names.make(variable.name, mode === "constant" ? "table" : "local");
    const typeName = module.type(type, { atomic: (variable.access & Access.atomic) !== 0 });
    const initial = initializer && mode !== "shared" ? module.constant(initializer, type) : undefined;
    const isConstant = initial?.isConstant === true && !this.uses.written.has(variable);
    if (mode === "shared") this.globals.push(`var<workgroup> ${name}: ${typeName};`);
    else if (isConstant) this.globals.push(`const ${name}: ${typeName} = ${initial.text};`);
    else this.prologue.push(initial ? `var ${name} = ${initial.text};` : `var ${name}: ${typeName};`);
    this.places.set(variable, { text: name, type, isConstant });
  }

  private declarePorts(
    variables: readonly Variable[],
    names: Names,
    prefix: string,
    located: LocatedValue[],
  ): string[] {
    const isDualSource = variables.some((variable) => variable.index === 1);
    const colors = variables.filter((it) => genericIndex(it.location) !== undefined);
    if (isDualSource && (colors.length !== 2 || colors[0].type !== colors[1].type))
      throw unsupported("dual-source blending without two outputs of one type");
    const slots = new Set<string>();
    return variables.map((variable) => {
      const port = describePort(this.module, variable, this.stage, isDualSource);
      const slot = port.attributes.replace(/ @in.*/, "");
      if (slots.has(slot))
        throw unsupported("two inputs or outputs at one location", `${quote(variable.name)} is at ${slot} too`);
      slots.add(slot);
      const name = names.make(port.suggestedName, `location${port.located?.location}`);
      this.places.set(variable, { text: prefix + name, type: port.type, isConstant: false });
      if (port.located) located.push({ name, ...port.located });
      if (variable.initializer && variable.mode === "shader_out")
        this.prologue.push(`${prefix}${name} = ${this.module.constant(variable.initializer, port.type).text};`);
      return `${port.attributes} ${name}: ${this.module.type(port.type)},`;
    });
  }

  private outputs(): Variable[] {
    // A varying stays declared even if it is never written, since the next stage may list it.
    // The two sources of a blend come as a pair.
    const all = this.shader.variables.filter((it) => it.mode === "shader_out");
    const keepsAll = this.stage === "vertex" || all.some((it) => it.index === 1);
    const outputs = all.filter(
      (it) => this.used.has(it) || (genericIndex(it.location) !== undefined && (keepsAll || it.initializer)),
    );
    const location = "VARYING_SLOT_POS";
    if (this.stage !== "vertex" || outputs.some((it) => it.location === location)) return outputs;
    return [createVariable("shader_out", vectorType("float", 32, 4), "", { location }), ...outputs];
  }

  /** Refuses the barriers that WGSL would, and gives the filters that let the other operations across lanes compile. */
  private diagnostics(): string[] {
    const sensitive = instrs(this.shader).filter((instr) => instr.op === "barrier" || readsOtherLanes(instr));
    const uniformity = sensitive.length ? new Uniformity(this.shader.entryPoint, this.uses, this.returnsAt) : undefined;
    const rules = new Set<string>();
    for (const instr of sensitive) {
      const isDerivative = instr.kind === "tex" || (instr.kind === "intrinsic" && instr.info.derivative);
      if (isDerivative && this.stage !== "fragment") throw unsupported(`a derivative in a ${this.stage} shader`);
      if (
        !uniformity!.varies(instr.block) &&
        !(instr.op.startsWith("shuffle_") && uniformity!.varies(instr.srcs[1].def))
      )
        continue;
      if (instr.op === "barrier") throw unsupported("a barrier in control flow that may not be uniform");
      rules.add(`${isDerivative ? "derivative" : "subgroup"}_uniformity`);
    }
    return [...rules].map((rule) => `diagnostic(off, ${rule});`);
  }

  private workgroupSize(defaults: readonly number[]): string {
    let count = 1;
    const lengths = defaults.map((fixed, i) => {
      const length = this.shader.info.workgroupSize?.[i];
      if (typeof length !== "object" || length.kind !== "spec" || length.id === undefined) {
        count *= fixed;
        return fixed;
      }
      const { text, type } = this.module.override(length);
      return type.base === "uint" ? text : `u32(${text})`;
    });
    if (!count || count >= 2 ** 31) throw unsupported(`a workgroup of ${count} invocations`);
    return ` @workgroup_size(${lengths.join(", ")})`;
  }

  write(): { readonly code: Statement[]; readonly reflection: EntryPoint } {
    const { module, shader, stage, name, located } = this;
    const fn = shader.entryPoint;
    const isInput = (it: Variable): boolean => it.mode === "shader_in" || it.mode === "system";
    const parameters = this.declarePorts(
      shader.variables.filter((it) => isInput(it) && this.used.has(it)),
      module.names,
      "",
      located.inputs,
    );
    const outputs = this.outputs();
    const result = outputs.length ? module.names.make("out", "") : "";
    const members = this.declarePorts(outputs, new Names(module.minify), `${result}.`, located.outputs);
    const resultType = result && module.declareStruct(stage === "vertex" ? "VertexOutput" : "FragmentOutput", members);
    if (result) this.prologue.unshift(`var ${result}: ${resultType};`);
    for (const variable of [...shader.variables, ...fn.locals])
      if (this.used.has(variable) && !this.places.has(variable)) this.declareMemory(variable);
    const values = new Values(module, fn);
    const exit = result ? `return ${result};` : "return;";
    const body = new BodyWriter(fn, {
      values,
      intrinsics: new IntrinsicWriter(values, this.places),
      exit,
      returnsAt: this.returnsAt,
    }).writeList(fn.body);
    if (body.at(-1) === exit) body.pop();
    for (const directive of this.diagnostics()) module.directives.add(directive);
    const close = `)${result && ` -> ${resultType}`} {`;
    const signature =
      parameters.length > 1
        ? [`fn ${name}(`, parameters, close]
        : [`fn ${name}(${parameters.join().slice(0, -1)}${close}`];
    const workgroupSize = (shader.info.workgroupSize ?? [1, 1, 1]).map((it) =>
      typeof it === "number" ? it : Number(evaluateSpecConstant(it)[0]),
    );
    return {
      code: [
        `@${stage}${stage === "compute" ? this.workgroupSize(workgroupSize) : ""}`,
        ...signature,
        [...this.prologue, ...body, ...(result ? [exit] : [])],
        "}",
        "",
      ],
      reflection: { name, originalName: fn.name, stage, ...(stage === "compute" && { workgroupSize }), ...located },
    };
  }
}
