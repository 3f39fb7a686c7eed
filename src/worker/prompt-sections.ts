import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeBlock } from "../core/text/sanitize.ts";
import { diff as differences, SUBMODULE } from "../git/entries.ts";
import type { Git } from "../git/work-tree.ts";
import type { GateOutcome } from "./gates.ts";
import { describeSkill, MAX_SKILL_BYTES } from "./skills.ts";
import { stateDirOf } from "./state-files.ts";
import { readText, scratchOf } from "./tree/files.ts";
import { HOW_TO_KEEP_A_SIDE } from "./tree/merge.ts";

// What only the worker can know, as sections to follow the order's prompt.

export const MAX_PROMPT_DIFF_BYTES = 150_000;
const MAX_OUTPUT_CHARACTERS = 9_000;

export function aboutMerge(conflicts: string[]): string {
  const state = conflicts.length
    ? `These files conflict. Resolve each, keeping the intent of both sides, and leave no markers. ${HOW_TO_KEEP_A_SIDE}\n\n${conflicts.map((path) => `- ${path}`).join("\n")}`
    : "Nothing conflicts.";
  return `=== The merge ===\n\nThe base is being merged into this work tree. Do not abort, reset or stash it. ${state}`;
}

export function aboutFailures(heading: string, failed: GateOutcome[]): string {
  const each = failed.map(({ command, output }) => `\`${command}\`\n\n${codeBlock(output, MAX_OUTPUT_CHARACTERS)}`);
  return failed.length ? [`=== ${heading} ===`, ...each].join("\n\n") : "";
}

export function aboutSkills(dir: string, skills: string[]): string {
  const lead = `=== Skills ===\n\nFollow these where they apply. Read the file of any that is cut short at ${MAX_SKILL_BYTES} bytes.`;
  return skills.length ? [lead, ...skills.map((skill) => describeSkill(dir, skill))].join("\n\n") : "";
}

/** Also leaves the whole diff in the state folder. */
export async function aboutDiff(git: Git, from: string, to: string): Promise<string> {
  const file = join(stateDirOf(git.dir), "diff.patch");
  writeFileSync(file, await diffOf(git, "", from, to));
  const diff = readText(file, MAX_PROMPT_DIFF_BYTES) ?? "";
  const fence = "`".repeat((diff.match(/^ ?`+/gm) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  const cut = Buffer.byteLength(diff) >= MAX_PROMPT_DIFF_BYTES;
  const where = cut ? "This is only its start. Read the rest in" : "It is also in";
  const shown = diff
    ? `${where} .wiggum/ralph/diff.patch.\n\n${fence}diff\n${diff.trimEnd()}\n${fence}`
    : "It is empty.";
  return `=== The diff ===\n\n${shown}`;
}

/** Of the repository or submodule in `folder`, followed by that of each submodule that moved and is checked out. */
async function diffOf(git: Git, folder: string, from: string, to: string): Promise<Buffer> {
  // With no work tree and no index, no `.gitattributes` can pass a file's lines off as binary.
  const scratch = scratchOf(git.dir);
  const bare = git
    .inside(scratch)
    .with({ GIT_DIR: join(git.dir, folder, ".git"), GIT_INDEX_FILE: join(scratch, "none") });
  const flags = ["--no-color", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none", "--submodule=short"];
  const parts = [
    await bare.bytes(["diff", ...flags, `--src-prefix=a/${folder}`, `--dst-prefix=b/${folder}`, from, to, "--"]),
  ];
  for (const { path, mode, id, old } of await differences(bare, "diff-tree", from, to)) {
    if (mode !== SUBMODULE || old.mode !== SUBMODULE) continue;
    parts.push(await diffOf(git, `${folder}${path}/`, old.id, id).catch(() => Buffer.alloc(0)));
  }
  return Buffer.concat(parts);
}
