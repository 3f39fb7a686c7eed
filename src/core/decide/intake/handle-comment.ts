import { HELP, REPLIES, statusComment } from "../../messages/comments.ts";
import { LESSON_REPLIES } from "../../messages/lessons.ts";
import { remarkOf } from "../../prompts/feedback.ts";
import type { Cause } from "../../task/causes.ts";
import { keptLessons } from "../../task/lessons.ts";
import { holdOf, isList, questionsOf, verificationOf } from "../../task/queries.ts";
import { isActive } from "../../task/status.ts";
import { attemptsRenewed } from "../../task/transitions/attempts.ts";
import {
  commentHandled,
  directionsGiven,
  goAheadGiven,
  requestMade,
  remarkAdded,
} from "../../task/transitions/conversation.ts";
import { holdsReleased, questionsAnswered } from "../../task/transitions/holds.ts";
import { listEdited, planAccepted } from "../../task/transitions/items.ts";
import { budgetSet, taskStopped } from "../../task/transitions/lifecycle.ts";
import { blockersIgnored } from "../../task/transitions/order.ts";
import { patchDeclined } from "../../task/transitions/patch.ts";
import { flagsAccepted } from "../../task/transitions/pull-request.ts";
import { sanitizeLine } from "../../text/sanitize.ts";
import { visibleText } from "../../text/visible.ts";
import type { DecisionContext } from "../context.ts";
import { acceptList } from "../lifecycle/hand-over.ts";
import { resume } from "../lifecycle/stop-or-resume.ts";
import { askForUpdate } from "../lifecycle/update-branch.ts";
import { forget } from "../results/lessons.ts";
import { editList } from "../runs/next-item.ts";
import { say } from "../say.ts";
import type { Rule, Step } from "../step.ts";
import { lookAfresh } from "../verify/rerun.ts";
import type { Message } from "../world.ts";
import { type Command, parseCommand } from "./command.ts";
import { postsAbove, readLinkedIssues } from "./read-background.ts";

const ABOUT_BLOCKERS: (Cause["kind"] | undefined)[] = [
  "awaiting-blockers",
  "bad-blocker",
  "blocker-cycle",
  "too-many-blockers",
];

/** Acts on each thing that a writer said, once. */
export const handleComment: Rule = (context) => {
  const handled = new Set(context.task.handledComments);
  // After the merge a remark changes nothing, so it is not worth a record.
  const onlyCommands = context.task.lifecycle.kind === "merged";
  const message = context.tracker.messages.find(
    ({ id, text }) => !handled.has(id) && (!onlyCommands || parseCommand(text)),
  );
  if (!message) return undefined;
  const command = parseCommand(message.text);
  return [
    commentHandled(message.id),
    command ? handleCommand(context, command, message) : handleRemark(context, message),
  ];
};

function handleCommand(context: DecisionContext, command: Command, message: Message): Step {
  const { task, tracker, settings, fact } = context;
  const { lifecycle } = task;
  const reply = (text: string) => say("reply", text, message.thread?.id);
  if (command.name === "help") return reply(HELP);
  if (command.name === "status") return reply(statusComment(context));
  if (command.name === "mistake") return reply(command.advice);
  if (command.name === "pause" || isForDashboard(context, command)) return reply(REPLIES.forDashboard);
  if (command.name === "forget") return forget(context, command.place, message.thread?.id);
  if (command.name === "lessons")
    return reply(LESSON_REPLIES.list(settings.lessons ? keptLessons([task, ...fact("peers")]) : []));
  if (command.name === "go" && task.next) return acceptList(context, message.author, message.thread?.id);
  if (lifecycle.kind === "merged") return reply(REPLIES.alreadyMerged);

  switch (command.name) {
    case "stop":
      // A label that was applied after it has the last word.
      return !(tracker.triggerLabel?.allowed && message.at < (tracker.triggerLabel.at ?? 0)) && taskStopped("command");
    case "retry":
      return [command.text ? direct({ ...message, text: command.text }) : holdsReleased("question"), goOn, lookAfresh];
    case "directions": {
      const staysStopped = lifecycle.kind === "stopped" && lifecycle.by !== "command";
      return [ask({ ...message, text: command.text }), staysStopped ? reply(REPLIES.stillStopped) : goOn];
    }
    case "update":
      return askForUpdate(context, message.thread?.id);
    case "budget":
      return [budgetSet(command.usd), lifecycle.cause.kind === "budget-spent" && resume];
    case "go":
      if (holdOf(task, "question")) return handleRemark(context, { ...message, text: "Go on." });
      if (holdOf(task, "plan")) return planAccepted();
      if (ABOUT_BLOCKERS.includes(lifecycle.cause.kind)) return [blockersIgnored(), goOn];
      if (task.patch && lifecycle.kind === "blocked") return [patchDeclined(), goOn];
      if (task.stage === "accepting-flags") return [task.patch ? patchDeclined() : flagsAccepted(), goAheadGiven()];
      return task.answered ? goAheadGiven() : reply(REPLIES.nothingToAccept);
    case "item": {
      const edited = isList(task) ? editList(task, command.edits) : { problem: REPLIES.noList };
      if ("problem" in edited) return reply(sanitizeLine(edited.problem, 1000));
      return [listEdited(edited.items), lifecycle.kind === "blocked" && resume];
    }
  }
}

/** As directions these would pay for a run. Any other words after `run`, and `resume` with no pause, still are directions. */
function isForDashboard({ task, settings }: DecisionContext, command: Command): boolean {
  const text = command.name === "directions" ? command.text.toLowerCase() : "";
  const isPaused = task.lifecycle.cause.kind === "paused";
  return (isPaused && text === "resume") || settings.loops.some(({ name }) => text === `run ${name.toLowerCase()}`);
}

/** An answer, a review's objection and an inline comment call for another run. Anything else waits for the next one. */
function handleRemark({ task }: DecisionContext, message: Message): Step {
  const mayGoOn = task.lifecycle.kind !== "stopped";
  if (message.requestsChanges || message.thread) {
    return [ask({ ...message, text: message.text || "Changes are requested." }), mayGoOn && goOn];
  }
  if (!holdOf(task, "question")) return remember(message);
  // Directions would set aside the other items' work that is under way, and an answer is no reason for that.
  const isUnderWay = task.runs.length > 0 || verificationOf(task);
  return [isUnderWay ? remember(message) : direct(message), mayGoOn && renew];
}

/** A comment answers every open question, unless it starts with the item of one, as in `item 2: UTC`. */
const remember =
  (message: Message): Rule =>
  (context) => {
    const { task } = context;
    const id = /^\s*item\s+(\S+?)[:,]?\s/i.exec(message.text)?.[1]?.toLowerCase();
    const named = questionsOf(task).filter(({ item }) => id && item?.toLowerCase() === id);
    const answered = named.length ? named : questionsOf(task);
    const remark = remarkOf(message, answered, postsAbove(context, message));
    const links = readLinkedIssues(visibleText(message.text), { at: message.at, by: message.author });
    return [remark !== undefined && remarkAdded(remark), links, questionsAnswered(answered)];
  };

const direct = (message: Message): Step => [remember(message), directionsGiven(message.thread?.id)];

/** Directions that may be a question, and that get a reply. */
function ask(message: Message): Step {
  const { author: by, at, requestsChanges: needsChange, thread } = message;
  return [direct(message), requestMade({ by, at, needsChange, thread })];
}

const renew: Rule = ({ task }) => [attemptsRenewed(), !isActive(task) && resume];

/** A writer's order to go on also ends every wait that is only for a time. */
const goOn: Step = [holdsReleased("retry", "provider", "idle"), renew];
