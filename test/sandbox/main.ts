import { Command, InvalidArgumentError, Option } from "commander";
import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startSandbox } from "./sandbox.ts";

const MOST_REPLICAS = 10;
/** A quick CI has reported on the default branch by the time the sandbox says that it is ready. */
const FIRST_CI_WAIT_MS = 3000;

function folder(value: string, others: string[] = []) {
  // npm runs scripts in the project's folder, and says here where the user was.
  const path = resolve(process.env.INIT_CWD ?? ".", value);
  if (![".git", "HEAD"].some((name) => existsSync(join(path, name))))
    throw new InvalidArgumentError("It is not a git repository.");
  return [...others, path];
}

function pair(value: string, others: object = {}) {
  const [name, ...rest] = value.split("=");
  if (!name || rest.length === 0) throw new InvalidArgumentError("Write it as NAME=VALUE.");
  return { ...others, [name]: rest.join("=") };
}

function replicaCount(value: string) {
  if (/^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= MOST_REPLICAS) return Number(value);
  throw new InvalidArgumentError(`Give a number from 1 to ${MOST_REPLICAS}.`);
}

const program = new Command("npm run --silent sandbox --")
  .description("Serves a stand-in for GitHub on loopback, with Ralph attached, until SIGTERM.")
  .requiredOption("--repo <dir>", "a git repository to serve a copy of (repeatable)", folder)
  .option("--ci <command>", "run this as the workflow CI on pull requests and the default branch")
  .addOption(new Option("--mode <mode>", "where the controller runs").choices(["app", "actions"]).default("app"))
  .option("--replicas <n>", "how many Apps to start", replicaCount)
  .option("--webhook-url <url>", "start no controller, and deliver webhooks here")
  .option("--rate-limits", "enforce GitHub's rate limits")
  .option("--secret <name=value>", "an Actions secret (repeatable)", pair)
  .option("--env <name=value>", "a variable on every runner (repeatable)", pair)
  .option("--run-workflows", "run the repositories' other workflows too")
  .option("--verbose", "copy the App's log to standard error")
  .parse();
const { repo, ci, secret, env, runWorkflows, verbose, ...options } = program.opts();

const starting = startSandbox({
  ...options,
  repositories: repo.map((from) => ({
    name: basename(from),
    from,
    ci,
    secrets: secret,
    env,
    runsWorkflows: runWorkflows,
  })),
  sweepSeconds: Number(process.env.RALPH_SWEEP_SECONDS) || (options.mode === "actions" ? 3600 : undefined),
  validate: false,
  onLog: verbose ? (line) => console.error(line) : undefined,
}).catch((error) => program.error(error.message));

let stopping: Promise<never> | undefined;
const stop = () => (stopping ??= starting.then((sandbox) => sandbox.close()).then(() => process.exit(0)));
for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, stop);
// npm hands a signal to its shell, which may die without passing it on.
const parent = process.ppid;
setInterval(() => process.ppid !== parent && stop(), 500);

const sandbox = await starting;
await Promise.race([sandbox.runner.idle(), sleep(FIRST_CI_WAIT_MS)]);
const repos = [...sandbox.hub.repos.values()].map(({ fullName }) => fullName);
const { api, tokens, appEnv } = sandbox;
console.log(JSON.stringify({ api, repo: repos[0], repos, git: sandbox.cloneUrl(repos[0]), tokens, appEnv }));
