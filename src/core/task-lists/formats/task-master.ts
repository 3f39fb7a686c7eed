import { sanitizeLine } from "../../text/sanitize.ts";
import type { Entry, Problem } from "../entry.ts";

/**
 * The tag to read in Task Master's `tasks.json`, which holds a list under each. The choice never depends on what is
 * open: once one list was finished, its ticks would go to another.
 */
export function tagIn(data: object): { tag: string; tasks: unknown[]; note?: string } | Problem | undefined {
  const lists = Object.entries(data).flatMap(([tag, value]) => {
    const { tasks } = Object(value) as { tasks?: unknown };
    return Array.isArray(tasks) && tasks.length > 0 ? { tag, tasks } : [];
  });
  if (lists.length < 2) return lists[0];
  const master = lists.find(({ tag }) => tag === "master");
  const others = sanitizeLine(lists.flatMap(({ tag }) => (tag === "master" ? [] : tag)).join(", "), 200);
  const note = `Of several tags, only \`master\` is read. To work on another (${others}), copy it to a file of its own.`;
  return master ? { ...master, note } : { problem: note };
}

/** Subtasks count from 1 in each task, and name each other by that number alone. Elsewhere they are `3.1`. */
export function withSubtasks(task: Entry, subtasks: Entry[]): Entry {
  const siblings = new Set(subtasks.map(({ label }) => label));
  const prefix = task.label === undefined ? "" : `${task.label}.`;
  const inFull = (id: string) => (siblings.has(id) && !id.includes(".") ? prefix + id : id);
  const children = subtasks.map((subtask) => {
    const label = subtask.label && inFull(subtask.label);
    const needs = subtask.needs?.map(inFull).filter((id) => id !== label && id !== task.label);
    // For Task Master a task that is done is done, whatever its subtasks say.
    return { ...subtask, label, needs, done: subtask.done || (task.done && !subtask.optional) };
  });
  const own = new Set(children.map(({ label }) => label));
  const needs = task.needs?.filter((id) => !own.has(id));
  return { ...task, children, needs, ownWork: children.every(({ optional }) => optional) };
}
