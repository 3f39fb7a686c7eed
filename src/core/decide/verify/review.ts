import { readReview } from "../../formats/answer.ts";
import { type Item, WHOLE } from "../../task/item.ts";
import type { Run, Verification } from "../../formats/ledger.ts";
import type { Result } from "../../formats/result.ts";
import type { Finding } from "../../formats/task-context.ts";
import { listFindings, UNREADABLE } from "../../prompts/feedback.ts";
import { because } from "../../messages/reasons.ts";
import { hashText } from "../../text/hash.ts";
import { clip, sanitizeLine } from "../../text/sanitize.ts";
import { reject } from "../results/attempts.ts";
import type { Case, Step } from "../context.ts";
import { noteFlags } from "./flags.ts";
import { itemOf } from "../results/items.ts";
import { order } from "../runs/start-run.ts";
import { redo, retire } from "../runs/runs.ts";
import { block, noteRow } from "../speak.ts";

const MAX_FINDINGS = 30;
const MAX_FINDING = 2000;

export const focusesOf = ({ settings }: Case): string[] =>
  settings.review.panel.length ? [...new Set(settings.review.panel)] : ["all"];

const isLast = (c: Case, item: Item) => c.ledger.items.every((other) => other === item || other.status === "done");

/** `items` share one verdict, the first of them being on trial. One that changed nothing has only a reviewer's word. */
export function isReviewDue(c: Case, items: [Item, ...Item[]]): boolean {
  const { when } = c.settings.review;
  if (when === "never") return false;
  if (items[0].id === WHOLE) return isLast(c, items[0]);
  return when === "each" || items.some((item) => !item.since);
}

/** Orders the reviews that are missing, and weighs them when all are in. Undefined once the head is approved. */
export function seekApproval(c: Case, trial: Verification, items: Item[]): Step | undefined {
  const { ledger, dossier } = c;
  const item = itemOf(c, trial.item);
  if (!item || (item.id === WHOLE && ledger.head?.approved)) return undefined;

  const unanswered = focusesOf(c).filter((focus) => !Object.hasOwn(trial.reviews, focus));
  const focus = unanswered.find((one) => !ledger.inFlight.some((flight) => flight.focus === one));
  const since = items.find((one) => one.since)?.since ?? c.tip;
  if (focus !== undefined) {
    const { mergeBase } = noteFlags(c);
    const diffFrom = item.id === WHOLE ? mergeBase : since;
    return order(c, { role: "reviewer", item, commit: c.tip, focus, diffFrom });
  }
  if (unanswered.length) return "wait";

  if (Object.values(trial.reviews).every(Boolean)) {
    // Reviews of single items add up to the whole change only if each begins where the last one ended.
    if (item.id === WHOLE || since === ledger.start || since === ledger.approvedCommit) approveHead(c);
    dossier.review = undefined;
    return undefined;
  }
  const findings = dossier.findings.splice(0);
  dossier.review = { item: item.id, commit: c.tip, findings };
  item.unanswered = true;
  const blocking = findings.filter((finding) => finding.blocking);
  return reject(c, item, {
    iteration: trial.iteration,
    outcome: "The reviewer asked for changes",
    detail: listFindings(findings),
    fingerprint: hashText(listFindings(blocking.map((finding) => ({ ...finding, line: undefined })))),
  });
}

export function approveHead({ ledger }: Case): void {
  if (!ledger.head) return;
  ledger.head.approved = true;
  ledger.approvedCommit = ledger.head.sha;
}

export function takeReview(c: Case, flight: Run, result: Result): Step {
  const { trial } = c.ledger;
  const review = result.failure ? undefined : readReview(result.message);
  if (!review || !trial)
    return malformed(c, flight, result.failure?.message ?? "It does not end with the JSON that was asked for.");
  retire(c, flight);
  c.ledger.streaks.malformed = 0;

  // A refusal that blames nothing in particular still refuses.
  const vague = !review.approve && !review.findings.some((finding) => finding.blocking);
  const stated = review.findings.length || !vague ? review.findings : [{ blocking: true, text: result.message }];
  const findings = stated
    .map((finding) => ({ ...finding, text: clip(finding.text, MAX_FINDING) }))
    .map((finding) => ({ ...finding, blocking: (finding.blocking || vague) && mayBlock(c, flight, finding) }))
    .sort((a, b) => Number(b.blocking) - Number(a.blocking));
  const objection = findings.find((finding) => finding.blocking);

  if (!Object.keys(trial.reviews).length) c.dossier.findings = [];
  const isNew = (finding: Finding) =>
    !c.dossier.findings.some((other) => JSON.stringify(other) === JSON.stringify(finding));
  c.dossier.findings.push(...findings.slice(0, MAX_FINDINGS).filter(isNew));
  trial.reviews[flight.focus ?? "all"] = !objection;
  const approval = review.approve ? "Approved" : "Approved: its new objections are to code that it had passed";
  noteRow(c, flight.iteration, { outcome: objection ? `Rejected: ${sanitizeLine(objection.text, 120)}` : approval });
  return "again";
}

/** Reviews must converge: a later one may block only on the files of earlier findings, or on new changes. */
function mayBlock(c: Case, flight: Run, { file }: Finding): boolean {
  const earlier = c.dossier.review;
  if (!file || earlier?.item !== flight.item || earlier.findings.some((one) => !one.file || one.file === file))
    return true;
  const { files, mergeBase, truncated } = c.fact("compare", earlier.commit, c.tip);
  const passed = c.fact("compare", c.branch.base.head, earlier.commit).files.some(({ path }) => path === file);
  return truncated || mergeBase !== earlier.commit || !passed || files.some(({ path }) => path === file);
}

/** A reviewer or planner gets one more try at an answer that can be read. */
export function malformed(c: Case, flight: Run, problem: string): Step {
  redo(c, flight, "Its answer could not be read");
  c.dossier.feedback[UNREADABLE] = clip(problem, MAX_FINDING);
  const allowed = flight.role === "reviewer" ? focusesOf(c).length : 1;
  return ++c.ledger.streaks.malformed > allowed ? block(c, because.malformed(flight.role, problem)) : "again";
}
