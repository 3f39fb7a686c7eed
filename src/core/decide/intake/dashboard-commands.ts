import type { DashboardRecord } from "../../formats/dashboard-record.ts";
import type { Pause } from "../../task/causes.ts";
import { DAY } from "../../time.ts";
import { type DashboardCommand, parseDashboardCommand } from "./command.ts";

/** A writer's comment on the dashboard. */
export interface DashboardComment {
  id: number;
  author: string;
  text: string;
  at: number;
  acknowledged: boolean;
}

/** One that was given long ago, to a dashboard that was off, must not come as a surprise. */
export const commandsIn = (comments: DashboardComment[], now: number): (DashboardComment & DashboardCommand)[] =>
  comments.flatMap((comment) => {
    const command = comment.at > now - DAY && parseDashboardCommand(comment.text);
    return command ? { ...comment, ...command } : [];
  });

/** A pause counts from its comment on, and not only once a controller has recorded it. */
export function pauseIn(record: DashboardRecord, comments: DashboardComment[], now: number): Pause | undefined {
  const latest = commandsIn(comments, now).findLast(({ name }) => name === "pause" || name === "resume");
  const by = latest?.name === "pause" && !record.handled.includes(latest.id) ? latest.author : record.pausedBy;
  return by && record.issue ? { by, dashboard: record.issue } : undefined;
}
