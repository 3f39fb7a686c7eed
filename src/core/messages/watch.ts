import { MAX_DIGEST_CHARACTERS } from "../ci-logs/digest.ts";
import type { Revert } from "../decide/effects.ts";
import type { Watch } from "../task/watch.ts";
import { codeBlock } from "../text/sanitize.ts";
import { addressed, paragraphs } from "./comments.ts";
import { listOf, shortSha } from "./format.ts";
import { name } from "./inline.ts";
import { pullRequestTextOf } from "./pull-request-text.ts";
import { explain } from "./reasons.ts";
import type { View } from "./view.ts";

export const revertComment = (view: View): string =>
  paragraphs(
    addressed(view, `**This merge broke ${name(view.branch.base.name, 100)}.** ${explain(view)}`),
    view.task.baseDigest && codeBlock(view.task.baseDigest, 4000),
  );

export function revertText(
  view: View,
  { commit, failing }: Watch,
): Pick<Revert, "title" | "message" | "body" | "conflictNote"> {
  const { task, branch } = view;
  const base = name(branch.base.name, 100);
  const merged = `#${branch.pullRequest?.number}`;
  const title = `Revert "${pullRequestTextOf(view, "latest").title}"`;
  return {
    title,
    message: `${title}\n\nThis reverts ${merged}, which was merged as ${commit}.\n`,
    body: paragraphs(
      `This reverts ${merged}. ${listOf(failing)} passed on ${base} just before that merge, and failed on its commit, ${shortSha(commit)}:`,
      codeBlock(task.baseDigest ?? "", MAX_DIGEST_CHARACTERS),
      `Ralph does not merge this pull request. Merge it, or close it and fix ${base} another way. Auto-merge is paused until ${base} is green.`,
    ),
    conflictNote: `**This revert conflicts with later changes on ${base}.** Resolve the conflicts before you merge it.`,
  };
}
