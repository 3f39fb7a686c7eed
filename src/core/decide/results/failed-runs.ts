import { ROLES } from "../../agents/roles.ts";
import type { Result } from "../../formats/result.ts";
import { FAILURES, OUTCOMES } from "../../messages/outcomes.ts";
import { UNREADABLE } from "../../prompts/feedback.ts";
import { holdOf } from "../../task/queries.ts";
import type { Run } from "../../task/run.ts";
import { feedbackGiven } from "../../task/transitions/attempts.ts";
import { holdAdded } from "../../task/transitions/holds.ts";
import { iterationWaived, resultDropped, streaksChanged } from "../../task/transitions/runs.ts";
import { clip } from "../../text/sanitize.ts";
import { DAY, HOUR, MINUTE } from "../../time.ts";
import { block } from "../say.ts";
import type { Rule, Step } from "../step.ts";
import { focusesOf } from "../verify/seek-approval.ts";

const MAX_RETRIES = 5;
/** A usage limit that names a later reset than this is not believed. */
const LONGEST_LIMIT = 8 * DAY;

/** Deals with the failures that are not the agent's own, which spend no attempt. Otherwise goes on with `next`. */
export const unlessProviderFailed =
  (run: Run, { failure }: Result, next: Step): Rule =>
  ({ host }) => {
    switch (failure?.kind) {
      case "setup":
      case "auth":
      case "credit":
        return [resultDropped(run, FAILURES[failure.kind]), block({ kind: failure.kind, message: failure.message })];
      case "usage-limit":
        return [resultDropped(run, FAILURES[failure.kind]), waitForReset(failure.resetAt)];
      case "rate-limit":
      case "outage":
        return retryLater(run, FAILURES[failure.kind]);
      case "cancelled":
        return host.local ? resultDropped(run, OUTCOMES.interrupted) : retryLater(run, FAILURES.cancelled);
      default:
        return [streaksChanged({ lost: 0, limitedSince: undefined }), next];
    }
  };

const waitForReset =
  (resetAt = 0): Rule =>
  ({ task, now }) => {
    const isStated = resetAt > now && resetAt < now + LONGEST_LIMIT;
    const { limitedSince = now } = task.streaks;
    if (now - limitedSince >= (isStated ? LONGEST_LIMIT : DAY)) return block({ kind: "usage-limit" });
    const until = isStated ? resetAt : now + HOUR;
    return [
      streaksChanged({ limitedSince }),
      // Tries that are an hour apart are bounded by time, and must not use up the work's iterations.
      until >= now + HOUR && iterationWaived(),
      holdAdded({ kind: "provider", since: now, until }),
    ];
  };

/** Tries again, the delay doubling from a minute. */
export const retryLater =
  (run: Run, outcome: string): Rule =>
  ({ task, now }) => {
    if (run.cancelled) return resultDropped(run, OUTCOMES.cancelled);
    const message = run.cutOffAt === undefined ? outcome : OUTCOMES.lost("it outlived every time-out");
    // Runs that were out together, such as a panel's, met the same trouble, and it counts once.
    if (run.at <= (holdOf(task, "retry")?.since ?? -Infinity)) return resultDropped(run, message);
    const times = task.streaks.lost + 1;
    return [
      resultDropped(run, message),
      streaksChanged({ lost: times }),
      times > MAX_RETRIES
        ? block({ kind: "keeps-failing", message, times })
        : holdAdded({ kind: "retry", since: now, until: now + MINUTE * 2 ** (times - 1) }),
    ];
  };

/** Each reviewer or planner gets one more try at an answer that can be read. */
export const askAgain =
  (run: Run, problem: string): Rule =>
  ({ task, settings }) => {
    const malformed = task.streaks.malformed + 1;
    const allowed = ROLES[run.role].answer === "review" ? focusesOf(settings).length : 1;
    return [
      resultDropped(run, OUTCOMES.unreadable),
      feedbackGiven(UNREADABLE, clip(problem, 2000)),
      streaksChanged({ malformed }),
      malformed > allowed && block({ kind: "unreadable-answer", role: run.role, message: problem }),
    ];
  };
