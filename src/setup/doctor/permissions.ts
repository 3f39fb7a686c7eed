import type { Octokit } from "@octokit/rest";
import { ignoreHidden, type Remote } from "../github/remote.ts";
import { error, note, type AsyncFindings } from "./finding.ts";

/** The controller's own credentials, where the user has them at hand, and what its App must have. */
export interface Credentials {
  app?: Octokit;
  token?: Octokit;
  needs: { permissions: Record<string, string>; events: readonly string[] };
}

const WRITE_ON = "write on Actions, Contents, Issues and Pull requests";
/** For each permission of a fine-grained token, a list that it alone may read. */
const PROBES = { Actions: "actions/workflows", Contents: "branches", Issues: "issues", "Pull requests": "pulls" };

/** For `.catch`, where bad credentials are a finding and not a failure of the command. */
const orRefused = (failure: { status?: number }) => (failure.status === 401 ? "refused" : ignoreHidden(failure));

/** `hosted` says that the controller is a server, which needs webhooks. */
export async function* checkApp({ at }: Remote, { app, needs }: Credentials, hosted: boolean): AsyncFindings {
  if (!app) {
    const text = "The App's permissions were not checked.";
    return yield note(
      "app-unseen",
      text,
      "Set APP_ID to the App's id and PRIVATE_KEY_PATH to its key's file, and run it again.",
    );
  }
  const answer = await app.rest.apps.getRepoInstallation(at).catch(orRefused);
  if (answer === "refused") {
    const text = "GitHub refused the App's private key.";
    return yield error("app-key", text, "Check that it belongs to APP_ID, or make a new one on the App's page.");
  }
  if (!answer) {
    const text = `The App is not installed on ${at.owner}/${at.repo}.`;
    return yield error("app-uninstalled", text, "Install it from its page on GitHub.");
  }
  const { permissions, events, suspended_at: suspended, html_url: page } = answer.data;
  if (suspended) yield error("app-suspended", "The App's installation is suspended.", `Lift that at ${page}.`);
  const granted: Record<string, string | undefined> = permissions;
  for (const [name, level] of Object.entries(needs.permissions)) {
    if (granted[name] === "write" || granted[name] === level) continue;
    const text = `The App lacks the permission ${name}: ${level}.`;
    yield error("app-permission", text, `Add it in the App's settings, then accept it at ${page}.`);
  }
  const missing = hosted ? needs.events.filter((event) => !events.includes(event)).join(", ") : "";
  if (missing)
    yield error("app-events", `The App is not subscribed to ${missing}.`, "Subscribe to them in the App's settings.");
}

/** GitHub does not list a fine-grained token's permissions, so each is tried with a read. */
export async function* checkToken({ at }: Remote, { token }: Credentials): AsyncFindings {
  if (!token) {
    const text = "RALPH_TOKEN's permissions were not checked.";
    return yield note("token-unseen", text, "Set RALPH_TOKEN here too, and run it again.");
  }
  const fix = `Make a token for this repository with ${WRITE_ON}, as someone who may push.`;
  const answer = await token.rest.repos.get(at).catch(orRefused);
  if (!answer || answer === "refused")
    return yield error("token-refused", "RALPH_TOKEN has expired, or cannot see the repository.", fix);
  if (!answer.data.permissions?.push)
    return yield error("token-permission", "RALPH_TOKEN's owner may not push to the repository.", fix);

  // Only a classic token has scopes.
  const scopes = answer.headers["x-oauth-scopes"]?.split(/, */).filter(Boolean) ?? [];
  if (scopes.includes("repo") || (!answer.data.private && scopes.includes("public_repo"))) return;
  if (scopes.length > 0) return yield error("token-permission", "RALPH_TOKEN lacks the scope repo.", fix);

  let readsAll = true;
  for (const [name, path] of Object.entries(PROBES)) {
    if (await token.request(`GET /repos/{owner}/{repo}/${path}`, { ...at, per_page: 1 }).catch(ignoreHidden)) continue;
    readsAll = false;
    yield error("token-permission", `RALPH_TOKEN lacks the permission ${name}.`, fix);
  }
  if (readsAll) {
    const text = "RALPH_TOKEN can read all that Ralph needs. Its writes were not tried.";
    yield note("token-reads", text, `See that it has ${WRITE_ON}.`);
  }
}
