// Makes a program for WebGL2 of a fragment shader, with our GLSL writer.
import { writeShaders } from "@nir/compiler";
import { clone, type Shader } from "@nir/core";
import type { GlslReflection } from "@nir/glsl";
import { orRefusal } from "../compile/problems.js";
import type { Refusal } from "../compile/protocol.js";
import { forCanvas } from "./fragment.js";
import { interpreterInputs, type LiveShader } from "./scene.js";

/** What stands before `in` where the code declares a varying. */
function qualifiers(code: string, name: string): string {
  return new RegExp(`^([\\w ]*)\\bin [\\w ]+ ${name};`, "m").exec(code)?.[1] ?? "";
}

/** One triangle covers the canvas. The varyings run from 0 at its top left to 1, as `interpreterInputs` has them. */
function vertexShader(code: string, { varyings }: GlslReflection): string {
  const declarations = varyings.map(({ name, type }) => `${qualifiers(code, name)}out ${type} ${name};`);
  const assignments = varyings.map(({ name, type }) => {
    const isFlat = qualifiers(code, name).includes("flat");
    return `${name} = ${type}(${isFlat ? "0.5" : "vec4(corner, 0.5, 1.0)"});`;
  });
  return [
    "#version 300 es",
    ...(code.match(/^#extension \w+interpolation .*/gm) ?? []),
    ...declarations,
    "void main() {",
    "vec2 corner = vec2(gl_VertexID & 2, (gl_VertexID & 1) * 2);",
    "gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);",
    ...assignments,
    "}",
  ].join("\n");
}

/** Under another name, GLSL's loose uniforms stay one block, so the browser and the interpreter take the same bytes. */
function withBlocksOnly(shader: Shader): Shader {
  const copy = clone(shader);
  for (const variable of copy.variables) if (variable.name === "gl_Uniforms") variable.name = "uniforms";
  return copy;
}

/** The program for the passes' result or, if GLSL cannot hold that, for the shader as it was read. */
export function liveShader(before: Shader, after: Shader): LiveShader | Refusal {
  const [old, now] = [before, after].map((shader) =>
    orRefusal(() => writeShaders(withBlocksOnly(shader), { to: "glsl" })),
  );
  const drawn = "refusal" in now ? old : now;
  if ("refusal" in drawn) return drawn;
  // The interpreter draws both shaders, and the passes may have left some resources unused.
  const whole = "refusal" in old ? drawn : old;
  const names = whole.reflection.varyings.map(({ name }) => name);
  return {
    vertex: vertexShader(drawn.output, drawn.reflection),
    fragment: forCanvas(drawn.output),
    reflection: drawn.reflection,
    isBefore: drawn !== now,
    inputs: interpreterInputs(
      whole.reflection,
      new Set(names.filter((name) => qualifiers(whole.output, name).includes("flat"))),
    ),
  };
}
