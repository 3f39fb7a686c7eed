import type { Section } from "../entry.ts";
import { leaveFailing, writesTest } from "./failing-tests.ts";
import { memoize } from "../../collections.ts";
import { isOpen, type ListedTask } from "../tasks.ts";

const NOW_PASSES =
  /^\W{0,4}(?:verify|confirm|re-?run)\b.{0,200}(?:\bnow pass|\b(?:exploration|bug condition)\b.{0,99}\bpass)/i;
const VERIFIES = /^\W{0,4}(?:verify|confirm)/i;
const IMPLEMENTS = /implement|integration|\bfix|\bgreen\b/i;
const STORY = /\[US\d{1,3}\]/;

type TaskFilter = (task: ListedTask) => boolean;

/** For each open task after which a test is meant to be failing, the id of the task that makes it pass. */
export function sharedVerdicts(tasks: ListedTask[]): Map<string, string> {
  const fixers = fixersOf(tasks);
  const shared = new Map<string, string>();
  let span: ListedTask[] = [];
  let end = -1;
  for (const [index, task] of tasks.entries()) {
    end = Math.max(end, fixers.get(task) ?? -1);
    if (index <= end && isOpen(task)) span.push(task);
    if (index !== end) continue;
    const fixer = span.pop();
    if (fixer) for (const { id } of span) shared.set(id, fixer.id);
    span = [];
  }
  return shared;
}

/** The place of the task that fixes each failing test. It lies in the work that follows, up to the next failing one. */
function fixersOf(tasks: ListedTask[]): Map<ListedTask, number> {
  const failing = leaveFailing(tasks);
  const implementing = memoize((section: Section | undefined) => IMPLEMENTS.test(section?.title ?? ""));
  const fixers = new Map<ListedTask, number>();
  let tests: ListedTask[] = [];
  for (const [start, first] of tasks.entries()) {
    if (failing[start]) tests.push(first);
    if (failing[start] || tests.length === 0 || first.optional || writesTest(first)) continue;
    const work = tasks.slice(start, failing.includes(true, start) ? failing.indexOf(true, start) : undefined);
    const beforeRerun = lengthBeforeRerun(work);
    for (const test of tests) {
      const together = test.entry.sections.at(-1) === first.entry.sections.at(-1);
      const belongs = together ? nearby(test, first) : inSections(test, first, implementing);
      const firstUnrelated = beforeRerun ?? work.findIndex((task) => !belongs(task));
      if (firstUnrelated !== 0) fixers.set(test, start + (firstUnrelated < 0 ? work.length : firstUnrelated) - 1);
    }
    tests = [];
  }
  return fixers;
}

/** Kiro's bug fixes end with steps that run the first test again. */
function lengthBeforeRerun(work: ListedTask[]): number | undefined {
  const rerun = work.findLastIndex(({ text }) => NOW_PASSES.test(text));
  if (rerun <= 0) return undefined;
  return Math.max(1, work.slice(0, rerun).findLastIndex(({ text }) => !VERIFIES.test(text)) + 1);
}

/** Under the test's own heading, the fix is the next task, with the rest of its group or of its user story. */
function nearby(test: ListedTask, first: ListedTask): TaskFilter {
  const group = first.parents.find((parent) => !test.parents.includes(parent));
  const story = STORY.exec(test.text)?.[0];
  return (task) =>
    task === first || (group ? task.parents.includes(group) : story !== undefined && task.text.includes(story));
}

/** Spec-kit's tests have a section to themselves, and pass once the sections that implement them are done. */
function inSections(test: ListedTask, first: ListedTask, implementing: (section?: Section) => boolean): TaskFilter {
  const level = first.entry.sections.findIndex((section) => !test.entry.sections.includes(section));
  const [parent, next] = [first.entry.sections[level - 1], first.entry.sections[level]];
  // Tests at the end of their phase follow the work that they test.
  const leavesPhase = level < test.entry.sections.length - 1;
  return ({ entry: { sections } }) =>
    sections[level - 1] === parent && ((sections[level] === next && !leavesPhase) || implementing(sections[level]));
}
