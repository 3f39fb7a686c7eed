import { type DashboardComment, pauseIn } from "../../core/decide/intake/dashboard-commands.ts";
import type { Pause } from "../../core/task/causes.ts";
import { absentOn } from "../http/errors.ts";
import type { Repository } from "../repository.ts";
import { DASHBOARD_SERIES, latestIn } from "../state/series.ts";
import { readComments } from "./comments.ts";
import { commentMessage, noteIdIn } from "./messages.ts";

/** Anyone may chat there, and only the authors of these are worth a call to ask who they are. */
const COMMAND_OR_NOTE = /^\s*\/ralph|^<!-- ralph:/i;

/** What writers have said on the dashboard, and the ids of the replies that Ralph has posted. */
export async function readDashboardComments(repository: Repository, number: number) {
  const all = (await readComments(repository, number).catch(absentOn(404, 410))) ?? [];
  const writers = await repository.writersAmong(all.filter(({ body }) => COMMAND_OR_NOTE.test(body)));
  const byWriters = all.filter(({ author }) => writers.has(author.login));
  const comments: DashboardComment[] = byWriters.map((one) => ({ ...commentMessage(repository, one), id: one.id }));
  const notes = all
    .filter((one) => one.author.bot || byWriters.includes(one))
    .flatMap(({ body }) => noteIdIn(body) ?? []);
  return { comments, notes };
}

export async function pauseOf(repository: Repository): Promise<Pause | undefined> {
  const record = await latestIn(repository, DASHBOARD_SERIES);
  if (!record?.issue) return undefined;
  return pauseIn(record, (await readDashboardComments(repository, record.issue)).comments, Date.now());
}
