// From a few lines of GLSL to WGSL, with -O unless the options say otherwise.
import { compile } from "@nir/compiler";
import { compileGlsl } from "@nir/shaders";

export const spirv = (source, stage) => compileGlsl(`#version 460\n${source}`, stage);
export const wgsl = (source, stage, options = {}) =>
  compile(spirv(source, stage), { optimize: true, to: "wgsl", ...options });
export const COLOR = "layout(location = 0) in vec4 uv; layout(location = 0) out vec4 color;";
export const DATA = "layout(local_size_x = 4) in; layout(binding = 0) buffer Data { int n[]; };";
export const frag = (body, declarations = "", options = {}) =>
  wgsl(`${COLOR} ${declarations} void main() { ${body} }`, "frag", options);
export const comp = (body, declarations = "", options = {}) =>
  wgsl(`${DATA} ${declarations} void main() { uint i = gl_LocalInvocationIndex; ${body} }`, "comp", options);
