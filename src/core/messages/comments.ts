import { planPicture } from "../task-lists/dependencies/waves.ts";
import type { Activity, BlockCause } from "../task/causes.ts";
import type { Question } from "../task/hold.ts";
import { type ItemSpec, WHOLE } from "../task/item.ts";
import type { Task } from "../task/task.ts";
import { itemsThatAre, proofOf, questionsOf } from "../task/queries.ts";
import { attemptOf, statusOf } from "../task/status.ts";
import { codeBlock, sanitizeLine } from "../text/sanitize.ts";
import { plural, shortSha, spendOf } from "./format.ts";
import { blockquote, fitsInReason, name, phrase } from "./inline.ts";
import { patchSection } from "./patch.ts";
import { proofLine } from "./proof.ts";
import { explain, forItem, lastFailureOf, namesNextStep } from "./reasons.ts";
import { flagList, historyTable, outlook } from "./sections.ts";
import { howTo, type View } from "./view.ts";

const MAX_PLAN_TEXT = 30_000;

export const HELP = `| Comment | Effect |
| --- | --- |
| \`/ralph <directions or question>\` | Another iteration, with these words. A question is answered |
| \`/ralph retry [directions]\` | Go on from blocked or stopped, with fresh attempts |
| \`/ralph budget <dollars>\` | Set this task's budget |
| \`/ralph go\` | Accept the plan, the flagged changes, an answer or a task list, or do without a patch or a blocker |
| \`/ralph item add <title>\`, \`drop <id>\`, \`first <id>\` | Change the list of items |
| \`/ralph update\` | Merge the base into the branch |
| \`/ralph lessons\`, \`/ralph forget [number]\` | List the repository's lessons; remove this task's |
| \`/ralph stop\` | Stop, and cancel the run |
| \`/ralph status\` | Say how the task stands |`;

export const REPLIES = {
  noTask: "Ralph has no task here. A writer starts one by adding the `ralph` label.",
  alreadyMerged: "This task is merged. For more work, open a new issue and label it `ralph`.",
  stillStopped: "Noted, but this task is stopped. Comment `/ralph retry` to go on with these directions.",
  nothingToAccept:
    "There is no plan or flagged change to accept. To go on from blocked or stopped, comment `/ralph retry`.",
  forDashboard: "Nothing was done: that command works on the dashboard. To stop only this task, comment `/ralph stop`.",
  noList: "This task has no list of items. Give directions instead, as in `/ralph also handle empty input`.",
};

export const paragraphs = (...texts: (string | false | undefined)[]) => texts.filter(Boolean).join("\n\n");

/** A comment's first line mentions whoever is waiting for it. These are the only mentions that Ralph makes. */
export function addressed({ task, host }: View, text: string): string {
  const people = host.local ? [] : task.origin?.loop ? task.origin.notify : [task.asker];
  const mentions = people.map((login) => login.replace(/^@/, "")).filter((login) => /^[\w-]+(\/[\w-]+)?$/.test(login));
  return [...mentions.map((login) => `@${login}`), text].join(" ");
}

const totals = ({ task }: View) => `It took ${plural(task.iteration, "iteration")} and cost ${spendOf(task.spend)}.`;

export function readyComment(view: View, cause?: Activity): string {
  const proof = proofOf(view.task);
  return paragraphs(addressed(view, `**Ready.** ${explain(view, cause)} ${totals(view)}`), proof && proofLine(proof));
}

export const mergedComment = (view: View): string =>
  addressed(view, `**Merged** ${shortSha(view.tip)} into ${name(view.branch.base.name, 100)}. ${totals(view)}`);

/** An idle night is not worth a mention. */
export const idleComment = (view: View): string => `**Nothing to do.** Nothing was changed. ${totals(view)}`;

export function blockedComment(view: View, cause: BlockCause): string {
  const failure = failureOf(view, cause);
  const nextStep = namesNextStep(cause) ? "" : ` When that is dealt with, ${howTo(view).retry}.`;
  return paragraphs(
    addressed(view, `**Blocked.** ${explain(view, cause)}${nextStep}`),
    failure && `The last failure:\n\n${codeBlock(failure, 4000)}`,
    cause.kind === "out-of-attempts" && diagnoses(view.task),
    patchSection(view.task),
    view.task.iteration > 0 && paragraphs(`What was tried:`, historyTable(view.task, 8), totals(view)),
  );
}

function diagnoses(task: Task): string {
  const said = itemsThatAre(task, "blocked").flatMap(({ id }) => {
    const text = task.diagnoses?.[id];
    return text ? `What the agent said last${forItem(id)}:\n\n${blockquote(text, 3000)}` : [];
  });
  return paragraphs(...said.slice(0, 5));
}

/** What the reason has no room for. */
function failureOf({ task }: View, cause: BlockCause): string | undefined {
  const unlessShown = (text = "") => (fitsInReason(text) ? undefined : text);
  switch (cause.kind) {
    case "out-of-attempts":
      return unlessShown(lastFailureOf(task));
    case "out-of-iterations":
    case "iterations-ran":
    case "budget-spent":
      return task.feedback[task.branch.work.item ?? WHOLE];
    case "infrastructure":
      return cause.message;
    case "setup":
    case "auth":
    case "credit":
    case "agent-error":
      return unlessShown(cause.message);
    case "bad-settings":
      return unlessShown(cause.problems.join("\n"));
    default:
      return undefined;
  }
}

export const questionComment = (view: View, { item, text }: Question): string =>
  paragraphs(
    addressed(view, `**The agent has a question${forItem(item)}.**`),
    blockquote(text, 4000),
    `To go on, ${view.task.patch ? "push the patch below, or " : ""}${howTo(view).answer}.`,
    questionsOf(view.task).length > 1 &&
      `Another question is open too. To answer this one alone, start with \`item ${item}:\`.`,
    patchSection(view.task),
  );

export const patchComment = (view: View): string =>
  paragraphs(
    addressed(view, `**Please apply a patch.** ${explain(view, { kind: "patch-offered" })}`),
    patchSection(view.task),
  );

export const flagsComment = (view: View): string =>
  paragraphs(
    addressed(
      view,
      `**Please look at these changes.** The checks pass on ${shortSha(view.tip)}, but they may prove less than before.`,
    ),
    flagList(view.task),
    `To accept them, ${howTo(view).acceptFlags}. Otherwise ${howTo(view).direct}.`,
  );

/** `remarks` are the planner's assumptions and questions. */
export function planComment(view: View, remarks = ""): string {
  const { specs } = view.task;
  const entries = specs.map(({ id, title, criteria, repo }) =>
    [
      `- **${id}** ${phrase(title, 200)}${repo ? ` (in ${name(repo, 140)})` : ""}`,
      ...criteria.map((line) => `  - ${phrase(line, 300)}`),
    ].join("\n"),
  );
  let room = MAX_PLAN_TEXT;
  const shown = entries.filter((entry) => (room -= entry.length) > 0);
  return paragraphs(
    addressed(view, `**Here is the plan.** To start it, ${howTo(view).go}. To change it, ${howTo(view).direct}.`),
    remarks && `The planner says:\n\n${blockquote(remarks, 6000)}`,
    !view.host.local && planPicture(specs as ItemSpec[]),
    shown.join("\n"),
    shown.length < specs.length && `And ${plural(specs.length - shown.length, "more item")}.`,
    outlook(view.task, view.settings),
  );
}

export function statusComment(view: View): string {
  const { task } = view;
  const counts = `Attempt ${attemptOf(task)} of ${task.maxAttempts}, ${plural(task.iteration, "iteration")} so far`;
  return paragraphs(
    `This task is **${statusOf(task)}**. ${explain(view)}`,
    task.iteration > 0 && `${counts}, at a cost of ${spendOf(task.spend)}.`,
  );
}

export const notAWriter = (login: string): string =>
  `Ralph did not start: the \`ralph\` label was applied by ${sanitizeLine(login, 60)}, who has no write access to this repository. Someone with write access can remove the label and add it again.`;
