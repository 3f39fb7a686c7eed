import { type Command, parseCommand } from "./command.ts";
import { WHOLE } from "../../task/item.ts";
import type { Message } from "../world.ts";
import { HELP, statusNote } from "../../messages/comments.ts";
import { because } from "../../messages/reasons.ts";
import { clip, sanitizeLine } from "../../text/sanitize.ts";
import { visibleText } from "../../text/visible.ts";
import { renew } from "../results/attempts.ts";
import type { Case, Rule } from "../context.ts";
import { allDone, editList, isList, itemOf, reopenWhole, unfinish } from "../results/items.ts";
import { keepLatest } from "../results/memory.ts";
import { noteRow, release, say } from "../speak.ts";
import { resume, stop } from "../lifecycle/stop.ts";

const MAX_DIRECTION = 20_000;
const MAX_DIRECTIONS = 60_000;

/** Acts on each thing that a writer said, once. */
export const hear: Rule = (c) => {
  const heard = new Set(c.dossier.heard);
  const message = c.ask.messages.find(({ id }) => !heard.has(id));
  if (!message) return undefined;
  const command = parseCommand(message.text);
  if (!command && c.ledger.status === "merged") return undefined;
  c.dossier.heard.push(message.id);

  const reply = command ? obey(c, command, message) : listen(c, message);
  if (reply) say(c, "reply", reply, message.thread?.id);
  return "again";
};

/** Carries out a command, and returns the reply if it needs one. */
function obey(c: Case, command: Command, message: Message): string | void {
  const { ledger } = c;
  if (command.name === "help") return HELP;
  if (command.name === "status") return statusNote(c);
  if (command.name === "mistake") return command.advice;
  if (ledger.status === "merged") return because.alreadyMerged;

  switch (command.name) {
    case "stop":
      // A label that was applied after it has the last word.
      return message.at < (c.ask.triggerLabel?.at ?? 0) && c.ask.triggerLabel?.allowed
        ? undefined
        : void stop(c, "command");
    case "retry":
      if (command.text) direct(c, message, command.text);
      return goOn(c);
    case "directions":
      direct(c, message, command.text);
      return ledger.status !== "stopped" || ledger.stoppedBy === "command" ? goOn(c) : because.stillStopped;
    case "budget":
      ledger.budgetUsd = command.usd;
      return ledger.status === "blocked" && ledger.hold?.kind === "budget" ? void resume(c) : undefined;
    case "go":
      return accept(c, message);
    case "item": {
      const problem = isList(c) ? editList(c, command.edits) : because.noList;
      if (problem) return sanitizeLine(problem, 1000);
      if (!allDone(c)) unfinish(c);
      return ledger.status === "blocked" ? void resume(c) : undefined;
    }
  }
}

/** A review's objections and an answer to a question call for another iteration. A mere remark rides along. */
function listen(c: Case, message: Message): void {
  const answers = c.ledger.hold?.kind === "question";
  if (!answers && !message.requestsChanges && !message.thread) return remember(c, message, message.text);
  direct(c, message, message.text || "Changes are requested.");
  if (c.ledger.status !== "stopped") goOn(c);
}

function goOn(c: Case): void {
  renew(c);
  release(c, "question", "retry", "provider", "idle");
  if (!c.isActive) resume(c);
}

function accept(c: Case, message: Message): string | void {
  const { ledger } = c;
  if (ledger.hold?.kind === "question") return listen(c, { ...message, text: "Go on." });
  if (ledger.hold?.kind === "plan") ledger.planning = undefined;
  else if (ledger.hold?.kind === "flags" && ledger.head) ledger.head.accepted = true;
  else return because.nothingToAccept;
  ledger.hold = undefined;
}

function direct(c: Case, message: Message, text: string): void {
  remember(c, message, text);
  c.ledger.directed = true;
  if (message.thread && !c.dossier.threads.includes(message.thread.id)) c.dossier.threads.push(message.thread.id);
}

function remember({ dossier, ledger }: Case, { author, thread }: Message, text: string): void {
  const words = clip(visibleText(text), MAX_DIRECTION);
  if (!words) return;
  const place = thread ? `, on ${thread.path}${thread.line ? `:${thread.line}` : ""} (thread ${thread.id})` : "";
  const answering = ledger.hold?.kind === "question" ? `, asked "${dossier.question}"` : "";
  dossier.directions = keepLatest([...dossier.directions, `${author}${place}${answering}:\n${words}`], MAX_DIRECTIONS);
}

/** Directions come before any verdict: they set aside a trial, a plan on offer or a finished state. */
export const redirect: Rule = (c) => {
  const { ledger } = c;
  if (!ledger.directed) return undefined;
  if (ledger.hold?.kind === "plan") {
    Object.assign(ledger, { hold: undefined, items: [] });
    return "again";
  }
  if (!ledger.trial && !allDone(c)) return undefined;
  const item = itemOf(c, ledger.trial?.item) ?? reopenWhole(c);
  item.attempt = 1;
  noteRow(c, ledger.trial?.iteration, { outcome: "Overtaken by new directions" });
  ledger.trial = undefined;
  release(c, "base");
  if (ledger.head && item.id === WHOLE) ledger.head.approved = ledger.approvedCommit = undefined;
  return "again";
};
