import { ledgerComment } from "../formats/ledger-text.ts";
import type { Settings } from "../settings/settings.ts";
import type { State } from "../formats/task-context.ts";
import { dollars, plural, spendOf } from "./format.ts";
import { flagList, historyTable, itemList, outlook } from "./sections.ts";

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
export function reportOf(state: State, settings: Settings): string {
  const { ledger, dossier } = state;
  const earlier = ledger.iteration - ledger.history.length;
  const lead = `### Ralph: ${HEADINGS[ledger.status]}\n\n${ledger.reason}`;
  const details = [
    dossier.flags.length > 0 && `**⚠️ Flagged for a person to look at**\n\n${flagList(dossier)}`,
    ledger.history.length > 0 && historyTable(ledger, ledger.history.length),
    earlier > 0 && `The table leaves out the first ${plural(earlier, "iteration")}.`,
    totals(state, settings),
    itemList(state),
    outlook(state, settings),
  ];
  const comment = ledgerComment(ledger);
  let room = MAX_REPORT - lead.length - comment.length;
  const fits = (text: string | false): text is string =>
    !!text && text.length + 4 < room && (room -= text.length + 2) > 0;
  return [lead, ...details.filter(fits), comment].join("\n\n");
}

function totals({ ledger }: State, settings: Settings): string {
  const { attempt, maxAttempts, costUsd, heldUsd, unpriced } = ledger;
  const budget = dollars(ledger.budgetUsd ?? settings.budget.task);
  const line = (cost: string) => `Attempt ${attempt} of ${maxAttempts} · ${cost}`;
  if (!unpriced) return line(costUsd ? `Spent ${spendOf(ledger)} of ${budget}` : `Budget ${budget}`);
  if (costUsd || heldUsd) return line(`Spent ${spendOf(ledger)} · Budget ${budget}`);
  return line(`Cost unknown: this agent reports none, so iterations and time bound it, not the budget of ${budget}`);
}
