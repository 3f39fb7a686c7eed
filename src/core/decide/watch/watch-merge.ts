import type { Check } from "../../checks/check.ts";
import { namesOf } from "../../checks/verdict.ts";
import {
  baseFailed,
  baseRerunPassed,
  baseRerunRequested,
  revertRequested,
  watchEnded,
  watchStarted,
} from "../../task/transitions/watch.ts";
import type { Watch } from "../../task/watch.ts";
import { MINUTE } from "../../time.ts";
import { checksOf, type DecisionContext } from "../context.ts";
import { autoMerges } from "../lifecycle/linked-tasks.ts";
import { perform, poll, type Rule, type Step, wait } from "../step.ts";
import { baseHead, commitBefore, resultOf, stillFailing } from "./base-history.ts";
import { openRevert } from "./open-revert.ts";

/** How many failed checks are told apart as the code's or the infrastructure's. Each costs a log. */
const MAX_FAILURES = 10;
/** For a re-run that GitHub accepted, and that does not appear. */
const ASK_AGAIN_AFTER = 5 * MINUTE;

/** Only Ralph's own merges are watched, and not from a laptop, where the command ends with the merge. */
export const startWatch: Rule = (context) => {
  const { task, settings, host, branch, fact, now } = context;
  if (!settings.merge.watch || host.local || branch.pullRequest?.state !== "merged") return undefined;
  // The label may have gone while the merge was under way.
  if (!task.merge.request && !task.merge.onto && !autoMerges(context)) return undefined;
  const { commit, by } = fact("merged");
  return (by === "ralph" || (by === "unknown" && task.merge.request)) && watchStarted(commit, now);
};

/** Follows CI on the merge commit. If the merge broke the base, opens a revert and goes on until the base is green. */
export const watchMerge: Rule = (context) => {
  const { task, settings, snapshot, now } = context;
  const { watch } = task;
  if (!watch || watch.ended) return undefined;
  if (!settings.merge.watch) return watchEnded();
  if (snapshot.refused?.effect === "read") return now < deadlineOf(context, watch) ? poll : watchEnded();
  if (!watch.revert) return watch.failing.length ? followRerun(context, watch) : findFailures(context, watch);
  if (watch.revert.number === undefined && watch.revert.refused === undefined) return openRevert(context, watch);
  return stillFailing(context, watch, watch.failing).length ? wait() : watchEnded();
};

const deadlineOf = ({ settings }: DecisionContext, { since, reruns }: Watch) =>
  (reruns.at(-1)?.at ?? since) + settings.ci.deadline;

const hasFailed = ({ state }: Check) => state === "failed" || state === "cancelled";
const isUnfinished = ({ state }: Check) => state === "pending" || state === "held";

function findFailures(context: DecisionContext, watch: Watch): Step {
  const { settings, now } = context;
  const deadline = deadlineOf(context, watch);
  const after = checksOf(context, watch.commit);
  // Waiting for CI saves the calls to read the commit before.
  if (now < deadline && after.some(({ state }) => state === "pending") && !after.some(hasFailed))
    return wait(undefined, deadline);
  const before = checksOf(context, commitBefore(context, watch));
  const passedBefore = namesOf(before).filter((name) => resultOf(before, name) === "passed");

  // Jobs cannot be re-run until all of their run has ended.
  const hasRunEnded = ({ workflow }: Check) =>
    now >= deadline || !workflow || !after.some((other) => other.workflow === workflow && other.state === "pending");
  const failed = after.filter((check) => hasFailed(check) && passedBefore.includes(check.name));
  const broken = failuresOfCode(context, failed.filter(hasRunEnded));
  const names = broken.length ? stillFailing(context, watch, namesOf(broken)) : [];
  if (names.length) {
    const checks = broken.filter(({ name }) => names.includes(name));
    const isFirstTry = ({ name }: Check) => !watch.reruns.some((rerun) => rerun.name === name);
    return [
      baseFailed(names, context.fact("digest", checks).text),
      baseRerunRequested(
        checks.filter((check) => check.rerunnable && isFirstTry(check)),
        now,
      ),
    ];
  }

  const isAwaited = (name: string) => {
    const tries = after.filter((check) => check.name === name);
    return !tries.length || tries.some(isUnfinished);
  };
  const isOpen =
    passedBefore.some(isAwaited) ||
    !failed.every(hasRunEnded) ||
    // When merges follow each other closely, the commit before may not have its own results yet.
    (before.some(isUnfinished) && (!after.length || after.some((check) => isUnfinished(check) || hasFailed(check))));
  // A failure on the commit before may yet be re-run, and pass.
  const isRedBefore = after.some((check) => hasFailed(check) && resultOf(before, check.name) === "failed");
  const until = isOpen ? deadline : before.length && !isRedBefore ? now : watch.since + settings.ci.startDeadline;
  return now < until ? wait(undefined, until) : watchEnded();
}

/**
 * Leaves out outages and cancelled runs. They are judged together first, since a job that only sums up the others
 * looks like a failure of the code when it is read alone.
 */
function failuresOfCode({ fact, prefetch }: DecisionContext, failed: Check[]): Check[] {
  if (!failed.length || fact("digest", failed).kind !== "code") return [];
  const first = failed
    .toSorted((a, b) => Number(b.state === "failed") - Number(a.state === "failed"))
    .slice(0, MAX_FAILURES);
  for (const check of first) prefetch("digest", [check]);
  return first.filter((check) => fact("digest", [check]).kind === "code");
}

/** Only a pass cures a failure. A re-run that is refused, is cancelled or never ends does not. */
function followRerun(context: DecisionContext, watch: Watch): Step {
  const { task, snapshot, now } = context;
  const onMerge = checksOf(context, watch.commit);
  // A pass on the merge commit clears the merge, whatever later commits do.
  const uncured = watch.failing.filter((name) => resultOf(onMerge, name) !== "passed");
  const failing = stillFailing(context, watch, uncured);
  if (!failing.length) return baseRerunPassed();

  const tries = onMerge.filter(({ name }) => failing.includes(name));
  const deadline = deadlineOf(context, watch);
  const isCertain = tries.some((check) => hasFailed(check) && !check.rerunnable);
  if (now < deadline && !isCertain && snapshot.refused?.effect !== "rerun") {
    // Until the new tries appear, the failures on show are the old ones.
    const checks = tries.filter((check) => hasFailed(check) && watch.reruns.some(({ id }) => id === check.id));
    if (checks.length) {
      if (snapshot.done.some(({ kind }) => kind === "rerun"))
        return wait(undefined, Math.min(deadline, now + ASK_AGAIN_AFTER));
      return perform({ kind: "rerun", checks, why: "The failure may not be the merge's." });
    }
    // A later push may have cancelled the re-run, and its own run then stands in for it.
    const later = tries.some(({ state }) => state === "failed") ? [] : checksOf(context, baseHead(context, watch));
    const isRunning = [...tries, ...later].some((check) => failing.includes(check.name) && isUnfinished(check));
    if (isRunning || !tries.length) return wait(undefined, deadline);
  }
  return [baseFailed(failing, task.baseDigest), revertRequested(now)];
}
