import { AgentName } from "../core/model/order.ts";
import { MODEL_KEYS } from "./credentials.ts";
import { PINS } from "./pins.ts";

export const WORKER_FILE = ".github/workflows/ralph.yml";
export const CONTROL_FILE = ".github/workflows/ralph-control.yml";
/** Where the Action is copied when the workflows name no published one. */
export const ACTION_FOLDER = ".github/actions/ralph";

interface Common {
  /** What follows `uses:`: `OWNER/REPO@REF`, or `./` and a folder. */
  action: string;
  runner?: string | string[];
}

export interface WorkerOptions extends Common {
  agents?: AgentName[];
  /** More secrets for the agent's step. */
  secrets?: string[];
  /** Steps as YAML, each starting with `- `. */
  toolchain?: string[];
  timeoutMinutes?: number;
}

export interface ControlOptions extends Common {
  /** The names of the workflows whose end is a verdict. */
  ciWorkflows: string[];
}

const indent = (text: string, spaces: number): string => text.replace(/^(?=.)/gm, " ".repeat(spaces));
const scalar = (text: string): string =>
  /^[a-z][\w.-]*$/i.test(text) && !/^(true|false|null)$/i.test(text) ? text : JSON.stringify(text);
const flow = (value: string | string[]): string =>
  Array.isArray(value) ? `[${value.map(scalar).join(", ")}]` : scalar(value);

export function workerWorkflow(options: WorkerOptions): string {
  const {
    action,
    runner = "ubuntu-latest",
    agents = AgentName.options,
    toolchain = [],
    timeoutMinutes = 120,
  } = options;
  const secrets = new Set([...agents.flatMap((agent) => MODEL_KEYS[agent]), ...(options.secrets ?? [])]);
  const env = [...secrets].map((name) => `\n          ${name}: \${{ secrets.${name} }}`).join("");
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
  work:
    name: Work
    runs-on: ${flow(runner)}
    timeout-minutes: ${timeoutMinutes}
    # The agent must not write to caches that other workflows trust.
    cache-mode: none
    steps:
      - uses: ${PINS.checkout}
        with:
          persist-credentials: false

      # --- Your toolchain: steps that install what the project needs to build and test. ---
${toolchain.map((step) => `${indent(step.trimEnd(), 6)}\n`).join("")}      # --- End of your toolchain. ---

      - name: Run the agent
        id: ralph
        uses: ${action}
        with:
          command: work
          order: \${{ inputs.order }}
          token: \${{ github.token }}${env && `\n        env:${env}`}

      - name: Hand back the result
        if: always() && steps.ralph.outputs.result-path != ''
        uses: ${PINS.upload}
        with:
          name: ralph-result-\${{ github.run_attempt }}
          path: \${{ steps.ralph.outputs.result-path }}
          if-no-files-found: error
          retention-days: 7
`;
}

const OURS = "contains(join(github.event.pull_request.labels.*.name), 'ralph')";
const NO_FORK = "github.event.pull_request.head.repo.full_name == github.repository";
const NO_ECHO = "!contains(github.event.comment.body, '<!-- ralph:')";
const ASKING = `contains(fromJSON('["ralph", "ralph:automerge"]'), github.event.label.name)`;

/** An adopted pull request has any branch name, but Ralph's commits carry a trailer. */
const ralphsWork = (run: string): string => `(startsWith(${run}.head_branch, 'ralph/')
    || (contains(${run}.head_commit.message, 'Ralph-Iteration:')
      && ${run}.head_branch != github.event.repository.default_branch))`;

const WAKES = `github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
|| (github.event_name == 'issues'
  && (${ASKING}
    || (!github.event.label && github.event.sender.type != 'Bot'
      && contains(github.event.issue.labels.*.name, 'ralph'))))
|| (github.event_name == 'issue_comment' && ${NO_ECHO}
  && (startsWith(github.event.comment.body, '/ralph')
    || contains(github.event.issue.labels.*.name, 'ralph:waiting')))
|| (github.event_name == 'pull_request' && ${NO_FORK}
  && (${ASKING}
    || (!github.event.label && ${OURS})))
|| (github.event_name == 'pull_request_review' && ${NO_FORK}
  && ${OURS}
  && (github.event.review.state != 'commented' || github.event.review.body))
|| (github.event_name == 'pull_request_review_comment' && ${NO_FORK}
  && ${OURS} && ${NO_ECHO})
|| (github.event_name == 'workflow_run' && github.event.workflow_run.path == '${WORKER_FILE}')
|| (github.event_name == 'workflow_run' && github.event.workflow_run.head_repository.full_name == github.repository
  && ${ralphsWork("github.event.workflow_run")})
|| (github.event_name == 'check_suite'
  && ${ralphsWork("github.event.check_suite")})
|| (github.event_name == 'status' && github.event.state != 'pending'
  && !contains(github.event.branches.*.name, github.event.repository.default_branch)
  && (contains(join(github.event.branches.*.name), 'ralph/')
    || contains(github.event.commit.commit.message, 'Ralph-Iteration:')))`;

const checkoutOf = (
  folder: string,
): string => `      # Only Ralph's own code, from the default branch: never the agent's.
      - uses: ${PINS.checkout}
        with:
          ref: \${{ github.event.repository.default_branch }}
          sparse-checkout: ${folder}
          persist-credentials: false

`;

export function controlWorkflow({ action, ciWorkflows, runner = "ubuntu-latest" }: ControlOptions): string {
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
  control:
    name: Control
    # Unrelated events, and the echoes of Ralph's own writes, start no job and cost no minutes.
    if: >-
${indent(WAKES, 6)}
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
          private-key: \${{ secrets.RALPH_PRIVATE_KEY }}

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
