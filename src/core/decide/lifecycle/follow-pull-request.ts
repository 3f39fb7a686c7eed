import { pullRequestTextOf } from "../../messages/pull-request-text.ts";
import { allDone, hasCommits, verificationOf } from "../../task/queries.ts";
import { hasEnded, isActive, statusOf } from "../../task/status.ts";
import { activityChanged } from "../../task/transitions/lifecycle.ts";
import { draftEnded, pullRequestEdited, pullRequestSeen } from "../../task/transitions/pull-request.ts";
import type { DecisionContext } from "../context.ts";
import { rewordingOf } from "../results/reword.ts";
import { faultInChoices } from "../intake/read-choices.ts";
import { meanwhile, perform, poll, type Rule, type Step } from "../step.ts";
import { autoMerges } from "./linked-tasks.ts";

/** Opens the pull request once there is a commit, also for a task that is blocked, and follows it out of draft. */
export const followPullRequest: Rule = ({ task, branch, snapshot, settings, now }) => {
  if (!branch.usesPullRequests || hasEnded(task)) return undefined;
  if (branch.pullRequest?.state !== "open")
    return hasCommits(task) && (isActive(task) ? openPullRequest : meanwhile(openPullRequest));

  const { number, url, draft } = branch.pullRequest;
  const undrafts = snapshot.done.filter((effect) => effect.kind === "undraft");
  const isEdited = undrafts.length > 0 && !draft && snapshot.refused?.effect !== "undraft";
  const wasDraft = task.pullRequest?.draft ?? (settings.pr.draft && !branch.adopted);
  const isKnown = task.pullRequest?.number === number && task.pullRequest.draft === draft;
  return [
    isEdited && pullRequestEdited({ reviewersAsked: undrafts.some(({ reviewers }) => reviewers.length) }),
    !isKnown && [wasDraft && !draft && draftEnded(now), pullRequestSeen({ number, url, draft })],
  ];
};

const openPullRequest: Rule = (context) => {
  const { task, branch, settings } = context;
  if (task.pullRequest) return poll;
  if (faultInChoices(context)) return undefined;
  const text = pullRequestTextOf(context, "first");
  return [
    // The body that it opens with stands until CI has finished.
    verificationOf(task) && statusOf(task) === "running" && activityChanged({ kind: "checks-pending" }),
    perform({
      kind: "openPullRequest",
      base: branch.base.name,
      ...text,
      pr: settings.pr,
      why: "The branch has work on it.",
    }),
  ];
};

export const mayUndraft = (context: DecisionContext): boolean =>
  context.task.pullRequest?.draft === true &&
  !context.branch.adopted &&
  (context.settings.pr.ready || autoMerges(context));

export const reviewersToAsk = ({ task, settings }: DecisionContext): string[] =>
  allDone(task) && !task.reviewersAsked ? settings.pr.reviewers : [];

/** Takes the pull request out of draft, gives it the agent's latest words, and asks the reviewers if the work is done. */
export const undraft = (context: DecisionContext, why: string): Step =>
  perform({ kind: "undraft", why, reviewers: reviewersToAsk(context), ...rewordingOf(context) });
