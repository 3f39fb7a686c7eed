import { parse } from "yaml";
import { treeOf } from "../git/commits.ts";
import { entryAt, readTree } from "../git/trees.ts";
import type { Json, Repo, Workflow } from "../state/model.ts";
import { resolve } from "../state/refs.ts";

const FOLDER = ".github/workflows";
const parsed = new Map<string, Json>();

function definitionOf(repo: Repo, sha: string) {
  try {
    if (!parsed.has(sha)) parsed.set(sha, parse(repo.git.read(sha).data.toString()) ?? {});
  } catch {
    // GitHub lists a workflow that it cannot read, and never runs it.
    parsed.set(sha, {});
  }
  return parsed.get(sha);
}

/** The workflows of a commit, with the built-in ones. */
export function workflowsAt(repo: Repo, commit: string): Workflow[] {
  const { git, hub } = repo;
  const files = readTree(git, entryAt(git, treeOf(git, commit), FOLDER)?.sha).filter(({ path }) =>
    /\.ya?ml$/.test(path),
  );
  const committed = files.map(({ path, sha }) => [`${FOLDER}/${path}`, definitionOf(repo, sha)] as const);
  return [...new Map([...committed, ...repo.builtInWorkflows])].map(([path, definition]) => {
    if (!repo.workflowStates.has(path)) repo.workflowStates.set(path, { id: hub.nextId(), state: "active" });
    return { id: repo.workflowStates.get(path).id, path, name: String(definition.name ?? path), definition };
  });
}

export const isLive = (repo: Repo, { path }: Workflow) =>
  repo.workflowStates.get(path).state === "active" && (repo.builtInWorkflows.has(path) || repo.runsWorkflow(path));

export const scheduledWorkflows = (repo: Repo) =>
  workflowsAt(repo, resolve(repo, "HEAD")).filter(
    (workflow) => isLive(repo, workflow) && triggersOf(workflow).schedule,
  );

/** `on:`, in whichever of its three forms, as filters by event. */
export function triggersOf({ definition: { on = [] } }: Workflow): Record<string, Json> {
  const entries =
    typeof on === "string" || Array.isArray(on) ? [on].flat().map((name) => [name, {}]) : Object.entries(on ?? {});
  return Object.fromEntries(entries.map(([name, filters]) => [name, filters ?? {}]));
}

export interface CiOptions {
  command: string;
  /** The job is skipped while a pull request is a draft. */
  skipsDrafts?: boolean;
  /** The `pull_request` actions that start it, beside GitHub's usual three. */
  alsoOn?: string[];
}

/** The workflow behind `--ci`. A run that restarts on an edit cancels the one before it, as such workflows usually do. */
export const ciWorkflow = (branch: string, { command, skipsDrafts, alsoOn = [] }: CiOptions) => ({
  name: "CI",
  on: { push: { branches: [branch] }, pull_request: { types: ["opened", "synchronize", "reopened", ...alsoOn] } },
  permissions: { contents: "read" },
  ...(alsoOn.includes("edited") && { concurrency: { group: "ci-${{ github.ref }}", "cancel-in-progress": true } }),
  jobs: {
    test: {
      "runs-on": "ubuntu-latest",
      ...(skipsDrafts && { if: "!github.event.pull_request.draft" }),
      steps: [
        { uses: "actions/checkout@v7", with: { ref: "${{ github.event.pull_request.head.sha }}" } },
        { run: command, shell: "bash {0}" },
      ],
    },
  },
});
