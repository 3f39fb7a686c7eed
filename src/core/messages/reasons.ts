import { type Item, type ItemSpec, WHOLE } from "../task/item.ts";
import type { Run, Hold, Ledger } from "../formats/ledger.ts";
import type { FailureKind } from "../formats/result.ts";
import { nameOf, type Role, type Status, type TaskId } from "../task/names.ts";
import { formatDuration, formatTime } from "../time.ts";
import type { Verdict } from "../checks/verdict.ts";
import { dollars, few, listOf, plural, shortSha, spendOf } from "./format.ts";
import { code, name, phrase } from "./inline.ts";
import { howTo, type View } from "./view.ts";

const sentence = (text: string, most = 600) => phrase(text, most).replace(/(?<![.!?…])$/, ".");
/** A worker's message is Ralph's own words, then a blank line or "It said:", and a program's output. */
function withOutput(message: string): string {
  const [words = "", ...output] = message.trim().split(/\n\n| It said: /);
  return sentence(words) + (output.length ? ` It said: ${code(output.join(" "), 400)}.` : "");
}
const judge = (v: View) => (v.branch.usesPullRequests ? "CI" : "The gates");
const base = (v: View) => name(v.branch.base.name, 100);
const passed = (v: View) => `${judge(v)} passed on ${shortSha(v.tip)}`;
const landed = (ledgers: Ledger[]) => ledgers.map(({ task }) => nameOf(task)).join(", ");

/** The one sentence that says how a task stands: what happened, why, and who acts next. */
export const because = {
  starting: "Ralph is about to start.",
  commit: shortSha,

  // Running.
  working(v: View, flights: Run[]): string {
    const what = ({ role, item, iteration, attempt }: Run) =>
      `${role} is working${item === WHOLE ? "" : ` on item ${item}`} (iteration ${iteration}${role === "builder" ? `, attempt ${attempt} of ${v.settings.maxAttempts}` : ""})`;
    return `The ${flights.map(what).join("; the ")}.`;
  },
  pending: (v: View) => `Waiting for ${v.branch.usesPullRequests ? "CI" : "the gates"} on ${shortSha(v.tip)}.`,
  absent(v: View, { cause, names }: Extract<Verdict, { state: "absent" }>): string {
    const [commit, checks] = [shortSha(v.tip), listOf(names)];
    return {
      none: `No checks have run on ${commit}, and only checks can accept work. Make CI run on pull requests.`,
      skipped: `CI skipped ${checks} on ${commit}, which proves nothing. Make it run on this pull request.`,
      held: `CI (${checks}) is held for approval on ${commit}. A maintainer must approve the run.`,
      required: `The required ${names.length === 1 ? "check" : "checks"} ${checks} did not run on ${commit}. ${names.length === 1 ? "Make it run, or list it" : "Make them run, or list them"} under \`ci.ignore\`.`,
    }[cause];
  },
  red: (v: View, names: string[]) => `${v.branch.usesPullRequests ? "CI" : "A gate"} failed: ${listOf(names)}`,
  paused: "It was interrupted, and the work so far is kept. To go on, run `ralph resume`.",
  runLost: (why: string) => `The run was lost: ${phrase(why, 200)}`,

  // Waiting.
  held(v: View, { kind, until = 0 }: Hold): string {
    const last = v.ledger.history.at(-1)?.outcome ?? "The last run failed";
    const reasons: Partial<Record<Hold["kind"], string>> = {
      question: `The agent has a question: ${sentence(v.dossier.question ?? "", 400)} To go on, ${howTo(v).answer}.`,
      plan: `The plan has ${plural(v.dossier.specs.length, "item")}. To start it, ${howTo(v).go}; to change it, ${howTo(v).direct}.`,
      slot: "Queued: other tasks are using this repository's `maxRunning` slots, or have reserved today's budget. It starts by itself.",
      day: `Today's budget of ${dollars(v.settings.budget.day)} is spent. Ralph goes on by itself at ${formatTime(until)}.`,
      provider: `The provider's usage limit was reached. No attempt was spent, and Ralph goes on by itself at ${formatTime(until)}.`,
      retry: `${last}. No attempt was spent, and Ralph tries again at ${formatTime(until)}.`,
      idle: `There is nothing to do for now. Ralph looks again at ${formatTime(until)}.`,
    };
    return reasons[kind] ?? v.ledger.reason;
  },
  baseIsRed: (v: View, names: string[]) =>
    `${listOf(names)} fails on ${shortSha(v.tip)} just as it now does on ${base(v)}, so no attempt was spent. Ralph goes on once ${base(v)} is repaired.`,
  cannotRerun: (v: View, names: string[]) =>
    `${listOf(names)} ended on ${shortSha(v.tip)} for reasons outside the code, and Ralph cannot re-run it. No attempt was spent. Someone must run it again.`,
  flagged: (v: View) =>
    `${passed(v)}, but ${plural(v.dossier.flags.length, "flagged change")} must be seen by a person. To accept, ${v.host.local ? "" : "approve this commit or "}${howTo(v).go}.`,
  budgetTied: "Linked tasks have reserved what is left of the budget. Ralph goes on when one of them ends.",
  awaitingLinked: (task: TaskId, status: Status) => `Waiting for ${nameOf(task)}, which is ${status}.`,

  // Ready, and the end.
  ready(v: View): string {
    if (v.tip === v.ledger.start) return "Every item is done, in the linked pull requests.";
    const approved = v.ledger.head?.approved ? " and the reviewer approved" : "";
    return `${passed(v)}${approved}.${v.branch.usesPullRequests ? " It is ready for you to review and merge." : ""}`;
  },
  awaitingPerson: (v: View, names: string[]) => `${passed(v)}. It merges once a person satisfies ${listOf(names)}.`,
  awaitingRules: (v: View) =>
    `${passed(v)}. It merges once the rules of ${base(v)} are met, such as a required approval.`,
  inMergeQueue: (v: View) => `${passed(v)}. It is in the merge queue.`,
  awaitingTurn(awaited: Ledger | undefined, relatives: Ledger[]): string {
    const merged = landed(relatives.filter(({ status }) => status === "merged"));
    const other = awaited ? `${nameOf(awaited.task)}, which is ${awaited.status}` : "a linked task that cannot be read";
    return `Linked pull requests merge together and in order. This one waits for ${other}.${merged && ` Already merged: ${merged}.`}`;
  },
  mergeRefused: (v: View, message: string) =>
    `${passed(v)}, but the merge was refused: ${sentence(message)} Fix that, or merge it yourself.`,
  merged: (v: View) => (v.ledger.proposal ? `Merged into ${base(v)}.` : "The linked pull requests are merged."),
  stopped: (v: View, cause: NonNullable<Ledger["stoppedBy"]>) =>
    ({
      label: "The `ralph` label was removed. A writer can add it again to go on.",
      closed: "The issue or pull request was closed. Reopen it to go on.",
      branch: `The branch was deleted. Restore it to go on, or ${howTo(v).retry} to start again.`,
      command: `A writer stopped it. To go on, ${howTo(v).retry}.`,
      idle: "There was nothing to do, so nothing was changed.",
    })[cause],

  // Blocked.
  outOfAttempts(v: View, items: Item[], failure = ""): string {
    const listed = items.filter(({ id }) => id !== WHOLE);
    const titleOf = (id: string) => phrase(v.dossier.specs.find((spec) => spec.id === id)?.title ?? "", 60);
    const named = few(listed.map(({ id }) => `${id} (${titleOf(id)})`));
    const attempts = plural(Math.max(...items.map((item) => item.attempt)), "attempt");
    const subject = listed.length ? `${listed.length === 1 ? "Item" : "Items"} ${named}` : "The work";
    return `${subject} still failed after ${attempts}. ${phrase(failure.split("\n", 1)[0] ?? "", 400)} To go on, ${howTo(v).retry}; to steer it, ${howTo(v).direct}.`;
  },
  outOfIterations: (v: View, cap: number) =>
    `The cap of ${plural(cap, "iteration")} (\`maxIterations\`) is reached. To go on, ${howTo(v).retry}.`,
  ranTheirNumber: (v: View, count: number) =>
    `${plural(count, "iteration")} ran, and the work is not green and done. To go on, ${howTo(v).retry}.`,
  outOfBudget: (v: View, budget: number) =>
    `The budget of ${dollars(budget)} is spent: this task cost ${spendOf(v.ledger)}. To go on, ${howTo(v).budget} with a higher total.`,
  overdue: (v: View, reason: string, unfinished: string[]) =>
    `No verdict came within ${formatDuration(v.settings.ci.deadline)} (\`ci.deadline\`). ${unfinished.length ? `Still not finished on ${shortSha(v.tip)}: ${listOf(unfinished)}. A check that never ends belongs under \`ci.ignore\`, and one that waits for a person under \`ci.human\`.` : reason}`,
  infrastructureAgain: (v: View, names: string[]) =>
    `${listOf(names)} failed on ${shortSha(v.tip)} for reasons outside the code, also when re-run. No attempt was spent. Once CI works, ${howTo(v).retry}.`,
  keepsFailing: (trouble: string, times: number) => `${trouble}, ${times} times in a row. No attempt was spent.`,
  limitStays: "The provider's usage limit has not lifted. Check the plan behind the agent's key.",
  needsMending: (kind: "setup" | "auth" | "credit", message: string) =>
    ({
      setup: `The run failed before the agent could start. ${withOutput(message)}`,
      auth: `The provider refused the agent's key. ${withOutput(message)}`,
      credit: `The provider's account is out of credit. ${withOutput(message)}`,
    })[kind],
  agentError: (words: string) => `The agent says that it cannot do this: ${sentence(words || "It gave no reason")}`,
  malformed: (role: Role, problem: string) =>
    `The ${role}'s answer could not be read, twice. ${sentence(problem)} A stronger \`roles.${role}.model\` may help.`,
  badSettings: ([first = "", ...more]: string[]) =>
    `The settings need fixing. ${sentence(first)}${more.length ? ` There ${more.length === 1 ? "is" : "are"} ${more.length} more.` : ""}`,
  badList: (problem: string) => sentence(problem, 900),
  refused: (message: string) => sentence(message, 900),
  taskTooLong: (most: number) =>
    `The issue and its comments are over ${most} characters. Open a shorter one, and put the rest in files.`,
  repoNotListed: (repo: string) =>
    `An item is for ${name(repo, 140)}. Both repositories must list each other under \`repos\` in their settings, and only the first task may share work out.`,
  tooManyLinked: (most: number) => `More than ${most} items are for other repositories. Make them fewer and larger.`,
  takenFromQueue: (v: View) =>
    `${passed(v)}, but someone took it out of the merge queue. No attempt was spent. To queue it again, ${howTo(v).retry}.`,
  halfLanded: (merged: Ledger[], message: string) =>
    `Already merged: ${landed(merged)}. This one's merge was refused, so the rest are not merged: ${sentence(message)}`,
  emptyChange: "Every item is finished, but the branch does not differ from its base, so there is nothing to accept.",
  deadlocked: "The items that are left wait for each other. Drop one with `/ralph item drop <id>`.",

  // Flags and replies.
  tooManyFiles: "The change has too many files for Ralph to look through.",
  unproven: ({ id, title }: ItemSpec) => `Item ${id} (${title}) finished with no change and no reviewer's approval.`,
  noTask: "Ralph has no task here. A writer starts one by adding the `ralph` label.",
  alreadyMerged: "This task is merged. For more work, open a new issue and label it `ralph`.",
  stillStopped: "Noted, but this task is stopped. Comment `/ralph retry` to go on with these directions.",
  nothingToAccept:
    "There is no plan or flagged change to accept. To go on from blocked or stopped, comment `/ralph retry`.",
  noList: "This task has no list of items. Give directions instead, as in `/ralph also handle empty input`.",
};

const KEPT = "Its work so far was kept.";

/** For each way in which an agent's run is rejected: a few words for the report, and advice for the next builder. */
export const FAILURES: Partial<Record<FailureKind, [outcome: string, advice: string]>> = {
  crash: ["The agent crashed", KEPT],
  timeout: ["The agent timed out", `${KEPT} Take a smaller step, and run nothing that waits or watches.`],
  silent: ["The agent went silent", `${KEPT} Run nothing that waits or watches.`],
  context: ["The agent ran out of context", `${KEPT} Take a smaller step, and read less at once.`],
  allowance: ["The agent reached its allowance", `${KEPT} Take a smaller step.`],
  unresolved: ["The conflicts were not resolved", "Nothing was kept."],
  withheld: ["Changes were withheld", "Only what is on the branch now was kept."],
};
