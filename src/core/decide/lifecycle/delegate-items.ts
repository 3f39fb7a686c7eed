import { linkedChanges, linkedTaskText } from "../../prompts/feedback.ts";
import type { Item } from "../../task/item.ts";
import { nameOf, type TaskId } from "../../task/names.ts";
import { itemOf, itemsThatAre, specOf } from "../../task/queries.ts";
import { statusOf } from "../../task/status.ts";
import { progressNoted } from "../../task/transitions/conversation.ts";
import { itemDelegated, linkedItemDone } from "../../task/transitions/items.ts";
import type { DecisionContext } from "../context.ts";
import { dependenciesOf, readyItems } from "../runs/next-item.ts";
import { block } from "../say.ts";
import { firstOf, meanwhile, perform, type Rule, type Step, wait } from "../step.ts";
import { budgetOf } from "./linked-tasks.ts";

const MAX_LINKED = 20;

/** Refuses a repository that the settings do not list, before anything is built on the plan. */
export const checkRepositories: Rule = ({ task, settings }) => {
  const repos = task.specs.flatMap((spec) => spec.repo ?? []);
  if (task.stage === "planning" || !repos.length) return undefined;
  if (repos.length > MAX_LINKED) return block({ kind: "too-many-linked", limit: MAX_LINKED });
  const listed = task.origin?.parent ? [] : settings.repos.map((repo) => repo.toLowerCase());
  const repo = repos.find((one) => !listed.includes(one.toLowerCase()));
  return repo !== undefined && block({ kind: "repo-not-listed", repo });
};

/** An item for another repository becomes a task there, and is done when that task is ready. */
export const delegateItems: Rule = ({ task }) => {
  if (task.stage === "planning") return undefined;
  const next = readyItems(task).find(({ id }) => specOf(task, id).repo);
  if (next) return itemDelegated(next.id, next.task);
  const steps = itemsThatAre(task, "delegated").map((item) =>
    meanwhile((context) => (item.task ? followLinkedTask(context, item, item.task) : openLinkedTask(context, item))),
  );
  return firstOf(...steps);
};

function openLinkedTask(context: DecisionContext, item: Item): Step {
  const { task, snapshot } = context;
  if (Object.hasOwn(snapshot.filed, item.id)) return itemDelegated(item.id, snapshot.filed[item.id]);
  const spec = specOf(task, item.id);
  const builtOn = dependenciesOf(spec).map((id) => itemOf(task, id)?.task ?? task.id);
  const changes = [...new Map(builtOn.map((id) => [nameOf(id), id])).values()].map((id) => changesOf(context, id));
  const request = {
    ...{ title: spec.title, text: linkedTaskText(spec, changes), asker: task.asker, budgetUsd: budgetOf(context) },
    origin: { parent: task.id, autoMerge: false, notify: [] },
    mode: spec.research ? "research" : task.mode,
    iterations: "until-complete",
  } as const;
  const why = `Item ${item.id} belongs to another repository.`;
  return [
    meanwhile(wait({ kind: "starting" })),
    perform({ kind: "delegate", why, item: item.id, repo: spec.repo ?? "", request }),
  ];
}

function followLinkedTask(context: DecisionContext, item: Item, id: TaskId): Step {
  const linked = context.fact("linked", id);
  const status = linked ? statusOf(linked) : "waiting";
  if (status !== "ready" && status !== "merged") return wait({ kind: "linked-task", task: id, status });
  return [progressNoted(`Item ${item.id} is done`, changesOf(context, id)), linkedItemDone(item.id)];
}

function changesOf({ task: own, fact }: DecisionContext, id: TaskId): string {
  const task = id === own.id ? own : fact("linked", id);
  return task?.branch.head ? linkedChanges(task, fact("linkedFiles", id, task.branch.start, task.branch.head.sha)) : "";
}
