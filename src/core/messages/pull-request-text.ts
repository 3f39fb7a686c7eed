import { inertMarkdown, inertPlain } from "../text/sanitize.ts";
import type { View } from "./view.ts";

/** The pull request's title and description. On a list, no one iteration speaks for the whole, so the task names it. */
export function pitchOf(
  { ledger, dossier, settings, host }: View,
  which: "first" | "latest",
): { title: string; description: string } {
  const pitch = dossier.pitch?.[which];
  const title = (!dossier.specs.length && pitch?.title) || ledger.title;
  const link = !host.local && `Closes #${ledger.task.key}.`;
  return {
    title: inertPlain(title, 200) || "Ralph's changes",
    description: [inertMarkdown(pitch?.description ?? "", 8000), link, settings.pr.footer].filter(Boolean).join("\n\n"),
  };
}
