import { writeFileSync } from "node:fs";
import type { Store } from "../../controller/ports.ts";
import type { Status } from "../../core/task/names.ts";
import { allRuns, questionsOf } from "../../core/task/queries.ts";
import { statusOf } from "../../core/task/status.ts";
import type { Task } from "../../core/task/task.ts";
import { peersOf } from "../partner.ts";
import { showFeedback } from "../state/feedback.ts";
import { writeRecord } from "../state/record.ts";
import type { LocalTask } from "../task.ts";
import type { Runs } from "./runs.ts";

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
      if (last && state.seq <= last.seq) return Promise.resolve(false);
      if (order) runs.keep(order);
      writeRecord(task.folder, state);
      task.state = state;
      mirror(task, state, last);
      task.emit({ kind: "record", state });
      const isUsed = ({ nonce }: { nonce: string }) => !allRuns(state).some((run) => run.nonce === nonce);
      for (const { nonce } of last ? allRuns(last).filter(isUsed) : []) runs.forget(nonce);
      if (order) runs.launch(order);
      return Promise.resolve(true);
    },
    peers: () => Promise.resolve(peersOf(task)),
  };
}

/** Brings the state files up to date with a record, or only those that differ from the `last`. */
function mirror({ folder, input }: LocalTask, state: Task, last?: Task): void {
  const [{ iteration }, status] = [state, statusOf(state)];
  if (iteration !== last?.iteration) writeFileSync(folder.iteration, `${iteration}\n`);
  if (status !== (last && statusOf(last))) writeFileSync(folder.status, `${WORDS[status]}\n`);
  const feedback = feedbackOf(state);
  if (feedback !== (last && feedbackOf(last))) showFeedback(folder, input, feedback);
}

function feedbackOf(task: Task): string {
  const questions = questionsOf(task).map(({ text }) => text);
  return [...Object.values(task.feedback), ...questions].flatMap((text) => (text ? `${text.trim()}\n` : [])).join("\n");
}
