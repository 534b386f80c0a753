import type { Fuzzer } from "./fuzzer.js";
import { properties } from "./properties/index.js";
import { fuzzerOf } from "./properties/property.js";

/** Every target of `npm run fuzz`. */
export const targets: readonly Fuzzer[] = [...properties.map(fuzzerOf)];
