import { endOfRest, localTime, nextSlot } from "../core/schedule/slots.ts";
import {
  backlogRoom,
  backlogShare,
  dueSlot,
  endOfLease,
  LOOP_RECORD_VERSION,
  scheduleOf,
  type LoopRecord,
  type Obstacle,
} from "../core/schedule/loop-record.ts";
import type { TaskRequest } from "../core/decide/effects.ts";
import { absentIfPermanent } from "../core/errors.ts";
import type { Loop } from "../core/settings/settings.ts";
import type { TaskId } from "../core/task/names.ts";
import type { Controller } from "./controller.ts";
import { createTask } from "./create-task.ts";
import { loadTaskList } from "./task-list.ts";

/** A repository, as its loops see it. */
export interface LoopPorts {
  repo: string;
  /** None while the settings have a problem. */
  loops(): Promise<Loop[]>;
  /** A file on the branch that tasks start from. */
  read(path: string): Promise<string | undefined>;
  last(loop: string): Promise<LoopRecord | undefined>;
  /** Creates record `record.seq`. False when another writer has it. */
  append(loop: string, record: LoopRecord): Promise<boolean>;
  /** Opens an issue. The same marker gives the same one. */
  file(issue: { marker: string; title: string; text: string }): Promise<TaskId>;
  /** Closes an issue as not planned, if it is open. */
  close(key: string): Promise<void>;
  isPaused(): Promise<boolean>;
  /** How many more pull requests may come to wait for a person. */
  room(): Promise<number>;
  /** What became of a task, or of the one that it handed over to. A closed pull request ends it, and `key` names an open one. */
  outcome(key: string): Promise<{ key: string; open: boolean; running: boolean; idle: boolean } | undefined>;
  /** The oldest open issues that a writer has labelled `ralph:nightly` and that were never started. */
  backlog(most: number): Promise<string[]>;
  /** The writer who labelled an issue `ralph:nightly`, if it is still open and has the label. */
  leftBy(key: string): Promise<string | undefined>;
}

type LoopRun = NonNullable<LoopRecord["run"]>;
type Step = Pick<LoopRecord, "slot" | "tries" | "issue" | "run" | "command">;

/** Starts what a repository's loops have due, and answers when to run again. One loop's failure stops no other. */
export async function runLoops(controller: Controller, ports: LoopPorts): Promise<number | undefined> {
  const results = await Promise.allSettled((await ports.loops()).map((loop) => runLoop(controller, ports, loop)));
  const times = results.flatMap((result) => {
    if (result.status === "rejected") throw result.reason;
    return result.value ?? [];
  });
  return times.length > 0 ? Math.min(...times) : undefined;
}

async function runLoop(controller: Controller, ports: LoopPorts, loop: Loop): Promise<number | undefined> {
  const { leaseMs } = controller.host;
  const last = await ports.last(loop.name);
  const now = controller.now();
  if (last?.tries && now < endOfLease(last, leaseMs)) return endOfLease(last, leaseMs);
  const step = last?.tries ? { ...last, tries: last.tries + 1 } : await nextStep(ports, loop, last, now);
  // Another controller wrote the record first. It may crash before starting anything, so check when its lease ends.
  if (step && !(await take(controller, ports, loop, last, step))) return now + leaseMs;
  return nextSlot(loop, now);
}

/** `/ralph run`. However often it is called for one comment, that starts one run. Undefined when it must be called again. */
export async function runLoopNow(
  controller: Controller,
  ports: LoopPorts,
  loop: Loop,
  comment: { id: number; author: string },
): Promise<Obstacle | "started" | undefined> {
  const last = await ports.last(loop.name);
  // Commands are taken in order, so one that is older than the recorded one comes from a controller that lags.
  if (comment.id <= (last?.command ?? 0)) return "started";
  const slot = Math.max(controller.now(), (last?.slot ?? 0) + 1);
  const run: LoopRun | Obstacle = last?.tries
    ? { kind: "starting" }
    : await nextRun(ports, loop, last?.run, { slot, by: comment.author });
  // What is in the way may be the run that another controller has just started for this very comment.
  if ("kind" in run) return (await ports.last(loop.name))?.seq === last?.seq ? run : undefined;
  return (await take(controller, ports, loop, last, { slot, tries: 1, run, command: comment.id }))
    ? "started"
    : undefined;
}

/** Records a step, and starts its tasks if it has any. False when another controller wrote that record first. */
async function take(controller: Controller, ports: LoopPorts, loop: Loop, last: LoopRecord | undefined, step: Step) {
  const { slot, run, command = last?.command } = step;
  let seq = last?.seq ?? 0;
  const write = (fields: Step) =>
    ports.append(loop.name, {
      ...{ ...fields, command, seq: ++seq, version: LOOP_RECORD_VERSION, schedule: scheduleOf(loop) },
      ...{ writer: `${controller.host.id}.${controller.nonce()}`, at: controller.now() },
    });
  if (!(await write(step))) return false;
  if (!step.tries || !run) return true;
  if (loop.backlog) {
    await startBacklog(controller, ports, loop, run);
    await write({ slot, run });
    return true;
  }

  const key = step.issue ?? (await ports.file({ ...issueOf(loop, run), marker: `loop ${loop.name} ${slot}` })).key;
  // A controller that outlasted its lease may have opened a second issue. Only the recorded one gets a task.
  if (!step.issue && !(await write({ ...step, issue: key }))) {
    await closeIfSpare(ports, loop, slot, key);
    return false;
  }
  const request = { ...issueOf(loop, run), asker: run.by ?? loop.notify[0] ?? "", budgetUsd: loop.budget };
  await start(controller, { repo: ports.repo, key }, loop, run.by, request);
  await write({ slot, run: { ...run, keys: [key] } });
  return true;
}

async function closeIfSpare(ports: LoopPorts, loop: Loop, slot: number, key: string): Promise<void> {
  const { run, issue = run?.keys[0] }: Partial<LoopRecord> = (await ports.last(loop.name)) ?? {};
  if (run?.slot === slot && issue && issue !== key) await ports.close(key).catch(absentIfPermanent);
}

/** The next record to write, with `tries` if a slot is due and has work. A skipped slot is recorded too, or it would run late. */
async function nextStep(ports: LoopPorts, loop: Loop, last: LoopRecord | undefined, now: number) {
  const slot = dueSlot(loop, last, now);
  // From its first record on, a loop knows which slots it has missed.
  if (slot === undefined) return last?.schedule === scheduleOf(loop) ? undefined : { slot: now, run: last?.run };
  const run = await nextRun(ports, loop, last?.run, { slot });
  return "kind" in run ? { slot, run: last?.run } : { slot, tries: 1, run };
}

/** A run that a writer asks for, `by` name, neither rests nor waits for room. */
async function nextRun(
  ports: LoopPorts,
  loop: Loop,
  last: LoopRun | undefined,
  { slot, by }: Pick<LoopRun, "slot" | "by">,
): Promise<LoopRun | Obstacle> {
  if (await ports.isPaused()) return { kind: "paused" };
  const outcomes = await Promise.all((last?.keys ?? []).map((key) => ports.outcome(key)));
  const open = outcomes.find((outcome) => (loop.backlog ? outcome?.running : outcome?.open));
  if (open) return loop.backlog ? { kind: "running" } : { kind: "open", key: open.key };
  const idle = last && !loop.backlog && outcomes[0]?.idle ? last.idle + 1 : 0;
  if (!by && last && idle > 0 && slot < endOfRest(loop, last.slot, idle)) return { kind: "resting" };
  const room = by ? Infinity : await ports.room();
  if (!room) return { kind: "too-many-ready" };

  // What merges by itself takes nobody's attention.
  const most = Math.min(backlogRoom(loop.budget), loop.autoMerge ? Infinity : room);
  const keys = loop.backlog ? await ports.backlog(most) : [];
  if (loop.backlog ? !keys.length : await listIsFinished(ports, loop)) return { kind: "no-work" };
  // Its pull request was turned down, and nobody else would close the issue that Ralph opened for it.
  if (!loop.backlog && outcomes[0]) await ports.close(outcomes[0].key).catch(absentIfPermanent);
  return { slot, keys, idle, by };
}

/** A list that cannot be used still gets its issue, which says why. */
async function listIsFinished(ports: LoopPorts, loop: Loop): Promise<boolean> {
  const list = await loadTaskList(textOf(loop), (path) => ports.read(path)).catch(absentIfPermanent);
  return list !== undefined && "finished" in list;
}

const issueOf = (loop: Loop, { slot, by }: LoopRun) => ({
  title: `${loop.name}: ${by ? "" : "scheduled "}run of ${localTime(loop, slot)}`,
  text: textOf(loop),
});

async function startBacklog(controller: Controller, ports: LoopPorts, loop: Loop, { keys, by }: LoopRun) {
  const budgetUsd = backlogShare(loop.budget, keys.length);
  for (const key of keys) {
    const asker = await ports.leftBy(key);
    if (asker) await start(controller, { repo: ports.repo, key }, loop, by, { title: "", asker, budgetUsd });
  }
}

async function start(
  controller: Controller,
  task: TaskId,
  { name, autoMerge, notify, mode, iterations, handOver }: Loop,
  by: string | undefined,
  request: Pick<TaskRequest, "title" | "text" | "asker" | "budgetUsd">,
): Promise<void> {
  const people = [...new Set(by ? [...notify, by] : notify)];
  const origin = { loop: name, autoMerge, notify: people, unasked: !by || undefined, handOver: handOver || undefined };
  await createTask(controller, task, { ...request, mode, iterations, origin });
  controller.log({ task, effect: "create", why: `The loop ${name} was ${by ? "asked for" : "due"}.` });
}

const textOf = ({ prompt = "", tasks = "" }: Loop): string => (tasks.trim() ? `Tasks: ${tasks.trim()}` : prompt);
