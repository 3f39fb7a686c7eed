import type { PullRequestText } from "../context.ts";
import type { TaskId } from "../names.ts";
import type { Task } from "../task.ts";
import { releaseHolds } from "./holds.ts";
import { transition } from "./transition.ts";

export const pullRequestSeen = transition(
  "pullRequestSeen",
  (task, pullRequest: Task["pullRequest"]) => (task.pullRequest = pullRequest),
);

/** Some CI skips drafts, so what it has said of the head so far is not its last word. */
export const draftEnded = transition("draftEnded", ({ branch }, now: number) =>
  Object.assign(branch.head ?? {}, { at: now, ranAsDraft: true }),
);

export const pullRequestTextWritten = transition("pullRequestTextWritten", (task, text: PullRequestText) => {
  const latest = { listTitle: task.pullRequestText?.latest.listTitle, ...text };
  const first = task.pullRequest ? (task.pullRequestText?.first ?? { title: "", description: "" }) : latest;
  task.pullRequestText = { first, latest };
});

export const rewordingDue = transition("rewordingDue", ({ branch: { head } }, iteration: number, checks: string[]) => {
  if (head) head.reworded = { iteration, checks, due: true, again: head.reworded && true };
});

/** The edit may have restarted CI. */
export const pullRequestReworded = transition(
  "pullRequestReworded",
  ({ branch: { head }, pullRequestText }, now: number) => {
    if (pullRequestText) pullRequestText.first = pullRequestText.latest;
    if (head?.reworded) Object.assign(head, { at: now, reworded: { ...head.reworded, due: undefined } });
  },
);

export const pullRequestEdited = transition(
  "pullRequestEdited",
  (task, { reviewersAsked }: { reviewersAsked: boolean }) => {
    if (task.pullRequestText) task.pullRequestText.first = task.pullRequestText.latest;
    if (reviewersAsked) task.reviewersAsked = true;
  },
);

export const flagsRaised = transition("flagsRaised", (task) => {
  task.stage = "accepting-flags";
  task.holds = [];
});

export const flagsAccepted = transition("flagsAccepted", (task) => {
  task.stage = "building";
  Object.assign(task.branch.head ?? {}, { accepted: true });
});

/** From here on, a failure on the head is no builder's fault. */
export const becameReady = transition("becameReady", (task) => {
  task.stage = "ready";
  task.lifecycle = { kind: "active", cause: { kind: "ready" } };
  Object.assign(task.branch.head ?? {}, { iteration: undefined });
  releaseHolds(task, "slot", "day");
});

export const readyAnnounced = transition("readyAnnounced", (task, iteration: number) => (task.announced = iteration));

export const mergeOrderSet = transition(
  "mergeOrderSet",
  ({ merge }, order: TaskId[] | undefined) => (merge.order = order),
);

export const mergePossible = transition(
  "mergePossible",
  ({ merge }, possible: boolean) => (merge.possible = possible || undefined),
);

export const leftToPerson = transition("leftToPerson", ({ merge }, head: string) => (merge.leftAt = head));

export const mergeRequested = transition("mergeRequested", ({ merge }) => (merge.request ??= "requested"));

export const mergeWithdrawn = transition("mergeWithdrawn", ({ merge }) => (merge.request = "withdrawn"));

export const mergeRequestEnded = transition("mergeRequestEnded", ({ merge }) => (merge.request = undefined));

export const ejectionSeen = transition("ejectionSeen", ({ merge }, at: number | undefined) => (merge.ejectedAt = at));
