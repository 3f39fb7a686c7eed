import { absentOn } from "../http/errors.ts";
import { CONTROL_FILE } from "../names.ts";
import type { Repository } from "../repository.ts";

const LATEST = { workflow_id: CONTROL_FILE, per_page: 20 };

/** When the last successful control job began. Jobs share no memory, but that one handled all earlier changes. */
export async function lastSweepTime({ rest, at }: Repository): Promise<number | undefined> {
  const reply = await rest.actions.listWorkflowRuns({ ...at, ...LATEST, status: "success" }).catch(absentOn(403, 404));
  // The run for a pull request's event only starts another.
  const run = reply?.data.workflow_runs.find(({ event }) => !event.startsWith("pull_request"));
  return run && Date.parse(run.created_at);
}

/** The latest other runs that had something to do, newest first. The job's token can read them when Ralph's own cannot. */
export async function otherControlRuns(repository: Repository, ownId: number) {
  const reply = await repository
    .asJob((rest) => rest.actions.listWorkflowRuns({ ...repository.at, ...LATEST }))
    .catch(absentOn(403, 404));
  return (reply?.data.workflow_runs ?? [])
    .filter(({ id, conclusion }) => id !== ownId && conclusion !== "skipped")
    .map(({ conclusion, updated_at }) => ({ failed: conclusion === "failure", updatedAt: Date.parse(updated_at) }));
}
