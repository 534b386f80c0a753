import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

// Tests run on the source, or with `--mode built` on the files that are published.
export default defineConfig(({ mode }) => {
  const entry = (name: string): string => `${packages}/$1/${mode === "built" ? `dist/${name}.js` : `src/${name}.ts`}`;
  return {
    resolve: {
      alias: [
        { find: /^@nir\/shaders\/(\w+)$/, replacement: `${packages}/../tools/shaders/src/$1.ts` },
        { find: "@nir/shaders", replacement: `${packages}/../tools/shaders/src/index.ts` },
        { find: /^@nir\/([\w-]+)$/, replacement: entry("index") },
        { find: /^@nir\/([\w-]+)\/([\w-]+)$/, replacement: entry("$2") },
      ],
    },
    test: {
      include: ["{packages,tools}/*/test/**/*.test.ts"],
      // The default leaves one core idle, which is half of a CI machine.
      maxWorkers: "100%",
      testTimeout: 120_000,
      hookTimeout: 120_000,
    },
  };
});
