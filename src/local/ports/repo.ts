import type { Repo } from "../../controller/ports.ts";
import type { Publication } from "../../core/model/change.ts";
import { Refusal } from "../../core/model/refusal.ts";
import { advance, NeedsUser } from "../git/advance.ts";
import { writeCommit } from "../git/commit.ts";
import { compare } from "../git/compare.ts";
import type { LocalTask } from "../task.ts";

const MAX_READ_BYTES = 1024 * 1024;

export const headOf = async ({ objects }: Pick<LocalTask, "objects">, branch: string): Promise<string | undefined> =>
  (await objects.find(`refs/heads/${branch}`))?.id;

const noPullRequest = () => Promise.reject(new Refusal("This task has no pull request. Use `--git pr` to open one."));

/** Work goes straight onto the branch that the task began on. */
export function localRepo(task: LocalTask): Repo {
  return {
    settings: () => Promise.resolve({ settings: task.settings, problems: [] }),
    async branch() {
      const name = task.branches.base;
      const head = await headOf(task, name);
      return {
        name,
        head,
        base: { name, head: task.state?.ledger.start || (head ?? "") },
        proposes: false,
        adopted: false,
      };
    },
    async read(commit, path) {
      const file = await task.objects.find(`${commit}:${path}`);
      if (file?.type !== "blob") return undefined;
      if (file.content.length > MAX_READ_BYTES)
        throw new Refusal(`${path} is over 1 MB, which is more than Ralph reads.`);
      return file.content.toString();
    },
    compare: (from, to) => compare(task.root, from, to),
    publish: (publication) => publish(task, publication),
    propose: noPullRequest,
    undraft: noPullRequest,
    update: noPullRequest,
    land: noPullRequest,
    queueing: () => Promise.resolve({ queued: false }),
    dequeue: () => Promise.resolve(),
    tidy: () => Promise.resolve(),
  };
}

async function publish(task: LocalTask, publication: Publication): Promise<string | undefined> {
  const { branch, expected } = publication;
  const commit = await writeCommit(task, publication);
  if ((await headOf(task, branch)) !== expected) return undefined;
  try {
    await advance(task, { branch, expected, commit });
    return commit;
  } catch (error) {
    if (error instanceof NeedsUser && (await headOf(task, branch)) !== expected) return undefined;
    throw error;
  }
}
