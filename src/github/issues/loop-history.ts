import { parseCommand } from "../../core/decide/intake/command.ts";
import type { LoopHistory } from "../../core/decide/world.ts";
import { hasEnded } from "../../core/task/status.ts";
import type { Task } from "../../core/task/task.ts";
import { listOpenPulls } from "../pulls/pulls.ts";
import { ledgerIndexOf } from "../state/ledger-index.ts";
import { readsFor, type TaskReads } from "../task-reads.ts";
import { readConversation } from "./messages.ts";

const MAX_RUNS = 5;
const MAX_OPEN_TITLES = 30;

export async function readLoopHistory({ repository, task: own }: TaskReads, loop: string): Promise<LoopHistory> {
  const tasks = (await ledgerIndexOf(repository).refresh())
    .filter(({ id }) => id.key !== own.key)
    .sort((a, b) => Number(b.id.key) - Number(a.id.key));
  const ran = tasks.filter(({ origin }) => origin?.filed && origin.loop?.toLowerCase() === loop.toLowerCase());
  // A night with nothing to do must not push out the pull request that was turned down before it.
  const runs = ran
    .filter(({ lifecycle }) => lifecycle.kind !== "stopped" || lifecycle.by !== "idle")
    .slice(0, MAX_RUNS);
  const ours = new Set(tasks.filter((task) => !hasEnded(task)).map(({ pullRequest }) => pullRequest?.number));

  async function outcomeOf({ id, title }: Task): Promise<LoopHistory["runs"][number]> {
    const reads = readsFor(repository, id);
    const [pull, { messages }] = await Promise.all([reads.pull(), readConversation(reads)]);
    const comment = messages.findLast(({ text }) => {
      const command = parseCommand(text);
      return command ? "text" in command && command.text : text.trim();
    });
    return {
      number: pull?.number ?? reads.number,
      title: pull?.title ?? title,
      outcome: pull?.state ?? "none",
      comment,
    };
  }
  const [outcomes, open] = await Promise.all([Promise.all(runs.map(outcomeOf)), listOpenPulls(repository)]);
  const titles = open.filter(({ number }) => ours.has(number)).map(({ title }) => title);
  return { runs: outcomes, openTitles: titles.slice(0, MAX_OPEN_TITLES) };
}
