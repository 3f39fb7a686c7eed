import { type Item, WHOLE } from "../../task/item.ts";
import type { Verification } from "../../formats/ledger.ts";
import { HOUR } from "../../time.ts";
import { CONFLICT, nothingChanged } from "../../prompts/feedback.ts";
import { reject, tellBuilder } from "../results/attempts.ts";
import { hasConflict } from "./base.ts";
import { blame } from "./classify-ci-failure.ts";
import { type Case, firstOf, meanwhile, type Rule } from "../context.ts";
import { awaitVerdict, expectAgain, verdictOfHead } from "./ci.ts";
import { closeItem, isList, itemOf, itemsThatAre, specOf } from "../results/items.ts";
import { iterationsLeft } from "../runs/start-run.ts";
import { focusesOf, isReviewDue, seekApproval } from "./review.ts";
import { hold, noteRow, release } from "../speak.ts";
import { stop } from "../lifecycle/stop.ts";

interface Subject {
  item: Item;
  trial: Verification;
}

/** Judges the work on trial. Other items go on while it waits. */
export const judge: Rule = (c) => {
  const { trial } = c.ledger;
  const item = itemOf(c, trial?.item);
  if (!trial || !item) return undefined;
  return meanwhile(firstOf([conflict, checks, accept, progress, idle, nothingToShow], c, { item, trial }));
};

const conflict: Rule<Subject> = (c, { item, trial }) => {
  if (!hasConflict(c)) return undefined;
  noteRow(c, trial.iteration, { outcome: "Conflicts with the base" });
  tellBuilder(c, item.id, CONFLICT);
  release(c, "base");
  c.ledger.trial = undefined;
  return "again";
};

/** Lets only a green head through, or a branch with nothing on it yet. */
const checks: Rule<Subject> = (c, subject) => {
  if (!c.hasWork) return undefined;
  const verdict = verdictOfHead(c);
  if (verdict.state === "red") return blame(c, { ...subject, ...verdict });
  if (verdict.state !== "green") return awaitVerdict(c, verdict);
  c.ledger.green = c.tip;
  release(c, "base");
  expectAgain(c);
  return undefined;
};

/** With a number of iterations, or no end of them, the agent's "complete" does not end the task. */
const isEndless = (c: Case) => c.ledger.iterations !== "until-complete" && !isList(c);

function isOver(c: Case, { trial }: Subject): boolean {
  const { iterations, builds } = c.ledger;
  if (!isEndless(c)) return trial.complete;
  const forReviews = c.settings.review.when === "never" ? 0 : focusesOf(c).length;
  return (typeof iterations === "number" && builds >= iterations) || iterationsLeft(c) <= forReviews;
}

/** A plain task has changed something only if the branch as a whole differs from its base. */
function hasChanged(c: Case, item: Item): boolean {
  if (!item.since) return false;
  return isList(c) || c.fact("compare", c.branch.base.head, c.tip).files.length > 0;
}

const accept: Rule<Subject> = (c, subject) => {
  const { item, trial } = subject;
  if (!isOver(c, subject) || (item.unanswered && trial.iteration !== undefined)) return undefined;
  if (!isList(c) && !hasChanged(c, item)) {
    const mayBeIdle = isEndless(c) || (c.ledger.origin?.loop !== undefined && c.ledger.origin.filed);
    if (!mayBeIdle || c.ledger.proposal) return undefined;
    Object.assign(c.ledger, { trial: undefined, holder: undefined });
    noteRow(c, trial.iteration, { outcome: "Nothing to do" });
    return stop(c, "idle");
  }

  noteRow(c, trial.iteration, { outcome: trial.changed ? "Green" : "No change needed" });
  const sharers = itemsThatAre(c, "deferred").filter(({ id }) => specOf(c, id).verdictWith === item.id);
  const reviewed = isReviewDue(c, [item, ...sharers]);
  const step = reviewed && seekApproval(c, trial, [...sharers, item]);
  if (step) return step;

  for (const done of [item, ...sharers]) {
    closeItem(c, done, "done", { unproven: (!done.since && !reviewed && done.id !== WHOLE) || undefined });
  }
  Object.assign(c.ledger, { trial: undefined, holder: undefined });
  if (!isList(c)) c.ledger.iterations = "until-complete";
  // A last look at a whole list that found nothing wrong is no item of it.
  else c.ledger.items = c.ledger.items.filter(({ id, attempt }) => id !== WHOLE || attempt > 1);
  return "again";
};

const progress: Rule<Subject> = (c, subject) => {
  const { item, trial } = subject;
  if (!trial.changed || (isOver(c, subject) && !hasChanged(c, item))) return undefined;
  noteRow(c, trial.iteration, { outcome: "Green, with more to do" });
  Object.assign(item, { fingerprint: undefined, stuck: undefined });
  if (!item.unanswered) delete c.dossier.feedback[item.id];
  c.ledger.trial = undefined;
  return "again";
};

const idle: Rule<Subject> = (c, subject) => {
  if (!isEndless(c) || isOver(c, subject)) return undefined;
  noteRow(c, subject.trial.iteration, { outcome: "Nothing to do" });
  c.ledger.trial = undefined;
  const delay = Math.min(c.host.idleMs * 2 ** c.ledger.streaks.idle++, HOUR);
  if (c.ledger.iterations === "infinite") hold(c, "idle", c.now + delay);
  return "again";
};

const nothingToShow: Rule<Subject> = (c, { item, trial }) => {
  if (!item.since) c.ledger.holder = undefined;
  return reject(c, item, {
    iteration: trial.iteration,
    outcome: "Nothing changed",
    detail: nothingChanged(trial.complete, item.unanswered ? c.dossier.feedback[item.id] : undefined),
    fingerprint: "nothing changed",
  });
};
