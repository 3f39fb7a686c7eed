import { afterAll, beforeAll, expect, test } from "vitest";
import { startSandbox, type Sandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";
import { aModel, APPROVE, COMPLETE, DUMMY_KEY, inTurn, REAL_AGENTS } from "./model.ts";

const PATIENCE_MS = 240_000;

let sandbox: Sandbox;
beforeAll(async () => void (sandbox = await startSandbox()));
afterAll(() => sandbox?.close());

test.each(REAL_AGENTS)("the real %s carries a task through red CI and a review to ready", async (agent) => {
  const first = inTurn({ shell: "echo 41 > answer.txt; env" }, COMPLETE);
  const fix = inTurn({ shell: "echo 4$RALPH_ITERATION > answer.txt" }, COMPLETE);
  const review = inTurn({ shell: "echo meddled > answer.txt" }, APPROVE);
  const model = await aModel(agent, (conversation) => {
    if (conversation.text.includes("You are the reviewer")) return review(conversation);
    return (conversation.text.includes("Error: 41 is not the answer") ? fix : first)(conversation);
  });
  const world = aRepositoryWithRalph(sandbox, {
    secrets: model.secrets,
    env: model.env,
    settings: { agent, review: { when: "each" } },
    files: { "answer.txt": "42?\n" },
    ci: 'if grep -q 41 answer.txt; then echo "Error: $(cat answer.txt) is not the answer"; exit 1; fi',
  });

  await world.maintainer.opensIssue("Find the answer", { labels: ["ralph"] });

  const ledger = await world.reaches("ready", undefined, PATIENCE_MS);
  expect(ledger).toMatchObject({ attempt: 2, iteration: 3, unpriced: 0 });
  expect(ledger.history.map(({ role, tokens }) => `${role} ${tokens}`)).toEqual([
    "builder 2100",
    "builder 2100",
    "reviewer 2100",
  ]);
  expect(ledger.costUsd).toBeGreaterThan(0);
  expect([world.changedFiles(), world.file("answer.txt", "ralph/issue-1")]).toEqual([["answer.txt"], "42\n"]);
  expect(JSON.stringify([world.pull(), world.comments(), world.commits()])).not.toContain(DUMMY_KEY);
});
