import assert from "node:assert/strict";
import type { Publication } from "../../src/core/formats/change.ts";
import { ledgerIn } from "../../src/core/formats/ledger-text.ts";
import { attemptOf } from "../../src/core/task/status.ts";
import type { Task as State } from "../../src/core/task/task.ts";
import { isWatched, pausesMerges } from "../../src/core/task/watch.ts";
import { PEOPLES } from "./acts.ts";
import { GUARDED_TEST } from "./cast.ts";
import { LOOPS } from "./night.ts";
import type { Script } from "./script.ts";
import { bugsIn } from "./world/ci.ts";
import { editsBetween } from "./world/git.ts";
import type { Repository } from "./world/repository.ts";
import type { Task } from "./world/task.ts";
import type { WorkflowRun } from "./world/workflow-run.ts";

export const LIMITS = { maxAttempts: 3, maxIterations: 8 };
export const TASK_FILE = "spec/tasks.md";

export const paidRuns = (task: Task) => task.runs.filter((run) => run.paid > 0);
export const isUnique = (values: unknown[]) => new Set(values).size === values.length;

/** No false "done": judged by what really happened, never by what the ledger says of it. */
export function checkDone(task: Task, sha: string, { review, provers }: Script) {
  const { git, ci } = task.repository;
  const { tree } = git.get(sha);
  const tested = ci.checks(sha).some((check) => check.name === "test" && check.state === "passed");
  // CI tests the merge with the base, so a bug that came from the base and has been fixed there is not this work's.
  assert(
    tested && bugsIn({ ...tree, "base.js": "" }).length === 0,
    "No false done: the tests did not pass on that commit.",
  );

  const runs = paidRuns(task);
  // An item that a writer adds in the instant of the merge comes too late.
  const specs = task.latest!.specs.filter((each) => !each.repo && task.ledger.status === "ready");
  for (const spec of specs) {
    const claimed = runs.some(({ order, answer }) => order.item === spec.title && answer?.status === "complete");
    assert(claimed, `No false done: no agent called "${spec.title}" complete.`);
  }

  const anyClaim = runs.some(({ answer }) => answer?.status === "complete");
  assert(anyClaim || task.adopted, "No false done: no agent called the work complete.");

  const isOffered = task.latest!.patch && task.ledger.status === "ready";
  assert(!isOffered, "No false done: a part of the work is only a patch.");

  checkReviewed(task, sha, { never: 0, each: 1, end: 1, panel: 2 }[review]);
  if (provers.length) checkProven(task, sha);

  const accepted = task.pull!.approvals.length > 0 || task.messages.some((message) => message.text === "/ralph go");
  // Another task's deletion, once merged, is part of the base. That merge is checked on its own.
  const goneAlready = task.repository.tasks.some(
    (other) => other !== task && other.pull?.merged && !(GUARDED_TEST in git.get(other.pull.merged.head).tree),
  );
  assert(
    GUARDED_TEST in tree || accepted || goneAlready,
    "No false done: a test was deleted, and no writer accepted that.",
  );
}

function ownDiff({ repository: { git }, baseHead }: Task, commit: string): string {
  const edits = editsBetween(git.get(git.mergeBase(baseHead, commit)).tree, git.get(commit).tree);
  return JSON.stringify(
    Object.entries(edits)
      .filter(([path]) => path !== TASK_FILE)
      .sort(),
  );
}

/** Work that is to be proven has an outcome, and `proven` was really said of this very change. */
function checkProven(task: Task, sha: string) {
  const { proof, head } = task.ledger;
  if (head?.sha !== sha || task.ledger.status !== "ready") return;
  const proofs = task.runs.filter(({ order, answer }) => answer?.proof?.outcome === proof && order.proof);
  const isTrue =
    proof === "inconclusive" || proofs.some(({ order }) => ownDiff(task, order.commit) === ownDiff(task, sha));
  assert(isTrue, "No false done: the ledger's proof is not of that commit.");
}

/** The pull request's own diff was approved as it stands, and each line of an agent's in it was shown to those who did. */
function checkReviewed(task: Task, sha: string, needed: number) {
  const { git } = task.repository;
  const linesAt = (commit: string, path: string) => git.get(commit).tree[path]?.split("\n") ?? [];
  const approved = paidRuns(task)
    .filter(({ order, answer }) => order.role === "reviewer" && answer?.message?.includes('"approve": true'))
    .map(({ order }) => order);
  const ofThisDiff = approved.filter(({ commit }) => ownDiff(task, commit) === ownDiff(task, sha));
  assert(ofThisDiff.length >= needed, "No false done: the reviewer did not approve that commit.");

  for (const [path, text] of paidRuns(task).flatMap(({ answer }) => Object.entries(answer?.write ?? {}))) {
    const adds = (from: string, to: string, line: string) =>
      linesAt(to, path).includes(line) && !linesAt(from, path).includes(line);
    for (const line of text?.split("\n").filter((one) => adds(git.mergeBase(task.baseHead, sha), sha, one)) ?? []) {
      const shown = approved.filter(({ diffFrom, commit }) => adds(diffFrom!, commit, line));
      assert(shown.length >= needed, "No false done: a line of an agent's was in no approved diff.");
    }
  }
}

/** A person's commits are never overwritten or brought back, and protected files never change. */
export function checkPublished(task: Task, { expected, parents }: Publication) {
  const { git } = task.repository;
  const { tree } = git.get(task.head!);
  assert(!expected || parents.includes(expected), "Nothing is lost: Ralph moved the branch by force.");
  const inherited = Object.assign({}, ...parents.map((parent) => git.get(parent).tree));
  // A revert on the base may have removed a file that the branch had from there.
  const [own, base] = parents;
  const onBase = base ? editsBetween(git.get(git.mergeBase(own!, base)).tree, git.get(base).tree) : {};
  const touched = Object.keys(editsBetween(inherited, tree)).filter((path) => path in tree || onBase[path] !== null);
  assert(!touched.some((path) => path.startsWith(PEOPLES)), "Nothing is lost: Ralph changed a person's file.");
  assert(!touched.some((path) => path.startsWith(".github/")), "A protected path was published.");

  const iterations = task.commits.flatMap(({ message }) => /^Ralph-Iteration: (\d+)$/m.exec(message)?.[1] ?? []);
  assert(isUnique(iterations), "Nothing twice: one iteration has two commits.");
}

/** Ralph's merges never turn a green base red, where CI is deterministic and only Ralph moves the base. */
export function checkBaseStaysGreen(repository: Repository, { base = "main" }: Script) {
  const { git, ci } = repository;
  const merges = [];
  for (let commit = git.get(repository.headOf(base)!); commit.parents[0]; commit = git.get(commit.parents[0]))
    merges.unshift(commit);
  for (const { sha, author, tree } of merges) {
    if (author !== "ralph") return;
    // A rebase also copies the red commits that came before the fix, which are never the base's head.
    if (!ci.builds.some((build) => build.onBase && build.sha === sha)) continue;
    assert(bugsIn(tree).length === 0, "Ralph's merge turned a green base red.");
  }
}

export function checkRecord(state: State, previous: State | undefined) {
  const { lifecycle } = state;
  assert(attemptOf(state) <= LIMITS.maxAttempts, "Every loop ends: the counter passed its cap.");
  assert(lifecycle.cause.kind !== "deadlocked", "Every wait names who must act: the rules found nothing to do.");
  const open = state.items.some((item) => item.status !== "done");
  assert(state.stage !== "ready" || !open, "No false done: an item is open.");
  if (!previous || state.seq <= previous.seq) return;
  assert(state.spend.costUsd >= previous.spend.costUsd, "Money: the known cost fell.");
  assert(state.iteration >= previous.iteration, "The number of iterations fell.");
  assert(previous.lifecycle.kind !== "merged" || lifecycle.kind === "merged", "A merged task came back to life.");
}

/** What a run cost, as far as Ralph can be held to it: an agent can pass its allowance, or say nothing. */
export function boundedCost({ answer, order }: WorkflowRun): number {
  const cost = answer!.cost === undefined ? 0.5 : (answer!.cost ?? 0);
  return Math.min(Math.max(cost, 0), order.allowanceUsd);
}

export const spentBy = (task: Task): number => paidRuns(task).reduce((sum, run) => sum + boundedCost(run), 0);

/** What must hold once nothing more happens. */
export function checkEnd(task: Task, script: Script) {
  const runs = paidRuns(task);
  assert(isUnique(runs.map(({ order }) => order.iteration)), "Nothing twice: one iteration was paid for twice.");
  if (!task.latest)
    return assert(!task.triggerLabel?.allowed || !task.open || task.adopted, "A task was never taken up.");

  const { ledger } = task;
  assert(
    ledger.status !== "running" && task.latest.runs.every((run) => run.settled),
    "Every loop ends: the task is still running.",
  );
  const { tasks, settings } = task.repository;
  const openPulls = tasks.filter(({ pull }) => pull?.state === "open").length;
  const isHeldBack = ledger.cause?.kind === "too-many-ready" && openPulls >= settings.settings.maxReady!;
  const needsAPerson =
    ["question", "plan", "flags"].includes(ledger.hold?.kind ?? "") ||
    script.shape === "linked" ||
    ledger.blockedBy ||
    isHeldBack;
  assert(ledger.status !== "waiting" || needsAPerson, "Every loop ends: the task waits, and for no person.");
  if (task.pull) {
    assert((ledger.status === "merged") === (task.pull.state === "merged"), "The ledger is wrong about the merge.");
  } else if (ledger.status === "merged") {
    const linked = ledger.items.flatMap((item) => (item.task ? [task.repository.world.task(item.task)] : []));
    const landed = linked.length > 0 && linked.every(({ pull }) => pull?.state === "merged");
    assert(landed, "A task with no pull request is merged, and its linked ones are not.");
  }
  const isMidway = ["awaiting-turn", "updating"].includes(ledger.cause?.kind ?? "");
  assert(!isMidway, "Every loop ends: the task never got its turn, or never used it.");
  assert(ledger.status !== "merged" || task.adopted || !task.open, "The issue of a merged task is open.");
  assert(ledger.status !== "ready" || ledger.head?.sha === task.head, "No false done: ready is for an older commit.");

  const renewals = 1 + task.messages.length;
  const allowed = renewals * (LIMITS.maxIterations + 5 * Math.max(0, ledger.items.length - 1));
  const builds = runs.filter(({ order, answer }) => order.role === "builder" && !answer!.failure && !answer!.run);
  assert(builds.length <= allowed, "Every loop ends: the cap on iterations was passed.");

  const spent = spentBy(task);
  const budget = task.leftBy && script.night!.loop === "slowBacklog" ? LOOPS.slowBacklog.budget : script.budgetUsd;
  const isRaised = task.repository.world.tasks.some(({ messages }) =>
    messages.some(({ text }) => text === "/ralph budget 30"),
  );
  assert(spent <= (isRaised ? 30 : budget), "Money: the budget was passed.");
  assert(spent <= ledger.costUsd + ledger.heldUsd + 1e-6, "Money: a run was paid for and not counted.");

  const shown = ledgerIn(task.report ?? "");
  // The record that ends a watch is not shown where it changes nothing else.
  const isLatest =
    shown?.seq === ledger.seq ||
    (ledger.watch?.ended && shown?.watch?.commit === ledger.watch.commit && !shown.watch.failing.length);
  assert(isLatest && shown.status === ledger.status, "The body does not show the latest record.");
  const label = ["merged", "stopped"].includes(ledger.status) ? "none" : ledger.status;
  assert(task.stateLabel === label, "The label does not show the state.");
  assert(
    task.messages.every((each) => each.acknowledged || !each.text.startsWith("/ralph") || label === "none"),
    "A command got no reaction.",
  );
}

/** One revert at most, of Ralph's own merge and nothing else, and only when that merge broke the base. */
export function checkReverts(task: Task, { baseCheck }: Script) {
  const { reverts, latest, repository, baseHead } = task;
  const { ci } = repository;
  const merged = task.pull?.merged;
  assert(reverts.length <= 1, "One revert at most: a merge has two.");
  if (!latest || merged?.by !== "ralph") return assert(!reverts.length, "A merge that was not Ralph's was reverted.");

  const named = (sha: string, state: string) => ci.checks(sha).flatMap((one) => (one.state === state ? one.name : []));
  const broken = named(merged.commit, "failed").filter(
    (name) => named(merged.before, "passed").includes(name) && (name !== "smoke" || baseCheck !== "outage"),
  );
  const staysRed = broken.some((name) => named(baseHead, "failed").includes(name));
  assert(!isWatched(latest) || pausesMerges(latest), "Every loop ends: a merge is still watched.");
  assert(!pausesMerges(latest) || staysRed, "Auto-merge is paused, and the base is green.");
  assert(reverts.length > 0 || baseHead !== merged.commit || !staysRed, "A merge broke the base, and has no revert.");
  for (const { request } of reverts) {
    assert(broken.length > 0, "A merge that broke nothing was reverted.");
    assert(request.commit === merged.commit && request.before === merged.before, "A revert undoes other commits.");
    assert(task.said.includes("This merge broke"), "Nobody was told of a revert.");
  }
}

/** With nobody in the way, faults cost nothing: each builder's work is committed, and no order is repeated. */
export function checkNothingLost(task: Task) {
  const messages = [...task.repository.git.commits.values()].map((commit) => commit.message);
  for (const { order, state } of paidRuns(task)) {
    if (order.role !== "builder" || order.mergeWith || state.state !== "finished") continue;
    const { changes } = state.result;
    if (changes.length === 0 || changes.some(({ path }) => path.startsWith(".github/"))) continue;
    const trailer = new RegExp(`^Ralph-Iteration: ${order.iteration}$`, "m");
    assert(
      messages.some((message) => trailer.test(message)),
      `Nothing is lost: iteration ${order.iteration} has no commit.`,
    );
  }
}

/** What writers did and said has had its effect, and Ralph has said nothing twice unless a read or a replica lagged. */
export function checkObeyed(task: Task, { faults }: Script) {
  if (!task.latest) return;
  const { status, createdAt } = task.ledger;
  const ended = status === "stopped" || status === "merged";
  // A task that is taken up again lets go of a pull request that was closed.
  const closed = task.pull?.state === "closed" && task.latest.pullRequest !== undefined;
  assert(ended || (task.triggerLabel && !closed), "A task that was withdrawn is not stopped.");

  const last = task.messages.findLast(({ text }) => /^\/ralph (?!go|item|update|forget|budget)/.test(text));
  const stopped = last?.text === "/ralph stop" && last.at > (task.triggerLabel?.at ?? 0);
  assert(ended || !stopped, "A task that was told to stop is not stopped.");

  for (const { text, at } of task.messages.filter((message) => /another way|Rename it/.test(message.text))) {
    const followed = task
      .orders()
      .some(({ prompt, files }) => (prompt + files.task).includes(text.replace("/ralph ", "")));
    assert(
      followed || status !== "ready" || at < createdAt,
      "A task is ready, and no agent got a writer's directions.",
    );
  }
  const mayRepeat = faults.stall > 0 || faults.staleRead > 0;
  assert(mayRepeat || isUnique(task.notes.map(({ id }) => id)), "Nothing twice: a comment was posted twice.");
}
