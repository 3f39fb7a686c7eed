import { endOfRest, localTime, nextSlot } from "../core/schedule/slots.ts";
import {
  backlogRoom,
  backlogShare,
  dueSlot,
  endOfLease,
  LOOP_RECORD_VERSION,
  scheduleOf,
  type LoopRecord,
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
  /** What became of a task; undefined when its issue is gone. */
  outcome(key: string): Promise<{ open: boolean; running: boolean; idle: boolean } | undefined>;
  /** The oldest open issues that a writer has labelled `ralph:nightly` and that were never started. */
  backlog(most: number): Promise<string[]>;
  /** The writer who labelled an issue `ralph:nightly`, if it is still open and has the label. */
  leftBy(key: string): Promise<string | undefined>;
}

type Step = Pick<LoopRecord, "slot" | "tries" | "run">;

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
  const { host } = controller;
  let last = await ports.last(loop.name);
  const now = controller.now();
  async function write(step: Step): Promise<boolean> {
    const writer = `${host.id}.${controller.nonce()}`;
    const seq = (last?.seq ?? 0) + 1;
    last = { ...step, version: LOOP_RECORD_VERSION, seq, writer, at: controller.now(), schedule: scheduleOf(loop) };
    return ports.append(loop.name, last);
  }

  if (last?.tries && now < endOfLease(last, host.leaseMs)) return endOfLease(last, host.leaseMs);
  const step = last?.tries ? { ...last, tries: last.tries + 1 } : await nextStep(ports, loop, last, now);
  // Another controller wrote the record first. It may crash before starting anything, so check when its lease ends.
  if (step && !(await write(step))) return now + host.leaseMs;
  if (step?.tries && step.run) {
    const keys = loop.backlog
      ? await startBacklog(controller, ports, loop, step.run.keys)
      : await startIssue(controller, ports, loop, step.slot);
    await write({ slot: step.slot, run: { ...step.run, keys } });
  }
  return nextSlot(loop, now);
}

/** The next record to write, with `tries` if a slot is due and has work. A skipped slot is recorded too, or it would run late. */
async function nextStep(
  ports: LoopPorts,
  loop: Loop,
  last: LoopRecord | undefined,
  now: number,
): Promise<Step | undefined> {
  const slot = dueSlot(loop, last, now);
  const run = last?.run;
  // From its first record on, a loop knows which slots it has missed.
  if (slot === undefined) return last?.schedule === scheduleOf(loop) ? undefined : { slot: now, run };

  const outcomes = await Promise.all((run?.keys ?? []).map((key) => ports.outcome(key)));
  if (outcomes.some((outcome) => (loop.backlog ? outcome?.running : outcome?.open))) return { slot, run };
  const idle = run && !loop.backlog && outcomes[0]?.idle ? run.idle + 1 : 0;
  if (run && idle > 0 && slot < endOfRest(loop, run.slot, idle)) return { slot, run };

  const keys = loop.backlog ? await ports.backlog(backlogRoom(loop.budget)) : [];
  const hasWork = loop.backlog ? keys.length > 0 : !(await listIsFinished(ports, loop));
  return hasWork ? { slot, tries: 1, run: { slot, keys, idle } } : { slot };
}

/** A list that cannot be used still gets its issue, which says why. */
async function listIsFinished(ports: LoopPorts, loop: Loop): Promise<boolean> {
  const list = await loadTaskList(textOf(loop), (path) => ports.read(path)).catch(absentIfPermanent);
  return list !== undefined && "finished" in list;
}

async function startIssue(controller: Controller, ports: LoopPorts, loop: Loop, slot: number): Promise<string[]> {
  const issue = { title: `${loop.name}: scheduled run of ${localTime(loop, slot)}`, text: textOf(loop) };
  const task = await ports.file({ ...issue, marker: `loop ${loop.name} ${slot}` });
  await start(controller, task, loop, { ...issue, asker: loop.notify[0] ?? "", budgetUsd: loop.budget });
  return [task.key];
}

async function startBacklog(controller: Controller, ports: LoopPorts, loop: Loop, keys: string[]): Promise<string[]> {
  const budgetUsd = backlogShare(loop.budget, keys.length);
  for (const key of keys) {
    const asker = await ports.leftBy(key);
    if (asker) await start(controller, { repo: ports.repo, key }, loop, { title: "", asker, budgetUsd });
  }
  return keys;
}

async function start(
  controller: Controller,
  task: TaskId,
  { name, autoMerge, notify, mode, iterations }: Loop,
  request: Pick<TaskRequest, "title" | "text" | "asker" | "budgetUsd">,
): Promise<void> {
  await createTask(controller, task, { ...request, mode, iterations, origin: { loop: name, autoMerge, notify } });
  controller.log({ task, effect: "create", why: `The loop ${name} was due.` });
}

const textOf = ({ prompt = "", tasks = "" }: Loop): string => (tasks.trim() ? `Tasks: ${tasks.trim()}` : prompt);
