import { readFeedback } from "../../local/state/feedback.ts";
import type { LocalHost } from "../../local/host.ts";
import { saveInput, tell } from "../../local/state/input.ts";
import type { LocalTask } from "../../local/task.ts";
import type { Ledger } from "../../core/formats/ledger.ts";
import type { Flags } from "./flags.ts";

/** Words after `retry` are directions whatever they begin with, be it "stop" or "go". */
export const asDirections = (words: string): string => `/ralph retry ${words}`;

export const isStuck = (ledger: Ledger | undefined): boolean =>
  ledger?.status === "blocked" || (ledger?.status === "stopped" && ledger.stoppedBy !== "idle");

const wantsApproval = (ledger: Ledger | undefined) =>
  ledger?.status === "waiting" && (ledger.hold?.kind === "plan" || ledger.hold?.kind === "flags");

/** The task that the user's words are for: a linked one while that needs a person, and else the user's own. */
export function addressee(main: LocalTask, tasks: LocalTask[]): LocalTask {
  const needsPerson = (ledger?: Ledger) =>
    isStuck(ledger) || wantsApproval(ledger) || ledger?.hold?.kind === "question";
  return tasks.find((task) => task !== main && needsPerson(task.state?.ledger)) ?? main;
}

/** Puts what the user did at the terminal into the commands that a writer would give on GitHub. */
export function steer({ main, tasks }: LocalHost, { directions, budget }: Flags, resuming: boolean): void {
  const task = addressee(main, tasks);
  const { folder, input } = task;
  const ledger = task.state?.ledger;
  const unheard = input.messages.some(({ id }) => !task.state?.dossier.heard.includes(id));
  if (ledger && budget !== undefined)
    for (const one of new Set([main, task])) tell(one.input, `/ralph budget ${budget}`);
  const answered = readFeedback(main.folder, main.input, (words) => tell(input, asDirections(words)));
  if (directions) tell(input, asDirections(directions));
  if (resuming && !answered && !directions && !unheard) {
    if (wantsApproval(ledger)) tell(input, "/ralph go");
    else if (isStuck(ledger) || ledger?.hold?.until) tell(input, "/ralph retry");
  }
  saveInput(folder, input);
  saveInput(main.folder, main.input);
}
