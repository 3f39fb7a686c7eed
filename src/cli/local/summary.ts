import { sum } from "../../core/budget/spend.ts";
import { publicFieldsOf } from "../../core/formats/codec.ts";
import { fitsInReason } from "../../core/messages/inline.ts";
import { spendOf } from "../../core/messages/format.ts";
import { namesNextStep } from "../../core/messages/reasons.ts";
import { holdOf, questionsOf, specOf } from "../../core/task/queries.ts";
import { reasonOf } from "../../core/task/status.ts";
import type { Task } from "../../core/task/task.ts";
import { clip } from "../../core/text/sanitize.ts";

const MAX_FAILURE_SHOWN = 2000;

export const INTERRUPTED = "The work so far is kept. To go on, run `ralph resume`.";

/** Of linked tasks together. */
export function costOf(tasks: Task[]): string {
  const total = (part: "costUsd" | "unpriced" | "heldUsd") => sum(...tasks.map(({ spend }) => spend[part]));
  const notional = tasks.some(({ spend }) => spend.notional);
  return spendOf({ costUsd: total("costUsd"), unpriced: total("unpriced"), heldUsd: total("heldUsd"), notional });
}

/** What a person needs to see to act on the task's reason: the plan, the flags, a long question or the last failure. */
export function detailsOf(task: Task): string {
  const questions = questionsOf(task)
    .map(({ text }) => text)
    .join("\n\n");
  if (questions) return fitsInReason(questions) ? "" : questions;
  if (task.stage === "accepting-flags")
    return task.flags.map(({ path, text }) => `- ${path && `${path}: `}${text}`).join("\n");
  if (!holdOf(task, "plan"))
    return task.lifecycle.kind === "blocked" ? clip(Object.values(task.feedback).join("\n\n"), MAX_FAILURE_SHOWN) : "";
  return task.specs
    .flatMap(({ id, title, repo, criteria }) => [
      `${id}: ${title}${repo ? ` (in ${repo})` : ""}`,
      ...criteria.map((line) => `  - ${line}`),
    ])
    .join("\n");
}

/** What `--json` prints: the ledger's public fields, and what a script is likely to want beside them. */
export const summaryOf = (task: Task) => ({
  ...publicFieldsOf(task),
  unpriced: task.spend.unpriced,
  title: task.title,
  branch: task.branch.name,
  head: task.branch.head?.sha,
  pullRequest: task.pullRequest?.url,
  question: holdOf(task, "question")?.text,
  flags: task.flags,
  items: task.items.map(({ id, status, attempt }) => ({ id, title: specOf(task, id).title, status, attempt })),
  history: task.history,
});

/** The task's reason, which for a blocked task always says how to go on. */
export const fullReasonOf = (task: Task): string =>
  task.lifecycle.kind === "blocked" && !namesNextStep(task.lifecycle.cause)
    ? `${reasonOf(task)} When that is dealt with, run \`ralph resume\`.`
    : reasonOf(task);
