import { sortChecks } from "../core/checks/verdict.ts";
import { adoptedTaskText } from "../core/prompts/adopted.ts";
import { roomForReview } from "../core/schedule/attention.ts";
import type { Settings } from "../core/settings/settings.ts";
import type { TaskId } from "../core/task/names.ts";
import { clip } from "../core/text/sanitize.ts";
import { visibleText } from "../core/text/visible.ts";
import type { Controller } from "./controller.ts";
import { createTask } from "./create-task.ts";

const MAX_TITLE = 200;

/** An open pull request from this repository that has never been a task. */
export interface Candidate {
  id: TaskId;
  author: string;
  title: string;
  head: string;
}

/** Takes on those that are red. A task's records outlast any push, so each is taken on once, with one budget. */
export async function adopt(controller: Controller, candidates: Candidate[], settings: Settings): Promise<void> {
  for (const { id, author, title, head } of candidates) {
    const { store, verifier } = controller.open(id);
    const { counted } = sortChecks(await verifier.checks(head), settings.ci);
    if (!counted.some(({ state }) => state === "failed")) continue;
    if ((await store.pause?.()) || !roomForReview(await store.peers(), settings)) return;
    await createTask(controller, id, {
      title: clip(visibleText(title), MAX_TITLE),
      text: adoptedTaskText(author),
      asker: "",
      origin: { autoMerge: false, notify: [], unasked: true },
      mode: "implement",
      iterations: "until-complete",
    });
    controller.log({ task: id, effect: "create", why: "Its author is listed under `adopt`, and its checks fail." });
  }
}
