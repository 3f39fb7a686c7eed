import { AGENTS } from "../../core/agents/clis/index.ts";
import { type Job, type Step, usesAction, type Workflow } from "../../core/ci-workflows/workflow.ts";
import type { Settings } from "../../core/settings/settings.ts";
import { formatDuration, MINUTE } from "../../core/time.ts";
import { oneOf } from "../../core/settings/spelling.ts";
import { agentKeysOf } from "../agent-keys.ts";
import { ralphStep, workerEnv } from "../workflows/read.ts";
import { CLOUD_NAMES, OIDC_ADVICE, OIDC_WARNING } from "../workflows/cloud.ts";
import { WORKER_FILE } from "../workflows/common.ts";
import { error, REWRITE, warning, type Findings, type Checkout } from "./finding.ts";

const WRITING_TOKENS = /\bsecrets\.RALPH_(?:TOKEN|PRIVATE_KEY)\b/i;
/** The write permissions that do not touch the repository. */
const ELSEWHERE = ["copilot-requests", "id-token"];

export function* checkWorker({ worker, settings }: Checkout): Findings {
  if (!worker)
    return yield error("worker-missing", `There is no ${WORKER_FILE}, so no agent can run.`, "Run `ralph setup`.");
  if (worker.parseError) return;
  const work = ralphStep(worker, "work");
  if (!work) return yield error("worker-step", `${WORKER_FILE} has no step with \`command: work\`.`, REWRITE);
  yield* checkWiring(worker, work.job, work.step);
  yield* checkIsolation(worker, work.job);
  yield* checkKeysAndTimeout(workerEnv(worker), work.job, settings);
}

function* checkWiring(worker: Workflow, job: Job, step: Step): Findings {
  const inputs = worker.on.workflow_dispatch?.inputs ?? {};
  if (!("order" in inputs) || !step.with.order?.includes("inputs.order")) {
    const text = "The worker must take the `workflow_dispatch` input `order`, and pass it to the Action.";
    yield error("worker-dispatch", text, REWRITE);
  }
  for (const [name, input] of Object.entries(inputs)) {
    if (name === "order" || input?.required !== "true" || input.default !== undefined) continue;
    const text = `The worker requires the input ${name}, which Ralph does not send.`;
    yield error("worker-input", text, "Give it a default, or remove it.");
  }
  if (!/^Ralph \$\{\{ *inputs\.order *\}\}$/.test(worker["run-name"] ?? "")) {
    const text = "Ralph finds its runs by the worker's `run-name`, which has changed.";
    yield error("worker-run-name", text, 'Set `run-name: "Ralph ${{ inputs.order }}"`.');
  }
  const upload = job.steps.find(
    (one) => usesAction(one, "actions/upload-artifact") && one.with.path?.includes("result-path"),
  );
  if (!upload || !/^ralph-result-\$\{\{ *github\.run_attempt *\}\}$/.test(upload.with.name ?? "")) {
    const text = "The worker does not upload its result as the artifact that Ralph reads, so paid work would be lost.";
    yield error("worker-upload", text, REWRITE);
  } else if (!upload.if?.includes("always()")) {
    const text = "The worker's upload is skipped after a failure or a time-out, so partial work would be lost.";
    yield error("worker-upload", text, "Start its `if:` with `always()`.");
  }
  if (worker.on.schedule) {
    const text = "GitHub disables a scheduled workflow after 60 idle days, and the worker has a schedule.";
    yield warning("worker-schedule", text, "Remove it, and use `loops` in the settings.");
  }
}

function* checkIsolation(worker: Workflow, job: Job): Findings {
  const permissions = job.permissions ?? worker.permissions ?? "write-all";
  const scopes = typeof permissions === "string" ? [["", permissions]] : Object.entries(permissions);
  if (scopes.some(([scope, level]) => !ELSEWHERE.includes(scope ?? "") && level?.startsWith("write"))) {
    const text = "The worker's token may be able to write, and the agent runs in that job.";
    yield error("worker-writes", text, "Set `permissions: { contents: read }`, and no more.");
  }
  const hasOidc = scopes.some(([scope, level]) => scope === "id-token" && level === "write");
  if (hasOidc) yield warning("worker-oidc", OIDC_WARNING, OIDC_ADVICE);
  else if (job.steps.some(({ id }) => CLOUD_NAMES.some((name) => name === id))) {
    yield error(
      "worker-no-oidc",
      "The worker signs in to a cloud, and may not use OIDC.",
      "Add `id-token: write` to its `permissions`.",
    );
  }
  if (job.steps.some((step) => usesAction(step, "actions/checkout") && step.with["persist-credentials"] !== "false")) {
    const text = "The worker's checkout leaves its token where the agent can read it.";
    yield error("worker-credentials", text, "Give it `persist-credentials: false`.");
  }
  if (WRITING_TOKENS.test(JSON.stringify([worker.env, job]))) {
    const text = "The worker holds the controller's credential, which can write.";
    yield error("worker-token", text, "Remove RALPH_TOKEN and RALPH_PRIVATE_KEY from the worker.");
  }
  if (job["runs-on"]?.includes("self-hosted")) {
    const text = "The agent runs any command that it likes on your self-hosted runner.";
    yield warning("worker-runner", text, "Use a runner that is discarded after each job.");
  }
}

function* checkKeysAndTimeout(env: Record<string, string>, job: Job, settings: Settings): Findings {
  const pass = (name: string) => `Add \`${name}: \${{ secrets.${name} }}\` to the \`env\` of the worker's Ralph step.`;
  for (const { agent, keys } of agentKeysOf(settings, env)) {
    const { installScript, title } = AGENTS[agent];
    if (installScript && !job.steps.some(({ run, uses }) => `${run} ${uses}`.includes(agent)))
      yield warning("agent-not-installed", `No step of the worker installs ${title}.`, REWRITE);
    if (keys.some((key) => key in env)) continue;
    // With a gateway, the agent signs in through the variables that `env` names.
    const level = settings.env.length > 0 ? warning : error;
    const text = `The worker gives ${agent} no key: it passes no ${oneOf(keys)}.`;
    yield level("key-not-passed", text, pass(keys[0] ?? ""));
  }
  for (const name of settings.env.filter((name) => !(name in env))) {
    yield warning("variable-not-passed", `\`env\` names ${name}, which the worker does not set.`, pass(name));
  }
  const minutes = job["timeout-minutes"] ?? 360;
  if (minutes * MINUTE <= settings.iterationTimeout) {
    const text = `The worker's job ends after ${minutes} minutes, but \`iterationTimeout\` is ${formatDuration(settings.iterationTimeout)}.`;
    const fix = "Raise `timeout-minutes` well above it, to leave time for `setup` and the gates.";
    yield error("worker-timeout", text, fix);
  }
}
