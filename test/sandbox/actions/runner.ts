import PQueue from "p-queue";
import { CONTROL_FILE } from "../../../src/setup/workflows/common.ts";
import { readCommit } from "../git/commits.ts";
import type { Faults } from "../http/faults.ts";
import { presentAccount, presentRepo } from "../present/accounts.ts";
import { presentCheckRunEvent, presentSuite } from "../present/checks.ts";
import { presentRun, presentWorkflow, runPage } from "../present/runs.ts";
import { newCheckRun, newSuite } from "../state/checks.ts";
import type { HubEvent, Job, Json, Repo, Run } from "../state/model.ts";
import { resolve } from "../state/refs.ts";
import { Concurrency } from "./concurrency.ts";
import { scopeOf } from "./context.ts";
import { holds, interpolate } from "./expressions.ts";
import { runJob } from "./job.ts";
import type { Processes } from "./processes.ts";
import { runsFor, type RunRequest } from "./triggers.ts";
import { scheduledWorkflows } from "./workflows.ts";

const JOBS_AT_ONCE = 8;
const GRACE_MS = 2000;

const conclusionOf = (jobs: Job[]) =>
  ["cancelled", "failure", "success"].find((worst) => jobs.some((job) => job.check.conclusion === worst)) ?? "skipped";

/** GitHub Actions: turns events and dispatches into runs, and runs their jobs as processes on this machine. */
export class Runner {
  readonly #faults: Faults;
  readonly #onError: (error: Error) => void;
  readonly #concurrency = new Concurrency();
  // Dispatched jobs have their own runners, so that slow agents never keep CI waiting.
  readonly #pools = {
    dispatched: new PQueue({ concurrency: JOBS_AT_ONCE }),
    other: new PQueue({ concurrency: JOBS_AT_ONCE }),
  };
  readonly #active = new Map<Run, Promise<void>>();
  readonly #processes = new Set<Processes>();
  #stopped = false;

  constructor(faults: Faults, onError: (error: Error) => void) {
    this.#faults = faults;
    this.#onError = onError;
  }

  trigger(event: HubEvent) {
    const { hub, quirks } = event.repo;
    for (const request of runsFor(event)) {
      // Without a server, the control workflow's triggers are the controller's webhooks.
      const control = request.workflow.path === CONTROL_FILE;
      if (control && (quirks.dropWebhooks || this.#faults.strikes("dropWebhooks"))) continue;
      if (control && (quirks.duplicateWebhooks || this.#faults.strikes("duplicateWebhooks"))) this.#create(request);
      if (!control && quirks.ciStartsLateMs) hub.clock.after(quirks.ciStartsLateMs, () => this.#create(request));
      else this.#create(request);
    }
  }

  dispatch(request: Pick<RunRequest, "repo" | "workflow" | "actor" | "ref" | "inputs">, event = "workflow_dispatch") {
    const { repo, workflow, actor, ref, inputs } = request;
    const payload = {
      inputs,
      ref,
      workflow: workflow.path,
      repository: presentRepo(repo),
      sender: presentAccount(actor.account),
    };
    const sha = resolve(repo, ref);
    return this.#create({ ...request, event, payload, sha, headSha: sha, branch: ref.split("/").slice(2).join("/") });
  }

  /** Cron fires only when this is called, and so is as late, or as lost, as the caller likes. */
  fireSchedules(repo: Repo, workflows = scheduledWorkflows(repo)) {
    const actor = { kind: "user" as const, account: repo.hub.account("admin") };
    return workflows.map((workflow) =>
      this.dispatch({ repo, workflow, actor, ref: `refs/heads/${repo.defaultBranch}` }, "schedule"),
    );
  }

  /** A re-run keeps its id, commit and inputs. */
  rerun(run: Run, starter: Run["starter"], which: "all" | "failed") {
    const { repo } = run;
    const passed = run.jobs.filter(
      (job) => which === "failed" && job.attempt === run.attempt && job.check.conclusion === "success",
    );
    if (which === "all") repo.artifacts = repo.artifacts.filter((artifact) => artifact.run !== run);
    Object.assign(run, {
      starter,
      attempt: run.attempt + 1,
      startedAt: repo.hub.now(),
      cancellation: new AbortController(),
    });
    run.jobs.push(...passed.map((job) => ({ ...job, attempt: run.attempt })));
    this.#start(run);
  }

  get isBusy() {
    return this.#active.size > 0;
  }

  /** Resolves when no run is queued or in progress. */
  async idle() {
    while (this.#active.size > 0) await Promise.all(this.#active.values());
  }

  async stop() {
    this.#stopped = true;
    for (const run of this.#active.keys()) run.cancellation.abort();
    for (const processes of this.#processes) processes.signalAll("SIGTERM");
    const killer = setInterval(() => this.#processes.forEach((processes) => processes.signalAll("SIGKILL")), GRACE_MS);
    await this.idle();
    clearInterval(killer);
  }

  #create({ headSha, needsApproval, ...request }: RunRequest) {
    const { repo, workflow, payload, actor, event } = request;
    const { hub } = repo;
    const now = hub.now();
    const run: Run = {
      inputs: {},
      depth: 0,
      ...request,
      id: hub.nextId(),
      suite: newSuite(repo, hub.apps.actions, headSha),
      starter: actor,

      number: repo.runs.filter((other) => other.workflow.id === workflow.id).length + 1,
      attempt: 1,
      title: workflow.name,

      status: "queued",
      conclusion: null,
      createdAt: now,
      startedAt: now,
      updatedAt: now,
      jobs: [],
      cancellation: new AbortController(),
    };
    const subject =
      event === "push"
        ? readCommit(repo.git, headSha).message.split("\n")[0]
        : (payload.pull_request ?? payload.issue)?.title;
    run.title = interpolate(workflow.definition["run-name"], scopeOf(run)) || subject || run.title;
    repo.runs.push(run);
    this.#start(
      run,
      repo.quirks.forbiddenEvents?.includes(event) ? "startup_failure" : needsApproval ? "action_required" : undefined,
    );
    return run;
  }

  #start(run: Run, refusal?: string) {
    if (this.#stopped) return;
    Object.assign(run, { status: "queued", conclusion: null });
    const { concurrency } = run.workflow.definition;
    const work = async () => {
      await new Promise(setImmediate);
      if (run.attempt === 1) this.#announce(run, "requested");
      const conclusion =
        refusal ??
        (await this.#concurrency.within(concurrency, scopeOf(run), run.cancellation, () => this.#runJobs(run)));
      this.#active.delete(run);
      Object.assign(run, { status: "completed", conclusion });
      run.repo.hub.announce(run.repo, run.starter, "check_suite", {
        action: "completed",
        check_suite: presentSuite(run.repo, run.suite),
      });
      this.#announce(run, "completed");
    };
    this.#active.set(
      run,
      work().catch((error) => (this.#active.delete(run), this.#onError(error))),
    );
  }

  #announce(run: Run, action: string) {
    const { repo } = run;
    run.updatedAt = repo.hub.now();
    const fields = { action, workflow_run: presentRun(run), workflow: presentWorkflow(repo, run.workflow) };
    repo.hub.announce(repo, run.starter, "workflow_run", fields, run);
  }

  async #runJobs(run: Run) {
    if (run.cancellation.signal.aborted) return "cancelled";
    const definitions = run.workflow.definition.jobs ?? {};
    const kept = run.jobs.filter((job) => job.attempt === run.attempt);
    const jobs = new Map(kept.map((job) => [job.key, Promise.resolve(job)]));
    const finished = (key: string): Promise<Job> => {
      // A job has no check run until the jobs that it needs have ended.
      const needs = () => Promise.all([definitions[key].needs ?? []].flat().map(finished));
      if (!jobs.has(key))
        jobs.set(
          key,
          needs().then((needed) => this.#runJob(run, key, definitions[key], needed)),
        );
      return jobs.get(key);
    };
    return conclusionOf(await Promise.all(Object.keys(definitions).map(finished)));
  }

  async #runJob(run: Run, key: string, definition: Json, needed: Job[]) {
    const { repo } = run;
    const { hub } = repo;
    const needs = Object.fromEntries(
      needed.map((job) => [job.key, { result: job.check.conclusion, outputs: job.outputs }]),
    );
    const status = run.cancellation.signal.aborted
      ? "cancelled"
      : needed.map((job) => job.check.conclusion).find((result) => result !== "success");
    const scope = { ...scopeOf(run), needs, job: { status: status ?? "success" } };
    const check = newCheckRun(repo, run.suite, interpolate(definition.name ?? key, scope));
    const job = { check, key, attempt: run.attempt, steps: [], log: [], summary: "", outputs: {} };
    check.detailsUrl = `${runPage(run)}/job/${check.id}`;
    run.jobs.push(job);
    hub.announce(repo, run.starter, "check_run", presentCheckRunEvent(repo, check, "created"));

    const cancellation = new AbortController();
    run.cancellation.signal.addEventListener("abort", () => cancellation.abort());
    let begun = false;
    const work = async () => {
      if (cancellation.signal.aborted || this.#stopped) return "cancelled";
      begun = true;
      Object.assign(check, { status: "in_progress", startedAt: hub.now() });
      if (run.status !== "in_progress") this.#announce(Object.assign(run, { status: "in_progress" }), "in_progress");
      return runJob(run, job, definition, scope, cancellation, this.#processes);
    };
    const pool = this.#pools[run.event === "workflow_dispatch" ? "dispatched" : "other"];
    const queued = () =>
      new Promise<string>((resolve, reject) => {
        if (cancellation.signal.aborted) return resolve("cancelled");
        cancellation.signal.addEventListener("abort", () => begun || resolve("cancelled"));
        if (repo.quirks.noRunners && run.event === "workflow_dispatch") return;
        pool.add(work).then(resolve, reject);
      });
    const conclusion = holds(definition.if, scope)
      ? await this.#concurrency.within(definition.concurrency, scope, cancellation, queued)
      : "skipped";
    Object.assign(check, { status: "completed", conclusion, completedAt: hub.now() });
    hub.announce(repo, run.starter, "check_run", presentCheckRunEvent(repo, check, "completed"));
    return job;
  }
}
