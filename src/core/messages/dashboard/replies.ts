import type { Obstacle } from "../../schedule/loop-record.ts";
import type { SettingsRead } from "../../settings/settings.ts";
import { code } from "../inline.ts";

const OBSTACLES = {
  paused: "Ralph is paused. Comment `/ralph resume` first.",
  "too-many-ready": "too many pull requests wait for a person.",
  starting: "Ralph is still starting its last run.",
  running: "tasks of its last run are still running.",
  resting: "it had nothing to do last time.",
  "no-work": "it has nothing to work on.",
};

export const DASHBOARD_REPLIES = {
  help: "This is the dashboard. It takes `/ralph run NAME`, `/ralph pause` and `/ralph resume`. Other commands go on a task's own issue or pull request.",
  off: "Nothing was done: the dashboard is off, and takes only `/ralph resume`.",
  noLoop({ settings: { loops }, problems }: SettingsRead, name: string): string {
    if (problems.length) return "No loop runs until the mistake in the settings is fixed.";
    const names = loops.map((loop) => code(loop.name, 40)).join(", ");
    const advice = names
      ? `Comment \`/ralph run NAME\` with one of ${names}.`
      : "Add one under `loops` in the settings.";
    return `${name ? `There is no loop ${code(name, 60)}.` : "No loop was named."} ${advice}`;
  },
  notStarted: (loop: string, obstacle: Obstacle): string =>
    `${code(loop, 40)} was not started: ${
      obstacle.kind === "open"
        ? `its last run, #${obstacle.key}, is still open. Merge or close that first.`
        : OBSTACLES[obstacle.kind]
    }`,
};
