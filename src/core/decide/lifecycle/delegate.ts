import type { Item, ItemSpec } from "../../task/item.ts";
import { nameOf, type TaskId } from "../../task/names.ts";
import { because } from "../../messages/reasons.ts";
import { type Case, meanwhile, type Rule, type Step } from "../context.ts";
import { budgetOf } from "./linked-tasks.ts";
import { closeItem, itemOf, itemsThatAre, specOf } from "../results/items.ts";
import { addProgress } from "../results/memory.ts";
import { dependenciesOf, readyItems } from "../runs/next-item.ts";
import { block } from "../speak.ts";

const MAX_LINKED = 20;
const FILES_NAMED = 50;

/** Refuses a repository that the settings do not list, before anything is built on the plan. */
export const checkRepos: Rule = (c) => {
  const { task, origin, planning } = c.ledger;
  const same = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();
  const isOwn = ({ repo }: ItemSpec) => repo !== undefined && same(repo, task.repo);
  if (c.dossier.specs.some(isOwn))
    c.dossier.specs = c.dossier.specs.map((spec) => (isOwn(spec) ? { ...spec, repo: undefined } : spec));
  const repos = c.dossier.specs.flatMap((spec) => spec.repo ?? []);
  if (planning || !repos.length) return undefined;
  if (repos.length > MAX_LINKED) return block(c, because.tooManyLinked(MAX_LINKED));
  const stranger = repos.find((repo) => origin?.parent || !c.settings.repos.some((listed) => same(listed, repo)));
  return stranger === undefined ? undefined : block(c, because.repoNotListed(stranger));
};

/** An item for another repository becomes a task there, and is done when that task is ready. */
export const delegate: Rule = (c) => {
  if (c.ledger.planning) return undefined;
  const next = readyItems(c).find(({ id }) => specOf(c, id).repo);
  if (next) {
    next.status = "delegated";
    return "again";
  }
  for (const item of itemsThatAre(c, "delegated")) {
    const step = meanwhile(item.task ? follow(c, item, item.task) : file(c, item));
    if (step) return step;
  }
  return undefined;
};

function file(c: Case, item: Item): Step {
  const { ledger, snapshot } = c;
  if (Object.hasOwn(snapshot.filed, item.id)) {
    item.task = snapshot.filed[item.id];
    return "again";
  }
  const spec = specOf(c, item.id);
  const text = [`# ${spec.title}`, spec.criteria.map((line) => `- ${line}`).join("\n"), ...groundwork(c, spec)].join(
    "\n\n",
  );
  const origin = { parent: ledger.task, autoMerge: false, notify: [] };
  const seed = { title: spec.title, text, asker: ledger.asker, origin, budgetUsd: budgetOf(c) };
  c.wait("waiting", because.starting);
  return c.act({
    kind: "delegate",
    why: `Item ${item.id} belongs to another repository.`,
    item: item.id,
    repo: spec.repo ?? "",
    seed: { ...seed, mode: spec.research ? "research" : ledger.mode, iterations: "until-complete" },
  });
}

/** What an item's dependencies changed, and where. */
function groundwork(c: Case, spec: ItemSpec): string[] {
  const tasks = dependenciesOf(spec).map((id) => itemOf(c, id)?.task ?? c.ledger.task);
  return [...new Map(tasks.map((task) => [nameOf(task), task])).values()].map((task) => changesOf(c, task));
}

function changesOf(c: Case, task: TaskId): string {
  const ledger = task === c.ledger.task ? c.ledger : c.fact("linked", task);
  if (!ledger?.head) return "";
  const files = c.fact("linkedFiles", task, ledger.start, ledger.head.sha).slice(0, FILES_NAMED);
  return `This builds on "${ledger.title}" in ${task.repo}, on the branch ${ledger.branch}, which changed: ${files.join(", ")}.`;
}

function follow(c: Case, item: Item, task: TaskId): Step {
  const child = c.fact("linked", task);
  if (child?.status !== "ready" && child?.status !== "merged") {
    return c.wait("waiting", because.awaitingLinked(task, child?.status ?? "waiting"));
  }
  addProgress(c, `Item ${item.id} is done`, changesOf(c, task));
  closeItem(c, item, "done");
  return "again";
}

/** The linked tasks in dependency order. This one comes after every item that its own items build on. */
export function landingOrder(c: Case): TaskId[] {
  const sorted = new Set<string>();
  const visit = (id: string): void => {
    if (sorted.has(id)) return;
    dependenciesOf(specOf(c, id)).forEach(visit);
    sorted.add(id);
  };
  const ids = c.dossier.specs.map(({ id }) => id);
  ids.filter((id) => !itemOf(c, id)?.task).forEach(visit);
  const before = sorted.size;
  ids.forEach(visit);
  const tasks = (some: string[]) => some.flatMap((id) => itemOf(c, id)?.task ?? []);
  return [...tasks([...sorted].slice(0, before)), c.ledger.task, ...tasks([...sorted].slice(before))];
}
