import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: "@nir/shaders", replacement: `${packages}/../tools/shaders/src/index.ts` },
      { find: /^@nir\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@nir\/([\w-]+)\/([\w-]+)$/, replacement: `${packages}/$1/src/$2.ts` },
    ],
  },
  test: {
    include: ["{packages,tools}/*/test/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
