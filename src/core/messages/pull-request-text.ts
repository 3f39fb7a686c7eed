import { sanitizeMarkdown, sanitizePlain } from "../text/sanitize.ts";
import type { View } from "./view.ts";

/** The pull request's title and description. On a list, no one iteration speaks for the whole, so the task names it. */
export function pullRequestTextOf(
  { ledger, dossier, settings, host }: View,
  which: "first" | "latest",
): { title: string; description: string } {
  const pitch = dossier.pitch?.[which];
  const title = (!dossier.specs.length && pitch?.title) || ledger.title;
  const link = !host.local && `Closes #${ledger.task.key}.`;
  return {
    title: sanitizePlain(title, 200) || "Ralph's changes",
    description: [sanitizeMarkdown(pitch?.description ?? "", 8000), link, settings.pr.footer]
      .filter(Boolean)
      .join("\n\n"),
  };
}
