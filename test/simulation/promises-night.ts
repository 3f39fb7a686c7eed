import assert from "node:assert/strict";
import type { Order } from "../../src/core/formats/order.ts";
import { dashboardOf } from "../../src/core/messages/dashboard/page.ts";
import type { LoopRecord } from "../../src/core/schedule/loop-record.ts";
import { MINUTE } from "../../src/core/time.ts";
import type { Call } from "./network.ts";
import { BOT, LAST_SLOT, LOOP, type Night } from "./night.ts";
import { isUnique, LIMITS, paidRuns, spentBy } from "./promises.ts";
import type { Script } from "./script.ts";
import type { Repository } from "./world/repository.ts";
import type { Task } from "./world/task.ts";

/** Whether a writer asked Ralph to merge this task: by a label, or in the settings that count for it. */
export function mayMerge(task: Task, { autoMerge, night }: Script): boolean {
  if (task.author === BOT) return night!.bump!.isLabelled;
  return task.latest?.origin?.loop ? night!.loopMerges : autoMerge;
}

const isOpen = ({ pull, open }: Task) => (pull ? pull.state === "open" : open);

/** The promises of the dashboard, the loops, `maxReady` and `adopt`. */
export class NightPromises {
  readonly #repository: Repository;
  readonly #script: Script;
  readonly #night: Night;
  /** Since when each pull request has waited for a person. */
  readonly #readySince = new Map<Task, number>();

  constructor(repository: Repository, script: Script) {
    this.#repository = repository;
    this.#script = script;
    this.#night = script.night!;
  }

  /** A call has taken effect. */
  after({ name, task, args }: Call, answer: unknown) {
    if (name === "issues.create") this.#checkIssues();
    if (name === "loops.append" && answer) this.#checkClaim(args[1] as LoopRecord);
    if (task?.repository !== this.#repository) return;
    if (name === "store.append" && answer) this.#checkRecord(task);
    if (name === "repo.merge") this.#checkMerge(task);
    if (name !== "runner.start" || (args[0] as Order).proof) return;
    this.#checkPause();
    if (!task.latest?.iteration && this.#isUnasked(task)) this.#checkRoom(1);
  }

  get #records(): LoopRecord[] {
    return this.#repository.loopRecords[LOOP] ?? [];
  }

  /** A replica that froze may act on what it read before. */
  get #mayBeLate(): boolean {
    return this.#script.faults.stall > 0;
  }

  #isUnasked({ author, id }: Task): boolean {
    const run = this.#records.find((record) => record.run?.keys.includes(id.key))?.run;
    return run ? !run.by : author === BOT;
  }

  /** GitHub cannot open an issue only once, so a replica that froze for its whole lease may open one that is never used. */
  #checkIssues() {
    const markers = this.#repository.tasks.flatMap(({ marker }) => marker ?? []);
    const dashboards = this.#repository.tasks.filter(({ dashboard }) => dashboard && !dashboard.deleted);
    assert(dashboards.length <= 1 || this.#mayBeLate, "Nothing twice: there are two dashboards.");
    assert(isUnique(markers) || this.#mayBeLate, "Nothing twice: one run of a loop has two issues.");
  }

  #checkClaim({ tries, run, seq }: LoopRecord) {
    const claims = this.#records.filter((record) => record.tries && record.run!.by);
    const commands = new Map(claims.map(({ slot, command }) => [slot, command]));
    assert(isUnique([...commands.values()]), "Nothing twice: one `/ralph run` started two runs.");
    if (!tries || this.#records.some((record) => record.seq < seq && record.run?.slot === run!.slot)) return;
    this.#checkPause();
    if (!run!.by) this.#checkRoom(this.#night.loopMerges ? 1 : Math.max(1, run!.keys.length));
  }

  #checkRecord(task: Task) {
    const { tasks, world, ci } = this.#repository;
    const waits =
      task.pull &&
      task.ledger.status === "ready" &&
      !(task.author === BOT ? task.options.autoMerge : mayMerge(task, this.#script));
    if (!waits) this.#readySince.delete(task);
    else if (!this.#readySince.has(task)) this.#readySince.set(task, world.clock.now);
    if (task.latest!.seq > 1) return;

    if (task.author === BOT) {
      const wasRed = ci.builds.some(
        ({ sha, onBase }) => !onBase && ci.checks(sha).some((one) => one.state === "failed"),
      );
      assert(wasRed, "A pull request was adopted, and no check had failed.");
      this.#checkPause();
      this.#checkRoom(1);
    }
    if (!task.marker?.startsWith("loop")) return;
    const others = tasks.filter((other) => other !== task && other.latest?.origin?.loop);
    assert(!others.some(({ marker }) => marker === task.marker), "Nothing twice: one slot started two runs.");
    assert(!others.some(isOpen), "A loop has two open runs.");
  }

  /** GitHub's merge cannot depend on a label, so one that goes while the merge is being sent does not stop it. */
  #checkMerge({ author, autoMergeRemovedAt = Infinity }: Task) {
    this.#checkPause();
    const isGone = author === BOT && this.#repository.world.clock.now > autoMergeRemovedAt + MINUTE;
    assert(!isGone || this.#mayBeLate, "An adopted pull request merged after its label had gone.");
  }

  #checkRoom(needed: number) {
    const { now } = this.#repository.world.clock;
    const waiting = [...this.#readySince].filter(([task, since]) => isOpen(task) && now > since + MINUTE).length;
    const fits = waiting + needed <= (this.#night.maxReady ?? Infinity);
    assert(fits || this.#mayBeLate, "Work that nobody asked for began past `maxReady`.");
  }

  /** A pause counts on a dashboard that is open, and once it is recorded it outlasts that dashboard. */
  #checkPause() {
    const { tasks, world, dashboard, dashboardRecords } = this.#repository;
    const commands = tasks.flatMap((task) => task.dashboard?.comments ?? []).sort((a, b) => a.id - b.id);
    const last = commands.findLast(({ text }) => /pause|resume/.test(text));
    if (last?.text !== "/ralph pause" || world.clock.now < last.at + MINUTE) return;
    const isRecorded = dashboardRecords.find(({ handled }) => handled.includes(last.id))?.pausedBy;
    const counts = isRecorded || (dashboard?.comments.includes(last) && !dashboard.issue.wasClosed);
    assert(!counts || this.#mayBeLate, "Something was started or merged during the dashboard's pause.");
  }

  /** What must hold once nothing more happens. */
  checkEnd() {
    const { tasks } = this.#repository;
    for (const task of tasks.filter(({ author }) => author === BOT)) this.#checkBump(task);
    if (this.#night.dashboard) this.#checkDashboard();
    if (!this.#night.loop) return;
    const last = this.#records.at(-1);
    assert(last && !last.tries && last.slot >= LAST_SLOT, "A loop's slot was neither run nor skipped.");
    const keys = this.#records.flatMap(({ run }) => run?.keys ?? []);
    assert(
      keys.every((key) => tasks[Number(key) - 1]!.latest),
      "Nothing is lost: a loop's run has no task.",
    );
  }

  #checkBump(task: Task) {
    const builds = paidRuns(task).filter(
      ({ order, answer }) => order.role === "builder" && !answer!.failure && !answer!.run,
    );
    const allowed = LIMITS.maxIterations + 5 * Math.max(0, (task.latest?.specs.length ?? 0) - 1);
    assert(builds.length <= allowed, "A force-push renewed an adopted pull request's iterations.");
    assert(spentBy(task) <= this.#script.budgetUsd, "A force-push renewed an adopted pull request's budget.");
    const isRed = this.#repository.ci.checks(task.head ?? "").some(({ state }) => state === "failed");
    assert(task.latest || !isRed || !isOpen(task) || this.#night.maxReady, "A red pull request was never adopted.");
  }

  #checkDashboard() {
    const { dashboard, dashboardRecords, tasks, settings, world } = this.#repository;
    assert(dashboard, "The dashboard was never opened.");
    const used = new Set(dashboardRecords.flatMap(({ issue }) => tasks[(issue ?? 0) - 1]?.dashboard ?? []));
    assert(
      [...used].every((one) => one === dashboard || one.deleted),
      "Nothing twice: two dashboards were used.",
    );

    const { comments, issue } = dashboard;
    const replies = issue.notes.map(({ id }) => id);
    for (const { id, text, acknowledged } of comments) {
      assert(acknowledged, "A command on the dashboard got no reaction.");
      const isAnswered = replies.includes(`reply-${id}`) || this.#records.some(({ command }) => command === id);
      assert(isAnswered || !text.startsWith("/ralph run"), "`/ralph run` got neither a run nor a reply.");
    }
    const mayRepeat = this.#mayBeLate || this.#script.faults.staleRead > 0;
    assert(mayRepeat || isUnique(replies), "Nothing twice: the dashboard replied twice.");
    assert(!this.#repository.recordedPause, "A pause outlasted `/ralph resume`.");

    const text = dashboardOf({
      ...settings,
      records: [this.#records.at(-1)],
      tasks: tasks.flatMap((task) => task.latest ?? []),
      now: world.clock.now,
    });
    assert(!issue.open || issue.text.startsWith(text), "The dashboard does not agree with the ledgers.");
  }
}
