import { WHOLE } from "../../task/item.ts";
import { setAside } from "../../prompts/feedback.ts";
import { because } from "../../messages/reasons.ts";
import type { Case, Rule, Step } from "../context.ts";
import { keepHouse } from "./commits.ts";
import { awaitedItems, itemOf, itemsThatAre } from "./items.ts";
import { approveHead } from "../verify/review.ts";
import { block } from "../speak.ts";

/** Takes a blocked item's work off the branch, so that the other items can go on from a green tree. */
export const clearBlocked: Rule = (c) => {
  const { ledger } = c;
  // An item that never got onto the branch still answers for the failing test that it was to fix.
  ledger.holder ??= awaitedItems(c).find((id) => itemOf(c, id)?.status === "blocked");
  const item = itemOf(c, ledger.holder);
  if (item?.status !== "blocked") return undefined;
  if (item.id === WHOLE || ledger.items.length === 1 || !ledger.green) return blockOnItems(c);
  return ledger.green === c.tip ? restored(c, undefined) : keepHouse(c, "restore", ledger.green);
};

/** `work` is the commit that still holds what was taken off. */
export function restored(c: Case, work: string | undefined): "again" {
  const { ledger, dossier } = c;
  const item = itemOf(c, ledger.holder);
  if (item && work) {
    dossier.feedback[item.id] = `${dossier.feedback[item.id] ?? ""}\n\n${setAside(work)}`;
    if (item.since === ledger.green) item.since = undefined;
  }
  for (const deferred of itemsThatAre(c, "deferred")) Object.assign(deferred, { status: "open", since: undefined });
  // What shares the blocked item's verdict would only turn the branch red again.
  for (const spec of dossier.specs.filter(({ verdictWith }) => verdictWith === item?.id)) {
    const sharer = itemOf(c, spec.id);
    if (sharer?.status === "open") sharer.status = "blocked";
  }
  if (ledger.approvedCommit === ledger.green) approveHead(c);
  Object.assign(ledger, { holder: undefined, green: c.tip });
  return "again";
}

export function blockOnItems(c: Case): Step {
  const blocked = itemsThatAre(c, "blocked");
  const failure = blocked.map(({ id }) => c.dossier.feedback[id]).findLast(Boolean);
  return block(c, because.outOfAttempts(c, blocked, failure), failure);
}
