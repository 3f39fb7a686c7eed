import type { Ports } from "../../controller/ports.ts";
import type { TaskId } from "../../core/task/names.ts";
import { Client, type ClientOptions, type GitHub } from "./client.ts";
import { trackerFor } from "../issues/tracker.ts";
import { readsFor } from "../task-reads.ts";
import { createCacheStore } from "../cache.ts";
import { repoFor } from "../repo.ts";
import { Repository } from "../repository.ts";
import { runnerFor } from "../actions/runner.ts";
import { storeFor } from "../state/store.ts";
import { verifierFor } from "../checks/verifier.ts";

export type Connection = ReturnType<typeof connect>;

export interface ConnectionOptions extends Partial<ClientOptions> {
  /** Reads checks in place of the main client. */
  checks?: GitHub;
  /** The control job's own token, and the one repository that it reaches. */
  job?: { github: GitHub; repo: string };
}

/** GitHub, as one installation or token sees it. */
export function connect(
  github: GitHub,
  { checks, job, store = createCacheStore(), ...options }: ConnectionOptions = {},
) {
  const client = new Client(github, { ...options, store });
  const checksClient = checks ? new Client(checks, { ...options, store }) : client;
  const jobClient = job && new Client(job.github, { ...options, store });
  const repositories = new Map<string, Repository>();

  function repository(name: string): Repository {
    const key = name.toLowerCase();
    const parts = { client, checksClient, jobClient: key === job?.repo.toLowerCase() ? jobClient : undefined, store };
    const known = repositories.get(key) ?? new Repository(name, parts);
    repositories.set(key, known);
    return known;
  }

  function open(task: TaskId): Ports {
    const reads = readsFor(repository(task.repo), task);
    return {
      store: storeFor(reads),
      repo: repoFor(reads),
      runner: runnerFor(reads),
      verifier: verifierFor(reads.repository, reads.baseName),
      tracker: trackerFor(reads, repository),
    };
  }

  return { client, repository, open };
}
