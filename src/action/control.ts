import { setTimeout as sleep } from "node:timers/promises";
import * as core from "@actions/core";
import { getOctokit } from "@actions/github";
import { connect, type Connection } from "../github/http/connection.ts";
import { absentOn, NotYet, wordsOf } from "../github/http/errors.ts";
import { createHost } from "../github/host.ts";
import { CONTROL_FILE } from "../github/names.ts";
import type { Repository } from "../github/repository.ts";
import { nameOf } from "../core/task/names.ts";
import { MINUTE, SECOND } from "../core/time.ts";
import { sanitizeLog } from "../core/text/sanitize.ts";

/** The job waits for a timer that is due this soon. The next event, or the hourly cron, picks up a later one. */
const SHORT_WAIT_MS = 90 * SECOND;
/** Well inside the job's time-out, and the hour that an App's token lasts. */
const LONGEST_JOB_MS = 20 * MINUTE;
/** A job that sleeps holds up the one that the next event started, so it sweeps again this often. */
const RESWEEP_MS = 10 * SECOND;

/** These events wake every labelled task, changed or not. */
const FULL_SWEEPS = ["schedule", "workflow_dispatch"];

const NEEDS_TOKEN =
  "The control job needs a token of its own, because what GITHUB_TOKEN pushes starts no CI. " +
  "Give the `token` input a GitHub App's token or a personal access token: `ralph setup --mode actions` lists the steps.";

/** `command: control`: the controller as one job, which sweeps the whole repository and ends when there is only waiting. */
export async function control(): Promise<void> {
  const { GITHUB_TOKEN: jobToken, GITHUB_REPOSITORY: name = "", RALPH_PACING: pacing } = process.env;
  const token = core.getInput("token");
  if (!token || token === jobToken) throw new Error(NEEDS_TOKEN);

  const connection = connect(getOctokit(token), {
    share: pacing === "off" ? undefined : 1,
    checks: jobToken && token.startsWith("github_pat_") ? getOctokit(jobToken) : undefined,
  });
  if (!jobToken && (await usesJobToken(connection))) throw new Error(NEEDS_TOKEN);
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
      core.info(sanitizeLog(`${nameOf(task)}: ${wordsOf(error)}. Ralph will try again.`));
    },
  });

  const repository = connection.repository(name);
  const since = FULL_SWEEPS.includes(process.env.GITHUB_EVENT_NAME ?? "") ? undefined : await lastSweepTime(repository);
  const deadline = Date.now() + LONGEST_JOB_MS;
  const every = Number(process.env.RALPH_SWEEP_SECONDS) * SECOND || RESWEEP_MS;
  try {
    for (let idle = false; !idle && Date.now() < deadline;) {
      await host.sweep(repository, since);
      const becomesIdle = host.queue.idle(SHORT_WAIT_MS).then(() => true);
      idle = await Promise.race([becomesIdle, sleep(every, false, { ref: false })]);
    }
  } finally {
    await host.queue.stop();
  }
  const stillFailing = host.queue.failing().map(nameOf);
  const failing = stillFailing.filter((task) => !(failures.get(task) instanceof NotYet));
  if (failing.length > 0) throw new Error(failing.map((task) => `${task}: ${wordsOf(failures.get(task))}.`).join("\n"));
}

async function usesJobToken({ client }: Connection): Promise<boolean> {
  const { viewer } = await client.graphql<{ viewer: { login: string } }>("query { viewer { login } }", {});
  return /^github-actions(\[bot\])?$/.test(viewer.login);
}

/** When the last successful control job began. Jobs share no memory, but that one handled all earlier changes. */
async function lastSweepTime({ rest, at }: Repository): Promise<number | undefined> {
  const params = { ...at, workflow_id: CONTROL_FILE, status: "success", per_page: 1 } as const;
  const [run] = (await rest.actions.listWorkflowRuns(params).catch(absentOn(403, 404)))?.data.workflow_runs ?? [];
  return run && Date.parse(run.created_at);
}
