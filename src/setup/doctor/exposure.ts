import { holds, scopeFor, secretsIn } from "../../core/ci-workflows/expressions.ts";
import { eventsOf } from "../../core/ci-workflows/triggers.ts";
import { type Job, jobsOf, usesAction, type Workflow } from "../../core/ci-workflows/workflow.ts";
import { type Checkout, type Findings, warning } from "./finding.ts";

/** CI runs whatever the agent wrote, with whatever CI holds. */
export function* checkExposure({ others, base }: Checkout): Findings {
  for (const workflow of others) {
    const jobs = jobsOnAgentsCode(workflow, base);
    if (jobs.length === 0) continue;
    const runs = `${workflow.file} runs the agent's code with`;
    const text = JSON.stringify([workflow.env, jobs]);
    const named = secretsIn(text).filter((name) => name !== "GITHUB_TOKEN");
    const secrets = text.includes('"secrets":"inherit"') ? ["every secret"] : named;
    if (secrets.length > 0) {
      const fix =
        "Move those secrets to an environment that needs approval, or keep them from branches that start with ralph/.";
      yield warning("ci-secrets", `${runs} ${secrets.join(", ")}.`, fix);
    }
    const mayWrite = (scope: string) =>
      jobs.some(({ permissions = workflow.permissions }) =>
        typeof permissions === "string" ? permissions === "write-all" : permissions?.[scope] === "write",
      );
    if (mayWrite("contents")) {
      yield warning(
        "ci-writes",
        `${runs} a token that can push.`,
        "Set `permissions: { contents: read }` for that job.",
      );
    } else if (mayWrite("id-token")) {
      const text = `${runs} \`id-token: write\`, which can be exchanged for cloud or publishing credentials.`;
      yield warning("ci-oidc", text, "Give that permission only to jobs that do not run on pull requests.");
    }
  }
}

/** The jobs that may run on Ralph's work and check it out, each with only the steps that may run. */
function jobsOnAgentsCode(workflow: Workflow, base: string | undefined): Job[] {
  const checkouts = (job: Job) => job.steps.filter((step) => usesAction(step, "actions/checkout"));
  const takesHead = jobsOf(workflow)
    .flatMap(checkouts)
    .some((step) => step.with.ref?.includes("head"));
  const scopes = eventsOf(workflow, base).map(scopeFor);
  if (workflow.on.pull_request_target && takesHead) scopes.push(scopeFor("pull_request_target"));
  const mayRun = (one: { if?: string }) => scopes.some((scope) => holds(one.if, scope) !== false);
  return jobsOf(workflow)
    .filter(mayRun)
    .map((job) => ({ ...job, steps: job.steps.filter(mayRun) }))
    .filter((job) => job.uses ?? checkouts(job).length > 0);
}
