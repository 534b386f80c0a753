// What became of the source lines of a module, found from the words of the input and the output alone.
import { decodeModule, type Instruction, stringAt } from "../spirv/module.js";

/** Counts of the instructions that compute, load or store. */
export interface LineCounts {
  all: number;
  /** Those on a line that has such an instruction in the input. */
  located: number;
  /** Those on a line that has the same operation in the input, which a line that only ran on seldom would. */
  confirmed: number;
}

const TERMINATOR =
  /^(Branch|BranchConditional|Switch|Return|ReturnValue|Kill|Unreachable|TerminateInvocation|EmitMeshTasksEXT)$/;
const STRUCTURE = /^(Function|FunctionParameter|FunctionEnd|Label|Variable|Undef|Phi|LoopMerge|SelectionMerge)$/;
/** The optimiser makes none of these from anything else, so each must be on a line that had one. */
const NEVER_MADE = /^(ImageSample|ImageFetch|ImageRead|ImageWrite|ImageGather|Atomic|EmitVertex|ControlBarrier)/;

function isMarker({ op }: Instruction): boolean {
  return op === "Line" || op === "NoLine";
}

interface Work {
  readonly operation: string;
  readonly line: string | undefined;
}

/** The instructions that do work, each with the line in force, and the markers that change nothing or cover nothing. */
function survey(module: Uint8Array): { work: Work[]; needless: number } {
  const files = new Map<number, string>();
  const work: Work[] = [];
  let line: string | undefined;
  let inFunction = false;
  let afterMarker = false;
  let needless = 0;
  for (const instruction of decodeModule(module).instructions) {
    const { op, id, operands } = instruction;
    inFunction ||= op === "Function";
    if (op === "String") files.set(id, stringAt(operands, 0)[0]);
    else if (isMarker(instruction)) {
      const next = op === "Line" ? `${files.get(operands[0])}:${operands[1]}:${operands[2]}` : undefined;
      if (next === line || afterMarker) needless++;
      line = next;
    } else if (TERMINATOR.test(op)) line = undefined;
    else if (inFunction && !STRUCTURE.test(op))
      work.push({ operation: op === "ExtInst" ? `${op} ${operands[1]}` : op, line });
    afterMarker = isMarker(instruction);
  }
  return { work, needless };
}

/** A module's instructions, without the markers of lines, the names of their files and the source text. */
function code(module: Uint8Array): string {
  const { instructions } = decodeModule(module);
  const named = ({ op, operands }: Instruction): number[] =>
    op === "Line" ? [operands[0]] : op === "Source" ? [operands[2]] : [];
  const files = new Set(instructions.flatMap(named));
  const isAboutSource = (it: Instruction): boolean =>
    isMarker(it) || /^Source|^ModuleProcessed/.test(it.op) || files.has(it.id);
  return JSON.stringify(instructions.filter((instruction) => !isAboutSource(instruction)));
}

/** Measures what was made of `input`, which has lines. `plain` is what was made of the same source built without. */
export function measureLines(
  input: Uint8Array,
  output: Uint8Array,
  plain: Uint8Array,
): { counts: LineCounts; faults: string[] } {
  const before = survey(input).work;
  const lines = new Set(before.map(({ line }) => line));
  const operations = new Set(before.map(({ operation, line }) => `${operation} ${line}`));
  const { work, needless } = survey(output);
  const counts = { all: work.length, located: 0, confirmed: 0 };
  const faults = new Set<string>();
  for (const { operation, line } of work) {
    const isConfirmed = line !== undefined && operations.has(`${operation} ${line}`);
    if (line !== undefined && lines.has(line)) counts.located++;
    if (isConfirmed) counts.confirmed++;
    else if (NEVER_MADE.test(operation))
      faults.add(`Op${operation} is on ${line ?? "no line"}, where the input has none`);
  }
  if (needless) faults.add(`${needless} line markers are needless`);
  if (code(output) !== code(plain)) faults.add("the code differs from that of the build without -g");
  return { counts, faults: [...faults] };
}
