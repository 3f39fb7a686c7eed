import * as z from "zod";
import { Note } from "../task/context.ts";
import { parseStored } from "./versions.ts";

export const DASHBOARD_RECORD_VERSION = 1;

/** What holds for a whole repository. Each change is a new record, which only one controller can write. */
export const DashboardRecord = z.object({
  version: z.literal(DASHBOARD_RECORD_VERSION),
  seq: z.int().min(1),
  /** Unique to this record. Its writer alone opens the issue and posts the replies, until its lease ends. */
  writer: z.string(),
  at: z.number(),
  /** The dashboard's number. */
  issue: z.int().optional(),
  /** How often opening an issue has been tried. Absent once it is open. */
  tries: z.int().optional(),
  pausedBy: z.string().optional(),
  /** Ids of the comments that have been acted on, for as long as they would count. */
  handled: z.array(z.number()).default([]),
  /** The replies to the latest commands, which may yet have to be posted. */
  outbox: z.array(Note).default([]),
});
export type DashboardRecord = z.infer<typeof DashboardRecord>;

/** Undefined for text that is no such record. Throws `NewerFormat`. */
export const parseDashboardRecord = (json: string): DashboardRecord | undefined =>
  parseStored("dashboard's record", DashboardRecord, DASHBOARD_RECORD_VERSION, json);
