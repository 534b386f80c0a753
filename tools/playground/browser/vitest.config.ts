import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { testTimeout: 90_000, hookTimeout: 180_000, expect: { poll: { timeout: 30_000 } } },
});
