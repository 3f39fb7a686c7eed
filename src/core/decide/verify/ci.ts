import { expectedChecks } from "../../checks/expected.ts";
import { namesOf, type Verdict, verdictOf } from "../../checks/verdict.ts";
import type { Activity, RecordedCause } from "../../task/causes.ts";
import { checksSeen } from "../../task/transitions/verification.ts";
import { isSame } from "../../task/transitions/transition.ts";
import { SECOND } from "../../time.ts";
import { checksOf, type DecisionContext } from "../context.ts";
import { mayUndraft, undraft } from "../lifecycle/follow-pull-request.ts";
import { commitChore } from "../results/commits.ts";
import { block } from "../say.ts";
import { lookAgainAt, type Rule, type Step, wait } from "../step.ts";
import { ownDiff } from "./base.ts";

/** The least time that CI gets to start by itself after a draft is marked ready. */
const UNDRAFT_GRACE = 3 * SECOND;

/** When CI last had cause to start. */
export const ciSince = ({ task }: DecisionContext) => task.branch.head?.at ?? task.createdAt;

/** What CI says of the head. */
export function verdictOfHead(context: DecisionContext): Verdict {
  const { task, branch, settings, tip, now, fact, prefetch } = context;
  const evidence = {
    checks: fact("checks", tip),
    ci: settings.ci,
    since: ciSince(context),
    now,
    required: [],
    expected: [],
  };
  // These verdicts stand whatever else is expected, which saves the calls to find that out.
  const early = verdictOf(evidence);
  if (early.state === "red" || (early.state === "pending" && early.until === undefined)) return early;

  prefetch("recentMerges");
  const required = fact("required");
  const usual = expectedChecks(fact("recentMerges"), () => ownDiff(context).files.map(({ path }) => path));
  // Gates are scoped by the diff, so those of the last commit say nothing of this one's.
  const verdict = verdictOf({
    ...evidence,
    required,
    draft: task.pullRequest?.draft && task.branch.green !== tip,
    expected: [...(branch.usesPullRequests ? task.expected : []), ...usual],
  });
  const names = skippedAsDraft(context);
  if (verdict.state === "pending" || !names.length) return verdict;
  const until = ciSince(context) + UNDRAFT_GRACE;
  return now < until ? { state: "pending", until } : { state: "absent", cause: "skipped", names };
}

/** The checks that may have been skipped for the draft. A newer try proves nothing: a re-run repeats the old event. */
function skippedAsDraft(context: DecisionContext): string[] {
  const { task, tip } = context;
  if (task.pullRequest?.draft || !task.branch.head?.ranAsDraft) return [];
  return namesOf(checksOf(context, tip).filter((check) => check.state === "skipped"));
}

export const expectSameChecks: Rule = (context) =>
  checksSeen(namesOf(checksOf(context, context.tip).filter((check) => !check.run && check.state !== "skipped")));

/** Removes the cause of an absent verdict where Ralph can. Otherwise waits, and names it. */
export function awaitVerdict(
  context: DecisionContext,
  verdict: Extract<Verdict, { state: "absent" | "pending" }>,
): Step {
  if (verdict.state === "pending") return [lookAgainAt(verdict.until), awaitCi];
  const { cause, names } = verdict;
  if (cause !== "held" && mayUndraft(context)) return undraft(context, "CI may be skipping drafts.");
  if (skippedAsDraft(context).length) return commitChore("nudge");
  return waitUntilDeadline(
    cause === "held" ? { kind: "checks-held", names } : { kind: "checks-absent", why: cause, names },
  );
}

export const awaitCi: Rule = (context) => {
  const deadline = ciSince(context) + context.settings.ci.deadline;
  return context.now < deadline
    ? [lookAgainAt(deadline), stillChecking]
    : waitUntilDeadline({ kind: "checks-pending" });
};

export const stillChecking: Rule = ({ task, snapshot, tip }) => {
  const { cause } = task.lifecycle;
  // An edit of the body may itself have restarted CI. A new cause would mean another edit, and so on without end.
  const isUnchanged = (["work", "head"] as const).every((key) =>
    isSame(task.branch[key], snapshot.recorded?.branch[key]),
  );
  const keepsCause = isUnchanged && "reason" in cause && cause.commit === tip;
  return { ...wait(keepsCause ? cause : { kind: "checks-pending" }), ciIsRunning: true };
};

export const waitUntilDeadline =
  (awaited: Activity | RecordedCause, since?: number): Rule =>
  (context) => {
    const deadline = (since ?? ciSince(context)) + context.settings.ci.deadline;
    if (context.now < deadline) return wait(awaited, deadline);
    const unfinished = namesOf(checksOf(context, context.tip).filter(({ state }) => state === "pending"));
    return block({ kind: "ci-overdue", awaited, unfinished });
  };
