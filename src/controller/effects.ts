import type { Effect } from "../core/decide/effects.ts";
import { nameOf, type TaskId } from "../core/task/names.ts";
import type { Controller } from "./controller.ts";
import type { Ports } from "./ports.ts";
import { createTask } from "./create-task.ts";

export interface EffectContext {
  controller: Controller;
  task: TaskId;
  ports: Ports;
  /** The report of the latest record. */
  report(): string;
  /** What the effect brought about, which the next look can trust before GitHub shows it. */
  published(commit: string): void;
  filed(item: string, task: TaskId): void;
}

/** Carries out anything but the start of a run, which is bound up with its record. */
export async function perform(effect: Exclude<Effect, { kind: "start" }>, context: EffectContext): Promise<void> {
  const { controller, ports } = context;
  const { repo, runner, verifier, tracker } = ports;
  switch (effect.kind) {
    case "publish": {
      const commit = await repo.publish(effect.publication);
      return commit === undefined ? undefined : context.published(commit);
    }
    case "delegate": {
      const { title, text, asker } = effect.request;
      const marker = `${nameOf(context.task)}-${effect.item}`.replace(/[^\w.-]/g, "-");
      const task = await tracker.file({ repo: effect.repo, marker, title, text, asker });
      await createTask(controller, task, effect.request);
      return context.filed(effect.item, task);
    }
    case "cancel":
      return runner.cancel(effect.run);
    case "openPullRequest":
      return repo.openPullRequest({ ...effect, report: context.report() });
    case "undraft":
      return repo.undraft(effect);
    case "update":
      return repo.update(effect.head);
    case "merge":
      return repo.merge(effect.head, effect.method);
    case "dequeue":
      return repo.dequeue();
    case "tidy":
      return repo.tidy(effect.head);
    case "rerun":
      return verifier.rerun(effect.checks);
    case "addTriggerLabel":
      return tracker.addTriggerLabel();
    case "close":
      return tracker.close(effect.outcome);
    case "show":
      return tracker.show(context.report());
    case "mark":
      return tracker.mark(effect.status);
    case "say":
      return tracker.say(effect.note);
    case "acknowledge":
      return tracker.acknowledge(effect.message);
    case "wake":
      return controller.wake(effect.task);
  }
}
