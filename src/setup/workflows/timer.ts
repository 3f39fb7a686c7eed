import { EVERY_FIVE_MINUTES } from "./schedules.ts";

export const TIMER_NAME = "Ralph timer";

/** A workflow of its own, because GitHub enables and disables only whole workflows. */
export const TIMER_WORKFLOW = `# Wakes Ralph's control job every five minutes. Ralph enables it while something is pending, and disables it afterwards.
name: ${TIMER_NAME}

on:
  schedule:
    - cron: "${EVERY_FIVE_MINUTES}"

permissions: {}

jobs:
  tick:
    name: Tick
    # Always skipped, so it takes no runner. The end of the run is all that the control job needs.
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    steps:
      - run: "true"
`;
