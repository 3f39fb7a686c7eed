import { entries, flow, indent } from "../workflows/common.ts";
import type { ControlOptions } from "../workflows/control.ts";
import type { WorkerOptions } from "../workflows/worker.ts";

// The workflows as release 461a3d5 wrote them, which is how a user's edits to them are told apart. They never change.

export function firstWorker(options: WorkerOptions): string {
  const { action, runner = "ubuntu-latest", toolchain = [], timeoutMinutes = 120, enterprise, env } = options;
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
  # The secrets are the repository's, since not every GitHub plan has environments.
  work: # zizmor: ignore[secrets-outside-env]
    name: Work
    runs-on: ${flow(runner)}
    timeout-minutes: ${timeoutMinutes}
${enterprise ? "" : "    # The agent must not write to caches that other workflows trust.\n    cache-mode: none\n"}    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false

      # --- Your toolchain: steps that install what the project needs to build and test. ---
${toolchain.map((step) => `${indent(step, 6)}\n`).join("")}      # --- End of your toolchain. ---

      - name: Run the agent
        id: ralph
        uses: ${action}
        with:
          command: work
          order: \${{ inputs.order }}
          token: \${{ github.token }}
${entries({ env }, 8)}
      - name: Hand back the result
        if: always() && steps.ralph.outputs.result-path != ''
        uses: actions/upload-artifact@${enterprise ? "c6a366c94c3e0affe28c06c8df20a878f24da3cf # v3.2.2" : "043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1"}
        with:
          name: ralph-result-\${{ github.run_attempt }}
          path: \${{ steps.ralph.outputs.result-path }}
          if-no-files-found: error
          retention-days: 7
`;
}

export function firstControl({
  action,
  ciWorkflows,
  runner = "ubuntu-latest",
  repositories = [],
}: ControlOptions): string {
  const others = repositories.map((name) => `,${name.split("/")[1]}`).join("");
  const reach = others && `\n          repositories: \${{ github.event.repository.name }}${others}`;
  const names = ciWorkflows.map((name) => name.replace(/[*+?[\]!\\]/g, "\\$&"));
  const checkout = `      # Only Ralph's own code, from the default branch: never the agent's.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: \${{ github.event.repository.default_branch }}
          sparse-checkout: ${action.slice(2)}
          persist-credentials: false

`;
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
  # The secrets are the repository's, since not every GitHub plan has environments.
  control: # zizmor: ignore[secrets-outside-env]
    name: Control
    # Unrelated events, and the echoes of Ralph's own writes, start no job and cost no minutes.
    if: >-
      github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
      || (github.event_name == 'issues'
        && (contains(fromJSON('["ralph", "ralph:automerge"]'), github.event.label.name)
          || (!github.event.label && github.event.sender.type != 'Bot'
            && contains(github.event.issue.labels.*.name, 'ralph'))))
      || (github.event_name == 'issue_comment'
        && (startsWith(github.event.comment.body, '/ralph')
          || (!contains(github.event.comment.body, '<!-- ralph:')
            && (contains(github.event.comment.body, fromJSON('"\\n/ralph"'))
              || contains(github.event.issue.labels.*.name, 'ralph:waiting')))))
      || (github.event_name == 'pull_request' && github.event.pull_request.head.repo.full_name == github.repository
        && (contains(fromJSON('["ralph", "ralph:automerge"]'), github.event.label.name)
          || (!github.event.label && contains(join(github.event.pull_request.labels.*.name), 'ralph'))))
      || (github.event_name == 'pull_request_review' && github.event.pull_request.head.repo.full_name == github.repository
        && contains(join(github.event.pull_request.labels.*.name), 'ralph')
        && (github.event.review.state != 'commented' || github.event.review.body))
      || (github.event_name == 'pull_request_review_comment' && github.event.pull_request.head.repo.full_name == github.repository
        && contains(join(github.event.pull_request.labels.*.name), 'ralph') && !contains(github.event.comment.body, '<!-- ralph:'))
      || (github.event_name == 'workflow_run' && startsWith(github.event.workflow_run.path, '.github/workflows/ralph.yml'))
      || (github.event_name == 'workflow_run' && github.event.workflow_run.head_repository.full_name == github.repository
        && (startsWith(github.event.workflow_run.head_branch, 'ralph/')
          || (contains(github.event.workflow_run.head_commit.message, 'Ralph-Iteration:')
            && github.event.workflow_run.head_branch != github.event.repository.default_branch)))
      || (github.event_name == 'check_suite'
        && (startsWith(github.event.check_suite.head_branch, 'ralph/')
          || (contains(github.event.check_suite.head_commit.message, 'Ralph-Iteration:')
            && github.event.check_suite.head_branch != github.event.repository.default_branch)))
      || (github.event_name == 'status' && github.event.state != 'pending'
        && !contains(github.event.branches.*.name, github.event.repository.default_branch)
        && (contains(join(github.event.branches.*.name), 'ralph/')
          || contains(github.event.commit.commit.message, 'Ralph-Iteration:')))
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
${action.startsWith("./") ? checkout : ""}      - name: Sign in as the App
        id: app
        if: env.HAS_APP == 'true'
        uses: actions/create-github-app-token@bcd2ba49218906704ab6c1aa796996da409d3eb1 # v3.2.0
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
