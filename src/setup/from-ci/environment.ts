import type { CiJob } from "../../core/ci-workflows/jobs.ts";
import { type Container, usesAction } from "../../core/ci-workflows/workflow.ts";
import { EVERY_MODEL_KEY } from "../agent-keys.ts";
import type { JobEnvironment } from "../workflows/worker.ts";
import type { LeftOut } from "./left-out.ts";
import { isDispensable, pickValues, whyNotPortable } from "./portable.ts";

/** On the job, these would change Ralph's own process or the agent's sign-in. They go with each command instead. */
const NOT_ON_THE_JOB = /^(?:NODE_OPTIONS|LD_PRELOAD|HOME|PATH|(?:RALPH|RUNNER|INPUT|GIT|ANTHROPIC|OPENAI)_\w*)$/i;
const CHECKOUT_OPTIONS = ["fetch-depth", "fetch-tags", "submodules", "lfs"];

export const mayPassOn = (name: string, value = ""): boolean =>
  /^[a-z_]\w*$/i.test(name) &&
  !NOT_ON_THE_JOB.test(name) &&
  !EVERY_MODEL_KEY.includes(name) &&
  !isDispensable(name, value);

/** What the worker's job takes from CI's, besides the steps. */
export function environmentOf(job: CiJob): { environment: JobEnvironment; leftOut: LeftOut[] } {
  const leftOut: LeftOut[] = [];
  function carry(what: string, { credentials, ...container }: Container): Container | undefined {
    // With Docker Hub, credentials usually only raise the rate limit.
    const isPrivate = /^(?!docker\.io)[^/]+\.[^/]+\//.test(container.image);
    const why = whyNotPortable([container, isPrivate && credentials]);
    if (why) leftOut.push({ what, why, isNeeded: true });
    else if (credentials) leftOut.push({ what: `the credentials of ${what}`, why: "holds a secret" });
    return why ? undefined : container;
  }
  const services = Object.entries(job.services).flatMap(([name, service]) => {
    const carried = carry(`the service ${name}`, service);
    return carried ? [[name, carried] as const] : [];
  });
  const container = job.container && carry("the container", job.container);
  for (const [name, value] of Object.entries(job.env)) {
    const why = whyNotPortable(value) ?? (isDispensable(name, value) && "is for CI's reports or caches");
    if (why) leftOut.push({ what: `the variable ${name}`, why });
  }
  const env = pickValues(job.env, (name, value) => value && mayPassOn(name, value) && !whyNotPortable(value));
  const options = job.steps.find((step) => step.runs !== false && usesAction(step, "actions/checkout"))?.with ?? {};
  const checkout = pickValues(options, (name, value) => CHECKOUT_OPTIONS.includes(name) && /^\w+$/.test(value));
  return { environment: { container, services: Object.fromEntries(services), env, checkout }, leftOut };
}
