// Runs the bundle that was made of main.js.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { code, fill, glow, glsl, sizeOfLight, writeLight } from "./out/main.js";

assert.match(code, /^[^\n]*@fragment fn shade\(\)[^\n]*$/);
assert.doesNotMatch(code, /comment/);
assert.match(fill, /@fragment/);
assert(fill.includes(".125") && fill.includes(".75"), fill);
assert.match(glsl, /^#version 300 es\n/);
assert.match(glow, /@fragment/);

const floats = new Float32Array(sizeOfLight() / 4);
writeLight(floats, { power: 1, color: [2, 3, 4] });
assert.deepEqual([...floats], [1, 0, 0, 0, 2, 3, 4, 0]);

// The smallest part of the compiler is many times this size.
assert(readFileSync("out/main.js").length < 8000);
assert.match(readFileSync("light.wgsl.d.ts", "utf8"), /function writeLight/);
