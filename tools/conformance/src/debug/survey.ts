// What a debugger could make of a module, found from its words alone.
import { decodeModule, type Instruction, stringAt } from "../spirv/module.js";

/** Instructions of `NonSemantic.Shader.DebugInfo`. */
const [NONE, GLOBAL_VARIABLE, DECLARE, VALUE, SOURCE, LINE] = [0, 18, 28, 29, 35, 103];

export interface Survey {
  /** Each line that an instruction of a function stands on. */
  readonly lines: Set<number>;
  /** The name of each variable that is somewhere in memory, or somewhere has a value that is not undefined. */
  readonly variables: Set<string>;
  readonly hasSourceText: boolean;
  /** The instructions in functions, without those for the debugger. */
  readonly code: Instruction[];
}

export function survey(module: Uint8Array): Survey {
  const { instructions } = decodeModule(module);
  const byId = new Map(instructions.map((instruction) => [instruction.id, instruction]));
  const text = (id: number): string => stringAt(byId.get(id)!.operands, 0)[0];
  const kindOf = ({ op, operands }: Instruction): number | undefined =>
    op === "ExtInst" && text(operands[0]).startsWith("NonSemantic.Shader.DebugInfo") ? operands[1] : undefined;
  const isKnown = (id: number): boolean => byId.get(id)!.op !== "Undef" && kindOf(byId.get(id)!) !== NONE;
  const found = {
    lines: new Set<number>(),
    variables: new Set<string>(),
    hasSourceText: false,
    code: [] as Instruction[],
  };
  let inFunction = false;
  for (const instruction of instructions) {
    const kind = kindOf(instruction);
    const operands = instruction.operands.slice(2);
    inFunction ||= instruction.op === "Function";
    if (kind === undefined && inFunction) found.code.push(instruction);
    else if (kind === LINE) found.lines.add(byId.get(operands[1])!.operands[0]);
    else if (kind === SOURCE) found.hasSourceText ||= operands.length > 1;
    else if (kind === GLOBAL_VARIABLE && isKnown(operands[7])) found.variables.add(text(operands[0]));
    else if ((kind === DECLARE || kind === VALUE) && isKnown(operands[1]))
      found.variables.add(text(byId.get(operands[0])!.operands[2]));
  }
  return found;
}
