// The application that every bundler builds.
export { default as glow } from "./examples/glow.frag.spv";
export { default as fill } from "./fill.frag?define=LEVEL=0.75";
export { default as code, sizeOfLight, writeLight } from "./light.wgsl";
export { default as glsl } from "./light.wgsl?to=glsl";
