import { sum } from "../../budget/spend.ts";
import { newTask } from "../../task/transitions/lifecycle.ts";
import type { Task } from "../../task/task.ts";

/**
 * A standing backlog before it reads its list again. It keeps what it has spent and been told, and nothing that was
 * said of the last round's items or commits. `linked` are that round's tasks in other repositories.
 */
export function nextRound(task: Task, linked: Task[]): Task {
  const { id, asker, triggerLabelId, mode, iterations, title, text, createdAt } = task;
  const { seq, iteration, renewedAt, maxAttempts, history, choices } = task;
  const { progress, directions, directed, remarks, handledComments } = task;
  const total = (part: "costUsd" | "heldUsd" | "unpriced") => sum(...[task, ...linked].map(({ spend }) => spend[part]));
  return {
    ...newTask(id, { asker, triggerLabelId, mode, iterations, title, text }, createdAt),
    ...{ seq, iteration, renewedAt, maxAttempts, history, choices },
    ...{ progress, directions, directed, remarks, handledComments },
    stage: task.stage === "planning" ? "planning" : "reading",
    spend: { ...task.spend, costUsd: total("costUsd"), heldUsd: total("heldUsd"), unpriced: total("unpriced") },
  };
}
