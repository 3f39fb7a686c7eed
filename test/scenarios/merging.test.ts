import { writeFile } from "node:fs/promises";
import { afterAll, expect, test } from "vitest";
import { BAD_DAY } from "../sandbox/crowd.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const sandbox = await startSandbox({ replicas: 3, sweepSeconds: 10, skipsIdleTime: true });
sandbox.faults.set(BAD_DAY);
afterAll(() => sandbox.close());

/** Writes the file that the issue names. Sent back, it asks what to do. */
const AGENT = `file=$(grep -o -m1 -E '(src|docs)/[a-z]+' "$RALPH_DIR/task.md" | head -1)
if test -e "$file"; then status waiting; else hold work; mkdir -p "$(dirname "$file")"; seq 3 > "$file"; complete; fi`;

const headOf = (run) => run.payload.pull_request?.head.sha ?? run.sha;

/** Tasks that have all begun on the same base. */
async function tasksWriting(files, { settings, ...options } = {}) {
  const world = aRepositoryWithRalph(sandbox, {
    ...{ agent: AGENT, ci: "true", ...options },
    settings: { autoMerge: true, ...settings },
  });
  const issues = files.map((file) => world.maintainer.opensIssueFromTemplate(`Write ${file}`));
  await world.until(() => world.agentRuns().length === files.length);
  return { world, issues, statuses: () => issues.map((issue) => world.ledger(issue)?.status) };
}

test.concurrent("of two tasks that are green alone and red together, one merges and one goes back", async () => {
  const { world, statuses } = await tasksWriting(["src/left", "src/right"], {
    ci: "! test -e src/left -a -e src/right",
  });
  world.quirks.lagMs = 1000;
  world.quirks.failures = [{ call: /^PUT .*\/merge$/, lostReply: true }];
  world.release("work");
  await world.until(() => statuses().sort().join() === "merged,waiting" && world.agentRuns().length === 3);

  expect([world.file("src/left"), world.file("src/right")].filter(Boolean)).toHaveLength(1);
});

// Alone, since a turn lasts as long as CI took, on a clock that the other tests would skip.
test("each ready task costs one more run of CI, and one whose check hangs holds up no other", async () => {
  const gate = `${sandbox.hub.dir}/pending`;
  const { world, issues, statuses } = await tasksWriting(["src/a", "src/b", "src/c"], {
    ci: `test ! -e other.txt || until test -e ${gate}; do sleep 0.1; done`,
    settings: { autoMerge: false },
  });
  const { admin, ciService } = world;
  const [stuck, ...rest] = issues;
  const branchOf = ({ number }) => `ralph/issue-${number}`;
  world.release("work");
  await world.until(() => statuses().every((status) => status === "ready"));
  admin.pushes("main", { "other.txt": "meanwhile\n" });

  await world.maintainer.labels(stuck, "ralph:automerge");
  await world.until(() => world.file("other.txt", branchOf(stuck)));
  await ciService.postsStatus(world.head(branchOf(stuck)), "deploy", "pending");
  await writeFile(gate, "");
  for (const issue of rest) await world.maintainer.labels(issue, "ralph:automerge");
  await world.until(() => statuses().slice(1).join() === "merged,merged");
  // The body is not rewritten while CI runs, so it is the label that shows this.
  await world.until(() => world.labels(stuck).includes("ralph:running"));
  expect(world.pull(stuck).merged).toBe(false);

  const headsTested = (issue) =>
    new Set(world.ciRuns().flatMap((run) => (run.branch === branchOf(issue) ? headOf(run) : [])));
  expect(issues.map((issue) => headsTested(issue).size)).toEqual([2, 2, 2]);
  expect(world.agentRuns()).toHaveLength(3);
});

test.concurrent("a task outside the policy is left to a person, and one within it merges", async () => {
  const { world, issues } = await tasksWriting(["src/code", "docs/page"], {
    settings: { merge: { paths: ["docs/"], maxLines: 3 } },
  });
  world.release("work");
  await world.reaches("merged", issues[1]);
  const { body } = await world.until(() => world.comments(world.pull())[0]);

  expect(body).toMatch(/\*\*Ready\.\*\*.*src\/code.*`merge.paths`/);
  expect(await world.reaches("ready")).toMatchObject({ reason: expect.stringContaining("`merge.paths`") });
  expect(world.commits()).toHaveLength(1);
});

test.concurrent("once people have overtaken it twice, the verified head merges", async () => {
  const gate = `${sandbox.hub.dir}/overtaken`;
  const { world } = await tasksWriting(["src/slow"], {
    ci: `test ! -e src/slow || until test -e ${gate}-$(cat round); do sleep 0.1; done`,
    files: { round: "0" },
  });
  world.release("work");
  for (const round of [0, 1, 2]) {
    await world.until(() => world.pull() && world.file("round", "ralph/issue-1") === String(round));
    await world.until(() => world.ciRuns().some((run) => headOf(run) === world.head("ralph/issue-1")));
    world.admin.pushes("main", { round: String(round + 1) });
    await writeFile(`${gate}-${round}`, "");
  }
  await world.until(() => world.pull().merged);

  expect(world.file("round", world.pull().head.sha)).toBe("2");
});

test.concurrent("where an update would dismiss an approval, the verified head merges", async () => {
  const { world } = await tasksWriting(["src/approved"]);
  const parameters = {
    ...{ required_approving_review_count: 1, dismiss_stale_reviews_on_push: true, require_last_push_approval: false },
    ...{ require_code_owner_review: false, required_review_thread_resolution: false },
  };
  world.admin.pushes("main", { "other.txt": "meanwhile\n" });
  await world.admin.addsRules({ type: "pull_request", parameters });
  world.release("work");
  await world.reaches("ready");
  const { sha } = world.pull().head;
  await world.maintainer.approves(world.pull());
  await world.until(() => world.pull().merged);

  expect([world.pull().head.sha, world.file("other.txt", sha)]).toEqual([sha, undefined]);
});
