import type { Task } from "./tasks.ts";

const ABOUT_TESTS = /\b(?:tests?|specs?)\b|\breproduc/i;
const WRITES_FAILING = /\b(?:write|add|create)\b[^.\n]{0,40}\bfailing\b|\bexploration (?:property )?test/i;
const MEANT_TO_FAIL =
  /\b(?:must|should|will|to) fail (?:on (?:the )?(?:unfixed|current)|before|first|at first|initially|until|for now)|\b(?:expected|meant) to fail|(?:ensure|verify|confirm) (?:that )?(?:they|it|tests?) fails?\b(?! (?:with|when|if|for|on))|\b(?:must|should) fail(?:[)*]|\.?$)|\bred phase/im;
const SHOUTED = /\bMUST FAIL|\bTests? FAILS?\b|[([]RED[)\]]/;
const TESTS_FIRST = /\btests?[ -]first|\bTDD\b|^tests for (?:user story|us\d)/i;
const SELF_CONTAINED = /\b(?:then|and) (?:implement|fix|make)\b|^(?:fix|implement|verify|re-?run)\b/i;
const MAX_NOTE = 4000;

/** Whether a task's words, or those above it, say that it leaves a test failing on purpose. */
export function leavesFailing({ text, entry, parents, optional }: Task): boolean {
  if ((optional && !entry.done) || SELF_CONTAINED.test(text)) return false;
  const { title = "", depth = 0, note = "" } = entry.sections.at(-1) ?? {};
  const amongTests =
    depth > 1 && ABOUT_TESTS.test(title) && !/implement/i.test(title.replace(/before implementation/i, ""));
  if (amongTests && (TESTS_FIRST.test(title) || saysFailing(`${title}\n${note.slice(0, MAX_NOTE)}`))) return true;
  // A task with steps of its own goes from red to green by itself.
  const detail = entry.marks.length > 1 ? "" : entry.detail;
  const words = [text, detail, ...parents.map((parent) => parent.title.slice(0, MAX_NOTE))].join("\n");
  return ABOUT_TESTS.test(text) && (WRITES_FAILING.test(text) || saysFailing(words));
}

export const writesTest = ({ text }: Task): boolean =>
  /^\W{0,4}(?:write|add|create)\b[^.`]{0,60}\btests?\b/i.test(text) && !SELF_CONTAINED.test(text);

const saysFailing = (words: string): boolean => MEANT_TO_FAIL.test(words) || SHOUTED.test(words);
