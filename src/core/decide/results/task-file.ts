import { syncBoxes, withoutTicks } from "../../task-lists/markdown/boxes.ts";
import type { Change } from "../../formats/change.ts";
import type { Case } from "../context.ts";
import { itemsThatAre } from "./items.ts";

const decode = (base64: string) => Buffer.from(base64, "base64").toString();

/** The agent's changes, less a task file in which it only moved ticks: those are no work. */
export function realChanges(c: Case, commit: string, changes: Change[]): Change[] {
  return changes.filter((change) => {
    if (change.path !== c.dossier.taskFile || !("content" in change)) return true;
    const before = c.fact("file", commit, change.path) ?? "";
    return withoutTicks(change.path, before) !== withoutTicks(change.path, decode(change.content));
  });
}

/** These changes to a commit, with the task file's boxes set as the ledger has them. */
export function withBoxes(c: Case, commit: string, changes: Change[]): Change[] {
  const path = c.dossier.taskFile;
  const own = changes.find((change) => change.path === path);
  if (!path || (own && !("content" in own))) return changes;
  const text = own ? decode(own.content) : c.fact("file", commit, path);
  if (text === undefined) return changes;

  const done = new Set(itemsThatAre(c, "done").map((item) => item.id));
  const boxes = c.dossier.specs.map(({ id, title }) => ({ id, title, done: done.has(id) }));
  const synced = syncBoxes(path, text, boxes);
  if (synced === text) return changes;
  const content = Buffer.from(synced).toString("base64");
  return [...changes.filter((change) => change !== own), { path, mode: own?.mode ?? "100644", content }];
}
