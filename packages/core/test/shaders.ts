import { readFileSync } from "node:fs";
import { instrs, parse } from "@nir/core";

export function fixture(name) {
  return readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
}

/** The text of a shader with this body. Its first statement is on the third line, after any declarations. */
export function source(body, declarations = "", stage = "compute") {
  return `shader: ${stage}\n${declarations && `${declarations}\n`}impl main {\n${body.replaceAll("; ", "\n")}\n}\n`;
}

/** A parsed shader with its entry point, and its values by name. */
export function build(body, declarations = "", stage = "compute") {
  const shader = parse(source(body, declarations, stage));
  const v = Object.fromEntries(instrs(shader).map((instr) => [instr.name ?? instr.op, instr]));
  return { shader, fn: shader.entryPoint, v };
}

/** The error that `action` throws. */
export function thrown(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}
