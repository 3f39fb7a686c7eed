import { Octokit } from "@octokit/rest";
import { afterAll, beforeAll } from "vitest";
import { connect } from "../../../src/github/http/connection.ts";
import { startSandbox, type Sandbox } from "../../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../../sandbox/world.ts";
import { everyHost } from "./every-host.ts";
import { githubCost } from "./github-cost.ts";
import { githubOnly, type GitHubStage } from "./github-only.ts";
import { hosted } from "./hosted.ts";
import { runs } from "./runs.ts";
import { TASK_TEXT, FILES } from "./stage.ts";

const CONCLUSIONS = { passed: "success", failed: "failure", skipped: "skipped", pending: undefined };
const quiet = () => {};

let sandbox: Sandbox;
beforeAll(async () => void (sandbox = await startSandbox({ replicas: 0 })));
afterAll(() => sandbox.close());

async function aStage(): Promise<GitHubStage> {
  const world = aRepositoryWithRalph(sandbox, { files: FILES });
  const { maintainer, repo } = world;
  const issue = await maintainer.opensIssue(TASK_TEXT.title, { body: TASK_TEXT.text });
  await maintainer.handsToRalph(issue);

  const actor = sandbox.hub.grantInstallation(repo.fullName.split("/")[0]);
  const log = { debug: quiet, info: quiet, warn: quiet, error: quiet };
  const github = connect(new Octokit({ auth: actor.token, baseUrl: sandbox.api, log }));
  const task = { repo: repo.fullName, key: String(issue.number) };
  return {
    world,
    issue,
    actor,
    task,
    writer: maintainer.login,
    ports: () => github.open(task),
    push: async (edits) => maintainer.pushes(`ralph/issue-${task.key}`, edits),
    pushToBase: async (edits) => maintainer.pushes(repo.defaultBranch, edits),
    comment: (text) => maintainer.comments(issue, text),
    unlabel: () => maintainer.unlabels(issue, "ralph"),
    approve: () => maintainer.approves(world.pull()),
    requireApproval: () => world.admin.protects({ approvals: 1 }),
    postCheck: (sha, name, state, summary) =>
      world.ciService.postsCheck(sha, name, CONCLUSIONS[state], summary && { title: name, summary }),
    until: world.until,
  };
}

everyHost(aStage);
hosted(aStage);
runs(aStage);
githubOnly(aStage);
githubCost(aStage);
