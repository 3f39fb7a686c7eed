import { ApiError } from "./errors.ts";
import type { Actor, Repo, Role } from "./model.ts";

const ROLES = ["read", "triage", "write", "maintain", "admin"];

/** A permission and its level, such as `issues:write`. `issues|pull_requests:write` takes either. */
export type Need = `${string}:${"read" | "write"}`;

export const isPerson = (actor: Actor) => actor.kind === "user" || actor.kind === "pat";

/** Apps have no role: their permissions alone decide. */
export function hasRole(repo: Repo, actor: Actor, role: Role) {
  if (!isPerson(actor)) return role !== "admin" || actor.permissions.administration === "write";
  const held = repo.roles.get(actor.account.login) ?? (repo.settings.private ? undefined : "read");
  return ROLES.indexOf(held) >= ROLES.indexOf(role);
}

export function isGranted(repo: Repo, actor: Actor) {
  if (isPerson(actor)) return repo.roles.has(actor.account.login);
  return (actor.owner ?? repo.owner.login) === repo.owner.login && (actor.repositories?.includes(repo.name) ?? true);
}

export const canSee = (repo: Repo, actor: Actor | undefined) =>
  !repo.settings.private || (actor !== undefined && isGranted(repo, actor));

export function notAccessible(actor: Actor) {
  return new ApiError(403, `Resource not accessible by ${isPerson(actor) ? "personal access token" : "integration"}`);
}

export function requireRole(repo: Repo, actor: Actor, role: Role) {
  if (hasRole(repo, actor, role)) return;
  throw isPerson(actor) ? new ApiError(403, `Must have ${role} access to this repository.`) : notAccessible(actor);
}

export function authorize(repo: Repo, actor: Actor | undefined, need: Need, role?: Role) {
  if (!canSee(repo, actor)) throw new ApiError(404, "Not Found");
  const [names, level] = need.split(":");
  if (level === "read" && !role && !repo.settings.private) return;
  if (!actor) throw new ApiError(401, "Requires authentication");
  const holds = (name: string) => ["write", level].includes(actor.permissions[name]);
  if (actor.permissions && !(isGranted(repo, actor) && names.split("|").some(holds))) throw notAccessible(actor);
  requireRole(repo, actor, role ?? (level as Role));
  if (level === "write" && repo.settings.archived && names !== "administration")
    throw new ApiError(403, "Repository was archived so is read-only.");
}
