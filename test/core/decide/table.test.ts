// The judging table, row by row: what happens next, what the counter says, and what the user reads.
import { expect, test } from "vitest";
import { MINUTE } from "../../../src/core/time.ts";
import { aTask } from "../../simulation/story.ts";
import { breaks, completes, fails, progresses, rejects } from "../../simulation/world/agents.ts";
import { tests } from "../../simulation/world/ci.ts";

const BUILDER = (iteration, attempt) => `The builder is working (iteration ${iteration}, attempt ${attempt} of 3).`;
const cancelled = (build) => [build.onBase ? tests(build) : { name: "test", state: "cancelled" }];
const gates = [{ command: "npm run lint", passed: false, output: "no-undef" }];
const conflicting = { status: "complete", write: { "a.js": "ours\n" } };

/** A person acts `before` the first commit, or `during` its CI. The task is looked at `minutes` after it began. */
const ROWS = {
  "merged by anyone": {
    during: ({ task }) => task.pull.merge(),
    next: ["merged", 1, "Merged into main."],
  },
  "the label is removed": {
    during: ({ task }) => task.unlabel(),
    next: ["stopped", 1, "The `ralph` label was removed. A writer can add it again to go on."],
  },
  "the pull request is closed": {
    during: ({ task }) => task.pull.close(),
    next: ["stopped", 1, "The issue or pull request was closed. Reopen it to go on."],
  },
  "a writer says stop": {
    during: ({ task }) => task.comment("/ralph stop"),
    next: ["stopped", 1, "A writer stopped it. To go on, comment `/ralph retry`."],
  },
  "a writer gives directions, before a red verdict": {
    builder: breaks(),
    during: ({ task }) => task.comment("/ralph use UTC"),
    minutes: 3,
    next: ["running", 1, BUILDER(2, 1)],
  },
  "the key is bad": {
    builder: fails("auth", { message: "Set the secret ANTHROPIC_API_KEY." }),
    next: ["blocked", 1, "The provider refused the agent's key. Set the secret ANTHROPIC_API_KEY."],
  },
  "the agent says error": {
    builder: { status: "error", question: "The spec contradicts itself" },
    next: ["blocked", 1, "The agent says that it cannot do this: The spec contradicts itself."],
  },
  "the usage limit is reached": {
    builder: fails("usage-limit"),
    next: [
      "waiting",
      1,
      "The provider's usage limit was reached. No attempt was spent, and Ralph goes on by itself at 2026-01-05 10:02 UTC.",
    ],
  },
  "the runner is lost": {
    builder: { run: "lost", takes: 3.5 * MINUTE },
    next: [
      "waiting",
      1,
      "The run was lost: its runner was lost. No attempt was spent, and Ralph tries again at 2026-01-05 09:04 UTC.",
    ],
  },
  "the agent says waiting": {
    builder: { status: "waiting", question: "Which time zone?" },
    next: ["waiting", 1, "The agent has a question: Which time zone? To go on, answer in a comment."],
  },
  "the branch conflicts with the base": {
    builder: conflicting,
    before: ({ repo }) => repo.push({ "a.js": "theirs\n" }),
    next: ["running", 1, BUILDER(2, 1), "Conflicts with the base"],
  },
  "the conflict is left unresolved": {
    builder: [conflicting, { status: "complete" }],
    before: ({ repo }) => repo.push({ "a.js": "theirs\n" }),
    minutes: 5,
    next: ["running", 2, BUILDER(3, 2), "The conflicts were not resolved"],
  },
  "the base turned red": {
    before: ({ repo }) => repo.push({ "other.js": "BUG theirs\n" }),
    next: [
      "waiting",
      1,
      "test fails on HEAD just as it now does on main, so no attempt was spent. Ralph goes on once main is repaired.",
    ],
  },
  "CI fails on infrastructure": {
    ci: cancelled,
    next: ["running", 1, "Waiting for CI on HEAD."],
  },
  "CI fails on infrastructure again": {
    ci: cancelled,
    minutes: 5,
    next: [
      "blocked",
      1,
      "test failed on HEAD for reasons outside the code, also when re-run. No attempt was spent. Once CI works, comment `/ralph retry`.",
    ],
  },
  "the reviewer's answer is malformed twice": {
    reviewer: { message: "Fine." },
    minutes: 10,
    next: [
      "blocked",
      1,
      "The reviewer's answer could not be read, twice. It does not end with the JSON that was asked for. A stronger `roles.reviewer.model` may help.",
    ],
  },
  "CI is red": { builder: breaks(), next: ["running", 2, BUILDER(2, 2), "CI failed: test"] },
  "CI is red at the last attempt": {
    builder: breaks(),
    minutes: 15,
    next: [
      "blocked",
      3,
      "The work still failed after 3 attempts. CI failed: test. To go on, comment `/ralph retry`; to steer it, comment `/ralph <directions>`.",
    ],
  },
  "a gate failed": {
    builder: completes({ gates }),
    next: ["running", 2, BUILDER(2, 2), "A gate failed: npm run lint"],
  },
  "a guard refused": {
    builder: { write: { ".git/config": "" } },
    next: ["running", 2, BUILDER(2, 2), "Refused: "],
  },
  "the reviewer rejected": {
    reviewer: rejects("No leap years."),
    minutes: 7,
    next: ["running", 2, BUILDER(3, 2), "Rejected: No leap years."],
  },
  "the agent crashed": { builder: fails("crash"), next: ["running", 2, BUILDER(2, 2), "The agent crashed"] },
  "the agent timed out": { builder: fails("timeout"), next: ["running", 2, BUILDER(2, 2), "The agent timed out"] },
  "the verdict is pending": { minutes: 3, next: ["running", 1, "Waiting for CI on HEAD."] },
  "the verdict is still absent at the deadline": {
    ci: () => [],
    minutes: 200,
    next: [
      "blocked",
      1,
      "No verdict came within 3h (`ci.deadline`). No checks have run on HEAD, and only checks can accept work. Make CI run on pull requests.",
    ],
  },
  "green and complete": { next: ["running", 1, "The reviewer is working (iteration 2).", "Green"] },
  "green, complete and approved": {
    minutes: 7,
    next: ["ready", 1, "CI passed on HEAD and the reviewer approved. It is ready for you to review and merge."],
  },
  "green progress": { builder: progresses(), next: ["running", 1, BUILDER(2, 1), "Green, with more to do"] },
  "nothing changed": { builder: { status: "complete" }, next: ["running", 2, BUILDER(2, 2), "Nothing changed"] },
};

test.each(Object.entries(ROWS))("%s", async (_name, { before, during, minutes = 4, next, ...options }) => {
  const [status, attempt, sentence, outcome = ""] = next;
  const story = aTask(options);
  await story.ralph.waits(MINUTE);
  before?.(story);
  await story.ralph.waits(1.5 * MINUTE);
  during?.(story);
  await story.ralph.waits((minutes - 2.5) * MINUTE);

  const { ledger, head, report, stateLabel } = story.task;
  const reason = sentence.replace("HEAD", head?.slice(0, 7));
  expect(ledger).toMatchObject({ status, attempt, reason });
  expect(stateLabel).toBe(status === "merged" || status === "stopped" ? "none" : status);
  expect(report).toContain(`\n${reason}\n`);
  expect(report).toContain(`| ${outcome}`);
});
