import { createRequire } from "node:module";
import { compileGlsl } from "./glslang.js";
import type { TestShader } from "./test-shader.js";

/**
 * A shader of npm `gl-transitions`, wrapped for Vulkan. It reads a `vec2` at location 0 and writes a `vec4` there.
 * Set 0 has the uniform block at binding 0, the two pictures at 1 and 2, and any further `sampler2D` from 3 on.
 */
export interface Transition extends TestShader {
  /** The bytes of the uniform block: `progress`, an aspect ratio of 1, and the shader's default parameters. */
  uniforms(progress: number): Uint8Array;
  /** The package's own text as a WebGL 1 shader, with loose uniforms and the varying `place`. */
  readonly webgl: string;
  /** The default values of its uniforms. */
  readonly defaults: Readonly<Record<string, readonly number[]>>;
  /** `fromPicture`, `toPicture`, and any that it declares. */
  readonly samplers: readonly string[];
}

type Value = number | boolean | number[];

interface Entry {
  readonly name: string;
  readonly glsl: string;
  readonly defaultParams: Record<string, Value | undefined>;
}

interface Parameter {
  readonly type: string;
  readonly name: string;
  readonly values: readonly number[];
}

const declaration = /^[ \t]*uniform\s+(\w+)\s+(\w+)([^;]*);/gm;

/** The package misses a default that is written as a block comment before the semicolon. */
function defaultInComment(comment: string): number[] {
  const values = /\(([^)]*)\)/.exec(comment);
  if (!values) throw new Error(`gl-transitions has a parameter with no default: ${comment}`);
  return values[1].split(",").map(Number);
}

function std140(parameters: readonly Parameter[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(16 * parameters.length));
  let offset = 0;
  for (const { type, values } of parameters) {
    const alignment = values.length === 3 ? 16 : 4 * values.length;
    offset = Math.ceil(offset / alignment) * alignment;
    for (const value of values) {
      if (type === "float" || type.startsWith("vec")) view.setFloat32(offset, value, true);
      else view.setInt32(offset, value, true);
      offset += 4;
    }
  }
  return new Uint8Array(view.buffer);
}

function wrapForWebgl({ glsl }: Entry): string {
  return `precision highp float;
varying vec2 place;
uniform sampler2D fromPicture, toPicture;
uniform float progress, ratio;
vec4 getFromColor(vec2 uv) { return texture2D(fromPicture, uv); }
vec4 getToColor(vec2 uv) { return texture2D(toPicture, uv); }
${glsl}
void main() { gl_FragColor = transition(place); }`;
}

function wrap(entry: Entry): Transition {
  const parameters: Parameter[] = [];
  const samplers = ["fromPicture", "toPicture"];
  const body = entry.glsl.replace(declaration, (_, type: string, name: string, comment: string) => {
    if (type === "sampler2D") samplers.push(name);
    else
      parameters.push({
        type,
        name,
        values: [entry.defaultParams[name] ?? defaultInComment(comment)].flat().map(Number),
      });
    return "";
  });
  const glsl = [
    "#version 450",
    "layout(location = 0) in vec2 inCoord;",
    "layout(location = 0) out vec4 outColor;",
    "layout(binding = 0) uniform Parameters {",
    "  float progress;",
    "  float ratio;",
    ...parameters.map(({ type, name }) => `  ${type} ${name};`),
    "};",
    ...samplers.map((name, index) => `layout(binding = ${index + 1}) uniform sampler2D ${name};`),
    "vec4 getFromColor(vec2 uv) { return texture(fromPicture, uv); }",
    "vec4 getToColor(vec2 uv) { return texture(toPicture, uv); }",
    body.replace(/\btexture2D\b/g, "texture"),
    "void main() { outColor = transition(inCoord); }",
    "",
  ].join("\n");
  return {
    name: `transitions/${entry.name}.frag`,
    stage: "frag",
    glsl,
    webgl: wrapForWebgl(entry),
    defaults: Object.fromEntries(parameters.map(({ name, values }) => [name, values])),
    samplers,
    spirv: () => compileGlsl(glsl, "frag"),
    uniforms: (progress) =>
      std140([
        { type: "float", name: "progress", values: [progress] },
        { type: "float", name: "ratio", values: [1] },
        ...parameters,
      ]),
  };
}

/** All 125 transitions, in the package's order. */
export function transitions(): Transition[] {
  const entries: Entry[] = createRequire(import.meta.url)("gl-transitions");
  return entries.map(wrap);
}
