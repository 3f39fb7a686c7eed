import { type Lesson, MAX_LESSON } from "../task/lessons.ts";
import type { Task } from "../task/task.ts";
import { phrase, tableRow } from "./inline.ts";

const shown = (text: string) => phrase(text, 2 * MAX_LESSON);

export function lessonsSection({ lessons, lifecycle }: Task): string {
  if (!lessons) return "";
  const when =
    lifecycle.kind === "merged" ? "Later tasks are told these" : "Once this merges, later tasks are told these";
  const list = lessons.map((text, index) => `${index + 1}. ${shown(text) || "_Removed._"}`).join("\n");
  return `**Lessons.** ${when}. To remove one, comment \`/ralph forget <number>\`.\n\n${list}`;
}

export const lessonsTable = (lessons: Lesson[]): string =>
  [
    "| Lesson | To remove it |\n| --- | --- |",
    ...lessons.map(({ text, pull, place }) => tableRow([shown(text), `\`/ralph forget ${place}\` on #${pull}`])),
  ].join("\n");

export const LESSON_REPLIES = {
  list: (lessons: Lesson[]) =>
    lessons.length ? `New tasks are told these.\n\n${lessonsTable(lessons)}` : "No lessons are kept.",
  forgotten: (texts: readonly string[]) => `Forgotten:\n\n${texts.map((text) => `- ${shown(text)}`).join("\n")}`,
  noSuch:
    "Nothing was removed: this task has no such lesson. `/ralph lessons` says which pull request taught each one.",
};
