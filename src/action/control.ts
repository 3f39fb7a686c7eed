import { setTimeout as sleep } from "node:timers/promises";
import * as core from "@actions/core";
import { context, getOctokit } from "@actions/github";
import { PermanentError } from "../core/errors.ts";
import { nameOf } from "../core/task/names.ts";
import { sanitizeLog } from "../core/text/sanitize.ts";
import { MINUTE, SECOND } from "../core/time.ts";
import { createHost } from "../github/host.ts";
import { connect, type Connection } from "../github/http/connection.ts";
import { NotYet, statusOf, errorMessage } from "../github/http/errors.ts";
import type { Repository } from "../github/repository.ts";
import { explainingToken } from "./token.ts";
import { sweepsSince, withTimer } from "./waking.ts";

/** The job waits for what is due this soon. The timer workflow starts another for what is due later. */
const SHORT_WAIT_MS = 90 * SECOND;
/** Well inside the job's time-out, and the hour that an App's token lasts. */
const LONGEST_JOB_MS = 20 * MINUTE;
/** A job that sleeps holds up the one that the next event started, so it sweeps again this often. */
const RESWEEP_MS = 10 * SECOND;

const NEEDS_TOKEN =
  "The control job needs a token of its own, because what GITHUB_TOKEN pushes starts no CI. " +
  "Give the `token` input a GitHub App's token or a personal access token: `ralph setup --mode actions` lists the steps.";

/** `command: control`: the controller as one job, which sweeps the whole repository and ends when there is only waiting. */
export async function control(): Promise<void> {
  const { GITHUB_TOKEN: jobToken = "", GITHUB_REPOSITORY: name = "", RALPH_PACING: pacing } = process.env;
  const token = core.getInput("token") || jobToken;
  if (!token) throw new Error(NEEDS_TOKEN);
  if (token === jobToken && context.actor === "dependabot[bot]" && context.eventName.startsWith("pull_request"))
    return core.notice("GitHub gives Dependabot's events no secrets, so this one is left to the next job.");

  const connection = connect(getOctokit(token), {
    share: pacing === "off" ? undefined : 1,
    checks: jobToken && token.startsWith("github_pat_") ? getOctokit(jobToken) : undefined,
    job: jobToken ? { github: getOctokit(jobToken), repo: name } : undefined,
  });
  const repository = connection.repository(name);
  async function work() {
    const { problems } = await withTimer(repository, async () => {
      if (jobToken ? token === jobToken : await usesJobToken(connection)) throw new PermanentError(NEEDS_TOKEN);
      return moveTasks(connection, repository);
    });
    if (problems.length > 0) throw new Error(problems.join("\n"));
  }
  await (token === jobToken ? work() : explainingToken(repository, token, work));
}

async function moveTasks(connection: Connection, repository: Repository) {
  const failures = new Map<string, unknown>();
  const host = createHost({
    connectionOf: () => connection,
    // The workflow's concurrency group lets one job run at a time, so whoever held a lease has ended.
    leaseMs: 0,
    staysUp: false,
    debug: ({ task, seq, transitions }) => core.debug(`${nameOf(task)} record ${seq}: ${transitions.join(", ")}`),
    log: ({ task, effect, why }) => core.info(sanitizeLog(`${nameOf(task)} ${effect}: ${why}`)),
    onError(task, error) {
      failures.set(nameOf(task), error);
      core.info(sanitizeLog(`${nameOf(task)}: ${errorMessage(error)}. Ralph will try again.`));
    },
  });

  const since = await sweepsSince(repository);
  const deadline = Date.now() + LONGEST_JOB_MS;
  const every = Number(process.env.RALPH_SWEEP_SECONDS) * SECOND || RESWEEP_MS;
  let idle = false;
  try {
    while (!idle && Date.now() < deadline) {
      await host.sweep(repository, since);
      const becomesIdle = host.queue.idle(SHORT_WAIT_MS).then(() => true);
      idle = await Promise.race([becomesIdle, sleep(every, false, { ref: false })]);
    }
  } finally {
    await host.queue.stop();
  }
  const stillFailing = host.queue.failing().map(nameOf);
  const failing = stillFailing.filter((task) => !(failures.get(task) instanceof NotYet));
  // Only GitHub's own trouble passes by itself.
  const broken = failing.filter((task) => (statusOf(failures.get(task)) ?? 0) < 500);
  return {
    isPending: !idle || host.pending(repository).some((task) => !broken.includes(nameOf(task))),
    problems: failing.map((task) => `${task}: ${errorMessage(failures.get(task))}.`),
  };
}

async function usesJobToken({ client }: Connection): Promise<boolean> {
  const { viewer } = await client.graphql<{ viewer: { login: string } }>("query { viewer { login } }", {});
  return /^github-actions(\[bot\])?$/.test(viewer.login);
}
