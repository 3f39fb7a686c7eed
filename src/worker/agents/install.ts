import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { Agent } from "../../core/agents/clis/agent.ts";
import { MINUTE } from "../../core/time.ts";
import { allowedEnvironment } from "../environment.ts";
import { CANCELLED, IterationError } from "../errors.ts";
import type { Workspace } from "../job.ts";
import { type Command, run, throughShell } from "../process/run.ts";
import { Tail } from "../process/tail.ts";
import { remove } from "../tree/files.ts";
import { howItEnded } from "./outcome.ts";

const INSTALL_TIMEOUT_MS = 10 * MINUTE;
const MAX_OUTPUT_BYTES = 16 * 1024;
const NPM_SETTING = /^npm_config_(?:registry|cache|userconfig)$/i;
const NETWORK_TROUBLE = /\b(?:ECONN\w+|ETIMEDOUT|EAI_AGAIN|ENOTFOUND|E429|E5\d\d)\b/;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function homeOf({ release = "" }: Agent, { env }: Workspace): string {
  const cache = env.XDG_CACHE_HOME ?? join(env.HOME ?? homedir(), ".cache");
  return join(cache, "ralph", "agents", release.replace("/", "+"));
}

const binOf = (home: string): string => join(home, "node_modules", ".bin");

/** The CLI on the path, or else the copy that was installed earlier. */
export function findProgram(agent: Agent, workspace: Workspace): string | undefined {
  const folders = [...(workspace.env.PATH ?? "").split(delimiter).filter(isAbsolute), binOf(homeOf(agent, workspace))];
  return folders.map((folder) => join(folder, agent.binary)).find(isProgram);
}

/** Installs the pinned release into the user's cache. Throws `IterationError`. */
export async function install(agent: Agent, workspace: Workspace): Promise<string> {
  const { title, binary, release } = agent;
  if (!release)
    throw new IterationError("setup", `${title} is not installed. Install \`${binary}\` before Ralph runs.`);
  workspace.say(`Installing ${release}`);
  const home = homeOf(agent, workspace);
  mkdirSync(dirname(home), { recursive: true });
  // Several workers may install at once, and one may be killed half-way.
  const draft = mkdtempSync(`${home}-`);
  // The CLIs put their binary in place with an install script, which npm wants to have approved by name.
  writeFileSync(join(draft, "package.json"), JSON.stringify({ allowScripts: { [release]: true } }));
  const npmSettings = Object.keys(workspace.host.env).filter((name) => NPM_SETTING.test(name));
  const npm = await runAndRead({
    argv: ["npm", "install", "--prefix", draft, "--no-audit", "--no-fund", "--loglevel=error", release],
    dir: draft,
    env: allowedEnvironment(workspace.host, npmSettings),
    signal: workspace.host.signal,
  });
  try {
    if (npm.passed) renameSync(draft, home);
  } catch (error) {
    if (!existsSync(home)) throw error;
  } finally {
    remove(draft);
  }
  if (npm.stopped === "cancelled") throw new IterationError("cancelled", CANCELLED);
  if (npm.passed) return join(binOf(home), binary);
  const kind = npm.stopped || NETWORK_TROUBLE.test(npm.output) ? "outage" : "setup";
  const advice = `Check npm, or install \`${binary}\` before Ralph runs.`;
  throw new IterationError(
    kind,
    `${release} could not be installed. ${advice}\n\n${npm.output || `npm ${howItEnded(npm)}.`}`,
  );
}

/** Only one of GitHub's own runners is changed, since it is thrown away afterwards. A failure shows in the agent's run. */
export async function prepareRunner({ prepareRunner: command }: Agent, workspace: Workspace): Promise<void> {
  const { RUNNER_ENVIRONMENT, ImageOS = "" } = workspace.host.env;
  if (!command || workspace.host.inherit || RUNNER_ENVIRONMENT !== "github-hosted" || !ImageOS.startsWith("ubuntu"))
    return;
  const { output } = await runAndRead({ argv: throughShell(command), dir: workspace.dir, env: workspace.env });
  workspace.say(`$ ${command}\n${output}`);
}

async function runAndRead(command: Pick<Command, "argv" | "dir" | "env" | "signal">) {
  const tail = new Tail(MAX_OUTPUT_BYTES);
  const exit = await run({ ...command, timeoutMs: INSTALL_TIMEOUT_MS, stdout: tail.write, stderr: tail.write });
  return { ...exit, passed: exit.code === 0 && !exit.stopped, output: tail.text().trim() };
}
