import { expect, test } from "vitest";
import { aRepository } from "./repository.ts";

const FILES = { "src/value": "1\n", "test/old.sh": "test -f src/value\n", ".gitignore": "build/\n" };
const FIX = "echo 2 > src/value; echo 'grep -q 2 src/value' > test/new.sh";
const ALL = 'for file in test/*.sh; do sh "$file" || exit 1; done';

/** Commits what `script` changes, and has the worker prove that. */
async function prove(script, { command = ALL, timeoutMs = 60_000, files = FILES, host = {}, ...order } = {}) {
  const repo = aRepository(files);
  const commit = repo.sh(`${script}; git add -A; git commit -qm change; git rev-parse HEAD`);
  const proof = { command, tests: [], timeoutMs };
  const result = await repo.run(
    "touch ~/agent",
    { role: "reviewer", commit, diffFrom: repo.commit, proof, ...order },
    host,
  );
  return { ...result, repo };
}

test("a proof runs no agent, sees no model key, costs nothing, and sets each tree up from nothing", async () => {
  const { repo, ...result } = await prove("echo 2 > src/value; echo 'grep -q 2 build/value' > test/new.sh", {
    setup: "env >> ~/env; mkdir build && cp src/value build/",
    command: `env >> ~/env; ${ALL}`,
    env: ["ANTHROPIC_API_KEY", "ALIAS", "OWN_API_KEY", "DATABASE"],
    host: {
      env: { ANTHROPIC_API_KEY: "dummy-key-one", ALIAS: "dummy-key-one", OWN_API_KEY: "dummy-key-2", DATABASE: "db" },
    },
  });
  expect(result).toMatchObject({ proof: { outcome: "proven" }, usage: { costUsd: 0 }, capabilities: ["proof"] });
  expect(result.proof.runs.map(({ passed }) => passed)).toEqual([true, true, false, false, true]);
  expect(repo.seen("env")).toContain("DATABASE=db");
  expect(repo.seen("env")).not.toContain("dummy-key");
  expect(repo.sh("ls ~; git status --short --ignored")).not.toMatch(/agent|build/);
});

test("a cache outside the tree that goes by size and second is not fooled", async () => {
  const key = `$(date -r src/value +%s)`;
  const command = `test -e ~/${key} || cp src/value ~/${key}; grep -q 2 ~/${key}`;
  expect((await prove("echo 2 > src/value", { command })).proof.outcome).toBe("proven");
});

test.each([
  ["deleted", "git rm -q test/bad.sh"],
  ["renamed out of the runner's sight", "git mv test/bad.sh test/bad.off"],
])("a failing test that is %s counts as edited", async (_, script) => {
  const { proof } = await prove(script, { files: { ...FILES, "test/bad.sh": "false\n" } });
  expect(proof.outcome).toBe("failing-test-edited");
});

test("a project's first test needs no old ones", async () => {
  const { proof } = await prove(`mkdir test; ${FIX}`, { files: { "src/value": "1\n" } });
  expect(proof.outcome).toBe("proven");
});

test("{files} follows a renamed test", async () => {
  const { proof, repo } = await prove("git mv test/old.sh 'test/new name.sh'", { command: "ls {files} >> ~/ran" });
  expect([proof.outcome, repo.seen("ran")]).toEqual(["not-applicable", "test/new name.sh\ntest/old.sh\n"]);
});

test.each([
  ["fails on the change", { command: "no-such-runner" }],
  ["`proof.timeout`", { command: "sleep 60", timeoutMs: 100 }],
  ["`setup` command failed", { setup: "false" }],
  ["unstable", { command: `${ALL.replace("exit 1", "{ test -e ~/failed; code=$?; touch ~/failed; exit $code; }")}` }],
  ["could not run", { diffFrom: "0".repeat(40) }],
])("trouble is inconclusive, and says: %s", async (words, options) => {
  const { proof, failure } = await prove(FIX, options);
  expect([failure, proof]).toMatchObject([
    undefined,
    { outcome: "inconclusive", summary: expect.stringContaining(words) },
  ]);
});

test("a cancellation is a failure, with no outcome", async () => {
  const { proof, failure } = await prove(FIX, { host: { signal: AbortSignal.abort() } });
  expect([proof, failure.kind]).toEqual([undefined, "cancelled"]);
});
