import type { Repo } from "../../controller/ports.ts";
import type { Publication } from "../../core/model/change.ts";
import { Refusal } from "../../core/model/refusal.ts";
import { advance, Obstructed } from "../git/advance.ts";
import { writeCommit } from "../git/commit.ts";
import { compare } from "../git/compare.ts";
import type { Site } from "../task.ts";

const MAX_READ_BYTES = 1024 * 1024;

export const headOf = async ({ objects }: Pick<Site, "objects">, branch: string): Promise<string | undefined> =>
  (await objects.find(`refs/heads/${branch}`))?.id;

const noPullRequest = () => Promise.reject(new Refusal("This task has no pull request. Use `--git pr` to open one."));

/** Work goes straight onto the branch that the task began on. */
export function localRepo(site: Site): Repo {
  return {
    settings: () => Promise.resolve({ settings: site.settings, problems: [] }),
    async branch() {
      const name = site.branches.base;
      const head = await headOf(site, name);
      return {
        name,
        head,
        base: { name, head: site.state?.ledger.start || (head ?? "") },
        proposes: false,
        adopted: false,
      };
    },
    async read(commit, path) {
      const file = await site.objects.find(`${commit}:${path}`);
      if (file?.type !== "blob") return undefined;
      if (file.content.length > MAX_READ_BYTES)
        throw new Refusal(`${path} is over 1 MB, which is more than Ralph reads.`);
      return file.content.toString();
    },
    compare: (from, to) => compare(site.root, from, to),
    publish: (publication) => publish(site, publication),
    propose: noPullRequest,
    undraft: noPullRequest,
    update: noPullRequest,
    land: noPullRequest,
    queueing: () => Promise.resolve({ queued: false }),
    dequeue: () => Promise.resolve(),
    tidy: () => Promise.resolve(),
  };
}

async function publish(site: Site, publication: Publication): Promise<string | undefined> {
  const { branch, expected } = publication;
  const commit = await writeCommit(site, publication);
  if ((await headOf(site, branch)) !== expected) return undefined;
  try {
    await advance(site, { branch, expected, commit });
    return commit;
  } catch (error) {
    if (error instanceof Obstructed && (await headOf(site, branch)) !== expected) return undefined;
    throw error;
  }
}
