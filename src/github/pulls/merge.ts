import { absentIfPermanent, PermanentError } from "../../core/errors.ts";
import type { CommitMessage } from "../../core/formats/change.ts";
import type { Settings } from "../../core/settings/settings.ts";
import { LAG_MS } from "../../core/time.ts";
import { absentOn, explained, lagging, needs, says, statusOf, errorMessage } from "../http/errors.ts";
import { Cache } from "../cache.ts";
import { enqueuePull, hasMergeQueue } from "./merge-queue.ts";
import { stateWrites, type Pull } from "./pulls.ts";
import { messageOf } from "../git/publish.ts";
import { moveBranch } from "../git/refs.ts";
import type { Repository } from "../repository.ts";

/** By pull request: the commit of a merge that this process made. */
export const ownMerges = new Cache<number, string>();
const requestedUpdates = new Cache<[pull: number, head: string], void>({ ttl: LAG_MS });

/** A 409 or a 422 means a moved head, a conflict or nothing to merge: the next pass finds out which. */
export async function updatePull(
  repository: Repository,
  pull: Pull,
  head: string,
  commit?: CommitMessage,
): Promise<void> {
  const { rest, at, caches } = repository;
  const ask = async () => {
    if (!commit)
      return void (await rest.pulls.updateBranch({ ...at, pull_number: pull.number, expected_head_sha: head }));
    // Only this call takes a message. It takes no expected head, but it too only ever adds a commit.
    const message = await messageOf(repository, commit, head);
    if ((await repository.head(pull.branch)) !== head) return;
    await rest.repos.merge({ ...at, base: pull.branch, head: pull.base, commit_message: message });
  };
  await requestedUpdates.fetch(caches, [pull.number, head], () =>
    ask()
      .catch(absentOn(409, 422))
      .catch(needs(["Pull requests: write", "Contents: write"], "bring the branch up to date")),
  );
}

/** Merges exactly `head`, or queues it where the base has a merge queue. False if the head has moved. */
export async function mergePull(
  repository: Repository,
  pull: Pull,
  head: string,
  method: Settings["mergeMethod"],
  withinMs?: number,
): Promise<boolean> {
  const { rest, at, caches } = repository;
  // The signal also covers the time that the request waits for quota.
  const request = withinMs === undefined ? {} : { signal: AbortSignal.timeout(withinMs) };
  const enqueue = () => enqueuePull(repository, pull, head).then(() => true);
  if (await hasMergeQueue(repository, pull)) return enqueue();
  try {
    const { data } = await rest.pulls.merge({
      ...at,
      pull_number: pull.number,
      sha: head,
      merge_method: method,
      request,
    });
    ownMerges.set(caches, pull.number, data.sha);
    stateWrites.record(caches, pull.number, { was: "open", now: "merged" });
    return true;
  } catch (error) {
    if (statusOf(error) === 409) return false;
    if (statusOf(error) !== 405 && statusOf(error) !== 422) throw explained(error, "merge", "Contents: write");
    // The queue may be newer than what is known of the base.
    if (says(error, /merge queue/i)) return enqueue();
    if (says(error, /branch was modified|not mergeable|already in progress|is out of date|not up to date/i)) {
      throw lagging("whether the pull request can be merged");
    }
    throw new PermanentError(`GitHub would not merge the pull request: ${errorMessage(error)}. ${fixFor(error)}`);
  }
}

function fixFor(refusal: unknown): string {
  if (says(refusal, /(merges|commits) are not allowed/i)) return "Set `mergeMethod` to one that the repository allows.";
  if (says(refusal, /can't be rebased/i))
    return "A conflict that a merge commit resolved is the usual cause. Rebase the branch by hand, or set `mergeMethod: squash`.";
  return "Meet that rule, or merge it yourself.";
}

/** A branch that has moved on, or that a rule protects, stays. */
export async function deleteBranch(repository: Repository, branch: string, head: string): Promise<void> {
  await moveBranch(repository, branch, { from: head, to: undefined }).catch(absentIfPermanent);
}
