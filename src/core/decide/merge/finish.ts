import { builds } from "../../task/names.ts";
import { MINUTE } from "../../time.ts";
import { flagsNote, readyNote } from "../../messages/comments.ts";
import { because } from "../../messages/reasons.ts";
import { hasConflict } from "../verify/base.ts";
import { type Case, firstOf, type Rule } from "../context.ts";
import { mayUndraft, verdictOfHead } from "../verify/ci.ts";
import { autoMerges, relativeIds } from "../lifecycle/linked-tasks.ts";
import { noteFlags } from "../verify/flags.ts";
import { judgeAfresh } from "../results/items.ts";
import { land } from "./merge.ts";
import { handOver, undraft } from "../lifecycle/pull-request.ts";
import { become, block, hold, release, say } from "../speak.ts";

/** Every item is done. What is left is to make sure of the head as a whole, and then to land it. */
export const finish: Rule = (c) => {
  const onlyElsewhere = !c.hasWork && !c.ledger.origin?.parent && relativeIds(c).length > 0;
  return firstOf(
    onlyElsewhere ? [announce, land] : [stillGood, somethingChanged, leaveDraft, handOver, flagged, announce, land],
    c,
    undefined,
  );
};

const stillGood: Rule = (c) => {
  const { status, hold: held, head } = c.ledger;
  if (!head || !c.hasWork) return undefined;
  const verdict = verdictOfHead(c);
  const judged = head.sha === c.snapshot.state?.ledger.head?.sha && (status === "ready" || held?.kind === "flags");
  if (hasConflict(c) || verdict.state === "red") return judgeAfresh(c);
  if (judged && verdict.state !== "green") {
    // Ralph's own edit of the body may have restarted CI on a commit that has already passed.
    c.ciIsRunning = verdict.state === "pending";
    if (verdict.state === "pending") c.lookAgainAt(verdict.until);
    return "wait";
  }
  const approved = head.approved || c.settings.review.when === "never" || status === "ready";
  return verdict.state === "green" && approved ? undefined : judgeAfresh(c);
};

const somethingChanged: Rule = (c) => {
  if (c.ledger.status === "ready") return undefined;
  return noteFlags(c).files.some(({ path }) => path !== c.dossier.taskFile) ? undefined : block(c, because.emptyChange);
};

const leaveDraft: Rule = (c) =>
  mayUndraft(c) && (c.ledger.status !== "ready" || autoMerges(c)) ? undraft(c, "The work is done.") : undefined;

const flagged: Rule = (c) => {
  const { ledger, dossier } = c;
  const accepted = ledger.head?.accepted || c.ask.approvals.some(({ commit }) => commit === c.tip);
  if (ledger.status === "ready" || !dossier.flags.length || accepted) return undefined;
  if (ledger.hold?.kind !== "flags") say(c, "flags", flagsNote(c));
  hold(c, "flags");
  return c.wait("waiting", because.flagged(c));
};

const announce: Rule = (c) => {
  if (c.ledger.status === "ready") return undefined;
  // A conflict may yet come to light.
  if (c.branch.pullRequest?.merge === "unknown" && c.now < (c.ledger.head?.at ?? 0) + MINUTE) {
    c.lookAgainSoon();
    return c.wait("running", because.pending(c));
  }
  release(c, "flags", "slot", "day");
  if (c.ledger.head) c.ledger.head.iteration = undefined;
  // A push, or Ralph itself, may have taken it out of the merge queue before. That was no verdict on this work.
  if (c.ledger.proposal && autoMerges(c)) c.ledger.ejectedAt = c.fact("queueing").ejected?.at;
  become(c, "ready", because.ready(c));
  // While a merge waits, each update of the branch makes it ready anew. That is no news.
  const built = c.ledger.history.findLast(({ role }) => builds(role))?.iteration ?? 0;
  if (mergesAtOnce(c) || (autoMerges(c) && c.ledger.announced === built)) return "again";
  c.ledger.announced = built;
  say(c, "ready", readyNote(c));
  return "again";
};

/** Then the note that it is merged is the only one needed. */
function mergesAtOnce(c: Case): boolean {
  if (!autoMerges(c) || c.branch.pullRequest?.merge === "blocked") return false;
  const verdict = c.ledger.head && verdictOfHead(c);
  return verdict?.state !== "green" || !verdict.human.length;
}
