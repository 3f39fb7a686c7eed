import { nextInQueue } from "../schedule/due.ts";
import { parseCommand } from "./intake/command.ts";
import type { Notification } from "./effects.ts";
import type { Ledger } from "../formats/ledger.ts";
import { MINUTE } from "../time.ts";
import { reportOf } from "../messages/report.ts";
import type { Case } from "./context.ts";
import { relativeIds } from "./lifecycle/linked-tasks.ts";

/** After this, a merged branch that is still there has been restored on purpose. */
const TIDY_WITHIN = 10 * MINUTE;

/** What people have yet to be shown. It follows from comparing the state with the tracker, so anyone can catch up. */
export function trackerNotifications(c: Case, { recording }: { recording: boolean }): Notification[] {
  const { shown, messages } = c.ask;
  const { status } = c.ledger;
  const mark = status === "merged" || status === "stopped" ? "none" : status;
  const chores: Notification[] = [];

  for (const { id, text, acknowledged } of messages) {
    if (acknowledged || !parseCommand(text) || !c.dossier.heard.includes(id)) continue;
    chores.push({ kind: "acknowledge", message: id, why: "The command was heard." });
  }
  if (shown.status !== mark) chores.push({ kind: "mark", status: mark, why: `The task is ${status}.` });
  const canWait = c.ciIsRunning && c.branch.usesPullRequests && shown.report !== undefined;
  if (!canWait && (recording || shown.report !== reportOf(c, c.settings)))
    chores.push({ kind: "show", why: c.ledger.reason });
  for (const note of c.dossier.outbox.filter(({ id }) => !shown.notes.includes(id))) {
    if (note.at > c.now) c.lookAgainAt(note.at);
    else chores.push({ kind: "say", note, why: "People need to know." });
  }
  return chores;
}

/** What this task's change means for others: a free slot, a linked task's turn, a branch to delete. */
export function neighbourNotifications(c: Case): Notification[] {
  const { ledger, branch } = c;
  const before = c.snapshot.state?.ledger;
  const standing = (one: Ledger | undefined) =>
    JSON.stringify([one?.status, one?.landable, one?.landing, one?.budgetUsd]);
  const changed = before !== undefined && standing(before) !== standing(ledger);
  const chores: Notification[] = [];

  if (changed && (before.status === "running" || before.hold?.kind === "slot")) {
    const next = nextInQueue([ledger, ...c.fact("peers")], c.settings.maxRunning).filter((other) => other !== ledger);
    chores.push(...next.map(({ task }): Notification => ({ kind: "wake", task, why: "A slot is free." })));
  }
  if (changed)
    chores.push(...relativeIds(c).map((task): Notification => ({ kind: "wake", task, why: "A linked task changed." })));

  const head = branch.adopted || branch.head !== ledger.head?.sha ? undefined : branch.head;
  if (ledger.status === "merged" && (changed || (head && c.now < ledger.updatedAt + TIDY_WITHIN))) {
    chores.push({ kind: "tidy", head, why: "The work is merged." });
  }
  return chores;
}
