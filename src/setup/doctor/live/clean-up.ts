import { recordRef } from "../../../core/formats/order.ts";
import { MINUTE } from "../../../core/time.ts";
import { deleteRef, doctorBranch, doctorKeyIn, listRefs, receiptsOf } from "../../../github/doctor.ts";
import { PAGE } from "../../../github/http/client.ts";
import { absentOn, outcomeUnknown, errorMessage } from "../../../github/http/errors.ts";
import type { Repository } from "../../../github/repository.ts";
import { hasEnded, workerRuns } from "./runs.ts";
import { despiteLag, poll } from "./wait.ts";

const CANCELLATION_MS = MINUTE;

/** What is known of a live run beyond its key, for what a listing may not show yet. */
interface Made {
  key: string;
  runId?: string;
  pull?: number;
}

/** The keys of the live runs that have left a record, a receipt or a branch. */
export async function keysLeft(repository: Repository): Promise<string[]> {
  const refs = await Promise.all(["refs/", "refs/heads/"].map((root) => listRefs(repository, `${root}ralph/doctor-`)));
  const names = refs.flat().map((ref) => ref.replace(/^refs\/(ralph\/doctor-\w+).*|^refs\/heads\//, "$1"));
  return [...new Set(names.flatMap((name) => doctorKeyIn(name) ?? []))];
}

/** Removes all that one live run made, and goes on past a failure. Returns what is left, each with GitHub's reason. */
export async function removeScratch(repository: Repository, { key, runId, pull }: Made): Promise<string[]> {
  const { rest, at } = repository;
  const branch = doctorBranch(key);
  const readWorkers = () => workerRuns(repository, key, runId);
  const steps: Record<string, () => Promise<unknown>> = {
    async "unfinished runs"() {
      const ci = (await rest.actions.listWorkflowRunsForRepo({ ...at, branch, per_page: PAGE })).data.workflow_runs;
      for (const { id } of [...(await readWorkers()), ...ci].filter((run) => !hasEnded(run)))
        await rest.actions.cancelWorkflowRun({ ...at, run_id: id }).catch(absentOn(404, 409));
    },
    async "the pull request"() {
      const open = (await rest.pulls.list({ ...at, head: `${at.owner}:${branch}`, state: "open" })).data;
      for (const number of new Set([pull ?? [], open.map((one) => one.number)].flat()))
        await rest.pulls.update({ ...at, pull_number: number, state: "closed" });
    },
    [`the branch ${branch}`]: () => deleteRef(repository, `refs/heads/${branch}`),
    // A worker that is cancelled may still upload its result.
    async "the worker's artifact"() {
      const runs = await poll(readWorkers, (all) => all.every(hasEnded), { ms: CANCELLATION_MS });
      for (const { id } of runs) {
        const { artifacts } = (await rest.actions.listWorkflowRunArtifacts({ ...at, run_id: id })).data;
        for (const { id } of artifacts)
          await rest.actions.deleteArtifact({ ...at, artifact_id: id }).catch(absentOn(404));
      }
      if (!runs.every(hasEnded)) throw new Error("its run has not stopped yet");
    },
    // These go last, since they are how a later run finds the rest.
    async [`refs/ralph/${key}/`]() {
      for (const seq of [1, 2]) await deleteRef(repository, recordRef(key, seq));
      for (const ref of await listRefs(repository, receiptsOf(key))) await deleteRef(repository, ref);
    },
  };
  const left: string[] = [];
  for (const [what, step] of Object.entries(steps)) {
    const again = (failure: unknown) => (outcomeUnknown(failure) ? step() : Promise.reject(failure as Error));
    await despiteLag(step)
      .catch(again)
      .catch((failure: unknown) => left.push(`${what} (${errorMessage(failure)})`));
  }
  return left;
}
