import { EVERY_MODEL_KEY } from "../agent-keys.ts";
import { type Common, flow, indent, NO_ENVIRONMENT } from "./common.ts";
import { PINS } from "./pins.ts";

export const TOOLCHAIN_START = "# --- Your toolchain: steps that install what the project needs to build and test. ---";
export const TOOLCHAIN_END = "# --- End of your toolchain. ---";
export const WORKER_MINUTES = 120;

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
