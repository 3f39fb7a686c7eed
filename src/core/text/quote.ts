import { withPlainNewlines } from "./characters.ts";

/** Behind its `>`, no line is a heading of a prompt, a command, a task's item or a line such as `Tasks:`. */
export const quote = (text: string): string =>
  withPlainNewlines(text)
    .split("\n")
    .map((line) => (line ? `> ${line}` : ">"))
    .join("\n");

/** The author's own words. */
export const withoutQuotes = (text: string): string =>
  text
    .split("\n")
    .filter((line) => !line.startsWith(">"))
    .join("\n");
