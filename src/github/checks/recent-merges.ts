import type { MergedPull } from "../../core/checks/expected.ts";
import { readCommitChecks } from "./check-reads.ts";
import { currentChecks } from "./checks.ts";
import { PAGE } from "../http/client.ts";
import type { Repository } from "../repository.ts";
import { Cache } from "../cache.ts";

const RECENT_MERGES = 5;

const checkNamesByCommit = new Cache<string, string[]>();
const pathsByPull = new Cache<number, string[]>();

/** The latest pull requests that were merged into `base`. */
export async function recentMerges(repository: Repository, base: string): Promise<MergedPull[]> {
  const { client, rest, at, caches } = repository;
  const params = { ...at, base, state: "closed", sort: "updated", direction: "desc", per_page: 10 } as const;
  const closed = await client.get(rest.pulls.list, params, (pulls) =>
    pulls.map(({ number, head, merged_at }) => ({ number, sha: head.sha, mergedAt: Date.parse(merged_at ?? "") || 0 })),
  );
  const merged = await Promise.all(
    closed
      .filter(({ mergedAt }) => mergedAt)
      .slice(0, RECENT_MERGES)
      .map(async ({ number, sha, mergedAt }) => ({
        number,
        checks: await checkNamesByCommit.fetch(caches, sha, () => checksBefore(repository, sha, mergedAt)),
      })),
  );
  const differ = new Set(merged.map(({ checks }) => checks.join())).size > 1;
  const pathsOf = (number: number) =>
    pathsByPull.fetch(caches, number, async () => {
      const { data } = await rest.pulls.listFiles({ ...at, pull_number: number, per_page: PAGE });
      return data.map(({ filename }) => filename);
    });
  return Promise.all(
    merged.map(async ({ number, checks }) => ({ checks, paths: differ ? await pathsOf(number) : [] })),
  );
}

/** What starts when a pull request closes also reports on its head, and is not to be expected on an open one. */
async function checksBefore(repository: Repository, sha: string, mergedAt: number): Promise<string[]> {
  const { runs, checkRuns, statuses } = await readCommitChecks(repository, sha);
  const onClose = new Set(runs.filter((run) => run.createdAt >= mergedAt).map(({ suite }) => suite));
  const found = currentChecks({
    runs,
    checkRuns: checkRuns.filter(({ suite, startedAt }) => !onClose.has(suite) && startedAt <= mergedAt),
    statuses: statuses.filter(({ at }) => at <= mergedAt),
  });
  return [...new Set(found.flatMap(({ check }) => (check.run || check.state === "skipped" ? [] : check.name)))].sort();
}
