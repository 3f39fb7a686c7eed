import { mergePossible } from "../../task/transitions/pull-request.ts";
import type { Task } from "../../task/task.ts";
import { pausesMerges } from "../../task/watch.ts";
import type { DecisionContext } from "../context.ts";
import { type Rule, wait } from "../step.ts";

/** The task whose merge broke the base, for as long as that lasts. Of several, every controller names the same one. */
export function pausedBy({ task, settings, host, fact }: DecisionContext): Task | undefined {
  if (!settings.merge.watch || host.local) return undefined;
  return fact("peers")
    .filter((peer) => peer.base === task.base && pausesMerges(peer))
    .sort((a, b) => Number(a.id.key) - Number(b.id.key))[0];
}

export const awaitGreenBase: Rule = (context) => {
  const { watch, pullRequest } = pausedBy(context) ?? {};
  if (!watch) return undefined;
  return [mergePossible(false), wait({ kind: "merge-paused", names: watch.failing, after: pullRequest?.number })];
};
