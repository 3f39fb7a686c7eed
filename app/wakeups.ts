import type { Context } from "probot";
import type { WakeCause } from "../src/controller/queue.ts";
import { parseCommand } from "../src/core/decide/intake/command.ts";
import { parseTicket } from "../src/core/formats/order.ts";
import { awaitsTurn } from "../src/core/schedule/turns.ts";
import { SETTINGS_FILE } from "../src/core/settings/settings.ts";
import { holdOf } from "../src/core/task/queries.ts";
import { awaitsSettings, hasEnded, statusOf } from "../src/core/task/status.ts";
import type { Task } from "../src/core/task/task.ts";
import { isWatched, pausesMerges } from "../src/core/task/watch.ts";
import { type ChoreName, CHORES } from "../src/github/chores.ts";
import { isStateLabel, keyOfBranch, LABEL, labelNames, ownWorkflow } from "../src/github/names.ts";
import type { EVENTS } from "./manifest.ts";

const INSIDERS = ["OWNER", "MEMBER", "COLLABORATOR"];
const FAILED = ["failure", "error", "timed_out"];

type Name = (typeof EVENTS)[number];
export type Delivery = { [N in Name]: { name: N; payload: Context<N>["payload"] } }[Name];

/** What is known without asking GitHub. */
export interface Known {
  /** The login of Ralph's App. */
  self: string | undefined;
  /** The tasks of the repository that the delivery is about. */
  tasks(): Task[];
  chores(): ChoreName[];
}

/** The keys of the tasks that a webhook may concern. It is only a hint: the sweep finds what this misses. */
export function tasksToWake({ name, payload }: Delivery, known: Known): string[] {
  const keysWhere = (test: (task: Task) => boolean) => known.tasks().flatMap((one) => (test(one) ? [one.id.key] : []));
  const fromRalph = known.self !== undefined && payload.sender?.login === known.self;

  const baseOf = (task: Task) => task.base ?? payload.repository.default_branch;

  function ofIssue(issue: { number: number; labels?: Parameters<typeof labelNames>[0] }, branch?: string): string[] {
    const { number } = issue;
    const keys = keysWhere(({ id, pullRequest }) => id.key === String(number) || pullRequest?.number === number);
    const own = keyOfBranch(branch);
    if (own ?? keys.length > 0) return own ? [own] : keys;
    const labels = labelNames(issue.labels);
    return labels.includes(LABEL) ? [String(number)] : [];
  }

  /** CI on a task's branch, or on a base that a task watches or waits to see repaired. A failure elsewhere may be one to adopt. */
  function ofCommit(sha: string, branches: (string | null)[], conclusion: string | null): string[] {
    const onBase = (task: Task) => branches.includes(baseOf(task));
    // The commit may not be recorded yet, or only by another replica.
    const onBranch = ({ branch }: Task) => branch.head?.sha === sha || branches.includes(branch.name);
    const keys = keysWhere(
      (one) =>
        (onBranch(one) && !hasEnded(one)) ||
        (onBase(one) && !!holdOf(one, "base")) ||
        (isWatched(one) && (onBase(one) || one.watch?.commit === sha)),
    );
    const mayAdopt = !keys.length && FAILED.includes(conclusion ?? "") && known.chores().includes("adopt");
    return [...keys, ...(mayAdopt ? ["adopt"] : []), ...branches.flatMap((branch) => keyOfBranch(branch) ?? [])];
  }

  switch (name) {
    case "issues":
    case "issue_comment": {
      const label = "label" in payload ? payload.label?.name.toLowerCase() : undefined;
      const { number } = payload.issue;
      const blocked = payload.action === "closed" ? keysWhere((one) => !!one.blockedBy?.includes(number)) : [];
      if (fromRalph && label !== LABEL) return blocked;
      const keys = [...ofIssue(payload.issue), ...blocked];
      // Where there is no task a command gets only help, which is not worth a stranger's power to spend the quota.
      const comment = "comment" in payload ? payload.comment : undefined;
      const isCommand = comment && INSIDERS.includes(comment.author_association) && parseCommand(comment.body);
      return keys.length === 0 && (label === LABEL || isCommand) ? [String(number)] : keys;
    }
    case "pull_request":
    case "pull_request_review":
    case "pull_request_review_comment": {
      const label = "label" in payload ? payload.label?.name.toLowerCase() : undefined;
      // GitHub finishes a queued merge later, in Ralph's name.
      const isLate = ["closed", "dequeued"].includes(payload.action);
      if (fromRalph && (label ? isStateLabel(label) : !isLate)) return [];
      const { head } = payload.pull_request;
      const keys = ofIssue(payload.pull_request, head.repo?.id === payload.repository.id ? head.ref : undefined);
      const echoes = fromRalph && payload.action === "closed" ? keysWhere(mergesItself) : [];
      return keys.filter((key) => !echoes.includes(key));
    }
    case "push": {
      const branch = payload.ref.replace(/^refs\/heads\//, "");
      const onTop = keysWhere((one) => baseOf(one) === branch && caresAboutBase(one));
      const changesSettings =
        branch === payload.repository.default_branch &&
        payload.commits.some(({ added = [], modified = [] }) => [...added, ...modified].includes(SETTINGS_FILE));
      const echoes = keysWhere((one) => mergesItself(one) && one.merge.onto === payload.before);
      return fromRalph
        ? onTop.filter((key) => !echoes.includes(key))
        : [
            ...onTop,
            ...(changesSettings ? [...Object.keys(CHORES), ...keysWhere(awaitsSettings)] : []),
            ...keysWhere((one) => one.branch.name === branch && !hasEnded(one)),
            ...[keyOfBranch(branch) ?? []].flat(),
          ];
    }
    case "workflow_run": {
      const run = payload.workflow_run;
      const own = ownWorkflow(run.path);
      if (payload.action !== "completed" || (own && own !== "worker")) return [];
      const ticket =
        own && parseTicket(("display_title" in run ? (run.display_title ?? "") : "").replace(/^Ralph /, ""));
      if (own)
        return ticket ? [ticket.key] : keysWhere(({ runs }) => runs.some((one) => one.location.id === String(run.id)));
      return ofCommit(run.head_sha, [run.head_branch], run.conclusion);
    }
    case "check_run": {
      const { head_sha: sha, check_suite: suite, conclusion, app } = payload.check_run;
      // A job's success decides nothing before its whole run ends, and that has a webhook of its own.
      if (payload.action !== "completed" || (app?.slug === "github-actions" && conclusion === "success")) return [];
      return ofCommit(sha, [suite.head_branch ?? null], conclusion);
    }
    case "status": {
      const tips = payload.branches.filter(({ commit }) => commit.sha === payload.sha).map((branch) => branch.name);
      return payload.state === "pending" ? [] : ofCommit(payload.sha, tips, payload.state);
    }
  }
}

/** Not through a queue. The pass that asks for such a merge goes on to record it. */
const mergesItself = ({ merge, lifecycle }: Task) =>
  merge.onto !== undefined && lifecycle.cause.kind !== "in-merge-queue";

/** A moved base can put a pull request behind or in conflict, or repair what it waits for. One in line finds out in its turn. */
const caresAboutBase = (task: Task) =>
  (task.stage === "ready" && !awaitsTurn(task)) ||
  pausesMerges(task) ||
  !!holdOf(task, "base") ||
  (statusOf(task) === "running" && !!task.pullRequest && task.runs.length === 0);

export const endedWorkerRun = ({ name, payload }: Delivery) =>
  name === "workflow_run" && payload.action === "completed" && ownWorkflow(payload.workflow_run.path) === "worker"
    ? payload.workflow_run
    : undefined;

/** What a person does is acted on at once, by whichever replica hears of it. */
export const causeOf = ({ name, payload }: Delivery, self: string | undefined): WakeCause =>
  ["workflow_run", "check_run", "status"].includes(name) || payload.sender?.login === self ? "event" : "request";
