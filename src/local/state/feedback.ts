import { readText, writeWhole } from "./files.ts";
import type { Folder } from "./folder.ts";
import { type Job, saveJob, tell } from "./input.ts";

/** What the user has written in `feedback.md`, whether below Ralph's text, within it or in its place. */
function newsIn(text: string, known: string[]): string {
  const kept = known.filter((old) => text.startsWith(old)).sort((a, b) => b.length - a.length)[0];
  if (kept || !known.some(Boolean)) return text.slice(kept?.length).trim();
  const old = new Set(known.flatMap((version) => version.split("\n")).map((line) => line.trim()));
  const lines = text.split("\n").filter((line) => !old.has(line.trim()));
  return lines.join("\n").trim();
}

/** Passes on the user's new words in `feedback.md`, once. True if there were any. */
export function hearFeedback(folder: Folder, job: Job, hear = (words: string) => tell(job, words)): boolean {
  const text = readText(folder.feedback) ?? "";
  const news = job.feedback.includes(text) ? "" : newsIn(text, job.feedback);
  if (!news) return false;
  hear(news);
  job.feedback = [text];
  saveJob(folder, job);
  return true;
}

/** Replaces the file's text, having first heard what the user wrote there. */
export function showFeedback(folder: Folder, job: Job, text: string): void {
  hearFeedback(folder, job);
  job.feedback = [readText(folder.feedback) ?? "", text];
  saveJob(folder, job);
  writeWhole(folder.feedback, text);
  job.feedback = [text];
  saveJob(folder, job);
}
