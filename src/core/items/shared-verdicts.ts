import { leavesFailing, writesTest } from "./failing-tests.ts";
import { isOpen, type Task } from "./tasks.ts";

const NOW_PASSES =
  /^\W{0,4}(?:verify|confirm|re-?run)\b.{0,200}(?:\bnow pass|\b(?:exploration|bug condition)\b.{0,99}\bpass)/i;
const VERIFIES = /^\W{0,4}(?:verify|confirm)/i;
const IMPLEMENTS = /implement|integration|\bfix|\bgreen\b/i;
const STORY = /\[US\d{1,3}\]/;

/** For each open task after which a test is meant to be failing, the id of the task that makes it pass. */
export function sharedVerdicts(tasks: Task[]): Map<string, string> {
  const failing = tasks.map(leavesFailing);
  const shared = new Map<string, string>();
  let span: Task[] = [];
  let end = -1;
  for (const [index, task] of tasks.entries()) {
    if (failing[index]) end = Math.max(end, fixerOf(task, index, tasks, failing));
    if (index <= end && isOpen(task)) span.push(task);
    if (index !== end) continue;
    const fixer = span.pop();
    if (fixer) for (const { id } of span) shared.set(id, fixer.id);
    span = [];
  }
  return shared;
}

/** The fix lies in the work that follows the tests, up to the next failing one. */
function fixerOf(test: Task, index: number, tasks: Task[], failing: boolean[]): number {
  const start = tasks.findIndex((task, at) => at > index && !failing[at] && !task.optional && !writesTest(task));
  const first = tasks[start];
  if (!first) return index;
  const work = tasks.slice(start, failing.includes(true, start) ? failing.indexOf(true, start) : undefined);

  // Kiro's bug fixes end with steps that run the first test again.
  const rerun = work.findLastIndex(({ text }) => NOW_PASSES.test(text));
  if (rerun > 0)
    return (
      start +
      Math.max(
        0,
        work.slice(0, rerun).findLastIndex(({ text }) => !VERIFIES.test(text)),
      )
    );

  const belongs =
    test.entry.sections.at(-1) === first.entry.sections.at(-1) ? nearby(test, first) : inSections(test, first);
  const count = [...work.map(belongs), false].indexOf(false);
  return count === 0 ? index : start + count - 1;
}

/** Under the test's own heading, the fix is the next task, with the rest of its group or of its user story. */
function nearby(test: Task, first: Task): (task: Task) => boolean {
  const group = first.parents.find((parent) => !test.parents.includes(parent));
  const story = STORY.exec(test.text)?.[0];
  return (task) =>
    task === first || (group ? task.parents.includes(group) : story !== undefined && task.text.includes(story));
}

/** Spec-kit's tests have a section to themselves, and pass once the sections that implement them are done. */
function inSections(test: Task, first: Task): (task: Task) => boolean {
  const level = first.entry.sections.findIndex((section) => !test.entry.sections.includes(section));
  const [parent, next] = [first.entry.sections[level - 1], first.entry.sections[level]];
  // Tests at the end of their phase follow the work that they test.
  const leavesPhase = level < test.entry.sections.length - 1;
  return ({ entry: { sections } }) =>
    sections[level - 1] === parent &&
    ((sections[level] === next && !leavesPhase) || IMPLEMENTS.test(sections[level]?.title ?? ""));
}
