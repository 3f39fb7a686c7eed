import * as z from "zod";
import { HOUR, LAG_MS, MINUTE } from "../time.ts";
import { parseStored } from "../formats/versions.ts";
import { latestSlot, type Schedule } from "./slots.ts";

export const LOOP_RECORD_VERSION = 1;

/** How late a new loop may be first seen and still run: without a server, a scheduled job is often delayed. */
const NEW_LOOP_GRACE = HOUR + 30 * MINUTE;
const MAX_BACKLOG_ISSUES = 10;
/** Less than this would only buy a blocked task. */
const MIN_BACKLOG_SHARE_USD = 2;

/** A loop's state. Each change is a new record, which only one controller can write. */
export const LoopRecord = z.object({
  /** The first release wrote none. */
  version: z.literal(LOOP_RECORD_VERSION).default(LOOP_RECORD_VERSION),
  seq: z.int().min(1),
  /** Unique to this record, so that its writer knows it after a lost reply. */
  writer: z.string(),
  at: z.number(),
  schedule: z.string(),
  /** Every slot up to this time has been dealt with, or claimed. */
  slot: z.number(),
  /** How often the claimed slot has been tried. Absent once its tasks have started. */
  tries: z.int().optional(),
  /** The issue for the claimed slot, once it is open. */
  issue: z.string().optional(),
  /** The last slot that started tasks, their keys, how many runs before it were idle in a row, and who asked for it. */
  run: z.object({ slot: z.number(), keys: z.array(z.string()), idle: z.int(), by: z.string().optional() }).optional(),
  /** The id of the last `/ralph run` comment that started it. */
  command: z.number().optional(),
});
export type LoopRecord = z.infer<typeof LoopRecord>;

/** Why a loop does not run. */
export type Obstacle =
  | { kind: "paused" | "too-many-ready" | "starting" | "running" | "resting" | "no-work" }
  | { kind: "open"; key: string };

/** Undefined for text that is no such record. Throws `NewerFormat`. */
export const parseLoopRecord = (json: string): LoopRecord | undefined =>
  parseStored("loop's record", LoopRecord, LOOP_RECORD_VERSION, json);

export const scheduleOf = ({ cron, timezone }: Schedule): string => `${cron} ${timezone}`;

/** The slot to deal with now. After an outage that is only the latest one. */
export function dueSlot(schedule: Schedule, last: LoopRecord | undefined, now: number): number | undefined {
  const slot = latestSlot(schedule, now);
  const known = last?.schedule === scheduleOf(schedule);
  const dealtWith = Math.max(last?.slot ?? 0, known ? 0 : now - NEW_LOOP_GRACE);
  return slot !== undefined && slot > dealtWith ? slot : undefined;
}

/**
 * When another controller may take up a claim. One that keeps failing is tried less and less often.
 * A control job needs no lease, but must still see an issue that the job before it opened just as it died.
 */
export const endOfLease = ({ at, tries = 1 }: Pick<LoopRecord, "at" | "tries">, leaseMs: number): number =>
  at + Math.min((leaseMs || LAG_MS) * 2 ** (tries - 1), HOUR);

/** How many backlog issues one run may start. */
export function backlogRoom(budget: number | undefined): number {
  return Math.min(MAX_BACKLOG_ISSUES, Math.max(1, Math.floor((budget ?? Infinity) / MIN_BACKLOG_SHARE_USD)));
}

/** Equal shares, rounded down to a cent, so that together they never pass the loop's budget. */
export function backlogShare(budget: number | undefined, issues: number): number | undefined {
  return budget === undefined || issues === 1 ? budget : Math.floor((budget * 100) / issues) / 100;
}
