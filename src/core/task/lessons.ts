import type { Task } from "./task.ts";

export const MAX_LESSON = 200;
export const LESSONS_PER_TASK = 3;
/** How many a prompt holds. Newer ones push out older ones. */
const LESSONS_KEPT = 20;

export interface Lesson {
  text: string;
  /** The pull request that taught it, and its place in that report, from 1. */
  pull?: number;
  place: number;
}

/** The same for two lessons that differ only in letter case, spacing and punctuation. */
export const gistOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** What merged work has taught, newest first. A lesson stays in the ledger of its own task, so it needs no other store. */
export function keptLessons(tasks: readonly Task[]): Lesson[] {
  const all = tasks
    .filter(({ lifecycle, lessons }) => lessons && lifecycle.kind === "merged")
    .sort((a, b) => a.createdAt - b.createdAt || Number(a.id.key) - Number(b.id.key))
    .flatMap(({ lessons = [], pullRequest }) =>
      lessons.map((text, index) => ({ text, pull: pullRequest?.number, place: index + 1 })),
    )
    .filter(({ text }) => text);
  return [...new Map(all.map((lesson) => [gistOf(lesson.text), lesson])).values()].slice(-LESSONS_KEPT).reverse();
}
