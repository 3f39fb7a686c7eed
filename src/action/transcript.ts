import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { redactSecrets } from "../core/guards/secrets.ts";
import { withoutEscapes } from "../core/text/characters.ts";

/**
 * Saves what a run was told and what it printed. The worker has capped both, and taken out the secrets that it knows.
 * Anyone who can read the repository can download these, so whatever only looks like a secret goes too.
 */
export function saveTranscript(folder: string, prompt: string, log: string): string {
  writeFileSync(join(folder, "prompt.md"), redactSecrets(prompt));
  writeFileSync(join(folder, "transcript.log"), redactSecrets(withoutEscapes(log)));
  return folder;
}
