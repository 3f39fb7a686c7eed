import { generateKeyPairSync, randomBytes } from "node:crypto";
import { EventEmitter } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { presentAccount, presentRepo } from "../present/accounts.ts";
import { PROJECT } from "../project.ts";
import type { Clock } from "./clock.ts";
import type { Account, Actor, App, Attachment, HubEvent, Permissions, Repo } from "./model.ts";

/** The App has what its manifest asks for, and no more. */
const { default_permissions: RALPH_PERMISSIONS, default_events: RALPH_EVENTS } = parse(
  readFileSync(join(PROJECT, "app/app.yml"), "utf8"),
);
const PREFIXES = { user: "ghp_", pat: "github_pat_", installation: "ghs_", actions: "ghs_" };
const HOUR = 3_600_000;

export interface RefMove {
  repo: Repo;
  actor: Actor;
  ref: string;
  before: string | undefined;
  after: string | undefined;
}

/** All that one GitHub knows. It announces each change as an `event`, and each move of a branch as a `branch`. */
export class Hub extends EventEmitter<{ event: [HubEvent]; branch: [RefMove] }> {
  readonly origin: string;
  readonly dir: string;
  readonly clock: Clock;
  readonly repos = new Map<string, Repo>();
  readonly accounts = new Map<string, Account>();
  readonly tokens = new Map<string, Actor>();
  /** By id. */
  readonly attachments = new Map<string, Attachment>();
  readonly apps: Record<"ralph" | "actions" | "ci", App>;
  readonly keys = generateKeyPairSync("rsa", { modulusLength: 2048 });
  readonly webhookSecret = randomBytes(16).toString("hex");
  // Ids start far from issue numbers, so that mixing the two up never works.
  #lastId = 1_000_000;

  constructor(options: { origin: string; dir: string; clock: Clock; appPermissions?: Permissions }) {
    super();
    this.origin = options.origin;
    this.dir = options.dir;
    this.clock = options.clock;
    this.apps = {
      ralph: this.#app("ralph", "Ralph", { ...RALPH_PERMISSIONS, ...options.appPermissions }, RALPH_EVENTS),
      actions: this.#app("github-actions", "GitHub Actions", { checks: "write" }),
      ci: this.#app("acme-ci", "Acme CI", {
        ...RALPH_PERMISSIONS,
        contents: "read",
        checks: "write",
        statuses: "write",
      }),
    };
  }

  nextId() {
    return ++this.#lastId;
  }

  now() {
    return this.clock.now();
  }

  /** The account of that name, made on first mention. */
  account(login: string, type: Account["type"] = "User") {
    const key = login.toLowerCase();
    if (!this.accounts.has(key)) this.accounts.set(key, { id: this.nextId(), login, type, origin: this.origin });
    return this.accounts.get(key);
  }

  /** An App is installed once for each owner. */
  installationId(owner: Account) {
    return owner.id + 50_000_000;
  }

  grant(holder: Actor): Actor {
    const token = PREFIXES[holder.kind] + (holder.app ? `${holder.app.id}_` : "") + randomBytes(24).toString("hex");
    const actor = { ...holder, token };
    this.tokens.set(token, actor);
    return actor;
  }

  grantInstallation(owner: string, limits: Pick<Actor, "permissions" | "repositories"> = {}) {
    const app = this.apps.ralph;
    return this.grant({
      kind: "installation",
      account: app.bot,
      app,
      owner,
      permissions: { ...(limits.permissions ?? app.permissions), metadata: "read" },
      repositories: limits.repositories,
      expiresAt: this.now() + HOUR,
      controller: true,
    });
  }

  announce(repo: Repo, actor: Actor, name: string, fields: object, run?: HubEvent["run"]) {
    repo.changedAt = this.now();
    const payload = {
      repository: presentRepo(repo),
      ...fields,
      sender: presentAccount(actor.account),
      installation: { id: this.installationId(repo.owner), node_id: `I_${repo.owner.id}` },
    };
    this.emit("event", { name, repo, actor, payload, run });
  }

  #app(slug: string, name: string, permissions: Permissions, events: string[] = []) {
    const [bot, owner] = [this.account(`${slug}[bot]`, "Bot"), this.account("acme", "Organization")];
    return { id: this.nextId(), slug, name, bot, owner, permissions, events };
  }
}
