import type { Ports, Repo } from "../../controller/ports.ts";
import { PermanentError } from "../../core/errors.ts";
import { once } from "../../github/cache.ts";
import { dismissesApprovals } from "../../github/checks/branch-rules.ts";
import { verifierFor } from "../../github/checks/verifier.ts";
import { lagging } from "../../github/http/errors.ts";
import { mutate } from "../../github/http/mutations.ts";
import { sectionIn } from "../../github/issues/section.ts";
import { dequeuePull, pullRequestFor, mergeQueueOf } from "../../github/pulls/merge-queue.ts";
import { deleteBranch, mergePull, updatePull } from "../../github/pulls/merge.ts";
import { prepareBody, openPull, rewordPull, undraftPull } from "../../github/pulls/open-and-edit.ts";
import { findPull } from "../../github/pulls/pulls.ts";
import type { Repository } from "../../github/repository.ts";
import { baseClaimsIn } from "../../github/state/base-claims.ts";
import { NeedsUser } from "../errors.ts";
import { advance } from "../git/advance.ts";
import { hasCommit, headOf } from "../git/checkout.ts";
import { writeCommit } from "../git/commit.ts";
import { compare, descends } from "../git/compare.ts";
import { fetchBranch, push } from "../git/remote.ts";
import type { LocalRepository, LocalTask, OnGitHub } from "../task.ts";

export const onGitHub = (repository: LocalRepository, github: Repository): OnGitHub => ({
  async checkStart(head) {
    const { root, branch } = repository;
    await github.info();
    const base = await fetchHead(repository, github, branch);
    if (base && (await descends(root, base, head))) return;
    throw new PermanentError(
      `The pull request would start from ${branch} on GitHub, which lacks your commits. Push them first.`,
    );
  },
  portsFor: (ports, task) => withPullRequest(ports, task, github),
});

/** A branch's head on GitHub, fetched if it is new here. */
async function fetchHead(repository: LocalRepository, github: Repository, branch: string) {
  const head = await github.head(branch);
  if (head && !(await hasCommit(repository.root, head))) await fetchBranch(repository, branch);
  return head;
}

function withPullRequest(ports: Ports, task: LocalTask, github: Repository): Ports {
  const { base, proposed: branch } = task.branches;
  const find = once(() => findPull(github, branch));
  const pull = async () => (await find()) ?? Promise.reject(lagging("the pull request"));

  const repo: Repo = {
    ...ports.repo,
    async branch() {
      const found = await find();
      const name = found?.base ?? base;
      const [baseHead, head] = [await fetchHead(task, github, name), await fetchHead(task, github, branch)];
      if (!baseHead)
        throw new PermanentError(`${github.name} has no branch ${name} to open a pull request on. Push it.`);
      const pullRequest = found && (await pullRequestFor(github, found));
      const target = { name, head: baseHead };
      return { name: branch, head, base: target, usesPullRequests: true, adopted: false, pullRequest };
    },
    compare: (from, to) => compare(task.root, from, to),
    async publish(publication) {
      const commit = await writeCommit(task, publication);
      const lease = `--force-with-lease=refs/heads/${branch}:${publication.expected ?? ""}`;
      try {
        await push(task, `${commit}:refs/heads/${branch}`, lease);
        return commit;
      } catch (error) {
        if ((await github.head(branch)) !== publication.expected) return undefined;
        throw error;
      }
    },
    openPullRequest: async (text) => void (await openPull(github, { ...text, branch }, await find())),
    undraft: async (change) => undraftPull(github, await pull(), change),
    reword: async (change) => rewordPull(github, await pull(), change),
    update: async (head, commit) => updatePull(github, await pull(), head, commit),
    mergeQueue: async () => mergeQueueOf(github, await pull()),
    dequeue: async () => dequeuePull(github, await pull()),
    dismissesApprovals: async () => dismissesApprovals(github, (await pull()).base),
    merge: async (...args) => mergePull(github, await pull(), ...args),
    ...baseClaimsIn(github),
    async cleanUp(head) {
      if (head && (await github.head(branch)) === head) await deleteBranch(github, branch, head);
      await catchUp(task, github);
    },
  };

  return {
    ...ports,
    repo,
    verifier: verifierFor(github, async () => (await find())?.base ?? base),
    tracker: {
      ...ports.tracker,
      async read() {
        const [ask, found] = await Promise.all([ports.tracker.read(), find()]);
        return found ? { ...ask, shown: { ...ask.shown, report: sectionIn(found.body) } } : ask;
      },
      async show(report) {
        const found = await find();
        await (found ? mutate(github, await prepareBody(github, found.number, report)) : ports.tracker.show(report));
      },
    },
  };
}

/** Moves the user's branch to the merge, where that is a plain fast-forward. */
async function catchUp(task: LocalTask, github: Repository): Promise<void> {
  const branch = task.branches.base;
  const [expected, commit] = [await headOf(task, branch), await fetchHead(task, github, branch)];
  if (!expected || !commit || !(await descends(task.root, commit, expected))) return;
  await advance(task, { branch, expected, commit }).catch((error: unknown) => {
    if (!(error instanceof NeedsUser)) throw error;
  });
}
