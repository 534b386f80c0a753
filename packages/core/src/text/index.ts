export { type ParseOptions, parse, parseAll } from "./parse/dumps.js";
export { type PrintOptions, print, type Subject } from "./print/shader.js";
