import {
  aboutVariable,
  blockOrder,
  evaluateSpecConstant,
  genericIndex,
  type Instr,
  instrs,
  isResourceMode,
  locateError,
  type NumericType,
  prevNode,
  readsOtherLanes,
  type Shader,
  uncheckedVariable,
  type Variable,
  vectorType,
} from "@nir/core";
import { Names, quote, quoteVariable, type Statement, usedVariables } from "@nir/emit";
import { type Binding, type EntryPoint, type LayoutEntry, type LocatedValue, VISIBILITY } from "@nir/source";
import { type PlacementOptions, place, SEPARATE } from "../bindings.js";
import { isSubgroupOperation } from "../calls.js";
import type { Entry } from "../entry.js";
import { unsupported } from "../unsupported.js";
import type { Callees } from "./callees.js";
import { FunctionWriter, heading, type Program } from "./function.js";
import { describePort, type Port } from "./interface.js";
import { RELATIVE_SHUFFLES } from "./intrinsics.js";
import { Memory } from "./memory.js";
import type { Module } from "./module.js";
import { NAME_RULES } from "./reserved.js";
import { describeResource, findUses, type Resource, type Uses } from "./resources.js";
import { needsUniformity, Uniformity } from "./uniformity.js";

/** WebGPU's default `maxColorAttachments`. */
const MAX_COLORS = 8;

/** Writes one shader that the passes have made fit: its variables and its functions. */
export class EntryPointWriter {
  readonly bindings: (readonly [Binding, LayoutEntry])[] = [];
  protected readonly shader: Shader;
  private readonly stage: EntryPoint["stage"];
  protected readonly memory: Memory;
  protected readonly used: Set<Variable>;
  private readonly uses: Uses;
  protected readonly prologue: Statement[] = [];
  /** The assignments, to members of the result, that give outputs their first values. */
  private readonly starts: string[] = [];
  private readonly located = { inputs: [] as LocatedValue[], outputs: [] as LocatedValue[] };
  /** The position of the block after the last loop or subgroup operation, or call that may lead to one. */
  private readonly loopsEnd: number = 0;

  constructor(
    protected readonly module: Module,
    private readonly entry: Entry,
    protected readonly name: string,
    private readonly callees?: Callees,
  ) {
    const { shader } = entry;
    this.shader = shader;
    this.stage = shader.stage as EntryPoint["stage"];
    this.used = usedVariables(shader);
    this.uses = findUses(shader);
    for (const item of callees?.omitted ?? []) this.used.delete(item as Variable);
    this.memory = new Memory(module, shader, this.used, this.uses);
    if (this.stage !== "fragment") return;
    const order = blockOrder(shader.entryPoint);
    const last = instrs(shader.entryPoint).findLast(
      (it) => isSubgroupOperation(it) || (callees?.showDemotion && it.kind === "call"),
    );
    this.loopsEnd = Math.max(
      order.blocks.findLastIndex((block) => prevNode(block)?.kind === "loop"),
      last ? order.indexOf(last.block) + 1 : 0,
    );
  }

  /** WGSL's `discard` only demotes. A lane that was to end must also return if a loop could keep it, or a subgroup count it. */
  private readonly returnsAt = (instr: Instr): boolean => {
    const { fn } = instr.block;
    if (instr.kind !== "intrinsic") return instr.op === "return" || instr.op === "halt";
    return (
      instr.info.discard === "terminate" &&
      fn === this.shader.entryPoint &&
      blockOrder(fn).indexOf(instr.block) < this.loopsEnd
    );
  };

  protected resource(variable: Variable): Resource {
    return describeResource(this.module, variable, this.uses);
  }

  protected port(variable: Variable, isDualSource: boolean): Port {
    return describePort(this.module, variable, this.stage, isDualSource);
  }

  declareResources(options: PlacementOptions): void {
    const { module } = this;
    const taken = new Map<string, Variable>();
    const declare = (variable: Variable): void => {
      const origin = this.entry.originOf(variable);
      const { originalName, type: declared } = origin;
      const { space, type, entry } = this.resource(variable);
      const placement = place(variable, origin, options);
      const where = `@group(${placement.group}) @binding(${placement.binding})`;
      if (taken.has(where))
        throw unsupported(
          "two resources at one binding",
          `${quoteVariable(taken.get(where)!)} and ${quoteVariable(variable)} are both at ${where}; ${SEPARATE}`,
        );
      taken.set(where, variable);
      const blockName =
        variable.type.kind === "struct" ? variable.type.name.replace(/^[A-Z]+/, (start) => start.toLowerCase()) : "";
      const name = this.memory.addGlobal(
        variable,
        variable.name || blockName,
        "buffer",
        `${where} var${space}`,
        `: ${type}`,
      );
      this.bindings.push([
        {
          name: module.names.readable(name),
          originalName,
          ...placement,
          entryPoints: [this.name],
          ...(entry.buffer && { layout: module.layouts.ofBuffer(declared) }),
        },
        { binding: placement.binding, visibility: VISIBILITY[this.stage], ...entry },
      ]);
    };
    for (const variable of this.shader.variables.filter((it) => isResourceMode(it.mode) && this.used.has(it)))
      aboutVariable(this.shader, variable, () => declare(variable));
  }

  private declarePorts(variables: readonly Variable[], names: Names, located: LocatedValue[]): string[] {
    const isDualSource = variables.some((variable) => variable.index === 1);
    const colors = variables.filter((it) => genericIndex(it.location) !== undefined);
    if (isDualSource && (colors.length !== 2 || colors[0].type !== colors[1].type))
      throw unsupported("dual-source blending without two outputs of one type");
    const slots = new Set<string>();
    const declare = (variable: Variable): string => {
      const port = this.port(variable, isDualSource);
      const slot = port.attributes.replace(/ @in.*/, "");
      if (slots.has(slot))
        throw unsupported("two inputs or outputs at one location", `${quote(variable.name)} is at ${slot} too`);
      slots.add(slot);
      const name = names.make(port.suggestedName, `location${port.located?.location}`);
      this.memory.places.set(variable, { text: name, type: port.type, isConstant: false });
      if (port.located) located.push({ name: names.readable(name), originalName: variable.name, ...port.located });
      const { initializer, mode } = variable;
      // The sample mask is an array only in SPIR-V. On a path that does not write it, it must not drop every sample.
      const isMask = variable.location === "FRAG_RESULT_SAMPLE_MASK";
      const initial = isMask && initializer?.kind === "composite" ? initializer.elements[0] : initializer;
      if (mode === "shader_out" && (initial || isMask)) {
        this.starts.push(`${name} = ${initial ? this.module.constant(initial, port.type).text : "0xffffffffu"};`);
      }
      return `${port.attributes} ${name}: ${this.module.type(port.type)}`;
    };
    return variables.map((variable) => aboutVariable(this.shader, variable, () => declare(variable)));
  }

  private outputs(): Variable[] {
    // An output stays declared even if it is never written, since the next stage or a colour target may ask for it.
    // An initialiser writes a built-in, but for those that only come along in a vertex shader's block.
    const isKept = ({ location, initializer, type }: Variable): boolean => {
      const index = genericIndex(location);
      if (index === undefined) return !!initializer && (this.stage === "fragment" || location === "VARYING_SLOT_POS");
      const { base, bitSize } = type as NumericType;
      const isColor = index < MAX_COLORS && (bitSize === 32 || (bitSize === 16 && base === "float"));
      return this.stage === "vertex" || !!initializer || isColor;
    };
    const all = this.shader.variables.filter((it) => it.mode === "shader_out");
    // The two sources of a blend come as a pair.
    const isDualSource = all.some((it) => it.index === 1);
    const outputs = all.filter(
      (it) => this.used.has(it) || isKept(it) || (isDualSource && genericIndex(it.location) !== undefined),
    );
    const location = "VARYING_SLOT_POS";
    if (this.stage !== "vertex" || outputs.some((it) => it.location === location)) return outputs;
    return [uncheckedVariable("shader_out", vectorType("float", 32, 4), "", { location }), ...outputs];
  }

  /** Gives the name and the type of the variable that holds the outputs. It is private if a callee needs it. */
  private declareOutputs(names: Names): [name: string, type: string] {
    const { module, memory } = this;
    const outputs = this.outputs();
    if (!outputs.length) return ["", ""];
    const members = this.declarePorts(outputs, new Names(NAME_RULES, module.minify), this.located.outputs);
    const type = module.declareStruct(
      this.stage === "vertex" ? "VertexOutput" : "FragmentOutput",
      members.map((it) => `${it},`),
    );
    const isPrivate = this.callees?.useOutputs;
    const name = isPrivate
      ? module.share(module.globals, "out", "", (it) => [`var<private> ${it}: ${type};`])
      : names.make("out", "");
    if (!isPrivate) this.prologue.unshift(`var ${name}: ${type};`);
    this.prologue.push(...this.starts.map((it) => `${name}.${it}`));
    for (const output of outputs) {
      const member = memory.places.get(output)!;
      memory.places.set(output, { ...member, text: `${name}.${member.text}` });
    }
    return [name, type];
  }

  /** Refuses the barriers that WGSL would, and gives the filters that let the other operations across lanes compile. */
  private diagnostics(): string[] {
    const sensitive = instrs(this.shader).filter(
      (instr) => needsUniformity(instr) || (instr.kind !== "call" && readsOtherLanes(instr)),
    );
    const uniformity = sensitive.length ? new Uniformity(this.shader, this.returnsAt) : undefined;
    const rules = new Set<string>();
    for (const instr of sensitive) {
      const isDerivative = instr.kind === "tex" || (instr.kind === "intrinsic" && instr.info.derivative);
      if (isDerivative && this.stage !== "fragment")
        throw locateError(unsupported(`a derivative in a ${this.stage} shader`), instr.origin);
      if (
        !uniformity!.varies(needsUniformity(instr) ? instr : instr.block) &&
        !(RELATIVE_SHUFFLES.includes(instr.op) && uniformity!.varies(instr.srcs[1].def))
      )
        continue;
      if (needsUniformity(instr))
        throw locateError(
          unsupported(
            "a barrier in control flow that may not be uniform",
            "move it out of the branch, or let no branch or return before it depend on the lane",
          ),
          instr.origin,
        );
      rules.add(`${isDerivative ? "derivative" : "subgroup"}_uniformity`);
    }
    return [...rules].map((rule) => `diagnostic(off, ${rule});`);
  }

  protected workgroupSize(defaults: readonly number[]): string {
    let count = 1;
    const lengths = defaults.map((fixed, i) => {
      const length = this.shader.info.workgroupSize?.[i];
      if (typeof length === "object") return this.module.derived.length(length, this.shader.specConstants);
      count *= fixed;
      return fixed;
    });
    if (!count || count >= 2 ** 31) throw unsupported(`a workgroup of ${count} invocations`);
    return ` @workgroup_size(${lengths.join(", ")})`;
  }

  write(): { readonly code: Statement[]; readonly reflection: EntryPoint } {
    const { module, shader, stage, name, located, memory } = this;
    const names = module.names.scope();
    const fn = shader.entryPoint;
    const isInput = (it: Variable): boolean => it.mode === "shader_in" || it.mode === "system";
    const parameters = this.declarePorts(
      shader.variables.filter((it) => isInput(it) && this.used.has(it)),
      names,
      located.inputs,
    );
    // What made the shader run once for each sample may be unread, or flat, which in WGSL has no sampling.
    if (this.entry.perSample && !/sample(_index)?\)/.test(parameters.join())) {
      const sample = names.make("sample_index", "");
      parameters.push(`@builtin(sample_index) ${sample}: u32`);
      this.prologue.push(`_ = ${sample};`);
    }
    const [result, resultType] = this.declareOutputs(names);
    this.prologue.push(...memory.declareGlobals());
    const program: Program = { module, memory, entryNames: names, returnsAt: this.returnsAt };
    const body = (this.callees?.declare(program, result) ?? new FunctionWriter(program, fn, names, result)).body();
    for (const directive of this.diagnostics()) module.directives.add(directive);
    const workgroupSize = (shader.info.workgroupSize ?? [1, 1, 1]).map((it) =>
      typeof it === "number" ? it : Number(evaluateSpecConstant(it)[0]),
    );
    return {
      code: [
        `@${stage}${stage === "compute" ? this.workgroupSize(workgroupSize) : ""}`,
        ...heading(name, parameters, resultType, parameters.length > 1),
        [...this.prologue, ...body],
        "}",
        "",
      ],
      reflection: { name, originalName: fn.name, stage, ...(stage === "compute" && { workgroupSize }), ...located },
    };
  }
}
