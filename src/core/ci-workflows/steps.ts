import { holds, incomplete, interpolate, resolve, type Scope } from "./expressions.ts";
import { type Inputs, parseCompositeAction, type ReadFile, type Step } from "./workflow.ts";

/** Of composite actions within each other, and of workflows that call each other. */
export const MAX_DEPTH = 4;
const MAX_STEPS = 200;
const MAX_SCRIPT = 20_000;

/** A step as it runs on Ralph's work, with each expression that is known replaced by its value. */
export interface CiStep extends Pick<Step, "name" | "id" | "if" | "uses" | "run" | "shell" | "with" | "env"> {
  /** Undefined when only a run can tell. */
  runs: boolean | undefined;
  mayFail: boolean;
  /** From the repository's root; empty for the root itself. */
  directory: string;
  /** The steps of a composite action in this repository. */
  inner?: CiStep[];
}

interface Place {
  scope: Scope;
  read: ReadFile;
  /** The job's `defaults.run`. */
  defaults?: Record<string, string>;
  depth?: number;
}

export function resolveSteps(steps: Step[], place: Place): CiStep[] {
  const { defaults = {} } = place;
  return steps
    .slice(0, MAX_STEPS)
    .filter(({ run = "" }) => run.length <= MAX_SCRIPT)
    .map((step) => {
      const env = resolve(step.env, place.scope);
      const scope = { ...place.scope, env: incomplete({ ...place.scope.env, ...env }) };
      const directory = step.run ? (step["working-directory"] ?? defaults["working-directory"] ?? "") : "";
      const { name, id, uses, run, shell = defaults.shell } = step;
      const resolved: CiStep = {
        ...resolve({ name, id, uses, run, shell, with: step.with }, scope),
        if: step.if,
        env,
        runs: holds(step.if, scope),
        mayFail: holds(step["continue-on-error"] ?? "false", scope) === true,
        directory: fromRoot(interpolate(directory, scope)),
      };
      return { ...resolved, inner: innerSteps(resolved, { ...place, scope }) };
    });
}

const fromRoot = (directory: string): string =>
  directory.replace(/^(?:\$\{\{ *github\.workspace *\}\}|\.)(?:\/|$)/, "").replace(/\/$/, "");

function innerSteps(step: CiStep, { scope, read, depth = 0 }: Place): CiStep[] | undefined {
  if (!step.uses?.startsWith("./") || depth >= MAX_DEPTH) return undefined;
  const folder = step.uses.replace(/\/$/, "");
  const action = parseCompositeAction(read(`${folder}/action.yml`) ?? read(`${folder}/action.yaml`) ?? "");
  if (!action) return undefined;
  const github = { ...scope.github, action_path: `\${{ github.workspace }}${folder.slice(1)}` };
  const inside = { ...scope, github, inputs: inputValues(action.inputs, step.with, scope) };
  return resolveSteps(action.runs.steps, { scope: inside, read, depth: depth + 1 }).map((inner) => ({
    ...inner,
    env: { ...step.env, ...inner.env },
    runs: step.runs === true ? inner.runs : inner.runs === false ? false : step.runs,
    mayFail: step.mayFail || inner.mayFail,
  }));
}

/** What an action or a called workflow sees as `inputs`. */
export function inputValues(declared: Inputs = {}, given: Record<string, string>, scope: Scope): object {
  const values = Object.entries(declared).map(([name, input]) => {
    const value = given[name] ?? interpolate(input?.default ?? "", scope);
    return [name, input?.type === "boolean" && !value.includes("${{") ? value === "true" : value] as const;
  });
  return Object.fromEntries(values);
}
