import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The modules of a set, in a fixed order. */
export function load(folder: string): Uint8Array[] {
  return readdirSync(folder)
    .sort()
    .map((name) => new Uint8Array(readFileSync(join(folder, name))));
}
