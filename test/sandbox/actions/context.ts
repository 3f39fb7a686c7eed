import { basename, join } from "node:path";
import type { Json, Permissions, Run } from "../state/model.ts";
import type { Scope } from "./expressions.ts";

const PERMISSIONS = ["actions", "checks", "contents", "issues", "pull_requests", "statuses"];
const SHARED_WITH_STEPS =
  `actor api_url base_ref event_name graphql_url head_ref job ref ref_name repository repository_id
  repository_owner run_attempt run_id run_number server_url sha triggering_actor workflow workflow_ref workspace`.split(
    /\s+/,
  );

/** What expressions can see before any job has begun. */
export function scopeOf(run: Run): Scope {
  const { repo, payload, workflow } = run;
  const { origin } = repo.hub;
  const github = {
    event: payload,
    event_name: run.event,
    ref: run.ref,
    ref_name: run.ref.split("/").slice(2).join("/"),
    sha: run.sha,
    head_ref: payload.pull_request?.head.ref ?? "",
    base_ref: payload.pull_request?.base.ref ?? "",
    repository: repo.fullName,
    repository_id: String(repo.id),
    repository_owner: repo.owner.login,
    actor: run.actor.account.login,
    triggering_actor: run.starter.account.login,
    run_id: String(run.id),
    run_number: String(run.number),
    run_attempt: String(run.attempt),
    workflow: workflow.name,
    workflow_ref: `${repo.fullName}/${workflow.path}@${run.ref}`,
    server_url: origin,
    api_url: origin,
    graphql_url: `${origin}/graphql`,
  };
  return { github, inputs: run.inputs, vars: repo.variables };
}

/** These events of Dependabot's get its own secrets, of which the sandbox has none. */
export const lacksSecrets = ({ actor, event }: Run) =>
  actor.account.login === "dependabot[bot]" && /^(push|pull_request(_review(_comment)?)?)$/.test(event);

/** A job that asks for nothing may read the contents. Once it names a permission, it has only those that it names. */
export function permissionsOf(asked: Json = { contents: "read" }): Permissions {
  const entries =
    typeof asked === "string"
      ? PERMISSIONS.map((name) => [name, asked.replace("-all", "")])
      : Object.entries(asked ?? {});
  return {
    ...Object.fromEntries(entries.map(([name, level]) => [name.replaceAll("-", "_"), level])),
    metadata: "read",
  };
}

/** A runner's variables. Of this machine's own environment, only PATH gets through. */
export const runnerEnv = (run: Run, scope: Scope, dir: string) => ({
  PATH: process.env.PATH,
  HOME: join(dir, "home"),
  LANG: "C.UTF-8",
  CI: "true",
  GITHUB_ACTIONS: "true",
  RUNNER_OS: "Linux",
  RUNNER_ARCH: "X64",
  RUNNER_NAME: basename(dir),
  RUNNER_ENVIRONMENT: "github-hosted",

  RUNNER_TEMP: join(dir, "temp"),
  RUNNER_TOOL_CACHE: join(dir, "tools"),
  GITHUB_EVENT_PATH: join(dir, "event.json"),
  ...Object.fromEntries(SHARED_WITH_STEPS.map((name) => [`GITHUB_${name.toUpperCase()}`, scope.github[name]])),
  ...run.repo.runnerEnv,
});
