import type { FailureKind } from "../formats/result.ts";
import { sanitizeLine } from "../text/sanitize.ts";
import { listOf, plural } from "./format.ts";
import { code, phrase } from "./inline.ts";

export const changedMeanwhile = (path: string | undefined): string =>
  `${path ? code(path, 80) : "the branch"} changed meanwhile`;

/** What came of an iteration, in a few words for the report's table. */
export const OUTCOMES = {
  running: "Running",
  finished: "Finished",
  cancelled: "Cancelled",
  interrupted: "Interrupted",
  runRefused: "The run could not start",
  lost: (why: string) => `The run was lost: ${phrase(why, 200)}`,
  staleReview: "Set aside: the work changed meanwhile",
  itemGone: "Set aside: its item is gone",
  redone: (path: string | undefined) => `Redone: ${changedMeanwhile(path)}`,
  redirected: "Overtaken by new directions",
  overtaken: "Overtaken by a later commit",
  unreadable: "Its answer could not be read",
  planned: (count: number) => `Planned ${plural(count, "item")}`,

  gaveUp: "The agent gave up",
  asked: "Asked a question",
  answered: "Answered, and changed nothing",
  alreadyDone: (words: string) => `Is anything left to do? It found nothing to change:\n\n${words}`,
  noQuestion: "It did not say what it needs.",
  changesRefused: (why: string) => `Refused: ${sanitizeLine(why, 200).replace(/\.$/, "")}`,
  listChanged: "Changed the list of items",
  deferred: (item: string) => `To be judged with item ${item}`,
  committed: "Waiting for the checks",
  unchanged: "No change",

  gateFailed: (names: string[]) => `A gate failed: ${listOf(names)}`,
  ciFailed: (names: string[]) => `CI failed: ${listOf(names)}`,
  failedAsOnBase: (names: string[]) => `CI failed as it does on the base: ${listOf(names)}`,
  conflict: "Conflicts with the base",
  nothingChanged: "Nothing changed",
  idle: "Nothing to do",
  progressed: "Green, with more to do",
  green: "Green",
  noChangeNeeded: "No change needed",
  ejected: "The merge queue turned it down",

  approved: "Approved",
  approvedAnyway: "Approved: its new objections are to code that it had passed",
  objected: (finding: string) => `Rejected: ${sanitizeLine(finding, 120)}`,
  botsObjected: (logins: string[]) => `Findings from ${listOf(logins)}`,
  changesRequested: "The reviewer asked for changes",
};

export const FAILURES: Record<FailureKind, string> = {
  setup: "Setup failed",
  auth: "The key was refused",
  credit: "No credit",
  "usage-limit": "The provider's usage limit was reached",
  "rate-limit": "The provider's rate limit was reached",
  outage: "The provider was unavailable",
  cancelled: "The run was cancelled",
  crash: "The agent crashed",
  timeout: "The agent timed out",
  silent: "The agent went silent",
  context: "The agent ran out of context",
  allowance: "The agent reached its allowance",
  unresolved: "The conflicts were not resolved",
  withheld: "Changes were withheld",
};

/** The flags that are about no one file. */
export const FLAGS = {
  tooManyFiles: "The change has too many files for Ralph to look through.",
  unproven: ({ id, title }: { id: string; title: string }) =>
    `Item ${id} (${title}) finished with no change and no reviewer's approval.`,
};
