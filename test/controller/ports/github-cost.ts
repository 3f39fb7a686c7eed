import { describe, expect, test } from "vitest";
import { findLabel } from "../../sandbox/state/issues.ts";
import type { GitHubStage } from "./github-only.ts";
import { aState, propose, reportFor } from "./stage.ts";

const NOTE = { id: "note-1", text: "Done.", at: 0 };

/** The calls, other than 304s, that it takes to do this. */
async function callsFor({ world }: GitHubStage, act: () => Promise<unknown>) {
  const from = world.requests().length;
  await act();
  const counted = world
    .requests()
    .slice(from)
    .filter(({ status }) => status !== 304);
  return counted.map(({ method, path }) => `${method} ${path.replace(/^\/repos\/[^/]+\/[^/]+/, "")}`);
}

function look({ ports }: GitHubStage) {
  const { tracker, repo } = ports();
  return Promise.all([tracker.read(), repo.branch(), repo.settings()]);
}

/** As many looks as it takes for the task to count as at rest. */
async function rests(stage: GitHubStage) {
  for (let looks = 0; looks < 9; looks++) await look(stage);
}

/** What the adapter spends, and that spending less changes no answer. */
export function githubCost(aStage: () => Promise<GitHubStage>) {
  describe("the overview", () => {
    test("reads a task in one call while it moves, and for nothing once it is at rest", async () => {
      const stage = await aStage();
      await propose(stage);
      await look(stage);
      await stage.comment("One more thing.");

      expect(await callsFor(stage, () => look(stage))).toEqual(["POST /graphql"]);
      await stage.until(async () => (await look(stage))[1].pullRequest.merge === "clean");
      await rests(stage);
      expect(await callsFor(stage, () => look(stage))).toEqual([]);
      await stage.ports().store.append(aState(stage.task, { seq: 1 }));
      expect(await callsFor(stage, () => look(stage))).toEqual(["POST /graphql"]);
    });

    test.each<[string, (stage: GitHubStage) => Promise<unknown>]>([
      [
        "comments, a note, a reaction and an approval",
        async ({ ports, comment, approve, world, issue }) => {
          await comment("/ralph status");
          await world.reader.comments(issue, "Me too.");
          await world.maintainer.comments(world.pull(), "Nearly.");
          await approve();
          await ports().tracker.update({ status: "ready", note: NOTE });
          await ports().tracker.acknowledge((await ports().tracker.read()).messages[0].id);
        },
      ],
      [
        "more comments than it holds",
        async ({ comment }) => {
          for (let n = 0; n <= 30; n++) await comment(`Remark ${n}.`);
        },
      ],
      [
        "a label that was applied again, and an option",
        async ({ unlabel, world, issue }) => {
          await unlabel();
          await world.admin.labels(issue, "ralph");
          await world.admin.labels(issue, "ralph:automerge");
        },
      ],
      ["new settings", ({ pushToBase }) => pushToBase({ ".github/ralph.yml": "maxAttempts: 7\n" })],
      ["a rule that blocks the merge", ({ requireApproval }) => requireApproval()],
      ["a merge", ({ world }) => world.maintainer.merges(world.pull())],
    ])("gives what REST gives, after %s", async (_, happen) => {
      const stage = await aStage();
      await propose(stage);
      const before = await look(stage);
      await happen(stage);
      await stage.until(async () => {
        const { state, merge } = (await look(stage))[1].pullRequest;
        return state !== "open" || merge !== "unknown";
      });
      await stage.ports().store.append(aState(stage.task, { seq: 1 }));
      let byQuery;
      expect(await callsFor(stage, async () => (byQuery = await look(stage)))).toContain("POST /graphql");
      await rests(stage);

      expect(byQuery).not.toEqual(before);
      expect(await look(stage)).toEqual(byQuery);
    });
  });

  test("the labels, the report and a comment are one write", async () => {
    const stage = await aStage();
    const { world, issue, ports, task } = stage;
    await propose(stage);
    for (const status of ["ready", "running"] as const) await ports().tracker.mark(status);
    const report = reportFor(aState(task, { seq: 2 }));
    const calls = await callsFor(stage, () => ports().tracker.update({ status: "ready", report, note: NOTE }));

    expect(calls).toEqual(["POST /graphql", `GET /pulls/${world.pull().number}`, "POST /graphql"]);
    expect([world.labels(issue), world.labels(world.pull())]).toEqual([["ralph", "ralph:ready"], ["ralph:ready"]]);
    expect((await ports().tracker.read()).shown).toEqual({ status: "ready", report, notes: [NOTE.id] });
  });

  test("a label that has been deleted is made again, and the comment beside it is not repeated", async () => {
    const { world, issue, ports } = await aStage();
    for (const status of ["ready", "running"] as const) await ports().tracker.mark(status);
    world.repo.labels.splice(world.repo.labels.indexOf(findLabel(world.repo, "ralph:ready")), 1);
    await expect(ports().tracker.update({ status: "ready", note: NOTE })).rejects.toThrow(/Could not resolve/);

    expect((await ports().tracker.read()).shown.notes).toEqual([NOTE.id]);
    await ports().tracker.mark("ready");
    expect(world.labels(issue)).toEqual(["ralph", "ralph:ready"]);
  });
}
