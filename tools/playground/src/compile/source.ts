// Reads the editor's text, or a file, with the same code as the command.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import {
  type CompileOptions,
  checkInputSize,
  detectFormat,
  type InputFormat,
  readShaders,
  stageOfName,
} from "@nir/compiler";
import { NirError, print, type Shader } from "@nir/core";
import { GLSL_STAGES, passRequests, type ShaderDocument } from "../state/document.js";
import { locatedNir } from "./origins.js";
import { orRefusal } from "./problems.js";
import type { OpenedSource } from "./protocol.js";

/** A document that has been read, and how to compile it again. */
export interface Job {
  readonly language: InputFormat;
  readonly text: string;
  readonly shaders: readonly Shader[];
  readonly shader: Shader;
  /** Whether source locations are lines of the editor. */
  readonly isLinked: boolean;
  /** For the whole of a WGSL module, or else the chosen entry point. */
  readonly module: CompileOptions;
  /** For the chosen entry point alone. */
  readonly entry: CompileOptions;
}

function requireShaders(shaders: Shader[]): Shader[] {
  if (shaders.length > 0) return shaders;
  throw new NirError("input", "the module has no entry point, so there is nothing to compile");
}

export function readDocument(
  { source, stage, entry, passes }: ShaderDocument,
  onWarning: (warning: string) => void,
): Job {
  const asWritten = requireShaders(readShaders(source, { stage, dump: "all", onWarning }));
  const language = detectFormat(source)!;
  // Text in an unusual form, such as a log, may not take the added lines. It is then used as it is.
  const located = language === "nir" ? locatedNir(source) : undefined;
  const again = located === undefined ? undefined : orRefusal(() => readShaders(located, { dump: "all" }));
  const [text, shaders] = Array.isArray(again) ? [located!, again] : [source, asWritten];
  const index = shaders[entry] ? entry : 0;
  const shader = shaders[index];
  const module = {
    from: language,
    stage,
    passes: passRequests(passes),
    ...(language === "nir" && { dump: index + 1 }),
  };
  return {
    language,
    text,
    shaders,
    shader,
    isLinked: language !== "nir" || text !== source,
    module,
    entry: language === "wgsl" ? { ...module, entry: shader.entryPoint.name } : module,
  };
}

/** The source in a file. SPIR-V becomes NIR text, which loses nothing. Throws for what is no shader, and says what it is. */
export async function readFile(file: File): Promise<OpenedSource> {
  checkInputSize(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (detectFormat(bytes.subarray(0, 4)) === "spirv")
    return {
      source: readShaders(bytes)
        .map((shader) => print(shader))
        .join("\n"),
    };
  const source = legacyHookDecode(bytes);
  const language = detectFormat(source);
  const named = language === "glsl" ? stageOfName(file.name) : undefined;
  const stage = GLSL_STAGES.find((known) => known === named);
  if (language && stage === named && !source.includes("\0")) return { source, stage };
  // A shader with mistakes is opened above, to be mended. For anything else, the reader has the words.
  requireShaders(readShaders(source, { stage: named as typeof stage }));
  throw new NirError("input", "this is a binary file, not the text of a shader");
}
