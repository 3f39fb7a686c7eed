import { dollars } from "../../core/messages/format.ts";
import type { Status } from "../../core/task/names.ts";
import { specOf } from "../../core/task/queries.ts";
import type { HistoryRow } from "../../core/task/run.ts";
import { attemptOf, statusOf } from "../../core/task/status.ts";
import type { Task } from "../../core/task/task.ts";
import { clip } from "../../core/text/sanitize.ts";
import { findCheckout } from "../../local/git/checkout.ts";
import { titleOf } from "../../local/ports/tracker.ts";
import { readText } from "../../local/state/files.ts";
import { folderOf, linkedFolders } from "../../local/state/folder.ts";
import { lockHolder } from "../../local/state/lock.ts";
import { readRecord } from "../../local/state/record.ts";
import { printJson } from "../print.ts";
import { isTerminal, nearby, painter, plain, type Tint, wrap } from "./style.ts";
import { costOf, detailsOf, fullReasonOf, INTERRUPTED, summaryOf } from "./summary.ts";
import { noTask } from "./task.ts";

const ROWS_SHOWN = 10;

const TINTS: Record<Status, Tint> = {
  running: "cyan",
  waiting: "yellow",
  blocked: "red",
  stopped: "red",
  ready: "green",
  merged: "green",
};

export async function localStatus({ json }: { json?: boolean }): Promise<void> {
  const { root, gitDir } = await findCheckout(process.cwd());
  const folder = folderOf(root);
  const state = readRecord(folder);
  const active = lockHolder(gitDir) !== undefined;
  if (!state) {
    const task = readText(folder.task)?.trim();
    if (!task) throw new Error(`${noTask().message} For the tasks on GitHub, give --repo OWNER/NAME.`);
    const [title, reason] = [titleOf(task), "It has not begun. Start it with `ralph run`."];
    const progress = { attempt: 1, iteration: 0, costUsd: 0 };
    const blank = { version: 1, status: "waiting", reason, ...progress, title, items: [], active };
    return json ? printJson(blank) : console.log(`${plain(title)}\n${reason}`);
  }
  const linked = linkedFolders(folder).flatMap((other) => readRecord(other) ?? []);
  if (json) return printJson({ ...summaryOf(state), active, linked: linked.map(summaryOf) });
  const tasks = [state, ...linked].map((task) => describe(task, statusOf(task) === "running" && !active));
  console.log([...tasks, `Logs: ${nearby(folder.logs)}`].join("\n\n"));
}

function describe(state: Task, cutOff: boolean): string {
  const { stdout } = process;
  const paint = painter(stdout);
  const fit = (line: string) => clip(plain(line), isTerminal(stdout) ? stdout.columns || 80 : Infinity);
  const status = statusOf(state);
  const counts = `iteration ${state.iteration}, attempt ${attemptOf(state)} of ${state.maxAttempts}`;
  const items = state.items.map(({ id, status, attempt }) =>
    fit(`  ${status.padEnd(9)} ${specOf(state, id).title}${attempt > 1 ? ` (attempt ${attempt})` : ""}`),
  );
  const parts = [
    [
      paint("bold", fit(`${state.origin?.parent ? `${state.id.repo}: ` : ""}${state.title}`)),
      `${cutOff ? paint("yellow", "interrupted") : paint(TINTS[status], status)} on ${state.branch.name}: ${counts}`,
      wrap(stdout, `${cutOff ? INTERRUPTED : plain(fullReasonOf(state))}\nIt has cost ${costOf([state])}.`),
      ...(state.pullRequest ? [state.pullRequest.url] : []),
    ],
    [wrap(stdout, plain(detailsOf(state)), "  ")],
    state.specs.length && state.stage !== "planning" ? items : [],
    state.history.slice(-ROWS_SHOWN).map((row) => fit(lineOf(row))),
  ];
  return parts.flatMap((lines) => lines.join("\n") || []).join("\n\n");
}

function lineOf({ iteration, role, commit = "", costUsd, outcome }: HistoryRow): string {
  const cost = costUsd === undefined ? "?" : dollars(costUsd);
  return `${`#${iteration}`.padStart(5)} ${role.padEnd(10)} ${commit.slice(0, 7).padEnd(7)} ${cost.padStart(7)}  ${outcome}`;
}
