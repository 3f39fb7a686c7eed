import type { TaskId } from "../core/task/names.ts";
import { readComments, type Comment } from "./issues/comments.ts";
import { readLabelEvents } from "./issues/events.ts";
import { readIssue } from "./issues/issues.ts";
import { Cache, once } from "./cache.ts";
import { branchFor } from "./names.ts";
import { readOverview } from "./overview.ts";
import { findPull, pullsByBranch, readPull, type Pull } from "./pulls/pulls.ts";
import { ledgerIndexOf } from "./state/ledger-index.ts";
import { latestRecord } from "./state/records.ts";
import type { Repository } from "./repository.ts";
import { holdsSection } from "./issues/section.ts";

/** The branch of each task that is a pull request and not an issue, by its number. */
const adoptedBranches = new Cache<number, string>();

export type TaskReads = ReturnType<typeof readsFor>;

/** The reads that one set of ports shares. What the caches predict is requested early, to save round trips. */
export function readsFor(repository: Repository, task: TaskId) {
  const { caches } = repository;
  const number = Number(task.key);
  const adoptedBranch = () => adoptedBranches.get(caches, number);

  const overview = once(async () => (adoptedBranch() === undefined ? readOverview(repository, task) : undefined));
  const issue = once(async () => readIssue(repository, number, (await overview())?.issue));
  async function unlessGone<T>(reading: Promise<T[]>): Promise<T[]> {
    const [{ gone }] = await Promise.all([issue(), reading.catch(() => undefined)]);
    return gone ? [] : reading;
  }
  const comments = once(async () => unlessGone(readComments(repository, number, (await overview())?.comments)));
  const defaultBranch = once(async () => (await overview())?.defaultBranch ?? repository.defaultBranch());
  const recordRefs = once(() => ledgerIndexOf(repository).refsOf(task.key));

  let pull = once(async (): Promise<Pull | undefined> => {
    if (adoptedBranch() === undefined) {
      const seen = (await overview())?.pulls;
      const [{ isPull }, own] = await Promise.all([issue(), findPull(repository, branchFor(task.key), seen)]);
      if (!isPull) return own;
    }
    const adopted = await readPull(repository, number);
    adoptedBranches.set(caches, number, adopted.branch);
    return adopted;
  });

  return {
    repository,
    task,
    number,
    issue,
    comments,
    defaultBranch,
    overview,
    labelEvents: once(() =>
      unlessGone(readLabelEvents(repository, number, async () => (await overview())?.labelEvents)),
    ),
    recordRefs,
    record: once(async () => latestRecord(repository, task, await recordRefs())),
    async head(branch: string): Promise<string | undefined> {
      const seen = branch === branchFor(task.key) && (await overview());
      return seen ? seen.head : repository.head(branch);
    },
    pull: () => pull(),
    /** Later reads must see a pull request that these ports have opened. */
    opened: (opened: Pull) => void (pull = () => Promise.resolve(opened)),
    likelyBranch: () => adoptedBranch() ?? branchFor(task.key),
    likelyPull: () => (adoptedBranch() === undefined ? pullsByBranch.get(caches, branchFor(task.key)) : number),
    baseName: async () => (await pull())?.base ?? (await repository.info()).defaultBranch,
    statusComments: async () => statusCommentsAmong(repository, await comments()),
  };
}

/** Ralph's status comment on the issue, and after it any copy that a race has left. */
export async function statusCommentsAmong(repository: Repository, comments: Comment[]): Promise<Comment[]> {
  const marked = comments.filter(({ body }) => holdsSection(body));
  const trusted = await Promise.all(marked.map(({ author }) => repository.mayBeRalph(author)));
  return marked.filter((_, index) => trusted[index]);
}

/** Runs `read` for the value that is expected, while the true one is still being found. */
export async function prefetch<Key, T>(likely: Key, actual: Promise<Key>, read: (key: Key) => Promise<T>): Promise<T> {
  const early = read(likely);
  const [key] = await Promise.all([actual, early.catch(() => undefined)]);
  return key === likely ? early : read(key);
}
