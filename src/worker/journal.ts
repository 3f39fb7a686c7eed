import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readJson } from "../core/formats/versions.ts";
import { MAX_RESULT_BYTES, Usage } from "../core/formats/result.ts";
import type { AgentOutcome } from "./agents/outcome.ts";
import type { Start } from "./tree/changes.ts";
import { readText, scratchOf } from "./tree/files.ts";

/** What it takes to finish an iteration. It is kept on disk, so that one can be finished after the worker's death. */
export interface Journal {
  nonce: string;
  /** Absent for a role that only reads. */
  start?: Start;
  /** The copies of skills that are in the tree. */
  skills: string[];
  /** `setup` failed, and the agent was asked to fix that. */
  setupFailed?: boolean;
  /** As in the result. */
  baselineFailures?: string[];
  /** Present once the agent has ended. */
  outcome?: AgentOutcome;
}

const fileOf = (dir: string): string => join(scratchOf(dir), "journal.json");

export function writeJournal(dir: string, journal: Journal): void {
  writeFileSync(`${fileOf(dir)}.new`, JSON.stringify(journal));
  renameSync(`${fileOf(dir)}.new`, fileOf(dir));
}

/** The next `writeJournal` takes this file's place, so the agent's outcome is kept even if it has filled the disk. */
export const reserveJournalSpace = (dir: string): void => writeFileSync(`${fileOf(dir)}.new`, Buffer.alloc(64 * 1024));

export function readJournal(dir: string): Journal | undefined {
  return readJson(readText(fileOf(dir), 2 * MAX_RESULT_BYTES) ?? "") as Journal | undefined;
}

const usageFileOf = (dir: string): string => join(scratchOf(dir), "usage.json");

/** Keeps the meter's count so far. On a full disk the run goes on without that. */
export function noteUsage(dir: string, usage: Usage): void {
  try {
    writeFileSync(usageFileOf(dir), JSON.stringify(usage));
  } catch {
    // The count is still in memory.
  }
}

export const notedUsage = (dir: string): Usage =>
  Usage.safeParse(readJson(readText(usageFileOf(dir), 1000) ?? "")).data ?? {};
