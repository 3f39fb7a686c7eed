import type { Change } from "../../formats/change.ts";
import type { Run } from "../../formats/ledger.ts";
import { sanitizePlain } from "../../text/sanitize.ts";
import type { Case, Step } from "../context.ts";

/** Commits that Ralph makes on its own account. Each is known again by its trailer. */
const HOUSEKEEPING = {
  nudge: "Run CI now that this is no longer a draft",
  ticks: "Tick the finished tasks",
  restore: "Restore the last green tree",
};
export type Housekeeping = keyof typeof HOUSEKEEPING;

export function iterationMessage(flight: Run, title: string): string {
  const subject = sanitizePlain(title.trim().split("\n", 1)[0] ?? "", 72) || `Iteration ${flight.iteration}`;
  // A merged base may bring other tasks' iterations with it, so the order's nonce is what identifies this one.
  return `${subject}\n\nRalph-Iteration: ${flight.iteration}\nRalph-Order: ${flight.nonce}`;
}

export const carries = (message: string, flight: Run): boolean =>
  message.split("\n").includes(`Ralph-Order: ${flight.nonce}`);

export const housekeepingIn = (message: string): Housekeeping | undefined =>
  (Object.keys(HOUSEKEEPING) as Housekeeping[]).find((kind) => message.split("\n").includes(`Ralph-Chore: ${kind}`));

export const keepHouse = (c: Case, kind: Housekeeping, treeOf = c.tip, changes: Change[] = []): Step =>
  c.act({
    kind: "publish",
    why: `${HOUSEKEEPING[kind]}.`,
    publication: {
      branch: c.ledger.branch,
      expected: c.ledger.head?.sha,
      parents: [c.tip],
      treeOf,
      changes,
      message: `${HOUSEKEEPING[kind]}\n\nRalph-Chore: ${kind}`,
      signoff: c.settings.pr.signoff,
    },
  });
