import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    globalSetup: "./build.ts",
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
