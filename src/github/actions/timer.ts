import { absentOn, needs, says } from "../http/errors.ts";
import { TIMER_FILE } from "../names.ts";
import type { Repository } from "../repository.ts";

/** Workflows that the first release wrote have no timer, and sweep every hour instead. */
const ignoreMissing = absentOn(404);

function ignoreUnchanged(error: unknown): void {
  if (!says(error, /workflow that is not (active|disabled)/i)) throw error;
}

/** Without reading first: a read that lags could show it on, just after another job has switched it off. */
export async function enableTimer({ rest, at }: Repository): Promise<void> {
  await rest.actions
    .enableWorkflow({ ...at, workflow_id: TIMER_FILE })
    .catch(ignoreMissing)
    .catch(ignoreUnchanged)
    .catch(needs("Actions: write", `enable ${TIMER_FILE}`));
}

/** With the job's token, so that it stops even when Ralph's own has expired. */
export async function disableTimer(repository: Repository): Promise<void> {
  await repository
    .asJob((rest) => rest.actions.disableWorkflow({ ...repository.at, workflow_id: TIMER_FILE }))
    .catch(ignoreMissing)
    .catch(ignoreUnchanged)
    .catch(needs("Actions: write", `disable ${TIMER_FILE}`));
}
