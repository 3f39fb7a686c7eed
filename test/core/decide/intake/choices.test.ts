import { describe, expect, test } from "vitest";
import { encodeContext } from "../../../../src/core/formats/codec.ts";
import { HOUR } from "../../../../src/core/time.ts";
import { aRepository, aSettledTask } from "../../../simulation/story.ts";

const RELEASE = "release/2.x";
const LINE = `Fix it.\n\nRalph: base=${RELEASE}`;

function withRelease(options = {}) {
  const story = aRepository(options);
  story.repo.push({ "old.js": "2\n" }, RELEASE);
  story.repo.push({ "new.js": "3\n" });
  return story;
}

describe("a task's base", () => {
  test.each([
    ["its line", {}, LINE],
    ["the setting", { base: RELEASE }, "Fix it."],
    ["its line, over the setting", { base: "next" }, LINE],
  ])("is chosen by %s, and the issue is closed on the merge", async (_, settings, text) => {
    const { repo, ralph } = withRelease({ settings });
    const [main, release] = [repo.main, repo.headOf(RELEASE)];
    const task = repo.asks(text, { autoMerge: true });
    await ralph.settles();

    expect(task.orders()[0].commit).toBe(release);
    expect(task.pull).toMatchObject({ base: RELEASE, merged: { before: release } });
    expect(repo.main).toBe(main);
    expect(task.closedAs).toBe("completed");
  });

  test("that is missing blocks before any run, and a retry finds it once it is there", async () => {
    const { task, repo, ralph } = await aSettledTask({ text: LINE });
    expect(task.ledger).toMatchObject({ status: "blocked", iteration: 0 });
    expect(task.said).toContain("The base branch `release/2.x` does not exist. Create it");

    const release = repo.push({ "old.js": "2\n" }, RELEASE);
    task.comment("/ralph retry");
    await ralph.settles();
    expect(task.ledger).toMatchObject({ status: "ready", start: release });
  });

  test("follows the setting until the work begins, and not after", async () => {
    const { repo, ralph } = withRelease({ settings: { base: "relaese" } });
    const task = repo.asks();
    await ralph.settles();
    expect(task.said).toContain("correct `base` in the settings");

    repo.configure({ base: RELEASE });
    task.comment("/ralph retry");
    await ralph.until(() => task.runs.length);
    repo.configure({});
    await ralph.settles();
    expect(task.pull.base).toBe(RELEASE);
  });

  test("is an adopted pull request's own, whatever the setting says", async () => {
    const { repo, ralph } = aRepository({ settings: { base: "missing" } });
    const task = repo.opensPullRequest({ "lib.js": "2\n" });
    task.label();
    await ralph.settles();

    expect(task.ledger.status).toBe("ready");
    expect(task.ledger.base).toBeUndefined();
  });

  test("keeps the first release away until the pull request names it", async () => {
    const { repo, ralph } = withRelease();
    const tasks = [LINE, "Ralph: bsae=x", "Ralph: base=main preset=fast"].map((text) => repo.asks(text));
    const versions = () => tasks.map(({ latest }) => encodeContext(latest).version);

    await ralph.until(() => tasks.every(({ latest }) => latest));
    expect(versions()).toEqual([2, 2, 1]);
    await ralph.settles();
    expect(versions()).toEqual([1, 2, 1]);
  });

  test("that a merge broke pauses auto-merge into that branch alone", async () => {
    const ci = ({ tree, onBase }) => {
      const breaks = onBase && "old.js" in tree && Object.keys(tree).length > 2;
      return [{ name: "test", state: breaks ? "failed" : "passed", log: "AssertionError: broken\n" }];
    };
    const { repo, ralph } = withRelease({ ci });
    await ralph.settles();
    const first = repo.asks(LINE, { autoMerge: true });
    await ralph.until(() => first.reverts.length);

    const others = [LINE, "Fix it."].map((text) => repo.asks(text, { autoMerge: true }));
    await ralph.waits(HOUR);
    expect(others.map(({ ledger }) => ledger.status)).toEqual([expect.not.stringMatching("merged"), "merged"]);
  });
});

test.each([true, false])("a mistake in the line is corrected by a new label (seen off: %s)", async (isSeenOff) => {
  const { repo, ralph } = withRelease();
  const task = repo.asks("Ralph: budget=900");
  await ralph.settles();
  expect(task.ledger).toMatchObject({ status: "blocked", iteration: 0 });
  expect(task.said).toMatch(/and not `budget`.*remove the `ralph` label and add it again/);

  task.text = LINE;
  task.unlabel();
  if (isSeenOff) await ralph.settles();
  task.label();
  await ralph.settles();
  expect(task.ledger).toMatchObject({ status: "ready", base: RELEASE });
});

test.each([
  ["preset=economic", { models: ["big"] }, /haiku/],
  ["model=mine", { roles: { builder: { model: "big" } } }, /^mine$/],
])("%s picks the builder's model over the settings, from the first run", async (line, settings, model) => {
  const { task } = await aSettledTask({ text: `Ralph: ${line}`, settings });

  expect(task.orders().map(({ agentChoice }) => agentChoice.model)).toEqual([
    expect.stringMatching(model),
    expect.stringMatching(/sonnet/),
  ]);
});
