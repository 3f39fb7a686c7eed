import type { Finding } from "../formats/task-context.ts";

/** The key under which a reviewer or planner is told why its last answer could not be read. No item has this id. */
export const UNREADABLE = "*unreadable";

export const CONFLICT = "The branch conflicts with its base. Nothing else is known to be wrong with the work.";

export const PUSHED_OVER =
  "A person rewrote the branch's history. What they removed must stay removed. Check that the task is still done.";

export const setAside = (commit: string): string =>
  `That work was taken off the branch so that other items could go on. It is in commit ${commit}.`;

const UNANSWERED = "This is still unanswered:\n\n";

/** `unanswered` is earlier feedback that calls for a change. It may be an earlier answer of this function. */
export function nothingChanged(saidComplete: boolean, unanswered: string | undefined): string {
  if (unanswered) return UNANSWERED + unanswered.split(UNANSWERED).at(-1);
  return saidComplete
    ? "The last iteration said that it was complete, but the branch does not differ from its base. Make the change. If none is needed, set the status to `waiting` and say why."
    : "The last iteration changed no file. Make a change, or set the status to `complete` if the work is done, or to `waiting` if you need a person.";
}

const EARLIER = "\n\nWhat that iteration was sent to fix still stands:\n\n";

/** For an iteration of which nothing was kept. `earlier` may be an earlier answer of this function. */
export const withEarlier = (text: string, earlier: string | undefined): string =>
  earlier ? text + EARLIER + earlier.split(EARLIER).at(-1) : text;

export const listFindings = (findings: Finding[]): string =>
  findings
    .map(({ file, line, blocking, text }) => {
      const place = file ? `${file}${line ? `:${line}` : ""}: ` : "";
      return `- ${blocking ? "" : "(optional) "}${place}${text}`;
    })
    .join("\n");
