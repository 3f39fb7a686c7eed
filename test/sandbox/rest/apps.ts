import { presentAccount, presentApp, presentRepo, time } from "../present/accounts.ts";
import { isGranted, isPerson, notAccessible } from "../state/access.ts";
import { found, ApiError } from "../state/errors.ts";
import type { Hub } from "../state/hub.ts";
import type { Account } from "../state/model.ts";
import { created, noContent, paged, Reply, route, type Call } from "./route.ts";

const owners = (hub: Hub) => [...new Set([...hub.repos.values()].map((repo) => repo.owner))];

const ownerOf = ({ hub, params }: Call) =>
  found(owners(hub).find((owner) => hub.installationId(owner) === Number(params.installation_id)));

function presentInstallation(hub: Hub, owner: Account) {
  const id = hub.installationId(owner);
  const { permissions, events, slug, id: app_id, created_at, updated_at } = presentApp(hub.apps.ralph);
  return {
    id,
    app_id,
    app_slug: slug,
    permissions,
    events,
    created_at,
    updated_at,
    repository_selection: "all",
    // The description wants every account to have an enterprise's fields as well.
    account: { ...presentAccount(owner), name: owner.login, slug: owner.login, created_at, updated_at },
    target_id: owner.id,
    target_type: owner.type,
    single_file_name: null,
    suspended_by: null,
    suspended_at: null,
    access_tokens_url: `${hub.origin}/app/installations/${id}/access_tokens`,
    repositories_url: `${hub.origin}/installation/repositories`,
    html_url: `${hub.origin}/organizations/${owner.login}/settings/installations/${id}`,
  };
}

function grantToken(call: Call) {
  const { hub, body } = call;
  const owner = ownerOf(call);
  const held = hub.apps.ralph.permissions;
  if (Object.entries(body.permissions ?? {}).some(([name, level]) => !["write", level].includes(held[name]))) {
    throw new ApiError(422, "The permissions requested are not granted to this installation.");
  }
  const named = body.repository_ids?.map((id) => [...hub.repos.values()].find((repo) => repo.id === id)?.name);
  const repositories = body.repositories ?? named;
  const { token, expiresAt, permissions } = hub.grantInstallation(owner.login, {
    permissions: body.permissions,
    repositories,
  });
  return created({
    token,
    expires_at: time(expiresAt),
    permissions,
    repository_selection: repositories ? "selected" : "all",
  });
}

const presentProfile = (account: Account) => ({
  ...presentAccount(account),

  name: null,
  company: null,
  blog: null,
  location: null,
  email: null,
  hireable: null,
  bio: null,
  user_view_type: "public",
  public_repos: 0,
  public_gists: 0,
  followers: 0,
  following: 0,
  created_at: time(0),
  updated_at: time(0),
});

export const appRoutes = [
  route("GET /app", "jwt", ({ hub }) => presentApp(hub.apps.ralph)),
  route("GET /app/installations", "jwt", (call) =>
    paged(call, owners(call.hub), (owner) => presentInstallation(call.hub, owner)),
  ),
  route("GET /app/installations/{installation_id}", "jwt", (call) => presentInstallation(call.hub, ownerOf(call))),
  route("POST /app/installations/{installation_id}/access_tokens", "jwt", grantToken),
  route("GET ~/installation", "jwt", ({ hub, repo }) => presentInstallation(hub, repo.owner)),

  route("GET /app/hook/deliveries", "jwt", ({ webhooks }) => {
    const deliveries = webhooks.deliveries.toReversed().map(({ id, guid, event, at, status, redelivery }) => ({
      id: `big:${id}`,
      guid,
      redelivery,
      delivered_at: time(at),
      duration: 0,
      event: event.name,
      status: status < 300 && status ? "OK" : "failed to connect to host",
      status_code: status ?? 0,

      action: event.payload.action ?? null,
      installation_id: event.payload.installation.id,
      repository_id: event.repo.id,
    }));
    // These ids are past 2^53, which `JSON.stringify` cannot write.
    const text = JSON.stringify(deliveries.slice(0, 100)).replace(/"big:(\d+)"/g, "$1");
    return new Reply(200, Buffer.from(text), { "content-type": "application/json; charset=utf-8" });
  }),
  route("POST /app/hook/deliveries/{delivery_id}/attempts", "jwt", ({ webhooks, params }) => {
    void webhooks.redeliver(found(webhooks.deliveries.find(({ id }) => String(id) === params.delivery_id)));
    return new Reply(202, {});
  }),

  route("POST /app-manifests/{code}/conversions", "anyone", ({ hub }) => {
    const pem = hub.keys.privateKey.export({ type: "pkcs1", format: "pem" });
    return created({ ...presentApp(hub.apps.ralph), pem, webhook_secret: hub.webhookSecret, client_secret: "unused" });
  }),

  route("GET /installation/repositories", "token", (call) => {
    if (isPerson(call.actor)) throw new ApiError(403, "You must authenticate with an installation access token.");
    return paged(
      call,
      [...call.hub.repos.values()].filter((repo) => isGranted(repo, call.actor)),
      presentRepo,
      "repositories",
    );
  }),
  route("DELETE /installation/token", "token", ({ hub, actor }) => (hub.tokens.delete(actor.token), noContent())),

  route("GET /user", "token", ({ actor }) => {
    if (!isPerson(actor)) throw notAccessible(actor);
    return presentProfile(actor.account);
  }),
  route("GET /users/{username}", "anyone", ({ hub, params }) =>
    presentProfile(found(hub.accounts.get(params.username.toLowerCase()))),
  ),
  route("GET /rate_limit", "token", ({ limits, actor }) => {
    const [core, search, graphql] = ["core", "search", "graphql"].map((resource) => limits.quota(actor, resource));
    return { resources: { core, search, graphql }, rate: core };
  }),
];
