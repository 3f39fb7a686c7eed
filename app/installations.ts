import type { Probot } from "probot";
import { connect, type Connection, type ConnectionOptions } from "../src/github/http/connection.ts";
import { createCacheStore } from "../src/github/cache.ts";
import { infoOf, type Repository } from "../src/github/repository.ts";
import type { Tokens } from "./probot.ts";

export type Installations = ReturnType<typeof createInstallations>;

/** One connection for each account that has installed the App, so that each has its own rate limits. */
export function createInstallations(probot: Probot, tokens: Tokens, options: ConnectionOptions) {
  const store = createCacheStore();
  const byOwner = new Map<string, { id: number; connection: Connection }>();
  let app: Connection | undefined;
  let login: string | undefined;
  let learning: Promise<unknown> | undefined;

  /** Makes no call: the token is fetched when it is first needed, and renewed before it expires. */
  async function add(account: string, id: number): Promise<void> {
    const owner = account.toLowerCase();
    if (byOwner.get(owner)?.id === id) return;
    const github = await probot.auth(id);
    // Another webhook may have added it during the wait.
    if (byOwner.get(owner)?.id === id) return;
    const onReply: ConnectionOptions["onReply"] = (kind, status) => {
      options.onReply?.(kind, status);
      // A token keeps the permissions that it began with, so after a 401 or 403 the next request gets a new one.
      if (status === 401 || (status === 403 && kind === "write")) tokens.delete(String(id));
    };
    byOwner.set(owner, { id, connection: connect(github, { ...options, store, onReply }) });
  }

  async function refresh(): Promise<void> {
    const { client } = (app ??= connect(await probot.auth(), { store }));
    const known = [...byOwner.keys()];
    const listed = await client.list(client.rest.apps.listInstallations, {}, (page) =>
      page.map(({ id, account, suspended_at: suspended, app_slug: slug }) => ({
        id,
        slug,
        owner: account && "login" in account && !suspended ? account.login.toLowerCase() : undefined,
      })),
    );
    for (const owner of known) if (!listed.some((one) => one.owner === owner)) byOwner.delete(owner);
    for (const { id, owner, slug } of listed) {
      login = `${slug}[bot]`;
      if (owner) await add(owner, id);
    }
  }

  return {
    add,
    refresh,
    of: (owner: string) => byOwner.get(owner.toLowerCase())?.connection,
    all: () => [...byOwner].map(([owner, { connection }]) => [owner, connection] as const),
    /** The App's own login, once it is known. */
    login: () => login,
    /** Only an installation shows it, and there may have been none at the last sweep. */
    learnLogin: () =>
      (learning ??= refresh()
        .catch(() => undefined)
        .finally(() => (learning = undefined))),
  };
}

/** The repositories that an installation covers and that can still change. */
export async function repositoriesOf(connection: Connection): Promise<Repository[]> {
  const { client } = connection;
  const listed = await client.list(client.rest.apps.listReposAccessibleToInstallation, {}, ({ repositories }) =>
    repositories.map((one) => ({ info: infoOf(one), readOnly: one.archived || one.disabled })),
  );
  const writable = listed.filter(({ readOnly }) => !readOnly).map(({ info }) => info);
  for (const info of writable) connection.repository(info.name).setInfo(info);
  return writable.map(({ name }) => connection.repository(name));
}
