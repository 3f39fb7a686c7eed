import { castDraft } from "immer";
import type { Finding } from "../context.ts";
import { tipOf } from "../queries.ts";
import type { Task } from "../task.ts";
import { isSame, transition } from "./transition.ts";

export const baseChecksRead = transition("baseChecksRead", (task, failing: string[]) => (task.baseFailing = failing));

/** The checks that judged this commit are expected on the next. */
export const checksSeen = transition("checksSeen", (task, names: string[]) => (task.expected = names));

export const rerunRequested = transition("rerunRequested", ({ branch }, ids: string[], now: number) =>
  Object.assign(branch.head ?? {}, { rerun: ids, at: now }),
);

/** It stays known that a re-run was tried, so that none is asked for again. */
export const rerunRefused = transition("rerunRefused", ({ branch }) => Object.assign(branch.head ?? {}, { rerun: [] }));

export const flagsFound = transition("flagsFound", (task, flags: Task["flags"]) => (task.flags = castDraft(flags)));

export const reviewReceived = transition("reviewReceived", (task, focus: string, findings: Finding[]) => {
  const { work } = task.branch;
  if (work.kind !== "verifying") return;
  if (!Object.keys(work.reviews).length) task.findings = [];
  task.findings.push(...findings.filter((finding) => !task.findings.some((other) => isSame(other, finding))));
  work.reviews[focus] = !findings.some(({ blocking }) => blocking);
});

/** `whole` says that all of the change has now been in an approved diff. */
export const reviewApproved = transition("reviewApproved", (task, { whole }: { whole: boolean }) => {
  if (whole && task.branch.head) task.branch.approved = task.branch.head.sha;
  task.review = undefined;
});

export const reviewRejected = transition("reviewRejected", (task, item: string) => {
  task.review = { item, commit: tipOf(task), findings: task.findings };
  task.findings = [];
});

export const approvalVoided = transition("approvalVoided", ({ branch }) => (branch.approved = undefined));
