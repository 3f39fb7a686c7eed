import { castDraft } from "immer";
import type { Result } from "../../formats/result.ts";
import { clip } from "../../text/sanitize.ts";
import type { Finding } from "../context.ts";
import { WHOLE } from "../item.ts";
import { tipOf } from "../queries.ts";
import type { Task } from "../task.ts";
import { releaseHolds } from "./holds.ts";
import { isSame, transition } from "./transition.ts";

const MAX_COMMAND = 200;
const MAX_GATES_NAMED = 20;
const MAX_SUGGESTIONS = 15;

export const baseChecksRead = transition("baseChecksRead", (task, failing: string[]) => (task.baseFailing = failing));

export const baseFailureSeen = transition(
  "baseFailureSeen",
  (task, fingerprint: string) => (task.baseFailure = fingerprint),
);

/** Whatever was concluded from the head's failure is forgotten. */
export const checksOutdated = transition("checksOutdated", (task, now: number) => {
  Object.assign(task.branch.head ?? {}, { outdated: true, rerun: undefined, at: now });
  if (!task.directed) task.baseFailure = undefined;
  releaseHolds(task, "base");
});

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
  const suggestions = [...(task.branch.work.item === WHOLE ? [] : (task.suggestions ?? [])), ...task.findings];
  task.suggestions = suggestions.length ? suggestions.slice(-MAX_SUGGESTIONS) : undefined;
  task.review = undefined;
});

export const reviewRejected = transition("reviewRejected", (task, item: string) => {
  task.review = { item, commit: tipOf(task), findings: task.findings };
  task.findings = [];
});

export const approvalVoided = transition("approvalVoided", ({ branch }) => (branch.approved = undefined));

/** Only the first baseline counts: a later one would hold the agent's own work. */
export const gatesRan = transition("gatesRan", (task, { gates, baselineFailures }: Result) => {
  task.baselineFailures ??= baselineFailures;
  const named = gates.map(({ command, asAtBaseline }) => ({ name: clip(command, MAX_COMMAND), asAtBaseline }));
  const others = task.gatesLeftToCi?.filter((name) => !named.some((gate) => gate.name === name)) ?? [];
  const left = [...others, ...named.flatMap(({ name, asAtBaseline }) => (asAtBaseline ? name : []))];
  task.gatesLeftToCi = left.length ? left.slice(0, MAX_GATES_NAMED) : undefined;
});

export const botsObjected = transition("botsObjected", (task, findings: string) => (task.botFindings = findings));
