import { shortSha } from "../../core/messages/format.ts";
import { hasCommits, tipOf } from "../../core/task/queries.ts";
import { statusOf } from "../../core/task/status.ts";
import type { Task } from "../../core/task/task.ts";
import { opensPullRequest, type TaskInput } from "../../local/state/input.ts";
import { isDone, spansRepositories } from "../../local/task.ts";
import { plain } from "./style.ts";

interface Stored {
  state?: Task;
  input?: TaskInput;
}

/** How far one repository's work has come. `pushed` and `merged` are absent where `--git` does not ask for them. */
interface Delivery {
  repo: string;
  status: string;
  branch?: string;
  commit?: string;
  pushed?: boolean;
  pullRequest?: string;
  merged?: boolean;
}

/** What stands where, for work that spans repositories: one entry for each branch, and for each repository without one. */
export function deliveryOf(main: Stored, tasks: Stored[]): Delivery[] {
  if (!spansRepositories(main.state)) return [];
  const rows = new Map<string, Delivery>();
  for (const { state, input } of tasks) {
    if (!state?.branch.name || !input) continue;
    const key = `${state.id.repo} ${state.branch.name}`;
    const [row, earlier] = [rowOf(state, input), rows.get(key)];
    // Of the tasks that commit to one branch in turn, the last has the latest word, and holds the others' commits.
    rows.set(key, { ...row, commit: row.commit ?? earlier?.commit });
  }
  const begun = [...rows.values()];
  const named = new Set(main.state?.specs.flatMap(({ repo }) => repo?.toLowerCase() ?? []));
  const untouched = [...named].filter((name) => !begun.some(({ repo }) => repo.toLowerCase() === name));
  return [...begun, ...untouched.map((repo) => ({ repo, status: "not begun" }))];
}

function rowOf(task: Task, { choices, pushed }: TaskInput): Delivery {
  const commit = hasCommits(task) ? tipOf(task) : undefined;
  const row = { repo: task.id.repo, status: isDone(task) ? "done" : statusOf(task), branch: task.branch.name, commit };
  if (!opensPullRequest(choices))
    return { ...row, pushed: choices.git === "push" ? !!commit && pushed === commit : undefined };
  const pullRequest = task.pullRequest?.url;
  return { ...row, pushed: !!commit, pullRequest, merged: !!pullRequest && task.lifecycle.kind === "merged" };
}

export const describeDelivery = (rows: Delivery[]): string => plain(rows.map(lineOf).join("\n"));

function lineOf({ repo, status, branch, commit, pushed, pullRequest, merged }: Delivery): string {
  if (!commit) return `  ${repo}: ${status}, nothing committed`;
  const facts = [
    status,
    `committed ${shortSha(commit)} to ${branch}`,
    pushed ? "pushed" : "not pushed",
    merged !== undefined &&
      (pullRequest ? `pull request ${pullRequest} ${merged ? "merged" : "not merged"}` : "no pull request"),
  ];
  return `  ${repo}: ${facts.filter(Boolean).join(", ")}`;
}
