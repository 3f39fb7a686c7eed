import type { Entry, Section } from "../entry.ts";
import { memoize } from "../../collections.ts";
import type { ListedTask } from "../tasks.ts";

const ABOUT_TESTS = /\b(?:tests?|specs?)\b|\breproduc/i;
const WRITES_FAILING = /\b(?:write|add|create)\b[^.\n]{0,40}\bfailing\b|\bexploration (?:property )?test/i;
const MEANT_TO_FAIL =
  /\b(?:must|should|will|to) fail (?:on (?:the )?(?:unfixed|current)|before|first|at first|initially|until|for now)|\b(?:expected|meant) to fail|(?:ensure|verify|confirm) (?:that )?(?:they|it|tests?) fails?\b(?! (?:with|when|if|for|on))|\b(?:must|should) fail(?:[)*]|\.?$)|\bred phase/im;
const IN_CAPITALS = /\bMUST FAIL|\bTests? FAILS?\b|[([]RED[)\]]/;
const TESTS_FIRST = /\btests?[ -]first|\bTDD\b|^tests for (?:user story|us\d)/i;
const SELF_CONTAINED = /\b(?:then|and) (?:implement|fix|make)\b|^(?:fix|implement|verify|re-?run)\b/i;
const MAX_NOTE = 4000;

/** For each task, whether its words, or those above it, say that it leaves a test failing on purpose. */
export function leaveFailing(tasks: ListedTask[]): boolean[] {
  const holdsFailing = memoize(holdsFailingTests);
  const groupSaysFailing = memoize(({ title }: Entry) => saysFailing(title.slice(0, MAX_NOTE)));
  return tasks.map(({ text, entry, parents, optional }) => {
    if ((optional && !entry.done) || SELF_CONTAINED.test(text)) return false;
    if (holdsFailing(entry.sections.at(-1))) return true;
    // A task with steps of its own goes from red to green by itself.
    const words = entry.marks.length > 1 ? text : `${text}\n${entry.detail}`;
    return (
      ABOUT_TESTS.test(text) && (WRITES_FAILING.test(text) || saysFailing(words) || parents.some(groupSaysFailing))
    );
  });
}

function holdsFailingTests({ title = "", depth = 0, note = "" }: Partial<Section> = {}): boolean {
  const amongTests =
    depth > 1 && ABOUT_TESTS.test(title) && !/implement/i.test(title.replace(/before implementation/i, ""));
  return amongTests && (TESTS_FIRST.test(title) || saysFailing(`${title}\n${note.slice(0, MAX_NOTE)}`));
}

export const writesTest = ({ text }: ListedTask): boolean =>
  /^\W{0,4}(?:write|add|create)\b[^.`]{0,60}\btests?\b/i.test(text) && !SELF_CONTAINED.test(text);

const saysFailing = (words: string): boolean => MEANT_TO_FAIL.test(words) || IN_CAPITALS.test(words);
