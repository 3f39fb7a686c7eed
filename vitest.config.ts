import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const NOT_TESTS = ["test/real/**", "test/fixtures/**", "test/demo/example/**"];
/** nock takes over the network of the whole process. */
const MOCKED = "test/github/**/*.test.ts";

export default defineConfig({
  test: {
    // Scenarios spend much of their time waiting for other processes.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      // Sharing a process saves loading the source, and GitHub's schemas, for every file.
      {
        extends: true,
        test: { name: "ralph", include: ["test/**/*.test.ts"], exclude: [...NOT_TESTS, MOCKED], isolate: false },
      },
      { extends: true, test: { name: "nock", include: [MOCKED] } },
    ],
  },
});
