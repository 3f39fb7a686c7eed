import type { getOctokit } from "@actions/github";
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { PermanentError } from "../../core/errors.ts";
import { MINUTE } from "../../core/time.ts";
import { headersOf, outcomeUnknown, statusOf } from "./errors.ts";
import { Cache, type CacheScope, type CacheStore } from "../cache.ts";
import { Quota } from "./quota.ts";

/** What Probot's, the Action toolkit's and plain Octokit clients have in common. */
export type GitHub = Pick<ReturnType<typeof getOctokit>, "rest" | "graphql" | "request" | "hook">;
export type Rest = GitHub["rest"];
export type Reply<Method extends (...args: never[]) => Promise<{ data: unknown }>> = Awaited<
  ReturnType<Method>
>["data"];

type Read<Params, Data> = ((params?: Params) => Promise<{ data: Data; headers: { etag?: string } }>) & {
  endpoint: { DEFAULTS: { url?: string } };
};

const API_VERSION = "2022-11-28";
const REQUEST_TIMEOUT_MS = MINUTE;
const RETRY_DELAYS_MS = [50, 250, 1000];
/** A git object changes nothing until a ref points to it, so making one twice does no harm. */
const GIT_OBJECTS = /\/git\/(?:blobs|trees|commits)$/;
/** GitHub allows 100, which replicas share. */
const MAX_CONCURRENT_REQUESTS = 24;
export const PAGE = 100;
const MAX_ENTRIES = 10_000;

/** The last reply to each read, by route and parameters. The type of a value is that of its route's `pick`. */
const replies = new Cache<[route: string, params: string], { etag: string; value: unknown }>();

export interface ClientOptions {
  /** This process's part of GitHub's secondary limits, from 0 to 1. Without it, nothing is paced. */
  share?: number;
  /** Clients that are given the same store share one bound on memory. */
  store: CacheStore;
  onReply?: (kind: "read" | "write", status: number) => void;
}

/** One installation's or token's client for GitHub. Reads are conditional and retried; a write that changes anything is sent once. */
export class Client {
  readonly rest: Rest;
  readonly quota: Quota;
  readonly #github: GitHub;
  readonly #caches: CacheScope;

  constructor(github: GitHub, { share, store, onReply }: ClientOptions) {
    this.#github = github;
    this.#caches = { store, owner: crypto.randomUUID() };
    this.rest = github.rest;
    this.quota = new Quota(share);
    const slots = new PQueue({ concurrency: MAX_CONCURRENT_REQUESTS });

    github.hook.wrap("request", async (request, options) => {
      const isQuery = options.url.endsWith("/graphql") && String(options.query).startsWith("query");
      const kind = options.method === "GET" || isQuery ? "read" : "write";
      const isRepeatable = kind === "read" || GIT_OBJECTS.test(options.url);
      const given = options.request as { signal?: AbortSignal } | undefined;
      const send = async () => {
        // Inner hooks are bound to this very object, so it is changed in place.
        options.request = { ...given, retries: 0, signal: given?.signal ?? AbortSignal.timeout(REQUEST_TIMEOUT_MS) };
        options.headers["x-github-api-version"] = API_VERSION;
        return request(options);
      };
      // A token is fetched from inside a request that holds a slot. Were it to need another, all could wait for ever.
      if (options.url.endsWith("/access_tokens")) return send();
      for (let tries = 0; ; tries++) {
        await this.quota.spend(kind);
        try {
          const reply = await slots.add(send);
          this.quota.note(reply.headers);
          onReply?.(kind, reply.status);
          return reply;
        } catch (error) {
          this.quota.note(headersOf(error));
          onReply?.(kind, statusOf(error) ?? 0);
          const failure = this.quota.limitIn(error) ?? error;
          const delay = RETRY_DELAYS_MS[tries];
          if (!isRepeatable || !outcomeUnknown(failure) || delay === undefined) throw failure;
          await sleep(delay);
        }
      }
    });
  }

  /**
   * A conditional read: a repeat that finds nothing changed costs no quota. Only what `pick` returns is kept, so one
   * request must always be made with the same `pick`.
   */
  async get<Params, Data, T>(read: Read<Params, Data>, params: NoInfer<Params>, pick: (data: Data) => T): Promise<T> {
    const key: [string, string] = [read.endpoint.DEFAULTS.url ?? "", JSON.stringify(params)];
    const cached = replies.get(this.#caches, key);
    try {
      const { data, headers } = await read({ ...params, headers: cached ? { "if-none-match": cached.etag } : {} });
      // Octokit returns a string, not an error, for JSON that was cut short.
      if (typeof data !== "object") throw new Error(`GitHub's reply to ${key.join(" ")} was cut short.`);
      const value = pick(data);
      if (headers.etag) replies.set(this.#caches, key, { etag: headers.etag, value });
      return value;
    } catch (error) {
      if (cached && statusOf(error) === 304) return cached.value as T;
      throw error;
    }
  }

  /** Every page, or those up to the first that is `enough`. `pick` must keep one entry for each that it is given. */
  async list<Params, Data, T>(
    read: Read<Params, Data>,
    params: NoInfer<Params>,
    pick: (data: Data) => T[],
    enough: (page: T[]) => boolean = () => false,
  ): Promise<T[]> {
    const all: T[] = [];
    for (let page = 1; all.length <= MAX_ENTRIES; page++) {
      // A 304 for a full page does not say that another has begun, so the link header cannot be relied on.
      const entries = await this.get(read, { ...params, per_page: PAGE, page }, pick);
      all.push(...entries);
      if (all.length <= MAX_ENTRIES && (entries.length < PAGE || enough(entries))) return all;
    }
    const route = read.endpoint.DEFAULTS.url ?? "";
    throw new PermanentError(
      `GitHub lists over ${MAX_ENTRIES} entries at \`${route}\`, which is more than Ralph reads.`,
    );
  }

  async graphql<T>(document: string, variables: Record<string, unknown>): Promise<T> {
    return this.#github.graphql<T>(document, variables).catch((error: unknown) => {
      throw this.quota.limitIn(error) ?? error;
    });
  }
}

/** Options for a log or an archive: GitHub redirects to storage, and the body comes as a stream. */
export const streamed = () => ({
  request: { parseSuccessResponseBody: false, signal: AbortSignal.timeout(10 * MINUTE) },
});
