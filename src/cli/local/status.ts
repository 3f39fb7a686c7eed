import { dollars } from "../../core/messages/format.ts";
import type { Status } from "../../core/task/names.ts";
import { specOf } from "../../core/task/queries.ts";
import type { HistoryRow } from "../../core/task/run.ts";
import { attemptOf, isActive, statusOf } from "../../core/task/status.ts";
import type { Task } from "../../core/task/task.ts";
import { clip } from "../../core/text/sanitize.ts";
import { findCheckout } from "../../local/git/checkout.ts";
import { titleOf } from "../../local/ports/tracker.ts";
import { readText } from "../../local/state/files.ts";
import { folderOf, linkedFolders, type Place, PLACES } from "../../local/state/folder.ts";
import { lockHolder } from "../../local/state/lock.ts";
import { readRecord } from "../../local/state/record.ts";
import { printJson } from "../print.ts";
import { deliveryOf, describeDelivery } from "./delivery.ts";
import { placesInUse } from "./place.ts";
import { nearby, painter, plain, type Tint, widthOf, wrap } from "./style.ts";
import { costOf, detailsOf, fullReasonOf, INTERRUPTED, summaryOf } from "./summary.ts";
import { noTask, unlessDamaged } from "./task.ts";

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
  const checkout = await findCheckout(process.cwd());
  const running = PLACES.filter((place) => lockHolder(checkout.gitDir, place));
  const places = new Set([...running, ...placesInUse(checkout.root), "main" as const]);
  const [first, ...beside] = [...places].flatMap(
    (place) => reportOn(checkout.root, place, running.includes(place)) ?? [],
  );
  if (!first) throw new Error(`${noTask().message} For the tasks on GitHub, give --repo OWNER/NAME.`);
  if (json) return printJson({ ...first.fields, beside: beside.map(({ fields }) => fields) });
  console.log([first, ...beside].map(({ text }) => text).join("\n\n"));
}

function reportOn(root: string, place: Place, active: boolean): { fields: object; text: string } | undefined {
  const folder = folderOf(root, place);
  const state = readRecord(folder);
  if (!state) {
    const task = readText(folder.task)?.trim();
    if (!task) return undefined;
    const [title, reason] = [titleOf(task), "It has not begun. Start it with `ralph run`."];
    const progress = { attempt: 1, iteration: 0, costUsd: 0 };
    const fields = { version: 1, status: "waiting", reason, ...progress, title, items: [], active };
    return { fields, text: `${plain(title)}\n${reason}` };
  }
  const linked = linkedFolders(folder).map((other) => ({ state: readRecord(other), input: unlessDamaged(other) }));
  const states = linked.flatMap((one) => one.state ?? []);
  const main = { state, input: unlessDamaged(folder) };
  const repositories = deliveryOf(main, [main, ...linked]);
  // A standing backlog that waits for items takes none up unless it is being run.
  const needsRun = (task: Task) => statusOf(task) === "running" || (isActive(task) && !task.branch.name);
  const parts = [
    ...[state, ...states].map((task) => describe(task, needsRun(task) && !active)),
    wrap(process.stdout, describeDelivery(repositories)),
    `Logs: ${nearby(folder.logs)}`,
  ];
  const fields = { ...summaryOf(state), active, linked: states.map(summaryOf), repositories };
  return { fields, text: parts.filter(Boolean).join("\n\n") };
}

function describe(state: Task, cutOff: boolean): string {
  const { stdout } = process;
  const paint = painter(stdout);
  const fit = (line: string) => clip(plain(line), widthOf(stdout));
  const status = statusOf(state);
  const counts = `iteration ${state.iteration}, attempt ${attemptOf(state)} of ${state.maxAttempts}`;
  const items = state.items.map(({ id, status, attempt }) =>
    fit(`  ${status.padEnd(9)} ${specOf(state, id).title}${attempt > 1 ? ` (attempt ${attempt})` : ""}`),
  );
  const parts = [
    [
      paint("bold", fit(`${state.origin?.parent ? `${state.id.repo}: ` : ""}${state.title}`)),
      `${cutOff ? paint("yellow", "interrupted") : paint(TINTS[status], status)}${state.branch.name && ` on ${state.branch.name}`}: ${counts}`,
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
