name: Ralph
description: Loops a coding agent through a pull request until CI passes, within a budget.
branding:
  icon: repeat
  color: yellow

inputs:
  command:
    description: "`work` runs one iteration of the agent. `control` decides what comes next, where no server does."
    default: work
  order:
    description: For `work`, the input that the workflow was dispatched with.
    required: false
  token:
    description: For `work`, the job's read-only token. For `control`, an App's token or a personal access token.
    default: ${{ github.token }}

outputs:
  status:
    description: What the agent said (`running`, `complete`, `waiting` or `error`), or `skipped` if it was not run.
  result-path:
    description: The result file, for the next step to upload. Empty when the run was skipped.
  transcript-path:
    description: A folder with the prompt and all that the run printed, without secrets. Empty when no agent was started.
  cost-usd:
    description: What the iteration cost, in dollars. Empty when that is unknown.

runs:
  using: node24
  main: dist/action.js
