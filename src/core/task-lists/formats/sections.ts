import { hasLabel, PREREQUISITES, type Part } from "../markdown/outline.ts";

const CHECKLIST =
  /(?:check ?lists?|criteria|definition of done|quality gates?|success metrics|sign-?off|^(?:final |manual )?(?:validation|verification)|^(?:open )?questions|^legend|^out of scope|^non-goals)$/i;
const OF_WORK = /^(?:implementation|tasks?|to-?do|work|development|execution) check ?list/i;
const PHASE = /^\W{0,9}(?:phase|step|task|stage|sprint|milestone) ?[\d.]{1,9} ?[:–—-]/i;

/** Whether a part's boxes are things to confirm rather than things to do. The document's own title does not count. */
export function isConfirmationList({ sections, boxes }: Part): boolean {
  // Prerequisites with ids, or in phases, are work that other tasks may depend on.
  const isPlanned = PHASE.test(sections.at(-1)?.title ?? "");
  if (sections.some(({ title }) => PREREQUISITES.test(title)) && !isPlanned && !boxes.some(hasLabel)) return true;
  return sections.some(({ title, depth }) => {
    const words = (title.slice(0, 200).split("(")[0] ?? "").match(/[a-z\d-]+/gi)?.join(" ") ?? "";
    return depth > 1 && CHECKLIST.test(words) && !OF_WORK.test(words) && !PHASE.test(title);
  });
}

export const isPhase = (part: Part): boolean =>
  PHASE.test(part.sections.at(-1)?.title ?? "") && !isConfirmationList(part);
