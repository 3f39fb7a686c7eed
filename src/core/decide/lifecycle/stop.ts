import { WHOLE } from "../../task/item.ts";
import type { Ledger } from "../../formats/ledger.ts";
import { SECOND } from "../../time.ts";
import { idleNote, mergedNote, notAWriter } from "../../messages/comments.ts";
import { because } from "../../messages/reasons.ts";
import { startFromBase } from "../verify/base.ts";
import { type Case, meanwhile, type Rule } from "../context.ts";
import { autoMerges, relativeIds, relativesOf } from "./linked-tasks.ts";
import { become, block, say } from "../speak.ts";

/** How long a branch that was just made may still read as absent. */
const NEW_BRANCH_LAG = 10 * SECOND;

/** Whoever merged it. The issue is closed first, so that a crash between the two leaves work that a sweep finds. */
export const merged: Rule = (c) =>
  c.ledger.status !== "merged" && (c.branch.pullRequest?.state === "merged" || mergedElsewhere(c))
    ? finishMerged(c)
    : undefined;

/** A task whose items were all for other repositories has no pull request of its own. */
function mergedElsewhere(c: Case): boolean {
  if (c.ledger.status !== "ready" || c.ledger.proposal) return false;
  const linked = relativeIds(c).length;
  return linked > 0 && relativesOf(c).filter(({ status }) => status === "merged").length === linked;
}

function finishMerged(c: Case): ReturnType<Rule> {
  const close = c.ask.open && meanwhile(c.act({ kind: "close", outcome: "completed", why: "The work is merged." }));
  if (close) return close;
  if (c.ledger.status === "ready" && autoMerges(c)) say(c, "merged", mergedNote(c));
  become(c, "merged", because.merged(c));
  Object.assign(c.ledger, { hold: undefined, trial: undefined, enlisting: undefined });
  return "again";
}

/** A task that Ralph opened, or was told to retry, gets its label from Ralph. */
export const addTriggerLabel: Rule = (c) => {
  if (!c.ledger.enlisting || !c.isActive) return undefined;
  const { open, triggerLabel: grant } = c.ask;
  if (!open && c.branch.adopted) return stop(c, "closed");
  if (!open || !grant) return c.act({ kind: "addTriggerLabel", why: "The task is Ralph's to do." });
  Object.assign(c.ledger, { enlisting: undefined, grant: grant.id });
  return "again";
};

/** Follows the label, the issue, the pull request and the branch, as people withdraw and restore them. */
export const stopOrResume: Rule = (c) => {
  const { ledger, ask } = c;
  if (ledger.status === "merged" || ledger.enlisting) return undefined;
  const cause = causeToStop(c);
  if (cause === "branch" && c.now < (ledger.head?.at ?? 0) + NEW_BRANCH_LAG) return c.lookAgainSoon();

  if (ask.triggerLabel && ask.triggerLabel.id !== ledger.grant) {
    if (ask.triggerLabel.allowed) {
      Object.assign(ledger, { grant: ask.triggerLabel.id, asker: ask.triggerLabel.by });
      return ledger.status === "stopped" && ask.open ? resume(c) : "again";
    }
    const id = `refused-${ask.triggerLabel.id}`;
    if (![...ask.shown.notes, ...c.dossier.outbox.map((note) => note.id)].includes(id)) {
      c.dossier.outbox.push({ id, text: notAWriter(ask.triggerLabel.by), at: c.now });
    }
  }
  if (ledger.status !== "stopped") return cause && stop(c, cause);
  const liftable = ledger.stoppedBy !== "command" && ledger.stoppedBy !== "idle";
  return liftable && !cause ? resume(c) : undefined;
};

function causeToStop({ ask, branch, ledger }: Case): Ledger["stoppedBy"] {
  if (!ask.triggerLabel || (!ask.triggerLabel.allowed && ask.triggerLabel.id !== ledger.grant)) return "label";
  const proposalClosed =
    branch.pullRequest?.state === "closed" && branch.pullRequest.number === ledger.proposal?.number;
  // Deleting the branch closes the pull request too, which then cannot be reopened.
  if (ask.open && ledger.head && !branch.head) return "branch";
  return !ask.open || proposalClosed ? "closed" : undefined;
}

export function stop(c: Case, cause: NonNullable<Ledger["stoppedBy"]>): "again" {
  become(c, "stopped", because.stopped(c, cause));
  Object.assign(c.ledger, { stoppedBy: cause, enlisting: undefined });
  if (c.ledger.hold?.kind === "slot") c.ledger.hold = undefined;
  if (cause === "idle") say(c, "idle", idleNote(c));
  return "again";
}

/** Goes on from stopped or blocked, with the cost and history so far. */
export function resume(c: Case): "again" {
  const { ledger, branch, ask } = c;
  // Somebody's pull request is theirs to reopen.
  if (!ask.open && branch.adopted) return stop(c, "closed");
  become(c, "waiting", because.starting);
  ledger.stoppedBy = undefined;
  if (!ask.open || causeToStop(c) === "label") ledger.enlisting = true;
  if (branch.pullRequest?.state === "closed") ledger.proposal = undefined;
  if (ledger.head && !branch.head) startOver(c);
  if (ledger.head) Object.assign(ledger.head, { at: c.now, rerun: undefined });
  if (ledger.hold?.kind !== "plan" && ledger.hold?.kind !== "question") ledger.hold = undefined;
  return "again";
}

/** The branch is gone, and the work on it. */
function startOver(c: Case): void {
  const { ledger } = c;
  startFromBase(c);
  Object.assign(ledger, { head: undefined, holder: undefined, trial: undefined });
  ledger.items = ledger.items
    .filter((item) => item.id !== WHOLE || ledger.items.length === 1)
    .map((item) => (item.task ? item : { id: item.id, status: "open", attempt: item.attempt }));
}

/** An issue that Ralph opened, and found nothing to do for, is not left open. */
export const closeIdle: Rule = (c) =>
  c.ledger.stoppedBy === "idle" && c.ledger.origin?.filed && c.ask.open && c.ask.triggerLabel?.id === c.ledger.grant
    ? meanwhile(c.act({ kind: "close", outcome: "idle", why: "There was nothing to do." }))
    : undefined;

export const badSettings: Rule = (c) => {
  const { problems } = c.snapshot.settings;
  return problems.length && c.isActive ? block(c, because.badSettings(problems), problems.join("\n")) : undefined;
};

/** Landing and re-running have rules of their own for a refusal. Anything else needs a person. */
export const refused: Rule = (c) => {
  const { refused } = c.snapshot;
  if (!refused || !c.isActive || ["merge", "dequeue", "rerun", "cancel", "close"].includes(refused.effect))
    return undefined;
  // With new directions, a result that cannot be published gives way to another try.
  if (refused.effect === "publish" && c.ledger.directed) c.ledger.inFlight = c.running;
  return block(c, because.refused(refused.message));
};

export const dormant: Rule = (c) => (c.isActive ? undefined : "wait");
