import { hasBegun } from "../../task/queries.ts";
import { hasEnded } from "../../task/status.ts";
import type { Task } from "../../task/task.ts";
import { blockersRead } from "../../task/transitions/order.ts";
import { blockersIn } from "../../text/blocked-by.ts";
import { SECOND } from "../../time.ts";
import { block } from "../say.ts";
import { poll, type Rule, wait } from "../step.ts";
import { MAX_TASK_TEXT } from "./read-text.ts";

const MAX_BLOCKERS = 50;
/** For the merge that closed an issue to show on the base. */
const MERGE_SHOWS_IN = 5 * SECOND;

/** Keeps a task from beginning until the issues that block it are closed as completed. */
export const awaitBlockers: Rule = ({ task, branch, host, now, fact }) => {
  const { text = "" } = task;
  if (hasBegun(task) || task.ignoresBlockers || host.local || branch.adopted || text.length > MAX_TASK_TEXT) return;
  // A linked task's text is a planner's.
  const numbers = task.origin?.parent ? [] : blockersIn(text, task.id.repo);
  if (numbers.includes(0)) return block({ kind: "bad-blocker", number: 0, why: "elsewhere" });
  if (numbers.length > MAX_BLOCKERS) return block({ kind: "too-many-blockers", limit: MAX_BLOCKERS });

  const blockers = fact("blockers", numbers);
  for (const { number, state } of blockers)
    if (state === "not-planned" || state === "missing") return block({ kind: "bad-blocker", number, why: state });

  const open = [...new Set(blockers.filter(({ state }) => state === "open").map(({ number }) => number))];
  if (open.length) {
    const cycle = cycleThrough(Number(task.id.key), open, fact("peers"));
    return [
      blockersRead(open),
      cycle ? block({ kind: "blocker-cycle", numbers: cycle }) : wait({ kind: "awaiting-blockers" }),
    ];
  }
  const shownAt = Math.max(0, ...blockers.map(({ closedAt = 0 }) => closedAt + MERGE_SHOWS_IN));
  if (now < shownAt) return wait(undefined, shownAt);
  // The base was read before the blockers were, and so perhaps before the last of them merged.
  const head = blockers.length ? fact("head", branch.base.name) : branch.base.head;
  return head === branch.base.head ? blockersRead([]) : poll;
};

/** The shortest way from a task back to itself, through what other tasks have recorded that they wait for. */
function cycleThrough(own: number, blockers: number[], peers: Task[]): number[] | undefined {
  const waiting = new Map(peers.filter((peer) => !hasEnded(peer)).map((peer) => [Number(peer.id.key), peer.blockedBy]));
  const paths = new Map(blockers.map((number) => [number, [own, number]]));
  // A map's loop also meets the entries that are added during it.
  for (const [number, path] of paths) {
    if (number === own) return path;
    for (const next of waiting.get(number) ?? []) if (!paths.has(next)) paths.set(next, [...path, next]);
  }
  return undefined;
}
