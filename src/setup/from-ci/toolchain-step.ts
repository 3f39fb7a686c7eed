import { isCheck, type Part, partsOf } from "../../core/ci-workflows/parts.ts";
import type { CiStep } from "../../core/ci-workflows/steps.ts";
import { actionOf } from "../../core/ci-workflows/workflow.ts";
import { entries } from "../workflows/common.ts";
import { isDispensable, pickValues, whyNotPortable } from "./portable.ts";

/** The worker has no cache, and these actions would look for one unasked. Bundler's "cache" also installs the gems. */
const NO_CACHE: Record<string, Record<string, string>> = {
  "actions/setup-node": { "package-manager-cache": "false" },
  "actions/setup-go": { cache: "false" },
};
const isAboutCache = (input: string) => input.includes("cache") && input !== "bundler-cache";

/** A step of the worker's workflow. */
export interface ToolchainStep {
  name?: string;
  id?: string;
  uses?: string;
  run?: string;
  shell?: string;
  "working-directory"?: string;
  "continue-on-error"?: true;
  with?: Record<string, string>;
  env?: Record<string, string>;
}

/** Whether a composite action only installs things, and would do the same in a run on the default branch. */
export function isToolchainAction(step: CiStep): boolean {
  const parts = partsOf([step]);
  const differs = ({ kind, step }: Part) => ["checkout", "publish"].includes(kind) || step.if?.includes("github.");
  const isUnknownAction = ({ kind, command }: Part) => kind === "other" && !command;
  return (
    !whyNotPortable([step.with, step.env]) &&
    !/secrets\./.test(JSON.stringify(step)) &&
    !parts.some((part) => isCheck(part) || differs(part) || isUnknownAction(part))
  );
}

/** The step without the inputs and variables that the worker cannot give it. `run` takes the place of its script. */
export function toolchainStep(step: CiStep, run: string | undefined, stepIds: string[]) {
  const leftOut: [name: string, why: string][] = [];
  const portable = (values: Record<string, string>) =>
    pickValues(values, (name, value) => {
      const why = whyNotPortable(value, stepIds);
      if (why && !isDispensable(name, value)) leftOut.push([name, why]);
      return !why;
    });
  const inputs = pickValues(step.with, (name, value) => value !== "" && (step.inner ?? !isAboutCache(name)));
  const uses = run === undefined ? step.uses : undefined;
  const carried: ToolchainStep = {
    name: (run ?? step.run) === step.run && !step.name?.includes("${{") ? step.name : undefined,
    id:
      (uses ?? run?.includes("GITHUB_OUTPUT")) && ![...stepIds, "ralph", "container"].includes(step.id ?? "")
        ? step.id
        : undefined,
    uses,
    with: uses ? { ...portable(inputs), ...NO_CACHE[actionOf(step)] } : undefined,
    run,
    shell: uses ? undefined : step.shell,
    "working-directory": step.directory || undefined,
    "continue-on-error": step.mayFail || undefined,
    env: portable(step.env),
  };
  return { carried, leftOut };
}

export const stepAsYaml = (step: ToolchainStep): string => `- ${entries(step, 2).trim()}`;

/** The install that an action does by itself. */
export function installedBy(step: CiStep): Part | undefined {
  const { "working-directory": directory = "", ...inputs } = step.with;
  const text = {
    "ruby/setup-ruby": inputs["bundler-cache"] === "true" && "bundle install",
    "ramsey/composer-install": `composer install ${inputs["composer-options"] ?? ""}`.trim(),
    "pnpm/action-setup": inputs.run_install === "true" && "pnpm install",
  }[actionOf(step)];
  return text ? { kind: "install", step: { ...step, directory }, command: { text, after: [] } } : undefined;
}

/** Each variable that a step leaves for the later ones. */
export function variablesSetBy(step: CiStep): string[] {
  if (actionOf(step) === "snok/install-poetry") return ["VENV"];
  const lines = step.run?.split("\n").filter((line) => line.includes("GITHUB_ENV")) ?? [];
  const own = lines.flatMap((line) => /(?:^|["' ])([A-Za-z_]\w*)(?:=|<<)/.exec(line)?.[1] ?? []);
  return [...own, ...(step.inner ?? []).flatMap(variablesSetBy)].filter((name) => name !== "PATH");
}
