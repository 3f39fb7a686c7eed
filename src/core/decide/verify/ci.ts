import { SECOND } from "../../time.ts";
import { because } from "../../messages/reasons.ts";
import { expectedChecks } from "../../checks/expected.ts";
import { namesOf, type Verdict, verdictOf } from "../../checks/verdict.ts";
import type { Case, Step } from "../context.ts";
import { keepHouse } from "../results/commits.ts";
import { autoMerges } from "../lifecycle/linked-tasks.ts";
import { undraft } from "../lifecycle/pull-request.ts";
import { block } from "../speak.ts";

/** The least time that CI gets to start by itself after a draft is marked ready. */
const UNDRAFT_GRACE = 3 * SECOND;

const ciSince = (c: Case) => c.ledger.head?.at ?? c.ledger.createdAt;

/** What CI says of the head. */
export function verdictOfHead(c: Case): Verdict {
  const checks = c.fact("checks", c.tip);
  const evidence = { checks, ci: c.settings.ci, since: ciSince(c), now: c.now, required: [], expected: [] };
  const first = verdictOf(evidence);
  if (first.state === "red" || (first.state === "pending" && first.until === undefined)) return first;

  c.expect("recentMerges");
  // Gates are scoped by the diff, so those of the last commit say nothing of this one's.
  const earlier = c.branch.usesPullRequests ? c.dossier.expected : [];
  const required = c.fact("required");
  const changedPaths = () => c.fact("compare", c.branch.base.head, c.tip).files.map(({ path }) => path);
  const expected = [...earlier, ...expectedChecks(c.fact("recentMerges"), changedPaths)];
  const verdict = verdictOf({ ...evidence, required, expected });
  if (verdict.state === "pending" || !staleSkips(c).length) return verdict;
  const until = ciSince(c) + UNDRAFT_GRACE;
  return c.now < until ? { state: "pending", until } : { state: "absent", cause: "skipped", names: staleSkips(c) };
}

/** The checks that may have been skipped for the draft. A newer try proves nothing: a re-run repeats the old event. */
function staleSkips(c: Case): string[] {
  if (c.ledger.proposal?.draft || !c.ledger.head?.ranAsDraft) return [];
  return namesOf(c.checksOf(c.tip).filter((check) => check.state === "skipped"));
}

/** The checks that judged this commit are expected on the next. */
export function expectAgain(c: Case): void {
  c.dossier.expected = namesOf(c.checksOf(c.tip).filter((check) => !check.run && check.state !== "skipped"));
}

export const mayUndraft = (c: Case): boolean =>
  c.ledger.proposal?.draft === true && !c.branch.adopted && (c.settings.pr.ready || autoMerges(c));

/** Removes the cause of an absent verdict where Ralph can. Otherwise waits, and names it. */
export function awaitVerdict(c: Case, verdict: Verdict): Step {
  if (verdict.state !== "absent") return awaitCi(c, verdict.state === "pending" ? verdict.until : undefined);
  if (verdict.cause !== "held" && mayUndraft(c)) return undraft(c, "CI may be skipping drafts.");
  if (staleSkips(c).length) return keepHouse(c, "nudge");
  return waitUntilDeadline(c, verdict.cause === "held" ? "waiting" : "running", because.absent(c, verdict));
}

export function awaitCi(c: Case, until?: number): Step {
  c.lookAgainAt(until);
  c.ciIsRunning = true;
  // An edit of the body may itself have restarted CI. A new reason would mean another edit, and so on without end.
  const recorded = c.snapshot.state?.ledger;
  const unchanged =
    recorded?.trial &&
    JSON.stringify([recorded.trial, recorded.head]) === JSON.stringify([c.ledger.trial, c.ledger.head]);
  const overdue = c.now >= ciSince(c) + c.settings.ci.deadline;
  return unchanged && !overdue && c.ledger.status === recorded.status && c.ledger.reason.includes(because.commit(c.tip))
    ? waitUntilDeadline(c, c.ledger.status === "waiting" ? "waiting" : "running", c.ledger.reason)
    : waitUntilDeadline(c, "running", because.pending(c));
}

export function waitUntilDeadline(c: Case, status: "running" | "waiting", reason: string, since = ciSince(c)): Step {
  const deadline = since + c.settings.ci.deadline;
  if (c.now < deadline) return c.wait(status, reason, deadline);
  c.ciIsRunning = false;
  const unfinished = c.checksOf(c.tip).filter(({ state }) => state === "pending");
  return block(c, because.overdue(c, reason, namesOf(unfinished)));
}
