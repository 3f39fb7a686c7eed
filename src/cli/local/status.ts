import { titleOf } from "../../local/ports/tracker.ts";
import { readText } from "../../local/state/files.ts";
import { folderOf, linkedFolders } from "../../local/state/folder.ts";
import { findCheckout } from "../../local/git/checkout.ts";
import { lockHolder } from "../../local/state/lock.ts";
import { readRecord } from "../../local/state/record.ts";
import type { Row } from "../../core/formats/ledger.ts";
import type { State } from "../../core/formats/task-context.ts";
import type { Status } from "../../core/task/names.ts";
import { dollars } from "../../core/messages/format.ts";
import { clip } from "../../core/text/sanitize.ts";
import { printJson } from "../print.ts";
import { isTerminal, nearby, painter, plain, type Tint, wrap } from "./style.ts";
import { costOf, detailsOf, INTERRUPTED, reasonOf, summaryOf, titleOfItem } from "./summary.ts";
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
    const blank = {
      version: 1,
      status: "waiting",
      reason,
      attempt: 1,
      iteration: 0,
      costUsd: 0,
      title,
      items: [],
      active,
    };
    return json ? printJson(blank) : console.log(`${plain(title)}\n${reason}`);
  }
  const linked = linkedFolders(folder).flatMap((other) => readRecord(other) ?? []);
  if (json) return printJson({ ...summaryOf(state), active, linked: linked.map(summaryOf) });
  const tasks = [state, ...linked].map((task) => describe(task, task.ledger.status === "running" && !active));
  console.log([...tasks, `Logs: ${nearby(folder.logs)}`].join("\n\n"));
}

function describe(state: State, cutOff: boolean): string {
  const { stdout } = process;
  const paint = painter(stdout);
  const fit = (line: string) => clip(plain(line), isTerminal(stdout) ? stdout.columns || 80 : Infinity);
  const { ledger, dossier } = state;
  const counts = `iteration ${ledger.iteration}, attempt ${ledger.attempt} of ${ledger.maxAttempts}`;
  const items = ledger.items.map(({ id, status, attempt }) =>
    fit(`  ${status.padEnd(9)} ${titleOfItem(state, id)}${attempt > 1 ? ` (attempt ${attempt})` : ""}`),
  );
  const parts = [
    [
      paint("bold", fit(`${ledger.origin?.parent ? `${ledger.task.repo}: ` : ""}${ledger.title}`)),
      `${cutOff ? paint("yellow", "interrupted") : paint(TINTS[ledger.status], ledger.status)} on ${ledger.branch}: ${counts}`,
      wrap(stdout, `${cutOff ? INTERRUPTED : plain(reasonOf(ledger))}\nIt has cost ${costOf([ledger])}.`),
      ...(ledger.proposal ? [ledger.proposal.url] : []),
    ],
    [wrap(stdout, plain(detailsOf(state)), "  ")],
    dossier.specs.length && ledger.hold?.kind !== "plan" ? items : [],
    ledger.history.slice(-ROWS_SHOWN).map((row) => fit(lineOf(row))),
  ];
  return parts.flatMap((lines) => lines.join("\n") || []).join("\n\n");
}

function lineOf({ iteration, role, commit = "", costUsd, outcome }: Row): string {
  const cost = costUsd === undefined ? "?" : dollars(costUsd);
  return `${`#${iteration}`.padStart(5)} ${role.padEnd(10)} ${commit.slice(0, 7).padEnd(7)} ${cost.padStart(7)}  ${outcome}`;
}
