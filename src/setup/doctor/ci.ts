import { checksRalphsWork } from "../../core/ci-workflows/triggers.ts";
import { jobsOf, type Trigger, type Workflow } from "../../core/ci-workflows/workflow.ts";
import type { Settings } from "../../core/settings/settings.ts";
import { didYouMean, nearest } from "../../core/settings/spelling.ts";
import { error, warning, type Findings, type Checkout } from "./finding.ts";

const OTHER_CI = {
  ".circleci/config.yml": "CircleCI",
  ".buildkite": "Buildkite",
  ".travis.yml": "Travis CI",
  "azure-pipelines.yml": "Azure Pipelines",
  Jenkinsfile: "Jenkins",
  ".drone.yml": "Drone",
  ".cirrus.yml": "Cirrus CI",
  "appveyor.yml": "AppVeyor",
  ".semaphore": "Semaphore",
};
const RUN_ON_PULLS =
  "Give the workflow that runs your tests the trigger `pull_request`, with no filter that leaves out the default branch.";
const NAME_IT = "If another service tests them, name its check in `ci.required`.";

export function* checkCi({ root, others, settings, base }: Checkout): Findings {
  const ci = others.filter((workflow) => checksRalphsWork(workflow, base));
  const service = Object.entries(OTHER_CI).find(([path]) => root.has(path))?.[1];
  if (ci.length === 0) {
    const elsewhere = service !== undefined || settings.ci.required.length > 0;
    const text =
      "No CI workflow runs on Ralph's branches or pull requests, and without a passing check nothing is ever done.";
    yield elsewhere
      ? warning(
          "ci-absent",
          text,
          `Make sure that ${service ?? "your other CI service"} reports on draft pull requests, and name its checks in \`ci.required\`.`,
        )
      : error("ci-absent", text, `${RUN_ON_PULLS} ${NAME_IT}`);
  } else if (!ci.some(takesTheCode) && settings.ci.required.length === 0) {
    const names = ci.map(({ name }) => name).join(", ");
    const tests = service ? ` The tests are on ${service}, and Ralph may not wait for them.` : "";
    const text = `No Actions workflow checks out the code, so passing ${names} says nothing about it.${tests}`;
    yield warning(
      "ci-no-code",
      text,
      service ? `Name ${service}'s checks in \`ci.required\`.` : `${RUN_ON_PULLS} ${NAME_IT}`,
    );
  } else if (ci.every(({ on }) => isFiltered(on.pull_request ?? on.push))) {
    const text = "All CI is filtered by path, so a change elsewhere gets no check and ends blocked.";
    yield warning("ci-paths", text, "Let one quick workflow run on every pull request.");
  }
  for (const workflow of ci) yield* checkTriggers(workflow, settings);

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

const takesTheCode = (workflow: Workflow): boolean =>
  jobsOf(workflow).some(
    (job) => job.uses ?? job.steps.some((step) => /checkout/i.test(step.uses ?? "") || step.run?.includes("git ")),
  );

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
