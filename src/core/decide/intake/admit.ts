import { parseCommand } from "./command.ts";
import type { Notification, Seed } from "../effects.ts";
import { Ledger, LEDGER_VERSION } from "../../formats/ledger.ts";
import type { Snapshot } from "../snapshot.ts";
import { emptyTaskContext, type State } from "../../formats/task-context.ts";
import type { TaskId } from "../../task/names.ts";
import { DAY } from "../../time.ts";
import { HELP, notAWriter } from "../../messages/comments.ts";
import { because } from "../../messages/reasons.ts";

/** The state of a task that a writer has just handed over; undefined if nobody has. */
export function admitted({ task, ask, branch }: Snapshot, now: number): State | undefined {
  const { triggerLabel: grant, options } = ask;
  if (!ask.open || !grant?.allowed || ask.unfit) return undefined;
  return newState(task, now, {
    asker: grant.by,
    grant: grant.id,
    mode: options.research ? "research" : "implement",
    iterations: options.iterations ?? "until-complete",
    planning: options.plan && !branch.adopted ? true : undefined,
  });
}

/** The state of a task that Ralph opens itself. */
export function seeded(task: TaskId, { text, origin, ...seed }: Seed, now: number): State {
  const state = newState(task, now, { ...seed, origin: { ...origin, filed: text !== undefined }, enlisting: true });
  state.dossier.text = text;
  return state;
}

function newState(task: TaskId, now: number, facts: Partial<Ledger>): State {
  const ledger = Ledger.parse({
    version: LEDGER_VERSION,
    status: "waiting",
    reason: because.starting,
    ...{ attempt: 1, maxAttempts: 1, iteration: 0, costUsd: 0 },
    ...{ task, title: "", seq: 0, writer: "", createdAt: now, updatedAt: now, branch: "", start: "" },
    ...{ items: [], inFlight: [], history: [], streaks: { lost: 0, malformed: 0, idle: 0 } },
    ...facts,
  });
  return { ledger, dossier: emptyTaskContext() };
}

/** What to say where there is no task: why the label started nothing, or how to start one. */
export function refusals({ ask }: Snapshot, now: number): Notification[] {
  const { triggerLabel: grant, unfit } = ask;
  const notes = grant
    ? [{ id: `refused-${grant.id}`, text: unfit ?? notAWriter(grant.by) }]
    : ask.messages
        .filter((message) => parseCommand(message.text) && message.at > now - DAY)
        .map((message) => ({ id: `help-${message.id}`, text: `${because.noTask}\n\n${HELP}` }));
  return notes
    .filter((note) => ask.open && !ask.shown.notes.includes(note.id))
    .map((note) => ({ kind: "say", note: { ...note, at: now }, why: "Ralph has no task here." }));
}
