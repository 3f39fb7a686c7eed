import { encodeLedger } from "../formats/codec.ts";
import { ledgerComment } from "../formats/ledger-text.ts";
import type { Settings } from "../settings/settings.ts";
import { proofOf } from "../task/queries.ts";
import { attemptOf, reasonOf, statusOf } from "../task/status.ts";
import type { Task } from "../task/task.ts";
import { dollars, plural, spendOf } from "./format.ts";
import { lessonsSection } from "./lessons.ts";
import { patchSection } from "./patch.ts";
import { proofEvidence, proofLine } from "./proof.ts";
import {
  flagList,
  gatesLeftToCi,
  historyTable,
  itemList,
  meterNotes,
  outlook,
  questionList,
  suggestionList,
} from "./sections.ts";

/** Leaves a body, of 65,536 characters at most, room for a description and for people's own text. */
export const MAX_REPORT = 55_000;

const HEADINGS = {
  running: "🔄 Running",
  waiting: "⏸️ Waiting",
  blocked: "⛔ Blocked",
  ready: "✅ Ready",
  merged: "🟣 Merged",
  stopped: "⏹️ Stopped",
};

/** Ralph's section of the pull request: state and reason first, then the detail, then the ledger. */
export function reportOf(task: Task, settings: Settings): string {
  const earlier = task.iteration - task.history.length;
  const lead = `### Ralph: ${HEADINGS[statusOf(task)]}\n\n${reasonOf(task)}`;
  const proof = proofOf(task);
  const details = [
    questionList(task),
    proof && proofLine(proof),
    task.flags.length > 0 && `**⚠️ Flagged for a person to look at**\n\n${flagList(task)}`,
    patchSection(task),
    gatesLeftToCi(task),
    suggestionList(task),
    settings.lessons && lessonsSection(task),
    task.history.length > 0 && historyTable(task, task.history.length),
    earlier > 0 && `The table leaves out the first ${plural(earlier, "iteration")}.`,
    totals(task, settings),
    meterNotes(task),
    task.commentsLeftOut !== undefined &&
      `Ralph left out ${plural(task.commentsLeftOut, "comment")} by people without write access. To pass one on, quote it in a comment.`,
    itemList(task),
    outlook(task, settings),
    proof && proofEvidence(proof),
  ];
  const comment = ledgerComment(encodeLedger(task));
  let room = MAX_REPORT - lead.length - comment.length;
  const fits = (text: string | false | undefined): text is string =>
    !!text && text.length + 4 < room && (room -= text.length + 2) > 0;
  return [lead, ...details.filter(fits), comment].join("\n\n");
}

function totals(task: Task, settings: Settings): string {
  const { costUsd, heldUsd, unpriced, budgetUsd } = task.spend;
  const budget = dollars(budgetUsd ?? settings.budget.task);
  const line = (cost: string) => `Attempt ${attemptOf(task)} of ${task.maxAttempts} · ${cost}`;
  if (!unpriced) return line(costUsd ? `Spent ${spendOf(task.spend)} of ${budget}` : `Budget ${budget}`);
  if (costUsd || heldUsd) return line(`Spent ${spendOf(task.spend)} · Budget ${budget}`);
  return line(`Cost unknown: this agent reports none, so iterations and time bound it, not the budget of ${budget}`);
}
