import { MINUTE } from "../../src/core/time.ts";
import { LONG_FILE, withLine } from "./cast.ts";
import type { Task } from "./world/task.ts";

/** Agents never touch this folder, so what is in it is a person's. */
export const PEOPLES = "people/";

const theirs = (task: Task) => ({ [`${PEOPLES}${task.repository.git.commits.size}.js`]: "A person's work.\n" });
const whileOpen = (act: (task: Task) => unknown) => (task: Task) => task.pull?.state === "open" && act(task);

/** What people, and GitHub itself, do to a task while Ralph works. */
export const ACTS = {
  pushes: whileOpen((task) => task.push(theirs(task))),
  pushesABug: whileOpen((task) => task.push({ "slip.js": "BUG a person's slip\n" })),
  pushesToASharedFile: whileOpen((task) => task.push({ ...theirs(task), "shared.js": "person\n" })),
  forcePushes: whileOpen((task) => task.push(theirs(task), task.commits.at(-1)?.parents[0])),
  rewinds: whileOpen((task) => task.commits.length > 1 && task.move(task.commits.at(-1)!.parents[0]!)),
  advancesTheBase: (task) => task.repository.push({ "base.js": `${task.repository.git.commits.size}\n` }, task.base),
  conflictsOnTheBase: (task) =>
    task.repository.push({ "shared.js": `base ${task.repository.git.commits.size}\n` }, task.base),
  breaksTheBase: (task) => task.repository.push({ "base.js": "BUG on the base\n" }, task.base),
  wipesTheBody: (task) => task.editReport(),
  forgesTheBody: (task) => task.editReport(task.report?.replace(/"status":"\w+"/, '"status":"ready"')),
  unlabels: (task) => task.unlabel(),
  relabels: (task) => [task.unlabel(), task.label()],
  relabelsWithoutAccess: (task) => [task.unlabel(), task.label("triager")],
  withdrawsAutoMerge(task) {
    task.options.autoMerge = false;
    task.autoMergeRemovedAt ??= task.repository.world.clock.now;
    task.changed();
  },
  stops: (task) => task.comment("/ralph stop"),
  retries: (task) => task.comment("/ralph retry"),
  directs: (task) => task.comment("/ralph do it another way"),
  addsAnItem: (task) => task.comment(`/ralph item add Print ${task.messages.length}`),
  dropsAnItem: (task) => task.comment("/ralph item drop 2"),
  answers: (task) => task.comment("The second one."),
  reviews: whileOpen((task) =>
    task.comment("Rename it.", { thread: { id: `t${task.messages.length}`, path: "a.js" } }),
  ),
  botObjects: whileOpen((task) => task.botFinds("This may throw.")),
  asksForAnUpdate: (task) => task.comment("/ralph update"),
  saysGo: (task) => task.comment("/ralph go"),
  forgetsTheLessons: (task) => task.comment("/ralph forget"),
  pausesForAWhile: ({ repository }) => repository.pauseFor(20 * MINUTE),
  pushesToALongFile: whileOpen((task) => task.push({ [LONG_FILE]: withLine(task.files[LONG_FILE], 0, PEOPLES) })),
  approves: whileOpen((task) => task.pull!.approve()),
  takesItOutOfTheQueue: ({ pull }) => pull?.mergeQueue.queued && pull.eject("manual"),
  closes: (task) => task.pull?.close(),
  reopens: (task) => task.pull?.reopen(),
  deletesTheBranch: (task) => task.deleteBranch(),
  merges: whileOpen((task) => task.pull!.shown.merge === "clean" && task.pull!.merge()),
  cancelsTheRun: (task) => task.runs.at(-1)?.cancel(),
  rerunsCi: ({ repository: { ci }, head }) =>
    ci.rerun(
      ci
        .checks(head ?? "")
        .filter(({ state }) => state !== "passed")
        .map(({ id }) => id),
    ),
  rerunsTheRuns: (task) => task.runs.forEach((run) => run.rerun()),
  expiresTheArtifacts: (task) => task.runs.forEach((run) => run.expire()),
} satisfies Record<string, (task: Task) => unknown>;
