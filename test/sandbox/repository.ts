import { parseSettings } from "../../src/core/settings/parse.ts";
import { SETTINGS_FILE } from "../../src/core/settings/settings.ts";
import { CONTROL_FILE, TIMER_FILE, WORKER_FILE } from "../../src/setup/workflows/common.ts";
import { ciWorkflow, type CiOptions } from "./actions/workflows.ts";
import { treeOf } from "./git/commits.ts";
import { editFiles, type Files } from "./git/trees.ts";
import { workflowsOf, type Releases } from "./releases.ts";
import type { Hub } from "./state/hub.ts";
import type { Actor, Repo } from "./state/model.ts";
import type { Quirks } from "./state/quirks.ts";
import { createCommit, moveRef, readFile, resolve } from "./state/refs.ts";
import { newRepo } from "./state/repos.ts";

export interface RepositoryOptions extends Releases {
  name: string;
  /** Each owner is an installation of its own. By default, `acme`. */
  owner?: string;
  /** A git repository to copy. */
  from?: string;
  /** Committed on top. */
  files?: Files;
  ci?: string | CiOptions;
  public?: boolean;
  /** False leaves Ralph's workflows out. */
  ralph?: boolean;
  /** Runs the repository's other workflows too. */
  runsWorkflows?: boolean;
  /** What the control job writes with: the App's token, a fine-grained personal token, or nothing but its own. */
  controlToken?: "app" | "pat" | "none";
  secrets?: Record<string, string>;
  /** Variables that every runner has. */
  env?: Record<string, string>;
  quirks?: Quirks;
}

/** What the docs ask of a fine-grained token, and no more: it can read neither checks nor statuses. */
export const PAT_PERMISSIONS = {
  actions: "write",
  contents: "write",
  issues: "write",
  pull_requests: "write",
  metadata: "read",
};

function giveControlToken(repo: Repo, kind: RepositoryOptions["controlToken"] = "app") {
  const { hub } = repo;
  if (kind === "app") {
    repo.variables.RALPH_CLIENT_ID = `Iv1.${hub.apps.ralph.id}`;
    repo.secrets.RALPH_PRIVATE_KEY = String(hub.keys.privateKey.export({ type: "pkcs1", format: "pem" }));
  }
  if (kind === "pat") {
    repo.secrets.RALPH_TOKEN = hub.grant({
      kind: "pat",
      account: hub.account("writer"),
      permissions: PAT_PERMISSIONS,
      controller: true,
    }).token;
  }
}

export function addRepository(hub: Hub, admin: Actor, mode: "app" | "actions", options: RepositoryOptions) {
  const { name, owner = "acme", ci, secrets = {} } = options;
  if (hub.repos.has(`${owner}/${name}`.toLowerCase()))
    throw new Error(`Two repositories are named ${owner}/${name}. Rename one.`);
  const repo = Object.assign(newRepo(hub, owner, name), {
    secrets: { ...secrets },
    runnerEnv: { ...options.env },
    quirks: { ...options.quirks },
  });
  const { git } = repo;
  repo.settings.private = !options.public;
  if (options.from) git.pointHeadAt((repo.defaultBranch = git.copyFrom(options.from)));
  if (ci)
    repo.builtInWorkflows.set(
      ".github/workflows/ci.yml",
      ciWorkflow(repo.defaultBranch, typeof ci === "string" ? { command: ci } : ci),
    );
  repo.runsWorkflow = (path) =>
    path === CONTROL_FILE || path === TIMER_FILE
      ? mode === "actions"
      : path === WORKER_FILE || Boolean(options.runsWorkflows);
  if (mode === "actions") giveControlToken(repo, options.controlToken);

  const settings = options.files?.[SETTINGS_FILE] ?? readFile(repo, SETTINGS_FILE);
  const adopts = parseSettings(settings?.toString()).settings.adopt.length > 0;
  const workflows = workflowsOf(hub.dir, mode, { ...options, adopts }, Object.keys(secrets));
  const missing = Object.entries(workflows).filter(([path]) => options.ralph !== false && !readFile(repo, path));
  const copied = resolve(repo, "HEAD");
  const tree = editFiles(git, treeOf(git, copied), { ...Object.fromEntries(missing), ...options.files });
  const message = copied ? "Add Ralph" : "Start the project";
  const head =
    tree === treeOf(git, copied)
      ? copied
      : createCommit(repo, admin, { tree, parents: copied ? [copied] : [], message });

  // The default branch arrives as a push, so that CI runs on it.
  const ref = `refs/heads/${repo.defaultBranch}`;
  git.setRef(ref, undefined);
  hub.repos.set(repo.fullName.toLowerCase(), repo);
  moveRef(repo, admin, ref, head);
  return repo;
}
