import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CONTROL_FILE, TIMER_FILE, WORKER_FILE } from "../../src/setup/workflows/common.ts";
import { controlWorkflow } from "../../src/setup/workflows/control.ts";
import { TIMER_WORKFLOW } from "../../src/setup/workflows/timer.ts";
import { workerWorkflow } from "../../src/setup/workflows/worker.ts";
import { PROJECT } from "./project.ts";

/** The commit of the first release, which every later one must work with. */
export const OLD = "461a3d538618106d392db671e6351b5801df46a7";
/** Stands for this checkout, where a workflow names a commit. */
export const NEW = "a".repeat(40);

export type Release = typeof OLD | typeof NEW;

/** The folder that holds a release's `action.yml` and `dist/`. The old one is unpacked under `dir` on first use. */
export function releaseFolder(dir: string, release: Release) {
  if (release === NEW) return PROJECT;
  const folder = join(dir, "releases", release);
  if (existsSync(join(folder, "dist"))) return folder;
  mkdirSync(folder, { recursive: true });
  try {
    execFileSync("git", ["archive", `--output=${folder}.tar`, release, "dist", "action.yml"], { cwd: PROJECT });
  } catch (cause) {
    const fix = "If this clone is shallow, run `git fetch --unshallow`.";
    throw new Error(`Release ${release.slice(0, 7)} could not be taken from git's history. ${fix}`, { cause });
  }
  execFileSync("tar", ["-xf", `${folder}.tar`, "-C", folder]);
  return folder;
}

export const cliOf = (dir: string, release: Release) => [
  process.execPath,
  join(releaseFolder(dir, release), "dist/cli.js"),
];

export interface Releases {
  /** The release of the Action that the workflows name, and so of the worker and the control job. */
  action?: Release;
  /** The release whose `ralph setup` wrote the workflows. By default, the Action's. The old ones pass on no secrets. */
  workflows?: Release;
}

/** Ralph's workflows, by path. */
export function workflowsOf(
  dir: string,
  mode: "app" | "actions",
  releases: Releases & { adopts?: boolean },
  secrets: string[],
) {
  const { action: ref = NEW, workflows: release = ref } = releases;
  const action = `acme/ralph@${ref}`;
  if (release === NEW) {
    return {
      [WORKER_FILE]: workerWorkflow({ action, secrets }),
      ...(mode === "actions" && {
        [CONTROL_FILE]: controlWorkflow({ action, ciWorkflows: ["CI"], adopts: releases.adopts }),
        [TIMER_FILE]: TIMER_WORKFLOW,
      }),
    };
  }
  const cwd = join(dir, "setups", `${release}-${ref}-${mode}`);
  if (!existsSync(join(cwd, WORKER_FILE))) {
    const [node, cli] = cliOf(dir, release);
    const flags = ["--yes", "--mode", mode, "--action", action, "--agent-command", "true", "--ci", "CI"];
    const env = { PATH: process.env.PATH, HOME: dir };
    execFileSync("git", ["init", "--quiet", cwd], { env });
    execFileSync(node, [cli, "setup", ...flags], { cwd, env });
  }
  const paths = [WORKER_FILE, CONTROL_FILE].filter((path) => existsSync(join(cwd, path)));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(cwd, path), "utf8")]));
}
