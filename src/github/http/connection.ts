import type { Ports } from "../../controller/ports.ts";
import type { TaskId } from "../../core/task/names.ts";
import { Client, type ClientOptions, type GitHub } from "./client.ts";
import { trackerFor } from "../issues/tracker.ts";
import { readsFor } from "../task-reads.ts";
import { createCacheStore, type CacheStore } from "../cache.ts";
import { Quota } from "./quota.ts";
import { repoFor } from "../repo.ts";
import { Repository } from "../repository.ts";
import { runnerFor } from "../actions/runner.ts";
import { storeFor } from "../state/store.ts";
import { verifierFor } from "../checks/verifier.ts";

/** GitHub, as one installation or token sees it. */
export interface Connection {
  client: Client;
  repository(name: string): Repository;
  open(task: TaskId): Ports;
}

export interface ConnectionOptions {
  /** This process's part of GitHub's secondary limits, from 0 to 1. Without it, nothing is paced. */
  share?: number;
  /** Reads checks in place of the main client. */
  checks?: GitHub;
  /** Connections that are given the same store share one bound on memory. */
  store?: CacheStore;
  onReply?: ClientOptions["onReply"];
}

export function connect(github: GitHub, options: ConnectionOptions = {}): Connection {
  const { share, checks, store = createCacheStore(), onReply } = options;
  const clientOf = (octokit: GitHub) =>
    new Client(octokit, { quota: new Quota(share), caches: { store, owner: crypto.randomUUID() }, onReply });
  const client = clientOf(github);
  const checksClient = checks ? clientOf(checks) : client;
  const repositories = new Map<string, Repository>();

  function repository(name: string): Repository {
    const key = name.toLowerCase();
    const known =
      repositories.get(key) ?? new Repository(name, { client, checksClient, caches: { store, owner: key } });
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
