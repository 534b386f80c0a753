import { fileURLToPath } from "node:url";
import { build } from "vite";

/** Builds the site once, for all the tests. */
export async function setup() {
  // The test runner has set this to "test", which would give a development build.
  process.env.NODE_ENV = "production";
  await build({ root: fileURLToPath(new URL("..", import.meta.url)), logLevel: "warn" });
  process.env.NODE_ENV = "test";
}
