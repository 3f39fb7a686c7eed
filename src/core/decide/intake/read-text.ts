import { placeOf, threadBackground } from "../../prompts/background.ts";
import { WHOLE } from "../../task/item.ts";
import { branchRead } from "../../task/transitions/branch.ts";
import { progressNoted, textRead } from "../../task/transitions/conversation.ts";
import { listRead, plainTaskRead } from "../../task/transitions/items.ts";
import { quote } from "../../text/quote.ts";
import { clip } from "../../text/sanitize.ts";
import { visibleText } from "../../text/visible.ts";
import type { DecisionContext } from "../context.ts";
import type { Rule } from "../step.ts";
import type { Message, Post } from "../world.ts";
import { parseCommand } from "./command.ts";
import { postsAbove, readLinkedIssues } from "./read-background.ts";

export const MAX_TASK_TEXT = 500_000;
const MAX_TITLE = 200;

/** Reads the issue once, as it stood when it was labelled. It is read again only for a task whose records are gone. */
export const readText: Rule = ({ task, branch, prefetch, now }) => {
  const isNew = task.branch.name === "";
  if (isNew) prefetch("checks", branch.base.head);
  return [
    isNew && branchRead(branch.name, branch.base.head, branch.head, now),
    task.text === undefined && [readIssue({ isNew }), !isNew && recoverItems],
  ];
};

const readIssue =
  ({ isNew }: { isNew: boolean }): Rule =>
  (context) => {
    const { task, tracker, fact, prefetch } = context;
    const { text, notes = "", labelled, reporterComments = [], commentsLeftOut, ...issue } = fact("taskText");
    const before = isNew ? (tracker.triggerLabel?.at ?? (task.origin ? task.createdAt : 0)) : task.updatedAt;
    const isRemark = (message: Message) => !parseCommand(message.text) && !message.thread && !message.requestsChanges;
    const earlier = tracker.messages.filter((message) => message.at < before || (isNew && isRemark(message)));
    const title = clip(visibleText(issue.title), MAX_TITLE);
    const read = { title, handledComments: earlier.map(({ id }) => id), commentsLeftOut: commentsLeftOut || undefined };
    const comments: (Post | Message)[] = [...reporterComments, ...earlier].sort((a, b) => a.at - b.at);
    const raw = [text, ...comments.map((comment) => comment.text)].join("");
    // What `readItems` is about to refuse is not worth cleaning, which can take a second for each comment.
    if (isNew && raw.length > MAX_TASK_TEXT) return textRead({ ...read, text: raw.slice(0, MAX_TASK_TEXT + 1) });

    for (const { id, thread } of earlier) if (thread?.isReply) prefetch("thread", id);
    const said = comments.flatMap((comment) =>
      "acknowledged" in comment ? byWriter(context, comment) : byReporter(comment),
    );
    const own = [`# ${title}`, visibleText(text)];
    const whole = [...own, ...said.flatMap(({ heading, words, background }) => [heading, words, ...background])];
    return [
      textRead({ ...read, text: whole.join("\n\n") }),
      labelled && readLinkedIssues([...own, ...said.map(({ words }) => words)].join("\n\n"), labelled),
      progressNoted("Earlier", notes),
    ];
  };

type Said = { heading: string; words: string; background: string[] };

function byWriter(context: DecisionContext, message: Message): Said[] {
  const { author, text, thread } = message;
  const command = parseCommand(text);
  const words = visibleText(command ? ("text" in command ? command.text : "") : text);
  const heading = `## Comment by ${author}${thread ? ` on ${placeOf(thread)}` : ""}`;
  return words ? [{ heading, words, background: threadBackground(message, postsAbove(context, message)) }] : [];
}

/** The label vouches for it as a part of the report. It is quoted, so that it chooses nothing about the task. */
function byReporter({ author, text = "" }: Post): Said[] {
  const words = visibleText(text);
  return words ? [{ heading: `## Comment by ${author}, who reported this`, words: quote(words), background: [] }] : [];
}

/** A list can be read again. A plan cannot, so what is left of it is done as one item. */
const recoverItems: Rule = ({ task, fact }) => {
  if (task.items.every(({ id }) => id === WHOLE)) return undefined;
  const list = fact("list", task.branch.start, task.text ?? "");
  return list && "items" in list ? listRead(list) : plainTaskRead();
};
