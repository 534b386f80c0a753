import { NirError, parse, parseAll, type Shader } from "@nir/core";
import { aboutFile } from "../diagnostics.js";
import { checkOptionTypes, type ReadOptions } from "../options.js";
import type { ShaderInput } from "./bytes.js";
import { selectEntry } from "./entry-points.js";
import { identify } from "./identify.js";
import { readSource } from "./source.js";
import { readSpirvShaders } from "./spirv.js";

function readText(text: string, { entry, dump, onWarning }: ReadOptions): Shader[] {
  const takesAll = dump === "all" || (dump === undefined && entry !== undefined);
  return selectEntry(takesAll ? parseAll(text, { onWarning }) : [parse(text, { dump, onWarning })], entry);
}

/** The start of `compile`: reads an input, whose format is `from` or else is detected, into one valid shader for each entry point. */
export function readShaders(input: ShaderInput, options: ReadOptions = {}): Shader[] {
  checkOptionTypes(options);
  return aboutFile(options.fileName, () => {
    const found = identify(input, options.fileName, options.from);
    if (found instanceof NirError) throw found;
    if (found.format === "spirv") return readSpirvShaders(found.content, options);
    if (found.format === "nir") return readText(found.content, options);
    return selectEntry(readSource(found.format, found.content, options), options.entry);
  });
}
