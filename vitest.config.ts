import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const NOT_TESTS = ["test/real/**", "test/fixtures/**", "test/demo/example/**"];
/** nock takes over the network of the whole process. */
const MOCKED = "test/github/**/*.test.ts";
/** `npm run test:long`. Nearly all of their time goes into starting Node and git. */
const LONG = [
  "test/scenarios/!(core-app|core-actions|ci-and-merge|proof).test.ts",
  "test/local/!(loop).test.ts",
  "test/worker/{attributes,merge,same-as-git,size,submodules}.test.ts",
  "test/sandbox/{faults,main}.test.ts",
  "test/simulation/safeguards.test.ts",
  "test/demo/demo.test.ts",
];

export default defineConfig({
  test: {
    // Scenarios spend much of their time waiting for other processes.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      // Sharing a process saves loading the source, and GitHub's schemas, for every file.
      {
        extends: true,
        test: {
          name: "ralph",
          include: ["test/**/*.test.ts"],
          exclude: [...NOT_TESTS, MOCKED, ...LONG],
          isolate: false,
        },
      },
      { extends: true, test: { name: "nock", include: [MOCKED] } },
      { extends: true, test: { name: "long", include: LONG, isolate: false } },
    ],
  },
});
