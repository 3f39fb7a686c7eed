import { type CiJob, ciJobs, system } from "../core/ci-workflows/jobs.ts";
import { checksRalphsWork } from "../core/ci-workflows/triggers.ts";
import { Folder } from "./folder.ts";
import { inSequence } from "./from-ci/command.ts";
import { mayPassOn } from "./from-ci/environment.ts";
import type { LeftOut } from "./from-ci/left-out.ts";
import { type FromCi, readCi } from "./from-ci/read-ci.ts";
import { stepAsYaml } from "./from-ci/toolchain-step.ts";
import { detectStacks } from "./stacks/detect.ts";
import { type ProposedGate, runsTests, type Stack } from "./stacks/stack.ts";
import { readWorkflows } from "./workflows/read.ts";
import type { JobEnvironment } from "./workflows/worker.ts";

const MAX_PROPOSED_GATES = 50;
/** Too small for an agent, or retired. */
const UNFIT_RUNNER = /^ubuntu-(?:slim|1\d\.04|20\.04)$/;
/** GitHub's runners have the other programs that a guess can name. */
const NOT_ON_RUNNERS = /\b(?:pnpm|bun|uv|poetry)\b/;

/** What a repository's own files say about how to build and check it. */
export interface Project {
  /** The jobs of CI that this was taken from. */
  sources: CiJob[];
  /** What was guessed from lock files, where CI is silent. */
  guessed: string[];
  runner?: string[];
  environment: JobEnvironment;
  /** Workflow steps, as YAML. */
  toolchain: string[];
  /** Variables for Ralph's step. */
  stepEnv: Record<string, string>;
  setup: string;
  gates: ProposedGate[];
  leftOut: LeftOut[];
  ciWorkflows: string[];
}

export function detectProject(dir: string): Project {
  const root = new Folder(dir);
  const { others } = readWorkflows(root);
  const jobs = ciJobs(others, (path) => root.read(path));
  const ci = readCi(root, others, jobs);
  const stacks = detectStacks(root, jobs);
  const guessed = stacks.filter((stack) => isMissing(stack, ci));
  const unread = jobs.filter(({ calls }) => calls);
  const guessedGates = ci.gates.some(runsTests) ? [] : stacks.flatMap(({ gates }) => gates);
  const gates =
    ci.gates.length > 0 || unread.length > 0 ? [...ci.gates, ...asGuesses(guessedGates, ci.gates)] : guessedGates;
  const runner = (
    ci.sources[0] ?? jobs.find((job) => system(job.runner.join()) === "Linux" && job.steps.some(({ run }) => run))
  )?.runner;
  return {
    sources: ci.sources,
    guessed: guessed.map(({ name }) => name),
    runner: runner?.length && !UNFIT_RUNNER.test(runner.join()) ? runner : undefined,
    environment: ci.environment,
    toolchain: [
      ...ci.toolchain.map(stepAsYaml),
      ...new Set(
        guessed
          .flatMap(({ toolchain }) => toolchain)
          .filter((step) => !ci.actions.some((action) => step.includes(`${action}@`))),
      ),
    ],
    stepEnv: ci.stepEnv,
    setup: inSequence([...new Set([...ci.setup, ...guessed.flatMap(({ setup }) => setup)])]),
    gates: gates.slice(0, MAX_PROPOSED_GATES),
    leftOut: [
      ...ci.leftOut,
      ...unread.map(({ calls = "" }) => ({ what: calls.replace(/@.*/, ""), why: "is in another repository" })),
    ],
    ciWorkflows: [...new Set(others.filter((workflow) => checksRalphsWork(workflow)).map(({ name }) => name))],
  };
}

/** Whether CI says nothing about how to install what this stack needs. */
function isMissing(stack: Stack, ci: FromCi): boolean {
  const commands = [...ci.setup, ...ci.gates.map(({ command }) => command)].join("\n");
  const isUsed = stack.programs.test(commands);
  if (isUsed)
    return (
      ci.toolchain.length === 0 &&
      !ci.environment.container &&
      NOT_ON_RUNNERS.test(commands) &&
      NOT_ON_RUNNERS.test(stack.name)
    );
  return !ci.gates.some(runsTests) && (ci.gates.length === 0 || stack.gates.length > 0);
}

/** CI runs other commands, so it has some reason not to run these. */
const asGuesses = (guesses: ProposedGate[], known: ProposedGate[]): ProposedGate[] =>
  guesses
    .filter((gate) => runsTests(gate) && !known.some(({ command }) => command === gate.command))
    .map((gate) => ({ ...gate, doubt: "is a guess: no workflow of this repository runs it" }));

/** The commands that check the project on a laptop, which has none of what CI installs: the guess comes first there. */
export function proposeGates(dir: string): ProposedGate[] {
  const root = new Folder(dir);
  const { others } = readWorkflows(root);
  const jobs = ciJobs(others, (path) => root.read(path));
  const guessed = detectStacks(root, jobs).flatMap(({ gates }) => gates);
  const gates = guessed.length > 0 ? guessed : readCi(root, others, jobs).gates.filter(({ doubt }) => !doubt);
  return gates.slice(0, MAX_PROPOSED_GATES).map(({ pathPrefix, command }) => ({ pathPrefix, command }));
}

/** The names that the settings' `env` must have, for CI's variables to reach `setup`, the gates and the agent. */
export const variablesOf = ({ environment, stepEnv }: Project): string[] =>
  Object.keys({ ...environment.container?.env, ...environment.env, ...stepEnv }).filter((name) => mayPassOn(name));
