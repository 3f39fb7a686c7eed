import { describe, expect, test } from "vitest";
import { PermanentError } from "../../../src/core/errors.ts";
import { HOUR } from "../../../src/core/time.ts";
import type { Numbered } from "../../sandbox/person.ts";
import { editText } from "../../sandbox/state/issues.ts";
import type { Actor } from "../../sandbox/state/model.ts";
import type { World } from "../../sandbox/world.ts";
import { dispatch } from "./runs.ts";
import { aState, TASK_TEXT, propose, publish, type HostedStage } from "./stage.ts";

export interface GitHubStage extends HostedStage {
  world: World;
  issue: Numbered;
  /** Whoever holds the adapter's token. */
  actor: Actor;
}

const NOTE = { id: "note-1", text: "Done.", at: 0 };

/** What the adapter makes of things that only GitHub does. */
export function githubOnly(aStage: () => Promise<GitHubStage>) {
  test.each([
    ["can", undefined],
    ["cannot", ["widget"]],
  ])("an issue moved to where the token %s follow reads as closed, and is not written to", async (_, repositories) => {
    const { world, issue, actor, task, ports } = await aStage();
    await ports().store.append(aState(task, { seq: 1, createdAt: Date.now() - HOUR }));
    const elsewhere = world.sandbox.addRepository({ owner: world.repo.owner.login, name: "elsewhere" });
    world.maintainer.movesIssue(issue, elsewhere);
    actor.repositories = repositories;

    const { tracker } = ports();
    expect(await tracker.read()).toMatchObject({ open: false, triggerLabel: undefined });
    const before = world.requests().length;
    await Promise.all([
      tracker.show("Stopped."),
      tracker.mark("blocked"),
      tracker.say(NOTE),
      tracker.close("completed"),
    ]);
    expect(
      world
        .requests()
        .slice(before)
        .filter(({ writes }) => writes),
    ).toEqual([]);
  });

  test("the labelled text is found under 98 later edits, and refused once GitHub may have dropped it", async () => {
    const { world, ports } = await aStage();
    const edit = (text: string) => editText(world.repo, world.sandbox.actors.read, world.repo.issues[0], text);
    for (let count = 0; count < 98; count++) edit(`Edit ${count}`);
    expect(await ports().tracker.taskText()).toMatchObject(TASK_TEXT);

    edit("One more");
    edit("And another");
    expect(world.repo.issues[0].edits).toHaveLength(100);
    await expect(ports().tracker.taskText()).rejects.toThrow(PermanentError);
  });

  test("a lock, issues that are off and an archive are each refused with their own fix", async () => {
    const { world, issue, task, ports } = await aStage();
    await world.maintainer.locks(issue);
    await expect(ports().tracker.say(NOTE)).rejects.toThrow("Unlock the conversation");

    await world.admin.ask("PATCH ~", { has_issues: false });
    await expect(ports().tracker.file({ repo: task.repo, marker: "one", ...TASK_TEXT })).rejects.toThrow(
      "issues turned off",
    );

    await world.admin.ask("PATCH ~", { archived: true });
    await expect(ports().store.append(aState(task, { seq: 1 }))).rejects.toThrow("Unarchive the repository");
  });

  test("leaving the draft names both permissions that it takes", async () => {
    const stage = await aStage();
    await propose(stage, { draft: true });
    stage.actor.permissions.contents = "read";
    const same = { was: "", now: "" };

    await expect(stage.ports().repo.undraft({ reviewers: [], title: same, description: same })).rejects.toThrow(
      'permissions "Pull requests: write" and "Contents: write"',
    );
  });

  test("Enterprise Server refuses once to name the run, and each order still starts one", async () => {
    const stage = await aStage();
    const { world } = stage;
    world.quirks.enterpriseServer = true;
    for (const nonce of ["first", "second"]) await stage.ports().runner.cancel((await dispatch(stage, nonce)).run);

    const dispatches = world.requests().filter(({ path }) => path.endsWith("/dispatches"));
    expect(dispatches.map(({ status }) => status)).toEqual([422, 204, 204]);
    expect(world.workerRuns()).toHaveLength(2);
  });

  describe("a merge queue", () => {
    async function aQueue() {
      const stage = await aStage();
      Object.assign(stage.world.quirks, { mergeQueue: "holds", blockedByQueue: true, mergeableDelayMs: 0 });
      return { ...stage, head: await propose(stage) };
    }

    test("of classic protection takes a pull request that reads `blocked`, but not one that lacks an approval", async () => {
      const { world, ports, head, requireApproval, approve, until } = await aQueue();
      await requireApproval();
      world.admin.requiresMergeQueue();
      expect((await ports().repo.branch()).pullRequest.merge).toBe("blocked");

      await approve();
      expect(world.pull().mergeable_state).toBe("blocked");
      expect((await ports().repo.branch()).pullRequest.merge).toBe("clean");
      await ports().repo.merge(head, "squash");
      world.quirks.mergeQueue = "merges";
      await until(async () => {
        expect(await ports().repo.mergeQueue()).toEqual({ enabled: true, approved: true, queued: true });
        return world.pull().merged;
      });
      expect(world.requests().filter(({ path }) => path.endsWith("/merge"))).toEqual([]);
    });

    test("of a ruleset locks the branch until Ralph leaves it, which it may do twice", async () => {
      const stage = await aQueue();
      const { world, ports, head } = stage;
      await world.admin.addsRules({ type: "merge_queue" });
      await ports().repo.merge(head, "squash");
      await ports().repo.merge(head, "squash");
      await expect(publish(stage, { "c.txt": "x\n" })).rejects.toThrow("out of the merge queue");

      await ports().repo.dequeue();
      await ports().repo.dequeue();
      expect(await ports().repo.mergeQueue()).toMatchObject({
        queued: false,
        ejected: { reason: "manual", manual: true },
      });
      expect(await publish(stage, { "c.txt": "x\n" })).toBe(world.head("ralph/issue-1"));

      await ports().repo.merge(head, "squash");
      expect((await ports().repo.mergeQueue()).queued).toBe(false);
    });
  });
}
