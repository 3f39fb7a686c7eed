import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { redactSecrets } from "../core/guards/secrets.ts";
import { withoutEscapes } from "../core/text/characters.ts";

/** What a run was told and what it printed. The worker has already capped both, and taken out the secrets that it knows. */
export class Transcript {
  prompt?: string;
  readonly log: string[] = [];

  /** Anyone who can read the repository can download these, so whatever only looks like a secret goes too. */
  saveIn(folder: string): string {
    const files = { "prompt.md": this.prompt ?? "", "transcript.log": withoutEscapes(this.log.join("")) };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), redactSecrets(text));
    return folder;
  }
}
