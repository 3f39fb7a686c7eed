import { groupBy } from "../../core/collections.ts";
import type { Schedule } from "../../core/schedule/slots.ts";
import { CONTROL_FILE } from "../../github/names.ts";
import { type Common, flow, indent, NO_ENVIRONMENT } from "./common.ts";
import { PINS } from "./pins.ts";
import { DAILY, FOR_A_LOOP, triggerFor } from "./schedules.ts";
import { TIMER_NAME } from "./timer.ts";
import { RED_BOT_FILTER, RELAY_FILTER, WAKE_FILTER } from "./wake-filter.ts";

export interface ControlOptions extends Common {
  /** The names of the workflows whose end is a verdict. */
  ciWorkflows: string[];
  /** Other repositories of the same owner, as OWNER/NAME, that the App's token must reach. */
  repositories?: string[];
  /** The loops' times, and among them those that the user wrote into the workflow. */
  loops?: (Schedule & { isUsers?: boolean })[];
  /** A bot's red CI starts a job. */
  adopts?: boolean;
  enterprise?: boolean;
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

function scheduleOf({ loops = [], enterprise }: ControlOptions): string {
  const entries = [{ cron: DAILY, timezone: "UTC", isUsers: true }, ...loops].map((time) => {
    const { cron, timezone = "UTC" } = time.isUsers ? time : triggerFor(time, enterprise);
    return {
      cron,
      zone: timezone === "UTC" ? "" : `\n  timezone: ${flow(timezone)}`,
      mark: time.isUsers ? "" : ` ${FOR_A_LOOP}`,
    };
  });
  return [...groupBy(entries, ({ cron, zone }) => cron + zone).values()]
    .map(([{ cron, mark, zone }]) => `- cron: "${cron}"${mark}${zone}`)
    .join("\n");
}

export function controlWorkflow(options: ControlOptions): string {
  const { action, ciWorkflows, runner = "ubuntu-latest", repositories = [] } = options;
  const others = repositories.map((name) => `,${name.split("/")[1]}`).join("");
  const reach = others && `\n          repositories: \${{ github.event.repository.name }}${others}`;
  // GitHub reads these names as patterns.
  const names = [...new Set(["Ralph", TIMER_NAME, ...ciWorkflows])].map((name) => name.replace(/[*+?[\]!\\]/g, "\\$&"));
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
  workflow_run:
    # Ralph's worker and timer, and every workflow that checks pull requests.
    workflows: ${flow(names)}
    types: [completed]
  check_suite:
    types: [completed]
  status:
  schedule:
    # Once a day, and at the times of your loops.
${indent(scheduleOf(options), 4)}
  workflow_dispatch:

permissions: {}

jobs:
  ${NO_ENVIRONMENT}
  control: # zizmor: ignore[secrets-outside-env]
    name: Control
    # Unrelated events, and the echoes of Ralph's own writes, start no job and cost no minutes.
    if: >-
${indent(options.adopts ? `${WAKE_FILTER}\n${RED_BOT_FILTER}` : WAKE_FILTER, 6)}
    runs-on: ${flow(runner)}
    timeout-minutes: 30
    # On the job, so that a skipped event cannot take the place of a waiting one.
    concurrency:
      group: ralph-control
      cancel-in-progress: false
    permissions:
      actions: write # to stop the timer, even when Ralph's own token has expired
      checks: read # a fine-grained personal token cannot read checks
      contents: read
      issues: write # comments and labels: nobody is notified of what their own token posts
      pull-requests: write # the same, on pull requests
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
        if: \${{ !cancelled() }} # if the sign-in keeps failing, this stops the timer
        uses: ${action}
        with:
          command: control
          # What the job's own token pushes would start no CI.
          token: \${{ steps.app.outputs.token || secrets.RALPH_TOKEN }}
        env:
          GITHUB_TOKEN: \${{ github.token }}

  # A pull request's events only start this workflow anew. A control job of their own would show on the pull request as
  # cancelled whenever a later one took its place, and would have no secrets when the event is Dependabot's.
  relay:
    name: Wake
    if: >-
${indent(RELAY_FILTER, 6)}
    runs-on: ${flow(runner)}
    timeout-minutes: 5
    permissions:
      actions: write # to start the control job
    steps:
      - name: Start the control job
        run: >-
          curl --fail --silent --show-error --retry 3 --header "Authorization: Bearer $TOKEN" --data "$BODY"
          "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/actions/workflows/${CONTROL_FILE}/dispatches"
        env:
          TOKEN: \${{ github.token }}
          BODY: '{ "ref": \${{ toJSON(github.event.repository.default_branch) }} }'
`;
}
