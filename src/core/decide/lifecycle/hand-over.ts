import { HAND_OVER } from "../../messages/hand-over.ts";
import { owesNextTask } from "../../task/queries.ts";
import { listOffered, nextTaskOpened, nextTaskRefused, nextTaskWanted } from "../../task/transitions/order.ts";
import type { DecisionContext } from "../context.ts";
import { say } from "../say.ts";
import { meanwhile, perform, type Rule, type Step } from "../step.ts";

/** A file that may be a task list, best first. Its path must be safe to write in an issue. */
const LIST_NAMES = [/(?:^|\/)tasks\.md$/i, /(?:tasks|todo|backlog|plan|prd)[^/]*\.(?:md|json)$/i];
const PLAIN_PATH = /^[\p{L}\p{N}_./ +-]{1,200}$/u;
const MAX_CANDIDATES = 5;
/** Stands for the next task where an item's id would. */
const NEXT = "next";

/** As research merges: offers the task list that it wrote, or starts it if its loop says so. */
export const offerList: Rule = (context) => {
  const { task, host, snapshot } = context;
  // A file that cannot be read must not keep the task from being recorded as merged.
  if (task.mode !== "research" || !task.pullRequest || host.local || snapshot.refused) return undefined;
  const found = listWritten(context);
  if (!found) return undefined;
  const next = task.origin?.handOver ? nextTaskWanted() : say("next", (view) => HAND_OVER.offer(view, found));
  return [listOffered(found.path), next];
};

function listWritten({ tip, fact }: DecisionContext): { path: string; items: number } | undefined {
  const { commit } = fact("merged");
  const { files } = fact("compare", fact("parent", commit) ?? commit, tip);
  const paths = files.flatMap(({ path, status }) => (status !== "removed" && PLAIN_PATH.test(path) ? path : []));
  const candidates = new Set(LIST_NAMES.flatMap((name) => paths.filter((path) => name.test(path))));
  for (const path of [...candidates].slice(0, MAX_CANDIDATES)) {
    const list = fact("list", commit, HAND_OVER.pointer(path));
    if (list && "items" in list) return { path, items: list.items.length };
  }
  return undefined;
}

/** `/ralph go`, on merged research. */
export const acceptList = ({ task }: DecisionContext, by: string, thread?: string): Step =>
  task.next?.key ? say("reply", HAND_OVER.started(task), thread) : nextTaskWanted(by);

export const openNextTask: Rule = (context) => {
  const { task, snapshot, settings } = context;
  if (!task.next || !owesNextTask(task)) return undefined;
  const filed = snapshot.filed[NEXT];
  if (filed) return [nextTaskOpened(filed.key), say("next", (view) => HAND_OVER.started(view.task))];
  if (snapshot.refused?.effect === "delegate")
    return [nextTaskRefused(), say("next", HAND_OVER.refused(snapshot.refused.message))];

  const by = task.next.wanted?.by;
  const { loop, autoMerge = settings.autoMerge, notify = [] } = task.origin ?? {};
  const request = {
    ...HAND_OVER.issue(context, task.next.list),
    asker: by ?? task.asker,
    origin: { loop, autoMerge, notify, unasked: !by || undefined },
    budgetUsd: loop ? task.spend.budgetUsd : undefined,
    mode: "implement",
    iterations: "until-complete",
  } as const;
  const why = "The research wrote a task list.";
  return meanwhile(perform({ kind: "delegate", why, item: NEXT, repo: task.id.repo, request }));
};
