import type { Runner } from "../../controller/ports.ts";
import { PermanentError } from "../../core/errors.ts";
import { formatTicket } from "../../core/formats/order.ts";
import type { RunState } from "../../core/formats/result.ts";
import type { RunHandle, RunLocation } from "../../core/task/run.ts";
import { sanitizeLine } from "../../core/text/sanitize.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../core/time.ts";
import { Cache } from "../cache.ts";
import type { Reply, Rest } from "../http/client.ts";
import { absentOn, explained, lagging, needs, outcomeUnknown, says, statusOf, errorMessage } from "../http/errors.ts";
import { WORKER_FILE } from "../names.ts";
import type { Repository } from "../repository.ts";
import type { TaskReads } from "../task-reads.ts";
import { readArtifact } from "./artifact.ts";

const WORKFLOW = `.github/workflows/${WORKER_FILE}`;
const PERMISSION = "Actions: write";
const APPEAR_MS = 5 * MINUTE;
const ARTIFACT_LAG_MS = 5 * SECOND;

const finalStatesByNonce = new Cache<string, RunState>({ ttl: 10 * MINUTE });
const dispatchedTickets = new Cache<string, true>({ ttl: HOUR });
const refusesRunDetails = new Cache<void, true>({ ttl: DAY });

type Fields = "id" | "html_url" | "status" | "conclusion" | "run_attempt" | "created_at" | "updated_at";

const runOf = (run: Pick<Reply<Rest["actions"]["getWorkflowRun"]>, Fields> & { display_title?: string }) => ({
  id: run.id,
  url: run.html_url,
  title: run.display_title,
  status: run.status,
  conclusion: run.conclusion,
  /** A person's re-run is a later attempt, which does not start the agent. Only the first counts. */
  rerun: (run.run_attempt ?? 1) > 1,
  createdAt: Date.parse(run.created_at),
  updatedAt: Date.parse(run.updated_at),
});
type WorkerRun = ReturnType<typeof runOf>;

const endedRuns = new Cache<number, WorkerRun>({ ttl: MINUTE });

/** For the webhook that says that a run has ended. It holds all that a read would. */
export function noteEndedRun({ caches }: Repository, run: Parameters<typeof runOf>[0]): void {
  endedRuns.set(caches, run.id, runOf(run));
}

export function runnerFor(reads: TaskReads): Runner {
  const { repository, task } = reads;
  const { client, rest, at, caches } = repository;
  /** For results that are too large for the cache. */
  const finished = new Map<string, RunState>();
  const ticketOf = ({ seq, nonce }: { seq: number; nonce: string }) => formatTicket({ key: task.key, seq, nonce });

  async function find(recorded: RunHandle): Promise<WorkerRun | undefined> {
    const { id } = recorded.location;
    if (!id) return findRun(repository, ticketOf(recorded), recorded.at);
    return (
      endedRuns.get(caches, Number(id)) ??
      client.get(rest.actions.getWorkflowRun, { ...at, run_id: Number(id) }, runOf).catch(absentOn(404))
    );
  }

  return {
    start: (order) => dispatch(repository, ticketOf(order)),
    async cancel(recorded) {
      const run = await find(recorded);
      if (!run || run.status === "completed" || run.rerun) return;
      await rest.actions
        .cancelWorkflowRun({ ...at, run_id: run.id })
        .catch(absentOn(404, 409))
        .catch(needs(PERMISSION, "cancel a run"));
    },
    async poll(recorded) {
      const ended = finished.get(recorded.nonce) ?? finalStatesByNonce.get(caches, recorded.nonce);
      if (ended) return ended;
      const run = await find(recorded);
      if (run && (run.status === "completed" || run.rerun)) {
        const state = await finalStateOf(repository, run, recorded.nonce);
        finished.set(recorded.nonce, state);
        return finalStatesByNonce.set(caches, recorded.nonce, state);
      }
      if (run || Date.now() - recorded.at < APPEAR_MS) return { state: "running" };
      const started = recorded.location.id !== undefined;
      return { state: "lost", started, why: started ? "its run was deleted" : "its run never appeared" };
    },
  };
}

async function dispatch(repository: Repository, ticket: string): Promise<RunLocation> {
  const ref = (await repository.info()).defaultBranch;
  const startedAt = Date.now();
  let failure: unknown = new Error("This order has been dispatched before, and its run is not listed.");
  if (!dispatchedTickets.get(repository.caches, ticket)) {
    dispatchedTickets.set(repository.caches, ticket, true);
    try {
      return await requestRun(repository, ref, ticket);
    } catch (error) {
      if (!outcomeUnknown(error)) throw explainDispatchError(repository, error);
      failure = error;
    }
  }
  const run = await findRun(repository, ticket, startedAt);
  if (!run) throw failure;
  return { id: String(run.id), url: run.url };
}

/** Enterprise Server 3.20 and older refuse to be asked for the run's id. The run is then found by its name. */
async function requestRun(repository: Repository, ref: string, ticket: string): Promise<RunLocation> {
  const { rest, at, caches } = repository;
  const details = refusesRunDetails.get(caches) ? undefined : { return_run_details: true };
  try {
    const params = { ...at, workflow_id: WORKER_FILE, ref, inputs: { order: ticket }, ...details };
    const reply = await rest.actions.createWorkflowDispatch(params);
    const run = reply.data as { workflow_run_id?: number; html_url?: string } | undefined;
    return run?.workflow_run_id ? { id: String(run.workflow_run_id), url: run.html_url } : {};
  } catch (error) {
    if (!details || statusOf(error) !== 422 || !says(error, /return_run_details/)) throw error;
    refusesRunDetails.set(caches, undefined, true);
    return requestRun(repository, ref, ticket);
  }
}

function explainDispatchError(repository: Repository, error: unknown): unknown {
  const permanent = (fix: string) =>
    new PermanentError(`GitHub would not start ${WORKFLOW}: ${errorMessage(error)}. ${fix}`);
  if (says(error, /no ref found/i)) {
    repository.expireInfo();
    return lagging("the renamed default branch");
  }
  if (statusOf(error) === 404) {
    return new PermanentError(
      `The workflow ${WORKFLOW} is missing from the default branch. Run \`ralph setup\` and commit what it writes.`,
    );
  }
  if (says(error, /disabled/i)) return permanent("Enable it, and Actions, in the repository's Actions tab.");
  if (says(error, /not allowed|policy/i))
    return permanent("Let Ralph and `workflow_dispatch` through the Actions policy.");
  if (statusOf(error) === 422)
    return permanent("It needs a `workflow_dispatch` trigger with the input `order`: run `ralph setup`.");
  return explained(error, `start ${WORKFLOW}`, PERMISSION);
}

/** A run does not show its inputs, so the workflow names it after its ticket. */
async function findRun({ client, rest, at }: Repository, ticket: string, since: number) {
  const isIt = ({ title }: WorkerRun) => title === `Ralph ${ticket}`;
  const runs = await client
    .list(
      rest.actions.listWorkflowRuns,
      { ...at, workflow_id: WORKER_FILE },
      (page) => page.workflow_runs.map(runOf),
      (page) => page.some((run) => isIt(run) || run.createdAt < since - APPEAR_MS),
    )
    .catch(absentOn(404));
  return runs?.findLast(isIt);
}

async function finalStateOf(repository: Repository, run: WorkerRun, nonce: string): Promise<RunState> {
  const { rest, at } = repository;
  const uploaded = await readArtifact(repository, run.id, nonce);
  if (uploaded) return uploaded;
  if (run.rerun) return { state: "lost", started: true, why: "a re-run discarded its result" };
  if (run.conclusion === "startup_failure" || run.conclusion === "action_required") {
    const why = `GitHub would not run ${WORKFLOW}: it is invalid, or an Actions policy forbids it. The cause is at ${run.url}`;
    return { state: "refused", why };
  }
  if (run.conclusion === "success" && Date.now() - run.updatedAt < ARTIFACT_LAG_MS) throw lagging("the run's result");

  const reply = await rest.actions
    .listJobsForWorkflowRunAttempt({ ...at, run_id: run.id, attempt_number: 1 })
    .catch(absentOn(404));
  const jobs = reply?.data.jobs;
  const failed = jobs?.flatMap(({ steps = [] }) => steps).find(({ conclusion }) => conclusion === "failure");
  const how = failed ? `failed at the step "${sanitizeLine(failed.name, 100)}"` : `ended (${run.conclusion})`;
  const started = jobs?.some((job) => job.runner_name || job.steps?.length) ?? true;
  return { state: "lost", started, why: `its run ${how} and left no result` };
}
