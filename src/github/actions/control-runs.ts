import { LAG_MS } from "../cache.ts";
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

/** Whether another run ended, or gave way to this one, so shortly before `time` that reads may not have shown its cause or its writes. */
export async function followsAnotherRun({ rest, at }: Repository, ownId: number, time: number): Promise<boolean> {
  const reply = await rest.actions.listWorkflowRuns({ ...at, ...LATEST }).catch(absentOn(403, 404));
  const others = reply?.data.workflow_runs.filter(({ id, conclusion }) => id !== ownId && conclusion !== "skipped");
  return others?.some((run) => Date.parse(run.updated_at) > time - LAG_MS) ?? false;
}
