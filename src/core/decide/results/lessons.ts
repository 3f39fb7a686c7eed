import type { Result } from "../../formats/result.ts";
import { LESSON_REPLIES } from "../../messages/lessons.ts";
import type { Finding } from "../../task/context.ts";
import { keptLessons } from "../../task/lessons.ts";
import { isApproved } from "../../task/queries.ts";
import { lessonsForgotten, lessonsLearned } from "../../task/transitions/lessons.ts";
import type { DecisionContext } from "../context.ts";
import { say } from "../say.ts";
import type { Rule, Step } from "../step.ts";

/** What agents are told. Undefined where lessons are off; on a laptop, nothing merges for them to be kept by. */
export const lessonsFor = ({ settings, host, fact }: DecisionContext): string[] | undefined =>
  settings.lessons && !host.local ? keptLessons(fact("peers")).map(({ text }) => text) : undefined;

/** While an approval stands, no reviewer would see a new lesson. */
export const learn =
  ({ lessons }: Result): Rule =>
  (context) => {
    const known = lessons && !isApproved(context.task) && lessonsFor(context);
    return lessons && known && lessonsLearned(lessons, known);
  };

/** A builder cannot take a lesson back, so a reviewer's objection drops them. */
export const dropIfDisputed = (findings: readonly Finding[]): Step =>
  findings.some(({ file }) => file?.endsWith("lessons.md")) && lessonsForgotten();

/** `/ralph forget`. */
export function forget({ task: { lessons = [] } }: DecisionContext, place?: number, thread?: string): Step {
  const chosen = (place === undefined ? lessons : lessons.slice(place - 1, place)).filter(Boolean);
  if (!chosen.length) return say("reply", LESSON_REPLIES.noSuch, thread);
  return [lessonsForgotten(place), say("reply", LESSON_REPLIES.forgotten(chosen), thread)];
}
