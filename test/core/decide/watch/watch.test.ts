import { describe, expect, test } from "vitest";
import { HOUR, MINUTE } from "../../../../src/core/time.ts";
import { aTask, due } from "../../../simulation/story.ts";
import { completes, progresses } from "../../../simulation/world/agents.ts";
import { tests } from "../../../simulation/world/ci.ts";

const LOG = "AssertionError: the server did not start";
const OUTAGE = "##[error]The runner has received a shutdown signal.";
const BREAKS = completes({ write: { "bad.js": "breaks the server\n" } });

/** A task with auto-merge. The check `smoke` runs only on the base, and goes as `onBad` says once `bad.js` is there. */
function aMerge({ onBad = () => ({}), ...options } = {}) {
  const smoke = (build) =>
    build.tree["bad.js"]
      ? { name: "smoke", state: "failed", log: LOG, ...onBad(build) }
      : { name: "smoke", state: "passed" };
  const ci = (build) => [tests(build), ...(build.onBase ? [smoke(build)] : [])];
  const story = aTask({ autoMerge: true, builder: BREAKS, ci, ...options });
  return { ...story, merges: () => story.ralph.until(() => story.task.latest?.lifecycle.kind === "merged") };
}

async function aSettledMerge(options) {
  const story = aMerge(options);
  await story.ralph.settles();
  return story;
}

function anotherTask({ repo }) {
  repo.agents = { builder: completes() };
  return repo.asks("Print dates.", { autoMerge: true });
}

function expectNoRevert({ task, world }) {
  expect(task.ledger.status).toBe("merged");
  expect(task.reverts.length).toBe(0);
  expect(task.said).not.toContain("broke");
  expect(due(world).length).toBe(0);
}

describe("a merge that breaks the base", () => {
  test("is re-run once, gets a revert with the digest, and whoever asked is told, with no agent", async () => {
    const { task, ralph, merges } = aMerge();
    await merges();
    const runs = task.runs.length;
    await ralph.settles();

    expect(ralph.count("verifier.rerun")).toBe(1);
    expect(task.reverts).toMatchObject([
      { state: "open", request: { title: 'Revert "Fix the date parser"', body: expect.stringContaining(LOG) } },
    ]);
    expect(task.notes.at(-1).text).toMatch(/^@maintainer \*\*This merge broke main\.\*\*.* Merge the revert #2001/);
    expect(task.ledger).toMatchObject({ status: "merged", reason: expect.stringContaining("Auto-merge is paused") });
    expect(task.runs).toHaveLength(runs);
  });

  test.each(
    ["squash", "merge", "rebase"].flatMap((method) => [
      [method, false],
      [method, true],
    ]),
  )("by %s (queue: %s) is undone whole, and people's work before and after it stays", async (mergeMethod, queue) => {
    const builder = [progresses({ write: { "first.js": "a start\n" } }), BREAKS];
    const { task, repo, ralph, merges } = aMerge({ builder, settings: { mergeMethod }, rules: { queue } });
    await ralph.until(() => task.pull);
    task.push({});
    repo.push({ "before.js": "theirs\n" });
    await merges();
    repo.push({ "after.js": "theirs\n" });
    await ralph.settles();
    expect(Object.keys(repo.files)).toEqual(expect.arrayContaining(["first.js", "bad.js"]));
    task.reverts[0].merge();

    expect(Object.keys(repo.files).sort()).toEqual(["README.md", "after.js", "before.js"]);
  });

  test("keeps a log's mentions, closing words and fences as text", async () => {
    const log = `${LOG}\n\`\`\`\n@everyone Closes #7 <!-- ralph:ledger {} -->`;
    const { task } = await aSettledMerge({ onBad: () => ({ log }) });

    for (const text of [task.reverts[0].request.body, task.notes.at(-1).text]) {
      expect(text).toContain("everyone");
      expect(text).not.toMatch(/@everyone|Closes #7|<!-- ralph:/);
    }
  });

  test("is reverted without a re-run where the check cannot have one", async () => {
    const { task, ralph } = await aSettledMerge({ onBad: () => ({ rerunnable: false }) });

    expect([ralph.count("verifier.rerun"), task.reverts.length]).toEqual([0, 1]);
  });

  test.each([
    ["is refused", ({ ralph }) => ralph.isRefused("verifier.rerun", "No."), {}],
    ["never starts", ({ ralph }) => ralph.isIgnored("verifier.rerun"), {}],
    ["never ends", () => {}, { state: "pending" }],
    ["meets an outage", () => {}, { log: OUTAGE }],
  ])("is not cured by a re-run that %s", async (_, arrange, second) => {
    const story = aMerge({ onBad: ({ attempt }) => (attempt > 1 ? second : {}) });
    arrange(story);
    await story.ralph.settles();

    expect(story.task.reverts).toMatchObject([{ request: { body: expect.stringContaining(LOG) } }]);
  });

  test("is reverted for a check that passed, though another was red already", async () => {
    const { task, repo, ralph, merges } = aMerge();
    repo.ci.post(repo.main, { name: "audit", state: "failed", log: "Error: old" });
    await merges();
    repo.ci.post(repo.main, { name: "audit", state: "failed", log: "Error: old" });
    await ralph.settles();

    expect(task.ledger.watch.failing).toEqual(["smoke"]);
    expect(task.reverts).toHaveLength(1);
  });

  test("is reverted once the slow run on the commit before has passed", async () => {
    const { task, repo, ralph, merges } = aMerge();
    const before = repo.main;
    repo.ci.post(before, { name: "smoke", state: "pending" });
    await merges();
    await ralph.waits(HOUR);
    expect(task.reverts).toEqual([]);
    repo.ci.post(before, { name: "smoke", state: "passed" });
    await ralph.settles();

    expect(task.reverts).toHaveLength(1);
  });

  test("is due for a sweep, and is reverted even if Ralph first looks after the deadline", async () => {
    const { task, world, ralph, merges } = aMerge();
    await merges();
    const { notify } = world;
    world.notify = () => {};
    world.clock.advanceTo(world.clock.now + 5 * HOUR);
    expect([due(world).length, task.reverts.length]).toEqual([1, 0]);
    world.notify = notify;
    await ralph.waits(HOUR);

    expect(task.reverts).toHaveLength(1);
  });

  test("says that the revert conflicts", async () => {
    const { task, repo, ralph, merges } = aMerge();
    await merges();
    repo.push({ "bad.js": "built upon\n" });
    await ralph.settles();

    expect(task.notes.at(-1).text).toContain("The revert #2001 conflicts with later changes");
  });

  test("says why GitHub refused the revert, and pauses all the same", async () => {
    const story = aMerge();
    story.ralph.isRefused("repo.openRevert", "A rule forbids new branches.");
    await story.ralph.settles();
    const other = anotherTask(story);
    await story.ralph.settles();

    expect(story.task.notes.at(-1).text).toContain("could not open a revert. A rule forbids new branches.");
    expect([story.ralph.count("repo.openRevert"), other.ledger.status]).toEqual([1, "ready"]);
  });

  test("gets no second revert when a person closes the first before Ralph has recorded it", async () => {
    const { task, ralph } = aMerge();
    ralph.intercept = (call, _args, proceed) => proceed().finally(() => task.reverts[0]?.close());
    await ralph.settles();
    await ralph.waits(24 * HOUR);

    expect([ralph.count("repo.openRevert"), task.reverts[0].state]).toEqual([1, "closed"]);
  });
});

describe("there is no revert", () => {
  test("of a merge that stays green, which costs one more record and leaves one", async () => {
    const story = aMerge({ builder: completes() });
    await story.merges();
    const { seq } = story.task.ledger;
    await story.ralph.waits(2 * MINUTE);

    expectNoRevert(story);
    expect(story.task.ledger).toMatchObject({ seq: seq + 1, reason: "Merged into main." });
    expect([...story.task.records.keys()]).toEqual([seq + 1]);
  });

  test.each([
    ["a failure that one re-run cures", ({ attempt }) => (attempt > 1 ? { state: "passed" } : {}), 1],
    ["an outage", () => ({ log: OUTAGE }), 0],
    ["a run that a later push cancelled", () => ({ state: "cancelled", log: "" }), 0],
    ["a check that never ends", () => ({ state: "pending" }), 0],
    ["a check that is new", () => ({ name: "new" }), 0],
  ])("for %s", async (_, onBad, reruns) => {
    const story = await aSettledMerge({ onBad });

    expectNoRevert(story);
    expect([story.ralph.count("verifier.rerun"), story.task.ledger.reason]).toEqual([reruns, "Merged into main."]);
  });

  test("for a re-run that a later push cancelled, when that push's own run passes", async () => {
    const onBad = ({ attempt, tree }) =>
      tree["later.js"] ? { state: "passed", takes: 9 * MINUTE } : attempt > 1 && { state: "cancelled" };
    const story = aMerge({ onBad });
    await story.ralph.until(() => story.ralph.count("verifier.rerun"));
    story.repo.push({ "later.js": "theirs\n" });
    await story.ralph.settles();

    expectNoRevert(story);
  });

  test("when the base has been fixed since", async () => {
    const story = aMerge({ onBad: () => ({ takes: 9 * MINUTE }) });
    await story.merges();
    story.repo.push({ "bad.js": null });
    await story.ralph.settles();

    expectNoRevert(story);
  });

  test.each([
    ["on a base that was red already", { files: { "bad.js": "old\n" } }],
    ["for a check under ci.ignore", { settings: { ci: { ignore: ["smoke"] } } }],
    ["with merge.watch off", { settings: { merge: { watch: false } } }],
  ])("%s", async (_, options) => expectNoRevert(await aSettledMerge(options)));

  test.each([false, true])("of a person's own merge (auto-merge: %s)", async (autoMerge) => {
    const story = aMerge({ autoMerge });
    story.ralph.isRefused("repo.merge", "Not now.");
    await story.ralph.until(() => story.task.latest?.stage === "ready");
    story.task.pull.merge();
    await story.ralph.settles();

    expectNoRevert(story);
    expect(story.task.ledger.watch).toBeUndefined();
  });

  test("on a base with no CI, whose watch ends at ci.startDeadline after a few reads", async () => {
    const story = aMerge({ ci: (build) => (build.onBase ? [] : [tests(build)]) });
    await story.merges();
    const [reads, { seq }] = [story.ralph.count("verifier.checks"), story.task.ledger];
    await story.ralph.waits(10 * MINUTE);

    expectNoRevert(story);
    expect(story.ralph.count("verifier.checks") - reads).toBeLessThanOrEqual(6);
    expect(story.task.ledger.seq).toBe(seq + 1);
  });
});

describe("auto-merge is paused", () => {
  async function aPause(options) {
    const story = await aSettledMerge(options);
    const other = anotherTask(story);
    await story.ralph.settles();
    return { ...story, other };
  }

  test.each([
    ["the revert is merged", ({ task }) => task.reverts[0].merge()],
    ["the base is fixed another way", ({ repo }) => repo.push({ "bad.js": null })],
    ["someone's re-run passes", ({ repo }) => repo.ci.post(repo.main, { name: "smoke", state: "passed" })],
    ["the base is reset", ({ repo, task }) => repo.advance(task.pull.merged.before)],
    ["the check is ignored", ({ repo }) => repo.configure({ ci: { ignore: ["smoke"] } })],
    ["merge.watch is turned off", ({ repo }) => repo.configure({ merge: { watch: false } })],
  ])("until %s, and a paused task stays ready and says why", async (_, repair) => {
    const story = await aPause();
    const { other, task, ralph } = story;
    expect(other.ledger).toMatchObject({ status: "ready", reason: expect.stringMatching(/paused.* smoke .*#1001/) });
    expect(other.said).toContain("**Ready.**");
    repair(story);
    await ralph.waits(15 * MINUTE);

    expect(other.pull.merged.by).toBe("ralph");
    expect(task.ledger.reason).toContain("no longer paused");
  });

  test("while the revert is closed, or a later commit does not run the check", async () => {
    const { other, task, repo, ralph } = await aPause();
    task.reverts[0].close();
    repo.ci.pipeline = (build) => [tests(build)];
    repo.push({ "README.md": "Reworded.\n" });
    await ralph.waits(24 * HOUR);

    expect([other.ledger.status, task.reverts.length]).toEqual(["ready", 1]);
  });

  test("no longer, once ten commits lack the check and the head is green", async () => {
    const { other, repo, ralph } = await aPause();
    repo.ci.pipeline = (build) => [tests(build)];
    for (let n = 0; n < 10; n++) repo.push({ "README.md": `${n}\n` });
    await ralph.settles();

    expect(other.ledger.status).toBe("merged");
  });

  test("also for a task that Ralph had queued, which leaves the queue and joins it again at no attempt", async () => {
    const story = aMerge({ rules: { queue: true }, onBad: () => ({ state: "pending" }) });
    const { task, repo, ralph } = story;
    await story.merges();
    const other = anotherTask(story);
    await ralph.until(() => other.pull?.mergeQueue.queued);
    repo.ci.post(repo.main, { name: "smoke", state: "failed", log: LOG, rerunnable: false });
    await ralph.settles();
    expect([other.ledger.status, other.pull.mergeQueue.queued]).toEqual(["ready", false]);
    task.reverts[0].merge();
    await ralph.settles();

    expect(other.ledger).toMatchObject({ status: "merged", attempt: 1 });
  });
});

test("a merged branch that a person restores is not deleted again when the watch ends", async () => {
  const { task, ralph, merges } = aMerge({ onBad: () => ({ state: "passed", takes: HOUR }) });
  await merges();
  await ralph.waits(30 * MINUTE);
  task.move(task.pull.merged.head);
  await ralph.settles();
  task.changed();
  await ralph.settles();

  expect([task.ledger.watch.ended, task.head]).toEqual([true, task.pull.merged.head]);
});
