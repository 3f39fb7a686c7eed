import { PermanentError } from "../core/errors.ts";
import { SETTINGS_FILE, type SettingsRead } from "../core/settings/settings.ts";
import { MINUTE, SECOND } from "../core/time.ts";
import { parseSettings } from "../core/settings/parse.ts";
import { sanitizeLine } from "../core/text/sanitize.ts";
import type { Client, Rest } from "./http/client.ts";
import { absentOn, lagging, says } from "./http/errors.ts";
import { Cache, WriteCache, type CacheScope, type CacheStore } from "./cache.ts";
import { keyOfBranch } from "./names.ts";

const MAX_FILE_BYTES = 1024 * 1024;

const repositoryInfo = new Cache<void, Info>({ ttl: 5 * MINUTE });
export const headWrites = new WriteCache<string, string | undefined>();
const missingBranches = new Cache<string, boolean>();
const files = new Cache<[commit: string, path: string, maxBytes: number], string | undefined>();
const settingsByCommit = new Cache<string, SettingsRead>();
const lastSettings = new Cache<void, { text: string | undefined; read: SettingsRead }>();
const permissions = new Cache<string, string | undefined>({ ttl: 20 * SECOND });

export interface Person {
  login: string;
  bot: boolean;
}

/** A deleted account comes as null. */
export const personOf = (user: { login?: string; type?: string } | null | undefined): Person => ({
  login: user?.login ?? "ghost",
  bot: user?.type === "Bot",
});

export type ActorNode = { __typename: string; login: string } | null;

/** GraphQL leaves `[bot]` out of a bot's login. */
export const personOfNode = (actor: ActorNode): Person =>
  personOf(actor && { type: actor.__typename, login: actor.login + (actor.__typename === "Bot" ? "[bot]" : "") });

/** Every deleted account is `ghost`. */
export const isSamePerson = (a: Person, b: Person): boolean => a.login === b.login && a.login !== "ghost";

/** One repository, and the reads that all of its tasks share. */
export class Repository {
  readonly name: string;
  readonly at: { owner: string; repo: string };
  readonly client: Client;
  /** Reads checks and statuses. A fine-grained personal access token cannot be given the first, and need not be given the second. */
  readonly checksClient: Client;
  readonly rest: Rest;
  readonly caches: CacheScope;
  #jobClient: Client | undefined;

  constructor(name: string, parts: { client: Client; checksClient: Client; jobClient?: Client; store: CacheStore }) {
    const [owner = "", repo = ""] = name.split("/");
    this.name = name;
    this.at = { owner, repo };
    this.client = parts.client;
    this.checksClient = parts.checksClient;
    this.#jobClient = parts.jobClient;
    this.rest = parts.client.rest;
    this.caches = { store: parts.store, owner: name.toLowerCase() };
  }

  is(name: string | undefined): boolean {
    return name?.toLowerCase() === this.name.toLowerCase();
  }

  /**
   * Writes as the control job, where its workflow grants that. Nobody is notified of a comment that their own personal token
   * posts, and what the job's token writes starts no workflow.
   */
  async asJob<T>(write: (rest: Rest, client: Client) => Promise<T>): Promise<T> {
    if (!this.#jobClient) return write(this.rest, this.client);
    return write(this.#jobClient.rest, this.#jobClient).catch((error: unknown) => {
      if (says(error, /not accessible by/i)) this.#jobClient = undefined;
      // A writer's token gets past a lock.
      else if (!says(error, /is locked/i)) throw error;
      return write(this.rest, this.client);
    });
  }

  async info(): Promise<Info> {
    return repositoryInfo.fetch(this.caches, undefined, () => this.client.get(this.rest.repos.get, this.at, infoOf));
  }

  /** For when the repository or its default branch may have been renamed. */
  expireInfo(): void {
    repositoryInfo.delete(this.caches);
  }

  /** Reads it again, whatever is cached. */
  async freshInfo(): Promise<Info> {
    this.expireInfo();
    return this.info();
  }

  /** For a listing that already holds it, which saves a call. */
  setInfo(info: Info): void {
    repositoryInfo.set(this.caches, undefined, info);
  }

  /** Undefined when there is no such branch. An empty repository answers 409. */
  async head(branch: string): Promise<string | undefined> {
    const { client, rest, caches } = this;
    const params = { ...this.at, ref: `heads/${branch}` };
    // A 404 costs quota each time, and an unchanged listing does not. A task's branch is missing at first and at last.
    const reading =
      keyOfBranch(branch) !== undefined || missingBranches.get(caches, branch)
        ? client.get(
            rest.git.listMatchingRefs,
            params,
            (refs) => refs.find(({ ref }) => ref === `refs/${params.ref}`)?.object.sha,
          )
        : client.get(rest.git.getRef, params, ({ object }) => object.sha);
    const read = await reading.catch(absentOn(404, 409));
    missingBranches.set(caches, branch, read === undefined);
    return headWrites.correct(caches, branch, read);
  }

  async defaultBranch(): Promise<{ name: string; head: string }> {
    const name = (await this.info()).defaultBranch;
    const head = await this.head(name);
    if (head) return { name, head };
    if ((await this.freshInfo()).defaultBranch !== name) throw lagging("the renamed default branch");
    throw new PermanentError(`${this.name} has no commit on its default branch. Push one first.`);
  }

  /** A text file at a commit, or undefined where there is none. */
  async read(commit: string, path: string, maxBytes = MAX_FILE_BYTES): Promise<string | undefined> {
    return files.fetch(this.caches, [commit, path, maxBytes], async () => {
      const tooLarge = new PermanentError(
        `${sanitizeLine(path, 200)} is over 1 MB, which is more than Ralph reads. Split it up.`,
      );
      const reply = await this.rest.repos.getContent({ ...this.at, path, ref: commit }).catch((error: unknown) => {
        if (says(error, /no commit found/i)) throw lagging(`commit ${commit}`);
        if (says(error, /too.large/i)) throw tooLarge;
        return absentOn(404)(error);
      });
      if (!reply || Array.isArray(reply.data)) return undefined;
      if (typeof reply.data !== "object") throw new Error(`GitHub's reply for ${path} was cut short.`);
      if (reply.data.type !== "file") return undefined;
      if (reply.data.size > maxBytes) throw tooLarge;
      // Over 1 MB, GitHub gives the content only as a blob.
      const blob = { ...this.at, file_sha: reply.data.sha };
      const { content } = reply.data.encoding === "none" ? (await this.rest.git.getBlob(blob)).data : reply.data;
      return Buffer.from(content, "base64").toString();
    });
  }

  /** By commit, because a missing file's 404 would cost quota each time, and an unmoved branch's 304 does not. */
  async settings(commit?: string): Promise<SettingsRead> {
    const head = commit ?? (await this.defaultBranch()).head;
    return settingsByCommit.fetch(this.caches, head, async () => {
      try {
        const text = await this.read(head, SETTINGS_FILE);
        return lastSettings.set(this.caches, undefined, { text, read: parseSettings(text) }).read;
      } catch (error) {
        if (!(error instanceof PermanentError)) throw error;
        return { ...parseSettings(undefined), problems: [error.message] };
      }
    });
  }

  /** For a query that holds the settings file at a commit. If it is as it last was, that saves reading it. */
  noteSettings(commit: string, text: string | undefined): void {
    const last = lastSettings.get(this.caches);
    if (last && last.text === text) settingsByCommit.set(this.caches, commit, last.read);
  }

  async canWrite(username: string): Promise<boolean> {
    const ask = () =>
      this.client
        .get(this.rest.repos.getCollaboratorPermissionLevel, { ...this.at, username }, ({ permission }) => permission)
        .catch(absentOn(404));
    const permission = await permissions.fetch(this.caches, username, ask);
    return permission === "admin" || permission === "write";
  }

  /** The logins of those authors who have write access. */
  async writersAmong(texts: { author: Person }[]): Promise<Set<string>> {
    const logins = [...new Set(texts.map(({ author }) => author.login))];
    const allowed = await Promise.all(logins.map((login) => this.canWrite(login)));
    return new Set(logins.filter((_, index) => allowed[index]));
  }

  /** Whether Ralph could be this author: as an App it is a bot, and with a personal token a writer. */
  async mayBeRalph(author: Person): Promise<boolean> {
    return author.bot || this.canWrite(author.login);
  }
}

type Info = ReturnType<typeof infoOf>;

export const infoOf = (listed: { full_name: string; node_id: string; default_branch: string; private: boolean }) => ({
  name: listed.full_name,
  nodeId: listed.node_id,
  defaultBranch: listed.default_branch,
  private: listed.private,
});
