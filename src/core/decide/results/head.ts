import { isSameDiff } from "../verify/same-diff.ts";
import { Result, RESULT_VERSION } from "../../formats/result.ts";
import { MINUTE } from "../../time.ts";
import { PUSHED_OVER } from "../../prompts/feedback.ts";
import { tellBuilder } from "./attempts.ts";
import { takeBuild } from "./build.ts";
import type { Case, Rule } from "../context.ts";
import { carries, housekeepingIn } from "./commits.ts";
import { allDone, isList, itemOf, itemsThatAre, judgeAfresh, reopenWhole } from "./items.ts";
import { restored } from "./restore.ts";
import { approveHead } from "../verify/review.ts";
import { runOf } from "../runs/runs.ts";
import { noteRow, release } from "../speak.ts";

/** How long a read of the branch may still return the head before the last. */
const LAG = MINUTE;

/** Works out what came onto the branch: a builder's result, Ralph's housekeeping, or somebody's push. */
export const followHead: Rule = (c) => {
  const { ledger, branch } = c;
  const [before, old] = [c.tip, ledger.head];
  if (!branch.head || branch.head === old?.sha || c.hasEnded) return undefined;
  if (!c.host.local && branch.head === old?.previous && c.now < old.at + LAG) return c.lookAgainSoon();

  const { mergeBase, commits, files } = c.fact("arrivals", before, branch.head);
  ledger.head = { sha: branch.head, at: c.now, previous: old?.sha };
  if (ledger.approvedCommit === branch.head) approveHead(c);
  if (ledger.trial) ledger.trial.reviews = {};
  c.dossier.findings = [];
  release(c, "base");
  const alone = mergeBase === before && commits.length === 1;

  for (const flight of ledger.inFlight) {
    const commit = commits.find(({ message }) => carries(message, flight));
    if (!commit) continue;
    if (!flight.settled) return unsettled(c, old);
    // The last green tree lacks whatever else has come with this commit, so it can no longer be restored.
    if (!alone || flight.mergeWith) ledger.green = undefined;
    const run = runOf(c, flight);
    const result =
      run.state === "finished" ? run.result : Result.parse({ version: RESULT_VERSION, nonce: "", status: "running" });
    return takeBuild(c, flight, result, { sha: commit.sha, after: before });
  }

  const housekeeping = alone ? housekeepingIn(commits[0]?.message ?? "") : undefined;
  if (housekeeping === "restore" && itemOf(c, ledger.holder)?.status === "blocked") return restored(c, before);
  if (housekeeping && files.every(({ path }) => path === c.dossier.taskFile)) {
    Object.assign(ledger.head, { accepted: old?.accepted, iteration: old?.iteration });
    if (old?.approved) approveHead(c);
    if (ledger.green === before) ledger.green = branch.head;
    return "again";
  }
  const sameDiff = old?.approved && hasSameDiff(c, before);
  if (sameDiff) {
    approveHead(c);
    ledger.head.accepted = old.accepted;
  }
  return pushed(c, { rewritten: old !== undefined && mergeBase !== before && !sameDiff });
};

/** Whether the pull request's own diff is as it was at an earlier head, as after a clean merge of the base. */
function hasSameDiff(c: Case, earlier: string): boolean {
  c.expect("compare", c.branch.base.head, c.tip);
  return isSameDiff(c.fact("compare", c.branch.base.head, earlier), c.fact("compare", c.branch.base.head, c.tip));
}

/** Another controller has published a result whose run this one still reads as going. */
function unsettled(c: Case, head: Case["ledger"]["head"]): "wait" {
  c.ledger.head = head;
  return c.lookAgainSoon();
}

/** Somebody else's commits void every verdict, and cost no attempt. */
function pushed(c: Case, { rewritten }: { rewritten: boolean }): "again" {
  const { ledger } = c;
  ledger.green = undefined;
  noteRow(c, ledger.trial?.iteration, { outcome: "Overtaken by a later commit" });
  if (rewritten && !c.branch.adopted && (ledger.holder || allDone(c))) {
    // The agent's "complete" was said of commits that may be gone.
    tellBuilder(c, ledger.holder ?? reopenWhole(c).id, PUSHED_OVER);
    ledger.trial = undefined;
  } else if (ledger.trial) {
    Object.assign(ledger.trial, { iteration: undefined, changed: true });
  } else if (!ledger.holder && (allDone(c) || (isList(c) && !ledger.planning && !itemsThatAre(c, "deferred").length))) {
    judgeAfresh(c);
  }
  return "again";
}
