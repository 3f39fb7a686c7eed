import type { Task } from "../task/task.ts";
import { addressed, paragraphs } from "./comments.ts";
import { plural } from "./format.ts";
import { code, phrase } from "./inline.ts";
import type { View } from "./view.ts";

const pointer = (path: string) => `Tasks: \`${path}\``;

export const HAND_OVER = {
  pointer,
  offer: (view: View, { path, items }: { path: string; items: number }) =>
    addressed(
      view,
      `**The research left a task list:** ${code(path, 200)}, with ${plural(items, "open item")}. To have it built as the next task, comment \`/ralph go\`.`,
    ),
  started: ({ next }: Task) => `The task list ${code(next?.list ?? "", 200)} is being built in #${next?.key}.`,
  refused: (message: string) =>
    `The next task could not be opened. ${phrase(message, 600)} Then comment \`/ralph go\`.`,
  /** The list is on the branch that the research merged into. */
  issue: ({ task, branch, settings }: View, path: string) => ({
    title: `Work through ${path}`,
    text: paragraphs(
      `The research in #${task.pullRequest?.number} wrote this list.`,
      pointer(path),
      (task.base ?? "") !== settings.base && `Ralph: base=${branch.base.name}`,
    ),
  }),
};
