import type { Watch } from "../task/watch.ts";
import { listOf, shortSha } from "./format.ts";
import { phrase } from "./inline.ts";

/** What a merged task's reason says of the base. Nothing, unless the merge broke it. */
export function describeWatch(watch: Watch | undefined, base: string): string {
  if (!watch?.failing.length) return "";
  const { commit, failing, revert, ended } = watch;
  const failure = ` ${listOf(failing)} passed just before, and failed on the merge commit ${shortSha(commit)}.`;
  if (ended)
    return `${failure}${revert?.number ? ` Ralph opened the revert #${revert.number}.` : ""} Auto-merge is no longer paused.`;
  return `${failure} ${nextStep(revert, base)} Auto-merge is paused until ${base} is green.`;
}

function nextStep(revert: Watch["revert"], base: string): string {
  if (!revert) return "Ralph is running it again.";
  if (revert.refused !== undefined)
    return `Ralph could not open a revert. ${phrase(revert.refused, 500)} Revert the merge yourself, or fix ${base}.`;
  if (!revert.number) return "Ralph is opening a revert.";
  return revert.conflicts
    ? `The revert #${revert.number} conflicts with later changes: resolve them and merge it, or fix ${base} another way.`
    : `Merge the revert #${revert.number}, or fix ${base} another way.`;
}
