import { sanitizeMarkdown } from "../text/sanitize.ts";
import { paragraphs } from "./comments.ts";
import { shortSha } from "./format.ts";
import { blockquote } from "./inline.ts";

const MAX_REPLY = 8000;
const UNCHANGED = "The agent read this, and changed nothing.";
const HOLDS_MERGE = "Auto-merge now waits until a writer comments `/ralph go` or approves.";

/** What was done about a review thread's lines. `changed` names the commits. */
type Changes =
  | { kind: "nothing" | "other-files" | "other-lines" }
  | { kind: "here" | "same-file"; changed: string }
  | { kind: "unknown"; tip: string };

export const changesSince = (since: string, tip: string, commits: number): string =>
  commits > 1 ? `Changed between ${shortSha(since)} and ${shortSha(tip)}` : `Changed in ${shortSha(tip)}`;

function describe(changes: Changes): string {
  switch (changes.kind) {
    case "nothing":
      return UNCHANGED;
    case "other-files":
      return "This file is as it was.";
    case "other-lines":
      return "These lines are as they were.";
    case "same-file":
      return `${changes.changed}, elsewhere in this file.`;
    case "unknown":
      return `The branch is now at ${shortSha(changes.tip)}.`;
    case "here":
      return `${changes.changed}.`;
  }
}

/** The agent's words, and then what Ralph itself can see. */
export const threadComment = (answer: string | undefined, changes: Changes, holdsMerge: boolean): string =>
  paragraphs(answer && sanitizeMarkdown(answer, MAX_REPLY), describe(changes), holdsMerge && HOLDS_MERGE);

export function replyComment(to: string, words: string, flags: { isAnswer: boolean; holdsMerge: boolean }): string {
  const mention = /^[\w-]+$/.test(to) ? `@${to} ` : "";
  return paragraphs(
    words ? `${mention}**The agent replies:**` : mention + UNCHANGED,
    words && blockquote(words, MAX_REPLY),
    [words && flags.isAnswer && "It changed no file.", flags.holdsMerge && HOLDS_MERGE].filter(Boolean).join(" "),
  );
}
