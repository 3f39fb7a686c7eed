import { nameOf } from "../../task/names.ts";
import { HOUR } from "../../time.ts";
import { because } from "../../messages/reasons.ts";
import { reject } from "../results/attempts.ts";
import { type Case, firstOf, meanwhile, type Rule } from "../context.ts";
import { verdictOfHead } from "../verify/ci.ts";
import { landingOrder } from "../lifecycle/delegate.ts";
import { autoMerges, parentOf, relativeIds, relativesOf } from "../lifecycle/linked-tasks.ts";
import { reopenWhole } from "../results/items.ts";
import { become, block } from "../speak.ts";

const REFUSAL_LASTS = HOUR;

/** Merges a ready task's verified commit, within the branch's rules. */
export const land: Rule = (c) => {
  const linked = relativeIds(c).length > 0;
  if (linked && !c.ledger.origin?.parent) c.ledger.landing = autoMerges(c) ? landingOrder(c) : undefined;
  if (!autoMerges(c) || !c.branch.usesPullRequests) return stay(c, because.ready(c));
  return firstOf(c.ledger.proposal ? [queued, heldBack, awaitTurn, merge] : [awaitTurn], c, undefined) ?? "wait";
};

function stay(c: Case, reason: string): "wait" {
  become(c, "ready", reason);
  return "wait";
}

/** Being put out of the merge queue is a red verdict, unless a person did it. */
const queued: Rule = (c) => {
  const { queued, ejected } = c.fact("queueing");
  if (queued) {
    c.ledger.mergeRequested = true;
    return stay(c, because.inMergeQueue(c));
  }
  if (!ejected || ejected.at === c.ledger.ejectedAt) return undefined;
  c.ledger.ejectedAt = ejected.at;
  if (ejected.manual) return block(c, because.takenFromQueue(c));
  return reject(c, reopenWhole(c), {
    iteration: c.ledger.history.findLast((row) => row.commit)?.iteration ?? c.ledger.iteration,
    outcome: "The merge queue turned it down",
    detail: `Together with what is ahead of it in the queue, this branch failed: ${ejected.reason}`,
    fingerprint: "merge queue",
  });
};

/** The merge queue knows nothing of a stop, of new directions or of a label that is gone, and would merge regardless. */
export const leaveQueue: Rule = (c) => {
  const { ledger } = c;
  if (c.branch.pullRequest?.state !== "open") return undefined;
  const wasToMerge = c.snapshot.state?.ledger.status === "ready" && autoMerges(c);
  if (!ledger.mergeRequested && !ledger.dequeuing && !wasToMerge) return undefined;
  if (ledger.status === "ready" && autoMerges(c) && !ledger.dequeuing) return undefined;
  const { queued, ejected } = c.fact("queueing");
  if (queued) {
    ledger.dequeuing = true;
    return meanwhile(c.act({ kind: "dequeue", why: "The merge is no longer wanted." }));
  }
  // Ralph's own removal must not be taken for a person's.
  if (ledger.dequeuing) ledger.ejectedAt = ejected?.at;
  Object.assign(ledger, { dequeuing: undefined, mergeRequested: undefined });
  return undefined;
};

const heldBack: Rule = (c) => {
  const state = c.branch.pullRequest?.merge;
  const verdict = verdictOfHead(c);
  const human = verdict.state === "green" ? verdict.human : [];
  if (state === "unknown" || state === "conflict") return c.lookAgainSoon();
  if (state === "clean" && !human.length) return undefined;
  c.ledger.landable = undefined;
  if (human.length) return stay(c, because.awaitingPerson(c, human));
  if (state === "blocked") return stay(c, because.awaitingRules(c));
  return c.act({ kind: "update", head: c.tip, why: "The branch must be current before it merges." });
};

/** Linked tasks merge only when all of them can, and in order. */
const awaitTurn: Rule = (c) => {
  const relatives = relativesOf(c);
  if (!relativeIds(c).length) return undefined;
  c.ledger.landable = true;
  const order = ((parentOf(c) ?? c.ledger).landing ?? []).map(nameOf);
  const before = order.slice(0, order.indexOf(nameOf(c.ledger.task)));
  const holdsUp = (other: (typeof relatives)[number]) =>
    other.status !== "merged" &&
    (other.status !== "ready" || !other.landable || (other.proposal && before.includes(nameOf(other.task))));
  const awaited = relatives.find(holdsUp);
  if (!awaited && relatives.length === relativeIds(c).length) return undefined;
  return stay(c, because.awaitingTurn(awaited, relatives));
};

const merge: Rule = (c) => {
  const { refused } = c.snapshot;
  if (refused?.effect !== "merge") {
    c.ledger.mergeRequested = true;
    return c.act({
      kind: "merge",
      head: c.tip,
      method: c.settings.mergeMethod,
      why: "The work is verified, and auto-merge applies.",
    });
  }
  const landed = relativesOf(c).filter(({ status }) => status === "merged");
  if (landed.length) return block(c, because.halfLanded(landed, refused.message));
  // Some refusals pass, such as a base that has just moved. One that lasts needs a person, who has not been told.
  const reason = because.mergeRefused(c, refused.message);
  if (c.ledger.reason === reason && c.now >= c.ledger.updatedAt + REFUSAL_LASTS) return block(c, reason);
  c.lookAgainSoon();
  return stay(c, reason);
};
