import { MINUTE, SECOND } from "../../time.ts";
import type { DecisionContext } from "../context.ts";

/**
 * When to ask again whether there is a conflict. The first read after the head or the base has moved only makes GitHub start
 * to work it out, and no event says when it has. Undefined once it is known, or has taken a minute.
 */
export function nextConflictCheck({ task, branch: { pullRequest }, now }: DecisionContext): number | undefined {
  if (pullRequest?.merge !== "unknown") return undefined;
  const waited = now - (pullRequest.unknownSince ?? task.branch.head?.at ?? 0);
  return waited < MINUTE ? now + Math.max(waited / 2, SECOND) : undefined;
}
