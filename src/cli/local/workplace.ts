import { basename } from "node:path";
import { connect } from "../../adapters/github/connection.ts";
import { type Checkout, currentBranch, identityOf, makeFirstCommit } from "../../adapters/local/git/checkout.ts";
import { descends } from "../../adapters/local/git/compare.ts";
import { Objects } from "../../adapters/local/git/objects.ts";
import { remoteOf, repositoryIn } from "../../adapters/local/git/remote.ts";
import { type Choices, proposes } from "../../adapters/local/job.ts";
import { fetchHead } from "../../adapters/local/pull-request.ts";
import { headOf } from "../../adapters/local/repo.ts";
import type { Workplace } from "../../adapters/local/site.ts";
import { Trees } from "../../adapters/local/trees.ts";
import { Refusal } from "../../core/model/refusal.ts";
import { connectGitHub } from "../github.ts";
import { settingsFor } from "./settings.ts";

export const nameFor = ({ root }: Checkout): string => `local/${basename(root).replace(/[^\w.-]/g, "-")}`;

interface Wishes {
  choices: Choices;
  /** The other repositories that a plan may span. */
  repos: string[];
  /** The branch of a task that has begun. */
  branch?: string;
  defer: (cleanUp: () => unknown) => void;
}

/** Makes sure, before any money is spent, that work can be done, judged and delivered here. */
export async function openWorkplace(checkout: Checkout, wishes: Wishes): Promise<Workplace> {
  const { root } = checkout;
  const { choices, defer } = wishes;
  const objects = new Objects(checkout);
  defer(() => objects.close());
  const [branch, identity] = await Promise.all([wishes.branch ?? currentBranch(root), identityOf(root)]);
  if (!branch) {
    throw new Refusal(
      `HEAD is detached in ${root}, so commits would be on no branch. Run \`git switch -c NAME\` first.`,
    );
  }
  const settings = settingsFor(root, choices, wishes.repos);
  const trees = new Trees(root, settings.setup);
  const workplace: Workplace = { ...checkout, name: nameFor(checkout), branch, identity, settings, objects, trees };

  if (choices.git && choices.git !== "commit") {
    const { remote, url } = await remoteOf(root, branch);
    workplace.remote = remote;
    if (proposes(choices)) workplace.github = connect(await connectGitHub()).repository(repositoryIn(url));
  }
  if (!wishes.branch) await checkStart(workplace);
  return workplace;
}

async function checkStart(workplace: Workplace): Promise<void> {
  const { root, branch, github } = workplace;
  const head = (await headOf(workplace, branch)) ?? (await makeFirstCommit(root, branch));
  if (!github) return;
  await github.info();
  const base = await fetchHead(workplace, github, branch);
  if (base && (await descends(root, base, head))) return;
  throw new Refusal(
    `The pull request would start from ${branch} on GitHub, which lacks your commits. Push them first.`,
  );
}
