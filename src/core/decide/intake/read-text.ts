import { WHOLE } from "../../task/item.ts";
import { branchRead } from "../../task/transitions/branch.ts";
import { progressNoted, textRead } from "../../task/transitions/conversation.ts";
import { listRead, plainTaskRead } from "../../task/transitions/items.ts";
import { clip } from "../../text/sanitize.ts";
import { visibleText } from "../../text/visible.ts";
import type { Rule } from "../step.ts";
import type { Message } from "../world.ts";
import { parseCommand } from "./command.ts";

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
  ({ task, tracker, fact }) => {
    const { text, notes = "", ...issue } = fact("taskText");
    const before = isNew ? (tracker.triggerLabel?.at ?? (task.origin ? task.createdAt : 0)) : task.updatedAt;
    const isRemark = (message: Message) => !parseCommand(message.text) && !message.thread && !message.requestsChanges;
    const earlier = tracker.messages.filter((message) => message.at < before || (isNew && isRemark(message)));
    const title = clip(visibleText(issue.title), MAX_TITLE);
    const raw = [text, ...earlier.map((message) => message.text)].join("");
    // What `readItems` is about to refuse is not worth cleaning, which can take a second for each comment.
    const whole =
      isNew && raw.length > MAX_TASK_TEXT
        ? raw.slice(0, MAX_TASK_TEXT + 1)
        : [`# ${title}`, visibleText(text), ...earlier.flatMap(quoted)].join("\n\n");
    return [
      textRead({ title, text: whole, handledComments: earlier.map(({ id }) => id) }),
      progressNoted("Earlier", notes),
    ];
  };

function quoted({ author, text, thread }: Message): string[] {
  const command = parseCommand(text);
  const words = visibleText(command ? ("text" in command ? command.text : "") : text);
  return words ? [`## Comment by ${author}${thread ? ` on ${thread.path}` : ""}\n\n${words}`] : [];
}

/** A list can be read again. A plan cannot, so what is left of it is done as one item. */
const recoverItems: Rule = ({ task, fact }) => {
  if (task.items.every(({ id }) => id === WHOLE)) return undefined;
  const list = fact("list", task.branch.start, task.text ?? "");
  return list && "items" in list ? listRead(list) : plainTaskRead();
};
