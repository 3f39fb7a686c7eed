import type { Section } from "./entry.ts";
import { isOpen, type Task } from "./tasks.ts";

const ABOUT_TESTS = /\b(?:tests?|specs?)\b|\breproduc/i;
const WRITES_FAILING = /\b(?:write|add|create)\b[^.\n]{0,40}\bfailing\b|\bexploration (?:property )?test/i;
const MEANT_TO_FAIL =
  /\b(?:must|should|will|to) fail (?:on (?:the )?(?:unfixed|current)|before|first|at first|initially|until|for now)|\b(?:expected|meant) to fail|(?:ensure|verify|confirm) (?:that )?(?:they|it|tests?) fails?\b(?! (?:with|when|if|for|on))|\b(?:must|should) fail(?:[)*]|\.?$)|\bred phase/im;
const SHOUTED = /\bMUST FAIL|\bTests? FAILS?\b|[([]RED[)\]]/;
const TESTS_FIRST = /\btests?[ -]first|\bTDD\b/i;
const SELF_CONTAINED = /\b(?:then|and) (?:implement|fix|make)\b|^(?:fix|implement|verify|re-?run)\b/i;
const NOW_PASSES =
  /^\W{0,4}(?:verify|confirm|re-?run)\b.{0,200}(?:\bnow pass|\b(?:exploration|bug condition)\b.{0,99}\bpass)/i;

/** For each open task after which a test is meant to be failing, the id of the task that makes it pass. */
export function sharedVerdicts(tasks: Task[]): Map<string, string> {
  const failing = tasks.map(leavesFailing);
  const shared = new Map<string, string>();
  let span: Task[] = [];
  let end = -1;
  for (const [index, task] of tasks.entries()) {
    if (failing[index]) end = Math.max(end, fixerOf(index, tasks, failing));
    if (index <= end && isOpen(task)) span.push(task);
    if (index !== end) continue;
    const fixer = span.pop();
    if (fixer) for (const { id } of span) shared.set(id, fixer.id);
    span = [];
  }
  return shared;
}

function leavesFailing(task: Task): boolean {
  const { text, entry, parents } = task;
  if ((task.optional && !entry.done) || !ABOUT_TESTS.test(text) || SELF_CONTAINED.test(text)) return false;
  const section = entry.sections.at(-1);
  // A task with steps of its own goes from red to green by itself.
  const own = entry.marks.length > 1 ? text : `${text}\n${entry.detail}`;
  const around = [
    ...parents.map(({ title }) => title),
    isTestSection(section) ? `${section.title}\n${section.note}` : "",
  ]
    .join("\n")
    .slice(0, 4000);
  const says = (words: string) => MEANT_TO_FAIL.test(words) || SHOUTED.test(words);
  return (
    WRITES_FAILING.test(text) ||
    says(own) ||
    says(around) ||
    (isTestSection(section) &&
      (TESTS_FIRST.test(section.title) || /^tests for (?:user story|us\d)/i.test(section.title)))
  );
}

function isTestSection(section: Section | undefined): section is Section {
  return section !== undefined && section.depth > 1 && ABOUT_TESTS.test(section.title);
}

function fixerOf(index: number, tasks: Task[], failing: boolean[]): number {
  const firstFrom = (start: number, test: (task: Task, at: number) => boolean) => {
    const found = tasks.findIndex((task, at) => at >= start && test(task, at));
    return found < 0 ? tasks.length : found;
  };
  const work = firstFrom(index, (task, at) => !failing[at] && !task.optional && !writesTest(task));
  if (work === tasks.length) return index;

  // Kiro's bug fixes end with steps that run the first test again.
  const nextRed = firstFrom(work, (_, at) => failing[at] === true);
  const rerun = tasks.findLastIndex(({ text }, at) => at > work && at < nextRed && NOW_PASSES.test(text));
  if (rerun >= 0)
    return tasks.findLastIndex(
      ({ text }, at) => at === work || (at < rerun && !/^\W{0,4}(?:verify|confirm)/i.test(text)),
    );

  const [own, next] = [tasks[index]?.entry.sections ?? [], tasks[work]?.entry.sections ?? []];
  const group = tasks[work]?.parents.at(-1);
  if (own.at(-1) === next.at(-1)) {
    const apart = group && !tasks[index]?.parents.includes(group);
    return apart ? firstFrom(work, ({ parents }) => !parents.includes(group)) - 1 : work;
  }
  // Spec-kit's tests have a section to themselves, and pass once the sections that implement them are done.
  const following = next.find((section) => !own.includes(section));
  const continues = ({ entry: { sections } }: Task) =>
    sections.some(
      (section) =>
        section === following ||
        (section.depth === following?.depth &&
          /implement|integration/i.test(section.title) &&
          sections.at(sections.indexOf(section) - 1) === next.at(next.indexOf(following) - 1)),
    );
  return Math.max(
    work,
    Math.min(
      nextRed,
      firstFrom(work, (task) => !continues(task)),
    ) - 1,
  );
}

const writesTest = ({ text }: Task): boolean =>
  /^\W{0,4}(?:write|add|create)\b[^.`]{0,60}\btests?\b/i.test(text) && !SELF_CONTAINED.test(text);
