import { parseWorkflow } from "../../../core/ci-workflows/workflow.ts";
import picomatch from "picomatch";
import { few } from "../../../core/messages/format.ts";
import { formatDuration, MINUTE, SECOND } from "../../../core/time.ts";
import { parseCheckId } from "../../../github/checks/checks.ts";
import { listRefs, receiptRef, receiptsOf, type Receipt } from "../../../github/doctor.ts";
import { CONTROL_FILE as CONTROL_NAME } from "../../../github/names.ts";
import { CONTROL_FILE } from "../../workflows/common.ts";
import { awaitedWorkflows } from "../../workflows/read.ts";
import { REWRITE } from "../finding.ts";
import { error, ok, skipped, warning, type Outcome } from "./line.ts";
import { hasEnded, readJobLog, runsOf, type WorkflowRun } from "./runs.ts";
import { within, type Scratch } from "./scratch.ts";
import { poll } from "./wait.ts";

const WAKE_MS = MINUTE;
const CONTROL_JOB_MS = 5 * MINUTE;
/** A run may be updated a moment after GitHub has announced its end. */
const SLACK_MS = 5 * SECOND;
const EVENTS = { run: "workflow_run", check: "check_suite", status: "status" };

/** Something that has ended, and should have woken the controller. */
interface End extends Receipt {
  name: string;
  at: number;
  /** It has a workflow file, so the control workflow can name it. */
  hasFile?: boolean;
}

async function endsOf({ repository: { rest, at }, key, worker, checks = [] }: Scratch): Promise<End[]> {
  const ends: End[] = [];
  const runs = new Set(worker && [worker.run.id]);
  for (const check of checks.filter(({ state }) => !["pending", "held", "skipped"].includes(state))) {
    const { kind, id, run } = parseCheckId(check.id);
    if (kind === "check" || kind === "status") ends.push({ key, kind, id, name: check.name, at: check.at });
    else runs.add(run);
  }
  for (const id of runs) {
    const { data: run } = await rest.actions.getWorkflowRun({ ...at, run_id: id });
    const hasFile = run.event !== "dynamic";
    // A run's own name may be its `run-name`.
    const { name } = hasFile ? (await rest.actions.getWorkflow({ ...at, workflow_id: run.workflow_id })).data : run;
    if (hasEnded(run))
      ends.push({ key, kind: "run", id, name: name ?? run.path, at: Date.parse(run.updated_at), hasFile });
  }
  return ends.sort((a, b) => a.at - b.at);
}

/** A control run does not say what started it. Each end takes the first run of its event that began after it. */
function matchRuns(ends: End[], newestFirst: WorkflowRun[]): Map<End, WorkflowRun> {
  const matches = new Map<End, WorkflowRun>();
  // A queued run may yet be skipped.
  const woken = newestFirst.filter(({ status, conclusion }) => status !== "queued" && conclusion !== "skipped");
  for (const end of ends) {
    const taken = end.kind === "run" ? [...matches.values()] : [];
    const follows = (run: WorkflowRun) => Date.parse(run.created_at) >= end.at - SLACK_MS && !taken.includes(run);
    const run = woken.findLast((one) => one.event === EVENTS[end.kind] && follows(one));
    if (run) matches.set(end, run);
  }
  return matches;
}

/** The App leaves a receipt for each end that it hears of. Without a server, each must start a control job. */
export async function awaitWakeUps(scratch: Scratch): Promise<Outcome> {
  const { repository, key, base } = scratch;
  const ends = await endsOf(scratch);
  if (ends.length === 0) return skipped("Nothing ended that could wake the controller.");
  const text = await repository.read(base.head, CONTROL_FILE);
  const control = text === undefined ? undefined : parseWorkflow(CONTROL_FILE, text);
  const patterns = awaitedWorkflows(control)?.filter(Boolean) ?? [];
  const isListed = ({ kind, name }: End) => kind !== "run" || picomatch.isMatch(name, patterns, { bash: true });

  async function readUnheard() {
    const receipts = await listRefs(repository, receiptsOf(key));
    const matches = matchRuns(ends.filter(isListed), control ? await runsOf(repository, CONTROL_NAME) : []);
    scratch.controlRuns = [...new Set(matches.values())];
    return ends.filter((end) => !matches.has(end) && !receipts.includes(receiptRef(end)));
  }
  const limit = within(scratch, WAKE_MS);
  const hasControlJob = () => scratch.controlRuns?.length;
  scratch.onWait("the controller to wake");
  const unheard = await poll(readUnheard, (left) => (hasControlJob() ? !left.some(isListed) : !left.length), limit);

  const names = (some: End[]) => few([...new Set(some.map(({ name }) => name))], 6);
  if (unheard.length === 0)
    return ok(`The end of each of these woke ${hasControlJob() ? "the control job" : "the App"}: ${names(ends)}.`);
  if (!control) {
    const fix =
      "See that the App runs this release and is installed here. Its Recent Deliveries show what GitHub sent.";
    return error(`The App did not answer the end of ${names(unheard)} within ${formatDuration(limit.ms)}.`, fix);
  }
  const workflows = unheard.filter(({ hasFile }) => hasFile);
  const unlisted = workflows.filter((end) => !isListed(end));
  const asleep = (some: End[]) => `The end of ${names(some)} started no control job, so tasks would wait for a timer.`;
  if (unlisted.length > 0)
    return error(asleep(unlisted), `Add ${names(unlisted)} to \`on.workflow_run.workflows\` in ${CONTROL_FILE}.`);
  if (workflows.length > 0)
    return error(asleep(workflows), `Run \`gh workflow enable ${CONTROL_NAME}\`. If it is enabled already: ${REWRITE}`);
  return warning(asleep(unheard), "GitHub starts no workflow for it. If the delay matters, host the App.");
}

/** A job that the doctor wakes also tries its token, which nothing else can read. */
export async function awaitControlJob(scratch: Scratch): Promise<Outcome> {
  const { repository, key, controlRuns = [], signal } = scratch;
  if (controlRuns.length === 0) {
    const hasAnswered = (await listRefs(repository, receiptsOf(key))).length > 0;
    return hasAnswered ? ok("The App signed in and wrote its answers.") : skipped("The controller did not wake.");
  }
  const { rest, at } = repository;
  const read = () =>
    Promise.all(controlRuns.map(async ({ id }) => (await rest.actions.getWorkflowRun({ ...at, run_id: id })).data));
  const limit = within(scratch, CONTROL_JOB_MS);
  scratch.onWait("the control job to end");
  const runs = await poll(read, (all) => all.every(hasEnded), limit);
  // A job that waits for its turn is cancelled by the next one.
  const failed = runs.find((run) => hasEnded(run) && !["success", "cancelled"].includes(run.conclusion ?? ""));
  if (failed) {
    const { said } = await readJobLog(repository, failed, signal);
    return error(`The control job failed: ${failed.html_url}`, said || "Fix the workflow, or the Actions policy.");
  }
  for (const run of runs.filter(({ conclusion }) => conclusion === "success")) {
    const { reached } = await readJobLog(repository, run, signal);
    if (reached.has("token")) return ok(`The control job passed, and its token may write: ${run.html_url}`);
  }
  const how = runs.every(hasEnded) ? "ended" : `was still busy after ${formatDuration(limit.ms)}`;
  const fix = "See that it runs this release, and run this again while no task is under way.";
  return warning(`The control job ${how}, and had not tried its token.`, fix);
}
