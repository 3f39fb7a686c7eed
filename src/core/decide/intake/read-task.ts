import { parseCommand } from "./command.ts";
import { WHOLE } from "../../task/item.ts";
import type { Message } from "../world.ts";
import { planNote } from "../../messages/comments.ts";
import { because } from "../../messages/reasons.ts";
import { clip } from "../../text/sanitize.ts";
import { visibleText } from "../../text/visible.ts";
import { namesOf } from "../../checks/verdict.ts";
import { startFromBase } from "../verify/base.ts";
import type { Case, Rule } from "../context.ts";
import { judgeAfresh, setItems } from "../results/items.ts";
import { addProgress } from "../results/memory.ts";
import { block, hold, say } from "../speak.ts";

const MAX_TASK_TEXT = 500_000;
const MAX_TITLE = 200;

/** Takes the task's words once, as they stood. It also restores them to a ledger whose records are gone. */
export const readText: Rule = (c) => {
  const { ledger, dossier, branch } = c;
  if (dossier.text !== undefined && ledger.branch) return undefined;
  const recovering = ledger.branch !== "";
  if (!recovering) {
    Object.assign(ledger, { branch: branch.name, start: branch.base.head, green: branch.head ?? branch.base.head });
    ledger.maxAttempts = c.settings.maxAttempts;
    if (branch.head) ledger.head = { sha: branch.head, at: c.now };
    c.expect("checks", branch.base.head);
  }
  if (dossier.text !== undefined) return "again";

  const { title, text, notes = "" } = c.fact("brief");
  const before = recovering ? ledger.updatedAt : (c.ask.triggerLabel?.at ?? (ledger.origin ? ledger.createdAt : 0));
  const isRemark = (message: Message) => !parseCommand(message.text) && !message.thread && !message.requestsChanges;
  const earlier = c.ask.messages.filter((message) => message.at < before || (!recovering && isRemark(message)));
  ledger.title = clip(visibleText(title), MAX_TITLE);
  const whole = [text, ...earlier.map((message) => message.text)].join("");
  // What `readItems` is about to refuse is not worth cleaning, which can take a second for each comment.
  dossier.text =
    !recovering && whole.length > MAX_TASK_TEXT
      ? whole.slice(0, MAX_TASK_TEXT + 1)
      : [`# ${ledger.title}`, visibleText(text), ...earlier.flatMap(quoted)].join("\n\n");
  dossier.heard = earlier.map((message) => message.id);
  addProgress(c, "Earlier", notes);
  if (recovering && ledger.items.some((item) => item.id !== WHOLE)) recoverItems(c);
  return "again";
};

function quoted({ author, text, thread }: Message): string[] {
  const command = parseCommand(text);
  const words = visibleText(command ? ("text" in command ? command.text : "") : text);
  return words ? [`## Comment by ${author}${thread ? ` on ${thread.path}` : ""}\n\n${words}`] : [];
}

/** A list can be read again. A plan cannot, so what is left of it is done as one item. */
function recoverItems(c: Case): void {
  const list = c.fact("list", c.ledger.start, c.dossier.text ?? "");
  if (list && "items" in list) {
    setItems(c, list.items);
    Object.assign(c.dossier, { taskFile: list.file, context: list.context });
  } else {
    c.ledger.items = [{ id: WHOLE, status: "open", attempt: c.ledger.attempt, since: c.ledger.head && c.ledger.start }];
    Object.assign(c.ledger, { holder: undefined, trial: undefined });
  }
}

/** Finds the task's items, before any money is spent. */
export const readItems: Rule = (c) => {
  const { ledger, dossier, branch } = c;
  if (ledger.items.length || (ledger.planning && ledger.iteration > 0)) return undefined;
  const text = dossier.text ?? "";
  if (text.length > MAX_TASK_TEXT) return block(c, because.taskTooLong(MAX_TASK_TEXT));
  if (!ledger.head) startFromBase(c);

  c.expect("checks", ledger.start);
  const list = branch.adopted ? undefined : c.fact("list", c.tip, text);
  if (list && "problem" in list) return block(c, because.badList(list.problem));
  dossier.baseFailing = namesOf(c.checksOf(ledger.start).filter((check) => check.state === "failed"));

  if (branch.adopted) return judgeAfresh(c);
  if (list) {
    setItems(c, list.items);
    Object.assign(dossier, { taskFile: list.file, context: list.context });
    if (ledger.planning) offerPlan(c);
  } else if (ledger.planning) return undefined;
  else ledger.items = [{ id: WHOLE, status: "open", attempt: 1 }];
  return "again";
};

export function offerPlan(c: Case): void {
  hold(c, "plan");
  say(c, "plan", planNote(c));
}
