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
import { unnumberedGlsl, wgslWithPlainBreaks } from "./line-numbers.js";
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
  /** Whether they are part of the source, as in NIR text they can be. Only those are saved. */
  readonly keepsLocations: boolean;
  /** For all the entry points, unless they are dumps of one shader, of which the chosen one is taken. */
  readonly module: CompileOptions;
  /** For the chosen entry point alone. */
  readonly entry: CompileOptions;
}

function requireShaders(shaders: Shader[]): Shader[] {
  if (shaders.length > 0) return shaders;
  throw new NirError("input", "the module has no entry point, so there is nothing to compile");
}

/** The source with its lines numbered as in the editor. If they cannot be, a file's name tells them from the editor's. */
function numbered(source: string, language: InputFormat | undefined): { written: string; fileName?: string } {
  if (language === "wgsl") return { written: wgslWithPlainBreaks(source) };
  const written = language === "glsl" ? unnumberedGlsl(source) : source;
  return written === undefined ? { written: source, fileName: "#line" } : { written };
}

export function readDocument(
  { source, stage, entry, passes }: ShaderDocument,
  onWarning: (warning: string) => void,
): Job {
  // Reading throws if there is no language.
  const language = detectFormat(source)!;
  const { written, fileName } = numbered(source, language);
  const asWritten = requireShaders(readShaders(written, { from: language, fileName, stage, dump: "all", onWarning }));
  // Text in an unusual form, such as a log, may not take the added lines. It is then used as it is.
  const located = language === "nir" ? locatedNir(source) : undefined;
  const again = located === undefined ? undefined : orRefusal(() => readShaders(located, { dump: "all" }));
  const [text, shaders] = Array.isArray(again) ? [located!, again] : [written, asWritten];
  const index = shaders[entry] ? entry : 0;
  const shader = shaders[index];
  const keepsLocations = language === "nir" && text === source;
  const isModule = new Set(shaders.map((it) => `${it.stage} ${it.entryPoint.name}`)).size === shaders.length;
  const module: CompileOptions = {
    from: language,
    fileName,
    stage,
    passes: passRequests(passes),
    ...(language === "nir" && { dump: isModule ? "all" : index + 1 }),
  };
  return {
    language,
    text,
    shaders,
    shader,
    isLinked: !keepsLocations && fileName === undefined,
    keepsLocations,
    module,
    entry: {
      ...module,
      ...(language === "wgsl" && { entry: shader.entryPoint.name }),
      ...(language === "nir" && { dump: index + 1 }),
    },
  };
}

/** The source in a file. SPIR-V becomes NIR text, which has all but its debug information. Throws for what is no shader, and says what it is. */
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
