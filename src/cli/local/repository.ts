import { basename } from "node:path";
import { PermanentError } from "../../core/errors.ts";
import { Clones, homeFor } from "../../local/clones/clones.ts";
import { findPackages } from "../../local/clones/packages.ts";
import { operationIn } from "../../local/git/advance.ts";
import { type Checkout, currentBranch, headOf, identityOf, makeFirstCommit } from "../../local/git/checkout.ts";
import { remoteOf, repositoryIn } from "../../local/git/remote.ts";
import type { Place } from "../../local/state/folder.ts";
import { type Choices, opensPullRequest } from "../../local/state/input.ts";
import type { LocalRepository, OnGitHub } from "../../local/task.ts";
import { connectGitHub } from "../github.ts";
import { settingsFor } from "./settings.ts";

export const nameFor = ({ root }: Checkout): string => `local/${basename(root).replace(/[^\w.-]/g, "-")}`;

interface Options {
  choices: Choices;
  place?: Place;
  /** The other repositories that a plan may span. */
  repos: string[];
  /** The branch of a task that has begun. */
  branch?: string;
}

/** Makes sure, before any money is spent, that work can be done, judged and delivered here. */
export async function openRepository(checkout: Checkout, options: Options): Promise<LocalRepository> {
  const { root } = checkout;
  const { choices, place = "main" } = options;
  const [branch, identity] = await Promise.all([options.branch ?? currentBranch(root), identityOf(root)]);
  if (!branch) {
    const operation = operationIn(checkout.gitDir);
    const advice = operation ? `Finish or abort your ${operation}` : "Run `git switch -c NAME`";
    throw new PermanentError(`HEAD is detached in ${root}, so commits would be on no branch. ${advice} first.`);
  }
  const settings = settingsFor(root, choices, options.repos);
  const packages = await findPackages(root, { hasSetup: Boolean(settings.setup) });
  const clones = new Clones(checkout, packages, homeFor(root) + (place === "main" ? "" : `-${place}`));
  const repository: LocalRepository = {
    ...checkout,
    name: nameFor(checkout),
    branch,
    identity,
    settings,
    clones,
    place,
  };

  if (choices.git && choices.git !== "commit") {
    const { remote, url } = await remoteOf(root, branch);
    repository.remote = remote;
    if (opensPullRequest(choices)) repository.github = await reachGitHub(repository, url);
  }
  if (!options.branch) {
    const head = (await headOf(checkout, branch)) ?? (await makeFirstCommit(root, branch));
    await repository.github?.checkStart(head);
  }
  return repository;
}

async function reachGitHub(repository: LocalRepository, url: string): Promise<OnGitHub> {
  const { connect } = await import("../../github/http/connection.ts");
  const { onGitHub } = await import("../../local/ports/pull-request.ts");
  return onGitHub(repository, connect(await connectGitHub()).repository(repositoryIn(url)));
}
