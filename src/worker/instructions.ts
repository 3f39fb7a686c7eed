import { existsSync, realpathSync } from "node:fs";
import { join, relative } from "node:path";
import type { Agent } from "../core/agents/clis/agent.ts";
import { nulSeparated } from "../git/git.ts";
import type { Job } from "./job.ts";
import { readText } from "./tree/files.ts";

const FILES = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"];
const AT_ANY_DEPTH = ["AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "GEMINI.md"].map((name) => `:(glob)**/${name}`);
const MAX_FILE_BYTES = 32_000;

/** The prompt's section on the repository's files of instructions, unless the agent reads one of them by itself. */
export async function aboutInstructions(job: Job, cli: Agent | undefined): Promise<string> {
  const { dir, order, readOnly } = job;
  const restored = order.diffFrom ? await restoreFromBase(job, order.base ?? order.diffFrom) : [];
  const present = FILES.filter((file) => existsSync(join(dir, file)));
  const isLoaded = cli?.loads[readOnly ? "reading" : "writing"].some((file) => present.includes(file));
  // One file is often a link to another.
  const files = new Map(present.toReversed().map((file) => [textOf(dir, file), file]));
  const parts = [
    restored.length > 0 &&
      `In the work tree, these are as the base has them: ${restored.join(", ")}. The diff shows any change to them.`,
    ...[...files].reverse().map(([text, file]) => text && !isLoaded && `From ${file}:\n\n${text}`),
  ].filter(Boolean);
  return parts.length > 0 ? ["=== The repository's instructions for agents ===", ...parts].join("\n\n") : "";
}

/** A builder must not write its own reviewer's instructions, and some agents read them from the work tree. */
async function restoreFromBase({ dir, git, order }: Job, base: string): Promise<string[]> {
  async function restore(pathspecs: string[]) {
    const paths = await git.list(["diff-tree", "-r", "-z", "--name-only", base, order.commit, "--", ...pathspecs]);
    const command = ["--literal-pathspecs", "restore", `--source=${base}`, "--staged", "--worktree"];
    if (paths.length > 0)
      await git.bytes([...command, "--pathspec-from-file=-", "--pathspec-file-nul"], nulSeparated(paths));
    return paths;
  }
  const files = await restore([...FILES, ...AT_ANY_DEPTH]);
  const targets = FILES.flatMap((file) => targetOf(dir, file) ?? []).filter((target) => !FILES.includes(target));
  return [...files, ...(targets.length > 0 ? await restore(targets.map((target) => `:(literal)${target}`)) : [])];
}

/** Where a file leads, through any links, as long as that is in the repository. */
function targetOf(dir: string, file: string): string | undefined {
  const target = existsSync(join(dir, file)) ? relative(realpathSync(dir), realpathSync(join(dir, file))) : "..";
  return target.startsWith("..") ? undefined : target;
}

function textOf(dir: string, file: string): string {
  const target = targetOf(dir, file);
  return (target && readText(join(dir, target), MAX_FILE_BYTES)?.trim()) || "";
}
