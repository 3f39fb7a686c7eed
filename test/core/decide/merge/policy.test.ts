import { expect, test } from "vitest";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { plans } from "../../../simulation/world/agents.ts";

const files = { "src/old.js": "one\ntwo\n", "docs/old.md": "three\n" };
const changing = (write, merge, more = {}) => ({
  ...{ autoMerge: true, files, builder: { status: "complete", write }, settings: { merge } },
  ...more,
});

test.each([
  ["a prefix", { "docs/a/b.md": "x\n" }, { paths: ["docs/"] }],
  ["a glob", { "a.md": "x\n", "src/b.md": "y\n" }, { paths: ["lib", "**/*.md"] }],
  ["exactly the limit", { "src/old.js": "one\n++two\n" }, { maxLines: 2 }],
  ["a plain rename, of no lines", { "src/old.js": null, "src/new.js": "one\ntwo\n" }, { maxLines: 1 }],
])("within the policy: %s", async (_, write, merge) => {
  const { task } = await aSettledTask(changing(write, merge));

  expect(task.ledger.status).toBe("merged");
});

test.each([
  [{ "docs/a.md": "x\n", "src/a.js": "y\n" }, { paths: ["docs"] }, /src\/a\.js.*outside `merge.paths`/],
  [{ "docs-old/a.md": "x\n" }, { paths: ["docs"] }, /docs-old/],
  [{ "src/docs/a.md": "x\n" }, { paths: ["docs"] }, /src\/docs/],
  [{ "src/old.js": null, "docs/new.js": "one\ntwo\n" }, { paths: ["docs"] }, /src\/old\.js/],
  [{ "docs/old.md": null, "src/new.md": "three\n" }, { paths: ["docs"] }, /src\/new\.md/],
  [{ "src/old.js": null, "a.js": "x\n" }, { maxLines: 2 }, /3 lines, and `merge.maxLines` is 2/],
])("%j is outside %j, and whoever asked is told once", async (write, merge, reason) => {
  const { task, ralph } = await aSettledTask(changing(write, merge, { rules: { queue: true } }));

  expect(task.ledger).toMatchObject({ status: "ready", reason: expect.stringMatching(reason) });
  expect(task.notes).toMatchObject([{ text: expect.stringContaining(`@maintainer **Ready.** ${task.ledger.reason}`) }]);
  expect(ralph.count("repo.merge")).toBe(0);

  task.pull.merge();
  await ralph.settles();
  expect([task.ledger.status, task.notes.length]).toEqual(["merged", 1]);
});

const withoutPatch = (lines) => (diff) => ({
  ...diff,
  files: diff.files.map((file) => ({ ...file, patch: undefined, lines })),
});

test.each([
  ["a file of unknown size", { maxLines: 100 }, withoutPatch(undefined), /a\.js.* cannot be counted/],
  ["a file too large for a patch", { maxLines: 100 }, withoutPatch(9000), /9000 lines/],
  ["a cut list", { maxLines: 100 }, (diff) => ({ ...diff, truncated: true }), /too many files.*maxLines/],
  ["a cut list", { paths: ["a.js"] }, (diff) => ({ ...diff, truncated: true }), /too many files.*paths/],
])("%s is outside %j", async (_, merge, misread, reason) => {
  const { task, ralph } = aTask(changing({ "a.js": "x\n" }, merge));
  ralph.misreads("repo.compare", misread);
  await ralph.settles();
  task.pull.approve();
  await ralph.settles();

  expect(task.ledger).toMatchObject({ status: "ready", reason: expect.stringMatching(reason) });
});

test("a narrower policy takes it out of the merge queue, and a wider one lets it merge", async () => {
  const { task, repo, ralph } = aTask(changing({ "a.js": "x\n" }, {}, { rules: { queue: true } }));
  await ralph.until(() => task.pull?.mergeQueue.queued);
  repo.configure({ merge: { paths: ["docs"] } });
  task.changed();
  await ralph.settles();
  expect([task.ledger.status, task.pull.mergeQueue.queued]).toEqual(["ready", false]);
  expect(task.said).toContain("`merge.paths`");

  repo.configure({});
  task.changed();
  await ralph.settles();
  expect(task.ledger.status).toBe("merged");
});

test("without auto-merge the policy is not mentioned", async () => {
  const { task } = await aSettledTask(changing({ "a.js": "x\n" }, { paths: ["docs"] }, { autoMerge: false }));

  expect(task.ledger.reason).toContain("ready for you to review");
});

test("linked tasks wait until a person has merged the one that is outside its policy", async () => {
  const planner = plans({ id: "api", title: "Serve", repo: "acme/api" }, { id: "app", title: "Show" });
  const { task, world, ralph } = aTask({ plan: true, autoMerge: true, planner, settings: { repos: ["acme/api"] } });
  const api = world.addRepository("acme/api", { settings: { repos: ["acme/app"], merge: { paths: ["docs"] } } });
  await ralph.settles();
  task.comment("/ralph go");
  await ralph.settles();
  expect([api.tasks[0].ledger.status, task.ledger.status]).toEqual(["ready", "ready"]);

  api.tasks[0].pull.merge();
  await ralph.settles();
  expect(task.ledger.status).toBe("merged");
});
