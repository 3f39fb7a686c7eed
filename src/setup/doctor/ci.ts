import type { Settings } from "../../core/settings/settings.ts";
import { didYouMean, nearest } from "../../core/settings/spelling.ts";
import { checksRalphsWork } from "../workflows/ci.ts";
import { jobsOf, usesAction, type Job, type Trigger, type Workflow } from "../workflows/read.ts";
import { error, secretsIn, warning, type Findings, type Checkout } from "./finding.ts";

const OTHER_CI = [
  ".circleci/config.yml",
  ".buildkite",
  ".travis.yml",
  "azure-pipelines.yml",
  "Jenkinsfile",
  ".drone.yml",
  ".cirrus.yml",
];
const RUN_ON_PULLS =
  "Give the workflow that runs your tests the trigger `pull_request`, with no filter that leaves out the default branch.";

export function* checkCi({ root, others, settings, base }: Checkout): Findings {
  const ci = others.filter((workflow) => checksRalphsWork(workflow, base));
  if (ci.length === 0) {
    const elsewhere = root.first(...OTHER_CI) !== undefined || settings.ci.required.length > 0;
    const text =
      "No CI workflow runs on Ralph's branches or pull requests, and without a passing check nothing is ever done.";
    yield elsewhere
      ? warning("ci-absent", text, "Make sure that your other CI service reports on draft pull requests.")
      : error("ci-absent", text, `${RUN_ON_PULLS} If another service tests them, name its check in \`ci.required\`.`);
  } else if (ci.every(({ on }) => isFiltered(on.pull_request ?? on.push))) {
    const text = "All CI is filtered by path, so a change elsewhere gets no check and ends blocked.";
    yield warning("ci-paths", text, "Let one quick workflow run on every pull request.");
  }
  for (const workflow of ci) yield* checkTriggers(workflow, settings);
  for (const workflow of others) yield* checkExposure(workflow, ci.includes(workflow));

  const checks = ci.flatMap(({ name, jobs }) => {
    const named = Object.entries(jobs).map(([id, job]) => job.name ?? id);
    return [...named, name, ...named.map((job) => `${name} / ${job}`)];
  });
  for (const name of settings.ci.required.filter((name) => !name.includes("*"))) {
    // A matrix, or an expression, adds to a job's name.
    const stem = (check: string) => check.toLowerCase().split(/ \(|\$\{\{/)[0] ?? "";
    const known = checks.some((check) =>
      check.includes("${{") ? name.toLowerCase().startsWith(stem(check)) : stem(name) === stem(check),
    );
    const guess = known ? undefined : nearest(name, checks);
    if (guess) {
      const text = `No job is named ${name}, which \`ci.required\` waits for.${didYouMean(guess)}`;
      yield warning("ci-required", text, "Use the name that the pull request shows.");
    }
  }
}

const isFiltered = (trigger: Trigger | undefined) => trigger?.paths ?? trigger?.["paths-ignore"];

function* checkTriggers(workflow: Workflow, settings: Settings): Findings {
  const types = workflow.on.pull_request?.types ?? [];
  const skipsDrafts = jobsOf(workflow).some((job) => job.if?.includes("pull_request.draft"));
  if (skipsDrafts && settings.pr.draft) {
    const text = `${workflow.file} skips drafts, and Ralph's pull requests are drafts, so its failures come late.`;
    const fix = "Set `pr: { draft: false }` in the settings, or let it run for branches that start with ralph/.";
    yield warning("ci-drafts", text, fix);
  }
  if (types.includes("edited")) {
    const text = `${workflow.file} runs again whenever Ralph updates its report in the pull request.`;
    yield warning("ci-edited", text, "Remove `edited` from its `types`, or list its check under `ci.ignore`.");
  }
}

/** CI runs whatever the agent wrote, with whatever CI holds. */
function* checkExposure(workflow: Workflow, isCi: boolean): Findings {
  const checkouts = (job: Job) => job.steps.filter((step) => usesAction(step, "actions/checkout"));
  const jobs = jobsOf(workflow).filter((job) => job.uses || checkouts(job).length > 0);
  const takesHead = jobs.flatMap(checkouts).some((step) => step.with.ref?.includes("head"));
  if (!isCi && !(workflow.on.pull_request_target && takesHead)) return;
  if (jobs.length === 0) return;

  const text = JSON.stringify([workflow.env, jobs]);
  const named = secretsIn(text).filter((name) => name !== "GITHUB_TOKEN");
  const secrets = text.includes('"secrets":"inherit"') ? ["every secret"] : named;
  if (secrets.length > 0) {
    const fix =
      "Move those secrets to an environment that needs approval, or keep them from branches that start with ralph/.";
    yield warning("ci-secrets", `${workflow.file} runs the agent's code with ${secrets.join(", ")}.`, fix);
  }
  const writes = jobs.some((job) =>
    /^"write-all"|"contents":"write"/.test(JSON.stringify(job.permissions ?? workflow.permissions ?? "")),
  );
  if (writes) {
    const text = `${workflow.file} runs the agent's code with a token that can push.`;
    yield warning("ci-writes", text, "Set `permissions: { contents: read }` for that job.");
  }
}
