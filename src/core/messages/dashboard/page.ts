import { spentOn } from "../../budget/allowance.ts";
import { sum } from "../../budget/spend.ts";
import { roomForReview, takesRoom } from "../../schedule/attention.ts";
import type { LoopRecord } from "../../schedule/loop-record.ts";
import { SETTINGS_FILE, type SettingsRead } from "../../settings/settings.ts";
import type { Cause } from "../../task/causes.ts";
import { keptLessons } from "../../task/lessons.ts";
import { holdOf } from "../../task/queries.ts";
import { hasEnded, statusOf } from "../../task/status.ts";
import type { Task } from "../../task/task.ts";
import { dayOf, formatTime } from "../../time.ts";
import { paragraphs } from "../comments.ts";
import { dollars, plural, spendOf } from "../format.ts";
import { name, phrase, tableRow } from "../inline.ts";
import { lessonsTable } from "../lessons.ts";
import { loopRow } from "./loops.ts";
import { gistOfReason, needOf } from "./next-action.ts";

/** All that the dashboard shows. */
export interface Overview extends SettingsRead {
  tasks: Task[];
  /** The latest record of each loop, in the order of the settings. */
  records: (LoopRecord | undefined)[];
  pausedBy?: string;
  now: number;
}

export const DASHBOARD_TITLE = "Ralph dashboard";
export const TURNED_OFF = `The dashboard is off. To turn it on, set \`dashboard: true\` in ${SETTINGS_FILE}.`;
const FOOTER =
  "Writers can comment `/ralph run NAME` to start a loop now, `/ralph pause` to start and merge nothing, and `/ralph resume`. Closing this issue turns the dashboard off, and lifts no pause.";

/** With these, the page stays within the size of an issue. */
const MAX_ROWS = 40;
const MERGES_SHOWN = 10;

/** Each change of the page costs a write, so the steps of a run or a merge all read the same. */
const STATES: Partial<Record<Cause["kind"], string>> = {
  starting: "Running",
  ready: "Merging",
  "awaiting-turn": "Merging",
  updating: "Merging",
  "in-merge-queue": "Merging",
  "merge-order": "Merging with its linked pull requests",
  "merge-paused": "Merges once the base is green",
  "base-failing": "Waiting for the base to be repaired",
  "too-many-ready": "Waiting for fewer pull requests to be ready",
  paused: "Paused",
};

export function dashboardOf(overview: Overview): string {
  const { settings, now } = overview;
  const tasks = overview.tasks.toSorted((a, b) => Number(a.id.key) - Number(b.id.key));
  const open = new Set(
    tasks.flatMap((task) => (hasEnded(task) ? [] : [Number(task.id.key), task.pullRequest?.number])),
  );
  const merged = tasks.filter((task) => statusOf(task) === "merged").sort((a, b) => mergedAt(b) - mergedAt(a));
  const lately = merged.slice(0, MERGES_SHOWN);
  // An offer that nobody takes up leaves the page along with its merge.
  const needs = tasks.flatMap((task) => {
    const need = (!task.next || lately.includes(task)) && needOf(task, (number) => open.has(number));
    return need ? { task, need } : [];
  });
  const others = tasks.filter((task) => !hasEnded(task) && !needs.some((one) => one.task === task));
  const lessons = settings.lessons ? keptLessons(tasks) : [];
  const spent = sum(...tasks.map(({ spend }) => spentOn(dayOf(now))(spend)));

  return paragraphs(
    ...warnings(overview),
    section(
      "Needs a person",
      ["Task", "For", "Why", "Next"],
      needs.map(({ task, need: [why, action] }) => [titled(task), peopleOf(task), why, `**${action}**`]),
    ) || "## Needs a person\n\nNothing.",
    section(
      "Running or queued",
      ["Task", "State"],
      others.map((task) => [titled(task), stateOf(task)]),
    ),
    section(
      "Merged lately",
      ["Task", "Pull request", "Cost"],
      lately.map((task) => [titled(task), task.pullRequest ? `#${task.pullRequest.number}` : "", spendOf(task.spend)]),
    ),
    section(
      "Loops",
      ["Loop", "Schedule", "Next run", "Last run"],
      settings.loops.map((loop, index) => loopRow(loop, overview.records[index], overview)),
    ),
    `## Spend\n\n${dollars(spent)}${overview.problems.length ? "" : ` of ${dollars(settings.budget.day)}`} today (UTC).`,
    lessons.length > 0 && `## Lessons\n\n${lessonsTable(lessons)}`,
    `---\n\n${FOOTER}`,
  );
}

/** Whether two pages differ in their warnings, in what needs a person, in what has merged or in the loops' schedules. */
export const hasNews = (shown: string, page: string): boolean => newsIn(shown) !== newsIn(page);

function newsIn(page: string): string {
  const [top, ...sections] = page.replaceAll("\r\n", "\n").split(/^## /m);
  const schedules = sections.find((section) => section.startsWith("Loops"))?.match(/^\|[^|]*\|[^|]*/gm);
  return [top, ...sections.filter((section) => /^(?:Needs|Merged)/.test(section)), schedules].join();
}

function warnings({ problems, pausedBy, tasks, settings }: Overview): (string | false)[] {
  const alert = (kind: string, ...lines: string[]) => [`[!${kind}]`, ...lines].map((line) => `> ${line}`).join("\n");
  return [
    problems.length > 0 &&
      alert(
        "CAUTION",
        "**The settings have a mistake.** No loop runs, and every task is blocked, until it is fixed.",
        ...problems.map((problem) => `- ${phrase(problem, 400)}`),
      ),
    pausedBy !== undefined &&
      alert(
        "WARNING",
        `**Paused** by ${name(pausedBy, 60)}: nothing starts or merges. To go on, comment \`/ralph resume\`.`,
      ),
    !roomForReview(tasks, settings) &&
      alert(
        "NOTE",
        `**Held back.** \`maxReady\` is ${settings.maxReady}, and a person has ${plural(tasks.filter(takesRoom).length, "pull request")} to review. Until there are fewer, loops and backlogs start nothing.`,
      ),
  ];
}

function section(heading: string, columns: string[], rows: string[][]): string | false {
  const table = [columns, columns.map(() => "---"), ...rows.slice(0, MAX_ROWS)].map(tableRow).join("\n");
  const more = rows.length > MAX_ROWS && `And ${rows.length - MAX_ROWS} more.`;
  return rows.length > 0 && paragraphs(`## ${heading}`, table, more);
}

const mergedAt = ({ watch, updatedAt }: Task) => watch?.since ?? updatedAt;

const titled = ({ id, title }: Task) => `#${id.key} ${phrase(title, 80)}`;

/** Without an `@`: each of them has been mentioned on the task itself. */
const peopleOf = ({ origin, asker }: Task) =>
  name((origin?.loop && origin.notify.length ? origin.notify : [asker]).join(", ").replaceAll("@", ""), 60) ||
  "any writer";

function stateOf(task: Task): string {
  if (statusOf(task) === "running") return "Running";
  const { kind } = task.lifecycle.cause;
  if (kind === "held" && holdOf(task, "slot")) return "Queued";
  const until = kind === "held" && task.holds[0]?.until;
  return (kind && STATES[kind]) ?? gistOfReason(task) + (until ? ` It goes on at ${formatTime(until)}.` : "");
}
