import { describe, expect, test } from "vitest";
import { PermanentError } from "../../../src/core/errors.ts";
import { Settings } from "../../../src/core/settings/settings.ts";
import { aPublication, aState, TASK_TEXT, propose, reportFor, type HostedStage } from "./stage.ts";

const pullRequestOf = async ({ ports }: HostedStage) => (await ports().repo.branch()).pullRequest;

/** What the ports do where there are issues, pull requests and CI. */
export function hosted(aStage: () => Promise<HostedStage>) {
  describe("Tracker", () => {
    test("gives the task's words and who handed it over, until that is withdrawn", async () => {
      const { ports, writer, unlabel } = await aStage();
      expect(await ports().tracker.taskText()).toMatchObject(TASK_TEXT);
      expect(await ports().tracker.read()).toMatchObject({
        open: true,
        triggerLabel: { by: writer, allowed: true, at: expect.any(Number) },
        options: { autoMerge: false, plan: false, research: false },
        shown: { status: "none", report: undefined, notes: [] },
      });

      await unlabel();
      expect((await ports().tracker.read()).triggerLabel).toBeUndefined();
    });

    test("reads back what it has shown, marked, said and acknowledged, and hears only people", async () => {
      const { task, ports, writer, comment } = await aStage();
      await comment("/ralph status");
      const [message] = (await ports().tracker.read()).messages;
      expect(message).toMatchObject({ author: writer, text: "/ralph status", acknowledged: false });

      const report = reportFor(aState(task, { seq: 2 }));
      await ports().tracker.show("An earlier report.");
      await ports().tracker.show(report);
      await ports().tracker.mark("running");
      await ports().tracker.mark("blocked");
      await ports().tracker.say({ id: "note-1", text: "/ralph stop", at: 0 });
      await ports().tracker.acknowledge(message.id);
      expect(await ports().tracker.read()).toMatchObject({
        shown: { report, status: "blocked", notes: ["note-1"] },
        messages: [{ id: message.id, acknowledged: true }],
      });
    });

    test("closes a task, and enlists it again under a triggerLabel that is not a writer's", async () => {
      const { ports, unlabel } = await aStage();
      await unlabel();
      await ports().tracker.close("idle");
      expect((await ports().tracker.read()).open).toBe(false);

      await ports().tracker.addTriggerLabel();
      expect(await ports().tracker.read()).toMatchObject({ open: true, triggerLabel: { allowed: false } });
    });

    test("files one task for one marker", async () => {
      const { task, ports } = await aStage();
      const file = (marker: string) => ports().tracker.file({ repo: task.repo, marker, ...TASK_TEXT });
      const first = await file("one");

      expect(await file("one")).toEqual(first);
      expect(new Set([task.key, first.key, (await file("two")).key]).size).toBe(3);
    });
  });

  test("with no records, the ledger that was shown stands; a record wins over it", async () => {
    const { task, ports } = await aStage();
    const shown = aState(task, { seq: 7, iteration: 2, origin: undefined, enlisting: undefined });
    await ports().tracker.show(reportFor(shown));
    expect(await ports().store.load()).toEqual({ ...shown, text: undefined });

    await ports().store.append(aState(task, { seq: 8, iteration: 3 }));
    expect((await ports().store.load()).iteration).toBe(3);
  });

  describe("a pull request", () => {
    test("opens once, as a draft that holds the report, and leaves draft", async () => {
      const stage = await aStage();
      expect(await stage.ports().repo.branch()).toMatchObject({
        head: undefined,
        pullRequest: undefined,
        adopted: false,
      });

      await propose(stage, { draft: true });
      const { number } = await pullRequestOf(stage);
      const { report } = (await stage.ports().tracker.read()).shown;
      expect(report).toContain("is at work");
      await stage.ports().repo.openPullRequest({
        base: "main",
        title: "Title",
        description: "Words.",
        report,
        pr: Settings.parse({}).pr,
      });
      expect(await pullRequestOf(stage)).toMatchObject({ number, state: "open", draft: true });

      const same = (text: string) => ({ was: text, now: text });
      await stage.ports().repo.undraft({ reviewers: [], title: same("Title"), description: same("Words.") });
      expect(await pullRequestOf(stage)).toMatchObject({ draft: false });
    });

    test("merges only the head that is named, and cleaning up keeps the last record", async () => {
      const stage = await aStage();
      const verified = await propose(stage);
      const head = await stage.push({ "late.txt": "x\n" });
      await stage.ports().repo.merge(verified, "squash");
      expect((await pullRequestOf(stage)).state).toBe("open");

      for (const seq of [1, 2]) await stage.ports().store.append(aState(stage.task, { seq }));
      await stage.ports().repo.merge(head, "squash");
      await stage.ports().repo.cleanUp(verified);
      expect(await stage.ports().repo.branch()).toMatchObject({ head, pullRequest: { state: "merged" } });

      await stage.ports().repo.cleanUp(head);
      expect(await stage.ports().repo.branch()).toMatchObject({ head: undefined, pullRequest: { state: "merged" } });
      expect((await stage.ports().store.load()).seq).toBe(2);
    });

    test("that lacks an approval is blocked and refuses to merge", async () => {
      const stage = await aStage();
      await stage.requireApproval();
      const head = await propose(stage);
      await stage.until(async () => (await pullRequestOf(stage)).merge === "blocked");
      await expect(stage.ports().repo.merge(head, "squash")).rejects.toThrow(PermanentError);

      await stage.approve();
      expect((await stage.ports().tracker.read()).approvals).toMatchObject([{ by: stage.writer, commit: head }]);
      await stage.until(async () => (await pullRequestOf(stage)).merge === "clean");
    });

    test("takes in the base on request, and a commit with two parents ends a conflict", async () => {
      const stage = await aStage();
      const head = await propose(stage);
      await stage.pushToBase({ "base.txt": "x\n" });
      await stage.ports().repo.update(head);
      await stage.until(async () => (await stage.ports().repo.branch()).head !== head);

      await stage.pushToBase({ "a.txt": "theirs\n" });
      await stage.until(async () => (await pullRequestOf(stage)).merge === "conflict");
      const { base } = await stage.ports().repo.branch();
      const merge = await aPublication(stage, { "a.txt": "both\n" });
      const sha = await stage
        .ports()
        .repo.publish({ ...merge, parents: [...merge.parents, base.head], treeOf: base.head });

      await stage.until(async () => (await pullRequestOf(stage)).merge === "clean");
      expect(await stage.ports().repo.compare(base.head, sha)).toMatchObject({
        mergeBase: base.head,
        files: [{ path: "a.txt" }],
      });
    });
  });

  test("the verifier gives the latest try of each check of one commit, and what a failed one says", async () => {
    const stage = await aStage();
    const older = await propose(stage);
    const head = await stage.push({ "c.txt": "x\n" });
    await stage.postCheck(older, "old", "passed");
    await stage.postCheck(head, "a", "failed");
    await stage.postCheck(head, "a", "passed");
    await stage.postCheck(head, "b", "failed", "expected 2 to be 3");
    await stage.postCheck(head, "c", "skipped");
    await stage.postCheck(head, "d", "pending");

    const { verifier } = stage.ports();
    const checks = (await verifier.checks(head)).toSorted((a, b) => a.name.localeCompare(b.name));
    expect(checks.map(({ name, state }) => `${name} ${state}`)).toEqual([
      "a passed",
      "b failed",
      "c skipped",
      "d pending",
    ]);
    let log = "";
    for await (const chunk of verifier.log(checks[1])) log += chunk;
    expect(log).toContain("expected 2 to be 3");
  });
}
