import type { Settings } from "../settings/settings.ts";
import { type Item, WHOLE } from "../task/item.ts";
import { nameOf } from "../task/names.ts";
import type { HistoryRow } from "../task/run.ts";
import { questionsOf } from "../task/queries.ts";
import { statusOf } from "../task/status.ts";
import type { Task } from "../task/task.ts";
import { formatDuration, SECOND } from "../time.ts";
import { dollars, plural, shortSha } from "./format.ts";
import { blockquote, code, fitsInReason, name, phrase, tableRow } from "./inline.ts";

const FLAGS_SHOWN = 15;
const ITEMS_SHOWN = 50;
const OUTCOME_SHOWN = 200;
/** What an item is taken to cost until one has been done. */
const GUESS_USD = 2;
const LONG_LIST = 5;

export function flagList({ flags }: Task): string {
  const lines = flags
    .slice(0, FLAGS_SHOWN)
    .map(({ path, text }) => `- ${path && `${code(path, 100)}: `}${phrase(text, 140)}`);
  return [...lines, ...(flags.length > FLAGS_SHOWN ? [`- and ${flags.length - FLAGS_SHOWN} more`] : [])].join("\n");
}

export function gatesLeftToCi({ gatesLeftToCi: commands = [] }: Task): string {
  if (!commands.length) return "";
  const how = commands.length === 1 ? "fails on the runner just as it did" : "fail on the runner just as they did";
  return `**Left to CI:** ${commands.map((command) => code(command, 200)).join(", ")} ${how} before any change, so CI decides.`;
}

/** The questions that the reason, which is one line, has no room for. */
export function questionList(task: Task): string {
  const long = questionsOf(task).filter(({ text }) => !fitsInReason(text));
  return statusOf(task) === "waiting" ? long.map(({ text }) => blockquote(text, 4000)).join("\n\n") : "";
}

export function suggestionList({ suggestions = [] }: Task): string {
  const lines = suggestions.map(({ file, line, text }) => {
    const place = file ? `${code(line ? `${file}:${line}` : file, 100)}: ` : "";
    return `- ${place}${phrase(text, 500)}`;
  });
  return lines.length ? `**The reviewer's notes, which do not block**\n\n${lines.join("\n")}` : "";
}

/** One row for each of the latest iterations. */
export function historyTable({ history, runs }: Task, most: number): string {
  const running = (row: HistoryRow) => runs.some((run) => run.iteration === row.iteration && !run.settled);
  const cells = (row: HistoryRow) => [
    row.url ? `[${row.iteration}](${row.url})` : row.iteration,
    (row.item === WHOLE ? row.role : `${row.role}, ${row.item}`) +
      (row.url && row.transcriptId ? ` ([transcript](${row.url}/artifacts/${row.transcriptId}))` : ""),
    phrase(row.outcome, OUTCOME_SHOWN),
    row.commit ? shortSha(row.commit) : "",
    name(row.model, 60),
    row.tokens === undefined ? "" : tokens(row.tokens),
    row.seconds === undefined ? "" : formatDuration(row.seconds * SECOND),
    running(row) ? "" : costOf(row),
  ];
  const head =
    "| Run | Role | Outcome | Commit | Model | Tokens | Time | Cost |\n| --: | --- | --- | --- | --- | --: | --: | --: |";
  return [head, ...history.slice(-most).map((row) => tableRow(cells(row)))].join("\n");
}

const costOf = ({ costUsd, credits }: HistoryRow) =>
  costUsd !== undefined ? dollars(costUsd) : credits !== undefined ? `${credits.toFixed(2)} credits` : "unknown";

/** Where the figures of cost may be too low. */
export function meterNotes({ spend: { unmetered, uncounted } }: Task): string {
  return [
    unmetered && `Not metered: ${plural(unmetered, "iteration")}, for which there is only the agent's own figure.`,
    uncounted && `The meter found no usage in ${plural(uncounted, "response")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

const tokens = (count: number) =>
  count < 1000 ? String(count) : count < 1e6 ? `${(count / 1000).toFixed(1)}k` : `${(count / 1e6).toFixed(1)}M`;

/** Progress by item. A long list shows what is blocked, and the stretch around the first unfinished item. */
export function itemList(task: Task): string {
  const titles = new Map(task.specs.map(({ id, title }) => [id, title]));
  const items = task.items.filter(({ id }) => titles.has(id));
  if (!items.length) return "";
  const from = Math.max(
    0,
    Math.min(items.findIndex(({ status }) => status !== "done") - 5, items.length - ITEMS_SHOWN),
  );
  const blocked = items.filter(({ status }) => status === "blocked");
  const chosen = new Set(
    [...blocked, ...items.slice(from)].slice(0, ITEMS_SHOWN + blocked.length).slice(0, 2 * ITEMS_SHOWN),
  );
  const shown = items.filter((item) => chosen.has(item));

  const line = (item: Item) => {
    const working = task.branch.work.item === item.id || task.runs.some((run) => run.item === item.id);
    const sign = { done: "✅", blocked: "⛔", deferred: "⏳", delegated: "🔄", open: working ? "🔄" : "⬜" }[
      item.status
    ];
    const notes = [
      item.status === "blocked" && "blocked",
      item.attempt > 1 && `attempt ${item.attempt}`,
      item.task && nameOf(item.task),
    ].filter(Boolean);
    return `- ${sign} **${item.id}** ${phrase(titles.get(item.id) ?? "", 80)}${notes.length ? ` (${notes.join(", ")})` : ""}`;
  };
  const done = items.filter(({ status }) => status === "done").length;
  const hidden = items.length - shown.length;
  return [
    `**${done} of ${plural(items.length, "item")} done**\n`,
    ...shown.map(line),
    ...(hidden ? [`- and ${hidden} more`] : []),
  ].join("\n");
}

/** How far the budget is likely to reach on a long list. */
export function outlook(task: Task, settings: Settings): string {
  const done = task.items.filter(({ status }) => status === "done").length;
  const left = task.items.length - done;
  if (task.specs.length < LONG_LIST || !left || (done && !task.spend.costUsd)) return "";
  const each = done ? task.spend.costUsd / done : GUESS_USD;
  const budget = task.spend.budgetUsd ?? settings.budget.task;
  const reach = Math.max(0, Math.floor((budget - task.spend.costUsd - task.spend.heldUsd) / each));
  const rate = `At ${dollars(each)} an item${done ? "" : " (a guess, until one is done)"}, the budget of ${dollars(budget)}`;
  return reach >= left
    ? `${rate} is likely to cover the ${plural(left, "item")} left.`
    : `${rate} is likely to reach ${reach} of the ${plural(left, "item")} left. About ${dollars(Math.ceil(task.spend.costUsd + left * each))} would cover them all.`;
}
