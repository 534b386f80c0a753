import { NirError, parse, parseAll, type Shader } from "@nir/core";
import { aboutFile } from "../diagnostics.js";
import { checkOptionTypes, type ReadOptions } from "../options.js";
import type { ShaderInput } from "./bytes.js";
import { selectEntry } from "./entry-points.js";
import { identify } from "./identify.js";
import { readSpirvShaders } from "./spirv.js";

function readText(text: string, { entry, dump, onWarning }: ReadOptions): Shader[] {
  const takesAll = dump === "all" || (dump === undefined && entry !== undefined);
  return selectEntry(takesAll ? parseAll(text, { onWarning }) : [parse(text, { dump, onWarning })], entry);
}

/** The start of `compile`: reads SPIR-V or NIR text, told apart by content, into one valid shader for each entry point. */
export function readShaders(input: ShaderInput, options: ReadOptions = {}): Shader[] {
  checkOptionTypes(options);
  return aboutFile(options.fileName, () => {
    const content = identify(input);
    if (content instanceof NirError) throw content;
    return typeof content === "string" ? readText(content, options) : readSpirvShaders(content, options);
  });
}
