import type { Change } from "../../formats/change.ts";
import { syncBoxes, withoutTicks } from "../../task-lists/markdown/boxes.ts";
import { hasCommits, itemsThatAre } from "../../task/queries.ts";
import type { DecisionContext } from "../context.ts";
import type { Rule } from "../step.ts";
import { commitChore } from "./commits.ts";

const decode = (base64: string) => Buffer.from(base64, "base64").toString();

/** With nothing left to run, the task file catches up with the items. */
export const tickBoxes: Rule = (context) => {
  const changes = hasCommits(context.task) ? withBoxes(context, context.tip, []) : [];
  return changes.length > 0 && commitChore("ticks", context.tip, changes);
};

/** An agent's changes, less a task file in which it only moved ticks: those are no work. */
export function withoutTicksAlone({ task, fact }: DecisionContext, commit: string, changes: Change[]): Change[] {
  return changes.filter((change) => {
    if (change.path !== task.taskFile || !("content" in change)) return true;
    const before = fact("file", commit, change.path) ?? "";
    return withoutTicks(change.path, before) !== withoutTicks(change.path, decode(change.content));
  });
}

/** These changes to a commit, with the task file's boxes ticked for the items that are done. */
export function withBoxes({ task, fact }: DecisionContext, commit: string, changes: Change[]): Change[] {
  const path = task.taskFile;
  const own = changes.find((change) => change.path === path);
  if (!path || (own && !("content" in own))) return changes;
  const text = own ? decode(own.content) : fact("file", commit, path);
  if (text === undefined) return changes;

  const done = new Set(itemsThatAre(task, "done").map((item) => item.id));
  const boxes = task.specs.map(({ id, title }) => ({ id, title, done: done.has(id) }));
  const synced = syncBoxes(path, text, boxes);
  if (synced === text) return changes;
  const content = Buffer.from(synced).toString("base64");
  return [...changes.filter((change) => change !== own), { path, mode: own?.mode ?? "100644", content }];
}
