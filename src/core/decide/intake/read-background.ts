import { linkedIssueText } from "../../prompts/background.ts";
import { loopHistoryText } from "../../prompts/memory.ts";
import { hasBegun } from "../../task/queries.ts";
import { linkedIssuesRead, loopHistoryRead } from "../../task/transitions/conversation.ts";
import { referencesIn } from "../../text/references.ts";
import type { DecisionContext } from "../context.ts";
import type { Rule } from "../step.ts";
import type { Message, Moment, Post } from "../world.ts";

const MAX_LINKS = 5;

/** Reads the issues that a text links to, as they stood when a writer vouched for it. Their own links are not followed. */
export const readLinkedIssues =
  (visible: string, moment: Moment): Rule =>
  ({ task, fact, prefetch }) => {
    const own = [Number(task.id.key), task.pullRequest?.number];
    const numbers = referencesIn(visible, task.id.repo)
      .filter((number) => !own.includes(number))
      .slice(0, MAX_LINKS);
    for (const number of numbers) prefetch("linkedIssue", number, moment);
    const read = numbers.flatMap((number) => {
      const issue = fact("linkedIssue", number, moment);
      return issue ? [{ number, text: linkedIssueText(number, issue) }] : [];
    });
    return read.length > 0 && linkedIssuesRead(read);
  };

/** An issue of a backlog is a person's own task, and has no history. */
export const readLoopHistory: Rule = ({ task, fact }) => {
  if (!task.origin?.loop || !task.origin.filed || hasBegun(task)) return undefined;
  const history = fact("loopHistory", task.origin.loop);
  return history && loopHistoryRead(loopHistoryText(history));
};

export const postsAbove = ({ fact }: DecisionContext, { id, thread }: Message): Post[] =>
  thread?.isReply ? fact("thread", id) : [];
