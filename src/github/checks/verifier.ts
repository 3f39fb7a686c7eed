import type { Verifier } from "../../controller/ports.ts";
import type { Check } from "../../core/checks/check.ts";
import type { MergedPull } from "../../core/checks/expected.ts";
import { PermanentError } from "../../core/errors.ts";
import { LAG_MS, MINUTE } from "../../core/time.ts";
import { readCommitChecks } from "./check-reads.ts";
import { currentChecks, parseCheckId } from "./checks.ts";
import { PAGE } from "../http/client.ts";
import { explained, lagging, NotYet, says } from "../http/errors.ts";
import { readLog } from "./logs.ts";
import { Cache } from "../cache.ts";
import { recentMerges } from "./recent-merges.ts";
import type { Repository } from "../repository.ts";
import { requiredChecks } from "./branch-rules.ts";

const mergesByBase = new Cache<string, MergedPull[]>({ ttl: 5 * MINUTE });
const rerunsByCheck = new Cache<string, void>({ ttl: LAG_MS });
/** By commit: passed checks that took several pages to read. They are kept for a minute for each page. */
const costlyChecks = new Cache<string, Found>();

/** CI's results for the commits of a branch that is to be merged into `base`. */
export function verifierFor(repository: Repository, base: () => Promise<string>): Verifier {
  const { caches } = repository;
  const outputs = new Map<string, string>();

  return {
    async checks(commit) {
      const found = costlyChecks.get(caches, commit) ?? (await readChecks(repository, commit));
      for (const { check, output } of found) outputs.set(check.id, output);
      return found.map(({ check }) => check);
    },
    required: async () => requiredChecks(repository, await base()),
    async recentMerges() {
      const branch = await base();
      return mergesByBase.fetch(caches, branch, () => recentMerges(repository, branch));
    },
    log: (check) => readLog(repository, check, outputs.get(check.id) ?? ""),
    async rerun(failed) {
      const rerunnable = failed.filter((check) => check.rerunnable);
      const checkByRun = new Map(rerunnable.map(({ id }) => [parseCheckId(id).run, id]));
      for (const [run, id] of checkByRun) await rerunsByCheck.fetch(caches, id, () => rerun(repository, run));
    },
  };
}

type Found = ReturnType<typeof currentChecks>;

/** Every worker run is listed on the default branch's head, which so grows by a page in each hundred iterations. */
async function readChecks(repository: Repository, commit: string): Promise<Found> {
  const read = await readCommitChecks(repository, commit);
  const found = currentChecks(read);
  if (mayLag(found.map(({ check }) => check))) throw lagging("the jobs of a failed run");
  const workerPages = Math.floor(read.runs.filter(({ own }) => own === "worker").length / PAGE);
  const allPassed = found.every(({ check }) => check.state === "passed" || check.state === "skipped");
  if (workerPages > 0 && allPassed) costlyChecks.set(repository.caches, commit, found, workerPages * MINUTE);
  return found;
}

/**
 * A run and its jobs are separate reads. A failure that none of its jobs shows may lack its log, or be one that a
 * re-run has replaced, so it counts only once it has lasted.
 */
function mayLag(checks: Check[]): boolean {
  const failedRuns = checks.filter(({ run, state }) => run && (state === "failed" || state === "cancelled"));
  return failedRuns.some((run) => {
    const withJobs = checks.filter(({ id }) => parseCheckId(id).run === parseCheckId(run.id).run);
    return withJobs.length > 1 && withJobs.some(({ at }) => Date.now() - at < LAG_MS);
  });
}

async function rerun({ rest, at }: Repository, run: number): Promise<void> {
  await rest.actions.reRunWorkflowFailedJobs({ ...at, run_id: run }).catch((error: unknown) => {
    if (says(error, /already running/i))
      throw new NotYet("A run cannot be re-run until all its jobs end.", Date.now() + LAG_MS);
    if (says(error, /cannot be (retried|rerun)|over a month ago/i)) {
      throw new PermanentError("GitHub will not re-run CI's failed jobs. Start CI again yourself, or push a commit.");
    }
    throw explained(error, "re-run failed jobs", "Actions: write");
  });
}
