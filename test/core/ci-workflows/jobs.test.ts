import { expect, test } from "vitest";
import { holds, incomplete, scopeFor } from "../../../src/core/ci-workflows/expressions.ts";
import { ciJobs } from "../../../src/core/ci-workflows/jobs.ts";
import { combinationsOf } from "../../../src/core/ci-workflows/matrix.ts";
import { parseWorkflow } from "../../../src/core/ci-workflows/workflow.ts";

const jobsIn = (text: string, files = {}) => ciJobs([parseWorkflow("ci.yml", text)], (path) => files[path]);

test.each([
  ["false", false],
  ["${{ false }}", false],
  ["github.ref == 'refs/heads/main'", false],
  ["startsWith(github.ref, 'refs/tags/') || github.event_name == 'push'", false],
  ["github.repository == 'acme/shop' && github.ref_name == github.event.repository.default_branch", false],
  ["github.repository == 'acme/shop'", undefined],
  ["github.repository == 'acme/shop' || matrix.lint", true],
  ["contains(github.event.pull_request.labels.*.name, 'slow')", false],
  ["steps.cache.outputs.cache-hit != 'true'", true],
  ["failure()", false],
  ["matrix.missing", false],
  ["env.TOKEN != ''", undefined],
  ["not ( an expression", undefined],
])("`if: %s` on a pull request is %s", (condition, value) => {
  const env = incomplete({ TOKEN: "${{ secrets.TOKEN }}" });
  expect(holds(condition, { ...scopeFor("pull_request"), matrix: { lint: true }, env })).toBe(value);
});

test.each([
  [{ python: ["3.9", "3.13", "3.14t", "pypy3.15"] }, { python: "3.13" }],
  [
    { rust: ["nightly", "stable"], flags: ["--all", ""] },
    { rust: "stable", flags: "" },
  ],
  [{ go: ["1.9", "1.25"], exclude: [{ go: "1.25" }] }, { go: "1.9" }],
  [
    {
      node: ["22", "24"],
      include: [
        { node: "24", lint: true },
        { node: "26", experimental: true },
      ],
    },
    { node: "24", lint: true },
  ],
  [{ include: [{ pair: { otp: "25" } }, { pair: { otp: "28" } }] }, { pair: { otp: "28" } }],
  [{ node: "${{ fromJSON('[20, 22]') }}" }, { node: 22 }],
])("of the matrix %j, the first is %j", (matrix, first) => {
  expect(combinationsOf(matrix, scopeFor("push"))[0]).toEqual(first);
});

test("a matrix is cut short at GitHub's limit", () => {
  const axes = Array.from({ length: 30 }, (_, axis) => [`axis${axis}`, ["a", "b", "c"]]);
  expect(combinationsOf(Object.fromEntries(axes), scopeFor("push"))).toHaveLength(256);
});

test("values pass through a matrix, a reusable workflow and a composite action, and a secret stays one", () => {
  const jobs = jobsIn(
    `on: pull_request
jobs:
  ci:
    strategy: { matrix: { os: [windows-latest, ubuntu-24.04], python: [3.9, 3.10] } }
    uses: ./test.yml
    with: { os: "\${{ matrix.os }}", python: "\${{ matrix.python }}" }`,
    {
      "./test.yml": `on: { workflow_call: { inputs: { os: {}, python: {}, slow: { type: boolean, default: false } } } }
jobs:
  test:
    runs-on: \${{ inputs.os }}
    defaults: { run: { working-directory: ./api/ } }
    steps:
      - { uses: ./prepare, with: { version: "\${{ inputs.python }}", token: "\${{ secrets.INDEX }}" } }
      - { if: inputs.slow, run: pytest slow }`,
      "./prepare/action.yml": `inputs: { version: {}, token: {}, extra: { default: dev } }
runs: { using: composite, steps: [{ run: "use \${{ inputs.version }} \${{ inputs.extra }} \${{ inputs.token }}" }] }`,
    },
  );
  expect(jobs[0]).toMatchObject({
    id: "ci / test",
    runner: ["ubuntu-24.04"],
    steps: [
      { inner: [{ run: "use 3.10 dev ${{ secrets.INDEX }}", directory: "" }] },
      { runs: false, directory: "api" },
    ],
  });
});

test("workflows and actions that call themselves end", () => {
  const calls = "on: [push, workflow_call]\njobs: { again: { uses: ./ci.yml }, test: { steps: [{ uses: ./own }] } }";
  const files = { "./ci.yml": calls, "./own/action.yml": "runs: { steps: [{ uses: ./own }] }" };
  expect(jobsIn(calls, files).length).toBeLessThan(10);

  const wide = { "./own/action.yml": `runs: { steps: [${"{ uses: ./own },".repeat(200)}] }` };
  expect(jobsIn("on: push\njobs: { test: { steps: [{ uses: ./own }] } }", wide)).toHaveLength(1);
});

test("the newest version is first although another runtime stands among them", () => {
  const name = ["Node.js 0.12", "io.js 1.x", "io.js 2.x", "Node.js 4.x", "Node.js 24.x"];
  expect(combinationsOf({ name }, {})[0]).toEqual({ name: "Node.js 24.x" });
});

test.each([
  ["on: push\n'on': pull_request\n", 'the key "on" is there twice'],
  ["jobs:\n  a:\n    steps:\n      - { run: a, run: b }\n", 'the key "run" is there twice'],
  ["jobs:\n  a: { name: a }\n  b: { name: a }\n", undefined],
  ["on: [push\n", expect.stringContaining("line 2")],
])("what is wrong with the workflow %j", (text, problem) => {
  expect(parseWorkflow("ci.yml", text).parseError).toEqual(problem);
});
