// Prints glslang's first error, or an empty one, for each shader on standard input, as soon as it is known.
import { readFileSync, writeSync } from "node:fs";
import { loadGlslang } from "../toolchain/glslang-library.js";

const glslang = loadGlslang();
const shaders: { glsl: string; stage: string }[] = JSON.parse(readFileSync(0, "utf8"));
for (const { glsl, stage } of shaders) writeSync(1, `${JSON.stringify(glslang(glsl, stage) ?? "")}\n`);
