import type { Check } from "./check.ts";
import type { Settings } from "../settings/settings.ts";

export type Verdict =
  /** `human` names the checks that wait for a person. They hold only the merge. */
  | { state: "green"; human: string[] }
  | { state: "red"; failed: Check[]; finished: boolean }
  /** With `until`, time alone may settle it. */
  | { state: "pending"; until?: number }
  | { state: "absent"; cause: "none" | "skipped" | "held" | "required"; names: string[] };

export interface Evidence {
  checks: Check[];
  ci: Settings["ci"];
  /** Names that the branch's rules require. */
  required: string[];
  /** Names that are likely to appear. */
  expected: string[];
  /** CI ran on a draft, which may be why it skipped a job. */
  draft?: boolean;
  /** When CI last had cause to start. */
  since: number;
  now: number;
}

/** What CI says of one commit. */
export function verdictOf({ checks, ci, required, expected, draft, since, now }: Evidence): Verdict {
  const { counted, human } = sortChecks(checks, ci);
  const having = (...states: Check["state"][]) => counted.filter((check) => states.includes(check.state));
  const counts = (name: string) => !listed(ci.ignore, name) && !listed(ci.human, name);

  const failed = having("failed", "cancelled");
  if (failed.length) return { state: "red", failed, finished: !having("pending").length };
  if (having("pending").length) return { state: "pending" };
  if (having("held").length) return { state: "absent", cause: "held", names: namesOf(having("held")) };

  const quietAt = Math.max(since, ...counted.map((check) => check.at)) + ci.settle;
  if (ci.settle && now < quietAt) return { state: "pending", until: quietAt };

  const mustRun = ci.required.filter((name) => !listed(ci.human, name));
  const needed = [...mustRun, ...required.filter(counts)];
  const unseen = [...needed, ...expected.filter(counts)].some((name) => !checks.some(called(name)));
  const skippedAll = counted.length > 0 && !having("passed").length;
  const startedBy = since + ci.startDeadline;
  if ((unseen || !counted.length) && !skippedAll && now < startedBy) return { state: "pending", until: startedBy };

  if (skippedAll) return { state: "absent", cause: "skipped", names: namesOf(counted) };
  if (!counted.length) return { state: "absent", cause: "none", names: [] };
  // For the branch's rules, GitHub counts a job that skipped itself as passed.
  const excused = draft ? [] : having("skipped").filter((check) => !mayFollowFailure(check, checks));
  const meeting = (name: string) => [...having("passed"), ...human, ...(mustRun.includes(name) ? [] : excused)];
  const unmet = needed.filter((name) => !meeting(name).some(called(name)));
  if (unmet.length) return { state: "absent", cause: "required", names: [...new Set(unmet)] };
  return { state: "green", human: namesOf(human.filter(({ state }) => state !== "passed" && state !== "skipped")) };
}

/** A job is also skipped when one that it needs has failed, even one that the settings ignore. */
const mayFollowFailure = (skipped: Check, all: Check[]) =>
  all.some(({ workflow, state }) => workflow === skipped.workflow && (state === "failed" || state === "cancelled"));

/** The checks that judge the work, and those that only a person can satisfy. */
export function sortChecks(checks: Check[], ci: Settings["ci"]): { counted: Check[]; human: Check[] } {
  const among = (patterns: string[], check: Check) => patterns.some((pattern) => called(pattern)(check));
  const heeded = checks.filter((check) => !among(ci.ignore, check) || among(ci.required, check));
  const human = heeded.filter((check) => check.state === "human" || among(ci.human, check));
  // A workflow run stays unfinished for as long as one of its jobs waits for a person.
  const stalled = (check: Check) =>
    check.run &&
    check.state === "pending" &&
    human.some(({ workflow, state }) => workflow === check.workflow && (state === "human" || state === "pending"));
  return { counted: heeded.filter((check) => !human.includes(check) && !stalled(check)), human };
}

export const namesOf = (checks: Check[]): string[] => [...new Set(checks.map((check) => check.name))];

const listed = (patterns: string[], name: string) => patterns.some((pattern) => matches(pattern, name));

const called =
  (pattern: string) =>
  ({ name, workflow }: Check) =>
    (workflow ? [name, workflow, `${workflow} / ${name}`] : [name]).some((text) => matches(pattern, text));

/** Letter case aside; `*` stands for any text. Nothing else is special, since names are full of brackets. */
function matches(pattern: string, name: string): boolean {
  const [first = "", ...rest] = pattern.toLowerCase().split("*");
  const text = name.toLowerCase();
  const last = rest.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const part of rest) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return text.startsWith(first) && text.slice(at).endsWith(last);
}
