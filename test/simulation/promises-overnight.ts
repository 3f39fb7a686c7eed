import assert from "node:assert/strict";
import type { Publication } from "../../src/core/formats/change.ts";
import type { Order } from "../../src/core/formats/order.ts";
import { MINUTE } from "../../src/core/time.ts";
import { PEOPLES } from "./acts.ts";
import { LONG_FILE } from "./cast.ts";
import type { Script } from "./script.ts";
import type { Task } from "./world/task.ts";

/** No agent is sent before its blocker is closed, or told a lesson from work that has not merged. */
export function checkOrder({ repository: { tasks }, text, messages, id }: Task, { prompt }: Order) {
  const isLetGo = messages.some((message) => message.text === "/ralph go");
  assert(
    !text.startsWith("Blocked by") || tasks[0]!.wasClosed || isLetGo,
    "A task began before its blocker was closed.",
  );
  for (const [, key] of prompt.matchAll(/Lesson of task (\d+)/g))
    assert(key === id.key || tasks[Number(key) - 1]!.pull?.merged, "A lesson came from work that has not merged.");
}

/** A replica that froze may act on what it read before the pause. */
export function checkPause({ repository: { pause, world } }: Task, { faults }: Script) {
  const isLate = pause && world.clock.now > pause.since! + MINUTE;
  assert(!isLate || faults.stall > 0, "Something was started or merged during a pause.");
}

export function checkPeoplesLine({ repository: { git }, head }: Task, { parents }: Publication) {
  const hasLine = (commit: string) => git.get(commit).tree[LONG_FILE]?.includes(PEOPLES);
  assert(
    !hasLine(parents[0]!) || parents.length > 1 || hasLine(head!),
    "Nothing is lost: a merge dropped a person's line.",
  );
}

export function checkHandOver({ repository, latest, id }: Task) {
  if (!latest?.next) return;
  const opened = repository.tasks.filter(({ marker }) => marker?.endsWith(`-${id.key}-next`));
  assert(
    opened.length === 1 && opened[0]!.latest && opened[0]!.id.key === latest.next.key,
    "Research did not hand over just once.",
  );
}
