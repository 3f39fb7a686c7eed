import type { Check } from "../../checks/check.ts";
import type { Item } from "../../task/item.ts";
import type { Verification } from "../../formats/ledger.ts";
import { because } from "../../messages/reasons.ts";
import { namesOf } from "../../checks/verdict.ts";
import { reject } from "../results/attempts.ts";
import { baseHasMoved, lacksBase } from "./base.ts";
import { type Case, firstOf, meanwhile, type Rule, type Step } from "../context.ts";
import { awaitCi, expectAgain, waitUntilDeadline } from "./ci.ts";
import { block, hold, release } from "../speak.ts";

/** A red verdict on an item's work. `finished` when no check is still running. */
export interface Red {
  item: Item;
  trial: Verification;
  failed: Check[];
  finished: boolean;
}

/** Finds whose failure it is. Only what is left at the end is the builder's. */
export function blame(c: Case, red: Red): Step | undefined {
  if (baseHasMoved(c)) c.expect("checks", c.branch.base.head);
  c.expect("digest", red.failed);
  return firstOf([rerunAsked, brokenBase, infrastructure, flaky, theWork], c, red);
}

/** Until the new tries appear, the failures on show are the old ones. */
const rerunAsked: Rule<Red> = (c, { failed }) => {
  const { head } = c.ledger;
  const checks = failed.filter((check) => head?.rerun?.includes(check.id));
  if (!head || !checks.length) return undefined;
  if (c.snapshot.refused?.effect === "rerun") {
    head.rerun = [];
    return "again";
  }
  const step =
    c.now < head.at + c.settings.ci.deadline &&
    c.act({ kind: "rerun", checks, why: "The failure may not be the work's." });
  return step && step !== "wait" ? step : awaitCi(c);
};

const brokenBase: Rule<Red> = (c, { failed }) => {
  if (!baseHasMoved(c)) return undefined;
  const { hold: held, head } = c.ledger;
  const names = namesOf(failed);
  const onBase = c.checksOf(c.branch.base.head);
  const same = onBase.filter(({ name }) => names.includes(name) && !c.dossier.baseFailing.includes(name));
  const broken = same.filter((check) => check.state === "failed");
  const undecided = same.some((check) => check.state === "pending");

  if (held?.kind === "base") {
    const repaired = same.length > 0 && same.every((check) => check.state === "passed");
    if (repaired && !lacksBase(c)) {
      release(c, "base");
      return "again";
    }
    const update = repaired && meanwhile(c.act({ kind: "update", head: c.tip, why: "The base has been repaired." }));
    if (update) return update;
    c.lookAgainSoon();
    return waitUntilDeadline(c, "waiting", because.baseIsRed(c, names), held.since);
  }
  if (broken.length && c.fact("digest", broken).fingerprint === c.fact("digest", failed).fingerprint) {
    hold(c, "base");
    return "again";
  }
  // The base's own run of this check may be about to show the same failure.
  const patience = (head?.at ?? 0) + c.settings.ci.startDeadline;
  if (!undecided || c.now >= patience) return undefined;
  c.lookAgainSoon();
  return awaitCi(c, patience);
};

const infrastructure: Rule<Red> = (c, red) => {
  const { kind, text } = c.fact("digest", red.failed);
  if (kind !== "infrastructure") return undefined;
  if (!red.finished) return awaitCi(c);
  const names = namesOf(red.failed);
  if (c.ledger.head?.rerun?.length) return block(c, because.infrastructureAgain(c, names), text);
  return rerun(c, red) ?? waitUntilDeadline(c, "waiting", because.cannotRerun(c, names));
};

/** An agent that looks at a failure and changes nothing takes it to be flaky. */
const flaky: Rule<Red> = (c, red) => (red.trial.changed || !red.finished ? undefined : rerun(c, red));

function rerun({ ledger: { head }, now }: Case, { failed }: Red): Step | undefined {
  const checks = failed.filter((check) => check.rerunnable);
  if (!head || head.rerun || !checks.length) return undefined;
  Object.assign(head, { at: now, rerun: checks.map((check) => check.id) });
  return "again";
}

const theWork: Rule<Red> = (c, { item, trial, failed }) => {
  const { text, fingerprint } = c.fact("digest", failed);
  expectAgain(c);
  const outcome = because.red(c, namesOf(failed.filter((check) => check.state === "failed")));
  return reject(c, item, { iteration: trial.iteration, outcome, detail: text, fingerprint });
};
