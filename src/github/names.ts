import type { Status } from "../core/task/names.ts";

export const WORKER_FILE = "ralph.yml";
export const CONTROL_FILE = "ralph-control.yml";
export const TIMER_FILE = "ralph-timer.yml";

export const LABEL = "ralph";
export const NIGHTLY_LABEL = "ralph:nightly";
export const OPTION_LABELS = { autoMerge: "ralph:automerge", plan: "ralph:plan", research: "ralph:research" };
export const SHOWN_STATES = ["running", "waiting", "blocked", "ready"] as const satisfies Status[];

export const stateLabel = (status: Status): string => `ralph:${status}`;
export const isStateLabel = (label: string): boolean => SHOWN_STATES.some((status) => stateLabel(status) === label);

/** GitHub ignores the letter case of labels. */
export const labelNames = (labels: (string | { name?: string } | null)[] | undefined): string[] =>
  (labels ?? []).map((label) => (typeof label === "string" ? label : (label?.name ?? "")).toLowerCase());

export const branchFor = (key: string): string => `ralph/issue-${key}`;
export const revertBranchFor = (pull: number): string => `ralph/revert-${pull}`;
export const keyOfBranch = (branch: string | null | undefined): string | undefined =>
  /^ralph\/issue-(\d{1,12})$/.exec(branch ?? "")?.[1];

/** A run's `path` may end in `@ref`. */
export function ownWorkflow(path: string | undefined): "worker" | "control" | "timer" | undefined {
  const file = path?.split("@")[0];
  if (file === `.github/workflows/${WORKER_FILE}`) return "worker";
  if (file === `.github/workflows/${TIMER_FILE}`) return "timer";
  return file === `.github/workflows/${CONTROL_FILE}` ? "control" : undefined;
}
