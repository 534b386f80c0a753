import { correctNotEqual } from "../../../shaders/src/not-equal.js";
import type { GlslStage } from "../state/document.js";
import type { Problem } from "./protocol.js";

interface Glslang {
  compileGLSL(source: string, stage: GlslStage, debug: boolean, version: "1.3"): Uint32Array;
}

let loading: Promise<Glslang> | undefined;
let messages: string[] = [];

/** This build of glslang reports only to the console, whose methods it takes as it starts. */
async function load(): Promise<Glslang> {
  const { default: start } = await import("@webgpu/glslang/dist/web-devel-onefile/glslang.js");
  const { log, warn } = console;
  console.log = console.warn = (line: string): void => void messages.push(line);
  try {
    return await (start as unknown as () => Promise<Glslang>)();
  } finally {
    Object.assign(console, { log, warn });
  }
}

/** Compiles GLSL to SPIR-V, or gives its errors. */
export async function compileGlsl(source: string, stage: GlslStage): Promise<Uint8Array | Problem[]> {
  loading ??= load();
  const glslang = await loading;
  messages = [];
  try {
    return correctNotEqual(new Uint8Array(glslang.compileGLSL(source, stage, false, "1.3").slice().buffer));
  } catch (error) {
    const errors = messages.filter(
      (line) => line.startsWith("ERROR: ") && !/compilation (errors|terminated)/.test(line),
    );
    if (errors.length === 0) return [{ message: messages.join("\n") || String(error) }];
    return errors.map((text) => {
      const [, line, message] = /^ERROR: (?:\d+:(\d+): )?(?:'' : )?(.*)/s.exec(text)!;
      return { message: message.trim(), line: line === undefined ? undefined : Number(line) };
    });
  }
}
