import { pullRequestTextOf } from "../../messages/pull-request-text.ts";
import { because } from "../../messages/reasons.ts";
import { type Case, meanwhile, type Rule, type Step } from "../context.ts";
import { allDone } from "../results/items.ts";
import { become } from "../speak.ts";

/** Opens the pull request once there is a commit, also for a task that is blocked, and follows it out of draft. */
export const propose: Rule = (c) => {
  const { ledger, branch } = c;
  const { pullRequest: proposal } = branch;
  if (!branch.usesPullRequests || c.hasEnded) return undefined;
  if (proposal?.state !== "open") {
    if (!c.hasWork) return undefined;
    // The body that it opens with stands until CI has finished.
    if (ledger.trial && !ledger.proposal && ledger.status === "running") become(c, "running", because.pending(c));
    const step = ledger.proposal
      ? c.lookAgainSoon()
      : c.act({
          kind: "openPullRequest",
          ...pullRequestTextOf(c, "first"),
          pr: c.settings.pr,
          why: "The branch has work on it.",
        });
    return c.isActive ? step : meanwhile(step);
  }

  const { number, url, draft } = proposal;
  const { pitch } = c.dossier;
  const undrafts = c.snapshot.done.filter((effect) => effect.kind === "undraft");
  if (undrafts.length && !draft && c.snapshot.refused?.effect !== "undraft") {
    if (pitch) pitch.first = pitch.latest;
    if (undrafts.some(({ reviewers }) => reviewers.length)) ledger.reviewersAsked = true;
  }
  if (ledger.proposal?.number === number && ledger.proposal.draft === draft) return undefined;
  const wasDraft = ledger.proposal?.draft ?? (c.settings.pr.draft && !branch.adopted);
  // Some CI skips drafts, so what it said so far is not its last word.
  if (wasDraft && !draft && ledger.head) Object.assign(ledger.head, { at: c.now, ranAsDraft: true });
  ledger.proposal = { number, url, draft };
  return "again";
};

/** A pull request that is already out of draft gets the agent's latest words, and its reviewers if it has had none. */
export const handOver: Rule = (c) => {
  if (c.ledger.proposal?.draft !== false || c.branch.adopted) return undefined;
  if (reviewersToAsk(c).length) return undraft(c, "The work is done.");
  const [was, now] = [pullRequestTextOf(c, "first"), pullRequestTextOf(c, "latest")];
  const outdated = was.title !== now.title || was.description !== now.description;
  return outdated ? undraft(c, "The agent has reworded the pull request.") : undefined;
};

const reviewersToAsk = (c: Case) => (allDone(c) && !c.ledger.reviewersAsked ? c.settings.pr.reviewers : []);

export function undraft(c: Case, why: string): Step {
  const [was, now] = [pullRequestTextOf(c, "first"), pullRequestTextOf(c, "latest")];
  return c.act({
    kind: "undraft",
    why,
    reviewers: reviewersToAsk(c),
    title: { was: was.title, now: now.title },
    description: { was: was.description, now: now.description },
  });
}
