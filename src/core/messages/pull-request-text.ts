import { sanitizeMarkdown, sanitizePlain } from "../text/sanitize.ts";
import type { View } from "./view.ts";

/** The pull request's title and description. On a list, no one iteration speaks for the whole, so the task usually names it. */
export function pullRequestTextOf(
  { task, settings, host }: View,
  which: "first" | "latest",
): { title: string; description: string } {
  const text = task.pullRequestText?.[which];
  const title = (task.specs.length ? text?.listTitle : text?.title) || task.title;
  const link = !host.local && `Closes #${task.id.key}.`;
  return {
    title: sanitizePlain(title, 200) || "Ralph's changes",
    description: [sanitizeMarkdown(text?.description ?? "", 8000), link, settings.pr.footer]
      .filter(Boolean)
      .join("\n\n"),
  };
}
