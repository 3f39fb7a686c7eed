import picomatch from "picomatch";
import { jobsOf, stepsOf, usesAction, type Job, type Trigger, type Workflow } from "./read.ts";

export const SAMPLE_BRANCH = "ralph/issue-1";

/** Whether a commit on one of Ralph's pull requests starts this workflow. An unknown base passes any filter. */
export function checksRalphsWork({ on }: Workflow, base?: string): boolean {
  const { pull_request: pull, push } = on;
  if (pull && (pull.types?.includes("synchronize") ?? true) && (!base || passes(pull, base))) return true;
  const onlyTags = (push?.tags ?? push?.["tags-ignore"]) && !(push?.branches ?? push?.["branches-ignore"]);
  return push !== undefined && !onlyTags && passes(push, SAMPLE_BRANCH);
}

function passes(trigger: Trigger, branch: string): boolean {
  // In GitHub's patterns, `**` crosses slashes even inside a name.
  const matches = (pattern: string) =>
    pattern !== "" && picomatch.isMatch(branch, [pattern, pattern.replace(/\*\*$/, "*/**")]);
  if (trigger["branches-ignore"]?.some(matches)) return false;
  const decisive = (trigger.branches ?? ["**"]).findLast((pattern) => matches(pattern.replace(/^!/, "")));
  return decisive !== undefined && !decisive.startsWith("!");
}

/** What the repository's CI already says about how the project is built. */
export interface CiSummary {
  /** Every line of every `run`. */
  commands: string[];
  /** The value that CI gives an action's input, such as a version. */
  input(action: string, name: string): string | undefined;
  runner?: string[];
}

export function summariseCi(workflows: Workflow[]): CiSummary {
  const steps = workflows.flatMap(stepsOf);
  const building = workflows.flatMap(jobsOf).filter((job) => job.steps.some((step) => step.run));
  const runners = building.map((job) =>
    (job["runs-on"] ?? []).flatMap((label) => literal(label, job, /ubuntu|linux/i) ?? []),
  );
  const usable = runners.filter((labels) => labels.length > 0 && !/windows|slim/i.test(labels.join()));
  return {
    commands: steps.flatMap(({ step }) => step.run?.split(/\n|&&/) ?? []).map((line) => line.trim()),
    input: (action, name) =>
      steps
        .map(({ job, step }) => (usesAction(step, action) ? literal(step.with[name], job, /^\d/) : undefined))
        .find(Boolean),
    runner: usable.find((labels) => !/macos/i.test(labels.join())) ?? usable[0],
  };
}

/** A value without expressions. Of a matrix's values, the last preferred one. */
function literal(value: string | undefined, job: Job, preferred: RegExp): string | undefined {
  const key = /^\$\{\{ ?matrix\.([\w-]+) ?\}\}$/.exec(value ?? "")?.[1];
  const choices = (key ? job.strategy?.matrix[key] : [value ?? ""]) ?? [];
  const plain = choices.filter((choice) => /^[\w./*-]+$/.test(choice));
  return plain.findLast((choice) => preferred.test(choice)) ?? plain[0];
}
