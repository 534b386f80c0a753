import type { SourceLocation } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { type Code, Section } from "../code.js";

function sameLine(a: SourceLocation | undefined, b: SourceLocation | undefined): boolean {
  return a?.line === b?.line && a?.column === b?.column && a?.file === b?.file;
}

/**
 * Joins the declarations and the functions, with an `OpLine` or an `OpNoLine` wherever the location changes, so that no
 * instruction that does anything takes the line of another. `OpLine` cannot say where code was inlined.
 */
export function withLines(code: Code, strings: Section, globals: Section, functions: Section): Section {
  const all = new Section();
  const files = new Map<string, number>();
  let current: SourceLocation | undefined;
  const moveTo = (origin: SourceLocation | undefined): void => {
    if (sameLine(origin, current)) return;
    current = origin;
    if (origin) {
      const { file, line, column } = origin;
      if (!files.has(file)) files.set(file, code.declare(Op.String).string(file).share(strings, 0));
      code.begin(Op.Line).word(files.get(file)!).word(line).word(column);
    } else code.begin(Op.NoLine);
    code.end(all);
  };
  code.origin = undefined;
  // A type or a constant is declared for the first instruction that needs it, but belongs to none.
  code.interleave(all, globals, (opcode, origin) => moveTo(opcode === Op.Variable ? origin : undefined));
  let previous = Op.Nop;
  code.interleave(all, functions, (opcode, origin) => {
    // A line ends with its block. Only that of a function reaches past a label.
    if (opcode === Op.Label || opcode === Op.FunctionEnd) {
      if (previous !== Op.Function && previous !== Op.FunctionParameter) current = undefined;
    } else if (opcode !== Op.Phi && (origin || (opcode !== Op.Branch && opcode !== Op.Return))) moveTo(origin);
    previous = opcode;
  });
  return all;
}
