import type { Command } from "commander";
import type { Proof } from "../../core/formats/proof.ts";
import { PermanentError } from "../../core/errors.ts";
import type { FileDiff } from "../../core/formats/change.ts";
import { isLockFile, lockFileFlags, sourcesIn } from "../../core/guards/lock-files.ts";
import { flagsOf } from "../../core/guards/flags/flags.ts";
import type { Flag } from "../../core/guards/flags/wording.ts";
import { SETTINGS_FILE } from "../../core/settings/settings.ts";
import { sanitizeLog } from "../../core/text/sanitize.ts";
import { askGit, git } from "../../git/git.ts";
import { findCheckout } from "../../local/git/checkout.ts";
import { compare } from "../../local/git/compare.ts";
import { proveInClone } from "../../local/prove.ts";
import { filled } from "../local/flags.ts";
import { interruption } from "../local/interruption.ts";
import { settingsIn } from "../local/settings.ts";
import { painter } from "../local/style.ts";
import { printJson } from "../print.ts";

interface Options {
  base?: string;
  command?: string;
  json?: boolean;
}

export function addProveCommand(program: Command): void {
  program
    .command("prove")
    .description("run the tests with and without a change, and say what that shows")
    .option("--base <revision>", "where the change starts; by default the default branch", filled)
    .option("--command <command>", "the test command, which may hold {files}; by default proof.command", filled)
    .option("--json", "print the outcome, the flags and the runs as JSON")
    .addHelpText("after", "\nExit codes: 0 whatever the outcome, 1 error, 130 interrupted.")
    .action(proveChange);
}

async function proveChange(options: Options): Promise<void> {
  const checkout = await findCheckout(process.cwd());
  const { root } = checkout;
  const settings = settingsIn(root);
  const command = options.command ?? settings.proof.command;
  if (!command) {
    throw new PermanentError(`Name the test command with --command, or as \`proof.command\` in ${SETTINGS_FILE}.`);
  }
  const head = await commitOf(root, ["HEAD"]);
  const start = await commitOf(root, options.base ? [options.base] : ["origin/HEAD", "main", "master"]);
  const { mergeBase, files } = await compare(root, start, head);
  if (await git(root, ["--no-optional-locks", "status", "--porcelain", "--untracked-files=no"])) {
    console.error("Your uncommitted changes are not part of the proof.");
  }

  const signal = interruption(() => undefined);
  const onPhase = (_: string, run: string) => process.stderr.isTTY && console.error(`Running ${run}…`);
  const change = { base: mergeBase || start, head, command };
  const flags = await flagsSince(root, change.base, files);
  const proof = await proveInClone(checkout, settings, change, { signal, onPhase });
  if (!proof) process.exitCode = 130;
  else if (options.json) printJson({ ...proof, flags });
  else console.log(describe(proof, flags));
}

async function flagsSince(root: string, base: string, files: FileDiff[]): Promise<Flag[]> {
  const before = new Map<string, string[]>();
  for (const path of files.map(({ path, oldPath = path }) => oldPath).filter(isLockFile)) {
    before.set(path, sourcesIn((await askGit(root, ["cat-file", "blob", `${base}:${path}`])) ?? ""));
  }
  return [...flagsOf(files), ...lockFileFlags(files, (path) => before.get(path) ?? [])];
}

/** The first of these revisions that exists. */
async function commitOf(root: string, revisions: string[]): Promise<string> {
  for (const revision of revisions) {
    const commit = await askGit(root, ["rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`]);
    if (commit) return commit;
  }
  throw new PermanentError(
    `There is no commit ${revisions.join(" or ")} here. Commit the change, and name where it starts with --base.`,
  );
}

function describe({ outcome, summary, runs }: Proof, flags: Flag[]): string {
  const paint = painter(process.stdout);
  const tint = outcome === "proven" || outcome === "not-applicable" ? "green" : "yellow";
  const failure = runs.find(({ passed }) => !passed);
  const sections = [
    runs.map(({ name, passed }) => `  ${passed ? "passed" : "failed"}  ${name}`).join("\n"),
    failure?.output,
    flags.map(({ path, text }) => `Flagged: ${path}: ${text}`).join("\n"),
  ];
  const details = sections.flatMap((section) => (section ? sanitizeLog(section) : []));
  return [`${paint(tint, outcome)}: ${sanitizeLog(summary)}`, ...details].join("\n\n");
}
