import { basename } from "node:path";
import { type Checkout, currentBranch, identityOf, makeFirstCommit } from "../../local/git/checkout.ts";
import { Objects } from "../../local/git/objects.ts";
import { remoteOf, repositoryIn } from "../../local/git/remote.ts";
import { type Choices, proposes } from "../../local/state/input.ts";
import { headOf } from "../../local/ports/repo.ts";
import type { OnGitHub, Workplace } from "../../local/task.ts";
import { Trees } from "../../local/clones/clones.ts";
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
    if (proposes(choices)) workplace.github = await reachGitHub(workplace, url);
  }
  if (!wishes.branch) {
    const head = (await headOf(workplace, branch)) ?? (await makeFirstCommit(root, branch));
    await workplace.github?.checkStart(head);
  }
  return workplace;
}

async function reachGitHub(workplace: Workplace, url: string): Promise<OnGitHub> {
  const { connect } = await import("../../adapters/github/connection.ts");
  const { onGitHub } = await import("../../local/ports/pull-request.ts");
  return onGitHub(workplace, connect(await connectGitHub()).repository(repositoryIn(url)));
}
