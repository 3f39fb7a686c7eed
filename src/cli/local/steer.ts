import { hearFeedback } from "../../local/state/feedback.ts";
import type { LocalHost } from "../../local/host.ts";
import { saveJob, tell } from "../../local/state/input.ts";
import type { Site } from "../../local/task.ts";
import type { Ledger } from "../../core/model/ledger.ts";
import type { Flags } from "./flags.ts";

/** Words after `retry` are directions whatever they begin with, be it "stop" or "go". */
export const asDirections = (words: string): string => `/ralph retry ${words}`;

export const isStuck = (ledger: Ledger | undefined): boolean =>
  ledger?.status === "blocked" || (ledger?.status === "stopped" && ledger.stoppedBy !== "idle");

const wantsApproval = (ledger: Ledger | undefined) =>
  ledger?.status === "waiting" && (ledger.hold?.kind === "plan" || ledger.hold?.kind === "flags");

/** The task that the user's words are for: a linked one while that needs a person, and else the user's own. */
export function addressee(main: Site, sites: Site[]): Site {
  const needsPerson = (ledger?: Ledger) =>
    isStuck(ledger) || wantsApproval(ledger) || ledger?.hold?.kind === "question";
  return sites.find((site) => site !== main && needsPerson(site.state?.ledger)) ?? main;
}

/** Puts what the user did at the terminal into the commands that a writer would give on GitHub. */
export function steer({ main, sites }: LocalHost, { directions, budget }: Flags, resuming: boolean): void {
  const site = addressee(main, sites);
  const { folder, job } = site;
  const ledger = site.state?.ledger;
  const unheard = job.messages.some(({ id }) => !site.state?.dossier.heard.includes(id));
  if (ledger && budget !== undefined) for (const one of new Set([main, site])) tell(one.job, `/ralph budget ${budget}`);
  const answered = hearFeedback(main.folder, main.job, (words) => tell(job, asDirections(words)));
  if (directions) tell(job, asDirections(directions));
  if (resuming && !answered && !directions && !unheard) {
    if (wantsApproval(ledger)) tell(job, "/ralph go");
    else if (isStuck(ledger) || ledger?.hold?.until) tell(job, "/ralph retry");
  }
  saveJob(folder, job);
  saveJob(main.folder, main.job);
}
