import { sanitizePlain } from "../../text/sanitize.ts";
import { gistOf, LESSONS_PER_TASK, MAX_LESSON } from "../lessons.ts";
import { transition } from "./transition.ts";

/** Leaves out what is `known` already, and what is too long: half a lesson could say the opposite of the whole. */
export const lessonsLearned = transition("lessonsLearned", (task, texts: readonly string[], known: string[]) => {
  const seen = new Set(["", ...known, ...(task.lessons ?? [])].map(gistOf));
  for (const text of texts) {
    const lesson = sanitizePlain(text.replace(/\s+/g, " "), MAX_LESSON + 1);
    if (lesson.length > MAX_LESSON || seen.has(gistOf(lesson))) continue;
    seen.add(gistOf(lesson));
    task.lessons = [...(task.lessons ?? []), lesson].slice(-LESSONS_PER_TASK);
  }
});

/** The one at this place, from 1, or else all. It is left empty, so that the others keep their numbers. */
export const lessonsForgotten = transition("lessonsForgotten", (task, place?: number) => {
  const left = task.lessons?.map((text, index) => ((place ?? index + 1) === index + 1 ? "" : text));
  task.lessons = left?.some(Boolean) ? left : undefined;
});
