import { readReview } from "../../formats/answer.ts";
import type { Result } from "../../formats/result.ts";
import { OUTCOMES } from "../../messages/outcomes.ts";
import { NO_JSON } from "../../prompts/feedback.ts";
import type { Finding } from "../../task/context.ts";
import { proofOf } from "../../task/queries.ts";
import type { Run } from "../../task/run.ts";
import type { Task } from "../../task/task.ts";
import { taskQuoted } from "../../task/transitions/proof.ts";
import { outcomeNoted, resultUsed, streaksChanged } from "../../task/transitions/runs.ts";
import { reviewReceived } from "../../task/transitions/verification.ts";
import { withoutQuotes } from "../../text/quote.ts";
import { clip } from "../../text/sanitize.ts";
import type { DecisionContext } from "../context.ts";
import type { Rule } from "../step.ts";
import { askAgain } from "./failed-runs.ts";
import { dropIfDisputed } from "./lessons.ts";

const MAX_FINDINGS = 30;
const MAX_FINDING = 2000;
/** Anything shorter could be found in any task. */
const MIN_QUOTE = 10;

/** Keeps one reviewer's findings. `seekApproval` weighs them once every reviewer has answered. */
export const useReview =
  (run: Run, result: Result): Rule =>
  (context) => {
    const review = result.failure ? undefined : readReview(result.message);
    if (!review) return askAgain(run, result.failure?.message ?? NO_JSON);

    // A rejection that names nothing in particular still rejects.
    const isVague = !review.approve && !review.findings.some((finding) => finding.blocking);
    const stated = review.findings.length || !isVague ? review.findings : [{ blocking: true, text: result.message }];
    const findings = stated
      .map((finding) => ({ ...finding, text: clip(finding.text, MAX_FINDING) }))
      .map((finding) => ({ ...finding, blocking: (finding.blocking || isVague) && mayBlock(context, run, finding) }))
      .sort((a, b) => Number(b.blocking) - Number(a.blocking));
    const objection = findings.find((finding) => finding.blocking);
    const approval = review.approve ? OUTCOMES.approved : OUTCOMES.approvedAnyway;
    return [
      resultUsed(run),
      streaksChanged({ malformed: 0 }),
      reviewReceived(run.focus ?? "all", findings.slice(0, MAX_FINDINGS)),
      dropIfDisputed(findings),
      review.quote != null && isAskedFor(context.task, review.quote) && taskQuoted(clip(review.quote, MAX_FINDING)),
      outcomeNoted(run.iteration, objection ? OUTCOMES.objected(objection.text) : approval),
    ];
  };

/** Whether changed expectations wait for a quote, and these words really are a person's: the task's, or a writer's. */
function isAskedFor(task: Task, quote: string): boolean {
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const sources = [
    ...[task.text ?? "", ...task.directions].map(withoutQuotes),
    ...task.specFiles.map(({ text }) => text),
  ];
  // A plan's items are an agent's words, but a task file's are a person's.
  if (task.taskFile)
    sources.push(...task.specs.map(({ title, detail, criteria }) => [title, detail, ...criteria].join(" ")));
  const words = wordsOf(quote).join(" ");
  return (
    proofOf(task)?.outcome === "expectations-changed" &&
    words.length >= MIN_QUOTE &&
    sources.some((text) => wordsOf(text).join(" ").includes(words))
  );
}

/** Reviews must converge: a later one may block only on the files of earlier findings, or on new changes. */
function mayBlock({ task, branch, tip, fact }: DecisionContext, run: Run, { file }: Finding): boolean {
  const earlier = task.review;
  if (!file || earlier?.item !== run.item || earlier.findings.some((one) => !one.file || one.file === file))
    return true;
  const { files, mergeBase, truncated } = fact("compare", earlier.commit, tip);
  const wasSeen = fact("compare", branch.base.head, earlier.commit).files.some(({ path }) => path === file);
  return truncated || mergeBase !== earlier.commit || !wasSeen || files.some(({ path }) => path === file);
}
