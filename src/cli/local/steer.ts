import { holdOf } from "../../core/task/queries.ts";
import { isActive } from "../../core/task/status.ts";
import type { Task } from "../../core/task/task.ts";
import type { LocalHost } from "../../local/host.ts";
import { readFeedback } from "../../local/state/feedback.ts";
import { addMessage, saveInput } from "../../local/state/input.ts";
import type { LocalTask } from "../../local/task.ts";
import type { Flags } from "./flags.ts";

/** Words after `retry` count as directions, even if they begin with a command such as "stop" or "go". */
export const asDirections = (words: string): string => `/ralph retry ${words}`;

export const isStuck = (task: Task | undefined): boolean =>
  task?.lifecycle.kind === "blocked" || (task?.lifecycle.kind === "stopped" && task.lifecycle.by !== "idle");

const wantsApproval = (task: Task) => isActive(task) && (task.stage === "accepting-flags" || !!holdOf(task, "plan"));

/** The task that the user's words are for: a linked one while that needs a person, and else the user's own. */
export function addressee(main: LocalTask, tasks: LocalTask[]): LocalTask {
  const needsPerson = (task: Task) => isStuck(task) || wantsApproval(task) || holdOf(task, "question");
  return tasks.find((task) => task !== main && task.state && needsPerson(task.state)) ?? main;
}

/** Puts what the user did at the terminal into the commands that a writer would give on GitHub. */
export function steer({ main, tasks }: LocalHost, { directions, budget }: Flags, resuming: boolean): void {
  const task = addressee(main, tasks);
  const { folder, input, state } = task;
  const unhandled = input.messages.some(({ id }) => !state?.handledComments.includes(id));
  if (state && budget !== undefined)
    for (const one of new Set([main, task])) addMessage(one.input, `/ralph budget ${budget}`);
  const answered = readFeedback(main.folder, main.input, (words) => addMessage(input, asDirections(words)));
  if (directions) addMessage(input, asDirections(directions));
  if (state && resuming && !answered && !directions && !unhandled) {
    if (wantsApproval(state)) addMessage(input, "/ralph go");
    else if (isStuck(state) || state.holds.some(({ until }) => until)) addMessage(input, "/ralph retry");
  }
  saveInput(folder, input);
  saveInput(main.folder, main.input);
}
