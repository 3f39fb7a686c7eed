import { pitchOf } from "../report/pitch.ts";
import { type Case, meanwhile, type Rule, type Step } from "./case.ts";

/** Opens the pull request once there is a commit, also for a task that is blocked, and follows it out of draft. */
export const propose: Rule = (c) => {
  const { ledger, branch } = c;
  const { proposal } = branch;
  if (!branch.proposes || ledger.status === "stopped" || ledger.status === "merged") return undefined;
  if (proposal?.state !== "open") {
    if (c.tip === ledger.start) return undefined;
    const step = ledger.proposal
      ? c.lookAgainSoon()
      : c.act({ kind: "propose", ...pitchOf(c, "first"), pr: c.settings.pr, why: "The branch has work on it." });
    return c.isActive ? step : meanwhile(step);
  }

  const { number, url, draft } = proposal;
  if (ledger.proposal?.number === number && ledger.proposal.draft === draft) return undefined;
  if (ledger.proposal?.draft && !draft && ledger.head) {
    // Some CI skips drafts, so what it said so far is not its last word.
    ledger.head.at = c.now;
    ledger.head.skippedOnDraft ??= skippedChecks(c);
  }
  ledger.proposal = { number, url, draft };
  return "again";
};

const skippedChecks = (c: Case) =>
  c
    .fact("checks", c.tip)
    .filter((check) => check.state === "skipped")
    .map((check) => check.id);

export function undraft(c: Case, why: string): Step {
  if (c.ledger.head) c.ledger.head.skippedOnDraft ??= skippedChecks(c);
  const [was, now] = [pitchOf(c, "first"), pitchOf(c, "latest")];
  return c.act({
    kind: "undraft",
    why,
    reviewers: c.settings.pr.reviewers,
    title: { was: was.title, now: now.title },
    description: { was: was.description, now: now.description },
  });
}
