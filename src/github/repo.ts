import { setTimeout as sleep } from "node:timers/promises";
import type { Repo } from "../controller/ports.ts";
import type { Branch } from "../core/decide/world.ts";
import { PermanentError } from "../core/errors.ts";
import { LAG_MS } from "../core/time.ts";
import { once } from "./cache.ts";
import { dismissesApprovals } from "./checks/branch-rules.ts";
import { compare, firstParent } from "./git/compare.ts";
import { readFiles } from "./git/files.ts";
import { readHistory } from "./git/history.ts";
import { publish } from "./git/publish.ts";
import { lagging } from "./http/errors.ts";
import { pointToPull } from "./issues/report-location.ts";
import { branchFor } from "./names.ts";
import { dequeuePull, pullRequestFor, mergeQueueOf } from "./pulls/merge-queue.ts";
import { deleteBranch, mergePull, updatePull } from "./pulls/merge.ts";
import { openPull, rewordPull, undraftPull } from "./pulls/open-and-edit.ts";
import { type Pull, pullRequestOf } from "./pulls/pulls.ts";
import { findRevert, mergeOf, openRevert } from "./pulls/revert.ts";
import { baseClaimsIn } from "./state/base-claims.ts";
import { pruneRecords } from "./state/records.ts";
import { prefetch, type TaskReads } from "./task-reads.ts";

const SECOND_READ_MS = 1000;

export function repoFor(reads: TaskReads): Repo {
  const { repository, task } = reads;
  const branch = once(() => readBranch(reads));

  async function pull(): Promise<Pull> {
    const found = await reads.pull();
    if (!found) throw lagging("the pull request");
    return found;
  }

  return {
    branch,
    head: (name) => repository.head(name),
    settings: async () => repository.settings((await reads.defaultBranch()).head),
    read: (commit, path, maxBytes) => repository.read(commit, path, maxBytes),
    files: (...args) => readFiles(repository, ...args),
    rootFiles: async (commit) => (await readHistory(repository, commit)).rootFiles,
    messages: async (commit, count) => (await readHistory(repository, commit)).messages.slice(0, count),
    compare: (from, to) => compare(repository, from, to),
    publish: (publication) => publish(repository, publication),
    async openPullRequest(pullRequest) {
      const { name } = await branch();
      reads.opened(await openPull(repository, { ...pullRequest, branch: name }, await reads.pull()));
      await pointToPull(reads);
    },
    undraft: async (change) => undraftPull(repository, await pull(), change),
    reword: async (change) => rewordPull(repository, await pull(), change),
    update: async (head, commit) => updatePull(repository, await pull(), head, commit),
    mergeQueue: async () => mergeQueueOf(repository, await pull()),
    dequeue: async () => dequeuePull(repository, await pull()),
    dismissesApprovals: async () => dismissesApprovals(repository, (await pull()).base),
    merge: async (...args) => mergePull(repository, await pull(), ...args),
    ...baseClaimsIn(repository),
    merged: async () => mergeOf(repository, await pull()),
    parent: (commit) => firstParent(repository, commit),
    async revert() {
      const found = await findRevert(repository, await pull());
      return found && pullRequestOf(repository, found);
    },
    openRevert: async (revert) => openRevert(repository, await pull(), revert),
    async cleanUp(head) {
      const { name, adopted, head: found } = await branch();
      await pruneRecords(repository, task.key, reads.recordRefs);
      if (head && head === found && !adopted) await deleteBranch(repository, name, head);
    },
  };
}

async function readBranch(reads: TaskReads): Promise<Branch> {
  const { repository, task, number } = reads;
  // A fork's branch may have the name of one here, which must never be taken for it.
  const nameOf = (pull?: Pull) =>
    pull?.number === number && repository.is(pull.headRepository) ? pull.branch : branchFor(task.key);
  const [pull, fallback, read] = await Promise.all([
    reads.pull(),
    reads.defaultBranch(),
    prefetch(reads.likelyBranch(), reads.pull().then(nameOf), (name) => reads.head(name)),
  ]);
  const name = nameOf(pull);
  return {
    name,
    head: read ?? (await readAgain(reads, name, pull)),
    base: pull && pull.base !== fallback.name ? await otherBase(reads, pull, fallback.head) : fallback,
    usesPullRequests: true,
    adopted: pull?.number === number,
    pullRequest: pull && (await pullRequestFor(repository, pull)),
  };
}

async function otherBase({ repository }: TaskReads, pull: Pull, defaultHead: string): Promise<Branch["base"]> {
  const head = await repository.head(pull.base);
  if (!head && pull.state === "open")
    throw new PermanentError("The pull request's base branch is gone. Give it another base.");
  // A closed pull request may outlive its base, and must still be seen to be closed.
  return { name: pull.base, head: head ?? defaultHead, isOther: true };
}

/** A new ref can read as missing, and a missing branch stops the task. */
async function readAgain(reads: TaskReads, name: string, pull: Pull | undefined): Promise<string | undefined> {
  const task = pull && pull.state !== "open" ? undefined : (await reads.record())?.task;
  if (!task?.branch.head || task.lifecycle.kind === "stopped") return undefined;
  await sleep(SECOND_READ_MS);
  const head = await reads.repository.head(name);
  const isNew = !task.branch.head.previous && Date.now() - task.branch.head.at < LAG_MS;
  if (!head && isNew) throw lagging("the new branch");
  return head;
}
