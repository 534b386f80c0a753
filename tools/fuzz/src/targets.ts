import type { Fuzzer } from "./fuzzer.js";
import { fuzzers as glslFuzzers } from "./glsl/index.js";
import { properties } from "./properties/index.js";
import { fuzzerOf } from "./properties/property.js";
import { fuzzers as spirvFuzzers } from "./spirv/index.js";
import { fuzzers as textFuzzers } from "./text/index.js";
import { fuzzers as wgslFuzzers } from "./wgsl/index.js";

/** Every target of `npm run fuzz`. */
export const targets: readonly Fuzzer[] = [
  ...properties.map(fuzzerOf),
  ...textFuzzers,
  ...spirvFuzzers,
  ...glslFuzzers,
  ...wgslFuzzers,
];
