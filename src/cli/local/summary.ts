import type { Ledger } from "../../core/formats/ledger.ts";
import type { State } from "../../core/formats/task-context.ts";
import { dollars, spendOf } from "../../core/messages/format.ts";
import { clip } from "../../core/text/sanitize.ts";

const MAX_FAILURE_SHOWN = 2000;

export const INTERRUPTED = "The work so far is kept. To go on, run `ralph resume`.";

export const titleOfItem = ({ ledger, dossier }: State, id: string): string =>
  dossier.specs.find((spec) => spec.id === id)?.title ?? ledger.title;

/** Of linked tasks together. */
export function costOf(ledgers: Ledger[]): string {
  const [first, ...others] = ledgers;
  if (!first) return dollars(0);
  const sum = (part: "costUsd" | "unpriced" | "heldUsd") =>
    others.reduce((total, one) => total + one[part], first[part]);
  return spendOf({ ...first, costUsd: sum("costUsd"), unpriced: sum("unpriced"), heldUsd: sum("heldUsd") });
}

/** What a person needs to see to act on the ledger's reason: the plan, the flags, a long question or the last failure. */
export function detailsOf({ ledger, dossier }: State): string {
  const { question = "" } = dossier;
  switch (ledger.hold?.kind) {
    case "plan":
      return dossier.specs
        .flatMap(({ id, title, repo, criteria }) => [
          `${id}: ${title}${repo ? ` (in ${repo})` : ""}`,
          ...criteria.map((line) => `  - ${line}`),
        ])
        .join("\n");
    case "flags":
      return dossier.flags.map(({ path, text }) => `- ${path && `${path}: `}${text}`).join("\n");
    case "question":
      return ledger.reason.includes(question) ? "" : question;
    default:
      return ledger.status === "blocked" ? clip(Object.values(dossier.feedback).join("\n\n"), MAX_FAILURE_SHOWN) : "";
  }
}

/** What `--json` prints: the ledger's public fields, and what a script is likely to want beside them. */
export function summaryOf(state: State) {
  const { version, status, reason, attempt, maxAttempts, iteration, costUsd, ...ledger } = state.ledger;
  return {
    ...{ version, status, reason, attempt, maxAttempts, iteration, costUsd },
    unpriced: ledger.unpriced,
    title: ledger.title,
    branch: ledger.branch,
    head: ledger.head?.sha,
    pullRequest: ledger.proposal?.url,
    question: ledger.hold?.kind === "question" ? state.dossier.question : undefined,
    flags: state.dossier.flags,
    items: ledger.items.map(({ id, status, attempt }) => ({ id, title: titleOfItem(state, id), status, attempt })),
    history: ledger.history,
  };
}

/** The ledger's reason, which for a blocked task always says how to go on. */
export const reasonOf = ({ status, reason }: Ledger): string =>
  status === "blocked" && !reason.includes("`ralph ")
    ? `${reason} When that is dealt with, run \`ralph resume\`.`
    : reason;
