import { EVERY_MODEL_KEY } from "../agent-keys.ts";
import { PINS } from "./pins.ts";
import { wakeFilter } from "./wake-filter.ts";

export const WORKER_FILE = ".github/workflows/ralph.yml";
export const CONTROL_FILE = ".github/workflows/ralph-control.yml";
/** Where the Action is copied when the workflows name no published one. */
export const ACTION_FOLDER = ".github/actions/ralph";

export const TOOLCHAIN_START = "# --- Your toolchain: steps that install what the project needs to build and test. ---";
export const TOOLCHAIN_END = "# --- End of your toolchain. ---";
export const WORKER_MINUTES = 120;
const NO_ENVIRONMENT = "# The secrets are the repository's, since not every GitHub plan has environments.";

interface Common {
  /** What follows `uses:`: `OWNER/REPO@REF`, or `./` and a folder. */
  action: string;
  runner?: string | string[];
}

export interface WorkerOptions extends Common {
  /** The secrets with which the agents sign in; by default, every agent's. */
  keys?: string[];
  /** More secrets for the agent's step. */
  secrets?: string[];
  /** Steps as YAML, each starting with `- `. */
  toolchain?: string[];
  timeoutMinutes?: number;
  /** GitHub Enterprise Server, which knows neither `cache-mode` nor the newer artifacts. */
  enterprise?: boolean;
}

export interface ControlOptions extends Common {
  /** The names of the workflows whose end is a verdict. */
  ciWorkflows: string[];
  /** Other repositories of the same owner, as OWNER/NAME, that the App's token must reach. */
  repositories?: string[];
}

const indent = (text: string, spaces: number): string => text.replace(/^(?=.)/gm, " ".repeat(spaces));
const scalar = (text: string): string =>
  /^[a-z][\w.-]*$/i.test(text) && !/^(true|false|null)$/i.test(text) ? text : JSON.stringify(text);
const flow = (value: string | string[]): string =>
  Array.isArray(value) ? `[${value.map(scalar).join(", ")}]` : scalar(value);

const NO_CACHE = `    # The agent must not write to caches that other workflows trust.
    cache-mode: none
`;

export function workerWorkflow(options: WorkerOptions): string {
  const { action, runner = "ubuntu-latest", toolchain = [], timeoutMinutes = WORKER_MINUTES } = options;
  const names = new Set([...(options.keys ?? EVERY_MODEL_KEY), ...(options.secrets ?? [])]);
  const env = [...names].map((name) => `\n          ${name}: \${{ secrets.${name} }}`).join("");
  return `# One iteration of Ralph's coding agent. The job can only read: Ralph checks its result and makes the commit.
name: Ralph
run-name: "Ralph \${{ inputs.order }}"

on:
  workflow_dispatch:
    inputs:
      order:
        description: Set by Ralph. A run that is started by hand does nothing.
        required: true
        type: string

permissions:
  contents: read

jobs:
  ${NO_ENVIRONMENT}
  work: # zizmor: ignore[secrets-outside-env]
    name: Work
    runs-on: ${flow(runner)}
    timeout-minutes: ${timeoutMinutes}
${options.enterprise ? "" : NO_CACHE}    steps:
      - uses: ${PINS.checkout}
        with:
          persist-credentials: false

      ${TOOLCHAIN_START}
${toolchain.map((step) => `${indent(step.trimEnd(), 6)}\n`).join("")}      ${TOOLCHAIN_END}

      - name: Run the agent
        id: ralph
        uses: ${action}
        with:
          command: work
          order: \${{ inputs.order }}
          token: \${{ github.token }}${env && `\n        env:${env}`}

      - name: Hand back the result
        if: always() && steps.ralph.outputs.result-path != ''
        uses: ${options.enterprise ? PINS.enterpriseUpload : PINS.upload}
        with:
          name: ralph-result-\${{ github.run_attempt }}
          path: \${{ steps.ralph.outputs.result-path }}
          if-no-files-found: error
          retention-days: 7
`;
}

const checkoutOf = (
  folder: string,
): string => `      # Only Ralph's own code, from the default branch: never the agent's.
      - uses: ${PINS.checkout}
        with:
          ref: \${{ github.event.repository.default_branch }}
          sparse-checkout: ${folder}
          persist-credentials: false

`;

export function controlWorkflow(options: ControlOptions): string {
  const { action, ciWorkflows, runner = "ubuntu-latest", repositories = [] } = options;
  const others = repositories.map((name) => `,${name.split("/")[1]}`).join("");
  const reach = others && `\n          repositories: \${{ github.event.repository.name }}${others}`;
  // GitHub reads these names as patterns.
  const names = [...new Set(["Ralph", ...ciWorkflows])].map((name) => name.replace(/[*+?[\]!\\]/g, "\\$&"));
  return `# Ralph's controller, for repositories that run no server. Each job looks at every task, so a lost event does no harm.
name: Ralph control

# workflow_run is safe here: the job runs no code of the run that woke it, and checks that run's result as hostile input.
on: # zizmor: ignore[dangerous-triggers]
  issues:
    types: [labeled, unlabeled, closed, reopened]
  issue_comment:
    types: [created]
  pull_request:
    types: [labeled, unlabeled, closed, reopened]
  pull_request_review:
    types: [submitted]
  pull_request_review_comment:
    types: [created]
  workflow_run:
    # Ralph's worker, and every workflow that checks pull requests.
    workflows: ${flow(names)}
    types: [completed]
  check_suite:
    types: [completed]
  status:
  schedule:
    - cron: "17 * * * *"
  workflow_dispatch:

permissions: {}

jobs:
  ${NO_ENVIRONMENT}
  control: # zizmor: ignore[secrets-outside-env]
    name: Control
    # Unrelated events, and the echoes of Ralph's own writes, start no job and cost no minutes.
    if: >-
${indent(wakeFilter(WORKER_FILE), 6)}
    runs-on: ${flow(runner)}
    timeout-minutes: 30
    # On the job, so that a skipped event cannot take the place of a waiting one.
    concurrency:
      group: ralph-control
      cancel-in-progress: false
    permissions:
      actions: read # CI's runs and logs
      checks: read # a fine-grained personal token cannot read checks
      contents: read
      statuses: read # CI outside Actions
    env:
      HAS_APP: \${{ vars.RALPH_CLIENT_ID != '' && secrets.RALPH_PRIVATE_KEY != '' }}
    steps:
${action.startsWith("./") ? checkoutOf(action.slice(2)) : ""}      - name: Sign in as the App
        id: app
        if: env.HAS_APP == 'true'
        uses: ${PINS.appToken}
        with:
          client-id: \${{ vars.RALPH_CLIENT_ID }}
          private-key: \${{ secrets.RALPH_PRIVATE_KEY }}${reach}

      - name: Move the tasks on
        uses: ${action}
        with:
          command: control
          # What the job's own token pushes would start no CI.
          token: \${{ steps.app.outputs.token || secrets.RALPH_TOKEN }}
        env:
          GITHUB_TOKEN: \${{ github.token }}
`;
}
