import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/real/**", "test/fixtures/**", "test/demo/example/**"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
