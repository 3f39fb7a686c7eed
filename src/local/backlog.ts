import { rmSync } from "node:fs";
import { loadTaskList } from "../controller/task-list.ts";
import { nextRound } from "../core/decide/intake/next-round.ts";
import { PermanentError } from "../core/errors.ts";
import { few } from "../core/messages/format.ts";
import { STARTING } from "../core/messages/reasons.ts";
import { readTasks } from "../core/task-lists/tasks.ts";
import { reasonOf } from "../core/task/status.ts";
import type { Task } from "../core/task/task.ts";
import { causeRecorded, newTask } from "../core/task/transitions/lifecycle.ts";
import { withoutQuotes } from "../core/text/quote.ts";
import { MINUTE, SECOND } from "../core/time.ts";
import { readRef } from "./git/checkout.ts";
import type { LocalHost } from "./host.ts";
import { isTemporary, loop } from "./loop.ts";
import { partnerHoldsBranch } from "./partner.ts";
import { titleOf, TRIGGER, USER } from "./ports/tracker.ts";
import { unpushed } from "./push.ts";
import { readText } from "./state/files.ts";
import { isDone, type LocalTask } from "./task.ts";

/** Between looks at the branch. The longer nothing has come, the less often it is worth looking. */
const checkInterval = (waitedMs: number) => Math.min(SECOND / 4 + waitedMs / 20, 5 * SECOND);
/** A push from this checkout shows at once. Anything else on GitHub has to be asked for. */
const GITHUB_INTERVAL = MINUTE;

/**
 * Works through a task list in rounds, until the user interrupts or is needed. Each round is an ordinary task, made of
 * the items that were open when it began.
 */
export async function standingBacklog(host: LocalHost): Promise<void> {
  const { main } = host;
  const { signal } = main.activity;
  let [hasWork, said] = [!isBetweenRounds(main.state), ""];
  while (!signal.aborted) {
    if (hasWork) await loop(host);
    if (signal.aborted || (hasWork && !isRoundOver(host))) return;
    const seen = await latestCommit(main);
    const reason = await prepareRound(host).catch((error: unknown) => {
      if (!main.github || !isTemporary(error)) throw error;
      return "GitHub is out of reach. Ralph tries again each minute.";
    });
    if (reason && reason !== said) main.emit({ kind: "reply", text: reason });
    if (reason) await awaitCommit(main, seen);
    [hasWork, said] = [!reason || !isBetweenRounds(main.state), reason ?? ""];
  }
}

const isBetweenRounds = (state: Task | undefined) => !state?.branch.name;

/** The list may also have been emptied just as the round began. */
const isRoundOver = ({ main, tasks }: LocalHost) =>
  main.state?.lifecycle.cause.kind === "bad-list" ||
  tasks.every((task) => isDone(task.state) && !unpushed(task, tasks));

/** Closes the last round. Says what the next one waits for, or nothing if it can begin. */
async function prepareRound(host: LocalHost): Promise<string | undefined> {
  const { main, tasks } = host;
  const unmerged = tasks.find(({ state }) => state?.pullRequest && state.lifecycle.kind !== "merged")?.state;
  if (unmerged) return `${reasonOf(unmerged)} Ralph reads the list again once ${unmerged.pullRequest?.url} is merged.`;

  const { name, open, problem } = await readBacklog(host);
  // A heading has no box to tick. Without this, its item would be done again for as long as the money lasts.
  const repeated = open.filter(({ id, title }) =>
    main.state?.specs.some((one) => one.id === id && one.title === title),
  );
  if (repeated.length) {
    const titles = few(repeated.map(({ title }) => title));
    return `Done, but still open in ${name}: ${titles}. Ralph goes on once a commit marks that as done, or removes it.`;
  }

  if (!main.state || !isBetweenRounds(main.state)) await closeRound(host);
  host.retireLinkedTasks();
  if (open.length) return undefined;
  const reason = problem
    ? `${problem} Ralph reads it again at the next commit.`
    : `${name} has no open item. Ralph waits for one to be committed to ${main.branches.base}${main.github ? " on GitHub" : ""}.`;
  if (main.state && reasonOf(main.state) !== reason) await host.record(main, main.state, waiting(main.state, reason));
  return reason;
}

const waiting = ({ maxAttempts }: Task, reason: string) =>
  causeRecorded({ kind: "starting", status: "waiting", reason }, maxAttempts);

async function closeRound(host: LocalHost): Promise<void> {
  const { main, tasks } = host;
  const linked = tasks.flatMap((task) => (task !== main && task.state) || []);
  const state = main.state ? nextRound(main.state, linked) : firstRound(main);
  await host.record(main, state, waiting(state, STARTING));
  host.proposeAnotherBranch();
  // The next round gets fresh copies of the user's packages, which may be days newer.
  for (const { clones } of tasks) await clones.clear();
  rmSync(main.folder.installedFor, { force: true });
}

function firstRound({ id, input: { choices }, folder, settings }: LocalTask): Task {
  const request = { asker: USER, triggerLabelId: TRIGGER, title: titleOf(readText(folder.task) ?? "") };
  const stage = choices.plan ? "planning" : "reading";
  const task = newTask(
    id,
    { ...request, mode: choices.mode ?? "implement", iterations: "infinite", stage },
    Date.now(),
  );
  return { ...task, maxAttempts: settings.maxAttempts };
}

async function readBacklog(host: LocalHost) {
  const { main } = host;
  const { repo, tracker } = host.open(main.id);
  const { base } = await repo.branch();
  // Without a pull request, a task's base stays where its work began.
  const commit = main.github ? base.head : ((await repo.head(main.branches.base)) ?? "");
  const text = main.state?.text ?? (await tracker.taskText()).text;
  const name = main.input.choices.tasks?.replace(/^\.\//, "") ?? "";
  let isEmpty: boolean | undefined;
  const list = await loadTaskList(withoutQuotes(text), async (path) => {
    const content = await repo.read(commit, path);
    if (content !== undefined) isEmpty ??= hasNoTasks(path, content);
    return content;
  });
  if (!list) throw new PermanentError(`${name} cannot be read as the task's list. Give it a name that ends in .md.`);
  if ("items" in list) return { name, open: list.items };
  return { name, open: [], problem: list.finished || isEmpty ? undefined : list.problem };
}

function hasNoTasks(path: string, text: string): boolean {
  const tasks = readTasks(path, text);
  return !("problem" in tasks) && tasks.length === 0;
}

const latestCommit = (task: LocalTask) =>
  readRef(task, `${task.github ? `refs/remotes/${task.remote}` : "refs/heads"}/${task.branches.base}`);

/** A list that the researcher has just committed counts once it has been judged. */
async function awaitCommit(task: LocalTask, seen: string | undefined): Promise<void> {
  const began = Date.now();
  const until = task.github ? began + GITHUB_INTERVAL : Infinity;
  while (!task.activity.signal.aborted && Date.now() < until) {
    if ((await latestCommit(task)) !== seen && !(await partnerHoldsBranch(task))) return;
    await task.activity.wait(checkInterval(Date.now() - began));
  }
}
