import { sanitizeLog } from "../core/text/sanitize.ts";
import type { Figures, TaskSummary } from "./figures.ts";
import { caveats, cost, dollars, oneLine, percent, plural } from "./format.ts";

const RECENT_DAYS = 14;
const FINISHED_SHOWN = 10;
const BAR_WIDTH = 24;

function table(rows: string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ")}`.trimEnd());
}

const section = (heading: string, lines: string[]): string[] =>
  lines.length > 0 ? [[heading, ...lines].join("\n")] : [];

function taskLines(tasks: TaskSummary[], withReasons: boolean): string[] {
  const rows = tasks.map((task) => [
    `#${oneLine(task.key, 12)}`,
    task.status,
    `attempt ${task.attempt}/${task.maxAttempts}`,
    cost(task),
    oneLine(task.title, 72),
  ]);
  return table(rows).flatMap((row, index) => {
    const task = tasks[index];
    return withReasons && task ? [row, `      ${oneLine(task.reason, 300)}`, `      ${task.url}`] : [row];
  });
}

function needsPerson(tasks: TaskSummary[]): string[] {
  const waiting = tasks.filter((task) => task.needsPerson);
  return section("Needs a person", taskLines(waiting, true));
}

/** Of finished tasks, only the latest are listed. */
export function statusText(repo: string, tasks: TaskSummary[]): string {
  if (tasks.length === 0) return `Ralph has no tasks in ${repo}. Label an issue \`ralph\` to start one.`;
  const finished = tasks.filter(({ status }) => status === "merged" || status === "stopped");
  const underWay = tasks.filter((task) => !task.needsPerson && ["running", "waiting"].includes(task.status));
  const more = finished.length > FINISHED_SHOWN ? [`  and ${finished.length - FINISHED_SHOWN} more`] : [];
  const sections = [
    ...needsPerson(tasks),
    ...section("Under way", taskLines(underWay, true)),
    ...section("Finished", [...taskLines(finished.slice(0, FINISHED_SHOWN), false), ...more]),
  ];
  return sanitizeLog(sections.join("\n\n"));
}

function bars(entries: [string, number][], show: (value: number) => string): string[] {
  const most = Math.max(...entries.map(([, value]) => value), Number.MIN_VALUE);
  const bar = (value: number) => "█".repeat(Math.max(0, Math.ceil((value / most) * BAR_WIDTH)));
  return table(entries.map(([name, value]) => [oneLine(name, 40), show(value), bar(value)]));
}

export function reportText(repo: string, figures: Figures): string {
  const { tasks, counts, unpriced, costPerSuccessUsd } = figures;
  if (tasks.length === 0) return statusText(repo, tasks);
  const states = Object.entries(counts).flatMap(([status, count]) => (count > 0 ? `${count} ${status}` : []));
  const successes = counts.merged + counts.ready;
  const each = costPerSuccessUsd ? `, ${cost({ costUsd: costPerSuccessUsd, unpriced })} for each success` : "";
  const ended = `${successes + counts.blocked} that ended ready, merged or blocked`;
  const summary = table([
    ["Tasks", `${tasks.length} (${states.join(", ")})`],
    ["Success rate", `${percent(figures.successRate)} (${successes} of ${ended})`],
    ["Spend", `${cost(figures)} over ${plural(figures.iterations, "iteration")}${each}`],
  ]);
  const sections = [
    ...section(`Ralph in ${repo}`, [...summary, ...caveats(figures).map((line) => `  ${line}`)]),
    ...needsPerson(tasks),
    ...section("Successes by attempt", bars(Object.entries(figures.attempts), String)),
    ...section("Spend by day (UTC)", bars(Object.entries(figures.spendByDay).slice(-RECENT_DAYS), dollars)),
    ...section("Spend by model", bars(Object.entries(figures.spendByModel), dollars)),
  ];
  return sanitizeLog(sections.join("\n\n"));
}
