import { SETTINGS_FILE } from "../../core/settings/settings.ts";
import { parseSettings } from "../../core/settings/parse.ts";
import { askGit } from "../../git/git.ts";
import { Folder } from "../folder.ts";
import { readWorkflows } from "../workflows/read.ts";
import type { Remote } from "../github/remote.ts";
import { ACTION_FOLDER, CONTROL_FILE, WORKER_FILE } from "../workflows/common.ts";
import { checkCi } from "./ci.ts";
import { checkExposure } from "./exposure.ts";
import type { Finding, Checkout } from "./finding.ts";
import { checkOnGitHub } from "./on-github.ts";
import type { Credentials } from "./permissions.ts";
import { checkReadiness } from "./readiness.ts";
import { checkSchedule } from "./schedule.ts";
import { checkSettings } from "./settings.ts";
import { checkWorker } from "./worker.ts";
import { checkControl, checkFiles } from "./workflows.ts";

const LOCAL_CHECKS = [
  checkSettings,
  checkFiles,
  checkWorker,
  checkControl,
  checkSchedule,
  checkCi,
  checkExposure,
  checkReadiness,
];
const LEVELS: Finding["level"][] = ["error", "warning", "note"];
const OWN_FILES = [SETTINGS_FILE, WORKER_FILE, CONTROL_FILE, `${ACTION_FOLDER}/dist/action.js`];
const FROM_SETTINGS = /^(?:key-|no-gate|payer|worker-timeout|ci-drafts|merge-method)/;

/** The findings about the checkout in `dir` and, with `online`, about its repository on GitHub. Errors come first. */
export async function diagnose(dir: string, online?: { remote: Remote; credentials: Credentials }): Promise<Finding[]> {
  const root = new Folder(dir);
  const git = async (...args: string[]) => (await askGit(dir, args)) ?? "";
  const repository = (await online?.remote.github.rest.repos.get(online.remote.at))?.data;
  const base =
    repository?.default_branch ??
    (await git("symbolic-ref", "refs/remotes/origin/HEAD")).replace("refs/remotes/origin/", "");
  const ignored = (await git("check-ignore", ...OWN_FILES)).split("\n").filter((file) => file && root.has(file));
  const settings = parseSettings(root.read(SETTINGS_FILE));
  const checkout: Checkout = { root, ...readWorkflows(root), ...settings, base: base || undefined, ignored };

  const findings = LOCAL_CHECKS.flatMap((check) => [...check(checkout)]);
  if (online && repository)
    for await (const finding of checkOnGitHub(checkout, online.remote, repository, online.credentials))
      findings.push(finding);
  // Invalid settings were replaced by the defaults, so findings that depend on the settings would mislead.
  const relevant = findings.filter(({ check }) => checkout.problems.length === 0 || !FROM_SETTINGS.test(check));
  return relevant.sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
}
