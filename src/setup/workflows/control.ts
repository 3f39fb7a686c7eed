import { type Common, flow, indent, NO_ENVIRONMENT, WORKER_FILE } from "./common.ts";
import { PINS } from "./pins.ts";
import { wakeFilter } from "./wake-filter.ts";

export interface ControlOptions extends Common {
  /** The names of the workflows whose end is a verdict. */
  ciWorkflows: string[];
  /** Other repositories of the same owner, as OWNER/NAME, that the App's token must reach. */
  repositories?: string[];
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
