import { few } from "../core/messages/format.ts";
import { says, statusOf } from "./http/errors.ts";
import { WORKER_FILE } from "./names.ts";
import type { Repository } from "./repository.ts";

const WRITE_ON = "write on Actions, Contents, Issues and Pull requests";
/** No branch can have this name. */
const NO_BRANCH = "..";

/** Who holds a token: an App, or a person, whose token is in the variable or secret of this name. */
export type TokenName = "App" | "RALPH_TOKEN" | "GITHUB_TOKEN";

/**
 * GitHub does not list a fine-grained token's permissions. It checks them before it reads a request, so each is tried
 * with a write that is invalid and changes nothing.
 */
const invalidWrites = ({ rest, at }: Repository) => ({
  Actions: () => rest.actions.createWorkflowDispatch({ ...at, workflow_id: WORKER_FILE, ref: NO_BRANCH }),
  Contents: () => rest.git.createRef({ ...at, ref: `refs/heads/${NO_BRANCH}`, sha: "0".repeat(40) }),
  Issues: () => rest.issues.create({ ...at, title: "" }),
  "Pull requests": () => rest.pulls.create({ ...at, title: "", head: NO_BRANCH, base: NO_BRANCH }),
});

/** Why Ralph cannot work with the repository's token, and what to do. Undefined when GitHub shows no reason. */
export async function tokenProblem(repository: Repository, name: TokenName) {
  const who = name === "App" ? "The App's token" : name;
  const fix = {
    App: `Install the App on ${repository.name} with ${WRITE_ON}, and accept any new permission there.`,
    RALPH_TOKEN: `Make a token for ${repository.name} with ${WRITE_ON}, and run \`gh secret set RALPH_TOKEN\`.`,
    GITHUB_TOKEN: `Use a token for ${repository.name} with ${WRITE_ON}, or run \`gh auth login\`.`,
  }[name];
  const problem = (text: string) => ({ text: `${who} ${text}`, fix });

  const status = await repository.freshInfo().then(() => 200, statusOf);
  if (status === 401) return problem("has expired, was revoked or is not a token.");
  if (status === 403 || status === 404)
    return problem(`cannot see ${repository.name}. It may be for another repository, or await an owner's approval.`);

  const lacking: string[] = [];
  for (const [permission, write] of Object.entries(invalidWrites(repository))) {
    await write().catch((error: unknown) => {
      // A classic token, or one whose owner may not push, is refused in other words.
      const mayNotPush = permission === "Contents" && (statusOf(error) === 404 || says(error, /must have/i));
      if (mayNotPush || says(error, /not accessible by/i)) lacking.push(permission);
    });
  }
  return lacking.length > 0 ? problem(`may not write ${few(lacking, 4)} in ${repository.name}.`) : undefined;
}
