import { basename } from "node:path";
import { SETTINGS_FILE } from "../../core/settings/settings.ts";
import { missingLabels } from "../github/labels.ts";
import { ignoreHidden, type Remote } from "../github/remote.ts";
import { ACTION_FOLDER } from "../workflows/generate.ts";
import { error, warning, type Finding, type Checkout } from "./finding.ts";
import { checkApp, checkToken, type Credentials } from "./permissions.ts";
import { checkRules, readBranchRules } from "./rules.ts";
import { checkSecrets, readSecretNames, writerOf } from "./secrets.ts";

type Repository = Awaited<ReturnType<Remote["github"]["rest"]["repos"]["get"]>>["data"];

/** Only reads. */
export async function checkOnGitHub(
  checkout: Checkout,
  remote: Remote,
  repository: Repository,
  credentials: Credentials,
): Promise<Finding[]> {
  const {
    default_branch: base,
    allow_squash_merge: squash,
    allow_merge_commit: merge,
    allow_rebase_merge: rebase,
  } = repository;
  const methods = Object.entries({ squash, merge, rebase }).flatMap(([method, allowed]) =>
    allowed === false ? [] : method,
  );
  const [names, branchRules, labels, published] = await Promise.all([
    readSecretNames(remote),
    readBranchRules(remote, base, methods),
    missingLabels(remote).catch(ignoreHidden),
    checkPublished(checkout, remote, base),
  ]);
  const writer = writerOf(checkout, names);
  const findings = [
    ...published,
    ...checkSecrets(checkout, names),
    ...checkRules(branchRules, checkout.settings, writer),
  ];
  if (writer === "app" || (!writer && credentials.app))
    findings.push(...(await checkApp(remote, credentials, !checkout.control)));
  else if (writer === "token" || credentials.token) findings.push(...(await checkToken(remote, credentials)));

  if (repository.archived)
    findings.push(error("archived", "The repository is archived.", "Unarchive it in its settings."));
  if (!repository.has_issues)
    findings.push(error("issues-off", "The repository has no issues to label.", "Turn Issues on in its settings."));
  if (repository.permissions && !repository.permissions.push) {
    findings.push(
      warning("not-a-writer", "You may not push here, so Ralph ignores your labels and commands.", "Get write access."),
    );
  }
  if (labels?.some(({ name }) => name === "ralph")) {
    findings.push(warning("labels-missing", "The label `ralph` does not exist.", "Run `ralph setup` with a token."));
  }
  return findings;
}

/** GitHub, and Ralph, heed only what is on the default branch. */
async function checkPublished(
  { root, worker, control }: Checkout,
  { github, at }: Remote,
  base: string,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  const workflows = [worker, control].flatMap((workflow) => workflow?.file ?? []);
  const push = `Commit it, and bring it to ${base}.`;
  for (const path of [...workflows, SETTINGS_FILE, `${ACTION_FOLDER}/action.yml`].filter((file) => root.has(file))) {
    const data = (await github.rest.repos.getContent({ ...at, path, ref: base }).catch(ignoreHidden))?.data;
    if (!data || !("content" in data)) {
      findings.push(error("unpublished", `${path} is not on ${base}.`, push));
      continue;
    }
    const text = Buffer.from(data.content, "base64")
      .toString()
      .replace(/^\ufeff/, "")
      .replace(/\r\n?/g, "\n");
    if (text !== root.read(path))
      findings.push(
        warning("differs", `${path} was checked as it is here, but differs on ${base}.`, `${push} Or pull.`),
      );
    if (!workflows.includes(path)) continue;
    const state = (await github.rest.actions.getWorkflow({ ...at, workflow_id: basename(path) }).catch(ignoreHidden))
      ?.data.state;
    if (state && state !== "active")
      findings.push(
        error(
          "workflow-disabled",
          `${path} is ${state.replace("_", ": ")}.`,
          `Run \`gh workflow enable ${basename(path)}\`.`,
        ),
      );
  }
  return findings;
}
