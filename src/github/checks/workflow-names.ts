import { HOUR } from "../../core/time.ts";
import { Cache } from "../cache.ts";
import { absentOn } from "../http/errors.ts";
import type { Repository } from "../repository.ts";

const namesById = new Cache<number, string | undefined>({ ttl: HOUR });

/** A run's `name` is its workflow's, unless that sets `run-name`. Then it is the same as the run's title. */
export async function workflowNameOf(
  { rest, at, caches }: Repository,
  run: { name: string; title: string; workflow: number },
): Promise<string> {
  if (run.name !== run.title) return run.name;
  const read = async () =>
    (await rest.actions.getWorkflow({ ...at, workflow_id: run.workflow }).catch(absentOn(404)))?.data.name;
  return (await namesById.fetch(caches, run.workflow, read)) ?? run.name;
}
