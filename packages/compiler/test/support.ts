import { readFileSync } from "node:fs";

export const example = (name) =>
  new Uint8Array(readFileSync(new URL(`../../../examples/${name}.spv`, import.meta.url)));

/** What `job` throws. */
export function errorOf(job) {
  try {
    job();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown");
}
