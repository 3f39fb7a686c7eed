import { flagsOf, remarksOn } from "../../guards/flags/flags.ts";
import { lockFileFlags } from "../../guards/lock-files.ts";
import { FLAGS, OUTCOMES } from "../../messages/outcomes.ts";
import { proofFlag } from "../../messages/proof.ts";
import { listFindings } from "../../prompts/feedback.ts";
import type { Settings } from "../../settings/settings.ts";
import { type Item, WHOLE } from "../../task/item.ts";
import { isApproved, itemOf, proofOf, specOf } from "../../task/queries.ts";
import type { Verification } from "../../task/task.ts";
import { flagsFound, reviewApproved, reviewRejected } from "../../task/transitions/verification.ts";
import { hashText } from "../../text/hash.ts";
import type { DecisionContext } from "../context.ts";
import { reject } from "../results/reject.ts";
import { startRun } from "../runs/start-run.ts";
import { type Rule, type Step, wait } from "../step.ts";
import { ownDiff } from "./base.ts";

export const focusesOf = ({ review }: Settings): string[] =>
  review.panel.length ? [...new Set(review.panel)] : ["all"];

/** `items` are all that share the verdict on `item`. One that changed nothing has only a reviewer's word to go by. */
export function isReviewDue({ task, settings }: DecisionContext, item: Item, items: Item[]): boolean {
  const { when } = settings.review;
  if (when === "never") return false;
  if (item.id === WHOLE) return task.items.every((other) => other === item || other.status === "done");
  return when === "each" || items.some(({ since }) => !since);
}

/** Starts the reviews that are missing and weighs them when all are in. If all approve, goes on with `approved`. */
export const seekApproval =
  ({ item, iteration, reviews }: Verification, items: Item[], approved: Step): Rule =>
  (context) => {
    const { task, settings, tip } = context;
    if (item === WHOLE && isApproved(task)) return approved;
    const since = items.find((one) => one.since)?.since ?? tip;

    const missing = focusesOf(settings).filter((focus) => !Object.hasOwn(reviews, focus));
    const focus = missing.find((one) => !task.runs.some((run) => run.focus === one));
    if (focus !== undefined) {
      const diffFrom = item === WHOLE ? ownDiff(context).mergeBase : since;
      const remarks = remarksOn(ownDiff(context).files);
      return [
        findFlags,
        startRun({ role: "reviewer", item: itemOf(task, item), commit: tip, focus, diffFrom, remarks }),
      ];
    }
    if (missing.length) return wait();

    if (Object.values(reviews).every(Boolean)) {
      // Reviews of single items add up to the whole change only if each begins where the last one ended.
      const joins = since === task.branch.start || since === task.branch.approved;
      const whole = item === WHOLE || (joins && !hasMergedBase(context, since));
      return [reviewApproved({ whole }), approved];
    }
    const blocking = task.findings
      .filter((finding) => finding.blocking)
      .map((finding) => ({ ...finding, line: undefined }));
    const [detail, fingerprint] = [listFindings(task.findings), hashText(listFindings(blocking))];
    return [
      reviewRejected(item),
      reject({ item, iteration, outcome: OUTCOMES.changesRequested, detail, fingerprint, needsChange: true }),
    ];
  };

/** An item's diff does not show the lines that its merge kept though the base had removed them. */
function hasMergedBase(context: DecisionContext, since: string): boolean {
  const { task, branch, fact } = context;
  if (branch.base.head === task.branch.start) return false;
  return fact("compare", branch.base.head, since).mergeBase !== ownDiff(context).mergeBase;
}

/** Looks over the whole change for what a person must see. */
export const findFlags: Rule = (context) => {
  const { task } = context;
  const { files, truncated, mergeBase } = ownDiff(context);
  const newSources = lockFileFlags(files, (path) => context.fact("sources", mergeBase, path));
  const unproven = task.items.filter((item) => item.unproven).map(({ id }) => FLAGS.unproven(specOf(task, id)));
  const proof = proofOf(task);
  const general = [truncated && FLAGS.tooManyFiles, ...unproven, proof && proofFlag(proof)];
  return flagsFound([...flagsOf(files), ...newSources, ...general.flatMap((text) => (text ? { path: "", text } : []))]);
};
