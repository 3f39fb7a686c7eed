import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseWorkflow } from "../../core/ci-workflows/workflow.ts";
import { GitError, gitBytes } from "../../git/git.ts";

const CONFLICT = /^<{7} yours\n([^]*?)^\|{7} before\n([^]*?)^={7}\n([^]*?)^>{7} Ralph's\n/gm;

type Merge = { text: string } | { conflict: string };

/** Makes the changes from `before` to `ralphs` in the user's text. */
export async function mergeWorkflow(texts: { yours: string; before: string; ralphs: string }): Promise<Merge> {
  if (texts.before === texts.ralphs) return { text: texts.yours };
  const marked = await mergeFile(texts);
  const text = marked.replace(CONFLICT, (whole, yours: string, before: string, ralphs: string) =>
    before === "" && depthOf(yours) > depthOf(ralphs) ? yours + ralphs : whole,
  );
  const conflicts = text.match(CONFLICT);
  if (conflicts) return { conflict: conflicts.join("...\n") };
  const { parseError } = parseWorkflow("", text);
  return parseError ? { conflict: `With both sides' changes it would not be valid: ${parseError}.\n` } : { text };
}

/** Where both add lines in one place, those that are indented more belong to the key above, and so come first. */
const depthOf = (lines: string): number => /^ *(?=\S)/m.exec(lines)?.[0].length ?? 0;

async function mergeFile(texts: Record<string, string>): Promise<string> {
  const dir = mkdtempSync(join(tmpdir(), "ralph-merge-"));
  try {
    for (const [name, text] of Object.entries(texts)) writeFileSync(join(dir, name), text.replace(/\n?$/, "\n"));
    const labels = ["yours", "before", "Ralph's"].flatMap((label) => ["-L", label]);
    return (
      await gitBytes(dir, ["merge-file", "--stdout", "--diff3", ...labels, "yours", "before", "ralphs"])
    ).toString();
  } catch (error) {
    // Its exit code is the number of conflicts.
    if (error instanceof GitError && error.stdout) return error.stdout;
    throw error;
  } finally {
    rmSync(dir, { recursive: true });
  }
}
