import { writeFileSync } from "node:fs";
import type { Store } from "../../controller/ports.ts";
import type { Ledger } from "../../core/formats/ledger.ts";
import type { State } from "../../core/formats/task-context.ts";
import type { Status } from "../../core/task/names.ts";
import { showFeedback } from "../state/feedback.ts";
import { earlierLedgers, writeRecord } from "../state/record.ts";
import type { Runs } from "./runs.ts";
import type { LocalTask } from "../task.ts";

/** `status.txt` has the agent's four words. */
const WORDS: Record<Status, string> = {
  running: "running",
  waiting: "waiting",
  ready: "complete",
  merged: "complete",
  blocked: "error",
  stopped: "error",
};

export function localStore(task: LocalTask, runs: Runs): Store {
  let peers: Ledger[] | undefined;
  let mirrored = false;
  return {
    load() {
      // A crash may have come between a record and its files.
      if (task.state && !mirrored) mirror(task, task.state);
      mirrored = true;
      return Promise.resolve(task.state);
    },
    append(state, order) {
      const last = task.state;
      if (last && state.ledger.seq <= last.ledger.seq) return Promise.resolve(false);
      if (order) runs.keep(order);
      writeRecord(task.folder, state);
      task.state = state;
      mirror(task, state, last);
      task.emit({ kind: "record", state });
      const isUsed = ({ nonce }: { nonce: string }) => !state.ledger.inFlight.some((flight) => flight.nonce === nonce);
      for (const { nonce } of last?.ledger.inFlight.filter(isUsed) ?? []) runs.forget(nonce);
      if (order) runs.launch(order);
      return Promise.resolve(true);
    },
    peers: () => Promise.resolve((peers ??= earlierLedgers(task.folder))),
  };
}

/** Brings the state files up to date with a record, or only those that differ from the `last`. */
function mirror({ folder, input }: LocalTask, state: State, last?: State): void {
  const { iteration, status } = state.ledger;
  if (iteration !== last?.ledger.iteration) writeFileSync(folder.iteration, `${iteration}\n`);
  if (status !== last?.ledger.status) writeFileSync(folder.status, `${WORDS[status]}\n`);
  const feedback = feedbackOf(state);
  if (feedback !== (last && feedbackOf(last))) showFeedback(folder, input, feedback);
}

function feedbackOf({ ledger, dossier }: State): string {
  const question = ledger.hold?.kind === "question" ? dossier.question : undefined;
  return [...Object.values(dossier.feedback), question].flatMap((text) => (text ? `${text.trim()}\n` : [])).join("\n");
}
