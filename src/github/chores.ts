import { adopt } from "../controller/adopt.ts";
import type { Controller } from "../controller/controller.ts";
import { keepDashboard } from "../controller/dashboard.ts";
import { runLoops } from "../controller/loops.ts";
import type { Settings } from "../core/settings/settings.ts";
import { dashboardPortsFor } from "./dashboard.ts";
import { loopPortsFor } from "./loops.ts";
import { adoptablePulls } from "./pulls/adoptable.ts";
import type { Repository } from "./repository.ts";
import { ledgerIndexOf } from "./state/ledger-index.ts";
import { DASHBOARD_KEY } from "./state/record-refs.ts";

interface Chore {
  isWanted(settings: Settings, repository: Repository): boolean;
  /** Answers when to run again. */
  run(controller: Controller, repository: Repository): Promise<number | undefined>;
}

/** The work that is for a whole repository. Each is queued under its name, as if it were a task. */
export const CHORES = {
  loops: {
    isWanted: ({ loops }) => loops.length > 0,
    run: (controller, repository) => runLoops(controller, loopPortsFor(repository)),
  },
  adopt: {
    isWanted: (settings) => settings.adopt.length > 0,
    async run(controller, repository) {
      const { settings } = await repository.settings();
      await adopt(controller, await adoptablePulls(repository, settings.adopt), settings);
      return undefined;
    },
  },
  dashboard: {
    // One that has been turned off must say so, and may still hold a pause.
    isWanted: ({ dashboard }, repository) => dashboard || ledgerIndexOf(repository).has(DASHBOARD_KEY),
    run: (controller, repository) => keepDashboard(controller, dashboardPortsFor(repository)),
  },
} satisfies Record<string, Chore>;

export type ChoreName = keyof typeof CHORES;

export const isChore = (key: string): key is ChoreName => Object.hasOwn(CHORES, key);

export const choresWanted = (settings: Settings, repository: Repository): ChoreName[] =>
  Object.keys(CHORES)
    .filter(isChore)
    .filter((name) => CHORES[name].isWanted(settings, repository));
