import type { Probot } from "probot";
import { connect, type Connection, type ConnectionOptions } from "../src/github/http/connection.ts";
import { createCacheStore } from "../src/github/cache.ts";
import type { Repository } from "../src/github/repository.ts";
import type { Tokens } from "./probot.ts";

/** One connection for each account that has installed the App, so that each has a quota and a pace of its own. */
export class Installations {
  readonly #probot: Probot;
  readonly #tokens: Tokens;
  readonly #options: ConnectionOptions;
  readonly #byOwner = new Map<string, { id: number; connection: Connection }>();
  #app?: Connection;
  /** The App's own login, once it is known. */
  self?: string;

  constructor(probot: Probot, tokens: Tokens, options: ConnectionOptions) {
    this.#probot = probot;
    this.#tokens = tokens;
    this.#options = { ...options, store: createCacheStore() };
  }

  of(owner: string): Connection | undefined {
    return this.#byOwner.get(owner.toLowerCase())?.connection;
  }

  all(): [owner: string, connection: Connection][] {
    return [...this.#byOwner].map(([owner, { connection }]) => [owner, connection]);
  }

  /** Makes no call: the token is fetched when it is first needed, and renewed before it expires. */
  async add(account: string, id: number): Promise<void> {
    const owner = account.toLowerCase();
    if (this.#byOwner.get(owner)?.id === id) return;
    const github = await this.#probot.auth(id);
    if (this.#byOwner.get(owner)?.id === id) return;
    const onReply: ConnectionOptions["onReply"] = (kind, status) => {
      this.#options.onReply?.(kind, status);
      // A token keeps the permissions that it began with, so after a 401 or 403 the next request gets a new one.
      if (status === 401 || (status === 403 && kind === "write")) this.#tokens.delete(String(id));
    };
    this.#byOwner.set(owner, { id, connection: connect(github, { ...this.#options, onReply }) });
  }

  async refresh(): Promise<void> {
    const { client } = (this.#app ??= connect(await this.#probot.auth(), { store: this.#options.store }));
    const known = [...this.#byOwner.keys()];
    const listed = await client.list(client.rest.apps.listInstallations, {}, (page) =>
      page.map(({ id, account, suspended_at: suspended, app_slug: slug }) => ({
        id,
        slug,
        owner: account && "login" in account && !suspended ? account.login.toLowerCase() : undefined,
      })),
    );
    for (const owner of known) if (!listed.some((one) => one.owner === owner)) this.#byOwner.delete(owner);
    for (const { id, owner, slug } of listed) {
      this.self = `${slug}[bot]`;
      if (owner) await this.add(owner, id);
    }
  }
}

/** The repositories that an installation covers and that can still change. */
export async function repositoriesOf(connection: Connection): Promise<Repository[]> {
  const { client } = connection;
  const listed = await client.list(client.rest.apps.listReposAccessibleToInstallation, {}, ({ repositories }) =>
    repositories.map(({ full_name, node_id, default_branch, archived, disabled, ...rest }) => ({
      full_name,
      node_id,
      default_branch,
      private: rest.private,
      frozen: archived || disabled,
    })),
  );
  return listed
    .filter(({ frozen }) => !frozen)
    .map((listing) => {
      const repository = connection.repository(listing.full_name);
      repository.learn(listing);
      return repository;
    });
}
