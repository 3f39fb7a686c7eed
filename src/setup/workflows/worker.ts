import { type AgentName, AGENTS } from "../../core/agents/clis/index.ts";
import type { Container } from "../../core/ci-workflows/workflow.ts";
import { EVERY_MODEL_KEY } from "../agent-keys.ts";
import { type CloudName, signInStep } from "./cloud.ts";
import { type Common, entries, flow, indent, NO_ENVIRONMENT } from "./common.ts";
import { PINS } from "./pins.ts";

export const TOOLCHAIN_START = "# --- Your toolchain: steps that install what the project needs to build and test. ---";
export const TOOLCHAIN_END = "# --- End of your toolchain. ---";
export const WORKER_MINUTES = 120;

/** What the worker's job takes from CI's, besides the steps. */
export interface JobEnvironment {
  container?: Container;
  services: Record<string, Container>;
  env: Record<string, string>;
  /** Inputs of the checkout. */
  checkout: Record<string, string>;
}

export interface WorkerOptions extends Common {
  environment?: JobEnvironment;
  /** More variables for the agent's step, with their values. */
  env?: Record<string, string>;
  /** The secrets with which the agents sign in; by default, every agent's. */
  keys?: string[];
  /** More secrets for the agent's step. */
  secrets?: string[];
  /** Steps as YAML, each starting with `- `. */
  toolchain?: string[];
  /** The cloud that the job signs in to. */
  cloud?: CloudName;
  /** The agents that Ralph cannot install by itself. */
  installs?: AgentName[];
  timeoutMinutes?: number;
  /** GitHub Enterprise Server, which knows neither `cache-mode` nor the newer artifacts. */
  enterprise?: boolean;
}

const NO_CACHE = `    # The agent must not write to caches that other workflows trust.
    cache-mode: none
`;

/** An image may lack what the checkout, Ralph and the agent need, and its user does not own the checkout. */
const CONTAINER_STEPS = `      - name: Add git and npm to the container
        id: container
        shell: sh
        run: |
          if command -v apk; then
            { command -v bash && command -v git && command -v npm; } || apk add --no-cache bash git npm
          elif command -v apt-get; then
            command -v git || { apt-get update && apt-get install --yes ca-certificates git; }
          else
            command -v git || yum install --assumeyes git
          fi
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          command -v npm || echo "needs-node=true" >> "$GITHUB_OUTPUT"
      - if: steps.container.outputs.needs-node
        uses: ${PINS.node}
        with:
          node-version: 24
          package-manager-cache: false

`;

const OIDC = `  # To sign in to the cloud. The agent can use it too: let no other role trust this workflow.
  id-token: write # zizmor: ignore[excessive-permissions]
`;

const installStep = (agent: AgentName) => `      - name: Install ${AGENTS[agent].title}
        id: install-${agent}
        run: |
${indent(AGENTS[agent].installScript ?? "", 10)}

`;

export const asSecrets = (names: string[]) =>
  Object.fromEntries(names.map((name) => [name, `\${{ secrets.${name} }}`]));

export function workerWorkflow(options: WorkerOptions): string {
  const { action, runner = "ubuntu-latest", toolchain = [], timeoutMinutes = WORKER_MINUTES } = options;
  const { cloud, installs = [] } = options;
  const { container, services, env: jobEnv, checkout = {} } = options.environment ?? {};
  const env = { ...asSecrets([...(options.keys ?? EVERY_MODEL_KEY), ...(options.secrets ?? [])]), ...options.env };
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
${cloud ? OIDC : ""}
jobs:
  ${NO_ENVIRONMENT}
  work: # zizmor: ignore[secrets-outside-env]
    name: Work
    runs-on: ${flow(runner)}
    timeout-minutes: ${timeoutMinutes}
${options.enterprise ? "" : NO_CACHE}${entries({ container, services, env: jobEnv }, 4)}    steps:
${container ? CONTAINER_STEPS : ""}      - uses: ${PINS.checkout}
        with:
          persist-credentials: false
${entries(checkout, 10)}
      ${TOOLCHAIN_START}
${toolchain.map((step) => `${indent(step.trimEnd(), 6)}\n`).join("")}      ${TOOLCHAIN_END}

${installs.map(installStep).join("")}${cloud ? signInStep(cloud) : ""}      - name: Run the agent
        id: ralph
        uses: ${action}
        with:
          command: work
          order: \${{ inputs.order }}
          token: \${{ github.token }}
${entries({ env }, 8)}
      - name: Hand back the result
        if: always() && steps.ralph.outputs.result-path != ''
        uses: ${options.enterprise ? PINS.enterpriseUpload : PINS.upload}
        with:
          name: ralph-result-\${{ github.run_attempt }}
          path: \${{ steps.ralph.outputs.result-path }}
          if-no-files-found: error
          retention-days: 7

      - name: Keep the transcript
        if: always() && steps.ralph.outputs.transcript-path != ''
        continue-on-error: true
        uses: ${options.enterprise ? PINS.enterpriseUpload : PINS.upload}
        with:
          name: ralph-transcript-\${{ github.run_attempt }}
          path: \${{ steps.ralph.outputs.transcript-path }}
          retention-days: 14
`;
}
