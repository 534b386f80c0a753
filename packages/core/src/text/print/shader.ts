import { type Divergence, divergence } from "../../analysis/divergence.js";
import type { Def, Instr } from "../../ir/instr.js";
import { type Block, type CfNode, type If, type Loop, nextBlock } from "../../ir/nodes.js";
import type { Located } from "../../ir/origin.js";
import type { Shader, ShaderFunction } from "../../ir/shader.js";
import type { Variable } from "../../ir/variable.js";
import { checkOptionRules, type OptionRules } from "../../options.js";
import { withoutArrays } from "../../types/query.js";
import type { StructType } from "../../types/types.js";
import { requireCore } from "../../version.js";
import { headerLines, parameterLine, shapeText, specLine, structLines, variableLine } from "./declarations.js";
import { IndexPrinter } from "./indices.js";
import { InstrPrinter, type ShaderNames } from "./instructions.js";
import { Namer } from "./names.js";
import { OriginPrinter } from "./origins.js";
import { TypeNames } from "./types.js";

/** What a line of the text can stand for. */
export type Subject = Instr | CfNode | Variable | ShaderFunction;

export interface PrintOptions {
  /** Mark each value, block and loop `con` (uniform) or `div` (divergent). Default: `false`. */
  readonly divergence?: boolean;
  /** Leave out source locations. Default: `false`. */
  readonly stripLocations?: boolean;
  /** Gives text to print as comments under a subject's line. */
  annotate?(subject: Subject): string | undefined;
  /** Numbers each value and block, differently from the others of its kind in its function. By default they count up. */
  number?(subject: Instr | Block): number;
  /** Told each subject's line, from 1, with its label if it is a value (`%3`) or a block (`b2`). */
  onLine?(line: number, subject: Subject, label: string | undefined): void;
}

const RULES: OptionRules<PrintOptions> = {
  divergence: "boolean",
  stripLocations: "boolean",
  annotate: "function",
  number: "function",
  onLine: "function",
};

const PLAIN_VARIABLE = /^[\p{L}_.][\p{L}\p{N}_.]*$/u;
const PLAIN_FUNCTION = /^[\p{L}_][\p{L}\p{N}_.(;-]*$/u;
/** Deeper lines are indented no further, which keeps the text linear in the size of the shader. */
const MAX_INDENT = 64;
const HINTS = { none: "", flatten: "  // flatten", dont_flatten: "  // don't flatten" };

class ShaderPrinter implements ShaderNames {
  readonly types = new TypeNames();
  readonly variables = new Namer<Variable>(PLAIN_VARIABLE);
  readonly functions = new Namer<ShaderFunction>(PLAIN_FUNCTION);
  readonly indices = new IndexPrinter(this.types);
  readonly io = new Map<string, Variable>();
  private readonly lines: string[] = [];
  private readonly subjects: [number, Subject, string | undefined][] = [];
  private readonly origins = new OriginPrinter((text) => this.line(text));
  private indent = "";
  private depth = 0;

  constructor(private readonly options: PrintOptions) {}

  print(shader: Shader): string {
    const { types, lines } = this;
    const specs = shader.specConstants.map((constant) => specLine(constant, types));
    for (const variable of shader.variables) {
      const { mode, driverLocation, component } = variable;
      for (let i = component; i < 4; i++) {
        if (i === component || !this.io.has(`${mode} ${driverLocation} ${i}`))
          this.io.set(`${mode} ${driverLocation} ${i}`, variable);
      }
      this.line(variableLine(variable, this.variables, types), variable);
    }
    for (const fn of shader.functions) this.functions.of(fn);
    const implied = shader.functions.find((fn) => fn.name === "main") ?? shader.functions[0];
    for (const fn of shader.functions) this.function(fn, fn === shader.entryPoint && fn !== implied);
    const head = headerLines(shader, types, specs).concat(this.structs());
    for (const [index, subject, label] of this.subjects) this.options.onLine?.(head.length + index + 1, subject, label);
    return `${head.join("\n")}\n${lines.join("\n")}`;
  }

  /** Declares the structs that were named, each after those that it holds. */
  private structs(): string[] {
    const lines: string[] = [];
    const declared = new Set<StructType>();
    const declare = (struct: StructType): void => {
      if (declared.has(struct)) return;
      declared.add(struct);
      for (const member of struct.members) {
        const inner = withoutArrays(member.type);
        if (inner.kind === "struct") declare(inner);
      }
      for (const line of structLines(struct, this.types)) lines.push(line);
    };
    for (const struct of this.types.structs) declare(struct);
    return lines;
  }

  private line(text: string, subject?: Subject, label?: string): void {
    if (subject && (subject as CfNode).kind !== "block" && !this.options.stripLocations)
      this.origins.moveTo((subject as Located).origin);
    if (subject && this.options.onLine) this.subjects.push([this.lines.length, subject, label]);
    this.lines.push(this.indent + text);
    const note = subject && this.options.annotate?.(subject);
    if (note) for (const part of note.split(/\r\n?|\n/)) this.lines.push(`${this.indent}// ${part}`);
  }

  private nest(change: number): void {
    this.depth += change;
    this.indent = "    ".repeat(Math.min(this.depth, MAX_INDENT));
  }

  private function(fn: ShaderFunction, markEntry: boolean): void {
    const name = this.functions.of(fn);
    const instrs = new InstrPrinter(fn, this, this.options.number);
    const marks = this.options.divergence ? divergence(fn) : undefined;
    const notes = (markEntry ? " (entrypoint)" : "") + (fn.control === "none" ? "" : ` (${fn.control})`);
    this.line(`decl_function ${name} (${fn.params.length} params)${notes}`, fn);
    for (const parameter of fn.params) this.line(parameterLine(parameter, this.types));
    this.line("");
    this.line(`impl ${name} {`);
    this.nest(1);
    for (const local of fn.locals) this.line(variableLine(local, this.variables, this.types), local);
    for (let block: Block | undefined = fn.body.first; block; block = nextBlock(block)) {
      instrs.constants.open.add(block.list);
      this.block(block, instrs, marks);
      if (block.next) this.open(block.next as If | Loop, instrs, marks);
      else this.close(block, instrs);
    }
    this.line("");
  }

  private open(node: If | Loop, instrs: InstrPrinter, marks: Divergence | undefined): void {
    if (node.kind === "if") this.line(`if ${instrs.src(node.condition)}${HINTS[node.control]} {`, node);
    else {
      const hint = node.control === "none" ? "" : `[${node.control}] `;
      this.line(`${mark(marks?.isNodeDivergent(node))}loop ${hint}{`, node);
    }
    this.nest(1);
  }

  private close({ list, fn }: Block, instrs: InstrPrinter): void {
    const { owner } = list;
    instrs.constants.open.delete(list);
    if (owner === fn) this.line(`block ${instrs.block(fn.endBlock)}:`, fn.endBlock, instrs.block(fn.endBlock));
    const isThen = owner?.kind === "if" && list === owner.thenList;
    const goesOn = isThen || (owner?.kind === "loop" && list === owner.body && owner.continueList);
    this.nest(-1);
    this.line(goesOn ? `} ${isThen ? "else" : "continue"} {` : "}");
    if (goesOn) this.nest(1);
  }

  private block(block: Block, instrs: InstrPrinter, marks: Divergence | undefined): void {
    const label = instrs.block(block);
    const head = `${mark(marks?.isBlockDivergent(block))}block ${label}:`;
    const order = block.preds.map((pred) => instrs.blocks.get(pred) ?? -1).sort((a, b) => a - b);
    const preds = `// preds: ${order.map((index) => `b${index}`).join(" ")}`;
    const succs = `succs: ${block.succs.map((succ) => `${instrs.block(succ)} `).join("")}`;
    if (!block.first) {
      this.line(`${head}  ${preds}, ${succs}`, block, label);
      return;
    }
    // The `=` signs line up, and what has no result starts where the others' opcodes do.
    const width = 7 + `${instrs.numValues - 1}`.length;
    let hasValues = false;
    for (let instr = block.first as Instr | undefined; instr && !hasValues; instr = instr.next) {
      hasValues = instr.numComponents > 0;
    }
    const margin = " ".repeat(hasValues ? width + (marks ? 7 : 3) : 0);
    this.line(head.padEnd(margin.length) + preds, block, label);
    for (let instr = block.first as Instr | undefined; instr; instr = instr.next) {
      if (instr.numComponents) {
        const value = instrs.value(instr);
        const shape = mark(marks?.isDivergent(instr as Def)) + shapeText(instr).padEnd(width - value.length);
        this.line(`${shape}${value} = ${instrs.instr(instr)}`, instr, value);
      } else this.line(margin + instrs.instr(instr), instr);
    }
    this.line(`${margin}// ${succs}`);
  }
}

function mark(divergent: boolean | undefined): string {
  return divergent === undefined ? "" : divergent ? "div " : "con ";
}

/** A shader as text, in Mesa's spelling, with what Mesa leaves out added so that `parse` loses nothing. */
export function print(shader: Shader, options?: PrintOptions): string {
  requireCore(shader, "print");
  if (options && typeof options === "object") checkOptionRules(options, RULES);
  return new ShaderPrinter(options ?? {}).print(shader);
}
