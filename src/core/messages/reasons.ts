import { writes } from "../agents/roles.ts";
import type { Cause, PolicyBreach, RecordedCause, StopCause } from "../task/causes.ts";
import type { Hold } from "../task/hold.ts";
import { WHOLE } from "../task/item.ts";
import { nameOf } from "../task/names.ts";
import { activeRuns, hasCommits, isApproved, itemsThatAre, specOf } from "../task/queries.ts";
import type { Run } from "../task/run.ts";
import { statusOf } from "../task/status.ts";
import type { Task } from "../task/task.ts";
import { clip } from "../text/sanitize.ts";
import { formatDuration, formatTime } from "../time.ts";
import { dollars, few, listOf, plural, shortSha, spendOf } from "./format.ts";
import { code, name, phrase } from "./inline.ts";
import { howTo, type View } from "./view.ts";
import { describeWatch } from "./watch-reason.ts";

const MAX_REASON = 1000;

export const STARTING = "Ralph is about to start.";

/** The causes of an active task whose sentence names the head. */
const ABOUT_HEAD: Cause["kind"][] = [
  "reopened",
  "checks-pending",
  "checks-absent",
  "checks-held",
  "base-failing",
  "cannot-rerun",
  "flagged",
];

/** The causes of a block whose sentence already says how to go on. */
const WITH_NEXT_STEP: Cause["kind"][] = [
  "out-of-attempts",
  "out-of-iterations",
  "iterations-ran",
  "budget-spent",
  "infrastructure",
  "removed-from-queue",
  "bad-settings",
  "bad-choices",
  "no-base",
  "bad-blocker",
  "blocker-cycle",
];

export const namesNextStep = ({ kind }: Cause | RecordedCause): boolean => WITH_NEXT_STEP.some((one) => one === kind);

/** What a record keeps of the task's cause. This is where the public `reason` is made. */
export function recordedCause(view: View): RecordedCause {
  const { cause } = view.task.lifecycle;
  if ("reason" in cause) return cause;
  const commit = ABOUT_HEAD.includes(cause.kind) ? view.tip : undefined;
  return { kind: cause.kind, status: statusOf(view.task), reason: explain(view), commit };
}

/** The sentence that says how a task stands: what happened, why, and who acts next. */
export const explain = (view: View, cause: Cause | RecordedCause = view.task.lifecycle.cause): string =>
  "reason" in cause
    ? cause.reason
    : clip((SENTENCES[cause.kind] as (view: View, cause: Cause) => string)(view, cause), MAX_REASON);

const sentence = (text: string, most = 600) => phrase(text, most).replace(/(?<![.!?…])$/, ".");
const base = ({ branch }: View) => name(branch.base.name, 100);
const RELABEL = "remove the `ralph` label and add it again";
const head = ({ tip }: View) => shortSha(tip);
const passed = (view: View) => `${view.branch.usesPullRequests ? "CI" : "The gates"} passed on ${head(view)}`;

const SENTENCES: { [Kind in Cause["kind"]]: (view: View, cause: Cause & { kind: Kind }) => string } = {
  starting: () => STARTING,
  reopened: (view) => `There is more to do on ${head(view)}.`,
  working: (view) =>
    `The ${activeRuns(view.task)
      .map((run) => describeRun(view, run))
      .join("; the ")}.`,
  interrupted: () => "It was interrupted, and the work so far is kept. To go on, run `ralph resume`.",
  held: (view, { hold }) => describeHold(view, hold),
  paused: (_, { pause: { by, dashboard } }) =>
    `${name(by, 60)} has paused Ralph, so nothing starts or merges. To go on, comment \`/ralph resume\` on #${dashboard}.`,
  "awaiting-blockers": ({ task: { blockedBy = [] } }) =>
    `Waiting for ${few(blockedBy.map(issueName), 10)} to be closed as completed. To begin without that, comment \`/ralph go\`.`,
  "too-many-ready": () =>
    "Too many pull requests wait for a person (`maxReady`). It starts by itself once you merge or close one.",
  "budget-reserved": () =>
    "Linked tasks have reserved what is left of the budget. Ralph goes on when one of them ends.",
  "linked-task": (_, { task, status }) => `Waiting for ${nameOf(task)}, which is ${status}.`,
  "checks-pending": (view) => `Waiting for ${view.branch.usesPullRequests ? "CI" : "the gates"} on ${head(view)}.`,
  "checks-absent": (view, { why, names }) =>
    ({
      none: `No checks have run on ${head(view)}, and only checks can accept work. Make CI run on pull requests.`,
      skipped: `CI skipped ${listOf(names)} on ${head(view)}, which proves nothing. Make it run on this pull request.`,
      required: `The required ${names.length === 1 ? "check" : "checks"} ${listOf(names)} did not run on ${head(view)}. ${names.length === 1 ? "Make it run, or list it" : "Make them run, or list them"} under \`ci.ignore\`.`,
    })[why],
  "checks-held": (view, { names }) =>
    `CI (${listOf(names)}) is held for approval on ${head(view)}. A maintainer must approve the run.`,
  "base-failing": (view, { names }) =>
    `${listOf(names)} fails on ${head(view)} just as it now does on ${base(view)}, so no attempt was spent. Ralph goes on once ${base(view)} is repaired.`,
  "cannot-rerun": (view, { names }) =>
    `${listOf(names)} ended on ${head(view)} for reasons outside the code, and Ralph cannot re-run it. No attempt was spent. Someone must run it again.`,
  proving: (view) => `${passed(view)}. The tests are being run with and without the change.`,
  flagged: (view) =>
    `${passed(view)}, but ${plural(view.task.flags.length, "flagged change")} must be seen by a person. To accept, ${howTo(view).acceptFlags}.`,

  "patch-offered": (view) =>
    `Ralph may not change ${listOf((view.task.patch ?? []).map(({ path }) => path))}, so that part of the work is offered as a patch. Push it to ${name(view.branch.name, 100)}, or ${howTo(view).go} to go on without it.`,

  ready: (view) =>
    hasCommits(view.task)
      ? `${passed(view)}${isApproved(view.task) ? " and the reviewer approved" : ""}.${view.branch.usesPullRequests ? " It is ready for you to review and merge." : ""}`
      : "Every item is done, in the linked pull requests.",
  answered: (view) =>
    `${passed(view)}. The agent answered a request or a finding with no change, so auto-merge waits${view.task.answered?.commit === view.tip ? "" : ", even after later commits"}. Its answer is ${placeOfAnswer(view.task)}. If that settles it, ${howTo(view).acceptFlags}.`,
  "outside-policy": (view, { breach }) =>
    `${passed(view)}, but auto-merge leaves it to a person: ${describeBreach(breach)}. Review it, and merge it yourself.`,
  "merge-needs-person": (view, { names }) => `${passed(view)}. It merges once a person satisfies ${listOf(names)}.`,
  "merge-needs-rules": (view) =>
    `${passed(view)}. It merges once the rules of ${base(view)} are met, such as a required approval.`,
  "in-merge-queue": (view) => `${passed(view)}. It is in the merge queue.`,
  "merge-paused": (view, { names, after }) =>
    `${passed(view)}. Auto-merge is paused, because ${listOf(names)} has failed on the base since #${after} was merged. It goes on by itself once the base is green; you can also merge this yourself.`,
  "awaiting-turn": (view) =>
    `${passed(view)}. Tasks merge into ${base(view)} one at a time, and this one waits for its turn.`,
  updating: (view) =>
    `${passed(view)}. It is being brought up to date with ${base(view)}, and merges if CI passes again.`,
  "merge-order": (_, { awaited, merged }) =>
    `Linked pull requests merge together and in order. This one waits for ${awaited ? `${nameOf(awaited.task)}, which is ${awaited.status}` : "a linked task that cannot be read"}.${merged.length ? ` Already merged: ${merged.map(nameOf).join(", ")}.` : ""}`,
  "merge-refused": (view, { message }) =>
    `${passed(view)}, but the merge was refused: ${sentence(message)} Fix that, or merge it yourself.`,
  merged: (view) =>
    view.task.pullRequest
      ? `Merged into ${base(view)}.${describeWatch(view.task.watch, base(view))}`
      : "The linked pull requests are merged.",
  stopped: (view, { by }) => describeStop(view)[by],

  "out-of-attempts": outOfAttempts,
  "out-of-iterations": (view, { limit }) =>
    `The cap of ${plural(limit, "iteration")} (\`maxIterations\`) is reached. To go on, ${howTo(view).retry}.`,
  "iterations-ran": (view, { limit }) =>
    `${plural(limit, "iteration")} ran, and the work is not green and done. To go on, ${howTo(view).retry}.`,
  "budget-spent": (view, { limit }) =>
    `The budget of ${dollars(limit)} is spent: this task cost ${spendOf(view.task.spend)}. To go on, ${howTo(view).budget} with a higher total.`,
  "ci-overdue": (view, { awaited, unfinished }) =>
    `No verdict came within ${formatDuration(view.settings.ci.deadline)} (\`ci.deadline\`). ${unfinished.length ? `Still not finished on ${head(view)}: ${listOf(unfinished)}. A check that never ends belongs under \`ci.ignore\`, and one that waits for a person under \`ci.human\`.` : explain(view, awaited)}`,
  infrastructure: (view, { names }) =>
    `${listOf(names)} failed on ${head(view)} for reasons outside the code, also when re-run. No attempt was spent. Once CI works, ${howTo(view).retry}.`,
  "keeps-failing": (_, { message, times }) => `${message}, ${times} times in a row. No attempt was spent.`,
  "usage-limit": () => "The provider's usage limit has not lifted. Check the plan behind the agent's key.",
  setup: (_, { message }) => `The run failed before the agent could start. ${withOutput(message)}`,
  auth: (_, { message }) => `The provider refused the agent's key. ${withOutput(message)}`,
  credit: (_, { message }) => `The provider's account is out of credit. ${withOutput(message)}`,
  "agent-error": (_, { message }) =>
    `The agent says that it cannot do this: ${sentence(message || "It gave no reason")}`,
  "unreadable-answer": (_, { role, message }) =>
    `The ${role}'s answer could not be read, twice. ${sentence(message)} A stronger \`roles.${role}.model\` may help.`,
  "bad-settings": (view, { problems: [first = "", ...more] }) =>
    `The settings need fixing. ${sentence(first)}${more.length ? ` There ${more.length === 1 ? "is" : "are"} ${more.length} more.` : ""} Once they are fixed, ${view.host.local ? howTo(view).retry : "Ralph goes on by itself"}.`,
  "bad-choices": (_, { message }) => `The \`Ralph:\` line cannot be used. ${message} Correct it, then ${RELABEL}.`,
  "no-base": (view) =>
    `The base branch ${code(view.branch.base.name, 200)} ${view.task.base === view.branch.name ? "is the task's own branch" : "does not exist"}. ${
      view.task.base === view.settings.base
        ? `Create it or correct \`base\` in the settings, then ${howTo(view).retry}.`
        : `Create it and ${howTo(view).retry}, or correct the \`Ralph:\` line, then ${RELABEL}.`
    }`,
  "bad-blocker": (_, { number, why }) =>
    ({
      "not-planned": `It is blocked by ${issueName(number)}, which was closed without being completed. To begin without it, comment \`/ralph go\`; or reopen that one and comment \`/ralph retry\`.`,
      missing: `It is blocked by #${number}, which does not exist. Correct the line, then ${RELABEL}; or comment \`/ralph go\` to begin without it.`,
      elsewhere: `A \`Blocked by\` line can only name issues of this repository. Use GitHub's own "Mark as blocked by" in its place, then ${RELABEL}; or comment \`/ralph go\` to begin without it.`,
    })[why],
  "blocker-cycle": (_, { numbers }) =>
    `These issues block each other in a cycle: ${numbers.slice(0, 20).map(issueName).join(" → ")}. Comment \`/ralph go\` on the one that should begin, and then \`/ralph retry\` on the others.`,
  "too-many-blockers": (_, { limit }) => `It is blocked by more than ${limit} issues. Name fewer, then ${RELABEL}.`,
  "bad-list": (_, { message }) => sentence(message, 900),
  refused: (_, { message }) => sentence(message, 900),
  "text-too-long": (_, { limit }) =>
    `The issue and its comments are over ${limit} characters. Open a shorter one, and put the rest in files.`,
  "repo-not-listed": (_, { repo }) =>
    `An item is for ${name(repo, 140)}. Both repositories must list each other under \`repos\` in their settings, and only the first task may share work out.`,
  "too-many-linked": (_, { limit }) =>
    `More than ${limit} items are for other repositories. Make them fewer and larger.`,
  "removed-from-queue": (view) =>
    `${passed(view)}, but someone took it out of the merge queue. No attempt was spent. To queue it again, ${howTo(view).retry}.`,
  "update-overdue": (view) =>
    `${passed(view)}, but GitHub has not brought the branch up to date with ${base(view)}. Update it yourself.`,
  "partly-merged": (_, { merged, message }) =>
    `Already merged: ${merged.map(nameOf).join(", ")}. This one's merge was refused, so the rest are not merged: ${sentence(message)}`,
  "empty-change": () =>
    "Every item is finished, but the branch does not differ from its base, so there is nothing to accept.",
  deadlocked: () => "The items that are left wait for each other. Drop one with `/ralph item drop <id>`.",
};

const placeOfAnswer = ({ answered, pullRequest }: Task) =>
  answered?.thread && pullRequest
    ? `at ${pullRequest.url}#discussion_r${answered.thread}`
    : "on the pull request, below the request";

const issueName = (number: number) => (number ? `#${number}` : "an issue in another repository");

export const forItem = (item = WHOLE): string => (item === WHOLE ? "" : ` on item ${item}`);

const describeRun = ({ settings }: View, { role, item, iteration, attempt }: Run) =>
  `${role} is working${forItem(item)} (iteration ${iteration}${writes(role) ? `, attempt ${attempt} of ${settings.maxAttempts}` : ""})`;

function describeHold(view: View, hold: Hold): string {
  const { task, settings } = view;
  const until = formatTime(hold.until ?? 0);
  if (hold.kind === "question")
    return `The agent has a question${forItem(hold.item)}: ${sentence(hold.text, 400)} To go on, ${howTo(view).answer}.`;
  return {
    plan: `The plan has ${plural(task.specs.length, "item")}. To start it, ${howTo(view).go}; to change it, ${howTo(view).direct}.`,
    base: `Ralph goes on once ${base(view)} is repaired.`,
    provider: `The provider's usage limit was reached. No attempt was spent, and Ralph goes on by itself at ${until}.`,
    retry: `${task.history.at(-1)?.outcome ?? "The last run failed"}. No attempt was spent, and Ralph tries again at ${until}.`,
    idle: `There is nothing to do for now. Ralph looks again at ${until}.`,
    day: `Today's budget of ${dollars(settings.budget.day)} is spent. Ralph goes on by itself at ${until}.`,
    slot: "Queued: other tasks are using this repository's `maxRunning` slots, or have reserved today's budget. It starts by itself.",
  }[hold.kind];
}

function describeBreach(breach: PolicyBreach): string {
  switch (breach.kind) {
    case "paths":
      return `it changes ${listOf(breach.paths)}, outside \`merge.paths\``;
    case "lines":
      return `it changes ${plural(breach.lines, "line")}, and \`merge.maxLines\` is ${breach.limit}`;
    case "unknown-size":
      return `the lines changed in ${listOf(breach.paths)} cannot be counted for \`merge.maxLines\``;
    case "not-proven":
      return `\`merge.proven\` is set, and ${breach.outcome ? `the proof is \`${breach.outcome}\`` : "there is no proof, which needs `proof.command`"}`;
    case "too-many-files":
      return `it changes too many files to be checked against \`merge.${breach.setting}\``;
  }
}

const describeStop = (view: View): Record<StopCause, string> => ({
  label: "The `ralph` label was removed. A writer can add it again to go on.",
  closed: "The issue or pull request was closed. Reopen it to go on.",
  branch: `The branch was deleted. Restore it to go on, or ${howTo(view).retry} to start again.`,
  command: `A writer stopped it. To go on, ${howTo(view).retry}.`,
  idle: "There was nothing to do, so nothing was changed.",
});

export const lastFailureOf = (task: Task): string | undefined =>
  itemsThatAre(task, "blocked")
    .map(({ id }) => task.feedback[id])
    .findLast(Boolean);

function outOfAttempts(view: View): string {
  const items = itemsThatAre(view.task, "blocked");
  const listed = items
    .filter(({ id }) => id !== WHOLE)
    .map(({ id }) => `${id} (${phrase(specOf(view.task, id).title, 60)})`);
  const attempts = plural(Math.max(...items.map((item) => item.attempt)), "attempt");
  const subject = listed.length ? `${listed.length === 1 ? "Item" : "Items"} ${few(listed)}` : "The work";
  const failure = phrase(lastFailureOf(view.task)?.split("\n", 1)[0] ?? "", 400);
  return `${subject} still failed after ${attempts}. ${failure} To go on, ${howTo(view).retry}; to steer it, ${howTo(view).direct}.`;
}

/** A worker's message is Ralph's own words, then a blank line or "It said:", and a program's output. */
function withOutput(message: string): string {
  const [words = "", ...output] = message.trim().split(/\n\n| It said: /);
  return sentence(words) + (output.length ? ` It said: ${code(output.join(" "), 400)}.` : "");
}
