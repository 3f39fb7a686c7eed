import type { Immutable } from "immer";
import type { Message, Post } from "../decide/world.ts";
import type { FailureKind } from "../formats/result.ts";
import type { Finding } from "../task/context.ts";
import type { Question } from "../task/hold.ts";
import { type ItemSpec, WHOLE } from "../task/item.ts";
import type { Task } from "../task/task.ts";
import { clip } from "../text/sanitize.ts";
import { visibleText } from "../text/visible.ts";
import { placeOf, threadBackground } from "./background.ts";

/** The key under which a reviewer or planner is told why its last answer could not be read. No item has this id. */
export const UNREADABLE = "*unreadable";

export const CONFLICT = "The branch conflicts with its base. Nothing else is known to be wrong with the work.";

export const PUSHED_OVER =
  "A person rewrote the branch's history. What they removed must stay removed. Check that the task is still done.";

export const NO_JSON = "It does not end with the JSON that was asked for.";

export const REPLY =
  "Your final message is posted as the reply to what is not handled yet, so write it for those people.";
export const IF_QUESTION = "Where they only ask a question, answer it and change nothing.";
export const CHANGES_REQUESTED =
  "A review requests changes, and the last iteration made none. Make them. If they should not be made, set the status to `waiting` and say why.";
export const LAST_ATTEMPT =
  "If this one fails, a person takes over. In your final message, say what you believe the cause is, what you ruled out and what you would try next.";

export const BOTS_FOR_BUILDER = "Fix each one that is right. Where one is wrong, say why in your reply.";
export const BOTS_FOR_REVIEWER =
  "The builder was sent back with these. Check that each one that is right has been fixed.";

export const PATCH_FOR_BUILDER =
  "This earlier work waits for a person to apply it, and is not in the work tree. To alter a file's part of it, make that file's whole change again. If the checks cannot pass without it, set the status to `waiting` and say so.";
export const PATCH_FOR_REVIEWER =
  "The builder wrote this too. A person will be asked to apply it, so it is not in the diff and no check has run on it. Judge it as part of the change. The builder cannot take it back, so if it is merely not needed, say so without blocking.";

const KEPT = "Its work so far was kept.";

/** For the builder that follows a failed one. */
export const ADVICE: Partial<Record<FailureKind, string>> = {
  crash: KEPT,
  timeout: `${KEPT} Do less at once, and run nothing that waits or watches.`,
  silent: `${KEPT} Run nothing that waits or watches.`,
  context: `${KEPT} Do less at once, and read less.`,
  allowance: `${KEPT} Do less at once.`,
  unresolved: "Nothing was kept.",
  withheld: "Only what is on the branch now was kept.",
};

export const changesRefused = (refusals: string[]): string =>
  `None of that iteration's changes were kept. Make them again without these:\n${refusals.join("\n")}`;

export const failsOnBaseToo = (digest: string): string =>
  `This failure was there before the work began. If the task is to fix it, fix it. Otherwise leave it alone, and set the status to \`complete\` if the task is done: Ralph then waits for the base to be repaired.\n\n${digest}`;

export const failedInQueue = (why: string): string =>
  `Together with what is ahead of it in the queue, this branch failed: ${why}`;

export const setAside = (feedback: string, commit: string): string =>
  `${feedback}\n\nThat work was taken off the branch so that other items could go on. It is in commit ${commit}.`;

const UNANSWERED = "This is still unanswered:\n\n";

/** `unanswered` is earlier feedback that calls for a change. It may be an earlier answer of this function. */
export function nothingChanged(saidComplete: boolean, unanswered: string | undefined): string {
  if (unanswered) return UNANSWERED + unanswered.split(UNANSWERED).at(-1);
  return saidComplete
    ? "The last iteration said that it was complete, but the branch does not differ from its base. Make the change. If none is needed, set the status to `waiting` and say why."
    : "The last iteration changed no file. Make a change, or set the status to `complete` if the work is done, or to `waiting` if you need a person.";
}

const EARLIER = "\n\nWhat that iteration was sent to fix still stands:\n\n";

/** For an iteration of which nothing was kept. `earlier` may be an earlier answer of this function. */
export const withEarlier = (text: string, earlier: string | undefined): string =>
  earlier ? text + EARLIER + earlier.split(EARLIER).at(-1) : text;

export const listFindings = (findings: readonly Finding[]): string =>
  findings
    .map(({ file, line, blocking, text }) => {
      const place = file ? `${file}${line ? `:${line}` : ""}: ` : "";
      return `- ${blocking ? "" : "(optional) "}${place}${text}`;
    })
    .join("\n");

const MAX_REMARK = 20_000;
const FILES_NAMED = 50;

/** What a writer said, as prompts show it. Undefined when none of it is visible on GitHub. */
export function remarkOf(message: Message, answers: Question[], above: Post[] = []): string | undefined {
  const { author, thread, text } = message;
  const words = clip(visibleText(text), MAX_REMARK);
  const place = thread ? `, on ${placeOf(thread)} (thread ${thread.id})` : "";
  const asked = answers
    .map(({ text, item = WHOLE }) => `"${text}"${item === WHOLE ? "" : ` by item ${item}`}`)
    .join(" and ");
  const remark = `${author}${place}${asked && `, asked ${asked}`}:\n${words}`;
  return words ? [remark, ...threadBackground(message, above)].join("\n\n") : undefined;
}

export const linkedChanges = ({ title, id, branch }: Task, files: string[]): string =>
  `This builds on "${title}" in ${id.repo}, on the branch ${branch.name}, which changed: ${files.slice(0, FILES_NAMED).join(", ")}.`;

/** The issue for an item in another repository. `changes` say what the items that it depends on changed. */
export const linkedTaskText = ({ title, criteria }: Immutable<ItemSpec>, changes: string[]): string =>
  [`# ${title}`, criteria.map((line) => `- ${line}`).join("\n"), ...changes].join("\n\n");
