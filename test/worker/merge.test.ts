import { expect, test } from "vitest";
import { aRepository, filesOf } from "./repository.ts";

function aConflict() {
  const repo = aRepository({ "a.txt": "one\n", ".gitignore": "*.log\n", "old.txt": "old\n" });
  const [commit, mergeWith] = repo
    .sh(
      `git checkout -qb work; echo mine > a.txt; echo m > mine.txt; echo l > kept.log; rm old.txt
       git add -Af; git commit -qm mine; git checkout -q main
       echo theirs > a.txt; echo t > theirs.txt; git add -A; git commit -qm theirs; git rev-parse work main`,
    )
    .split("\n");
  return { repo, order: { commit, mergeWith } };
}

const BRANCH = { "kept.log": "l\n", "mine.txt": "m\n", "old.txt": null };

test.each(["true", "git commit -qam merged"])("a resolved merge is relative to the base (then: %s)", async (then) => {
  const { repo, order } = aConflict();
  const result = await repo.run(`cat; echo both > a.txt; ${then}`, order);
  expect(result.failure).toBeUndefined();
  expect(result.message).toMatch(/^Do the task\.\n\n=== The merge ===.*These files conflict.*\n- a\.txt$/s);
  expect(filesOf(result)).toEqual({ ...BRANCH, "a.txt": "both\n" });
});

test("taking the base's side is no change, and setup's edits to the branch's files stay out", async () => {
  const { repo, order } = aConflict();
  const result = await repo.run("echo theirs > a.txt", { ...order, setup: "echo s >> mine.txt; touch made" });
  expect(filesOf(result)).toEqual(BRANCH);
});

test("setup that trips over the conflict is left to the agent", async () => {
  const { repo, order } = aConflict();
  const result = await repo.run("cat; echo both > a.txt", { ...order, setup: "! grep '<<<<' a.txt" });
  expect(result.failure).toBeUndefined();
  expect(result.message).toContain("=== Setup failed");
});

test.each([
  ["true", "Conflict markers are left in a.txt."],
  ["exit 1", "Conflict markers are left in a.txt."],
  ["git merge --abort", "The merge was abandoned"],
])("a merge left unfinished by `%s` is unresolved", async (script, reason) => {
  const { repo, order } = aConflict();
  const result = await repo.run(script, order);
  expect(result).toMatchObject({
    changes: [],
    failure: { kind: "unresolved", message: expect.stringContaining(reason) },
  });
});
