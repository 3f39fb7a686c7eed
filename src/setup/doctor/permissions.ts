import type { Octokit } from "@octokit/rest";
import { ignoreHidden, type Remote } from "../github/remote.ts";
import { error, note, type Finding } from "./finding.ts";

/** The controller's own credentials, where the user has them at hand, and what its App must have. */
export interface Credentials {
  app?: Octokit;
  token?: Octokit;
  needs: { permissions: Record<string, string>; events: readonly string[] };
}

/** `hosted` says that webhooks wake the controller. */
export async function checkApp({ at }: Remote, { app, needs }: Credentials, hosted: boolean): Promise<Finding[]> {
  if (!app) {
    return [
      note(
        "app-unseen",
        "The App's permissions were not checked.",
        "Set APP_ID and PRIVATE_KEY_PATH, as for `ralph serve`, and run it again.",
      ),
    ];
  }
  const answer = await app.rest.apps
    .getRepoInstallation(at)
    .catch((failure: { status?: number }) => (failure.status === 401 ? "refused" : ignoreHidden(failure)));
  if (answer === "refused")
    return [
      error(
        "app-key",
        "GitHub refused the App's private key.",
        "Check that it belongs to APP_ID, or make a new one on the App's page.",
      ),
    ];
  if (!answer)
    return [
      error(
        "app-uninstalled",
        `The App is not installed on ${at.owner}/${at.repo}.`,
        "Install it from its page on GitHub.",
      ),
    ];

  const { permissions, events, suspended_at: suspended, html_url: page } = answer.data;
  const held: Record<string, string | undefined> = permissions;
  const lacking = Object.entries(needs.permissions).filter(
    ([name, level]) => held[name] !== "write" && held[name] !== level,
  );
  const unsubscribed = hosted ? needs.events.filter((event) => !events.includes(event)) : [];
  return [
    ...(suspended ? [error("app-suspended", "The App's installation is suspended.", `Lift that at ${page}.`)] : []),
    ...lacking.map(([name, level]) =>
      error(
        "app-permission",
        `The App lacks the permission ${name}: ${level}.`,
        `Add it in the App's settings, then accept it at ${page}.`,
      ),
    ),
    ...(unsubscribed.length > 0
      ? [
          error(
            "app-events",
            `The App does not hear of ${unsubscribed.join(", ")}.`,
            "Subscribe to them in the App's settings.",
          ),
        ]
      : []),
  ];
}

const WRITE_ON = "write on Actions, Contents, Issues and Pull requests";

/** GitHub does not list a fine-grained token's permissions, so each is tried with a read. */
export async function checkToken({ at }: Remote, { token }: Credentials): Promise<Finding[]> {
  if (!token)
    return [
      note(
        "token-unseen",
        "RALPH_TOKEN's permissions were not checked.",
        "Set RALPH_TOKEN here too, and run it again.",
      ),
    ];
  const fix = `Make a token for this repository with ${WRITE_ON}, as someone who may push.`;
  const answer = await token.rest.repos
    .get(at)
    .catch((failure: { status?: number }) => (failure.status === 401 ? undefined : ignoreHidden(failure)));
  if (!answer) return [error("token-refused", "RALPH_TOKEN has expired, or cannot see the repository.", fix)];
  if (!answer.data.permissions?.push)
    return [error("token-permission", "RALPH_TOKEN's owner may not push to the repository.", fix)];

  const scopes = answer.headers["x-oauth-scopes"]?.split(/, */).filter(Boolean) ?? [];
  if (scopes.length > 0) {
    const enough = scopes.includes("repo") || (!answer.data.private && scopes.includes("public_repo"));
    return enough ? [] : [error("token-permission", "RALPH_TOKEN lacks the scope repo.", fix)];
  }
  const probes = { Actions: "actions/workflows", Contents: "branches", Issues: "issues", "Pull requests": "pulls" };
  const findings: Finding[] = [];
  for (const [name, path] of Object.entries(probes)) {
    const seen = await token.request(`GET /repos/{owner}/{repo}/${path}`, { ...at, per_page: 1 }).catch(ignoreHidden);
    if (!seen) findings.push(error("token-permission", `RALPH_TOKEN lacks the permission ${name}.`, fix));
  }
  return findings.length > 0
    ? findings
    : [
        note(
          "token-reads",
          "RALPH_TOKEN can read all that Ralph needs. Its writes were not tried.",
          `See that it has ${WRITE_ON}.`,
        ),
      ];
}
