import { clip } from "../../text/sanitize.ts";
import { DAY } from "../../time.ts";
import type { Note } from "../context.ts";
import { tipOf } from "../queries.ts";
import { ThreadPlace } from "../request.ts";
import type { Run } from "../run.ts";
import { changeItem, countEarlier } from "./items.ts";
import { type TaskDraft, transition } from "./transition.ts";

const MAX_NOTE = 6000;
const MAX_PROGRESS = 24_000;
const MAX_DIRECTIONS = 60_000;
const MAX_LINKED_ISSUES = 8;

/** The newest entries that fit in `most` characters. */
function keepLatest(entries: string[], most: number): string[] {
  let room = most;
  return entries.slice(entries.findLastIndex((entry) => (room -= entry.length) < 0) + 1);
}

export const textRead = transition(
  "textRead",
  (task, read: { title: string; text: string; handledComments: string[]; commentsLeftOut?: number }) =>
    Object.assign(task, read),
);

export const linkedIssuesRead = transition("linkedIssuesRead", (task, read: { number: number; text: string }[]) => {
  const others = (task.linkedIssues ?? []).filter(({ number }) => !read.some((one) => one.number === number));
  task.linkedIssues = [...others, ...read].slice(-MAX_LINKED_ISSUES);
});

export const loopHistoryRead = transition("loopHistoryRead", (task, text: string) => (task.loopHistory = text));

/** Leaves the task to be read like a new one. */
export const textForgotten = transition("textForgotten", (task) => {
  task.text = undefined;
  task.branch.name = "";
});

/** Adds to the notes that go from run to run. */
export const progressNoted = transition("progressNoted", (task, heading: string, text: string) => {
  if (!text.trim()) return;
  task.progress = keepLatest([...task.progress, `### ${heading}\n${clip(text.trim(), MAX_NOTE)}`], MAX_PROGRESS);
});

export const commentHandled = transition("commentHandled", (task, id: string) => task.handledComments.push(id));

/** Every later prompt holds it. */
export const remarkAdded = transition("remarkAdded", (task, text: string) => {
  task.remarks = { made: (task.remarks?.made ?? task.directions.length) + 1, handled: task.remarks?.handled ?? 0 };
  task.directions = keepLatest([...task.directions, text], MAX_DIRECTIONS);
});

/** A builder has finished with the remarks that it was given. Later ones are told them as history. */
export const remarksHandled = transition("remarksHandled", ({ remarks }, run: Run) => {
  if (remarks) remarks.handled = Math.max(remarks.handled, run.remarks ?? 0);
});

type Asking = { by: string; at: number; needsChange?: boolean; thread?: ThreadPlace & { id: string } };

/** A writer, or a review bot, is to get the agent's reply. */
export const requestMade = transition("requestMade", (task, { by, at, needsChange, thread }: Asking) => {
  const request = (task.request = { places: {}, remark: task.remarks?.made ?? 0, ...task.request, by, at });
  if (needsChange) request.needsChange = true;
  if (thread) request.places[thread.id] = ThreadPlace.parse(thread);
  else request.inConversation = true;
  awaitReply(task, thread?.id);
});

/** If an answer is all that the request takes, the work is complete again without the agent's saying so. */
export const completeWorkReopened = transition("completeWorkReopened", (task) => {
  if (task.request) task.request.completeAt = tipOf(task);
});

export const requestAnswered = transition("requestAnswered", (task, thread: string | undefined) => {
  task.answered = { askedAt: task.request?.at ?? 0, commit: tipOf(task), thread };
});

export const goAheadGiven = transition("goAheadGiven", (task) => (task.answered = undefined));

/** The latest remarks call for another run, which is to answer `thread`. */
export const directionsGiven = transition("directionsGiven", (task, thread: string | undefined) => {
  task.directed = true;
  awaitReply(task, thread);
});

function awaitReply({ threads }: TaskDraft, thread: string | undefined): void {
  if (thread && !threads.includes(thread)) threads.push(thread);
}

export const itemRedirected = transition("itemRedirected", (task, id: string) =>
  changeItem(task, id, (item) => {
    countEarlier(task, item.attempt - 1);
    item.attempt = 1;
  }),
);

export const repliesQueued = transition("repliesQueued", (task) =>
  Object.assign(task, { threads: [], request: undefined }),
);

/** It is posted after the record that holds it, and so only once. */
export const commentQueued = transition("commentQueued", (task, note: Note) => task.outbox.push(note));

/** Forgets the comments that are posted or a day old, and puts off those that are `inherited` until `leaseEnds`. */
export const outboxUpdated = transition(
  "outboxUpdated",
  (
    task,
    { posted, inherited, leaseEnds }: { posted: string[]; inherited: string[]; leaseEnds: number },
    now: number,
  ) => {
    for (const note of task.outbox) if (now < leaseEnds && inherited.includes(note.id)) note.at = leaseEnds;
    task.outbox = task.outbox.filter(({ id, at }) => !posted.includes(id) && at > now - DAY);
  },
);
