import { hearFeedback } from "../../adapters/local/feedback.ts";
import { saveJob, tell } from "../../adapters/local/job.ts";
import type { Site } from "../../adapters/local/site.ts";
import type { Ledger } from "../../core/model/ledger.ts";
import type { Flags } from "./flags.ts";

/** Words after `retry` are directions whatever they begin with, be it "stop" or "go". */
export const asDirections = (words: string): string => `/ralph retry ${words}`;

export const isStuck = (ledger: Ledger | undefined): boolean =>
  ledger?.status === "blocked" || ledger?.status === "stopped";

const wantsApproval = (ledger: Ledger | undefined) =>
  ledger?.status === "waiting" && (ledger.hold?.kind === "plan" || ledger.hold?.kind === "flags");

/** The task that the user's words are for: a linked one while that needs a person, and else the user's own. */
export function addressee(main: Site, sites: Site[]): Site {
  const needsPerson = (ledger?: Ledger) =>
    isStuck(ledger) || wantsApproval(ledger) || ledger?.hold?.kind === "question";
  return sites.find((site) => site !== main && needsPerson(site.state?.ledger)) ?? main;
}

/** Puts what the user did at the terminal into the commands that a writer would give on GitHub. */
export function steer(site: Site, { directions, budget }: Flags, resuming: boolean): void {
  const { folder, job } = site;
  const ledger = site.state?.ledger;
  const unheard = job.messages.some(({ id }) => !site.state?.dossier.heard.includes(id));
  if (ledger && budget !== undefined) tell(job, `/ralph budget ${budget}`);
  const answered = hearFeedback(folder, job, asDirections);
  if (directions) tell(job, asDirections(directions));
  if (resuming && !answered && !directions && !unheard) {
    if (wantsApproval(ledger)) tell(job, "/ralph go");
    else if (isStuck(ledger) || ledger?.hold?.until) tell(job, "/ralph retry");
  }
  saveJob(folder, job);
}
