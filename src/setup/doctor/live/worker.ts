import { agentChoiceFor } from "../../../core/agents/agent-choice.ts";
import type { Order } from "../../../core/formats/order.ts";
import { few, plural } from "../../../core/messages/format.ts";
import { SETTINGS_FILE } from "../../../core/settings/settings.ts";
import { formatDuration, MINUTE } from "../../../core/time.ts";
import { doctorKeyIn } from "../../../github/doctor.ts";
import { createRecord } from "../../../github/state/records.ts";
import { WORKER_FILE } from "../../workflows/common.ts";
import { REWRITE } from "../finding.ts";
import { error, ok, REPORT_IT, skipped, warning, type Outcome } from "./line.ts";
import { hasEnded, readJobLog, workerRuns, type JobLog } from "./runs.ts";
import { randomHex, taskOf, within, type Scratch } from "./scratch.ts";
import { despiteLag, poll } from "./wait.ts";

const START_MS = 5 * MINUTE;
const END_MS = 30 * MINUTE;
const WHOLE_WAY: JobLog = { reached: new Set(["action", "order"]), said: "" };

/** As the controller does it: the run first, and then the record that names it. */
export async function dispatchWorker(scratch: Scratch): Promise<Outcome> {
  const { repository, ralph, settings, base, signal } = scratch;
  const task = taskOf(scratch);
  const named = { nonce: randomHex(), seq: 2, commit: base.head };
  const order: Order = {
    ...named,
    ...{ doctor: true, task: task.id, item: task.title, iteration: 0, attempt: 1 },
    ...{ setup: settings.setup, env: settings.env, timeoutMs: settings.iterationTimeout },
    gates: settings.gates.map(({ timeout, ...gate }) => ({ ...gate, timeoutMs: timeout })),
    // The format has an agent's part, which the doctor leaves empty.
    ...{ role: "reviewer", agentChoice: agentChoiceFor(settings, "reviewer", 0), allowanceUsd: 0, prompt: "" },
    ...{ files: { task: "", progress: "", feedback: "" }, baseline: false, skills: [] },
  };
  const run = { ...named, at: Date.now(), location: await ralph.open(task.id).runner.start(order) };
  scratch.run = run;
  // The ledger has one place for a run without an agent.
  await despiteLag(() => createRecord(repository, { ...task, seq: run.seq, proofRun: run }, order), signal);
  return ok(`GitHub accepted a dispatch of ${WORKER_FILE}.`);
}

export async function awaitWorker(scratch: Scratch): Promise<Outcome> {
  const { repository, ralph, repo, key, run: handle, signal } = scratch;
  const read = async () => (await workerRuns(repository, key, handle?.location.id))[0];
  const [start, end] = [within(scratch, START_MS), within(scratch, END_MS)];
  scratch.onWait("the worker");
  const started = await poll(read, (run) => run && (run.status === "in_progress" || hasEnded(run)), start);
  const run = started?.status === "in_progress" ? await poll(read, (one) => !one || hasEnded(one), end) : started;
  if (!run || !handle) return error(`No run of the worker showed within ${formatDuration(start.ms)}.`, REWRITE);
  if (run.status === "in_progress") {
    const text = `The worker had not ended after ${formatDuration(end.ms)}: ${run.html_url}`;
    return error(text, "See which step hangs there. If it is only slow, give a longer --timeout.");
  }
  if (!hasEnded(run)) {
    const text = `No runner took the worker's job within ${formatDuration(start.ms)}: ${run.html_url}`;
    return error(text, `Check \`runs-on\` in ${WORKER_FILE}, and that the job waits for nobody's approval.`);
  }

  const { runner } = ralph.open({ repo, key });
  const readState = () => runner.poll(handle);
  const state = await poll(readState, (one) => one.state !== "running", start);
  if (state.state === "refused")
    return error(state.why, "Fix the workflow, or let it and `workflow_dispatch` through the Actions policy.");
  if (state.state === "lost" && !state.started)
    return error(`The worker's job never began: ${run.html_url}`, "See why there. Check the account's billing too.");
  const log = state.state === "finished" ? WHOLE_WAY : await readJobLog(repository, run, signal);
  scratch.worker = { run, state, log };
  if (doctorKeyIn(run.display_title)) return ok(`A runner took the worker's job: ${run.html_url}`);
  const text = "The worker's run is not named after its order, so Ralph cannot find it after a lost reply.";
  return warning(text, 'Set `run-name: "Ralph ${{ inputs.order }}"`.');
}

/** How a run that left no result ended, in Ralph's words and then in the log's. */
function ending({ worker }: Scratch): string {
  const why = worker && "why" in worker.state ? worker.state.why : "its run left no result";
  return `${why}.${worker?.log.said && ` ${worker.log.said}`}`;
}

export function judgeToolchain(scratch: Scratch): Outcome {
  if (scratch.worker?.log.reached.has("action")) return ok("The checkout and the toolchain's steps passed.");
  return error(`The worker did not get as far as Ralph's step: ${ending(scratch)}`, `Fix that step in ${WORKER_FILE}.`);
}

export function judgeOrder(scratch: Scratch): Outcome {
  const log = scratch.worker?.log;
  if (log?.reached.has("order")) return ok("The worker fetched its order with the job's own token.");
  if (log?.said.includes("is not one of Ralph's")) {
    const text = "The worker does not know this order: it is an older release, or is not given the input `order`.";
    return error(text, `${REWRITE} Then push what it writes.`);
  }
  const fix = `Give the job \`contents: read\`, and its Ralph step \`token: \${{ github.token }}\`. If it has both: ${REPORT_IT}`;
  return error(`The worker could not read its order: ${ending(scratch)}`, fix);
}

export function judgeArtifact(scratch: Scratch): Outcome {
  if (resultOf(scratch)) return ok("The worker's result came back as an artifact.");
  const isFull = /quota/i.test(scratch.worker?.log.said ?? "");
  const fix = isFull ? "Delete old artifacts, or raise the account's spending limit." : REWRITE;
  return error(`The worker's result did not come back, so paid work would be lost: ${ending(scratch)}`, fix);
}

const resultOf = ({ worker }: Scratch) => (worker?.state.state === "finished" ? worker.state.result : undefined);

export function judgeSetup(scratch: Scratch): Outcome {
  const { setup } = scratch.settings;
  const failure = resultOf(scratch)?.failure;
  if (!failure) return setup ? ok(`\`${setup}\` passed on the runner.`) : skipped("The settings have no `setup`.");
  const [text = "", ...rest] = failure.message.split("\n\n");
  if (!text.includes("`setup`")) return error(text, "See the worker's log, and run this again.");
  const fix = `Add what it needs to the toolchain in ${WORKER_FILE}, or correct \`setup\` in ${SETTINGS_FILE}.`;
  return { ...error(`\`${setup}\` failed on the runner.`, fix), output: rest.join("\n\n") };
}

export function judgeGates(scratch: Scratch): Outcome {
  const { settings, base } = scratch;
  const failed = resultOf(scratch)?.gates.filter(({ passed }) => !passed) ?? [];
  if (settings.gates.length === 0) return skipped("The settings have no gates.");
  if (failed.length === 0) return ok(`${plural(settings.gates.length, "gate")} passed on the runner.`);
  const text = `${few(failed.map(({ command }) => `\`${command}\``))} failed on the runner, with nothing changed on ${base.name}.`;
  const fix = `Add what is missing to ${WORKER_FILE}, or take the gate out of ${SETTINGS_FILE} and leave it to CI.`;
  return { ...error(text, fix), output: failed.map(({ output }) => output).join("\n\n") };
}
