// What goes on in a repository that is left alone: a dashboard, a loop, a bot's pull request, and a writer who looks in.
import { MINUTE, SECOND } from "../../src/core/time.ts";
import type { Script } from "./script.ts";
import { edited } from "./world/git.ts";
import type { Repository } from "./world/repository.ts";
import type { Task } from "./world/task.ts";
import type { World } from "./world/world.ts";

export type Night = NonNullable<Script["night"]>;

export const LOOP = "tidy";
export const BOT = "dependabot[bot]";
/** Three slots in the history's first hour, and then none for a month. */
const CRON = "5,25,45 9 5 * *";
export const LAST_SLOT = Date.UTC(2026, 0, 5, 9, 45);
const BACKLOG_ISSUES = 4;
const FORCE_PUSH_EVERY = 7 * MINUTE;

export const LOOPS = {
  prompt: { prompt: "Tidy up." },
  backlog: { backlog: true },
  /** Its budget is enough for one issue in each run. */
  slowBacklog: { backlog: true, budget: 2 },
  research: { prompt: "Find what to tidy.", mode: "research", handOver: true },
} as const;

export const nightSettings = ({ night, autoMerge }: Script, { safeguards }: World) =>
  night && {
    // Neither a loop nor an adopted pull request may take this for its own.
    autoMerge,
    dashboard: night.dashboard,
    maxRunning: night.maxRunning,
    maxReady: safeguards.maxReady ? night.maxReady : null,
    loops: night.loop ? [{ name: LOOP, cron: CRON, autoMerge: night.loopMerges, ...LOOPS[night.loop] }] : [],
    adopt: night.bump ? [BOT] : [],
  };

function command(repository: Repository, text: string) {
  const { dashboard, world, settings } = repository;
  if (dashboard) dashboard.comment(text);
  else if (settings.settings.dashboard) world.clock.after(MINUTE, () => command(repository, text));
}

const readyPull = ({ tasks }: Repository) =>
  tasks.findLast(({ pull, stateLabel }) => pull?.state === "open" && stateLabel === "ready")?.pull;

export const NIGHT_ACTS = {
  runsTheLoop: (repository) => command(repository, `/ralph run ${LOOP}`),
  runsTheLoopTwice: (repository) => [1, 2].map(() => command(repository, `/ralph run ${LOOP}`)),
  mergesWhatIsReady: (repository) => readyPull(repository)?.shown.merge === "clean" && readyPull(repository)!.merge(),
  turnsDownWhatIsReady: (repository) => readyPull(repository)?.close(),
  pausesOnTheDashboard(repository) {
    repository.dashboard?.comment("/ralph pause");
    repository.world.clock.after(25 * MINUTE, () => command(repository, "/ralph resume"));
  },
  closesTheDashboard: ({ dashboard }) => dashboard?.issue.close(),
  reopensTheDashboard: ({ dashboard }) => dashboard?.issue.reopen(),
  // A command that went with it would have to be given again.
  deletesTheDashboard: ({ dashboard }) => dashboard?.comments.every((one) => one.acknowledged) && dashboard.delete(),
} satisfies Record<string, (repository: Repository) => unknown>;

const bumped = (isRed: boolean, version: number) => ({ "lib.js": `${isRed ? "BUG " : ""}version ${version}\n` });

/** The bot makes its branch anew, which drops whatever Ralph had added. */
function recreate(bump: Task, version: number) {
  const { git, main, files, world } = bump.repository;
  if (bump.pull!.state !== "open") return;
  if (!world.safeguards.lastingRecords) {
    bump.records.clear();
    bump.latest = bump.triggerLabel = bump.pull!.report = undefined;
  }
  bump.move(git.commit([main], edited(files, bumped(true, version)), bump.title, "bot"));
}

export function beginNight(repository: Repository, { loop, bump, acts }: Night, trace?: (line: string) => void) {
  const at = (time: number, what: string, happen: () => unknown) =>
    repository.world.clock.after(time, () => [trace?.(what), happen()]);
  for (let n = 1; loop && "backlog" in LOOPS[loop] && n <= BACKLOG_ISSUES; n++)
    repository.opens(`Chore ${n}`, "Do it.").leftBy = "maintainer";
  for (const { act, when } of acts) at(when * SECOND, `a person ${act}`, () => NIGHT_ACTS[act](repository));
  if (!bump) return;
  at(bump.when * SECOND, "the bot opens a pull request", () => {
    const pull = repository.opensPullRequest(bumped(bump.isRed, 2));
    pull.author = BOT;
    pull.options.autoMerge = bump.isLabelled;
    for (let n = 1; n <= bump.forcePushes; n++)
      at(n * FORCE_PUSH_EVERY, "the bot force-pushes", () => recreate(pull, 2 + n));
  });
}
