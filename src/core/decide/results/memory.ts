import { clip } from "../../text/sanitize.ts";
import type { Case } from "../context.ts";

const MAX_NOTE = 6000;
const MAX_PROGRESS = 24_000;

/** The newest entries that fit in `most` characters. */
export function keepLatest(entries: string[], most: number): string[] {
  let room = most;
  return entries.slice(entries.findLastIndex((entry) => (room -= entry.length) < 0) + 1);
}

/** Adds to the notes that go from order to order. */
export function addProgress({ dossier }: Case, heading: string, text: string): void {
  if (!text.trim()) return;
  dossier.progress = keepLatest([...dossier.progress, `### ${heading}\n${clip(text.trim(), MAX_NOTE)}`], MAX_PROGRESS);
}
