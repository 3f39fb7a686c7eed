import { readText, writeWhole } from "./files.ts";
import type { Folder } from "./folder.ts";
import { type TaskInput, saveInput, addMessage } from "./input.ts";

/** What the user has written in `feedback.md`, whether below Ralph's text, within it or in its place. */
function addedTextIn(text: string, known: string[]): string {
  const kept = known.filter((old) => text.startsWith(old)).sort((a, b) => b.length - a.length)[0];
  if (kept || !known.some(Boolean)) return text.slice(kept?.length).trim();
  const old = new Set(known.flatMap((version) => version.split("\n")).map((line) => line.trim()));
  const lines = text.split("\n").filter((line) => !old.has(line.trim()));
  return lines.join("\n").trim();
}

/** Passes on the user's new words in `feedback.md`, once. True if there were any. */
export function readFeedback(
  folder: Folder,
  input: TaskInput,
  pass = (words: string) => addMessage(input, words),
): boolean {
  const text = readText(folder.feedback) ?? "";
  const added = input.feedback.includes(text) ? "" : addedTextIn(text, input.feedback);
  if (!added) return false;
  pass(added);
  input.feedback = [text];
  saveInput(folder, input);
  return true;
}

/** Replaces the file's text, having first passed on what the user wrote there. */
export function showFeedback(folder: Folder, input: TaskInput, text: string): void {
  readFeedback(folder, input);
  input.feedback = [readText(folder.feedback) ?? "", text];
  saveInput(folder, input);
  writeWhole(folder.feedback, text);
  input.feedback = [text];
  saveInput(folder, input);
}
