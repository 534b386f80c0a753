import { limits, locateError } from "../../errors.js";
import type { Instr } from "../../ir/instr.js";
import {
  createFunction,
  createShader,
  type Parameter,
  type Shader,
  type ShaderFunction,
  type Stage,
} from "../../ir/shader.js";
import type { Variable, VariableMode } from "../../ir/variable.js";
import { faultOrigin, findFaults } from "../../validate/index.js";
import type { Subject } from "../print/shader.js";
import { BodyReader } from "./body.js";
import { DeclarationReader } from "./declarations.js";
import { Evidence } from "./evidence.js";
import { readHeader } from "./header.js";
import { IndexReader } from "./indices.js";
import { readShape } from "./numbers.js";
import { OriginReader } from "./origins.js";
import { ANY_NAME, declaredName, type Scanner, shown } from "./scanner.js";

export const tooLong = (): string => `the shader has more than ${limits.instructions} instructions, which is the limit`;
const DECLARATION = /(?:decl_(?:var|function|param|struct|spec_const)|impl)(?![\w:-])/y;
/** What shows that a line after a function is a piece of it rather than of a log. */
const STRAY = /[}@%]|(?:con |div |vec\d+ )?(?:[\dx]+ +(?:con |div )?(?:%|ssa_)|block \w+:|loop \{|if %)/y;
/** SPIR-V's limit. It holds only for parameters that the text does not spell out. */
const MAX_IMPLIED_PARAMETERS = 255;

interface FunctionEntry {
  readonly fn: ShaderFunction;
  readonly firstMention: number;
  /** What `decl_function` said. */
  count?: number;
  hasBody?: boolean;
}

/** Reads one dump, from the line after the one that names its stage. */
export class ShaderReader {
  readonly declarations: DeclarationReader;
  readonly indices: IndexReader;
  readonly origins: OriginReader;
  readonly variables = new Map<string, Variable>();
  private readonly shader: Shader;
  private readonly header = new Map<string, string>();
  private readonly functions = new Map<string, FunctionEntry>();
  /** In the order of their declarations. */
  private readonly declared = new Set<ShaderFunction>();
  private readonly evidence = new Evidence();
  private readonly subjects: Subject[] = [];
  private readonly positions: number[] = [];
  private latest: FunctionEntry | undefined = undefined;
  private entryPoint: ShaderFunction | undefined = undefined;
  private numInstrs = 0;

  constructor(
    private readonly s: Scanner,
    stage: Stage,
  ) {
    this.shader = createShader(stage);
    this.declarations = new DeclarationReader(s);
    this.origins = new OriginReader(s);
    this.indices = new IndexReader(s, this.declarations.types);
  }

  /** Records where something was written, for the validator's faults. */
  mark(subject: Subject, at: number): void {
    this.subjects.push(subject);
    this.positions.push(at);
  }

  count(instr: Instr, at: number): void {
    if (++this.numInstrs > limits.instructions) this.s.fail(tooLong(), at);
    instr.origin = this.origins.current;
    this.mark(instr, at);
    if (instr.kind !== "alu") this.evidence.note(instr);
  }

  variable(unspoken: VariableMode, scope: Map<string, Variable>, at: number): Variable {
    const [label, variable] = this.declarations.variable(unspoken);
    if (scope.has(label)) this.s.fail(`the variable ${shown(label)} is declared twice`, at);
    scope.set(label, variable);
    variable.origin = this.origins.current;
    this.mark(variable, at);
    return variable;
  }

  /** The function whose name is next, which may be declared later. */
  function(): ShaderFunction {
    return this.entry().fn;
  }

  private entry(): FunctionEntry {
    const label = this.s.label(ANY_NAME);
    let entry = this.functions.get(label);
    if (!entry) {
      entry = { fn: createFunction(this.shader, declaredName(label)), firstMention: this.s.start };
      this.functions.set(label, entry);
      this.mark(entry.fn, this.s.start);
    }
    return entry;
  }

  read(): Shader {
    const { s } = this;
    let previous = "";
    let hasBody = false;
    while (s.nextLine()) {
      if (this.origins.read()) continue;
      const at = s.start;
      const keyword = s.match(DECLARATION) ?? "";
      if (keyword) this.declaration(keyword, at);
      else if (!hasBody) this.headerLine();
      else if (previous === "impl" && s.sees(STRAY)) s.fail("this line is outside any function");
      if (keyword) s.endLine();
      hasBody ||= keyword === "impl";
      previous = keyword;
    }
    if (!hasBody) s.fail('the shader has no function: expected a line such as "impl main {"');
    return this.finish();
  }

  private headerLine(): void {
    const { s } = this;
    const { info } = this.shader;
    if (!s.sees(/"|[\w -]+:/y)) s.expected('a header line ("key: value"), a declaration or "impl"');
    const isBare = s.peek() !== 34;
    const key = s.string() ?? s.word("a key", /[\w -]+/y).trim();
    s.expect(":");
    if (isBare && /^(?:workgroup[-_]size|local-size)$/.test(key)) {
      const lengths = [this.declarations.types.length()];
      while (s.eat(",")) lengths.push(this.declarations.types.length());
      if (lengths.length > 3) s.fail("the workgroup size has three lengths");
      info.workgroupSize = [...lengths, 1, 1].slice(0, 3);
    } else if (isBare && key === "io_lowered") info.ioLowered = s.choice(["true", "false"]) === "true";
    else if (isBare && key === "wqm_vgprs") info.wqmVgprs = s.integer();
    else {
      this.header.set(
        key,
        s.string() ??
          s
            .rest()
            .replace(/\/\/.*/s, "")
            .trim(),
      );
      return;
    }
    s.endLine();
  }

  private declaration(keyword: string, at: number): void {
    const { s, shader, declarations } = this;
    if (keyword === "decl_var") shader.variables.push(this.variable("shader_temp", this.variables, at));
    else if (keyword === "decl_struct") declarations.struct();
    else if (keyword === "decl_spec_const") shader.specConstants.push(declarations.specConstant());
    else if (keyword === "decl_param") {
      const { fn } = this.latest ?? s.fail("a decl_param must follow a decl_function", at);
      (fn.params as Parameter[]).push(declarations.parameter());
    } else {
      const entry = this.entry();
      if (keyword === "impl" ? entry.hasBody : this.declared.has(entry.fn)) s.fail("the function is declared twice");
      if (!this.declared.has(entry.fn)) entry.fn.origin = this.origins.current;
      this.declared.add(entry.fn);
      if (keyword === "decl_function") this.signature(entry);
      else {
        entry.hasBody = true;
        s.expect("{");
        s.endLine();
        new BodyReader(s, this, entry.fn).read();
      }
    }
  }

  /** `(2 params)`, or as later versions have it, `(32 return, 32x4 color)`; then notes such as `(entrypoint)`. */
  private signature(entry: FunctionEntry): void {
    const { s } = this;
    this.latest = entry;
    if (s.sees(/\(\d+ params\)/y) && s.eat("(")) {
      entry.count = s.integer();
      s.expect("params)");
    } else if (s.sees(/\( *[\d)]/y) && s.eat("(")) {
      entry.fn.params = s.list(")", () => {
        const shape = readShape(s) ?? s.expected("a size");
        const name = s.match(/[^\s,)]+/y);
        return name === "return" ? { ...shape, isReturn: true } : name ? { ...shape, name } : shape;
      });
    }
    for (let note = s.match(/\(\w+\)/y); note; note = s.match(/\(\w+\)/y)) {
      if (note === "(entrypoint)") this.entryPoint = entry.fn;
      else if (note === "(inline)") entry.fn.control = "inline";
      else if (note === "(dont_inline)") entry.fn.control = "dont_inline";
      else if (note === "(callback)") entry.fn.control = "callback";
    }
  }

  private settleParameters({ fn, count, hasBody, firstMention }: FunctionEntry): void {
    const { s } = this;
    const implied = this.evidence.parameters.get(fn) ?? [];
    const length = count ?? (fn.params.length || implied.length);
    if (!hasBody) s.fail(`the function ${shown(fn.name)} has no impl`, firstMention);
    if (fn.params.length === length) return;
    if (fn.params.length || length > MAX_IMPLIED_PARAMETERS) {
      s.fail(`${shown(fn.name)} needs a decl_param for each of its ${length} parameters`, firstMention);
    }
    fn.params = Array.from({ length }, (_, i) => implied[i] ?? { numComponents: 1, bitSize: 32 });
  }

  private finish(): Shader {
    const { shader, declarations } = this;
    for (const entry of this.functions.values()) this.settleParameters(entry);
    shader.functions = [...this.declared];
    shader.entryPoint = this.entryPoint ?? shader.functions.find((fn) => fn.name === "main") ?? shader.functions[0];
    this.evidence.assignSets(declarations.withoutSet, shader.variables);
    declarations.structs.finish(shader);
    readHeader(shader.info, this.header);
    shader.textKeys = [...this.header.keys()];
    shader.textSlots = this.s.slots;
    const faults = findFaults(shader);
    if (!faults.length) return shader;
    const [{ message, subject }] = faults;
    const others = faults.length > 1 ? ` (and ${faults.length - 1} more)` : "";
    const error = this.s.error(message + others, this.positions[this.subjects.indexOf(subject!)] ?? 0);
    throw locateError(error, faultOrigin(faults[0]));
  }
}
