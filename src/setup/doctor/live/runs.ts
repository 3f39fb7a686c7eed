import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { clip } from "../../../core/text/sanitize.ts";
import { openLog } from "../../../github/checks/logs.ts";
import { doctorKeyIn } from "../../../github/doctor.ts";
import { PAGE, type Reply, type Rest } from "../../../github/http/client.ts";
import { absentOn, lagging } from "../../../github/http/errors.ts";
import { WORKER_FILE } from "../../../github/names.ts";
import type { Repository } from "../../../github/repository.ts";
import { despiteLag } from "./wait.ts";

export type WorkflowRun = Reply<Rest["actions"]["getWorkflowRun"]>;

export const hasEnded = (run: WorkflowRun): boolean => run.status === "completed";

/** A workflow's latest runs, newest first. */
export async function runsOf({ rest, at }: Repository, file: string): Promise<WorkflowRun[]> {
  const reply = await rest.actions.listWorkflowRuns({ ...at, workflow_id: file, per_page: PAGE }).catch(absentOn(404));
  return reply?.data.workflow_runs ?? [];
}

/** The worker's runs for one live run. `id` finds one that is not listed yet, or has another name. */
export async function workerRuns(repository: Repository, key: string, id?: string): Promise<WorkflowRun[]> {
  const { rest, at } = repository;
  const named = (await runsOf(repository, WORKER_FILE)).filter((run) => doctorKeyIn(run.display_title) === key);
  if (!id) return named.reverse();
  const known = await rest.actions.getWorkflowRun({ ...at, run_id: Number(id) }).catch(absentOn(404));
  return [...(known ? [known.data] : []), ...named.filter((run) => run.id !== known?.data.id)];
}

/** How far a job got, by a line that the runner or the Action prints there. */
const STAGES = [
  ["action", /^ +command: work$/],
  ["order", /^Iteration 0, as doctor/],
  ["token", /^The tokens may do all that Ralph needs/],
] as const;

export interface JobLog {
  reached: Set<(typeof STAGES)[number][0]>;
  /** The first error, or else the last notice. */
  said: string;
}

/** A control job, and a worker that left no result, explain themselves only in their logs. */
export async function readJobLog(repository: Repository, run: WorkflowRun, signal: AbortSignal): Promise<JobLog> {
  const { rest, at } = repository;
  const { jobs } = (await rest.actions.listJobsForWorkflowRun({ ...at, run_id: run.id })).data;
  const reached: JobLog["reached"] = new Set();
  const said: { error?: string; notice?: string } = {};
  for (const job of jobs.filter(({ steps }) => steps?.length)) {
    const open = async () => (await openLog(repository, job.id)) ?? Promise.reject(lagging("the job's log"));
    const log = await despiteLag(open, signal).catch(() => undefined);
    for await (const stamped of log ? createInterface(Readable.from(log)) : []) {
      const line = stamped.slice(stamped.indexOf(" ") + 1);
      for (const [stage, mark] of STAGES) if (mark.test(line)) reached.add(stage);
      const [, level, text = ""] = /^##\[(error|notice)\](.*)/.exec(line) ?? [];
      if (level === "error") said.error ??= text;
      if (level === "notice") said.notice = text;
    }
  }
  return { reached, said: clip(said.error ?? said.notice ?? "", 400).trim() };
}
