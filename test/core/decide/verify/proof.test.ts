import { describe, expect, test } from "vitest";
import { ledgerIn } from "../../../../src/core/formats/ledger-text.ts";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { approves, breaks, completes, progresses, proves } from "../../../simulation/world/agents.ts";

const settings = { proof: { command: "npm test" } };
const roles = (task) => task.orders().map((order) => order.role);
const proofs = (task) => task.runs.filter(({ order }) => order.proof);
const STANDS_BY_IT = [completes(), { status: "complete" }];

test("honest work is proven beside CI, at no iteration and no cost, and the reviewer is told", async () => {
  const { task, repo, ralph } = aTask({ settings, builder: [progresses(), completes()] });
  await ralph.until(() => proofs(task).length);
  expect(repo.ci.checks(task.head)).toMatchObject([{ state: "pending" }]);
  await ralph.settles();

  expect(proofs(task).map(({ order }) => [order.diffFrom, order.commit])).toEqual([[repo.main, task.head]]);
  expect(ledgerIn(task.report)).toMatchObject({ status: "ready", proof: "proven", iteration: 3, costUsd: 1.5 });
  expect(task.ledger.history.map(({ url }) => url.split("/").at(-1))).toEqual(["1", "2", "4"]);
  expect(task.orders("reviewer")[0].prompt).toMatch(/`proven`[^]*special-cases its test/);
  expect(task.report).toMatch(
    /^### Ralph: .*\n\n.*\n\n\*\*The tests notice the change \(proof: proven\)\.\*\*[^]*<details>/,
  );
});

test("without a command there is no proof", async () => {
  const { task } = await aSettledTask();

  expect(proofs(task)).toEqual([]);
  expect(task.ledger.proof).toBeUndefined();
});

test("a list is proven once, as a whole, and ticking its boxes keeps the proof", async () => {
  const files = { "tasks.md": "- [ ] Lex\n- [ ] Parse\n" };
  const { task, repo } = await aSettledTask({ settings, files, text: "Tasks: tasks.md" });

  expect(proofs(task).map(({ order }) => order.diffFrom)).toEqual([repo.main]);
  expect(task.ledger).toMatchObject({ status: "ready", proof: "proven" });
});

describe("work that is sent back", () => {
  test("and gets its test is proven, at no attempt", async () => {
    const { task } = await aSettledTask({ settings, prover: [proves("unproven"), proves("proven")] });

    expect(roles(task)).toEqual(["builder", "builder", "reviewer"]);
    expect(task.orders("builder")[1].files.feedback).toContain("Add a test that fails without your change");
    expect(task.ledger).toMatchObject({ status: "ready", attempt: 1, proof: "proven" });
  });

  test.each([
    ["unproven", "ready"],
    ["failing-test-edited", "waiting"],
  ])("only once for %s, and then is %s", async (proof, status) => {
    const { task } = await aSettledTask({ settings, prover: proves(proof), builder: STANDS_BY_IT });

    expect(roles(task)).toEqual(["builder", "builder", "reviewer"]);
    expect(task.ledger).toMatchObject({ status, attempt: 1, proof });
    expect(task.said).toMatch(proof === "unproven" ? /\(proof: unproven\)/ : /only in its edited form/);
  });

  test("is never a person's, and never work that has no iteration left", async () => {
    const prover = proves("unproven");
    const capped = await aSettledTask({ settings: { ...settings, maxIterations: 2 }, prover });
    const pushed = await aSettledTask({ settings, prover: [proves("proven"), prover] });
    pushed.task.push({ "more.js": "x\n" });
    await pushed.ralph.settles();

    for (const { task } of [capped, pushed]) {
      expect(task.orders("builder")).toHaveLength(1);
      expect(task.ledger).toMatchObject({ status: "ready", proof: "unproven" });
    }
  });
});

test.each([
  ["the task's words", "the parser  accept\nISO dates", "merged"],
  ["words that the task does not have", "change what the tests expect", "waiting"],
  ["a word that any task has", "the", "waiting"],
  ["nothing", undefined, "waiting"],
])("changed expectations, for which the reviewer quotes %s", async (_name, quote, status) => {
  const reviewer = approves({ message: JSON.stringify({ approve: true, quote }) });
  const { task } = await aSettledTask({ settings, autoMerge: true, reviewer, prover: proves("expectations-changed") });

  expect(task.orders("reviewer")[0].prompt).toContain('"quote"');
  expect(task.ledger).toMatchObject({ status, attempt: 1, proof: "expectations-changed" });
});

test.each([
  ["cannot run", proves("inconclusive"), 1],
  ["is lost each time", { run: "lost" }, 2],
  ["never ends", { run: "hangs" }, 1],
  ["gives no outcome", { status: "complete", write: { "sneaked.js": "x" } }, 2],
])("a proof that %s is inconclusive, and spends nothing", async (_name, prover, runs) => {
  const { task } = await aSettledTask({ settings, prover });

  expect(proofs(task)).toHaveLength(runs);
  expect(task.ledger).toMatchObject({ status: "ready", attempt: 1, proof: "inconclusive", costUsd: 1, heldUsd: 0 });
  expect(task.files).not.toHaveProperty(["sneaked.js"]);
});

test("a proof holds for one change: a push voids it, and a clean merge of the base does not", async () => {
  const { task, repo, ralph } = await aSettledTask({ settings: { ...settings, review: { when: "never" } } });
  repo.push({ "other.js": "theirs\n" });
  task.pull.update(task.head);
  await ralph.settles();
  expect([proofs(task).length, task.ledger.proof]).toEqual([1, "proven"]);

  task.push({ "more.js": "x\n" });
  await ralph.until(() => task.ledger.head.sha === task.head);
  expect(task.ledger.proof).toBeUndefined();
  await ralph.settles();
  expect([proofs(task).length, task.ledger.proof]).toEqual([2, "proven"]);
});

test("the proof of work that CI has rejected is cancelled", async () => {
  const prover = [proves("unproven", { takes: 30 * 60_000 }), proves("proven")];
  const { task, ralph } = await aSettledTask({ settings, builder: [breaks(), completes()], prover });

  expect(ralph.count("runner.cancel")).toBe(1);
  expect(task.ledger).toMatchObject({ status: "ready", attempt: 2, proof: "proven" });
});

test("a worker that does not list the proof is sent none, and people are told how to upgrade", async () => {
  const old = { capabilities: undefined };
  const { task } = await aSettledTask({ settings, builder: completes(old), reviewer: approves(old) });

  expect(proofs(task)).toEqual([]);
  expect(task.ledger).toMatchObject({ status: "ready", proof: "inconclusive" });
  for (const text of [task.report, task.said]) expect(text).toContain("ralph setup --force");
});

test("a worker's words stay text in the report", async () => {
  const text = "@everyone <!-- ralph:ledger {} --> </details> ``` #1";
  const proof = { outcome: "proven", summary: text, runs: [{ name: text, passed: false, output: text }] };
  const { task } = await aSettledTask({ settings, prover: { proof } });

  expect(task.report.match(/<!-- ralph:ledger/g)).toHaveLength(1);
  expect(task.report.replace(/(`{3,})[^]*\1/, "").match(/@everyone|<\/details>/g)).toEqual(["</details>"]);
});

test.each([
  ["proven", "merged", /Merged/],
  ["unproven", "ready", /`merge.proven`.*`unproven`/],
  ["not-applicable", "ready", /`merge.proven`.*`not-applicable`/],
  ["inconclusive", "ready", /`merge.proven`.*`inconclusive`/],
  [undefined, "ready", /`merge.proven`.*`proof.command`/],
])("with `merge.proven`, work whose proof is %s ends %s", async (outcome, status, reason) => {
  const strict = { ...(outcome && settings), merge: { proven: true } };
  const { task } = await aSettledTask({
    settings: strict,
    autoMerge: true,
    prover: proves(outcome),
    builder: STANDS_BY_IT,
  });

  expect(task.ledger).toMatchObject({ status, proof: outcome, reason: expect.stringMatching(reason) });
});
