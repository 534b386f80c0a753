import { existsSync, readFileSync } from "node:fs";
import { compileGlsl } from "@nir/shaders";
import { readSpirv } from "@nir/spirv";

/** A fixture as SPIR-V. One that npm's glslang is too old for has a `.spv` beside it. */
export function fixture(name) {
  const [source, built] = ["", ".spv"].map((end) => new URL(`fixtures/${name}${end}`, import.meta.url));
  return existsSync(built) ? new Uint8Array(readFileSync(built)) : compileGlsl(readFileSync(source, "utf8"), "comp");
}

export function shaderOf(spirv) {
  return readSpirv(spirv).shaders[0];
}

/** A compute shader of four lanes, in which `i` is the lane. */
export function compute(declarations, body) {
  const main = `void main() { uint i = gl_LocalInvocationIndex; ${body} }`;
  return compileGlsl(`#version 460\n${declarations}\nlayout(local_size_x = 4) in;\n${main}`, "comp");
}

/** A vertex or fragment shader from `uv` to `color`. */
export function graphics(stage, declarations, body) {
  const ports = "layout(location = 0) in vec4 uv; layout(location = 0) out vec4 color;";
  return compileGlsl(`#version 460\n${ports}\n${declarations}\nvoid main() { ${body} }`, stage);
}
