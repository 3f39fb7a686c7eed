import { basename } from "node:path";
import { SETTINGS_FILE } from "../../core/settings/settings.ts";
import { plainText } from "../folder.ts";
import { missingLabels } from "../github/labels.ts";
import { ignoreHidden, type Remote, type Repository } from "../github/remote.ts";
import { ACTION_FOLDER } from "../workflows/common.ts";
import { error, warning, type AsyncFindings, type Checkout } from "./finding.ts";
import { checkApp, checkToken, type Credentials } from "./permissions.ts";
import { checkRules, readBranchRules } from "./rules.ts";
import { checkSecrets, readSecretNames, writerOf } from "./secrets.ts";

/** The checks that need GitHub. They only read. */
export async function* checkOnGitHub(
  checkout: Checkout,
  remote: Remote,
  repository: Repository,
  credentials: Credentials,
): AsyncFindings {
  const [names, rules, labels] = await Promise.all([
    readSecretNames(remote),
    readBranchRules(remote, repository, checkout.settings.base || repository.default_branch),
    missingLabels(remote).catch(ignoreHidden),
  ]);
  const writer = writerOf(checkout, names);
  yield* checkPublished(checkout, remote, repository.default_branch);
  yield* checkSecrets(checkout, names);
  yield* checkRules(rules, checkout.settings, writer);
  if (writer === "app" || (!writer && credentials.app)) yield* checkApp(remote, credentials, !checkout.control);
  else if (writer === "token" || credentials.token) yield* checkToken(remote, credentials);

  if (repository.archived) yield error("archived", "The repository is archived.", "Unarchive it in its settings.");
  if (!repository.has_issues)
    yield error("issues-off", "The repository has no issues to label.", "Turn Issues on in its settings.");
  if (repository.permissions && !repository.permissions.push) {
    const text = "You may not push here, so Ralph ignores your labels and commands.";
    yield warning("not-a-writer", text, "Get write access.");
  }
  if (labels?.some(({ name }) => name === "ralph"))
    yield warning("labels-missing", "The label `ralph` does not exist.", "Run `ralph setup` with a token.");
}

/** GitHub and Ralph read these files from the default branch, so a local change has no effect until it is there. */
async function* checkPublished(
  { root, worker, control }: Checkout,
  { github, at }: Remote,
  base: string,
): AsyncFindings {
  const workflows = [worker, control].flatMap((workflow) => workflow?.file ?? []);
  const push = `Commit it, and bring it to ${base}.`;
  for (const path of [...workflows, SETTINGS_FILE, `${ACTION_FOLDER}/action.yml`].filter((file) => root.has(file))) {
    const data = (await github.rest.repos.getContent({ ...at, path, ref: base }).catch(ignoreHidden))?.data;
    if (!data || !("content" in data)) {
      yield error("unpublished", `${path} is not on ${base}.`, push);
      continue;
    }
    if (plainText(Buffer.from(data.content, "base64").toString()) !== root.read(path))
      yield warning("differs", `${path} was checked as it is here, but differs on ${base}.`, `${push} Or pull.`);
    if (!workflows.includes(path)) continue;
    const name = basename(path);
    const workflow = await github.rest.actions.getWorkflow({ ...at, workflow_id: name }).catch(ignoreHidden);
    const state = workflow?.data.state.replace("_", ": ");
    if (state && state !== "active")
      yield error("workflow-disabled", `${path} is ${state}.`, `Run \`gh workflow enable ${name}\`.`);
  }
}
