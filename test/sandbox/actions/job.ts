import { mkdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { CONTROL_FILE } from "../../../src/setup/workflows/common.ts";
import type { Job, Json, Run } from "../state/model.ts";
import { lacksSecrets, permissionsOf, runnerEnv } from "./context.ts";
import { holds, interpolate, interpolateAll, type Scope } from "./expressions.ts";
import { JobLog } from "./log.ts";
import { Processes } from "./processes.ts";
import { RunnerLost } from "./stand-ins.ts";
import { runStep, type Machine } from "./steps.ts";

const LONGEST_JOB_MINUTES = 360;
const LOST =
  "The hosted runner lost communication with the server. Anything in your workflow that terminates the runner process, starves it for CPU/Memory, or blocks its network access can cause this error.";

function prepare(run: Run, job: Job, definition: Json, outer: Scope, running: Set<Processes>) {
  const { repo } = run;
  const { hub } = repo;
  const dir = join(hub.dir, "runners", String(job.check.id));
  const workspace = join(dir, "work", repo.name);
  for (const folder of [workspace, ...["home", "temp", "tools", "commands"].map((name) => join(dir, name))])
    mkdirSync(folder, { recursive: true });
  writeFileSync(join(dir, "event.json"), JSON.stringify(run.payload));
  const token = hub.grant({
    kind: "actions",
    account: hub.apps.actions.bot,
    app: hub.apps.actions,
    owner: repo.owner.login,
    repositories: [repo.name],
    permissions: permissionsOf(definition.permissions ?? run.workflow.definition.permissions),
    controller: run.workflow.path === CONTROL_FILE,
  });
  const scope: Scope = {
    ...outer,
    github: { ...outer.github, token: token.token, workspace, job: job.key },
    secrets: { ...(!lacksSecrets(run) && repo.secrets), GITHUB_TOKEN: token.token },
    runner: { os: "Linux", arch: "X64", temp: join(dir, "temp") },
    job: { status: "success" },
    steps: {},
  };
  scope.env = interpolateAll({ ...run.workflow.definition.env, ...definition.env }, scope);
  const log = new JobLog(repo, job);
  log.mask(token.token);
  log.write("Current runner version: '2.330.0'");
  log.group("Operating System", "Ubuntu", "24.04.3", "LTS");
  log.group(
    "GITHUB_TOKEN Permissions",
    ...Object.entries(token.permissions).map(([name, level]) => `${name}: ${level}`),
  );
  log.write(
    "Secret source: Actions",
    "Prepare workflow directory",
    "Prepare all required actions",
    `Complete job name: ${job.check.name}`,
  );
  const cleanups = [() => void hub.tokens.delete(token.token)];
  const machine = {
    run,
    token,
    dir,
    workspace,
    log,
    cleanups,
    env: runnerEnv(run, scope, dir),
    processes: new Processes(hub.clock, log, () => running.size === 1),
    summaries: [],
  };
  return { scope, machine };
}

async function outcomeOf(step: Json, scope: Scope, machine: Machine, cancelled: AbortSignal) {
  if (!holds(step.if, scope)) return { outcome: "skipped", outputs: {} };
  // A step that begins after a cancellation is there to tidy up, and is left alone.
  const [stop, spared] = [new AbortController(), cancelled.aborted];
  if (!spared) cancelled.addEventListener("abort", () => stop.abort());
  const callOff = machine.run.repo.hub.clock.after((step["timeout-minutes"] ?? LONGEST_JOB_MINUTES) * 60_000, () =>
    stop.abort(),
  );
  try {
    const result = await runStep(
      step,
      { ...scope, env: { ...scope.env, ...interpolateAll(step.env, scope) } },
      machine,
      stop.signal,
    );
    Object.assign(scope.env, result.exported);
    if (stop.signal.aborted)
      machine.log.annotate("error", cancelled.aborted ? "The operation was canceled." : "The action has timed out.");
    const outcome =
      stop.signal.aborted && cancelled.aborted
        ? "cancelled"
        : result.code !== 0 || stop.signal.aborted
          ? "failure"
          : "success";
    return { outcome, outputs: result.outputs };
  } catch (error) {
    if (error instanceof RunnerLost) throw error;
    machine.log.annotate("error", error.message);
    return { outcome: "failure", outputs: {} };
  } finally {
    callOff();
  }
}

/** Runs a job's steps on a fresh machine, and gives its conclusion. `running` holds its processes meanwhile. */
export async function runJob(
  run: Run,
  job: Job,
  definition: Json,
  outer: Scope,
  cancellation: AbortController,
  running: Set<Processes>,
) {
  const { scope, machine } = prepare(run, job, definition, outer, running);
  const { log, processes, cleanups } = machine;
  const minutes = Number(interpolate(definition["timeout-minutes"] ?? LONGEST_JOB_MINUTES, scope));
  const record = (name: string, conclusion: string) =>
    job.steps.push({ name, status: "completed", conclusion, number: job.steps.length + 1 });
  cleanups.push(
    run.repo.hub.clock.after(minutes * 60_000, () => {
      log.annotate("error", `The job has exceeded the maximum execution time of ${minutes}m0s`);
      cancellation.abort();
    }),
  );
  running.add(processes);
  record("Set up job", "success");
  try {
    for (const step of definition.steps ?? []) {
      if (cancellation.signal.aborted) scope.job.status = "cancelled";
      const name = step.name ? interpolate(step.name, scope) : `Run ${step.uses ?? step.run.split("\n")[0]}`;
      record(name, null);
      job.steps.at(-1).status = "in_progress";
      const { outcome, outputs } = await outcomeOf(step, scope, machine, cancellation.signal);
      const conclusion = outcome === "failure" && step["continue-on-error"] ? "success" : outcome;
      Object.assign(job.steps.at(-1), { status: "completed", conclusion });
      if (step.id) scope.steps[step.id] = { outputs, outcome, conclusion };
      if (conclusion === "failure" || conclusion === "cancelled") scope.job.status = conclusion;
    }
    log.write("Post job cleanup.", "[command]/usr/bin/git version", "Cleaning up orphan processes");
    record("Complete job", "success");
    Object.assign(job, { outputs: interpolateAll(definition.outputs, scope), summary: machine.summaries.join("") });
    return cancellation.signal.aborted ? "cancelled" : scope.job.status;
  } catch (error) {
    log.annotate("error", error instanceof RunnerLost ? LOST : error.message);
    if (error instanceof RunnerLost) job.log = [];
    return "failure";
  } finally {
    processes.signalAll("SIGKILL");
    running.delete(processes);
    for (const cleanup of cleanups) cleanup();
    await rm(machine.dir, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
  }
}
